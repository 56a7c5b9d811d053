"""Pencil outlines, which run along the lines of a grid and so belong to no single cell."""

from collections.abc import Sequence

import cv2
import numpy as np

from scorer._locate.images import PAPER, PPM, ink_of
from scorer._model.page import Rect
from scorer._model.photo import Array

_THREE_LINES = int(5.5 * PPM)  # a printed line with an outline on each side, which blur makes one
_ALONG = 13  # pixels over which a line is smoothed
_BLACKEST = 0.15  # of the paper's brightness; darker pixels say no more
# In sides of a cell.
_OUTLINE_BAND = 0.22  # from a side, within which an outline stays
_CORNER = 0.24  # at each end of a side, where other lines meet it

_NEARLY_ALL = 15  # percentile: a line shows along its length, and a digit that reaches it does not
_BARE = 12  # percentile of a grid's sides: even a full board has more than this inside its pieces
_SURELY_DRAWN = 0.35  # of the ink on the third darkest side, which is outlined even on a board with one piece
_DRAWN = 0.26  # of the usual outline's ink: a side with as much is as likely drawn over as bare
_LEAST_OUTLINE = 0.075 * PAPER  # density times pixels; printed lines differ by as much
_SHARPNESS = 5.0  # log odds for each factor of e in ink
_SUREST = 6.0  # log odds; people do leave out a side, or draw one too many


def _lying(rectified: Array, rects: Sequence[Rect]) -> tuple[Array, Array]:
    """The picture and the cells in pixels, flipped if need be so that the cells run from left to right."""
    cells = np.array(rects) * PPM
    across, down = np.abs(cells[-1, :2] - cells[0, :2])
    return (rectified, cells) if across > down else (rectified.T, cells[:, [1, 0, 3, 2]])


def _part(picture: Array, top: float, bottom: float, left: float = 0, right: float = np.inf) -> Array:
    rows, columns = (
        slice(*np.clip(np.round(span), 0, size).astype(int))
        for span, size in zip(((top, bottom), (left, right)), picture.shape)
    )
    return picture[rows, columns]


def _density(rectified: Array, upright: bool) -> Array:
    """Of the lines that run one way, without the grain. Pencil on top of print adds as much to it as beside it."""
    along = cv2.blur(cv2.GaussianBlur(rectified, (3, 3), 0), (1, _ALONG) if upright else (_ALONG, 1))
    density = -PAPER * np.log(np.maximum(1 - ink_of(along, _THREE_LINES) / np.float32(PAPER), _BLACKEST))
    return np.maximum(0, density - np.median(density))


def _ink_along(density: Array, pair: tuple[Rect, Rect]) -> float:
    """The ink on the side that two cells share, and just inside either: its density times its width in pixels."""
    picture, (one, other) = _lying(density, pair)
    x, reach, top, height = (one[0] + one[2] + other[0]) / 2, _OUTLINE_BAND * one[2], one[1], one[3]
    band = _part(picture, top + _CORNER * height, top + (1 - _CORNER) * height, x - reach, x + reach)
    return float(np.percentile(band.sum(axis=1), _NEARLY_ALL))


def odds_of_outlines(rectified: Array, sides: Sequence[tuple[Rect, Rect]]) -> Array:
    """For each pair of cells of one grid, the log odds that the side between them is drawn over.

    The grid's own lines are taken from its barest sides, so this needs no blank sheet.
    """
    upright = np.array([abs(other[0] - one[0]) > abs(other[1] - one[1]) for one, other in sides])
    densities = {way: _density(rectified, way) for way in (False, True)}
    amounts = np.array([_ink_along(densities[way], pair) for way, pair in zip(upright, sides)])
    for alike in (upright, ~upright):  # blur and slant treat the two directions differently
        amounts[alike] -= np.percentile(amounts[alike], _BARE)
    usual = np.median(amounts[amounts >= max(amounts.mean(), _SURELY_DRAWN * np.sort(amounts)[-3])])
    even = max(_LEAST_OUTLINE, _DRAWN * usual)
    return np.clip(_SHARPNESS * np.log(np.maximum(amounts, 1) / even), -_SUREST, _SUREST)
