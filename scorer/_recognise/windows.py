"""Finds the writing in a number's box, so that the network sees it at one size wherever it stands."""

import cv2
import numpy as np

from scorer._locate.images import PAPER, PPM
from scorer._model.page import Rect
from scorer._model.photo import Array

ASPECT = 2  # of a window that need not be squeezed: three digits fit side by side
_MOST_ASPECT = 3.2
_LEAST_HEIGHT_MM = 6.0  # or a speck would look like a stroke
_HEIGHT, _WIDTH = 1.65, 1.1  # in heights and widths of the writing
_BESIDE = 0.4  # more width, as a share of the window's height
_LINES_MM = (0.5, 1.6)  # from the box's side. Ink begins to count at the first, and counts fully at the second
_LEAST_INK, _GRAINS = 0.035 * PAPER, 3.0  # paler ink is not writing: in any photo, and in steps of the grain
_OF_THE_PEN = 0.3  # nor is what is paler than this share of the box's darkest stroke
_STROKE_PIXELS = 24  # a darkest stroke has so many
_LEFT_OUT = 0.015  # share of the ink, on each side
_BARE_INK = 1.0  # pixels of ink that are spread over the box, so that a bare one is shown whole


def window(planes: Array, rect: Rect) -> Rect:
    """The part of the sheet that holds all the writing in this box, with room around it."""
    x, y, w, h = rect
    left, top = max(0, round(x * PPM)), max(0, round(y * PPM))
    box = planes[top : round((y + h) * PPM), left : round((x + w) * PPM), 1]
    if box.size <= _STROKE_PIXELS:
        return rect
    ink = _writing(box)
    (x, right), (y, bottom) = (start / PPM + _extent(ink.sum(axis=axis)) for axis, start in enumerate((left, top)))
    height = max(_HEIGHT * (bottom - y), _LEAST_HEIGHT_MM)
    width = max(ASPECT * height, _WIDTH * (right - x) + _BESIDE * height)
    height = max(height, width / _MOST_ASPECT)
    return (x + right - width) / 2, (y + bottom - height) / 2, width, height


def _writing(box: Array) -> Array:
    """How much each pixel counts as the box's own writing. A faint stroke counts nearly as much as a dark one."""
    inside = np.outer(*map(_away_from_lines, box.shape))
    ink = cv2.blur(box.astype(np.float32), (3, 3))
    low, paper = np.sort(ink, axis=None)[[ink.size // 10, ink.size * 4 // 10]]
    ink = (ink - paper) * inside
    darkest = np.sort(ink, axis=None)[-_STROKE_PIXELS]
    least = max(_LEAST_INK, _GRAINS * (paper - low), _OF_THE_PEN * darkest)
    return np.clip(ink / least - 1, 0, 1) + inside * (_BARE_INK / inside.size) + 1e-9


def _away_from_lines(pixels: int) -> Array:
    along = np.arange(pixels) + 0.5
    return np.interp(np.minimum(along, pixels - along) / PPM, _LINES_MM, (0, 1))


def _extent(ink: Array) -> Array:
    """Where the ink along one axis begins and ends, in millimetres."""
    shares = np.r_[0, ink.cumsum()] / ink.sum()
    return np.interp([_LEFT_OUT, 1 - _LEFT_OUT], shares, np.arange(len(shares))) / PPM
