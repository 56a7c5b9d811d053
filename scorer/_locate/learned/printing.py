"""Predicts how a learned page's print looks in one photo: how blurred, and how dark each of its greys.

Brightness is in logarithms here, in which light, print and pencil add up.
"""

from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scorer._locate.images import PPM, closed, lattice
from scorer._model.photo import Array

_USUAL_TONES = np.log(0.15 + 0.85 * np.arange(256, dtype=np.float32) / 255)  # black print still gives some light back
_DETAIL_MM = 2  # detail is what differs from its surroundings of this width
_THIN_MM = 1.2  # narrower print is a line, which printers darken in another way than a tint
_BLUR_REACH, _BLUR_SAMPLES = 4, 5000  # pixels
_SOFTNESSES = (0.3, 0.55, 0.8, 1.1, 1.5, 2.1)  # pixels, of a lens
_SHAKES, _SHAKE_DIRECTIONS = (3.0, 5.0, 7.5), 8  # pixels, of a stroke in which the camera moved
_LEAST_TAP = 0.02  # of a kernel's peak; filtering skips zeros, and is slowed much by tiny numbers
_TINT_KNOTS, _LINE_KNOTS = (0, -0.07, -0.18, -0.35, -0.7, -np.inf), (0, -0.15, -np.inf)  # each stretch has its own gain
_TILE_MM, _MOST_TILES, _LEAST_STEP = 4, 700, 0.04  # the gains are fitted on tiles with such a step in their print
_WITHOUT_PENCIL, _LEAST_MISFIT, _ROUNDS = 0.3, 0.02, 5  # the quantile of tiles that is clean, and its least squares
_MISTONED = 0.3  # share of a tile's own print; or else bold icons would pass for pencil while their gain is still off
_LIKE_USUAL, _LIKE_EACH_OTHER = 0.03, 0.1  # what holds a gain of which the page shows little; a clean tile has 0.2


class Print(NamedTuple):
    darkening: Array  # of each pixel; 0 for paper
    blur: Array  # the kernel


def predicted(seen: Array, picture: Array) -> Print:
    blur = _blur(detail(seen), detail(cv2.LUT(picture, _USUAL_TONES)))
    greys = cv2.filter2D(closed(picture, round(_THIN_MM * PPM)), -1, blur)
    tints = cv2.LUT(greys, _USUAL_TONES)
    lines = cv2.LUT(cv2.filter2D(picture, -1, blur), _USUAL_TONES) - tints
    *of_tints, of_pale, of_dark = _gains(seen, tints, lines)
    pale, dark = _ramps(lines, _LINE_KNOTS)
    tones = np.array(of_tints) @ _ramps(_USUAL_TONES, _TINT_KNOTS)
    return Print(cv2.LUT(greys, tones) + of_pale * pale + of_dark * dark, blur)


def detail(picture: Array) -> Array:
    return picture - cv2.blur(picture, (_DETAIL_MM * PPM + 1,) * 2)


def _quantile(values: Array, share: float) -> float:
    rank = int(share * len(values))
    return float(np.partition(values, rank)[rank])


@cache
def _kernels() -> Array:
    """Each a row: a soft spot, drawn out along a stroke or not."""
    offsets = (lattice(*[np.arange(-_BLUR_REACH, _BLUR_REACH + 1)] * 2) @ [1, 1j]).ravel()
    turns = np.exp(1j * np.pi * np.arange(_SHAKE_DIRECTIONS) / _SHAKE_DIRECTIONS)
    strokes = np.r_[0, np.outer(_SHAKES, turns).ravel()]
    kernels = np.array(
        [
            np.exp(-0.5 * (abs(offsets - stroke * np.linspace(-0.5, 0.5, 15)[:, None]) / softness) ** 2).sum(axis=0)
            for stroke, softness in product(strokes, _SOFTNESSES)
        ],
        np.float32,
    )
    kernels *= kernels > _LEAST_TAP * kernels.max(axis=1, keepdims=True)
    return kernels / kernels.sum(axis=1, keepdims=True)


def _blur(seen: Array, expected: Array) -> Array:
    """The kernel with which the blank's detail is most like the photo's."""
    reach, side = _BLUR_REACH, 2 * _BLUR_REACH + 1
    busy = cv2.blur(abs(expected), (side, side))[reach:-reach, reach:-reach]
    spots = np.flatnonzero(busy >= busy.mean())
    ys, xs = np.divmod(spots[:: len(spots) // _BLUR_SAMPLES + 1], busy.shape[1])
    blurred = sliding_window_view(expected, (side, side))[ys, xs].reshape(-1, side * side) @ _kernels().T
    likeness = seen[ys + reach, xs + reach] @ blurred / (np.linalg.norm(blurred, axis=0) + 1e-6)
    return _kernels()[likeness.argmax()].reshape(side, side)


def _tiles(picture: Array) -> Array:
    """As rows × columns × pixels down × pixels across."""
    side = _TILE_MM * PPM
    return sliding_window_view(picture, (side, side))[::side, ::side]


def _ramps(darkening: Array, knots: tuple[float, ...]) -> list[Array]:
    """The parts of the darkening that lie between each two knots. Together they make it up."""
    return [darkening.clip(low, high) - high for high, low in pairwise(knots)]


def _gains(seen: Array, tints: Array, lines: Array) -> Array:
    """How much darker than usual each ramp of the tints is, and of the lines. Printers and cameras bend both curves.

    Only the differences within small tiles count, so the light does not. Tiles with pencil fit badly, and count less.
    """
    rough = _tiles(tints + lines)[..., ::3, ::3]
    rows, columns = np.nonzero(np.ptp(rough, axis=(2, 3)) > _LEAST_STEP)
    chosen = rows[:: len(rows) // _MOST_TILES + 1], columns[:: len(rows) // _MOST_TILES + 1]
    seen, tints, lines = (_tiles(each)[chosen].reshape(-1, (_TILE_MM * PPM) ** 2) for each in (seen, tints, lines))
    terms = np.stack([*_ramps(tints, _TINT_KNOTS), *_ramps(lines, _LINE_KNOTS), seen], axis=1)
    terms -= terms.mean(axis=2, keepdims=True)
    products, gains = terms @ terms.transpose(0, 2, 1), np.ones(terms.shape[1] - 1)
    boldness = products[:, :-1, :-1].sum(axis=(1, 2))
    prior = _LIKE_USUAL * np.eye(len(gains)) + _LIKE_EACH_OTHER * (np.eye(len(gains)) - 1 / len(gains))
    for _ in range(_ROUNDS if len(rows) else 0):
        misfits = products @ np.r_[gains, -1] @ np.r_[gains, -1]
        usual = _quantile(misfits, _WITHOUT_PENCIL) + _LEAST_MISFIT + _MISTONED * boldness
        total = np.tensordot((usual / (misfits + usual)) ** 2, products, 1)
        gains = np.linalg.inv(total[:-1, :-1] + prior) @ (total[:-1, -1] + prior.sum(axis=1))
    return gains.clip(0).astype(np.float32)
