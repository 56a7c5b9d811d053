"""Tells a box that holds only the tail of its neighbour's number. Close up, such a tail passes for a digit."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from scorer._locate.images import PAPER, PPM
from scorer._model.page import Rect
from scorer._model.photo import Array
from scorer._recognise.crops import SOME_PRINT

_AROUND = 0.8  # of the box's height, on each side
_LEAST_INK, _OF_THE_PEN, _STROKE_PIXELS = 0.05 * PAPER, 0.4, 12  # a stroke is so dark, against the box's darkest pixels
_BESIDE_PRINT, _ACROSS_PRINT = (np.ones((side, side), np.uint8) for side in (3, 7))  # pixels
# A mark is the box's own if it reaches so far in from each side: of the box's height, or of the usual number's.
_MIDDLE, _WHOLE = 0.55, 0.7
_LITTLE = 0.15  # share of the box's ink


class _Mark(NamedTuple):
    """The part of some joined strokes that lies in one box, in pixels."""

    ink: int
    height: int
    reach: int  # from the side that it stays nearest to
    is_mostly_inside: bool


def spilt(planes: Array, rects: Sequence[Rect] | Array) -> Array:
    """In which of a sheet's written boxes nearly all ink is near a side, and of strokes that are mostly outside."""
    boxes = [_marks(planes, rect) for rect in rects]
    heights = sorted(max(marks).height for marks in boxes if marks)
    found = np.zeros(len(boxes), bool)
    for index, marks in enumerate(boxes if heights else ()):
        least = min(_MIDDLE * min(rects[index][2:]) * PPM, _WHOLE * heights[len(heights) // 2])
        own = sum(mark.ink for mark in marks if mark.is_mostly_inside or mark.reach > least)
        found[index] = own < _LITTLE * sum(mark.ink for mark in marks)
    return found


def _marks(planes: Array, rect: Rect) -> list[_Mark]:
    x, y, w, h = (round(length * PPM) for length in rect)
    around = round(_AROUND * h)
    left, top = max(0, x - around), max(0, y - around)
    part = planes[top : y + h + around, left : x + w + around]
    ink = part[..., 1] * (cv2.dilate(part[..., 2], _BESIDE_PRINT) <= SOME_PRINT)
    box = np.s_[max(0, y - top) : y - top + h, max(0, x - left) : x - left + w]
    darkest = np.sort(ink[box], axis=None)[-_STROKE_PIXELS:].min(initial=255)
    strokes = ink > max(_LEAST_INK, _OF_THE_PEN * darkest)
    joined = cv2.connectedComponentsWithStats(cv2.dilate(strokes.view(np.uint8), _ACROSS_PRINT))[1] * strokes
    marks = []
    for label in np.unique(joined[box][strokes[box]]):
        ys, xs = np.nonzero(joined[box] == label)
        reach = min(xs.max(), w - xs.min(), ys.max(), h - ys.min())
        marks.append(_Mark(len(xs), ys[-1] - ys[0], reach, 2 * len(xs) > (joined == label).sum()))
    return marks
