"""Finds the boxes that were not traced, because their outline is broken or runs into other print, by their sides."""

import cv2
import numpy as np

from scorer._learn.straighten import FINE_PPM
from scorer._learn.survey import OVERLAP_MM, Boxes, alike
from scorer._learn.tracing import encloses, middles, shared
from scorer._model.photo import Array

_OUTSIDE, _INSIDE = 3, 4  # pixels of a side that are compared; farther off lie neighbours and icons
_LEAST_MODELS, _MOST_MODELS, _MOST_SIZES = 6, 40, 2
_SAME_SIZE_MM = 0.4
_SAME_SIDE, _FAINTER = 0.75, 0.45  # a side's correlation with the usual one, and its share of that one's strength
_FAINTEST = 0.25
_LEAST_SIDE = 4  # grey levels across the usual one
_ROUGHER, _GRAIN = 1.5, 1.0  # along its sides the greys change at most so many times the usual, and by so much more
_PANEL_ASPECT = 2
_MOST_TRIES = 600


def with_lost_boxes(picture: Array, boxes: Boxes) -> Boxes:
    """Of the commonest sizes. A lost box takes the place of the panel around it and the icons in it."""
    blurred, left = cv2.GaussianBlur(picture, (0, 0), 0.7).astype(np.float32), boxes.rects[boxes.neat]
    for _ in range(_MOST_SIZES):
        same = abs(left[:, None, 2:] - left[:, 2:]).max(axis=2) < _SAME_SIZE_MM
        if same.sum(axis=1).max(initial=0) < _LEAST_MODELS:
            break
        models = left[same[same.sum(axis=1).argmax()]]
        left = left[~alike(left[:, 2:], models[0, 2:])]
        for box in _lookalikes(blurred, models):
            overlaps = (shared(box, boxes.rects) > OVERLAP_MM).all(axis=1)
            others = boxes.rects[overlaps & boxes.neat]
            is_panel = encloses(others, box) & (others[:, 2] > _PANEL_ASPECT * others[:, 3])
            if (is_panel | (encloses(box, others) & ~alike(box[2:], others[:, 2:]))).all():
                boxes = Boxes(np.vstack([boxes.rects[~overlaps], box]), np.r_[boxes.neat[~overlaps], True])
    return boxes


def _lookalikes(picture: Array, models: Array) -> list[Array]:
    """The rectangles, clear of the models, whose four sides are each like theirs."""
    size = np.median(models[:, 2:], axis=0)
    width, height = np.round(size * FINE_PPM).astype(int) + 2 * _OUTSIDE
    starts = np.round(middles(models) * FINE_PPM - np.array([width, height]) / 2).astype(int).clip(0)
    looks = [picture[y : y + height, x : x + width] for x, y in starts[:: len(starts) // _MOST_MODELS + 1]]
    looks = [one for one in looks if one.shape == (height, width)]
    look, kernel = np.median(looks, axis=0), np.zeros((height, width))
    roughest = _ROUGHER * max(map(_roughness, looks)) + _GRAIN
    usual = [strip.mean(axis=1) - strip.mean() for strip in _strips(look)]
    if min(map(np.ptp, usual)) < _LEAST_SIDE:
        return []
    for strip, side in zip(_strips(kernel), usual):
        strip += side[:, None] / (4 * side @ side * strip.shape[1])
    strength = cv2.filter2D(picture, -1, kernel.astype(np.float32), anchor=(0, 0))
    is_peak = (strength > _FAINTER) & (strength == cv2.dilate(strength, np.ones((FINE_PPM + 1,) * 2, np.uint8)))
    peaks = np.argwhere(is_peak[: 1 - height, : 1 - width])
    found: list[Array] = []
    for y, x in peaks[np.argsort(abs(strength[peaks[:, 0], peaks[:, 1]] - 1))][:_MOST_TRIES]:
        box = np.r_[np.array([x + width / 2, y + height / 2]) / FINE_PPM - size / 2, size]
        if (shared(box, np.vstack([models, *found])) < OVERLAP_MM).any(axis=1).all():
            part = picture[y : y + height, x : x + width]
            sides = (strip.mean(axis=1) - strip.mean() for strip in _strips(part))
            found += [box] * (_are_like(np.array(list(sides)), np.array(usual)) and _roughness(part) < roughest)
    return found


def _strips(part: Array) -> list[Array]:
    """Views across the middle of each side, from outside in."""
    turned = (part, part[::-1], part.T, part.T[::-1])
    return [one[: _OUTSIDE + _INSIDE, one.shape[1] // 3 : -one.shape[1] // 3] for one in turned]


def _roughness(part: Array) -> float:
    """On average, lines of text have sides too."""
    return float(np.mean([abs(np.diff(strip, axis=1)).mean() for strip in _strips(part)]))


def _are_like(sides: Array, usual: Array) -> bool:
    """One side may be spoilt by an icon or a line next to it, as long as something shows there."""
    lengths, products = np.linalg.norm(usual, axis=1), (sides * usual).sum(axis=1)
    is_like = products > lengths * np.maximum(_SAME_SIDE * np.linalg.norm(sides, axis=1), _FAINTER * lengths)
    return bool(is_like.sum() >= 3 and (products > _FAINTEST * lengths**2).all())
