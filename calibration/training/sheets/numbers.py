"""Training sheets of score cards: rows of small boxes, each with a whole number."""

from __future__ import annotations

import numpy as np

from calibration.simulate import gestures, hands, marking
from calibration.simulate.flourishes import flourished
from calibration.simulate.hands import Rng
from calibration.simulate.paper import Paper, printed
from calibration.simulate.writer import Writer, centre_of
from calibration.training.sheets import blanks, common
from calibration.training.sheets.common import PAPER_PPM, Sheet, Written
from scorer._model.field import Kind
from scorer._model.page import Rect
from scorer._recognise.classes import UNKNOWN

_SIDE, _MOST_ROWS, _MOST_COLUMNS = 104, 7, 6  # millimetres, and boxes
_CONTENTS = {
    "number": 0.74,
    "ringed": 0.05,
    "written over": 0.04,
    "corrected": 0.03,
    "struck": 0.015,
    "-": 0.035,
    "x": 0.035,
    UNKNOWN: 0.055,
}
_RANGES = ((0, 10), (-9, 0), (10, 100), (-99, -9), (100, 1000))


def _designed(rng: Rng) -> blanks.Blank:
    """A table or boxes that stand apart, with tinted rows, and printed numbers in the rows above and below."""
    design, places = blanks.Design(_SIDE, rng), []
    height = rng.uniform(5.5, 12)
    size = np.array([height * np.exp(rng.uniform(0, 1.1)), height])
    gaps = rng.uniform(0.5, 3, 2) * (rng.random() < 0.25)
    columns, rows = np.minimum([_MOST_COLUMNS, _MOST_ROWS + 2], (_SIDE - 10 + gaps) // (size + gaps)).astype(int)
    width, darkness = rng.uniform(0.12, 0.6), rng.uniform(0.3, 1)
    rounding, press = rng.choice([0, rng.uniform(0.05, 0.25)]) * gaps.any(), hands.typeface(rng)
    for row in range(rows):
        heading = row in (0, rows - 1) and rng.random() < 0.6
        tint = [None, 0.0, rng.uniform(0.02, 0.45 if heading else 0.2)][rng.integers(3)]
        for column in range(columns):
            rect = (*(5 + np.array([column, row]) * (size + gaps)), *size)
            design.box(rect, rounding, tint, width, darkness)
            if heading:
                design.art(press.glyph(str(rng.integers(10)), rng), centre_of(rect), 0.5 * height, 1)
            else:
                places.append((Kind.NUMBER, rect))
    return design.finish(places)


def _box(paper: Paper, writer: Writer, rect: Rect, lengths: np.ndarray, strange: int) -> Written:
    rng, (x, y, w, h) = writer.rng, rect
    value, square = str(rng.integers(*_RANGES[rng.choice(len(_RANGES), p=lengths)])), (x + (w - h) / 2, y, h, h)
    content = str(rng.choice(list(_CONTENTS), p=list(_CONTENTS.values())))
    if content == "-":
        paper.stroke(writer.placed(gestures.dash(rng), rect, rng.uniform(0.25, 0.9)), writer.pen)
    elif content == "x":
        writer.mark(paper, rect if rng.random() < 0.4 else square)
    elif content == UNKNOWN:
        return common.doodled(paper, writer, Kind.NUMBER, square, strange)._replace(rect=rect)
    elif content == "struck" or (content == "corrected" and w > 1.5 * h):
        halves = [(x, y, w / 2, h), (x + w / 2, y, w / 2, h)][:: rng.choice([1, -1], p=[0.8, 0.2])]
        old = writer.number(paper, rect if content == "struck" else halves[0], str(rng.integers(1, 40)))
        marks = gestures.scribble(rng, int(rng.integers(4, 12))) if rng.random() < 0.6 else gestures.strike(rng)
        paper.stroke(writer.placed(marks, old, 1.1, 0.03), writer.fine_pen(old[3]))
        if content == "struck":
            return Written(Kind.NUMBER, rect, "")
        writer.number(paper, halves[1], value := value[:2])
        return Written(Kind.NUMBER, rect, value)
    elif content == "written over":  # the new digit is gone over until it stands out
        (left, top, width, height), value = writer.number(paper, square, str(rng.integers(10))), value[-1]
        glyph, bold = writer.hand.glyph(value, rng), writer.pen._replace(darkness=min(1, 1.3 * writer.pen.darkness))
        for _ in range(rng.integers(3, 6)):
            centre = centre_of((left, top, width, height)) + rng.normal(0, 0.025 * height, 2)
            writer.character(paper, glyph, centre, 1.1 * height, bold)
        return Written(Kind.NUMBER, rect, value)
    else:
        taken = writer.number(paper, rect, "+" + value if value.isdigit() and rng.random() < 0.02 else value)
        if content == "ringed":
            side = max(taken[2:]) if len(value) == 1 else taken[2]
            marking.ring_round(writer, paper, (taken[0] - (side - taken[2]) / 2, taken[1], side, taken[3]))
        alike = content != "ringed" and writer.hand.name != "mnist"
        return common.written(Kind.NUMBER, rect, value, value if alike else "")
    return common.written(Kind.NUMBER, rect, content, content)


def sheet(split: str, rng: Rng) -> Sheet:
    blank, writer = _designed(rng), common.pick_writer(split, rng)
    paper, rects = Paper(printed(blank.picture, rng), PAPER_PPM, rng), [rect for _, rect in blank.places]
    writer.size, blemishes = rng.uniform(0.36, 1.08), rng.choice([0.05, 0.4], p=[0.7, 0.3])
    if rng.random() < 0.5:
        writer.hand = flourished(
            writer.hand if rng.random() < 0.6 else hands.pick("drawn", rng), common.pick_doodle(rng)
        )
    writer.pen = writer.pen._replace(width=min(writer.pen.width, 0.1 * rects[0][3]))
    lengths = rng.dirichlet([3, 0.3, 1.1, 0.15, 0.3 * rects[0][2] / rects[0][3]])
    empty, strange, written = rng.choice([0.06, 0.5], p=[0.85, 0.15]), common.pick_doodle(rng), []
    for rect in rects:
        if rng.random() < 0.06:
            writer.erased(paper, rect, str(rng.integers(10)))
        if rng.random() < blemishes:
            common.blemish(paper, writer, rect)
        bare = rng.random() < empty
        written.append(Written(Kind.NUMBER, rect, "") if bare else _box(paper, writer, rect, lengths, strange))
    common.scatter_tokens(paper, rects)
    return Sheet(paper, written, blank.expected, blank.learned)
