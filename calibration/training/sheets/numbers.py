"""Training sheets of score cards: rows of boxes, each with a whole number."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from calibration.simulate import doodles, gestures, hands, marking
from calibration.simulate.flourishes import quick
from calibration.simulate.hands import Rng
from calibration.simulate.paper import Paper, printed
from calibration.simulate.writer import Writer, centre_of
from calibration.training.sheets import blanks, common
from calibration.training.sheets.common import PAPER_PPM, OwnWay, Sheet, Written
from scorer._model.field import Kind
from scorer._model.page import Rect
from scorer._model.photo import Array
from scorer._recognise.classes import UNKNOWN

_SIDE, _MOST_ROWS, _MOST_COLUMNS = 104, 9, 7  # millimetres, and boxes
_OURS, _AS_OURS, _GENTLE, _QUICK, _ADRIFT = 0.25, 0.35, 0.85, 0.45, 0.17  # shares of the sheets
_MOST_DRIFT = 0.3  # of a box's height, by which such a sheet's numbers stand too high or too low
_CONTENTS = {
    "number": 0.77,
    "framed": 0.05,
    "written over": 0.025,
    "corrected": 0.025,
    "struck": 0.012,
    "-": 0.03,
    "x": 0.028,
    UNKNOWN: 0.04,
    "figure": 0.02,
}
_RANGES = ((0, 10), (0, 5), (-9, 0), (10, 32), (10, 100), (-99, -9), (100, 400), (100, 1000))
_RANGE_SHARES = np.array([1.3, 0.4, 0.25, 0.6, 1.2, 0.12, 0.4, 0.3])
_REPEATS = 0.08  # share of the longer numbers that repeat a digit on purpose
_TRIANGLE = np.array([[-0.5, 0.4], [0, -0.5], [0.5, 0.4]])
_SQUARE = np.array([[-0.5, -0.5], [-0.5, 0.5], [0.5, 0.5], [0.5, -0.5]])


class _Card(NamedTuple):
    """What is the same all over a sheet."""

    ranges: Array  # the share of each of `_RANGES`
    contents: Array  # and of `_CONTENTS`
    doodle: int
    specks: float  # share of the boxes


def _designed(rng: Rng) -> blanks.Blank:
    """A table or boxes that stand apart, with tinted rows, and printed numbers in the rows above and below."""
    design, places = blanks.Design(_SIDE, rng), []
    height = np.exp(rng.uniform(np.log(6), np.log(16)))
    size = np.array([np.clip(9 * np.exp(1.55 * rng.random() ** 1.4), 0.68 * height, 5 * height), height])
    gaps = rng.uniform(0.5, 3, 2) * (rng.random() < 0.15)
    columns, rows = np.minimum([_MOST_COLUMNS, _MOST_ROWS], (_SIDE - 10 + gaps) // (size + gaps)).astype(int)
    width, darkness = rng.uniform(0.12, 0.55), rng.uniform(0.3, 1)
    rounding, press = rng.choice([0, rng.uniform(0.05, 0.25)]) * gaps.any(), hands.typeface(rng)
    for row in range(rows):
        heading = row in (0, rows - 1) and rng.random() < 0.3
        tint = [None, 0.0, rng.uniform(0.02, 0.45 if heading else 0.2)][rng.integers(3)]
        for column in range(columns):
            rect = (*(5 + np.array([column, row]) * (size + gaps)), *size)
            design.box(rect, rounding, tint, width, darkness)
            if heading:
                design.art(press.glyph(str(rng.integers(10)), rng), centre_of(rect), 0.5 * height, 1)
            else:
                places.append((Kind.NUMBER, rect))
    return design.finish(places, _AS_OURS)


def _value(card: _Card, rng: Rng) -> str:
    value = str(rng.integers(*_RANGES[rng.choice(len(_RANGES), p=card.ranges)]))
    if value.isdigit() and len(value) > 1 and rng.random() < _REPEATS:
        digit = rng.choice(["1", "1", "0", value[0]])
        return (value[0] if digit == "0" or rng.random() < 0.3 else digit) + digit * (len(value) - 1)
    return value


def _outline(corners: Array, rng: Rng) -> list[Array]:
    """A figure in one go of the pen, which may stop short of its start or pass it."""
    points = np.roll(corners, rng.integers(len(corners)), axis=0) + rng.normal(0, 0.05, corners.shape)
    ends = np.vstack([points[1:], points[0] + rng.normal(0, 0.07, 2)])
    return [np.vstack([gestures.bowed(start, end, rng, 0.03) for start, end in zip(points, ends)])]


def _frame(paper: Paper, writer: Writer, taken: Rect) -> None:
    """Golfers put a ring, a square or a triangle round a score, and others underline a sum."""
    rng, (x, y, w, h), way = writer.rng, taken, writer.rng.random()
    side = max(w, h)
    around = (x - (side - w) / 2, y, side, h)
    if way < 0.55:
        marking.ring_round(writer, paper, around)
    elif way < 0.72:
        paper.stroke(writer.placed(_outline(_SQUARE, rng), around, rng.uniform(1.25, 1.55), 0.03), writer.pen)
    elif way < 0.85:
        above = (around[0], y - 0.2 * h, side, 0.9 * h)
        paper.stroke(writer.placed(_outline(_TRIANGLE, rng), above, rng.uniform(1.8, 2.3), 0.03), writer.pen)
    else:
        paper.stroke(writer.placed(gestures.dash(rng), (around[0], y + 0.68 * h, side, h), 1.3, 0.03), writer.pen)


def _strike(paper: Paper, writer: Writer, rect: Rect) -> None:
    rng = writer.rng
    old = writer.number(paper, rect, str(rng.integers(1, 40)))
    marks = gestures.scribble(rng, int(rng.integers(4, 12))) if rng.random() < 0.6 else gestures.strike(rng)
    paper.stroke(writer.placed(marks, old, 1.1, 0.03), writer.fine_pen(old[3]))


def _write_over(paper: Paper, writer: Writer, rect: Rect, digit: str) -> Rect:
    """The new digit is gone over until it stands out."""
    rng = writer.rng
    old = writer.number(paper, rect, digit if rng.random() < 0.3 else str(rng.integers(10)))
    glyph, bold = writer.hand.glyph(digit, rng), writer.pen._replace(darkness=min(1, 1.3 * writer.pen.darkness))
    for _ in range(rng.integers(2, 6)):
        writer.character(paper, glyph, centre_of(old) + rng.normal(0, 0.025 * old[3], 2), 1.1 * old[3], bold)
    return old


def _speck(paper: Paper, writer: Writer, near: Rect) -> None:
    """The pen rests beside a number, or ends it with a stop. Neither is a minus."""
    rng = writer.rng
    at = centre_of(near) + np.array([rng.choice([-1, 1]) * (near[2] / 2 + rng.uniform(0.3, 3)), rng.normal(0, 1.5)])
    pen = writer.pen._replace(darkness=writer.pen.darkness * rng.uniform(0.4, 1))
    paper.stroke([np.array([at, at + rng.normal(0, 0.05 * near[3], 2)])], pen)


def _box(paper: Paper, writer: Writer, rect: Rect, card: _Card) -> Written:
    rng, (x, y, w, h) = writer.rng, rect
    content, value = list(_CONTENTS)[rng.choice(len(_CONTENTS), p=card.contents)], _value(card, rng)
    side = min(w, h)
    square = (x + (w - side) * np.clip(rng.normal(0.5, 0.2), 0, 1), y + (h - side) / 2, side, side)
    if content == "-":
        dash = gestures.dash(rng)
        paper.stroke(writer.placed(dash, rect if rng.random() < 0.4 else square, rng.uniform(0.3, 0.9)), writer.pen)
    elif content == "x":
        writer.mark(paper, *((rect, "x_mark") if rng.random() < 0.3 else (square, "x_mark", writer.size)))
    elif content in (UNKNOWN, "figure"):
        seed = card.doodle + int(rng.random() < 0.35)
        strokes = doodles.doodle(seed, rng) if content == UNKNOWN else _outline(_TRIANGLE, rng)
        paper.stroke(writer.placed(strokes, square, max(0.45, writer.size)), writer.fine_pen(0.7 * writer.size * side))
        return common.written(Kind.NUMBER, rect, UNKNOWN, f"?{seed}" if content == UNKNOWN else "?figure")
    elif content == "struck":
        _strike(paper, writer, rect)
        return Written(Kind.NUMBER, rect, "")
    elif content == "corrected" and w > 1.3 * h:
        halves = [(x, y, w / 2, h), (x + w / 2, y, w / 2, h)][:: rng.choice([1, -1], p=[0.8, 0.2])]
        _strike(paper, writer, halves[0])
        return Written(Kind.NUMBER, rect, value[:2], taken=writer.number(paper, halves[1], value[:2]))
    elif content == "written over":
        return Written(Kind.NUMBER, rect, value[-1], taken=_write_over(paper, writer, rect, value[-1]))
    else:
        taken = writer.number(paper, rect, "+" + value if value.isdigit() and rng.random() < 0.015 else value)
        if content == "framed":
            _frame(paper, writer, taken)
        if rng.random() < card.specks:
            _speck(paper, writer, taken)
        if content == "framed":
            return Written(Kind.NUMBER, rect, value, taken=taken)
        return common.by_hand(writer, Kind.NUMBER, rect, value)._replace(taken=taken)
    return common.written(Kind.NUMBER, rect, content, content)


def _pick_writer(split: str, height: float, rng: Rng) -> Writer:
    """People write larger in a higher box, but not in proportion."""
    writer = common.pick_writer(split, rng)
    writer.sloppy = min(writer.sloppy, rng.uniform(0.8, 1.5))
    writer.size = float(np.clip(rng.lognormal(np.log(0.64), 0.26) * (9 / height) ** 0.35, 2.8 / height, 1.15))
    if rng.random() < _QUICK:
        writer.hand = quick(writer.hand, common.pick_doodle(rng))
    writer.pen = writer.pen._replace(width=min(writer.pen.width, 0.14 * writer.size * height))
    return writer


def sheet(split: str, rng: Rng, own_way: Callable[[Writer], OwnWay] | None = None) -> Sheet:
    blank = blanks.card(_SIDE, rng) if rng.random() < _OURS else _designed(rng)
    paper, rects = Paper(printed(blank.picture, rng), PAPER_PPM, rng), [rect for _, rect in blank.places]
    writer, (_, _, width, height) = _pick_writer(split, rects[0][3], rng), rects[0]
    room = np.where(np.array(_RANGES)[:, 0] >= 100, min(1.5, width / 16), 1)
    card = _Card(
        rng.dirichlet(_RANGE_SHARES * room),
        rng.dirichlet(25 * np.array(list(_CONTENTS.values()))),
        common.pick_doodle(rng),
        rng.choice([0.03, 0.3], p=[0.7, 0.3]),
    )
    pens, written = common.two_pens(writer.pen, rng), []
    drift = rng.choice([-1, 1], p=[0.3, 0.7]) * _MOST_DRIFT * height * (rng.random() < _ADRIFT)
    empty_rows = {y for y in sorted({rect[1] for rect in rects}) if rng.random() < (0.35 if drift else 0.05)}
    empty = rng.choice([0.04, 0.5, 0.95], p=[0.91, 0.08, 0.01])
    own = own_way(writer) if own_way else None
    for rect in rects:
        writer.pen = pens[rng.integers(2)]
        if rng.random() < 0.04:
            writer.erased(paper, (rect[0] + (width - height) / 2, rect[1], height, height), str(rng.integers(10)))
        if rng.random() < card.specks:
            common.blemish(paper, writer, (rect[0] + (width - height) * rng.random(), rect[1], height, height))
        bare = rect[1] in empty_rows or rng.random() < empty
        moved = (rect[0], rect[1] + drift * rng.uniform(0.2, 1), width, height)
        item = (
            Written(Kind.NUMBER, rect, "") if bare else (own and own(paper, moved)) or _box(paper, writer, moved, card)
        )
        written.append(item._replace(rect=rect))
    if rng.random() < 0.25:
        common.show_through(paper, writer, rects)
    common.scatter_tokens(paper, rects)
    return Sheet(paper, written, blank.expected, blank.learned, rng.random() < _GENTLE)
