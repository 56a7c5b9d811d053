"""Matches patches of a blank sheet against a roughly rectified photo, to learn how far each is displaced."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np

from scorer._locate.images import lattice
from scorer._locate.warp import CURLED, NOISE_MM, Warp
from scorer._model.page import Point
from scorer._model.photo import Array

MATCH_PPM = 2
PATCH_MM = 26
REACH_MM = 7  # how far from its place a patch is looked for
MATCHED = 0.3  # correlation between a patch and the blank sheet; writing lowers it
_RIM_MM = 2  # print this near to a patch's edge does not make it useful
_GRAIN = 4  # grey levels; a smaller step between pixels is no print
_PULL = 0.06  # correlation that a shift loses by lying one deviation from where it is expected
_LEAST_SPREAD_MM, _SETTLED_SPREAD_MM = 0.5, 0.3  # deviations of an expected shift while choosing, and afterwards
_MOST_FINE = 0.6  # pixels by which a peak is moved between its neighbours
_SHARES = (0.15, 0.25, 0.35, 0.5, 1)  # of the waiting patches that are taken in each turn
_OUTLIER = 3.2  # deviations from what the other patches predict
_LIKE_THE_WORST, _MOST_DROPS = 0.8, 8  # outliers are dropped worst first, as they make their neighbours look bad too


class Patches(NamedTuple):
    frame: Point
    expected: Array  # the blank sheet, at MATCH_PPM
    corners: Array  # the top left pixel of each patch
    contrast: Callable[[Array], Array]  # makes a rectified photo look like `expected`

    @property
    def centres(self) -> Array:
        return self.corners / MATCH_PPM + PATCH_MM / 2

    def match(self, photo: Array, warp: Warp, which: Array) -> Array:
        """For each of these patches, its correlation at every shift."""
        size, window = PATCH_MM * MATCH_PPM, (PATCH_MM + 2 * REACH_MM) * MATCH_PPM
        seen, expected = self.contrast(warp.rectify(photo, self.frame, MATCH_PPM, REACH_MM)), self.expected
        pairs = (
            (seen[y : y + window, x : x + window], expected[y : y + size, x : x + size])
            for x, y in self.corners[which].tolist()
        )
        return np.array([cv2.matchTemplate(around, patch, cv2.TM_CCOEFF_NORMED) for around, patch in pairs])


def sums_over(picture: Array, corners: Array) -> Array:
    """Over each patch, without its rim."""
    table, (x, y) = cv2.integral(picture), corners.T
    low, high = _RIM_MM * MATCH_PPM, (PATCH_MM - _RIM_MM) * MATCH_PPM - 1
    return table[y + high, x + high] - table[y + low, x + high] - table[y + high, x + low] + table[y + low, x + low]


def useful_corners(expected: Array, stride_mm: int, least_print: int) -> Array:
    """Of the patches with print that runs both ways. `least_print` is a sum of steps in grey."""
    size, stride = PATCH_MM * MATCH_PPM, stride_mm * MATCH_PPM
    starts = (np.arange((n - size) % stride // 2, n - size + 1, stride) for n in expected.shape[::-1])
    corners = lattice(*starts).reshape(-1, 2)
    steps = cv2.absdiff(expected[1:, 1:], expected[1:, :-1]), cv2.absdiff(expected[1:, 1:], expected[:-1, 1:])
    sums = [sums_over(step * (step > _GRAIN), corners) for step in steps]
    return corners[np.minimum(*sums) > least_print]


def peaks(volumes: Array, expected: Array, spread: Array) -> tuple[Array, Array]:
    """Each patch's best shift near the expected one, and its score."""
    count, side, _ = volumes.shape
    steps = (np.arange(side) - side // 2) / MATCH_PPM
    dx, dy = (((steps - expected[:, axis, None]) / spread[:, None]) ** 2 for axis in (0, 1))
    y, x = np.divmod((volumes - _PULL * (dx[:, None, :] + dy[:, :, None])).reshape(count, -1).argmax(axis=1), side)
    rows, y, x = np.arange(count), y.clip(1, side - 2), x.clip(1, side - 2)
    top = volumes[rows, y, x]
    sides = (volumes[rows, y, x - 1], volumes[rows, y, x + 1]), (volumes[rows, y - 1, x], volumes[rows, y + 1, x])
    fine = np.stack([(b - a) / np.maximum(2 * (2 * top - a - b), 1e-3) for a, b in sides], axis=1)  # of a parabola
    return (np.stack([x, y], axis=1) + fine.clip(-_MOST_FINE, _MOST_FINE)) / MATCH_PPM + steps[0], top


def choose(
    volumes: Array, centres: Array, anchors: Array, anchor_noise: float = NOISE_MM
) -> tuple[Array, Array, Array]:
    """Which patches match, their shifts and their scores.

    The match grows outwards from the anchors, which are in place, because rows of boxes also match one box along.
    """
    points, first = np.vstack([anchors, centres]), len(anchors)
    kernel, shifts = CURLED.covariance(points, points), np.zeros_like(points)
    used = np.arange(len(points)) < first
    tried, noises = used.copy(), np.where(used, anchor_noise, NOISE_MM)

    def precision() -> Array:
        return np.linalg.inv(kernel[used][:, used] + np.diag(noises[used] ** 2))

    def predict(inverse: Array) -> tuple[Array, Array]:
        gain = kernel[:, used] @ inverse
        spread = np.sqrt(np.maximum(0, CURLED.height**2 - (gain * kernel[:, used]).sum(axis=1)))
        return gain @ shifts[used], spread + _LEAST_SPREAD_MM

    def predict_without_outliers() -> tuple[Array, Array]:
        inverse = precision()
        for _ in range(_MOST_DROPS):
            misfit = np.linalg.norm(inverse @ shifts[used], axis=1) / np.sqrt(np.diag(inverse))  # leaving each out
            misfit[:first] = 0
            if misfit.max() < _OUTLIER:
                break
            used[np.flatnonzero(used)[misfit >= max(_OUTLIER, _LIKE_THE_WORST * misfit.max())]] = False
            inverse = precision()
        return predict(inverse)

    expected, spread = predict(precision())
    for share in _SHARES:
        waiting = np.flatnonzero(~tried)
        turn = waiting[np.argsort(spread[waiting])[: int(np.ceil(share * len(waiting)))]]
        if len(turn):
            shifts[turn], scores = peaks(volumes[turn - first], expected[turn], spread[turn])
            tried[turn], used[turn] = True, scores > MATCHED
            expected, spread = predict_without_outliers()
    shifts[first:], scores = peaks(volumes, expected[first:], spread[first:])
    used[first:] = scores > MATCHED
    expected = predict_without_outliers()[0][first:]
    scores = peaks(volumes, expected, np.full(len(centres), _SETTLED_SPREAD_MM))[1]
    return used[first:], np.where(used[first:, None], shifts[first:], expected), scores
