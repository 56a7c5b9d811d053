"""What people add to a match: corrections, names, claimed totals and waivers."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace

from scorer._errors import UsageError
from scorer._games.base import OTHER, PLAYERS, Game, Issue, Seen
from scorer._judge import key_of
from scorer._record import Record
from scorer._typed import tidy_claims, tidy_names, tidy_values


def tidy_fixes(fixes: Iterable[tuple[str, str]], game: Game, seen: Seen) -> dict[str, str]:
    tidied = tidy_values(fixes, game)
    if unseen := [field for field in tidied if not seen.shows(game.fields[field])]:
        raise UsageError(f"{unseen[0]} is on a sheet or a board that was not seen. Add a photo of it first.")
    return tidied


def with_fixes(record: Record, fixes: Mapping[str, str]) -> Record:
    fields, unsure = dict(record.fields), dict(record.unsure)
    for field, others in record.linked.items():
        if fixes.get(field) in PLAYERS and fixes[field] != fields.get(field):
            fields |= {other: OTHER.get(fields[other], fields[other]) for other in others if other in fields}
            unsure |= {other: [OTHER.get(v, v) for v in unsure[other]] for other in others if other in unsure}
    return replace(
        record,
        fields={field: value for field, value in (fields | dict(fixes)).items() if value},
        unsure={field: values for field, values in unsure.items() if field not in fixes},
        linked={f: [o for o in others if o not in fixes] for f, others in record.linked.items() if f not in fixes},
        confidence={field: value for field, value in record.confidence.items() if field not in fixes},
        corrections={field: record.fields.get(field, "") for field in fixes} | dict(record.corrections),
    )


def with_people(record: Record, names: Mapping[str, str] | None, claims: Iterable[tuple[str, int]]) -> Record:
    known = record.names if names is None else tidy_names(names)
    return replace(record, names=known, claims={**record.claims, **tidy_claims(claims, known)})


def with_waivers(record: Record, waivers: Iterable[str]) -> Record:
    """A waiver is a foul's key, its code, its player and code, a field that it names, or `all`."""
    keys = list(record.waived)
    for waiver in waivers:
        fouls = [
            issue for issue in record.game.count(record.fields, record.seen).issues if issue.code in record.game.rules
        ]
        matching = [key_of(foul) for foul in fouls if waiver.strip().lower() in _handles(foul)]
        if not matching:
            known = f"The fouls are {', '.join(map(key_of, fouls))}." if fouls else "This match has none."
            raise UsageError(f"There is no foul {waiver[:60]!r} to waive. {known}")
        keys += matching
    return replace(record, waived=tuple(dict.fromkeys(keys)))


def _handles(foul: Issue) -> set[str]:
    handles = ("all", key_of(foul), foul.code, f"{foul.code}:{foul.player}", f"{foul.player}:{foul.code}", *foul.fields)
    return {handle.lower() for handle in handles}
