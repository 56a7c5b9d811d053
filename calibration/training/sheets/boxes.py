"""Training sheets of boxes to cross, tick, shade and pay."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from calibration.simulate import gestures, marking
from calibration.simulate.hands import Rng
from calibration.simulate.paper import Paper, printed
from calibration.simulate.writer import Writer, centre_of
from calibration.training.sheets import blanks, common
from calibration.training.sheets.common import PAPER_PPM, OwnWay, Sheet, Written
from scorer._model.field import Kind
from scorer._model.page import Rect
from scorer._recognise.classes import VOID

_SIDE = 104  # millimetres
_STYLES = ("x_mark", "tick", "slash", "circle", "curly")
_RULED = 0.2  # share of the designs whose boxes touch all round, as a table's do


def _designed(rng: Rng, choices: bool) -> blanks.Blank:
    """Rows of boxes, square to round, with tints and icons. Choices stand apart, each with a label."""
    design, places = blanks.Design(_SIDE, rng), []
    side = rng.uniform(7, 12) if choices else rng.uniform(5, 11)
    gaps = side * (rng.uniform(0.7, 1.2, 2) if choices else rng.uniform(0.05, 0.5, 2) * (rng.random(2) < 0.8))
    ruled = not choices and rng.random() < _RULED
    gaps *= not ruled
    size = side * np.array([rng.uniform(0.85, 1.3) if rng.random() < 0.2 else 1, 1])
    columns, rows = np.minimum(9, (_SIDE - 12 + gaps) // (size + gaps)).astype(int)
    for row in range(rows):
        rounding = 0 if ruled else rng.choice([0, rng.uniform(0.08, 0.3), 0.5], p=[0.45, 0.3, 0.25])
        tint = [None, 0.0, rng.uniform(0.02, 0.28)][rng.integers(3)]
        width, darkness = rng.uniform(0.15, 0.8) * (not tint or rng.random() < 0.7), rng.uniform(0.15, 1)
        art, art_share = design.pick_art(), rng.choice([0, 0.5, 1], p=[0.25, 0.15, 0.6]) * (0.3 if choices else 1)
        art_size = rng.uniform(0.22, 0.8)
        art_darkness = rng.uniform(0.15, rng.choice([0.5, 1 if art_size < 0.7 else 0.7]))
        art_shift = rng.integers(-1, 2, 2) * (0.88 - art_size) / 2 * size * (rng.random() < 0.4)
        copies = rng.choice([1, 2, 3], p=[0.75, 0.15, 0.1])
        for column in range(columns):
            rect = (*(6 + np.array([column, row]) * (size + gaps)), *size)
            design.box(rect, rounding, tint, width, darkness)
            for step in (np.arange(copies) - (copies - 1) / 2) * 0.8 / copies if rng.random() < art_share else ():
                centre = centre_of(rect) + (art_shift if copies == 1 else [step * size[0], 0])
                design.art(art, centre, min(art_size, 0.8 / copies) * side, art_darkness)
            if choices:
                design.art(design.pick_art(), centre_of(rect) + (size + gaps) * [0.5, 0], gaps[0] * 0.6, 1)
            places.append((Kind.BOX, tuple(np.add(rect, np.r_[rng.normal(0, 0.12, 2), 0, 0]))))
    return design.finish(places)


def _blank(rng: Rng, choices: bool) -> blanks.Blank:
    if rng.random() < 0.45:
        return _designed(rng, choices)
    if choices:
        return blanks.mosaic(blanks.kit_sheet("shapes", "record", rng), Kind.BOX, 22, 6, rng)
    return blanks.band(blanks.kit_sheet("kingdom", "A", rng), Kind.BOX, 64, rng)


def _pay(paper: Paper, writer: Writer, rect: Rect, way: str, style: str) -> None:
    """Blots and scratches only mean something on top of a mark."""
    rng = writer.rng
    if way in ("blot", "scratch") or rng.random() < (0.85 if way == "scribble" else 0.3):
        _mark(paper, writer, rect, style, small=False, labelled=False)
    if way == "scribble":
        writer.scribble(paper, rect, rng.uniform(0.55, 1.15))
    else:
        {"blot": marking.blot, "scratch": marking.scratch, "shade": marking.colour_in}[way](writer, paper, rect)


def _mark(paper: Paper, writer: Writer, rect: Rect, style: str, small: bool, labelled: bool) -> None:
    x, y, w, h = rect
    if style == "curly":
        strokes = gestures.curly_cross(int(writer.density * 1000), writer.rng)
        paper.stroke(writer.placed(strokes, rect, max(0.65, writer.mark_size)), writer.pen)
    elif style == "x_mark" and small:
        marking.small_cross(writer, paper, rect)
    elif style == "x_mark" and writer.rng.random() < 0.2:
        paper.stroke(writer.placed(gestures.hasty_cross(writer.rng), rect, writer.mark_size), writer.pen)
    elif style == "circle" and labelled and writer.rng.random() < 0.15:  # an oval that takes in the label too
        marking.ring_round(writer, paper, (x - w * 0.6 * writer.rng.integers(2), y + 0.05 * h, w * 1.6, h * 0.9))
    else:
        writer.mark(paper, rect, style)


def _stray_ring(paper: Paper, writer: Writer, rect: Rect) -> None:
    """A ring round something beside the box, which may graze it."""
    rng = writer.rng
    size = rect[2] * rng.uniform(0.7, 1.2)
    centre = centre_of(rect) + np.array([rng.choice([-1, 1]), 0]) * (size / 2 + rect[2] * rng.uniform(0.4, 0.7))
    paper.stroke([s * size + centre for s in gestures.ring(rng)], writer.pen)


def sheet(split: str, rng: Rng, own_way: Callable[[Writer], OwnWay] | None = None) -> Sheet:
    choices = rng.random() < 0.3
    blank = _blank(rng, choices)
    paper, writer = Paper(printed(blank.picture, rng), PAPER_PPM, rng), common.pick_writer(split, rng)
    rects = [rect for kind, rect in blank.places if kind == Kind.BOX]
    if split == "train" and rng.random() < 0.2:  # marks that spill well into the next box, or shy ones
        writer.mark_size = rng.choice([rng.uniform(1.05, 1.35), rng.uniform(0.42, 0.55)])
    if rects[0][2] < 7:  # nobody takes a broad felt tip to such small boxes
        writer.pen = writer.pen._replace(width=min(writer.pen.width, 0.16 * rects[0][2]))
    shares = rng.dirichlet([2, 3, 2] if choices else [2.2, 3, 2.2])
    mixed = choices or rng.random() < 0.2
    styles = rng.dirichlet([0.6, 0.6, 0.4, 0.35, 0.1] if mixed else [2, 0.06, 0.06, 0.03, 0.18])
    ways, small = rng.dirichlet([1.5, 0.5, 0.4, 0.45]), rng.choice([0.03, 0.6], p=[0.8, 0.2])
    strange, doodle = rng.choice([0, 0.5], p=[0.72, 0.28]), common.pick_doodle(rng)
    written, value, pens = [], "", common.two_pens(writer.pen, rng)
    common.show_through(paper, writer, rects)
    own = own_way(writer) if own_way else None
    for rect in rects:
        writer.pen, style = pens[rng.integers(2)], str(rng.choice(_STYLES, p=styles))
        if own and (item := own(paper, rect)):
            written.append(item)
            continue
        if choices or rng.random() < 0.55:
            value = str(rng.choice(["", "x", "spent"], p=shares))
        if erased := rng.random() < (0.1 if value else 0.18):
            writer.erased(paper, rect)
        if rng.random() < 0.04:
            common.blemish(paper, writer, rect)
        if choices and rng.random() < 0.04:
            _stray_ring(paper, writer, rect)
        if value and rng.random() < strange:
            written.append(common.doodled(paper, writer, Kind.BOX, rect, doodle))
        elif value == "x":
            _mark(paper, writer, rect, style, rng.random() < small, choices)
            written.append(common.written(Kind.BOX, rect, value, "x_mark" if style == "curly" else style, style))
        elif value == "spent":
            way = str(rng.choice(["scribble", "blot", "scratch", "shade"], p=ways))
            _pay(paper, writer, rect, way, style)
            written.append(common.written(Kind.BOX, rect, value, value, way))
        else:
            written.append(common.written(Kind.BOX, rect, VOID, VOID) if erased else Written(Kind.BOX, rect, ""))
    common.scatter_tokens(paper, rects)
    return Sheet(paper, written, blank.expected, blank.learned)
