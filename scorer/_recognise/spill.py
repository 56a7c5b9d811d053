"""Tells a box that holds only the tail of its neighbour's number. Close up, such a tail passes for a digit."""

import cv2
import numpy as np

from scorer._locate.images import PAPER, PPM
from scorer._model.page import Rect
from scorer._model.photo import Array
from scorer._recognise.crops import SOME_PRINT

_AROUND = 0.8  # of the box's height, on each side
_LEAST_INK, _OF_THE_PEN, _STROKE_PIXELS = 0.05 * PAPER, 0.4, 12  # a stroke is so dark, against the box's darkest pixels
_BESIDE_PRINT, _ACROSS_PRINT = (np.ones((side, side), np.uint8) for side in (3, 7))  # pixels
_MIDDLE = 0.55  # of the box's height: a mark that reaches so far from each side is the box's own
_LITTLE = 0.15  # share of the box's ink


def is_spilt(planes: Array, rect: Rect) -> bool:
    """Whether nearly all its ink lies along its sides, and belongs to strokes that are mostly outside."""
    x, y, w, h = (round(length * PPM) for length in rect)
    reach = round(_AROUND * h)
    left, top = max(0, x - reach), max(0, y - reach)
    part = planes[top : y + h + reach, left : x + w + reach]
    ink = part[..., 1] * (cv2.dilate(part[..., 2], _BESIDE_PRINT) <= SOME_PRINT)
    box = np.s_[max(0, y - top) : y - top + h, max(0, x - left) : x - left + w]
    darkest = np.sort(ink[box], axis=None)[-_STROKE_PIXELS:].min(initial=255)
    strokes = ink > max(_LEAST_INK, _OF_THE_PEN * darkest)
    marks = cv2.connectedComponentsWithStats(cv2.dilate(strokes.view(np.uint8), _ACROSS_PRINT))[1] * strokes
    own = 0
    for mark in np.unique(marks[box][strokes[box]]):
        ys, xs = np.nonzero(marks[box] == mark)
        is_central = min(xs.max(), w - xs.min(), ys.max(), h - ys.min()) > _MIDDLE * min(w, h)
        own += len(xs) * bool(is_central or 2 * len(xs) > (marks == mark).sum())
    return bool(own < _LITTLE * strokes[box].sum())
