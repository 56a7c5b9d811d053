"""Tidies what people type: ids, values, names and claims. Each function raises UsageError with the remedy."""

from __future__ import annotations

import unicodedata
from collections.abc import Collection, Iterable, Mapping

from scorer._errors import UsageError
from scorer._games.base import PLAYERS, Game

MOST_NAME_LENGTH = 40


def choose(typed: Iterable[str], known: Collection[str], what: str) -> tuple[str, ...]:
    """Each as it is spelt in `known`, whatever its letter case."""
    spelling = {name.lower(): name for name in known}
    chosen = []
    for text in typed:
        if text.strip().lower() not in spelling:
            from difflib import get_close_matches

            close = get_close_matches(text[:40].lower(), spelling, 3, 0) if len(known) > 4 else list(spelling)
            hint = f"Did you mean {' or '.join(spelling[name] for name in close)}?" if close else "This game has none."
            raise UsageError(f"There is no {what} {text[:60]!r}. {hint}")
        chosen.append(spelling[text.strip().lower()])
    return tuple(chosen)


def tidy_values(pairs: Iterable[tuple[str, str]], game: Game) -> dict[str, str]:
    typed = list(pairs)
    values: dict[str, str] = {}
    for field, (_, text) in zip(choose([name for name, _ in typed], game.fields, "field"), typed):
        try:
            value = game.fields[field].tidy(text)
        except ValueError as error:
            raise UsageError(f"{field} cannot be {text[:60]!r}. It takes {error}.") from None
        if values.setdefault(field, value) != value:
            raise UsageError(f"{field} is given twice, as {values[field]!r} and as {value!r}. Keep one.")
    return values


def printable(text: str) -> str:
    """Text from outside, without the control characters that could steer a terminal."""
    return "".join(
        "\ufffd" if unicodedata.category(c) in ("Cc", "Cs") or "\u202a" <= c <= "\u202e" else c for c in text
    )


def tidy_names(names: Mapping[str, str]) -> dict[str, str]:
    tidied = {p: printable(" ".join(name.split())) for p, name in zip(choose(names, PLAYERS, "player"), names.values())}
    if any(len(name) > MOST_NAME_LENGTH for name in tidied.values()):
        raise UsageError(f"A name can have at most {MOST_NAME_LENGTH} characters. Shorten it.")
    if len({(tidied.get(player) or player).casefold() for player in PLAYERS}) == 1:
        raise UsageError("The players have the same name. Give two that differ.")
    return {player: name for player, name in tidied.items() if name}


def tidy_claims(claims: Iterable[tuple[str, int]], names: Mapping[str, str]) -> dict[str, int]:
    players = {name.lower(): player for player, name in names.items() if name.upper() not in PLAYERS}
    tidied = {choose([players.get(who.strip().lower(), who)], PLAYERS, "player")[0]: total for who, total in claims}
    if not all(type(total) is int and 0 <= total <= 999 for total in tidied.values()):
        raise UsageError("A claimed total is a whole number from 0 to 999.")
    return tidied
