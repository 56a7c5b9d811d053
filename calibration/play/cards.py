"""Fills in the score card of any game file, with fouls and wrong sums now and then."""

from __future__ import annotations

from calibration.simulate.hands import Rng
from scorer._games.contract import Game
from scorer._games.described.column import Column
from scorer._games.described.description import Boxes
from scorer._model.field import WHOLE_NUMBERS
from scorer._model.match import Record

# Chances: for a card, and for each player.
_HAS_A_FOUL = 0.2
_WRITES_SUMS, _WRITES_EACH, _MISCOUNTS = 0.75, 0.85, 0.2
_SLIPS = (-10, -3, -2, -1, -1, 1, 1, 2, 3, 10)
_SCALES = ((0, 10), (0, 30), (-20, 60), (0, 150))  # of the numbers in boxes that allow any


def play(game: Game, players: int, rng: Rng) -> Record:
    fields, scale, played = dict[str, str](), _SCALES[rng.integers(len(_SCALES))], rng.uniform(0.4, 1.2)
    spoilt = game.players[rng.integers(players)] if rng.random() < _HAS_A_FOUL else None
    for player in game.players[:players]:
        marks = {}
        for key, boxes in game.setup.fields.items():
            ids = boxes.ids(player, key)
            for box in ids[: round(played * len(ids))] if boxes.optional else ids:
                marks[box] = _value(boxes, scale, rng)
        limited = [(key, boxes) for key, boxes in game.setup.fields.items() if boxes.allowed]
        if player == spoilt and limited:
            key, boxes = limited[rng.integers(len(limited))]
            near = sorted({number + step for number in boxes.allowed for step in (1, 2)} - set(boxes.allowed))
            marks[str(rng.choice(boxes.ids(player, key)))] = str(rng.choice(near))
        marks = {box: value for box, value in marks.items() if value}
        fields |= _with_sums(game, player, marks, rng) if rng.random() < _WRITES_SUMS else marks
    return game.record(fields)


def _value(boxes: Boxes, scale: tuple[int, int], rng: Rng) -> str:
    if boxes.kind == "tick":
        return "x" if rng.random() < 0.3 else ""
    return str(rng.choice(boxes.allowed) if boxes.allowed else rng.integers(*scale))


def _with_sums(game: Game, player: str, marks: dict[str, str], rng: Rng) -> dict[str, str]:
    """A slip in one sum is carried on into the later ones."""
    slipped = rng.choice(list(game.setup.sums)) if rng.random() < _MISCOUNTS else None
    for key in game.setup.sums:
        own = Column(game.setup, player, marks).sums(as_written=True)[key]
        own += int(rng.choice(_SLIPS)) if key == slipped else 0
        if own in WHOLE_NUMBERS and rng.random() < _WRITES_EACH:
            marks = marks | {f"{player}.{key}": str(own)}
    return marks
