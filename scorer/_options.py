"""Parses the options that the command, the Python API and the page share. A wrong one raises UsageError."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence

from scorer._errors import UsageError
from scorer._games.base import PLAYERS
from scorer._games.setup import Setup
from scorer._games.split_fit import offers as schedule
from scorer._inputs import Source
from scorer._registry import Entry
from scorer._sheets.page import PAPERS
from scorer._typed import choose


def setup(offers: str | None, edition: str | os.PathLike[str] | None = None) -> Setup:
    try:
        given = Setup(offers=None if offers is None else schedule.parse(offers))
    except ValueError as error:
        raise UsageError(
            f'The offers are wrong: {error}. An example is "{schedule.as_text(schedule.HOUSE)}".'
        ) from None
    if edition is None:
        return given
    from scorer._matchfile import load_edition

    return given._replace(edition=load_edition(Source(os.fspath(edition))))


def kit_setup(entry: Entry, offers: str | None, edition: str | os.PathLike[str] | None) -> Setup:
    for option, value in (("offers", offers), ("edition", edition)):
        if value is not None and entry.kit().option != option:
            raise UsageError(f"{entry.kit().title} has no {option}. Leave out --{option}.")
    return setup(offers, edition)


def paper(text: str) -> str:
    return choose([text], PAPERS, "paper")[0]


def words(typed: str | Iterable[str]) -> list[str]:
    """A list, given as one or as text with commas or spaces."""
    return [
        word for text in ([typed] if isinstance(typed, str) else typed) for word in re.split(r"[\s,;]+", text) if word
    ]


def names(typed: str | Sequence[str]) -> dict[str, str]:
    parts = typed.split(",") if isinstance(typed, str) else typed
    if len(parts) != len(PLAYERS):
        raise UsageError("Give two names, A's and then B's, as in --names \"NAME,NAME\".")
    return dict(zip(PLAYERS, parts))


def fix(text: str) -> tuple[str, str]:
    field, equals, value = text.partition("=")
    if not equals:
        raise UsageError(f"--fix {text[:60]!r} has no value. Write ID=VALUE, or ID= for a blank.")
    return field, value


def claims(typed: Iterable[str]) -> list[tuple[str, int]]:
    found = []
    for text in (part for option in typed for part in option.split(",")):
        if not (parts := re.fullmatch(r"(.+)=\s*([0-9]{1,3})\s*", text)):
            raise UsageError(f"{text[:60]!r} is no claim. Give a player and a whole number up to 999, as in A=41.")
        found.append((parts[1], int(parts[2])))
    return found
