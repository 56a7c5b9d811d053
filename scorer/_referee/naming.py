"""The names of matches: unique within an evening, and understood however people type them."""

from collections.abc import Collection, Container, Sequence
from itertools import chain, count
from pathlib import PurePosixPath

from scorer._io.typed import choose, excerpt, name_key
from scorer._model.words import tr
from scorer._referee.book import Book
from scorer._referee.entry import Entry
from scorer._referee.players import Pairings, match_key, undated
from scorer._referee.standings import Result


def named(entry: Entry, book: Book, number: int | None = None, reserved: Container[str] = ()) -> Entry:
    """With a name, once it has a file. A second match of a name is 3-2, unless that is `reserved` for another."""
    if entry.name or not (entry.called or entry.inputs.files):
        return entry
    called = entry.called or str(number or PurePosixPath(entry.inputs.files[0].name).stem)
    others = (name for n in count(2) if match_key(name := f"{called}-{n}") not in reserved)
    name = next(name for name in chain([called], others) if not book.has_name(entry.evening, name))
    return entry.but(called=called, name=name)


def by_key(results: Sequence[Result]) -> dict[str, Result]:
    """By `match_key`. Among these matches, 3 stands for 3-2 when that is the only one with the number 3."""
    called: dict[str, list[Result]] = {}
    for result in results:
        called.setdefault(match_key(result.called), []).append(result)
    alone = {key: own[0] for key, own in called.items() if len(own) == 1}
    return alone | {match_key(result.name): result for result in results}


def find(typed: str, results: Sequence[Result]) -> Result:
    """A match that is named after its photo may be given with the photo's ending. Raises UsageError."""
    known = by_key(results)
    stem, _, ending = typed.rpartition(".")
    found = known.get(match_key(typed)) or (known.get(match_key(stem)) if ending.isalpha() else None)
    return found or known[match_key(choose([typed], [result.name for result in results], "match")[0])]


def paired(
    pairings: Pairings, results: Sequence[Result], open_to_names: Collection[str]
) -> tuple[dict[str, dict[str, str]], list[str]]:
    """The players by the ids of their matches, and a warning for each row that cannot be used, or may be misplaced."""
    known, names = by_key(results), {}
    pairings, warnings = undated(pairings, known)
    own = {match_key(result.name) for result in results}
    for key, players in pairings.items():
        result, second = known.get(key), f"{key}-2"
        if result is None or (key not in own and match_key(result.name) in pairings):
            warnings.append(tr("The players file has a match {name}, and no photo is of it.", name=excerpt(key)))
        elif result.id in open_to_names:
            names[result.id] = players
        elif _keys(result.names) != _keys(players):
            warnings.append(
                tr(
                    "Match {name} keeps the players that it has. To rename them, give the players file without photos.",
                    name=result.name,
                )
            )
        if key in own and second in own and second not in pairings and not known[second].names:
            warnings.append(
                tr(
                    "Two matches are called {name}. For the second, write {second} in the players file.",
                    name=key,
                    second=second,
                )
            )
    return names, warnings


def _keys(names: dict[str, str]) -> dict[str, str]:
    return {player: name_key(name) for player, name in names.items()}
