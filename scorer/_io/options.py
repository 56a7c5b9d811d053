"""Parses the options that the command, the Python API and the page share. A wrong one raises UsageError."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias, cast, get_args

from scorer._games import registry
from scorer._games.contract import Game, Setups
from scorer._games.pair import PLAYERS
from scorer._io.kitfile import LearnedKit, load_kit
from scorer._io.matchfile import load_setup
from scorer._io.sources import Source, gather
from scorer._io.typed import choose, excerpt
from scorer._model.errors import UsageError
from scorer._model.field import Reading
from scorer._model.match import FoulPolicy, Record
from scorer._model.page import PAPERS
from scorer._model.words import tr

Path: TypeAlias = str | os.PathLike[str]


@dataclass(frozen=True)
class Options:
    """All that people say about a match. Only `setups`, `boards` and `kits` bear on `scan`."""

    setups: Setups = field(default_factory=dict)
    boards: Sequence[str] | None = None
    kits: Sequence[LearnedKit] = ()
    swap: bool = False  # of two copies of one page, the first is B's
    fixes: Sequence[tuple[str, str]] = ()
    names: Mapping[str, str] | None = None  # here and below, None leaves what a match file says
    claims: Sequence[tuple[str, int]] = ()
    waivers: Sequence[str] = ()
    fouls: FoulPolicy | None = None
    final: bool | None = None
    since: Sequence[Source] = ()
    later: Reading | None = None  # when earlier photos are read: what their boards have grown into
    more_to_come: bool = False  # photos arrive one by one, so three bare grids are the first three of four
    remembered: list[Record] | None = None  # keeps the reading without fixes, between rulings on the same sheets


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
    since: Iterable[str] = (),
    kits: Iterable[Path | Source] = (),
) -> Options:
    return Options(
        setups=setups(offers, edition),
        boards=None if boards is None else words(boards),
        kits=[load_kit(_source(kit)) for kit in kits],
        swap=swap,
        fixes=[(field_id, str(value)) for field_id, value in fix],
        names=None if names is None else _names(names),
        claims=list(claims),
        waivers=words(waive),
        fouls=None if fouls is None else cast(FoulPolicy, choose([fouls], get_args(FoulPolicy), "--fouls")[0]),
        final=final or None,
        since=gather(since),
    )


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


def check_setups(game: Game, given: Setups) -> None:
    for name in given:
        if not game.option or game.option.name != name:
            raise UsageError(f"{game.title} has no {name}. Leave out --{name}.")


def game(name: str, offers: str | None = None, edition: Path | Source | None = None) -> Game:
    """A game with its setup, to print or to learn."""
    rules = registry.find(name)
    check_setups(
        rules(), {key: value for key, value in (("offers", offers), ("edition", edition)) if value is not None}
    )
    return rules(rules.setup_in(setups(offers, edition)))


def paper(text: str) -> str:
    return choose([text], PAPERS, "paper")[0]


def words(typed: str | Iterable[str]) -> list[str]:
    """A list, given as one or as text with commas or spaces."""
    return [
        word for text in ([typed] if isinstance(typed, str) else typed) for word in re.split(r"[\s,;]+", text) if word
    ]


def _names(typed: str | Sequence[str]) -> dict[str, str]:
    parts = typed.split(",") if isinstance(typed, str) else typed
    if len(parts) != len(PLAYERS):
        raise UsageError("Give two names, A's and then B's, as in --names \"NAME,NAME\".")
    return dict(zip(PLAYERS, parts))


def fix(text: str) -> tuple[str, str]:
    field_id, equals, value = text.partition("=")
    if not equals:
        raise UsageError(f"--fix {excerpt(text)} has no value. Write ID=VALUE, or ID= for a blank.")
    return field_id, value


def claims(typed: Iterable[str]) -> list[tuple[str, int]]:
    found = []
    for text in (part for option in typed for part in option.split(",")):
        if not (parts := re.fullmatch(r"(.+)=\s*([0-9]{1,3})\s*", text)):
            raise UsageError(f"{excerpt(text)} is no claim. Give a player and a whole number up to 999, as in A=41.")
        found.append((parts[1], int(parts[2])))
    return found
