"""Guesses how a page of like boxes lies in a photo, where no feature tells which box it belongs to.

The features still agree on the boxes' direction. So a part of the photo is stretched until it fits some part of the
page, and `slips` finds the right one once the print around it is aligned.
"""

from typing import NamedTuple

import cv2
import numpy as np

from scorer._locate.images import halve, lattice, resample
from scorer._locate.learned.features import LEAST_MATCHES, Features, Guess, likest
from scorer._locate.learned.relief import relief
from scorer._locate.patches import Patches
from scorer._model.photo import Array

_UNLIKE = 0.2  # radians by which matches may disagree on the page's direction
_MOST_DIRECTIONS, _LEAST_CROWD, _MOST_GUESSES = 4, 3 * LEAST_MATCHES, 2
_ZOOMS = np.geomspace(0.6, 2.2, 20)  # against what the features say: the corner of a box looks alike at any size
_CHANGES = np.array([np.eye(2), [[0, 1], [-1, 0]], [[1, 0], [0, -1]], [[0, 1], [1, 0]]])  # size, turn, and two slants
_SMALL_MM, _LARGE_MM, _REACH_MM = 30, 60, 35  # the sides of the part, and how far it may move
_SMALL_STEPS, _LARGE_STEPS = (0.06, 0.06, 0.03), (0.02, 0.01)
_PROMISING, _MATCHED = 0.4, 0.45  # correlations of the small part and of the large one
_CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * _LARGE_MM / 3


class _Fit(NamedTuple):
    score: float
    on_paper: Array  # the middle of the part
    in_photo: Array
    slopes: Array  # the steps in the photo for a millimetre across and down


def guesses(photo: Array, patches: Patches, page: Features, seen: Features) -> list[Guess]:
    blank, fits = halve(patches.expected), list[_Fit]()
    here, there, poses = likest(page, seen)
    alike = abs(np.angle(poses / poses[:, None])) < _UNLIKE
    for _ in range(_MOST_DIRECTIONS if min(blank.shape) > _LARGE_MM else 0):
        if not alike.any() or (crowd := np.flatnonzero(alike[alike.sum(axis=1).argmax()])).size < _LEAST_CROWD:
            break
        pose = poses[crowd].mean()
        slopes = np.array([[pose.real, pose.imag], [-pose.imag, pose.real]])
        start = _Fit(0, _middle(here[crowd]), _middle(there[crowd]), slopes)
        sized = (_fit(photo, blank, start._replace(slopes=zoom * slopes), _SMALL_MM) for zoom in _ZOOMS)
        fits.append(_climbed(photo, blank, max(sized, key=_score), _SMALL_MM, _SMALL_STEPS))
        alike[crowd] = alike[:, crowd] = False
    fits = [_climbed(photo, blank, fit, _LARGE_MM, _LARGE_STEPS) for fit in fits if fit.score > _PROMISING]
    return [
        Guess(fit.on_paper + _CORNERS, fit.in_photo + _CORNERS @ fit.slopes)
        for fit in sorted(fits, key=_score, reverse=True)[:_MOST_GUESSES]
        if fit.score > _MATCHED
    ]


def _score(fit: _Fit) -> float:
    return fit.score


def _middle(points: Array) -> Array:
    """The one among them that is nearest to the others."""
    point = points[abs(points - points[:, None]).sum(axis=1).argmin()]
    return np.array([point.real, point.imag])


def _fit(photo: Array, blank: Array, near: _Fit, side: int) -> _Fit:
    """Where a part of this side fits best, at one pixel a millimetre."""
    mesh = lattice(*[np.arange(-0.5, side + 1) - side / 2] * 2)
    part = relief(resample(photo, near.in_photo + mesh @ near.slopes, 1), 1)
    span = side + 2 * _REACH_MM
    x, y = (near.on_paper - span / 2).clip(0, np.maximum(0, np.array(blank.shape[::-1]) - span)).astype(int)
    scores = cv2.matchTemplate(blank[y : y + span, x : x + span], part, cv2.TM_CCOEFF_NORMED)
    down, across = divmod(int(scores.argmax()), scores.shape[1])
    return near._replace(score=float(scores.max()), on_paper=np.array([x + across, y + down]) + side / 2)


def _climbed(photo: Array, blank: Array, start: _Fit, side: int, steps: tuple[float, ...]) -> _Fit:
    best = _fit(photo, blank, start, side)
    for step in steps:
        for change in _CHANGES:
            tries = [best._replace(slopes=(np.eye(2) + way * step * change) @ best.slopes) for way in (-1, 1)]
            best = max(best, *(_fit(photo, blank, tried, side) for tried in tries), key=_score)
    return best
