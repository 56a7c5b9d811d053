"""Ways to mark a sheet that the reader has no code for. Its authors try it on these, and measure it on `held_out`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from string import ascii_uppercase

import numpy as np

from calibration.simulate import gestures, hands, marking
from calibration.simulate.doodles import doodle
from calibration.simulate.habits import CELL, CHOICE, COUNT, RESOURCE, REWARD, Habit, Turn
from calibration.simulate.paper import Pen
from calibration.simulate.writer import centre_of
from scorer._model.page import Rect

_PIPS = np.array([(0, 0), (-1, -1), (1, 1), (1, -1), (-1, 1), (-1, 0), (1, 0), (0, -1), (0, 1)]) * 0.24  # as on a die
_ROMAN = ("O", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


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


def _sign(turn: Turn, rect: Rect, name: str, share: float) -> None:
    """A mark of the simulator's by its name, or else the made-up mark with that number."""
    writer, rng = turn.writer, turn.writer.rng
    if name in ("x_mark", "tick", "slash", "circle"):
        writer.mark(turn.paper, rect, name, share)
    elif name == "dot":
        turn.paper.stroke(writer.placed(gestures.scribble(rng, 6), rect, 0.25 * share), writer.pen)
    elif name == "dash":
        turn.paper.stroke(writer.placed(gestures.dash(rng), rect, share), writer.pen)
    elif name == "fill":
        writer.scribble(turn.paper, rect, least=0.5)
    else:
        turn.paper.stroke(writer.placed(doodle(int(name), rng), rect, share), writer.pen)


def _signs(pattern: str, ways: Mapping[str, str]) -> Callable[[Turn], Mapping[str, Rect]]:
    """For each value, one of the ways that it lists. `a+b` is one sign over another, and `own` a made-up one."""

    def write(turn: Turn) -> Mapping[str, Rect]:
        rng, done = turn.writer.rng, dict[str, Rect]()
        share, first = rng.uniform(0.6, 0.9), int(rng.integers(2**30))
        for place, (value, choices) in enumerate(ways.items()):
            names = str(rng.choice(choices.split())).replace("own", str(first + place)).split("+")
            for rect in (fields := turn.find(pattern, value)).values():
                for name in names:
                    _sign(turn, rect, name, share)
            done |= fields
        return done

    return write


def _roman(turn: Turn) -> Mapping[str, Rect]:
    writer, cells = turn.writer, turn.find(f"{CELL}|{COUNT}", "[1-9]")
    hand = hands.pick(writer.split, writer.rng, ascii_uppercase)
    for field, rect in cells.items():
        writer.initials(turn.paper, rect, _ROMAN[int(turn.fields[field])], 0, hand)
    return cells


def _ticked_off(turn: Turn) -> Mapping[str, Rect]:
    """A small mark beside each number, made while counting."""
    name = str(turn.writer.rng.choice(["tick", "dot", "slash"]))
    for x, y, w, h in turn.find(CELL, r"\d").values():
        _sign(turn, (x + 0.6 * w, y + 0.6 * h, 0.35 * w, 0.35 * h), name, 0.9)
    return {}


def _dittos(turn: Turn) -> Mapping[str, Rect]:
    """A number in one cell of a piece, and the same small sign in the other cells of every piece."""
    name = str(turn.writer.rng.choice(["dot", "dash", "tick"]))
    for number, (first, *others) in turn.pieces():
        turn.writer.digit(turn.paper, turn.rects[first], number)
        for cell in others:
            _sign(turn, turn.rects[cell], name, 0.6)
    return turn.find(CELL, r"\d.*")


def _numbered_boxes(turn: Turn) -> Mapping[str, Rect]:
    """Each box holds its place in the row, so no two marks are alike."""
    boxes = turn.find(REWARD, "x")
    for field, rect in boxes.items():
        turn.writer.digit(turn.paper, rect, field[-1])
    return boxes


def _payments_struck(turn: Turn) -> Mapping[str, Rect]:
    """One stroke through the crosses that are paid."""
    boxes, lines = turn.find(RESOURCE, "spent"), dict[tuple[str, int], list[Rect]]()
    for field, rect in boxes.items():
        turn.writer.mark(turn.paper, rect)
        lines.setdefault((field.rpartition(".")[0], round(rect[1])), []).append(rect)
    for rects in lines.values():
        (x, y, _, h), (last, _, w, _) = rects[0], rects[-1]
        turn.writer.lines(turn.paper, [(x, y + h / 2, last + w - x, 0)], 0.4)
    return boxes


def _initials_as_choices(turn: Turn) -> Mapping[str, Rect]:
    writer, boxes = turn.writer, turn.find(CHOICE, "x")
    hand, letters = hands.pick(writer.split, writer.rng, ascii_uppercase), writer.rng.choice(list(ascii_uppercase), 2)
    for rect in boxes.values():
        writer.initials(turn.paper, rect, str(writer.rng.choice(letters)), 0, hand)
    return boxes


def _drawn_cards(turn: Turn) -> Mapping[str, Rect]:
    """A small ring for each card of a pile."""
    counts = turn.find(COUNT, "[0-4]")
    for field, (x, y, w, h) in counts.items():
        for place in range(int(turn.fields[field])):
            _sign(turn, (x + place % 2 * w / 2, y + place // 2 * h / 2, w / 2, h / 2), "circle", 0.6)
    return counts


def _pairs(turn: Turn) -> dict[str, str]:
    """Each chosen box with the other one of its pair. A pair with both or neither chosen is left out."""
    others = turn.find(CHOICE, "|spent")
    return {chosen: other for chosen in turn.find(CHOICE, "x") for other in others if other[:-1] == chosen[:-1]}


def _others_struck(turn: Turn) -> Mapping[str, Rect]:
    """What does not apply is struck out, and the chosen box stays blank."""
    for other in (pairs := _pairs(turn)).values():
        _sign(turn, turn.rects[other], "dash", 1.3)
    return {box: turn.rects[box] for pair in pairs.items() for box in pair}


def _piles_signed(turn: Turn) -> Mapping[str, Rect]:
    """Each pile's box holds the letter of the player who got it, so a letter means "taken" in only one round."""
    pairs, hand, letters = _pairs(turn), hands.pick(turn.writer.split, turn.writer.rng, "AB"), dict[str, str]()
    dividers = {box[:2]: box[-1] for box in pairs if ".divider." in box}
    for taken, left in pairs.items():
        if ".took." in taken and (divider := dividers.get(taken[:2])):
            letters |= {taken: "B" if divider == "A" else "A", left: divider}
    for box, letter in letters.items():
        turn.writer.initials(turn.paper, turn.rects[box], letter, 0, hand)
    return {box: turn.rects[box] for box in letters}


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
    "roman": Habit(("split-fit", "shapes"), _roman),
    "ticked-off": Habit(("split-fit",), _ticked_off),
    "dittos": Habit(("split-fit",), _dittos),
    "round-signs": Habit(("split-fit",), _signs(CELL, dict.fromkeys("12345678", "own"))),
    "leftover-signs": Habit(("split-fit",), _signs(CELL, {"": "dot dash tick own"})),
    "gain-signs": Habit(("kingdom",), _signs(RESOURCE, {"x": "dot dash own", "spent": "x_mark fill"})),
    "rings-crossed": Habit(("kingdom",), _signs(RESOURCE, {"x": "circle", "spent": "circle+slash circle+x_mark"})),
    "payment-signs": Habit(("kingdom",), _signs(RESOURCE, {"spent": "x_mark+dash x_mark+tick x_mark+own"})),
    "payments-struck": Habit(("kingdom",), _payments_struck),
    "reward-signs": Habit(("kingdom",), _signs(rf"{REWARD}|\.built", {"x": "dot dash own"})),
    "numbered-boxes": Habit(("kingdom",), _numbered_boxes),
    "dead-signs": Habit(("kingdom",), _signs(r"^map\.", {"x": "fill dash slash circle"})),
    "zero-signs": Habit(("shapes",), _signs(COUNT, {"0": "dash slash x_mark dot"})),
    "choice-signs": Habit(("shapes",), _signs(CHOICE, {"x": "own x_mark dot", "": "dash circle"})),
    "initials-as-choices": Habit(("shapes",), _initials_as_choices),
    "drawn-cards": Habit(("shapes",), _drawn_cards),
    "others-struck": Habit(("shapes",), _others_struck),
    "piles-signed": Habit(("shapes",), _piles_signed),
}
