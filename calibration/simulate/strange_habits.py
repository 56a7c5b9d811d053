"""Ways to mark a sheet that the reader has no code for. Its authors try it on these, and measure it on `held_out`."""

from __future__ import annotations

from collections.abc import Mapping
from string import ascii_uppercase

import numpy as np

from calibration.simulate import gestures, hands, marking
from calibration.simulate.habits import CELL, CHOICE, COUNT, RESOURCE, REWARD, Habit, Turn
from calibration.simulate.paper import Pen
from calibration.simulate.writer import centre_of
from scorer._model.page import Rect

_PIPS = np.array([(0, 0), (-1, -1), (1, 1), (1, -1), (-1, 1), (-1, 0), (1, 0), (0, -1), (0, 1)]) * 0.24  # as on a die


def _dots(turn: Turn) -> Mapping[str, Rect]:
    rng, cells = turn.writer.rng, turn.find(f"{CELL}|{COUNT}", r"\d")
    size = rng.uniform(0.6, 1.6)
    for field, rect in cells.items():
        count = int(turn.fields[field])
        for pip in _PIPS[1 - count % 2 :][:count]:
            middle = centre_of(rect) + (pip + rng.normal(0, 0.03, 2)) * rect[2:]
            turn.paper.stroke([s * size + middle for s in gestures.scribble(rng, 5)], turn.writer.pen)
    return cells


def _crayon(turn: Turn, rect: Rect, colour: np.ndarray) -> None:
    rng = turn.writer.rng
    crayon = Pen(rng.uniform(1, 2.2), rng.uniform(0.5, 0.9), 0.3, tuple(colour))
    strokes = gestures.scribble(rng, int(rng.integers(10, 24)))
    turn.paper.stroke([s * 0.75 * rect[2] + centre_of(rect) for s in strokes], crayon, 0.1)


def _colours(turn: Turn) -> Mapping[str, Rect]:
    """A colour for each round on a board, or for each player on a map."""
    colours = {value: turn.writer.rng.uniform(0.1, 0.95, 3) for value in "0123456789AB"}
    cells = turn.find(rf"{CELL}|^map\.", r"[\dAB]")
    for field, rect in cells.items():
        _crayon(turn, rect, colours[turn.fields[field]])
    return cells


def _letters(turn: Turn) -> Mapping[str, Rect]:
    writer, cells = turn.writer, turn.find(CELL, "[1-8]")
    hand = hands.pick(writer.split, writer.rng, ascii_uppercase)
    for field, rect in cells.items():
        writer.initials(turn.paper, rect, ascii_uppercase[int(turn.fields[field]) - 1], 0, hand)
    return cells


def _outlines_alone(turn: Turn) -> Mapping[str, Rect]:
    inset = turn.writer.rng.uniform(0, 2)
    for _, piece in turn.pieces():
        marking.outline(turn.writer, turn.paper, [turn.rects[cell] for cell in piece], inset)
    return turn.find(CELL, r"\d.*")


def _joined_cells(turn: Turn) -> Mapping[str, Rect]:
    """A number in one cell of a piece, and a line from it through the others."""
    for number, piece in turn.pieces():
        turn.writer.digit(turn.paper, turn.rects[piece[0]], number)
        if len(piece) > 1:
            middles = np.array([centre_of(turn.rects[cell]) for cell in piece])
            middles[0] += 0.35 * (middles[1] - middles[0])
            turn.paper.stroke([gestures.freehand(middles, 0.5, turn.writer.rng)], turn.writer.pen)
    return turn.find(CELL, r"\d.*")


def _ringed_boxes(turn: Turn) -> Mapping[str, Rect]:
    boxes = turn.find(REWARD, "x")
    for rect in boxes.values():
        turn.writer.mark(turn.paper, rect, "circle", turn.writer.rng.uniform(1, 1.35))
    return boxes


def _payments_erased(turn: Turn) -> Mapping[str, Rect]:
    boxes = turn.find(RESOURCE, "spent")
    for rect in boxes.values():
        turn.writer.erased(turn.paper, rect)
    return boxes


def _payments_ringed(turn: Turn) -> Mapping[str, Rect]:
    boxes = turn.find(RESOURCE, "spent")
    for rect in boxes.values():
        turn.writer.mark(turn.paper, rect)
        turn.writer.mark(turn.paper, rect, "circle", turn.writer.rng.uniform(0.8, 1.15))
    return boxes


def _slash_then_cross(turn: Turn) -> Mapping[str, Rect]:
    """One stroke for what is gained, and a second one when it is spent."""
    boxes = turn.find(RESOURCE, ".+")
    for field, rect in boxes.items():
        turn.writer.mark(turn.paper, rect, "slash" if turn.fields[field] == "x" else "x_mark")
    return boxes


def _underlined_labels(turn: Turn) -> Mapping[str, Rect]:
    for x, y, w, h in turn.chosen_labels():
        turn.writer.lines(turn.paper, [(x, y + h, w, 0)], 0.3)
    return turn.find(CHOICE)


def _yes_and_no(turn: Turn) -> Mapping[str, Rect]:
    writer, boxes = turn.writer, turn.find(CHOICE)
    hand = hands.pick(writer.split, writer.rng, ascii_uppercase)
    for box, rect in boxes.items():
        writer.initials(turn.paper, rect, "Y" if turn.fields.get(box) == "x" else "N", 0, hand)
    return boxes


STRANGE = {
    "dots": Habit(("split-fit", "shapes"), _dots),
    "colours": Habit(("split-fit", "kingdom"), _colours),
    "letters": Habit(("split-fit",), _letters),
    "outlines-alone": Habit(("split-fit",), _outlines_alone),
    "joined-cells": Habit(("split-fit",), _joined_cells),
    "ringed-boxes": Habit(("kingdom",), _ringed_boxes),
    "payments-erased": Habit(("kingdom",), _payments_erased),
    "payments-ringed": Habit(("kingdom",), _payments_ringed),
    "slash-then-cross": Habit(("kingdom",), _slash_then_cross),
    "underlined-labels": Habit(("shapes",), _underlined_labels),
    "yes-and-no": Habit(("shapes",), _yes_and_no),
}
