"""A score card from a game file: played, printed, written and photographed."""

from __future__ import annotations

import zlib
from collections.abc import Sequence

import numpy as np

from calibration.play import cards
from calibration.simulate import gestures, hands
from calibration.simulate.camera import photograph
from calibration.simulate.hands import Rng
from calibration.simulate.matches import Simulated, print_sheets
from calibration.simulate.paper import Paper, pick_pen
from calibration.simulate.writer import Writer
from scorer._games.contract import Game
from scorer._model.field import Kind, Reading
from scorer._model.page import Kit, Place

_ONE_SCRIBE, _ERASED = 0.6, 0.03  # chances: for a card, and for a box
_NOUGHTS = ("0", "0", "-", "x")  # each writer has one way


def simulate(
    game: Game, players: int, seed: int, split: str, condition: str = "ordinary", large: bool = False
) -> Simulated:
    """`large` makes the photo one of 12 MP."""
    rng = np.random.default_rng([seed, zlib.crc32(f"{game.name} {condition} {split}".encode())])
    truth = cards.play(game, players, rng)
    ((paper, places),) = print_sheets(truth, condition, Kit.version, rng, colour=bool(seed % 2))
    fill(paper, places, truth.fields, split, rng, "ballpoint" if rng.random() < 0.3 else "pencil")
    return Simulated(truth, [photograph([paper], rng, condition, large=large)])


def fill(paper: Paper, places: Sequence[Place], fields: Reading, split: str, rng: Rng, pen: str) -> None:
    """One person keeps the score, or each player writes their own."""
    is_shared, writer, nought = rng.random() < _ONE_SCRIBE, None, "0"
    for player in sorted({field[0] for field in fields}):
        if not (writer and is_shared):
            writer, nought = Writer(hands.pick(split, rng), pick_pen(rng, pen), split, rng), rng.choice(_NOUGHTS)
        for field, kind, rect in (place for place in places if place.id in fields and place.id[0] == player):
            x, y, width, height = rect
            if kind == Kind.NUMBER and pen == "pencil" and rng.random() < _ERASED:
                writer.erased(paper, (x + (width - height) / 2, y, height, height), str(rng.integers(1, 9)))
            if kind == Kind.BOX:
                writer.mark(paper, rect, "x_mark" if nought == "0" else "tick")
            elif fields[field] != "0" or nought == "0":
                writer.number(paper, rect, fields[field])
            elif nought == "x":
                writer.mark(paper, (x + (width - height) / 2, y, height, height))
            else:
                paper.stroke(writer.placed(gestures.dash(rng), rect, rng.uniform(0.3, 0.7)), writer.pen)
