"""Training sheets for the later courses: among the usual marks are players' own signs and forms, and dressed marks."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from calibration.simulate import gestures, marking, signs
from calibration.simulate.flourishes import quick
from calibration.simulate.hands import Rng
from calibration.simulate.paper import Paper
from calibration.simulate.quirks import quirky
from calibration.simulate.writer import Writer, centre_of
from calibration.training.sheets import boxes, cells, common, maps, numbers
from calibration.training.sheets.common import OwnWay, Sheet, Written
from scorer._model.field import Kind
from scorer._model.page import Rect
from scorer._recognise.classes import UNKNOWN


def _signs(kind: Kind) -> Callable[[Writer], OwnWay]:
    def of_writer(writer: Writer) -> OwnWay:
        family, share = signs.family(writer, kind == Kind.BOX), writer.rng.uniform(0.3, 0.9)

        def write(paper: Paper, rect: Rect) -> Written | None:
            if writer.rng.random() > share:
                return None
            sign = family[writer.rng.integers(len(family))]
            sign.write(paper, rect)
            return common.written(kind, rect, UNKNOWN, sign.name)

        return write

    return of_writer


def _dressed_digits(writer: Writer) -> OwnWay:
    """A digit is still itself on light hatching, over a line, in a frame, or beside a small mark."""
    rng = writer.rng
    way = rng.choice(["hatched", "underlined", "framed", "ticked"], p=[0.45, 0.12, 0.18, 0.25])
    light = writer.pen._replace(width=min(writer.pen.width, 0.5), darkness=writer.pen.darkness * rng.uniform(0.3, 0.7))
    offsets, small = np.linspace(-0.65, 0.65, rng.integers(4, 9)), (gestures.tick, gestures.cross)[rng.integers(2)]
    corner = rng.choice([-1, 1], 2) * 0.33

    def write(paper: Paper, rect: Rect) -> Written | None:
        if rng.random() < 0.3:
            return None
        centre, height = writer.digit(paper, rect, digit := str(rng.integers(10)))
        around = (centre[0] - 0.6 * height, centre[1] - 0.6 * height, 1.2 * height, 1.2 * height)
        if way == "hatched":
            turn = gestures.turn(rng.choice([0.79, -0.79, 0, 1.57], p=[0.4, 0.4, 0.1, 0.1]))
            ends = (np.array([[-0.7 + abs(y) * 0.9, y], [0.7 - abs(y) * 0.9, y]]) @ turn for y in offsets)
            lines = [gestures.bowed(a.clip(-0.5, 0.5), b.clip(-0.5, 0.5), rng, 0.02) for a, b in ends]
            paper.stroke(writer.placed(lines, rect, 0.9, 0.02), light)
        elif way == "underlined":
            below = [0, height * rng.uniform(0.65, 0.8)]
            paper.stroke([s * height * rng.uniform(0.9, 1.3) + centre + below for s in gestures.dash(rng)], writer.pen)
        elif way == "framed":
            marking.ring_round(writer, paper, around)
        else:
            at = centre_of(rect) + corner * rect[2:]
            paper.stroke(
                [s * rng.uniform(0.15, 0.25) * rect[2] + at for s in small(rng)], writer.fine_pen(0.4 * rect[2])
            )
        return common.by_hand(writer, Kind.DIGIT, rect, digit)

    return write


def _quick_digits(writer: Writer) -> OwnWay:
    """With the loops and tails of a hand that has written many numbers."""
    hand = quick(writer.hand, common.pick_doodle(writer.rng))

    def write(paper: Paper, rect: Rect) -> Written | None:
        if writer.rng.random() < 0.25:
            return None
        writer.hand = hand
        writer.digit(paper, rect, digit := str(writer.rng.integers(10)))
        return common.by_hand(writer, Kind.DIGIT, rect, digit)

    return write


def _struck_marks(writer: Writer) -> OwnWay:
    """A level stroke through a cross takes it back, and so does a scribble over a sign."""
    rng, family = writer.rng, signs.family(writer, in_a_box=True)
    is_ruled, length = rng.random() < 0.6, rng.uniform(0.9, 1.45)

    def write(paper: Paper, rect: Rect) -> Written | None:
        if rng.random() < 0.6:
            return None
        if is_ruled:
            writer.mark(paper, rect)
            paper.stroke(writer.placed(gestures.dash(rng), rect, length, 0.07), writer.pen)
        else:
            family[rng.integers(len(family))].write(paper, rect)
            writer.scribble(paper, rect, rng.uniform(0.75, 1.1))
        return common.written(Kind.BOX, rect, "spent", "spent", "ruled" if is_ruled else "scribble")

    return write


def _quirky_numbers(writer: Writer) -> OwnWay:
    """Most boxes on a card hold a plain number, and a writer's own forms are what is misread."""
    rng, most = writer.rng, 10 ** writer.rng.choice([1, 2, 3], p=[0.3, 0.5, 0.2])
    writer.hand = quirky(writer.hand, common.pick_doodle(rng))

    def write(paper: Paper, rect: Rect) -> Written | None:
        if rng.random() < 0.5:
            return None
        value = str(rng.integers(min(most, 1000 if rect[2] > 14 else 100)))
        taken = writer.number(paper, rect, value)
        return common.by_hand(writer, Kind.NUMBER, rect, value)._replace(taken=taken)

    return write


def _quirky_digits(writer: Writer) -> OwnWay:
    writer.hand = quirky(writer.hand, common.pick_doodle(writer.rng))

    def write(paper: Paper, rect: Rect) -> Written | None:
        if writer.rng.random() < 0.4:
            return None
        writer.digit(paper, rect, digit := str(writer.rng.integers(10)))
        return common.by_hand(writer, Kind.DIGIT, rect, digit)

    return write


def quirky_sheet(split: str, rng: Rng) -> Sheet:
    return cells.sheet(split, rng, _quirky_digits) if rng.random() < 0.5 else cell_sheet(split, rng)


def number_sheet(split: str, rng: Rng) -> Sheet:
    return numbers.sheet(split, rng, _quirky_numbers if rng.random() < 0.75 else None)


def cell_sheet(split: str, rng: Rng) -> Sheet:
    ways = (None, _signs(Kind.DIGIT), _dressed_digits, _quick_digits)
    return cells.sheet(split, rng, ways[rng.choice(len(ways), p=[0.5, 0.25, 0.09, 0.16])])


def mark_sheet(split: str, rng: Rng) -> Sheet:
    """Of a map only the cuts count here."""
    if rng.random() < 0.17:
        sheet = maps.sheet(split, rng)
        return sheet._replace(written=[item for item in sheet.written if item.kind == Kind.EDGE])
    ways = (None, _signs(Kind.BOX), _struck_marks)
    return boxes.sheet(split, rng, ways[rng.choice(len(ways), p=[0.58, 0.31, 0.11])])
