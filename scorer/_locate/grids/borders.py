"""Recognises a board on squared paper that has only its border drawn. The paper's squares are its cells."""

import cv2
import numpy as np

from scorer._locate.grids.crossings import SIZE, even_nodes, outline, straighten, traced
from scorer._locate.images import ink_of
from scorer._model.photo import Array

_STEP = 48  # pixels a cell, which leaves 16 for the smallest square
_SQUARES_A_CELL = (1, 2, 3)
_COUNTS = np.arange(4, 25)  # of squares along a side that are tried, so that a wrong one can win
_CLEAR_RULING = 4.0  # standard errors by which the ruling must stand out of the grain
_LEAST_GRAIN = 0.5  # ink, where black is 200
_ON_A_LINE = 96  # percentile of the ink across the ruling
_BOLDER = 1.15  # times the ruling's ink, along most of each side
_MOST_OF_A_SIDE = 25  # percentile of the ink along it
_BORDER_REACH = _STEP // 7  # pixels that a border drawn by hand strays
_STRAYS = np.arange(-4, 5, 2)  # pixels by which either border may miss its line of the ruling


def as_bordered_grid(corners: Array, ink: Array, photo: Array, scale: float) -> Array | None:
    """The crossings in the photo. `corners` are in `ink`, which is `scale` times the photo's size."""
    for _ in range(2):  # strokes that overshoot the corners misplace them at first
        corners = outline(traced(even_nodes(corners), ink))
    nodes = (even_nodes(corners) + 0.5) / scale - 0.5
    rectified = ink_of(straighten(photo, nodes, _STEP), _STEP // 4)
    pictures = rectified, np.ascontiguousarray(rectified.T)
    profiles = [_beyond(picture) for picture in pictures]
    if not all(map(_has_borders, pictures, profiles)):
        return None
    fits = np.array([[_fit(profile, count) for count in _COUNTS.tolist()] for profile in profiles])
    squares = set(_COUNTS[fits.argmax(axis=1)].tolist())
    ruled = len(squares) == 1 and fits.max(axis=1).min() > _CLEAR_RULING
    return nodes if ruled and squares <= {SIZE * n for n in _SQUARES_A_CELL} else None


def _beyond(ink: Array) -> Array:
    """The ink of the ruling that runs on above and below the board, from left to right."""
    strips = ink[_STEP // 6 : _STEP * 5 // 6], ink[-_STEP * 5 // 6 : -_STEP // 6]
    return np.convolve(np.median(np.vstack(strips), axis=0), np.ones(3) / 3, "same")


def _has_borders(ink: Array, ruling: Array) -> bool:
    """On the left and on the right."""
    bands = (ink[_STEP:-_STEP, x - _BORDER_REACH : x + _BORDER_REACH] for x in (_STEP, (SIZE + 1) * _STEP))
    darkness = min(np.percentile(cv2.blur(band, (1, 5)).max(axis=1), _MOST_OF_A_SIDE) for band in bands)
    return bool(darkness > _BOLDER * np.percentile(ruling, _ON_A_LINE))


def _fit(ruling: Array, squares: int) -> float:
    """How clearly lines show between so many squares, in standard errors. Most of them must, and not one bold one."""
    left, right = (ends.reshape(-1, 1) for ends in np.meshgrid(_STEP + _STRAYS, (SIZE + 1) * _STEP + _STRAYS))
    lines = np.round(left + (right - left) * np.arange(1, squares) / squares - 0.5).astype(int)
    paper, grain = np.median(ruling), np.median(np.abs(np.diff(ruling[::3]))) + _LEAST_GRAIN
    darkness = np.minimum(ruling[lines], np.percentile(ruling, _ON_A_LINE)) - paper
    return float(darkness.mean(axis=1).max() * (squares - 1) ** 0.5 / grain)
