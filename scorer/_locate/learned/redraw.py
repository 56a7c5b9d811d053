"""Moves the pencil from a photo of a learned page on to a plain sheet, such as the networks know.

Plain subtraction would leave every edge of the print behind. So each pixel only bounds how dark its pencil can be,
loosely where the print is dark or changes, and within those bounds it follows the pixels around it.
Brightness is in logarithms here, in which light, print and pencil add up.
"""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from scorer._locate.images import PPM
from scorer._locate.learned.printing import detail, predicted
from scorer._locate.template import Template
from scorer._model.field import Kind
from scorer._model.page import Place
from scorer._model.photo import Array

_FLOOR = 8  # grey levels; keeps the logarithm of black calm
_LOGS = np.log(np.arange(256, dtype=np.float32) + _FLOOR)
_HEADROOM = 0.92  # without its tints a page is brighter, and must not burn out
_WIDE_MM = 45  # wider than a few fields
_AROUND_MM = 12  # so much around the fields is redrawn
# A pixel's print is uncertain by shares of the step to its neighbours and of its darkness, and by the grain,
# which grows steeply as less light comes back.
_MISFIT, _MISTONE, _GRAIN, _GRAIN_GROWTH = 0.1, 0.1, 0.015, 3
_SURE_BAND = 0.03  # a pixel that is uncertain by this much counts half as much as clean paper
_FILL_PIXELS = 0.9
_FROM_AFAR, _AFAR_MM = 0.06, 12
_DASH_MM, _WANDER_MM = 3, 2  # the longest printed dash, and how far beside it a line is joined up
_ABOVE_GRAIN = 0.04  # a joined line is this much paler, or the grain would be joined up too
_GRAIN_PIXELS, _FAINTEST_PRINT = 9, 25  # grain is finer than this; and the grey levels by which print stands out
_SHOWN_MM = 12  # over which the print is checked to show
_FULLY_SHOWN = 0.7  # share of its contrast; pencil takes some
_LEAST_DETAIL = 2e-5  # with less print than this, squared, nothing can be seen to be missing
_DROWNED = 0.2  # nor with less than this share of all that is seen: bold pencil drowns pale print
_LINE, _DOT = 200, 255  # darknesses of the plain sheet's print
_TONER = 0.92  # share of the light that its black takes
_DOT_MM, _DOTS = 0.18, 7  # a dot's radius before smoothing, and how many there are to a line
_SHIFT = 4  # OpenCV draws with fixed-point coordinates


class Redrawn(NamedTuple):
    sheet: Array
    removed: Array  # how dark the print was that was taken out; it may have left traces, or taken pencil with it


def plain_blank(shape: tuple[int, ...], places: Sequence[Place]) -> Array:
    """A thin square around each box, and sparse dots along each line that can be drawn over."""
    blank = np.zeros(shape, np.uint8)
    spaces = np.array([place.rect for place in places if place.kind == Kind.OWNER]).reshape(-1, 4)
    frames = [place.rect for place in places if place.kind not in (Kind.OWNER, Kind.EDGE)]
    if len(spaces):
        frames.append((*spaces[0, :2], *(spaces[-1, :2] + spaces[-1, 2:] - spaces[0, :2])))
    outlines = [_fixed([(x, y), (x + w, y), (x + w, y + h), (x, y + h)]) for x, y, w, h in frames]
    cv2.polylines(blank, outlines, True, (_LINE,), 1, cv2.LINE_AA, _SHIFT)
    for x, y, w, h in (place.rect for place in places if place.kind == Kind.EDGE):
        for centre in _fixed(np.linspace((x, y), (x + w, y + h), _DOTS + 1)).tolist():
            cv2.circle(blank, centre, int(_DOT_MM * PPM * 2**_SHIFT), (_DOT,), -1, cv2.LINE_AA, _SHIFT)
    return blank


def _fixed(points: Sequence[tuple[float, float]] | Array) -> Array:
    return ((np.array(points) * PPM - 0.5) * 2**_SHIFT).astype(np.int32)


def redrawn(rectified: Array, picture: Array, template: Template) -> Redrawn:
    """`picture` is the learned page, and `template` the plain one. Covered print is not drawn in again."""
    blank, rects = template.blank, template.rects
    low, high = rects[:, :2].min(axis=0) - _AROUND_MM, (rects[:, :2] + rects[:, 2:]).max(axis=0) + _AROUND_MM
    (x, y), (right, bottom) = (np.array([low, high]) * PPM).astype(int).clip(0, picture.shape[::-1])
    part = np.s_[y:bottom, x:right]
    seen = cv2.LUT(rectified[part], _LOGS)
    printed, blur = predicted(seen, picture[part])
    printed -= _palest_nearby(printed)
    shown = _shown(seen, printed)
    usual = cv2.blur(printed, (_SHOWN_MM * PPM + 1,) * 2)
    bare, darkest = _without_print(seen, usual + shown * (printed - usual))
    _join_lines(bare, darkest, rects[[place.kind == Kind.EDGE for place in template.places]] * PPM - (x, y, 0, 0))
    lines = cv2.filter2D(blank[part], -1, blur) * shown * np.float32(_TONER / 255)
    plain = cv2.convertScaleAbs(np.maximum(np.exp(bare) * (1 - lines) - _FLOOR, 0), alpha=_HEADROOM)
    sheet = _grain(rectified, picture, int(plain.mean()))
    removed = np.zeros_like(sheet)
    sheet[part], removed[part] = plain, cv2.convertScaleAbs(1 - np.exp(np.minimum(printed, 0)), alpha=255)
    return Redrawn(sheet, removed)


def _grain(rectified: Array, picture: Array, grey: int) -> Array:
    """For the rest of the sheet. Readers measure the photo's grain there too, to tell it from pencil."""
    near = np.ones((_GRAIN_PIXELS,) * 2, np.uint8)
    unprinted = cv2.dilate(picture, near) - cv2.erode(picture, near) < _FAINTEST_PRINT
    grain = rectified.astype(np.int16) - cv2.blur(rectified, near.shape)
    return cv2.convertScaleAbs(grain * unprinted, beta=grey)


def _palest_nearby(printed: Array) -> Array:
    """Wide tints, and shadows on the blank, are left in as if they were light. Without them paper would burn out."""
    palest = cv2.dilate(np.ascontiguousarray(printed[::PPM, ::PPM]), np.ones((_WIDE_MM, _WIDE_MM), np.uint8))
    return cv2.resize(cv2.blur(palest, (_WIDE_MM, _WIDE_MM)), printed.shape[::-1])


def _shown(seen: Array, printed: Array) -> Array:
    """From 0, where something covers the print or glare burns it out, to 1."""
    seen, expected, size = detail(seen), detail(printed), (_SHOWN_MM * PPM + 1,) * 2
    agreed, full, busy = (cv2.blur(a * b, size) for a, b in ((seen, expected), (expected, expected), (seen, seen)))
    least = _LEAST_DETAIL + _DROWNED * busy
    return np.clip((agreed + least) / (_FULLY_SHOWN * full + least), 0, 1)


def _without_print(seen: Array, printed: Array) -> tuple[Array, Array]:
    """The likely pencil, and the darkest that it could be."""
    near = np.ones((3, 3), np.uint8)
    darkest = cv2.erode(printed, near)
    band = _MISFIT * (cv2.dilate(printed, near) - darkest) - _MISTONE * darkest
    band += _GRAIN * (np.exp(-_GRAIN_GROWTH * darkest) - 1)
    bare, trust = seen - printed, 1 / (_SURE_BAND**2 + band * band)
    return np.clip(_gathered(bare * trust) / _gathered(trust), bare - band, bare + band), bare - band


def _join_lines(bare: Array, darkest: Array, edges: Array) -> None:
    """A line that was drawn over printed dashes goes on across them. `edges` are rectangles in pixels."""
    reach, length = _WANDER_MM * PPM, _DASH_MM * PPM + 1
    for x, y, w, h in edges.astype(int).tolist():
        strip = np.s_[max(0, y - reach) : y + h + reach, max(0, x - reach) : x + w + reach]
        along = np.ones((1, length) if w > h else (length, 1), np.uint8)
        joined = cv2.morphologyEx(np.ascontiguousarray(bare[strip]), cv2.MORPH_OPEN, along) + _ABOVE_GRAIN
        bare[strip] = joined.clip(darkest[strip], bare[strip])


def _gathered(values: Array) -> Array:
    """From the nearest pixels, and a little from further off, for the middle of dark print."""
    return cv2.GaussianBlur(values, (0, 0), _FILL_PIXELS) + _FROM_AFAR * cv2.blur(values, (_AFAR_MM * PPM + 1,) * 2)
