"""Tells a poor photo from a good photo of strange marks, without reading the marks."""

from collections.abc import Container, Iterable
from itertools import compress

import cv2
import numpy as np

from scorer._locate.images import PAPER, PPM, ink_of
from scorer._model.field import FieldId, Kind
from scorer._model.page import Place
from scorer._model.photo import Array
from scorer._recognise.views import View

_WIDEST_STROKE = int(3.5 * PPM)
_PRINTED, _BOLD = 40, 120  # of 255, on the blank: any print, and print that a photo must show
_MISFIT = np.ones((PPM + 1, PPM + 1), np.uint8)  # half a millimetre each way
_GRAIN, _STROKES = 60, 99  # percentiles of the ink in the fields: most of it is bare paper
_CLEAR_STROKE = 0.2 * PAPER  # blur and a hard pencil both leave a stroke paler
_OVER_GRAIN = 5.0  # times
_PALER_PRINT, _AS_DARK = 25, 0.85  # the percentile of the print that is compared, and the least ratio


def _inside(view: View, places: Iterable[Place]) -> Array:
    inside = np.zeros(view.rectified.shape, bool)
    for x, y, width, height in (np.array([place.rect for place in places]) * PPM).astype(int):
        inside[y : y + height + 1, x : x + width + 1] = True
    return inside


def is_clear(view: View) -> bool:
    """Whether the strokes in the fields are dark, and stand well out of the photo's grain.

    A card has boxes for more players than are there, so only those that look written in are measured.
    """
    used = view.places
    if numbers := view.candidates.get(Kind.NUMBER):
        written = set(compress(numbers.ids, ~numbers.looks_blank))
        used = [place for place in used if place.id in written] or used
    unprinted = _inside(view, used) & (cv2.dilate(view.blank, _MISFIT) < _PRINTED)
    grain, strokes = np.percentile(ink_of(view.rectified, _WIDEST_STROKE)[unprinted], [_GRAIN, _STROKES])
    return bool(strokes > max(_CLEAR_STROKE, _OVER_GRAIN * grain))


def shows_print(view: View, fields: Container[FieldId]) -> bool:
    """Whether these fields' outlines show as well as the others' do. Then nothing lies on them, and no glare."""
    ink, printed = cv2.dilate(ink_of(view.rectified, _WIDEST_STROKE), _MISFIT), view.blank > _BOLD
    own = _inside(view, (place for place in view.places if place.id in fields))
    here, elsewhere = ink[printed & own], ink[printed & ~own]
    if not len(here) or not len(elsewhere):
        return False
    return bool(np.percentile(here, _PALER_PRINT) > _AS_DARK * np.percentile(elsewhere, _PALER_PRINT))
