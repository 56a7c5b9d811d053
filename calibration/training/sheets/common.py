"""What all the training sheets share."""

from __future__ import annotations

import zlib
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from calibration.simulate import doodles, gestures, hands, obstacles
from calibration.simulate.hands import Rng
from calibration.simulate.paper import Paper, Pen, pick_pen
from calibration.simulate.writer import Writer, centre_of
from scorer._model.field import Kind
from scorer._model.page import Rect
from scorer._model.photo import Array
from scorer._recognise.classes import UNKNOWN

PAPER_PPM = 6


class Written(NamedTuple):
    kind: Kind
    rect: Rect
    value: str
    alike: int = 0  # the same for the marks of one sheet that should be grouped; 0 for those that join no group
    text: str = ""  # marks with different ones must not be grouped
    taken: Rect | None = None  # where the writing stands, in a field that is much larger


OwnWay = Callable[[Paper, Rect], Written | None]  # one writer's; it may leave a field to the usual ways


class Sheet(NamedTuple):
    paper: Paper
    written: list[Written]
    blank: Array  # as a template holds it
    learned: bool = False  # a learned page is redrawn before it is read
    gentle: bool = False  # its photo has few troubles


def written(kind: Kind, rect: Rect, value: str, text: str, way: str = "") -> Written:
    """A mark that is like the sheet's others with this `text`, if they were made in the same `way`."""
    return Written(kind, rect, value, zlib.crc32(f"{text} {way}".encode()) if text else 0, text)


def by_hand(writer: Writer, kind: Kind, rect: Rect, value: str) -> Written:
    """It is like the writer's others of its value. MNIST names no writers, so each of its digits is by another."""
    return written(kind, rect, value, "" if writer.hand.name == "mnist" else value)


def pick_doodle(rng: Rng) -> int:
    return int(rng.integers(10**6 - 2))


def doodled(paper: Paper, writer: Writer, kind: Kind, rect: Rect, first: int) -> Written:
    """One of the two made-up marks that begin at the seed `first`."""
    seed = first + int(writer.rng.random() < 0.35)
    share = np.clip(writer.mark_size if kind == Kind.BOX else writer.size, 0.5, 1.05)
    paper.stroke(writer.placed(doodles.doodle(seed, writer.rng), rect, share), writer.fine_pen(0.7 * share * rect[3]))
    return written(kind, rect, UNKNOWN, f"?{seed}")


def show_through(paper: Paper, writer: Writer, rects: list[Rect]) -> None:
    """Now and then, what a felt pen wrote on the back shows, a little out of step with the fields."""
    rng = writer.rng
    if rng.random() < (0.4 if writer.pen.width > 0.8 else 0.04):
        ghost = Pen(rng.uniform(0.8, 1.6), writer.pen.darkness * rng.uniform(0.08, 0.33), rng.uniform(0.05, 0.4))
        shift, blur, side = rng.uniform(-0.5, 0.5, 2) * rects[0][2], rng.uniform(0.1, 0.5), rng.uniform(5, 14)
        for x, y, w, h in (rect for rect in rects if rng.random() < 0.6):
            back = (x + (w - side) / 2 + shift[0], y + (h - side) / 2 + shift[1], side, side)
            ways = (gestures.cross(rng), gestures.scribble(rng, 9), doodles.doodle(pick_doodle(rng), rng))
            paper.stroke(writer.placed(ways[rng.integers(3)], back, 0.8), ghost, blur)


def pick_writer(split: str, rng: Rng, chars: str = "0123456789") -> Writer:
    sloppy = rng.uniform(0.7, 1.6) if split == "train" else 1.0
    return Writer(hands.pick(split, rng, chars), pick_pen(rng), split, rng, sloppy)


def two_pens(pen: Pen, rng: Rng) -> tuple[Pen, Pen]:
    """Some sheets are shared by two people, or the pencil is pressed harder at times."""
    lighter = pen._replace(
        darkness=max(0.24, pen.darkness * rng.uniform(0.5, 0.9)), width=pen.width * rng.uniform(0.7, 1.2)
    )
    return pen, lighter if rng.random() < 0.2 else pen


def blemish(paper: Paper, writer: Writer, rect: Rect) -> None:
    """Blanks are not empty: dots, flicks of the pen, dents, and print that shows through."""
    rng = writer.rng
    if rng.random() < 0.5:
        at = centre_of(rect) + rng.uniform(-0.45, 0.45, 2) * rect[2]
        paper.stroke([np.array([at, at + rng.normal(0, 0.025 * rect[2], 2)])], writer.pen)
    else:
        glyph = hands.typeface(rng).glyph(str(rng.integers(10)), rng)
        glyph = glyph._replace(scan=np.fliplr(glyph.scan) if glyph.scan is not None else None)
        ghost = Pen(0.5, rng.uniform(0.02, 0.09), 0.2)
        writer.character(paper, glyph, centre_of(rect), rect[2] * rng.uniform(0.3, 0.7), ghost, blur=0.25)


def scatter_tokens(paper: Paper, rects: list[Rect]) -> None:
    """Now and then, stickers or playing pieces lie on a few fields."""
    rng = paper.rng
    if rng.random() < 0.45:
        for index in rng.choice(len(rects), rng.integers(1, 4)):
            (obstacles.token if rng.random() < 0.55 else obstacles.label)(paper, rects[index])
