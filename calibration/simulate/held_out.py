"""Players' habits that only measure the reader. The reader's authors must not read this file.

Nor may they look at the sheets that it writes, or train on them: a habit that has shaped the reader measures nothing.
Each player keeps to their habit, and a referee who may ask a few questions can recover the true reading.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, pairwise

import numpy as np

from calibration.simulate import gestures, hands, marking
from calibration.simulate.habits import CELL, CHOICE, COUNT, RESOURCE, Habit, Turn
from calibration.simulate.writer import centre_of
from scorer._model.page import Point, Rect

_Figure = Sequence[Sequence[Point]]  # strokes, on the square from -0.5 to 0.5

_ROMAN = dict(zip("123456789", ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")))
_LETTER_GAP = 0.24  # of a numeral's height
_DITTO: _Figure = [[(-0.15, -0.4), (-0.3, 0.4)], [(0.3, -0.4), (0.15, 0.4)]]
_DASH: _Figure = [[(-0.5, 0), (0.5, 0)]]
_SQUARE = [(-0.5, 0.5), (-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (0.5, -0.5)]  # four sides, then across
_STAR = [(-0.32, 0.5), (0, -0.5), (0.32, 0.5), (-0.5, -0.12), (0.5, -0.12), (-0.32, 0.5)]
_HALF_HEART = [(0, -0.2), (0.1, -0.42), (0.28, -0.5), (0.45, -0.38), (0.48, -0.15), (0.3, 0.18), (0, 0.5)]
_EMBLEMS: dict[str, tuple[_Figure, _Figure]] = {  # the two players never share one
    "A": ([_STAR], [[(0, -0.5), (0.5, 0.45), (-0.5, 0.45), (0, -0.5)]]),
    "B": ([_HALF_HEART, [(-x, y) for x, y in _HALF_HEART]], [[(-0.3, 0.5), (-0.3, -0.5), (0.5, -0.25), (-0.3, 0)]]),
}


def _draw(turn: Turn, rect: Rect, figure: _Figure, share: float) -> None:
    writer, strokes = turn.writer, []
    for stroke in figure:
        corners = np.array(stroke) + writer.rng.normal(0, 0.025, (len(stroke), 2))
        strokes.append(np.vstack([gestures.bowed(a, b, writer.rng, 0.025) for a, b in pairwise(corners)]))
    turn.paper.stroke(writer.placed(strokes, rect, share, 0.04), writer.fine_pen(share * min(rect[2:])))


def _pairs(turn: Turn) -> Iterable[tuple[str, str]]:
    """Each chosen box with the other one of its pair. A pair with both or neither chosen is left out."""
    for chosen in turn.find(CHOICE, "x"):
        yield from ((chosen, other) for other in turn.find(CHOICE, "|spent") if other[:-1] == chosen[:-1])


def _roman_numerals(turn: Turn) -> Mapping[str, Rect]:
    cells, barred = turn.find(CELL, "[1-9]"), turn.writer.rng.random() < 0.4
    for field, rect in cells.items():
        strokes: list[list[Point]] = []
        x = 0.0
        for letter in _ROMAN[turn.fields[field]]:
            end = x if letter == "I" else x + 0.55
            strokes += {
                "I": [[(x, -0.5), (x, 0.5)]],
                "V": [[(x, -0.5), ((x + end) / 2, 0.5), (end, -0.5)]],
                "X": [[(x, -0.5), (end, 0.5)], [(end, -0.5), (x, 0.5)]],
            }[letter]
            x = end + _LETTER_GAP
        width = x - _LETTER_GAP
        strokes += [[(-0.2, y), (width + 0.2, y)] for y in (-0.5, 0.5) if barred]
        figure = [[(x - width / 2, y) for x, y in stroke] for stroke in strokes]
        _draw(turn, rect, figure, min(turn.writer.size, 0.85 / (width + 0.3)))
    return cells


def _ringed_numbers(turn: Turn) -> Mapping[str, Rect]:
    writer, cells = turn.writer, turn.find(CELL, r"\d")
    share = writer.rng.uniform(0.72, 0.92)
    for field, rect in cells.items():
        (ring,) = writer.placed(gestures.ring(writer.rng), rect, share, 0.03)
        glyph, middle = writer.hand.glyph(turn.fields[field], writer.rng), (ring.min(0) + ring.max(0)) / 2
        writer.character(turn.paper, glyph, middle, min(writer.size, 0.6 * share) * rect[3], writer.pen)
        turn.paper.stroke([ring], writer.pen)
    return cells


def _ditto_marks(turn: Turn) -> Mapping[str, Rect]:
    """A ditto mark stands for the number in the cell above."""
    cells, share = turn.find(CELL, r"\d"), turn.writer.rng.uniform(0.22, 0.38)
    above = {cell: turn.fields.get(f"{cell[:-2]}{chr(ord(cell[-2]) - 1)}{cell[-1]}") for cell in cells}
    repeats = {cell: rect for cell, rect in cells.items() if above[cell] == turn.fields[cell]}
    for rect in repeats.values():
        _draw(turn, rect, _DITTO, share)
    return repeats


def _hatched_pieces(turn: Turn) -> Mapping[str, Rect]:
    """Each piece is hatched lightly, one way in odd rounds and the other in even ones. It is numbered as usual."""
    writer = turn.writer
    light = writer.pen._replace(width=min(writer.pen.width, 0.45), darkness=writer.pen.darkness * 0.6)
    offsets = np.linspace(-0.7, 0.7, writer.rng.integers(4, 8))
    for field, rect in turn.find(CELL, r"\d").items():
        way = np.array([(-1) ** int(turn.fields[field]), 1])
        ends = [np.clip([(c - 0.5, c + 0.5), (c + 0.5, c - 0.5)], -0.5, 0.5) * way for c in offsets]
        strokes = [gestures.bowed(a, b, writer.rng, 0.02) for a, b in ends]
        turn.paper.stroke(writer.placed(strokes, rect, 0.88, 0.02), light)
    return {}


def _payments_ruled_off(turn: Turn) -> Mapping[str, Rect]:
    """One line runs through the crosses of each payment."""
    boxes = turn.find(RESOURCE, "spent")
    for rect in boxes.values():
        turn.writer.mark(turn.paper, rect)
    for (_, paid), run in groupby(turn.find(RESOURCE).items(), lambda box: (box[1][1], box[0] in boxes)):
        rects = [rect for _, rect in run]
        while paid and rects:
            count = int(turn.writer.rng.integers(1, 5))
            (x, y, _, h), last = rects[0], rects[:count][-1]
            turn.writer.lines(turn.paper, [(x + 0.8, y + h / 2, last[0] + last[2] - x - 1.6, 0)], 0.4)
            rects = rects[count:]
    return boxes


def _running_numbers(turn: Turn) -> Mapping[str, Rect]:
    """A gain is written as its place in the row, and scribbled out when paid."""
    writer, boxes = turn.writer, turn.find(RESOURCE, ".+")
    for field, rect in boxes.items():
        number = field.rsplit(".", 1)[1]
        for i, digit in enumerate(number):
            place = centre_of(rect) + writer.rng.normal([(i - (len(number) - 1) / 2) * 0.42, 0], 0.03) * rect[2]
            height = rect[3] * (0.68 if len(number) == 1 else 0.52)
            writer.character(turn.paper, writer.hand.glyph(digit, writer.rng), place, height, writer.pen)
        if turn.fields[field] == "spent":
            writer.scribble(turn.paper, rect, writer.rng.uniform(0.8, 1.05))
    return boxes


def _emblems(turn: Turn) -> Mapping[str, Rect]:
    """A little drawing in place of initials, on the map and in the sample box."""
    spaces = turn.find(r"^map\.", "[AB]") | turn.find(r"\.initials$")
    for field, rect in spaces.items():
        player = turn.fields[field] if field.startswith("map.") else field[0]
        emblem = _EMBLEMS[player][int(turn.writer.density < 0.5)]  # a trait, so it is the same on both sheets
        _draw(turn, rect, emblem, 0.8 * turn.writer.size)
    return spaces


def _dead_spaces_blacked_out(turn: Turn) -> Mapping[str, Rect]:
    spaces = turn.find(r"^map\.", "x")
    for rect in spaces.values():
        turn.writer.scribble(turn.paper, rect, turn.writer.rng.uniform(0.65, 0.85), least=0.4)
    return spaces


def _square_tallies(turn: Turn) -> Mapping[str, Rect]:
    """A side of a square for each card, as in France and South America."""
    counts = turn.find(COUNT, "[1-5]")
    for field, rect in counts.items():
        sides = list(pairwise(_SQUARE))[: int(turn.fields[field])]
        _draw(turn, rect, sides, min(turn.writer.size, 0.62))
    return counts | turn.find(COUNT, "0")


def _dashes_for_none(turn: Turn) -> Mapping[str, Rect]:
    """A dash for a count of nothing, and in the box that is not chosen."""
    nothing = turn.find(COUNT, "0?") | {other: turn.rects[other] for _, other in _pairs(turn)}
    for rect in nothing.values():
        _draw(turn, rect, _DASH, turn.writer.size)
    return nothing


def _deleted_as_applicable(turn: Turn) -> Mapping[str, Rect]:
    """What does not apply is struck out, label and box. The chosen box stays blank."""
    pairs = dict(_pairs(turn))
    labels = {other: turn._replace(fields={other: "x"}).chosen_labels()[0] for other in pairs.values()}
    for other, label in labels.items():
        marking.strike_through(turn.writer, turn.paper, sorted([label, turn.rects[other]]))
    return {box: turn.rects[box] for pair in pairs.items() for box in pair}


def _piles_signed(turn: Turn) -> Mapping[str, Rect]:
    """Each pile's box holds the letter of the player who got it."""
    writer, pairs = turn.writer, dict(_pairs(turn))
    hand = hands.pick(writer.split, writer.rng, "AB")
    dividers = {box[:2]: box[-1] for box in pairs if ".divider." in box}
    owners: dict[str, str] = {}
    for taken, left in pairs.items():
        if ".took." in taken and (divider := dividers.get(taken[:2])):
            owners |= {taken: "B" if divider == "A" else "A", left: divider}
    for box, owner in owners.items():
        height = max(writer.size, 0.6) * turn.rects[box][3]
        middle = centre_of(turn.rects[box]) + writer.rng.normal(0, 0.5, 2)
        writer.character(turn.paper, hand.glyph(owner, writer.rng), middle, height, writer.pen)
    return {box: turn.rects[box] for box in owners}


HELD_OUT: dict[str, Habit] = {
    "roman-numerals": Habit(("split-fit",), _roman_numerals),
    "ringed-numbers": Habit(("split-fit",), _ringed_numbers),
    "ditto-marks": Habit(("split-fit",), _ditto_marks),
    "hatched-pieces": Habit(("split-fit",), _hatched_pieces),
    "payments-ruled-off": Habit(("kingdom",), _payments_ruled_off),
    "running-numbers": Habit(("kingdom",), _running_numbers),
    "emblems": Habit(("kingdom",), _emblems),
    "dead-spaces-blacked-out": Habit(("kingdom",), _dead_spaces_blacked_out),
    "square-tallies": Habit(("shapes",), _square_tallies),
    "dashes-for-none": Habit(("shapes",), _dashes_for_none),
    "deleted-as-applicable": Habit(("shapes",), _deleted_as_applicable),
    "piles-signed": Habit(("shapes",), _piles_signed),
}
