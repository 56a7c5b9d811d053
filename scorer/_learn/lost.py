"""Finds the boxes whose outline is broken or runs into other print, by their sides or their place in a row."""

from collections.abc import Iterator

import cv2
import numpy as np

from scorer._learn.straighten import FINE_PPM
from scorer._learn.survey import OVERLAP_MM, Boxes, alike
from scorer._learn.tracing import encloses, holds, middles, shared
from scorer._model.photo import Array

_OUTSIDE, _INSIDE = 3, 4  # pixels of a side that are compared; farther off lie neighbours and icons
_LEAST_MODELS, _MOST_MODELS = 6, 40
_FEW = 3  # boxes of one size; fewer may be a slip of the tracing
_SAME_SIZE_MM, _IN_STEP_MM = 0.4, 0.7
_SAME_SIDE, _FAINTER = 0.75, 0.45  # a side's correlation with the usual one, and its share of that one's strength
_FAINTEST = 0.25
_LEAST_SIDE = 4  # grey levels across the usual one
_ROUGHER, _GRAIN = 1.5, 1.0  # along its sides the greys change at most so many times the usual, and by so much more
_PANEL_ASPECT = 2
_RIM_MM = 1.2  # a larger box has this much room all round a lookalike in it
_MOST_TRIES = 600


def with_lost_boxes(picture: Array, boxes: Boxes, traced: Array) -> Boxes:
    """Of the commonest size. A lost box takes the place of the panel around it, its icons, and a botched tracing."""
    neat = boxes.rects[boxes.neat]
    same = _same_size(neat, neat)
    if same.sum(axis=1).max(initial=0) < _LEAST_MODELS:
        return boxes
    blurred = cv2.GaussianBlur(picture, (0, 0), 0.7).astype(np.float32)
    models = neat[same[same.sum(axis=1).argmax()]]
    lost = _lookalikes(blurred, models)
    for box in (*lost, *_next_in_row(traced, np.vstack([models, *lost]))):
        overlaps = (shared(box, boxes.rects) > OVERLAP_MM).all(axis=1)
        others = boxes.rects[overlaps & boxes.neat]
        is_panel = encloses(others, box) & (others[:, 2] > _PANEL_ASPECT * others[:, 3])
        is_icon = encloses(box, others) & ~alike(box[2:], others[:, 2:])
        is_larger_box = encloses(others - _RIM_MM * np.array([-1, -1, 2, 2]), box)
        is_botched = (_same_size(others, neat).sum(axis=1) < _FEW) & ~is_larger_box
        if (is_panel | is_icon | is_botched).all():
            boxes = Boxes(np.vstack([boxes.rects[~overlaps], box]), np.r_[boxes.neat[~overlaps], True])
    return boxes


def _next_in_row(traced: Array, boxes: Array) -> Iterator[Array]:
    """The shapes of the boxes' size that go on with a row at its usual step, however seldom they were traced."""
    size, steps = np.median(boxes[:, 2:], axis=0), boxes[:, None, :2] - boxes[:, :2]
    ahead = np.where((steps[..., 0] > 0) & (abs(steps[..., 1]) < _IN_STEP_MM), steps[..., 0], np.inf)
    step = np.median(ahead.min(axis=0))
    left = traced[(abs(traced[:, 2:] - size) < _IN_STEP_MM).all(axis=1)]
    while step < 2 * size[0] and len(left := left[~holds(boxes[:, None], left).any(axis=0)]):
        goes_on = (abs(abs(left[:, None, :2] - boxes[:, :2]) - [step, 0]) < _IN_STEP_MM).all(axis=2).any(axis=1)
        if not goes_on.any():
            return
        boxes = np.vstack([boxes, left[goes_on][0]])
        yield boxes[-1]


def _same_size(rects: Array, others: Array) -> Array:
    return np.asarray(abs(rects[:, None, 2:] - others[:, 2:]).max(axis=2) < _SAME_SIZE_MM)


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
