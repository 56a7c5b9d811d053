"""Plays the kingdom game turn by turn, by choosing among the legal moves of each position."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TypeVar

from calibration.simulate.hands import Rng
from scorer._games.kingdom.edition import Edition
from scorer._games.kingdom.game import Kingdom
from scorer._games.kingdom.house import HOUSE
from scorer._games.kingdom.position import Claim, Collect, Cut, Move, Position, Station
from scorer._games.pair import PLAYERS

FOULS = (
    *("loose-cut", "lone-space", "split-claim", "city-count", "unbuilt", "row-gap", "unpaid"),
    *("too-many-collected", "too-many-stars", "shared-stars"),
)
# The chances of what players do.
_STRAIGHT_CUT = 0.6
_LOPSIDED_CUT = 0.2  # that a cut stands although one part has less than `_SMALL_PART` of the section
_SMALL_PART = 0.2
_MOVES_NOW = 0.15  # a horse or a gem, before any one step of a turn
_MOVES_AT_THE_END = 0.97
_TAKES_STAR = 0.95
T = TypeVar("T")


def random_setup(rng: Rng) -> Edition:
    return HOUSE


def _any(items: Sequence[T], rng: Rng) -> T:
    return items[int(rng.integers(len(items)))]


def _cut(position: Position, rng: Rng) -> Cut:
    """Both parts grow from an open space, so each is in one piece and holds one."""
    section = _any([s for s in position.sections if position.open_in(s)], rng)
    spaces, neighbours = position.open_in(section), position.geography.neighbours
    while True:
        parts = [{spaces[i]} for i in rng.choice(len(spaces), 2, replace=False)]
        left, straight = set(section) - parts[0] - parts[1], rng.random() < _STRAIGHT_CUT
        while left:
            edge = [(part, space) for part in parts for space in sorted(position.geography.beside(part) & left)]
            touching = [sum(other in part for other, _ in neighbours[space]) for part, space in edge]
            part, space = edge[int((rng.random(len(edge)) + [n * straight for n in touching]).argmax())]
            part.add(space)
            left.remove(space)
        if min(map(len, parts)) >= _SMALL_PART * len(section) or rng.random() < _LOPSIDED_CUT:
            return Cut(frozenset(parts[0]))


def _appeal(move: Move) -> float:
    """How likely a player is to choose it, against the other moves of the same step."""
    if isinstance(move, Claim):
        return 0.5 + len(move.gains)
    if isinstance(move, Collect):
        return 2.0 if len(move.gains) > 2 or "gem" in move.gains else 0.8
    return _TAKES_STAR if getattr(move, "star", None) else 1 - _TAKES_STAR


def _stationed(position: Position, chance: float, rng: Rng) -> Position:
    for player in PLAYERS:
        while rng.random() < chance and (moves := list(position.stations(player))):
            position = position.apply(_any(moves, rng))
    return position


def turn(position: Position, rng: Rng) -> Position:
    position = position.apply(_cut(position, rng))
    while position.in_turn:
        position = _stationed(position, _MOVES_NOW, rng)
        moves = [move for move in position.legal_moves() if not isinstance(move, Station)]
        appeals = [_appeal(move) for move in moves]
        position = position.apply(moves[rng.choice(len(moves), p=[appeal / sum(appeals) for appeal in appeals])])
    return _stationed(position, _MOVES_NOW, rng)


def positions(setup: Edition | None, rng: Rng) -> Iterator[Position]:
    """The blank sheets, and then the position after each turn."""
    position = Kingdom(setup).position({}, cutter=_any(PLAYERS, rng))
    yield position
    while any(map(position.open_in, position.sections)):
        position = turn(position, rng)
        yield position


def play(setup: Edition | None, rng: Rng, foul: str | None = None, turns: int | None = None) -> dict[str, str]:
    """A foul is tried once, and may not come off: the caller checks. `turns` stops the game early."""
    *_, position = islice(positions(setup, rng), None if turns is None else turns + 1)
    position = _stationed(position, _MOVES_AT_THE_END, rng)
    if foul is None:
        return position.reading()
    planted = _on_the_map(position, foul, rng) | _on_a_sheet(position, foul, rng)
    return {field: value for field, value in (position.reading() | planted).items() if value}


def _on_the_map(position: Position, foul: str, rng: Rng) -> dict[str, str]:
    space = _any(sorted(position.owners), rng)
    undrawn = [cut for _, cut in position.geography.neighbours[space] if cut not in position.cuts]
    if foul == "loose-cut" and undrawn:
        return {undrawn[0]: "line"}
    if foul == "lone-space":
        return {f"map.{space}": ""}
    if foul == "split-claim":
        return {f"map.{space}": str(_any(PLAYERS, rng))}
    return {}


def _on_a_sheet(position: Position, foul: str, rng: Rng) -> dict[str, str]:
    own = position.estates[_any(PLAYERS, rng)]
    unbuilt = [city for city in own.sheet.buildings if city.is_city and city.built not in own.crossed]
    rows = [row for b in own.sheet.buildings if b.built in own.crossed for row in (b.horses, b.gems)]
    gapped = [free[1] for row in rows if len(free := [box for box in row if box not in own.crossed]) > 1]
    if foul == "city-count" and unbuilt:
        return {_any(unbuilt, rng).built: "x"}
    if foul == "unbuilt" and unbuilt:
        city = _any(unbuilt, rng)
        return dict.fromkeys(islice(_any([city.horses, city.gems], rng), 1), "x")
    if foul == "row-gap" and gapped:
        return {_any(gapped, rng): "x"}
    if foul == "unpaid" and (paid := sorted(+own.spent)):
        return own._replace(spent=own.spent - Counter([_any(paid, rng)])).reading()
    if foul == "too-many-collected":
        extra = _any([{"gem": int(rng.integers(4, 14))}] * 2 + [{"village": 1}], rng)
        return own._replace(marks=own.marks + Counter(extra)).reading()
    fields: dict[str, str] = {}
    if foul in ("too-many-stars", "shared-stars"):
        for greedy in [own] if foul == "too-many-stars" else position.estates.values():
            stars = min(int(rng.integers(1, 6)), greedy.stock["grain"])
            fields |= greedy.gained(["control"] * stars).reading()
    return fields
