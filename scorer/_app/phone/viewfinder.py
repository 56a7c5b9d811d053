"""Judges a frame of the live camera: where the sheets are, and whether a photo of them would read well."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from scorer._locate.images import project
from scorer._locate.located import Located
from scorer._locate.printed.fiducials import find_fiducials
from scorer._model.page import FRAMES
from scorer._model.photo import Array
from scorer._model.words import tr

_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
_LEAST_PPM = 2.0  # pixels a millimetre in the photo: a little more than the reader's own limit
_MOST_OUTSIDE_MM = 6  # of a corner, beyond the frame's edge; no field lies that near to a corner
_BURNT, _BURNT_ABOVE_PAPER = 248, 12  # grey levels: glare is nearly white, and brighter than the rest of the paper
_MOST_BURNT = 0.004  # share of a sheet; about one cell
_EDGE_PIXELS = 9  # across which even a blurred edge shows its contrast
_STRONGEST = 99.7  # percentile of steps and contrasts that only print reaches
_MOST_BLUR_MM, _SHARP_PIXELS = 1.4, 3.5  # width of an edge: pencil fades beyond the first; no lens beats the second


class Sighted(NamedTuple):
    outline: Array  # its corners in the frame
    size_mm: tuple[float, float]

    @property
    def ppm(self) -> float:
        return float(np.sqrt(cv2.contourArea(self.outline.astype(np.float32)) / np.prod(self.size_mm)))


def by_fiducials(grey: Array) -> list[Sighted]:
    """Quicker than a locator, which also aligns and rectifies."""
    sheets = []
    for found in find_fiducials(grey).sheets:
        matrix = cv2.findHomography(found.on_paper.reshape(-1, 2), found.in_photo.reshape(-1, 2))[0]
        if matrix is not None:
            frame = FRAMES[found.identity.version]
            sheets.append(Sighted(project(matrix, _SQUARE * frame), frame))
    return sheets


def as_sheets(located: Sequence[Located]) -> list[Sighted]:
    return [Sighted(one.outline, one.template.frame) for one in located]


def trouble(grey: Array, sheet: Sighted, zoom: float) -> str | None:
    """What the player should change. The photo will have `zoom` times the pixels of `grey` each way."""
    outside = np.maximum(-sheet.outline, sheet.outline - grey.shape[::-1]).max()
    if outside > _MOST_OUTSIDE_MM * sheet.ppm:
        return tr("A sheet is cut off. Move back a little.")
    if sheet.ppm * zoom < _LEAST_PPM:
        return tr("Move closer, or take one sheet at a time.")
    paper = _straightened(grey, sheet)
    if (paper >= max(_BURNT, np.median(paper[::4, ::4]) + _BURNT_ABOVE_PAPER)).mean() > _MOST_BURNT:
        return tr("There is glare on a sheet. Tilt the phone, or move out from under the lamp.")
    if _edge_width(paper) > max(_SHARP_PIXELS, _MOST_BLUR_MM * sheet.ppm):
        return tr("The picture is blurred. Hold still, or find more light.")
    return None


def _straightened(grey: Array, sheet: Sighted) -> Array:
    size = np.ceil(np.array(sheet.size_mm) * sheet.ppm).astype(np.float32)
    matrix = cv2.getPerspectiveTransform(sheet.outline.astype(np.float32), _SQUARE * size)
    return cv2.warpPerspective(grey, matrix, (int(size[0]), int(size[1])), borderMode=cv2.BORDER_REPLICATE)


def _edge_width(paper: Array) -> float:
    """Pixels that the print's edges take to go from light to dark, in the worse direction: a shake blurs only one."""
    window = np.ones((_EDGE_PIXELS, _EDGE_PIXELS), np.uint8)
    contrast = cv2.subtract(cv2.dilate(paper, window), cv2.erode(paper, window))
    steps = cv2.absdiff(paper[1:], paper[:-1]), cv2.absdiff(paper[:, 1:], paper[:, :-1])
    return _strongest(contrast) / max(1.0, min(map(_strongest, steps)))


def _strongest(values: Array) -> float:
    shares = np.cumsum(np.bincount(values.ravel())) / values.size
    return float(np.searchsorted(shares, _STRONGEST / 100))
