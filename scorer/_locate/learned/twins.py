"""Tells apart twins: learned pages that differ only in a letter or so, as those of players A and B do."""

import logging
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from scorer._io.kitfile import LearnedPage
from scorer._locate.images import PPM, halve
from scorer._locate.learned.relief import relief
from scorer._model.photo import Array

_SAME_PLACE_MM = 1.5
_ALIKE = 0.6  # correlation of the two blanks
_RIM_MM = 6  # the paper's edge is left out
_LETTER_MM = 4  # differences are gathered over a square of this side
_AROUND_MM = 2
_SOFTNESS, _CALM = 0.9, 0.6  # pixels: the blur of a photo, and that which calms its grain
_DARK_FLOOR = 100  # grey levels; keeps the grain of dark print small
_OFF_MM = 3  # a heading may lie far from the print that aligned its page
_SPECK, _LETTER = 2, 5  # percent: two scans of one page may differ by the first, but not by the second
_SPOT_MM, _MOST_SPOTS, _LIKE_THE_GREATEST = 12, 12, 0.6  # a spot's reach; how many count, and of what share
_BOTH_WAYS = 0.35  # the least ratio of a letter's steps across and down; a line that lies a little off has less
_CLEAR = 0.3  # correlation by which a photo favours one twin
_log = logging.getLogger(__name__)


def are_twins(one: LearnedPage, other: LearnedPage) -> bool:
    if one.picture.shape != other.picture.shape or len(one.places) != len(other.places):
        return False
    apart = abs(np.array([[place.rect for place in page.places] for page in (one, other)]).T @ [1, -1])
    if np.median(apart.max(axis=0)) > _SAME_PLACE_MM:  # a few boxes may have been traced differently
        return False
    reliefs = relief(halve(one.picture)), relief(halve(other.picture))
    return bool(cv2.matchTemplate(*reliefs, cv2.TM_CCOEFF_NORMED)[0, 0] > _ALIKE)


class _Spot(NamedTuple):
    """Where two twins differ."""

    part: tuple[slice, slice]
    where: Array  # within that part
    one: Array  # the twins' lettering in that part
    other: Array
    difference: float


@lru_cache(maxsize=4)
def _spots(*pages: LearnedPage) -> list[_Spot]:
    """The greatest difference first. Between scans, some are only halftone, and no photo will bear those out."""
    one, other = (_lettering(cv2.GaussianBlur(page.picture, (0, 0), _SOFTNESS)) for page in pages)  # as in a photo
    rough, reach, spots = _differences(one, other), _SPOT_MM * PPM, list[_Spot]()
    while len(spots) < _MOST_SPOTS and rough.max() > _SPECK**2:
        y, x = divmod(int(rough.argmax()), rough.shape[1])
        part = np.s_[max(0, y - reach) : y + reach, max(0, x - reach) : x + reach]
        pair = one[part].copy(), _laid_over(one[part], _around(other, part))
        letter = np.zeros(rough.shape, bool)
        letter[y - _LETTER_MM * PPM : y + _LETTER_MM * PPM, x - _LETTER_MM * PPM : x + _LETTER_MM * PPM] = True
        differences, rough[letter] = _differences(*pair) * letter[part], 0
        spots.append(_Spot(part, differences >= differences.max() / 2, *pair, differences.max() ** 0.5))
    spots.sort(key=lambda spot: -spot.difference)
    return [spot for spot in spots if spot.difference > max(_SPECK, _LIKE_THE_GREATEST * spots[0].difference)]


def which_twin(rectified: Array, twins: Sequence[LearnedPage]) -> int | None:
    """The first of those that fit best. None when no spot where they differ shows."""
    best = 0
    for index, rival in enumerate(twins[1:], 1):
        if spots := _spots(twins[best], rival):
            leads = [_lead(_lettering(_around(rectified, spot.part)), spot) for spot in spots]
            _log.debug("twins differ by %.1f%%, and the earlier leads by %s", spots[0].difference, np.round(leads, 2))
            lead = max(leads, key=abs)
            if abs(lead) < _CLEAR and spots[0].difference > _LETTER:
                return None
            best = index if lead <= -_CLEAR else best
    return best


def _around(picture: Array, part: tuple[slice, slice]) -> Array:
    rows, columns = (
        np.arange(span.start - _OFF_MM * PPM, min(span.stop, side) + _OFF_MM * PPM).clip(0, side - 1)
        for span, side in zip(part, picture.shape)
    )
    return picture[np.ix_(rows, columns)]


def _laid_over(lettering: Array, around: Array) -> Array:
    """The part of `around` that is most like the lettering."""
    likeness = cv2.matchTemplate(around, lettering, cv2.TM_CCOEFF_NORMED)
    y, x = divmod(int(likeness.argmax()), likeness.shape[1])
    return around[y : y + len(lettering), x : x + lettering.shape[1]]


def _lettering(picture: Array) -> Array:
    """Fine print, dark or light, in percent of what is around it."""
    picture = cv2.GaussianBlur(picture.astype(np.float32), (0, 0), _CALM)
    around = cv2.blur(picture, (_AROUND_MM * PPM + 1,) * 2)
    return 100 * (around - picture) / (around + _DARK_FLOOR)


def _differences(one: Array, other: Array) -> Array:
    """Squared, and in shape alone: one scan may be darker than the other."""
    size, rim = (_LETTER_MM * PPM + 1,) * 2, _RIM_MM * PPM
    first, second, shared = (cv2.blur(a * b, size) for a, b in ((one, one), (other, other), (one, other)))
    differences = (first + second) * (1 - shared / np.sqrt(np.maximum(first * second, 1)))
    change = one - other
    across, down = (cv2.blur(abs(change - np.roll(change, 1, axis)), size) for axis in (1, 0))
    differences *= np.minimum(across, down) > _BOTH_WAYS * np.maximum(across, down)
    return np.pad(differences[rim:-rim, rim:-rim], rim).clip(0)


def _lead(around: Array, spot: _Spot) -> float:
    """The correlation between what is seen and the twins' difference, without what they have in common.

    They also have in common what a slight shift or blur makes of that.
    """
    one, other = (values / (np.linalg.norm(values[spot.where]) + 1) for values in (spot.one, spot.other))
    both = one + other
    common = np.dstack([both, *np.gradient(both), cv2.blur(both, (3, 3)), np.ones_like(both)])[spot.where]
    pair = np.dstack([_laid_over(both, around), one - other])[spot.where]
    seen, difference = (pair - common @ np.linalg.lstsq(common, pair, rcond=None)[0]).T
    return float(seen @ difference / (np.linalg.norm(seen) * np.linalg.norm(difference) + 1e-9))
