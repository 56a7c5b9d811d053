"""Finds fields under glare. Pencil fades before print does, so they could pass for blank."""

from typing import NamedTuple

import cv2
import numpy as np

from scorer._locate.images import PPM, closed
from scorer._model.photo import Array
from scorer._recognise.classes import HIDDEN, UNKNOWN, VOID
from scorer._recognise.networks import Candidates

# How much contrast print must keep, against the rest of the sheet. Other people's lines differ in weight anyway.
OUR_PRINT, OTHER_PRINT = 0.68, 0.45
PRINTED = 70  # of 255: darker pixels of the blank are print that a photo should show
_LEAST_UNDER_A_VEIL = 0.12  # of the usual contrast; below it, pencil drowns in the photo's grain
_THICK_VEIL = 0.35  # of the usual contrast; below it the gain makes strokes of grain, so only a sure reading counts
_BURNT_OUT = 243  # of 255: paper this bright is at the sensor's limit, which cuts off pale strokes altogether
_VEILED_DOUBT = 0.06  # the chance of `HIDDEN` under a veil: no question by itself, but the rules may overrule the field
_BOLDEST_MM = 2  # wider than any printed line
_BORDER_MM = 1.5  # takes in the lines round a field
_NEAR_MM, _AROUND_MM = 17, 45  # how far from a faded field glare reaches, and where the light is usual again
_BRIGHTER = 1.03  # than the paper around it, for faded print to be glare and not blur or a weak toner
_BESIDE, _AS_BRIGHT_BESIDE, _AS_BRIGHT_NEAR = 1.2, 0.93, 0.97  # in sides of a field; shares of a faded one's brightness
_MOST_CONTRAST = 1.5  # of what print usually shows; anything darker is ink
_SURE = 0.95
_NO_STROKES = ("", "#", "spent", HIDDEN, VOID, UNKNOWN)


def _sums(picture: Array, rects: Array, margin: float) -> Array:
    table = cv2.integral(picture)
    corners = np.c_[rects[:, :2] - margin, rects[:, :2] + rects[:, 2:] + margin] * PPM
    x, y, right, bottom = corners.astype(int).clip(0, picture.shape[::-1] * 2).T
    return table[bottom, right] - table[y, right] - table[bottom, x] + table[y, x]


def _without_ink(seen: Array, blank: Array, printed: Array, rects: Array) -> Array:
    """Caps each pixel at what print usually shows. A felt tip on most of the print would make the rest look faded."""
    (x, y), (right, bottom) = (np.array([rects[:, :2].min(0), (rects[:, :2] + rects[:, 2:]).max(0)]) * PPM).astype(int)
    rows = np.s_[y:bottom:3, x:right]
    sampled = printed[rows] > 0
    shares = seen[rows][sampled] / blank[rows][sampled].astype(np.float32)
    if not len(shares):
        return seen
    usual = np.partition(shares, len(shares) // 3)[len(shares) // 3]
    return cv2.min(seen, cv2.convertScaleAbs(blank, alpha=_MOST_CONTRAST * float(usual)))


def _contrast(rects: Array, ink: Array, blank: Array) -> Array:
    """Of the print in and around each field, where 1 is usual on the sheet."""
    printed: Array = cv2.compare(blank, np.full_like(blank, PRINTED), cv2.CMP_GT)
    seen: Array = cv2.dilate(np.ascontiguousarray(ink), np.ones((3, 3), np.uint8))
    seen = _without_ink(seen, blank, printed, rects)
    contrast = _sums(seen & printed, rects, _BORDER_MM) / (_sums(blank & printed, rects, _BORDER_MM) + 1)
    return contrast / (np.sort(contrast)[len(contrast) * 2 // 5] + 1e-9)


def _spread(rects: Array, brightness: Array, faded: Array, core: Array) -> Array:
    """The fields at the core of the glare, and those near one that are faded or as bright: bold print can mask loss."""
    centres = rects[:, :2] + rects[:, 2:] / 2
    apart = np.linalg.norm(centres[:, None] - centres[core], axis=2)
    beside, near = apart < _BESIDE * rects[:, 2:].max(), apart < _NEAR_MM
    share = np.where(beside, _AS_BRIGHT_BESIDE, np.where(near, _AS_BRIGHT_NEAR, np.inf))
    return (brightness[:, None] > share * brightness[core]).any(axis=1) | (faded & (beside | near).any(axis=1))


class Glare(NamedTuple):
    """For each of some fields."""

    contrast: Array
    touched: Array  # whether glare lies on it
    burnt: Array  # whether the pencil may be lost, and not only paler

    @property
    def gain(self) -> Array:
        """What gives a veiled field its contrast back."""
        return np.where(self.touched & ~self.burnt, 1 / self.contrast.clip(_LEAST_UNDER_A_VEIL, 1), 1)

    def add_doubt(self, candidates: Candidates) -> None:
        """Writing that still shows is kept."""
        strokes = candidates.chances[:, [name not in _NO_STROKES for name in candidates.classes]].sum(axis=1) > _SURE
        doubtful = self.touched & ((candidates.chances.max(axis=1) < _SURE) | candidates.looks_blank)
        proof = np.sort(self.contrast[strokes])[1:2]  # where pencil shows at less contrast, none was lost
        if not (self.touched & (self.contrast < proof.min(initial=np.inf))).any():
            return
        grainy = (self.contrast < _THICK_VEIL) & (candidates.blank < _SURE)
        candidates.hide(doubtful & (self.burnt | grainy))
        candidates.hide(doubtful & (candidates.hidden < _VEILED_DOUBT / 2), _VEILED_DOUBT)


def find(rects: Array, rectified: Array, ink: Array, blank: Array, least: float) -> Glare:
    """The signs are print with less than `least` of its contrast, and paper that is brighter than around it."""
    contrast = _contrast(rects, ink, blank)
    if not (faded := contrast < least).any():
        return Glare(contrast, faded, faded)
    paper, ones = closed(rectified, _BOLDEST_MM * PPM), np.ones_like(rectified)
    near, around = (_sums(paper, rects, reach) / _sums(ones, rects, reach) for reach in (_BORDER_MM, _AROUND_MM))
    touched = _spread(rects, near, faded, faded & (near > _BRIGHTER * around))
    return Glare(contrast, touched, touched & ((near > _BURNT_OUT) | (contrast < _LEAST_UNDER_A_VEIL)))
