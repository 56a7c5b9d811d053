"""Training sheets of cells for digits."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise

import cv2
import numpy as np

from calibration.simulate import gestures, hands, marking, ruling
from calibration.simulate.hands import Rng
from calibration.simulate.paper import Paper, Pen, printed
from calibration.simulate.writer import Writer, centre_of
from calibration.training.sheets import blanks, common
from calibration.training.sheets.common import PAPER_PPM, OwnWay, Sheet, Written
from scorer._locate.images import PPM
from scorer._model.field import Kind
from scorer._model.page import Rect
from scorer._model.photo import Array
from scorer._recognise.classes import DIGITS, SCRIBBLED_NUMBER, TALLIES, VOID

_SIDE, _CELLS = 104, 6  # millimetres and cells a side
_HABITS = {"none": 0.39, "outlines": 0.15, "struck lines": 0.14, "tallies": 0.07, "fills": 0.08, "doodles": 0.17}
_CONTENTS = {
    "digit": 0.66,
    "slashed zero": 0.025,
    "two digits": 0.075,
    "one beside a struck one": 0.045,
    "corrected in a corner": 0.085,
    "struck": 0.035,
    "filled": 0.045,
    "scribbled number": 0.007,
    "on light shading": 0.011,
    "ringed": 0.012,
}


def _grid(xs: Array, ys: Array) -> list[Rect]:
    return [(x, y, right - x, bottom - y) for y, bottom in pairwise(ys) for x, right in pairwise(xs)]


def _bare_grid(pen: Pen, rng: Rng) -> tuple[Paper, list[Rect], list[Rect], Array]:
    """The paper, its cells, where the reader finds them, and the lines that it assumes there."""
    drawn = rng.random() < 0.4
    xs, ys = (6 + np.r_[0, np.cumsum(rng.normal(14.5, 1.3 * drawn, _CELLS))] for _ in range(2))
    paper = Paper(np.ones((_SIDE * PAPER_PPM,) * 2, np.float32), PAPER_PPM, rng)
    if drawn and rng.random() < 0.6:
        ruling.rule_paper(paper, rng.uniform(4, 10), squared=rng.random() < 0.5)
    if drawn:
        ruling.drawn_grid(paper, xs, ys, pen, rng.uniform(0.15, 0.6))
    else:
        ruling.printed_grid(paper, xs, ys)
    error = rng.uniform(0, 0.55)
    found = _grid(xs + rng.normal(0, error, len(xs)), ys + rng.normal(0, error, len(ys)))
    lines = np.zeros((_SIDE * PPM,) * 2, np.uint8)
    for x, y, w, h in found:
        cv2.rectangle(lines, (round(x * PPM), round(y * PPM)), (round((x + w) * PPM), round((y + h) * PPM)), (255,))
    return paper, _grid(xs, ys), found, lines


def _designed(rng: Rng) -> blanks.Blank:
    """Cells that touch or stand apart, with tints, pale artwork, or a small label in a corner."""
    design, places = blanks.Design(_SIDE, rng), []
    pitch = rng.uniform(12, 15.5)
    side = pitch * (1 if rng.random() < 0.65 else rng.uniform(0.75, 0.95))
    rounding = 0 if side == pitch else rng.choice([0, rng.uniform(0.05, 0.25), 0.5], p=[0.4, 0.5, 0.1])
    tints = [[None, 0.0, rng.uniform(0.02, 0.16)][rng.integers(3)] for _ in range(2)]
    width, darkness = rng.uniform(0.15, 0.8) * (rng.random() < 0.9), rng.uniform(0.3, 1)
    art_share, label_share = rng.choice([0, 0.3, 1], 2, p=[0.65, 0.15, 0.2])
    art_size, art_darkness = side * rng.uniform(0.4, 0.85), rng.uniform(0.04, 0.25)
    corner = rng.choice([-1, 1], 2) * side * 0.33
    for row, column in np.ndindex(_CELLS, _CELLS):
        rect = (5 + column * pitch, 5 + row * pitch, side, side)
        design.box(rect, rounding, tints[(row + column) % 2], width, darkness)
        if rng.random() < art_share:
            design.art(design.pick_art(), centre_of(rect), art_size, art_darkness)
        if rng.random() < label_share:
            design.art(design.pick_art(), centre_of(rect) + corner, side * 0.2, darkness)
        places.append((Kind.DIGIT, rect))
    return design.finish(places)


def _filled(paper: Paper, writer: Writer, rect: Rect, style: str) -> Written:
    rng = writer.rng
    if style == "smudged":  # rubbed with a finger, so that no stroke shows
        pen = Pen(3, max(0.15, writer.pen.darkness * rng.uniform(0.3, 0.8)), rng.uniform(0.03, 0.15))
        paper.stroke(writer.placed(gestures.scribble(rng, 40), rect, rng.uniform(0.65, 0.85), 0.02), pen, 0.5)
    elif style == "shaded" and rng.random() < 0.6:
        marking.colour_in(writer, paper, rect)
    elif style == "shaded":
        writer.scribble(paper, rect, rng.uniform(0.6, 0.95))
    else:  # a shorter slash would be a 1
        writer.mark(paper, rect, style, rng.uniform(0.7 if style == "slash" else 0.35, 1))
    return common.written(Kind.DIGIT, rect, "#", "shaded" if style == "smudged" else style)


def _pick_fill(rng: Rng) -> str:
    return str(rng.choice(["shaded", "smudged", "x_mark", "tick", "slash"], p=[0.4, 0.1, 0.3, 0.08, 0.12]))


def _content(paper: Paper, writer: Writer, rect: Rect) -> Written:
    rng = writer.rng
    first, second = (DIGITS[i] for i in rng.permutation(10)[:2])
    struck = DIGITS[rng.integers(1, 10)]  # a 0 with a stroke through it is a 0
    match rng.choice(list(_CONTENTS), p=list(_CONTENTS.values())):
        case "two digits":
            writer.two_digits(paper, rect, [first, second])
            return Written(Kind.DIGIT, rect, "+".join(sorted([first, second])))
        case "one beside a struck one":
            writer.two_digits(paper, rect, [struck, first], strike_first=True)
        case "corrected in a corner":
            marking.corrected(writer, paper, rect, struck, first)
        case "struck":
            writer.struck_digit(paper, rect, struck)
            return Written(Kind.DIGIT, rect, VOID)
        case "slashed zero":
            centre, height = writer.digit(paper, rect, "0")
            ends = rng.uniform(0.45, 0.85, (2, 1)) * [[0, -height], [0, height]] @ gestures.turn(rng.uniform(0, 1))
            paper.stroke([gestures.bowed(ends[0], ends[1], rng) + centre], writer.fine_pen(height))
            return Written(Kind.DIGIT, rect, "0")
        case "filled":
            return _filled(paper, writer, rect, _pick_fill(rng))
        case "scribbled number":
            centre, height = writer.digit(paper, rect, first)
            strokes = gestures.scribble(rng, int(rng.integers(5, 9)))
            paper.stroke([s * height + centre for s in strokes], writer.pen._replace(width=writer.pen.width * 0.7))
            return Written(Kind.DIGIT, rect, SCRIBBLED_NUMBER)
        case "on light shading" if rng.random() < 0.5:
            writer.shade(paper, rect, writer.pen.darkness * rng.uniform(0.1, 0.3))
            writer.digit(paper, rect, first)
        case "on light shading":  # a printed tint that the reader is not told of
            x, y, w, h = (round(length * PAPER_PPM) for length in rect)
            paper.picture[y : y + h, x : x + w] *= rng.uniform(0.7, 0.95)
            writer.digit(paper, rect, first)
        case "ringed":
            centre, height = writer.digit(paper, rect, first)
            size = max(height, 0.6 * rect[2])
            marking.ring_round(writer, paper, (centre[0] - size / 2, centre[1] - size / 2, size, size))
        case _:
            writer.digit(paper, rect, first)
    return common.by_hand(writer, Kind.DIGIT, rect, first)


def _cell(paper: Paper, writer: Writer, rect: Rect, habit: str, empty: float, doodle: int) -> Written:
    rng = writer.rng
    blank = rng.random() < empty
    if erased := rng.random() < (0.35 if blank and empty < 0.3 else 0.13):
        writer.erased(paper, rect, DIGITS[rng.integers(10)])
    if rng.random() < 0.1:
        common.blemish(paper, writer, rect)
    if blank and rng.random() < 0.04:
        paper.stroke(writer.placed(gestures.dash(rng), rect, rng.uniform(0.25, 0.6)), writer.pen)
        return common.written(Kind.DIGIT, rect, VOID, "-")
    if blank:
        return common.written(Kind.DIGIT, rect, VOID, VOID) if erased else Written(Kind.DIGIT, rect, "")
    if habit == "tallies" and rng.random() < 0.6:
        count = int(rng.choice(5, p=[0.14, 0.27, 0.27, 0.24, 0.08])) + 1
        marking.tally(writer, paper, rect, count)
        name = ("1", *TALLIES)[count - 1]
        return common.written(Kind.DIGIT, rect, name, name, "tally")
    if habit == "fills" and rng.random() < 0.35:
        return _filled(paper, writer, rect, _pick_fill(np.random.default_rng(doodle)))
    if habit == "doodles" and rng.random() < 0.35:
        return common.doodled(paper, writer, Kind.DIGIT, rect, doodle)
    return _content(paper, writer, rect)


def _pieces(rng: Rng) -> list[list[int]]:
    """The cells of a grid, shared among pieces of up to four."""
    free, pieces = set(range(_CELLS**2)), []
    while free:
        piece = [min(free)]
        while len(piece) < 4:
            beside = [c for c in sorted(free - set(piece)) if any(_touch(c, own) for own in piece)]
            if not beside:
                break
            piece.append(int(rng.choice(beside)))
        free -= set(piece)
        pieces.append(piece)
    return pieces


def _touch(one: int, other: int) -> bool:
    return abs(one // _CELLS - other // _CELLS) + abs(one % _CELLS - other % _CELLS) == 1


def _draw_across(paper: Paper, writer: Writer, cells: list[Rect], habit: str) -> None:
    """Lines that run through many cells, and are a mark in none."""
    rng = writer.rng
    if habit == "outlines":
        inset = rng.uniform(0, 0.17) * cells[0][2]
        for piece in _pieces(rng):
            marking.outline(writer, paper, [cells[index] for index in piece], inset * rng.uniform(0.7, 1.2))
    elif habit == "struck lines":
        for i in range(_CELLS):
            for line in (cells[i * _CELLS : (i + 1) * _CELLS], cells[i::_CELLS]):
                if rng.random() < 0.45:
                    marking.strike_through(writer, paper, line)
    elif rng.random() < 0.25:
        sides = [side for x, y, w, h in cells for side in ((x, y, w, 0), (x, y, 0, h)) if rng.random() < 0.45]
        writer.lines(paper, sides, rng.uniform(0.2, 0.9))


def sheet(split: str, rng: Rng, own_way: Callable[[Writer], OwnWay] | None = None) -> Sheet:
    writer, style = common.pick_writer(split, rng), rng.random()
    habit, typed, learned = str(rng.choice(list(_HABITS), p=list(_HABITS.values()))), 0.0, False
    if split == "train" and rng.random() < 0.15:  # digits that reach the lines, or run along them
        writer.size, writer.stretch = rng.uniform(0.72, 1.05), rng.uniform(0.9, 1.55)
    if style < 0.72:
        paper, cells, found, expected = _bare_grid(writer.pen, rng)
        typed = rng.uniform(0.2, 0.7) if rng.random() < 0.2 else 0
    else:
        if style < 0.82:
            blank = _designed(rng)
        else:
            game, page = (("shapes", "record"), ("split-fit", "A"))[rng.integers(2)]
            blank = blanks.mosaic(blanks.kit_sheet(game, page, rng), Kind.DIGIT, 22, _CELLS, rng)
            habit = "tallies" if rng.random() < 0.3 else "none"
        paper, expected, learned = Paper(printed(blank.picture, rng), PAPER_PPM, rng), blank.expected, blank.learned
        cells = found = [rect for _, rect in blank.places]
    _draw_across(paper, writer, cells, habit)
    press = Writer(hands.typeface(rng), Pen(0.3, rng.uniform(0.8, 1), 0.02), split, rng, 0.25)
    sparse = rng.random() < (0.5 if habit == "outlines" else 0.05)
    empty = rng.uniform(0.5, 0.95) if sparse else rng.uniform(0.03, 0.2)
    written, pens, doodle = [], common.two_pens(writer.pen, rng), common.pick_doodle(rng)
    common.show_through(paper, writer, cells)
    own = own_way(writer) if own_way else None
    for cell, rect in zip(cells, found):
        writer.pen = pens[rng.integers(2)]
        if own and (item := own(paper, cell)):
            written.append(item._replace(rect=rect))
        elif rng.random() < typed:
            press.digit(paper, cell, value := str(rng.integers(10)))
            written.append(common.written(Kind.DIGIT, rect, value, value, "typed"))
        else:
            written.append(_cell(paper, writer, cell, habit, empty, doodle)._replace(rect=rect))
    common.scatter_tokens(paper, cells)
    return Sheet(paper, written, expected, learned)
