"""Parses the options that the command, the Python API and the page share. A wrong one raises UsageError."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias, cast, get_args

from scorer._games import registry
from scorer._games.contract import Game, Setups
from scorer._io.gamefile import load_game
from scorer._io.kitfile import LearnedKit, load_kit
from scorer._io.matchfile import load_setup
from scorer._io.sources import Source
from scorer._io.typed import checked_claims, choose, excerpt
from scorer._model.errors import InputError, Remedy, UsageError
from scorer._model.field import LETTERS
from scorer._model.match import FoulPolicy
from scorer._model.page import PAPERS
from scorer._model.said import Answer, Said, Seat
from scorer._model.words import LANGUAGES, tr

Path: TypeAlias = str | os.PathLike[str]

_EACH_NAME = "Give each player's name, A's first, with a comma between two names."


def parse(
    *,
    fix: Iterable[tuple[str, object]] = (),
    offers: str | None = None,
    boards: str | Iterable[str] | None = None,
    edition: Path | Source | None = None,
    names: str | Sequence[str] | None = None,
    claims: Iterable[tuple[str, int]] = (),
    waive: Iterable[str] = (),
    fouls: str | None = None,
    final: bool = False,
    swap: bool = False,
) -> Said:
    roles = [*(LETTERS[1:2] if swap else ()), *choose(words(boards or ()), registry.GRID_GAME.boards, "board")]
    return Said(
        answers=[Answer(field=field, value=str(value)) for field, value in fix],
        seats=[Seat(role=role) for role in roles],
        setups={name: registry.OPTIONS[name].dump(setup) for name, setup in setups(offers, edition).items()},
        names=None if names is None else _names(names),
        claims=checked_claims(claims),
        waivers=words(waive),
        fouls=None if fouls is None else cast(FoulPolicy, choose([fouls], get_args(FoulPolicy), "rule for fouls")[0]),
        final=final or None,
    )


def kits(files: Iterable[Path | Source]) -> list[LearnedKit]:
    return [load_kit(_source(file)) for file in files]


def games(files: Iterable[Path | Source]) -> list[Game]:
    """From game files. A shipped one goes by its name."""
    return [_rules(file)() for file in files]


def _rules(name: Path | Source) -> type[Game]:
    source = _source(name)
    is_name = source.data is None and source.name.strip().lower() in registry.NAMES
    is_file = source.data is not None or os.path.isfile(source.name) or "." in source.name
    return load_game(source) if is_file and not is_name else registry.find(source.name)


def check_given(game: Game, games: Sequence[Game], names: Mapping[str, str] | None, source: str) -> None:
    """Raises an error where what was typed beside the photos of one match does not suit its game."""
    namesakes = [other for other in games if other.name == game.name and other.kit.tag(other.setup)]
    if namesakes and all(other.setup != game.setup for other in namesakes):
        cause = "it was made from another game file than the one given"
        raise InputError(source, cause, "Leave out --game, or give the file that the card was printed from")
    if names is not None and len(names) < game.fewest_players:
        raise UsageError(_EACH_NAME)


def _source(file: Path | Source) -> Source:
    return file if isinstance(file, Source) else Source(os.fspath(file))


def setups(offers: str | None = None, edition: Path | Source | None = None) -> Setups:
    given = {}
    if offers is not None:
        try:
            given["offers"] = registry.OPTIONS["offers"].parse(offers)
        except ValueError as error:
            raise UsageError(tr("The offers are wrong: {cause}.", cause=error)) from None
    if edition is not None:
        given["edition"] = load_setup(_source(edition), registry.OPTIONS["edition"])
    return given


def check_setups(game: Game, given: Iterable[str]) -> None:
    for name in given:
        if not game.option or game.option.name != name:
            raise UsageError(f"{game.title} has no {name}.", code=Remedy.DROP_SETUP, option=name)


def game(name: Path | Source, offers: str | None = None, edition: Path | Source | None = None) -> Game:
    """A game with its setup, to print or to learn. It is given by its name or by its game file."""
    rules = _rules(name)
    check_setups(rules(), [key for key, value in (("offers", offers), ("edition", edition)) if value is not None])
    return rules(rules.setup_in(setups(offers, edition)))


def paper(text: str) -> str:
    return choose([text], PAPERS, "paper")[0]


def language(text: str) -> str:
    return choose([text], LANGUAGES, "language")[0]


def words(typed: str | Iterable[str]) -> list[str]:
    """A list, given as one or as text with commas or spaces."""
    return [
        word for text in ([typed] if isinstance(typed, str) else typed) for word in re.split(r"[\s,;]+", text) if word
    ]


def _names(typed: str | Sequence[str]) -> dict[str, str]:
    parts = typed.split(",") if isinstance(typed, str) else typed
    if not 0 < len(parts) <= len(LETTERS):
        raise UsageError(_EACH_NAME)
    return dict(zip(LETTERS, map(str, parts)))


def fix(text: str) -> tuple[str, str]:
    field_id, equals, value = text.partition("=")
    if not equals:
        raise UsageError(f"The answer {excerpt(text)} has no value. Write ID=VALUE, or ID= for a blank.")
    return field_id, value


def claims(typed: Iterable[str]) -> list[tuple[str, int]]:
    found = []
    for text in (part for option in typed for part in option.split(",")):
        if not (parts := re.fullmatch(r"(.+)=\s*(-?[0-9]{1,6})\s*", text)):
            raise UsageError(f"{excerpt(text)} is no claim. Give a player and a whole number, as in A=41.")
        found.append((parts[1], int(parts[2])))
    return found
