"""Traces the closed shapes of a page's print at many greys, and tells those that are drawn as boxes are.

Rectangles are arrays of x, y, width and height in millimetres.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from scorer._learn.straighten import FINE_PPM
from scorer._locate.images import closed
from scorer._model.photo import Array

LEAST_SIDE_MM = 3.2
_AROUND_MM = 4.5  # a box may stick out of a rough rectangle by nearly this
_LEVELS = (*range(60, 200, 20), *range(200, 250, 8))  # greys at which shapes are traced; pale tints need many
_HALF_LINE_MM = 0.2
_LEAST_HULL, _LEAST_FILL = 0.66, 0.25  # shares of its rectangle that a hole's hull and a shape fill; a ring has 0.79
_NEAT_FILL, _ROUND_FILL = 0.72, 0.9
_LETTER_MM, _RING, _DISC = 5.5, 0.45, 0.92  # an o is small, and is more filled in than a round box but less than a disc
_LOPSIDED, _LOPSIDED_PIXELS = 0.03, 0.8  # how far a neat shape's outline may lie from its mirror image, on average
_SHARED_SIDE, _UNEVEN = 0.6, 0.15  # a box has this share of one side of what it has merged with, and less of the other
_SLACK_MM = 0.7
_DARKEST_TINT, _STROKE_PIXELS = 140, 7


class _Tracing(NamedTuple):
    blur_mm: float
    spread: int = 0  # pixels by which dark print is widened on each side
    tints_only: bool = False  # without dark or thin print

    @property
    def is_sharp(self) -> bool:
        """Otherwise the letters of a word run together, and may pass for a dark box."""
        return self.blur_mm < 0.2 and not self.spread


# For lines, tints that words or patterns run into, dashes, dots, and halftones.
_TRACINGS = (_Tracing(0.1), _Tracing(0.15, tints_only=True), _Tracing(0.12, 2), _Tracing(0.12, 4), _Tracing(0.35))


class Shapes(NamedTuple):
    """Each is listed once for each time that it was traced."""

    rects: Array
    neat: Array  # a rectangle, a ring or something between; otherwise it is a figure, a letter or a word
    sharp: Array  # it was traced as it is printed

    def where(self, chosen: Array) -> "Shapes":
        return Shapes(self.rects[chosen], self.neat[chosen], self.sharp[chosen])

    def no_longer_than(self, aspect: float) -> "Shapes":
        return self.where(self.rects[:, 2:].max(axis=1) < aspect * self.rects[:, 2:].min(axis=1))


def middles(rects: Array) -> Array:
    return rects[..., :2] + rects[..., 2:] / 2


def ends(rects: Array) -> Array:
    return rects[..., :2] + rects[..., 2:]


def bounds(rects: Array) -> Array:
    corner = rects[:, :2].min(axis=0)
    return np.r_[corner, ends(rects).max(axis=0) - corner]


def shared(rects: Array, others: Array) -> Array:
    """The width and height that they have in common. A negative one is the gap between them."""
    return np.minimum(ends(rects), ends(others)) - np.maximum(rects[..., :2], others[..., :2])


def holds(rects: Array, others: Array) -> Array:
    """Whether the others' middles lie within."""
    return np.asarray((abs(middles(others) - middles(rects)) < rects[..., 2:] / 2).all(axis=-1))


def encloses(rects: Array, others: Array) -> Array:
    within = (others[..., :2] > rects[..., :2] - _SLACK_MM) & (ends(others) < ends(rects) + _SLACK_MM)
    return np.asarray(within.all(axis=-1))


def whole(picture: Array) -> Array:
    return np.r_[0, 0, picture.shape[::-1]] / FINE_PPM


def window(picture: Array, rect: Array, margin: float) -> tuple[Array, Array]:
    """The part of the picture around a rectangle, and its top left corner."""
    corners = (np.r_[rect[:2] - margin, ends(rect) + margin] * FINE_PPM).astype(int)
    x, y = corners[:2].clip(0, np.array(picture.shape[::-1]) - 2)
    return picture[y : max(corners[3], y + 2), x : max(corners[2], x + 2)], np.array([x, y]) / FINE_PPM


def shapes_in(picture: Array, rect: Array, every: int = 1) -> Shapes:
    """Those whose middles are in the rectangle. `every` skips greys, for speed."""
    part, corner = window(picture, rect, _AROUND_MM)
    traced = (_traced(part, tracing, _LEVELS[i % every :: every]) for i, tracing in enumerate(_TRACINGS))
    found = np.array([shape for shapes in traced for shape in shapes]).reshape(-1, 6)
    shapes = Shapes(found[:, :4] + np.r_[corner, 0, 0], found[:, 4] > 0, found[:, 5] > 0)
    shapes = shapes.where(shapes.rects[:, 2:].min(axis=1) > LEAST_SIDE_MM)
    return shapes.where(holds(rect, shapes.rects) & ~_merged(shapes))


def _traced(part: Array, tracing: _Tracing, levels: tuple[int, ...]) -> Iterator[tuple[float, ...]]:
    """Dark shapes, and the light holes in them: boxes that touch are one shape, and an icon can split a hole."""
    part = cv2.GaussianBlur(part, (0, 0), tracing.blur_mm * FINE_PPM)
    if tracing.tints_only:
        part = closed(np.where(cv2.erode(part, np.ones((3, 3), np.uint8)) < _DARKEST_TINT, 255, part), _STROKE_PIXELS)
    part = cv2.erode(part, np.ones((2 * tracing.spread + 1,) * 2, np.uint8))
    least = LEAST_SIDE_MM * FINE_PPM - 2 * tracing.spread - 2
    for is_hole in (False,) if tracing.tints_only else (False, True):
        grown = (_HALF_LINE_MM + tracing.spread / FINE_PPM) * (1 if is_hole else -1)
        forms: dict[tuple[int, ...], tuple[float, bool]] = {}  # most shapes are the same at many greys
        for level in levels:
            mask = part >= level if is_hole else part < level
            _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=8 - 4 * is_hole)
            within = (stats[:, :2] > 0) & (stats[:, :2] + stats[:, 2:4] < part.shape[::-1]) & (stats[:, 2:4] > least)
            for label in np.flatnonzero(within[1:].all(axis=1)) + 1:
                x, y, w, h, area = stats[label].tolist()
                if (key := (x, y, w, h, 8 * area // (w * h))) not in forms:
                    forms[key] = _form(labels[y : y + h, x : x + w] == label)
                fill, is_even = forms[key]
                if fill > (_LEAST_HULL if is_hole else _LEAST_FILL):
                    is_letter = (
                        fill < _ROUND_FILL and h < _LETTER_MM * FINE_PPM and _RING < area / (fill * w * h) < _DISC
                    )
                    is_neat = is_even and fill > _NEAT_FILL and (is_hole or tracing.is_sharp) and not is_letter
                    x, y, w, h = x / FINE_PPM, y / FINE_PPM, w / FINE_PPM, h / FINE_PPM
                    yield x - grown, y - grown, w + 2 * grown, h + 2 * grown, is_neat, tracing.is_sharp


def _form(shape: Array) -> tuple[float, bool]:
    """The share of its rectangle that lies between the shape's ends, and whether it is its own mirror image."""
    gaps, is_even = [], True
    for side in (shape, shape.T):
        before, after = side.argmax(axis=1), side[:, ::-1].argmax(axis=1)
        gaps.append((before + after).sum())
        is_even &= abs(before - after).sum() < (_LOPSIDED * min(side.shape) + _LOPSIDED_PIXELS) * len(side)
    return float(1 - min(gaps) / shape.size), bool(is_even)


def _merged(shapes: Shapes) -> Array:
    """The shapes that are a box together with a label or a line that touches it."""
    boxes = np.unique(np.round(shapes.rects[shapes.neat] * 2) / 2, axis=0)
    doubtful = ~(shapes.neat & shapes.sharp)
    rects, index = np.unique(np.round(shapes.rects[doubtful] * 3) / 3, axis=0, return_inverse=True)
    is_merged = np.zeros(len(rects), bool)
    for number, rect in enumerate(rects):
        near = boxes[abs(boxes[:, 1] - rect[1]) < rect[3]]
        less, more = np.sort(near[encloses(rect, near), 2:] / rect[2:], axis=1).T
        is_merged[number] = ((more > _SHARED_SIDE) & (less < more - _UNEVEN)).any()
    doubtful[doubtful] = is_merged[index.ravel()]
    return doubtful
