"""What all the training sheets share."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from calibration.simulate import hands, obstacles
from calibration.simulate.hands import Rng
from calibration.simulate.paper import Paper, Pen, pick_pen
from calibration.simulate.writer import Writer, centre_of
from scorer._model.field import Kind
from scorer._model.page import Rect
from scorer._model.photo import Array
from scorer._recognise.classes import Form

PAPER_PPM = 6
STYLES = {Form.CROSS: "x_mark", Form.TICK: "tick", Form.SLASH: "slash", Form.RING: "circle"}  # for `Writer.mark`


class Written(NamedTuple):
    kind: Kind
    rect: Rect
    value: str
    form: Form | None = None
    writer: int = 0
    text: str = ""


class Sheet(NamedTuple):
    paper: Paper
    written: list[Written]
    blank: Array  # as a template holds it
    learned: bool = False  # a learned page is redrawn before it is read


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
    if rng.random() < 0.3:
        for index in rng.choice(len(rects), rng.integers(1, 4)):
            obstacles.token(paper, rects[index])
