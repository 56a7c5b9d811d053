"""Reads match files, and the files that hold a game's setup."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from scorer._games import registry
from scorer._games.contract import Game, Option, Setups
from scorer._io.jsonfile import cause_of, load_object
from scorer._io.sources import Source
from scorer._io.typed import choose, excerpt, field_ids, tidy_claims, tidy_names, tidy_values
from scorer._model.errors import InputError, Remedy, UsageError
from scorer._model.field import Coverage, Reading
from scorer._model.match import FORMAT, SEAL_MARK, Record, updated
from scorer._model.words import printable, tr, tr_later, translated

_REMEDY = tr_later("Correct the match file, or score the photos again")


def is_match(source: Source) -> bool:
    """Other JSON files that users have hold a setup."""
    return "fields" in (key.strip().lower() for key in load_object(source, tr(_REMEDY)))


def load_setup(source: Source, option: Option) -> Any:
    try:
        return option.parse(load_object(source, tr("Correct the file")))
    except (ValueError, InputError) as error:
        cause = error.cause if isinstance(error, InputError) else cause_of(error)
        raise InputError(source.name, cause, tr("Correct the file"), Remedy.MEND_SETUP, option=option.name) from None


def with_description(source: Source, games: Sequence[Game]) -> Source:
    """A match file that only names its game gets the description of the last of these games with that name."""
    with suppress(InputError):  # it is reported when it is loaded
        content = _keys(load_object(source, "")) if games else {}
        for game in reversed(games):
            if str(content.get("game")).strip().lower() == game.name:
                own = {"description": game.record({}).description}
                since = {"since": own | content["since"]} if isinstance(content.get("since"), dict) else {}
                return Source(source.name, json.dumps(own | content | since).encode())
    return source


def load_match(source: Source, given: Setups) -> Record:
    """A stored verdict is ignored, as are keys that scripts have added."""
    content = _keys(load_object(source, tr(_REMEDY)))
    version = content.get("format")
    if isinstance(version, int) and version > FORMAT:
        cause = tr("its format is {version}, and this release reads {known}", version=version, known=FORMAT)
        raise InputError(source.name, cause, tr("Upgrade scorer"))
    try:
        stored = Record.model_validate(content)
        if version is None or stored.format != FORMAT:
            raise UsageError("format: " + tr("it must be {values}", values=FORMAT))
        return _tidied(stored, given, source.name)
    except ValidationError as error:
        raise InputError(source.name, cause_of(error), tr(_REMEDY)) from None
    except UsageError as error:
        raise InputError(source.name, str(error).rstrip("."), tr(_REMEDY)) from None


def _keys(content: Mapping[str, Any]) -> dict[str, Any]:
    """Null stands for a key's default."""
    keys = {key.strip().lower(): value for key, value in content.items() if value is not None}
    if isinstance(keys.get("fouls"), str):
        keys["fouls"] = keys["fouls"].strip().lower()
    return keys | ({"since": _keys(keys["since"])} if isinstance(keys.get("since"), dict) else {})


def _rules(stored: Record) -> type[Game]:
    if not stored.description:
        return registry.find(stored.game)
    try:
        game = registry.described(stored.description)
    except ValueError as error:
        raise UsageError(f"description: {cause_of(error)}") from None
    if game.name != stored.game.strip().lower():
        cause = tr("it is of the game {one}, and not of {other}", one=game.name, other=excerpt(stored.game))
        raise UsageError(f"description: {cause}")
    return game


def _game(stored: Record, given: Setups, name: str) -> Game:
    game = _rules(stored)
    setup, option = game.setup_in(given), game.option
    if option is None or not (content := getattr(stored, option.name)) or (setup and option.overrides):
        return game(setup)
    try:
        own = option.parse(content)
    except ValueError as error:
        raise UsageError(f"{option.name}: {cause_of(error)}") from None
    if setup and game.kit.tag(own) != game.kit.tag(setup):
        cause = tr("the match was played with another {setup}", setup=translated(option.name))
        raise InputError(name, cause, tr("Leave out the one that was given"), Remedy.DROP_SETUP, option=option.name)
    return game(own)


def _coverage(stored: Record, game: Game) -> Coverage:
    sheets = (
        choose(stored.sheets, game.sheets, tr_later("sheet")) if "sheets" in stored.model_fields_set else game.sheets
    )
    boards = game.boards if stored.boards is None else choose(stored.boards, game.boards, tr_later("board"))
    boards = tuple(board for board in game.boards if board in boards and board[0] in sheets)
    sheets = tuple(s for s in game.sheets if s in sheets and (not game.boards or any(b[0] == s for b in boards)))
    if not sheets:
        raise UsageError("sheets: " + tr("no sheet is listed, so there is nothing to score"))
    return Coverage(sheets, boards)


def _tidied(stored: Record, given: Setups, name: str) -> Record:
    """With each id and value spelt as the game spells it, and nothing that could steer a terminal."""
    game = _game(stored, given, name)
    coverage = _coverage(stored, game)
    fields = {field: value for field, value in tidy_values(stored.fields.items(), game).items() if value}
    if unseen := [field for field in fields if not coverage.shows(game.fields[field])]:
        raise UsageError(tr("{field} is on a sheet or a board that the file does not list as seen", field=unseen[0]))

    def by_field(mapping: Mapping[str, Any]) -> Iterable[tuple[str, Any]]:
        return zip(field_ids(mapping, game), mapping.values())

    def value_of(field: str, typed: str) -> str:
        return tidy_values([(field, typed)], game)[field]

    plain = game.record(fields, coverage)
    return updated(
        stored,
        **{
            key: getattr(plain, key) for key in ("game", "sheets", "boards", "fields", "description", *registry.OPTIONS)
        },
        unsure={f: [value_of(f, v) for v in values] or [fields.get(f, "")] for f, values in by_field(stored.unsure)},
        lost=list(field_ids(stored.lost, game)),
        settles={
            f: {value_of(f, answer): tidy_values(others.items(), game) for answer, others in answers.items()}
            for f, answers in by_field(stored.settles)
        },
        confidence={f: sure for f, sure in stored.confidence.items() if f in game.fields and 0 <= sure <= 1},
        corrections=tidy_values(stored.corrections.items(), game),
        doubt=stored.doubt and printable(stored.doubt),
        skipped=list(map(printable, stored.skipped)),
        remarks=list(map(printable, stored.remarks)),
        names=tidy_names(stored.names, game.players),
        claims=tidy_claims(stored.claims.items(), {}, game),
        waivers=_sealed(stored, game, fields, coverage),
        since=stored.since and _earlier(stored.since, game, given, name),
    )


def _earlier(stored: Record, game: Game, given: Setups, name: str) -> Record:
    if _rules(stored).name != game.name:
        raise UsageError("since: " + tr("it is a match of another game"))
    return _tidied(updated(stored, since=None), given, name)


def _sealed(stored: Record, game: Game, fields: Reading, coverage: Coverage) -> list[str]:
    """A waiver that is only a key is for the foul that the file shows now, before any correction."""
    issues, waivers = game.count(fields, coverage).issues if stored.waivers else [], []
    for waiver in stored.waivers:
        if SEAL_MARK in waiver or waiver.partition(":")[0].lower() not in map(str.lower, game.rules):
            waivers.append(waiver)
        else:
            found = [issue.handle(fields) for issue in issues if issue.key.lower() == waiver.lower()]
            # A key that names no foul gets a seal that fits none, unless the earlier reading may yet show its foul.
            waivers += found or [waiver if stored.since else waiver + SEAL_MARK]
    return waivers
