"""A person with a pen, who puts values into fields."""

from __future__ import annotations

from collections.abc import Iterable

import cv2
import numpy as np

from calibration.simulate import gestures, hands
from calibration.simulate.hands import Glyph, Hand, Rng
from calibration.simulate.paper import Paper, Pen
from scorer._model.page import Point, Rect
from scorer._model.photo import Array


def centre_of(rect: Rect) -> Array:
    return np.array([rect[0] + rect[2] / 2, rect[1] + rect[3] / 2])


class Writer:
    """`sloppy` scales how far this person strays from their habits."""

    def __init__(self, hand: Hand, pen: Pen, split: str, rng: Rng, sloppy: float = 1.0) -> None:
        self.hand, self.pen, self.split, self.rng, self.sloppy = hand, pen, split, rng, sloppy
        self.size = rng.uniform(0.33, 0.8) if sloppy > 1 else rng.uniform(0.4, 0.76)
        self.offset = rng.normal(0, 0.08 * max(0, sloppy - 1), 2)
        self.slant = rng.normal(0.03, 0.1 * sloppy)
        self.stretch = 1 + rng.uniform(-0.15, 0.15) * max(1, sloppy) ** 1.7
        self.mark_size = rng.uniform(0.55, 1.1)
        self.density = rng.uniform(0, 1)
        self.wander = rng.uniform(0.25, 1.1)

    def character(
        self, paper: Paper, glyph: Glyph, centre: Array, height: float, pen: Pen, angle: float = 0, blur: float = 0
    ) -> None:
        rng = self.rng
        stretch = self.stretch * np.exp(rng.normal(0, 0.07 * self.sloppy))
        lean = np.array([[stretch, 0], [-self.slant - rng.normal(0, 0.05 * self.sloppy), 1]])
        matrix = lean @ gestures.turn(angle + rng.normal(0, 0.06 * self.sloppy)) * height
        if glyph.scan is not None:
            _lay_scan(paper, glyph, matrix, centre, pen, blur)
            return
        bend = rng.normal(0, 3, (2, 2)), rng.uniform(0, 6.3, 2), rng.normal(0, 0.022 * self.sloppy, 2)
        strokes = [(s + np.sin(s @ bend[0] + bend[1]) * bend[2]) @ matrix + centre for s in glyph.strokes]
        if self.sloppy > 1 and rng.random() < 0.08:  # a shaky hand
            strokes = [s + rng.normal(0, 0.012 * height, s.shape) for s in strokes]
        pen = pen._replace(width=min(pen.width, height * 0.17))
        paper.stroke(strokes, pen, blur)
        if rng.random() < 0.03:  # gone over twice
            paper.stroke([s + rng.normal(0, 0.025 * height, 2) for s in strokes], pen, blur)

    def digit(
        self, paper: Paper, rect: Rect, char: str, pen: Pen | None = None, blur: float = 0
    ) -> tuple[Array, float]:
        """Returns where the digit went, and its height."""
        share = np.clip(self.size * self.rng.normal(1, 0.09 * self.sloppy), 0.27, max(0.92, self.size))
        room = np.array([0.5 - share * 0.36, max(0.08, 0.54 - share * 0.5)])
        centre = centre_of(rect) + np.clip(self.rng.normal(self.offset, 0.06 * self.sloppy), -room, room) * rect[2:]
        height = share * min(rect[2:])
        self.character(paper, self.hand.glyph(char, self.rng), centre, height, pen or self.pen, blur=blur)
        return centre, height

    def _sign(self, char: str) -> Glyph:
        rng = self.rng
        strokes = gestures.dash(rng) if char == "-" else [s @ gestures.turn(0.79) * 0.7 for s in gestures.cross(rng)]
        length, lean, lift = rng.uniform(0.25, 0.7), rng.normal(-0.05, 0.1), np.array([0, rng.normal(0, 0.09)])
        return Glyph([s @ gestures.turn(lean) * length + lift for s in strokes], length + rng.uniform(0, 0.2))

    def number(self, paper: Paper, rect: Rect, text: str) -> Rect:
        """Writes a whole number, perhaps with its sign, and returns the room that it took."""
        rng = self.rng
        glyphs = [self._sign(char) if char in "+-" else self.hand.glyph(char, rng) for char in text]
        gaps = (self.density * 0.36 + rng.normal(0.02, 0.04, len(glyphs))) * (len(glyphs) > 1)
        widths = np.array([max(g.width * self.stretch, 0.28) for g in glyphs]) + gaps
        height = min(rect[3] * self.size * rng.normal(1, 0.09), rect[2] * rng.uniform(0.85, 1.1) / widths.sum())
        room = np.maximum(0, (np.array(rect[2:]) - [widths.sum() * height, height]) / 2) + 0.06 * rect[3]
        centre = centre_of(rect) + np.clip(rng.normal(2 * self.offset, [0.14, 0.09]) * rect[2:], -room, room)
        for glyph, x in zip(glyphs, np.cumsum(widths) - widths / 2 - widths.sum() / 2):
            place = centre + (np.array([x, 0]) + rng.normal(0, [0.03, 0.06])) * height
            self.character(paper, glyph, place, height * rng.normal(1, 0.08), self.pen)
        return centre[0] - widths.sum() * height / 2, centre[1] - height / 2, widths.sum() * height, height

    def two_digits(self, paper: Paper, rect: Rect, chars: list[str], strike_first: bool = False) -> None:
        rng, side = self.rng, min(rect[2:])
        offset = np.array([rng.uniform(0.17, 0.26), rng.choice([0, 1, -1]) * rng.uniform(0.03, 0.2)]) * side
        offset *= rng.choice([1, -1]) * (rng.uniform(0.4, 0.9) if self.sloppy > 1.3 and not strike_first else 1)
        if rng.random() < 0.3:  # the second is squeezed in beside a first that had the cell to itself
            places = [(-0.35, min(self.size, rng.uniform(0.45, 0.6))), (1.25, rng.uniform(0.3, 0.48))]
        else:
            places = [(-1, rng.uniform(0.34, 0.56)), (1, rng.uniform(0.34, 0.56))]
        for i, (char, (shift, share)) in enumerate(zip(chars, places)):
            glyph, centre = self.hand.glyph(char, rng), centre_of(rect) + offset * shift
            height = side * min(share, 0.44 / max(glyph.width, 0.1))
            self.character(paper, glyph, centre, height, self.pen)
            if strike_first and i == 0:
                marks = gestures.strike(rng) if rng.random() < 0.8 else gestures.scribble(rng, int(rng.integers(4, 9)))
                paper.stroke([s * height * [0.72, 0.95] + centre for s in marks], self.fine_pen(height))

    def struck_digit(self, paper: Paper, rect: Rect, char: str) -> None:
        centre, height = self.digit(paper, rect, char)
        size = min(height * self.rng.uniform(0.95, 1.4), 0.8 * min(rect[2:]))
        paper.stroke([s * size + centre for s in gestures.strike(self.rng)], self.fine_pen(height))

    def fine_pen(self, height: float) -> Pen:
        return self.pen._replace(width=min(self.pen.width, height * 0.17))

    def erased(self, paper: Paper, rect: Rect, char: str = "") -> None:
        """What an eraser leaves of a digit, or without one, of a cross."""
        rng = self.rng
        ghost = self.pen._replace(darkness=min(self.pen.darkness, 0.7) * rng.uniform(0.06, 0.31), grain=0.45)
        ghost, blur = ghost._replace(width=min(ghost.width, 0.8)), rng.uniform(0.03, 0.3)
        if char:
            self.digit(paper, rect, char, ghost, blur)
        else:
            paper.stroke(self.placed(gestures.cross(rng), rect, self.mark_size), ghost, blur)
        if rng.random() < 0.6:
            smudge = Pen(rect[2] * rng.uniform(0.15, 0.4), rng.uniform(0.02, 0.1), 0.3)
            paper.stroke(self.placed(gestures.scribble(rng, 3), rect, 0.5), smudge, 0.7)

    def placed(self, strokes: list[Array], rect: Rect, share: float, stray: float = 0.06) -> list[Array]:
        """A gesture, moved into a field and scaled to `share` of it."""
        rng = self.rng
        size = np.array(rect[2:]) * share * rng.normal(1, 0.08, 2)
        centre = centre_of(rect) + rng.normal(0, stray * self.sloppy, 2).clip(-0.2, 0.2) * rect[2:]
        rotation = gestures.turn(rng.normal(0, 0.1))
        return [s @ rotation * size + centre for s in strokes]

    def mark(self, paper: Paper, rect: Rect, style: str = "x_mark", share: float | None = None) -> None:
        """A cross, a tick, a slash or a ring."""
        drawn = {"x_mark": gestures.cross, "tick": gestures.tick, "slash": gestures.slash, "circle": gestures.ring}
        real = self.split != "drawn" and self.rng.random() < 0.4
        strokes = hands.real_mark(style, self.split, self.rng) if real else drawn[style](self.rng)
        if style == "circle" and rect[2] > 9:
            share = self.rng.uniform(0.55, 1.4)
        paper.stroke(self.placed(strokes, rect, share or self.mark_size), self.pen)

    def scribble(self, paper: Paper, rect: Rect, share: float = 0.9, least: float = 0.0) -> None:
        """From a few strokes to solid black."""
        rng = self.rng
        density = np.clip(self.density + rng.normal(0, 0.2), least, 1)
        if self.split != "drawn" and rng.random() < 0.15:
            layers = [hands.real_fill(self.split, rng)]
        else:
            passes = int(4 + rect[2] / 8 + density**2 * rect[2] * 2.2)
            layers = [gestures.scribble(rng, passes) for _ in range(1 + (rng.random() < density))]
        for strokes in layers:
            paper.stroke(self.placed(strokes, rect, share, 0.04), self.pen)

    def shade(self, paper: Paper, rect: Rect, darkness: float) -> None:
        """Colours a cell in with the side of the pencil."""
        pen = self.pen._replace(width=self.rng.uniform(1, 2.5), darkness=darkness)
        strokes = gestures.scribble(self.rng, int(self.rng.integers(14, 40)))
        paper.stroke(self.placed(strokes, rect, self.rng.uniform(0.75, 0.98), 0.02), pen, self.rng.uniform(0.05, 0.4))

    def fill(self, paper: Paper, rect: Rect) -> None:
        """Fills a cell without a number."""
        way = self.rng.random()
        if way < 0.3:
            self.mark(paper, rect, share=self.rng.uniform(0.55, 0.95))
        elif way < 0.55:
            self.shade(paper, rect, self.pen.darkness * self.rng.uniform(0.5, 1.1))
        else:
            self.scribble(paper, rect, self.rng.uniform(0.65, 0.95))

    def initials(self, paper: Paper, rect: Rect, text: str, angle: float, hand: Hand | None = None) -> None:
        rng = self.rng
        glyphs = [(hand or self.hand).glyph(char, rng) for char in text]
        widths = np.array([g.width * self.stretch + 0.08 + self.density * 0.2 for g in glyphs])
        share = min(self.size * 0.82, 0.84 / widths.sum()) * rng.normal(0.96, 0.08)
        height = share * min(rect[2:])
        centre = centre_of(rect) + rng.normal(0.01, 0.05 * self.sloppy, 2) * rect[2:]
        angle += rng.normal(0, 0.1)
        for glyph, x in zip(glyphs, np.cumsum(widths) - widths / 2 - widths.sum() / 2):
            place = centre + (np.array([x, 0]) + rng.normal(0, 0.035, 2)) * height @ gestures.turn(angle)
            self.character(paper, glyph, place, height * rng.normal(1, 0.05), self.pen, angle)

    def lines(self, paper: Paper, segments: Iterable[Rect], wander: float | None = None) -> None:
        """Draws along the segments, in runs that go round corners."""
        left = [((round(x, 2), round(y, 2)), (round(x + w, 2), round(y + h, 2))) for x, y, w, h in segments]
        while left:
            run: list[Point] = list(left.pop(0))
            while self.rng.random() < 0.9 and (joined := next((s for s in left if run[-1] in s), None)):
                left.remove(joined)
                run.append(joined[joined[0] == run[-1]])
            line = gestures.freehand(np.array(run), self.wander if wander is None else wander, self.rng)
            paper.stroke([line], self.pen)


def _lay_scan(paper: Paper, glyph: Glyph, matrix: Array, centre: Array, pen: Pen, blur: float) -> None:
    assert glyph.scan is not None
    pixels = float(np.linalg.norm(matrix[1])) * paper.ppm
    size = max(2, round(pixels * glyph.width)), max(2, round(pixels))
    scan = cv2.resize(glyph.scan.astype(np.float32), size, interpolation=cv2.INTER_AREA)
    if scan.mean() < 0.13 and pen.width > 0.6:
        scan = cv2.dilate(scan, np.ones((2, 2), np.uint8))
    side = int(pixels * 2 + 6)
    linear = matrix.T * paper.ppm / pixels
    corner = np.floor(centre * paper.ppm - side / 2).astype(int)
    shift = centre * paper.ppm - corner - linear @ (np.array(size) / 2)
    paper.lay(cv2.warpAffine(scan, np.c_[linear, shift], (side, side)), corner, pen, blur)
