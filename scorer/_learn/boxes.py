"""Finds the boxes within a rough rectangle: the family of like shapes that covers most of it.

Rectangles are arrays of x, y, width and height in millimetres.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from scorer._learn.straighten import FINE_PPM
from scorer._model.photo import Array

LEAST_SIDE_MM = 3.2
_AROUND_MM = 3.5  # a box may stick out of the rough rectangle by nearly this
_ROUGH_MM = 2.2  # and should by no more than this
_LEVELS = (*range(60, 200, 20), *range(200, 250, 8))  # greys at which shapes are traced; pale tints need many
_HALF_LINE_MM = 0.2
_LEAST_HULL, _LEAST_FILL = 0.66, 0.25  # shares of its rectangle that a hole's hull and a shape fill; a ring has 0.79
_ALIKE, _ALIKE_MM = 0.07, 0.4  # sides that differ by no more than this share and this length are the same
_MOST_OVERLAP = 0.25  # of a side; a thick line belongs to the boxes on both sides of it
_RIVAL, _PLAUSIBLE = 0.68, 0.4  # shares of another family's cover
_FIRM = 0.4  # share of the usual votes that a real box gets
_FLUKE = 2  # so few votes also go to the halo around a box
_LOOKALIKE = 0.75  # correlation with a traced box; the gap at the end of a row of touching boxes reaches 0.68
_MOST_LOOKS = 12
_GROUND_MM, _HALFTONE_MM = 0.7, 0.3  # the margin of a box's look, and the blur that evens its tint
_MOST_ICONS = 4  # in one box
_PRINT_STEP = 40  # grey levels by which an icon differs from what is around it


class _Tracing(NamedTuple):
    blur_mm: float
    spread: int  # pixels by which dark print is widened on each side


_TRACINGS = (_Tracing(0.1, 0), _Tracing(0.35, 0), _Tracing(0.12, 2), _Tracing(0.12, 4))  # lines, halftones, dashes


class Family(NamedTuple):
    boxes: Array
    votes: Array  # how often each was traced, in falling order

    @property
    def cover(self) -> float:
        return cover(self.boxes)

    def frames(self, other: "Family") -> bool:
        """Whether the other's shapes are icons in its boxes."""
        if self.votes[-1] <= _FLUKE or other.cover >= _RIVAL * self.cover:
            return False
        middles = other.boxes[:, None, :2] + other.boxes[:, None, 2:] / 2
        within = abs(middles - self.boxes[:, :2] - self.boxes[:, 2:] / 2) < self.boxes[:, 2:] / 2
        return len(other.boxes) <= _MOST_ICONS * len(self.boxes) and bool(within.prod(axis=2).any(axis=1).all())

    def outnumbers(self, other: "Family") -> bool:
        """Whether it has a further box that is about as sure as the other's are, and covers about as much."""
        return self.cover > _RIVAL * other.cover and self.votes[len(other.boxes)] > _FIRM * np.median(other.votes)


def cover(boxes: Array) -> float:
    return float(boxes[:, 2:].prod(axis=1).sum())


def window(picture: Array, rect: Array, margin: float) -> tuple[Array, Array]:
    """The part of the picture around a rectangle, and its top left corner."""
    corners = (np.r_[rect[:2] - margin, rect[:2] + rect[2:] + margin] * FINE_PPM).astype(int)
    x, y = corners[:2].clip(0, np.array(picture.shape[::-1]) - 2)
    return picture[y : max(corners[3], y + 2), x : max(corners[2], x + 2)], np.array([x, y]) / FINE_PPM


def shapes_in(picture: Array, rect: Array, aspect: float, every: int = 1) -> Array:
    """The closed shapes whose middles are in the rectangle, once for each tracing. `every` skips greys, for speed."""
    part, corner = window(picture, rect, _AROUND_MM)
    traced = (_traced(part, tracing, _LEVELS[i % every :: every]) for i, tracing in enumerate(_TRACINGS))
    found = np.array([shape for shapes in traced for shape in shapes]).reshape(-1, 4)
    found[:, :2] += corner
    middles = found[:, :2] + found[:, 2:] / 2
    inside = ((middles > rect[:2]) & (middles < rect[:2] + rect[2:])).all(axis=1)
    short, long = np.sort(found[:, 2:], axis=1).T
    return found[inside & (short > LEAST_SIDE_MM) & (long < aspect * short)]


def _traced(part: Array, tracing: _Tracing, levels: tuple[int, ...]) -> Iterator[Array]:
    """Dark shapes, and the light holes in them: boxes that touch are one shape, and an icon can split a hole."""
    part = cv2.GaussianBlur(part, (0, 0), tracing.blur_mm * FINE_PPM)
    part = cv2.erode(part, np.ones((2 * tracing.spread + 1,) * 2, np.uint8))
    least = LEAST_SIDE_MM * FINE_PPM - 2 * tracing.spread - 2
    for level in levels:
        for is_hole, mask in ((False, part < level), (True, part >= level)):
            _, labels, stats, _ = cv2.connectedComponentsWithStats(
                mask.view(np.uint8), connectivity=4 if is_hole else 8
            )
            within = (stats[:, :2] > 0) & (stats[:, :2] + stats[:, 2:4] < part.shape[::-1]) & (stats[:, 2:4] > least)
            for label in np.flatnonzero(within[1:].all(axis=1)) + 1:
                x, y, w, h = stats[label, :4]
                if _span(labels[y : y + h, x : x + w] == label) > (_LEAST_HULL if is_hole else _LEAST_FILL):
                    grown = (_HALF_LINE_MM + tracing.spread / FINE_PPM) * (1 if is_hole else -1)
                    yield stats[label, :4] / FINE_PPM + grown * np.array([-1, -1, 2, 2])


def _span(shape: Array) -> float:
    """The share of its rectangle that lies between the shape's ends, along rows or columns."""
    gaps = [(side.argmax(axis=1) + side[:, ::-1].argmax(axis=1)).sum() for side in (shape, shape.T)]
    return float(1 - min(gaps) / shape.size)


def families(shapes: Array) -> list[Family]:
    """For each size that occurs, the shapes of about that size that lie clear of each other."""
    found = []
    for size in np.unique(np.round(np.log(shapes[:, 2:]) / _ALIKE), axis=0):
        size = np.exp(size * _ALIKE)
        like = shapes[(abs(shapes[:, 2:] - size) < _ALIKE * size + _ALIKE_MM).all(axis=1)]
        like = like[np.argsort(abs(like[:, 2:] - size).sum(axis=1), kind="stable")]
        boxes, votes = [], []
        while len(like):
            apart = (abs(like[:, :2] - like[0, :2]) / size).max(axis=1)
            boxes.append(np.median(like[apart < _MOST_OVERLAP], axis=0))
            votes.append((apart < _MOST_OVERLAP).sum())
            like = like[apart > 1 - _MOST_OVERLAP]
        order = np.argsort(votes)[::-1]
        family = Family(np.array(boxes)[order], np.array(votes)[order])
        firm = family.votes > _FIRM * np.median(votes)  # the gap between two boxes closes in a few tracings
        found += [family] if firm.all() else [family, Family(family.boxes[firm], family.votes[firm])]
    return found


def find_boxes(picture: Array, rect: Array, count: int, aspect: float) -> Array:
    """In reading order. There are `count` of them if the print can fairly be taken so. None is longer than `aspect`."""
    found = families(shapes_in(picture, rect, aspect))
    if count == 1:  # a detail of an icon is no box, nor is a box that has merged with its label
        found = [family for family in found if len(family.boxes) > 1 or (family.boxes[0, 2:] > rect[2:] / 2).any()]
        found = [family for family in found if _overhang(family.boxes, rect) < _ROUGH_MM] or found
    if not found:
        return _lone_icon(picture, rect, aspect)
    most = max(family.cover for family in found)
    crowded = [family for family in found if len(family.boxes) > count]
    right = [
        family
        for family in found
        if len(family.boxes) == count
        and family.cover > _PLAUSIBLE * most
        and not any(other.outnumbers(family) for other in crowded)
    ]
    choices = right or [family for family in found if len(family.boxes) != count and family.cover > _PLAUSIBLE * most]
    outermost = [family for family in choices if not any(other.frames(family) for other in choices)]
    return in_reading_order(max(outermost or found, key=lambda family: family.votes.sum()).boxes)


def with_lookalikes(picture: Array, rect: Array, boxes: Array) -> Array:
    """Also the boxes that look just like one of these, but whose outline is broken or has merged with the ground."""
    size = np.median(boxes[:, 2:], axis=0)
    part, corner = window(picture, rect, _ROUGH_MM + _GROUND_MM)
    part = cv2.GaussianBlur(part, (0, 0), _HALFTONE_MM * FINE_PPM)
    pixels = np.minimum((size + 2 * _GROUND_MM) * FINE_PPM, part.shape[::-1]).astype(int)
    starts = np.round((boxes[:_MOST_LOOKS, :2] + boxes[:_MOST_LOOKS, 2:] / 2 - corner) * FINE_PPM - (pixels - 1) / 2)
    starts = starts.astype(int).clip(0, part.shape[::-1] - pixels)
    looks = (part[y : y + pixels[1], x : x + pixels[0]] for x, y in starts)
    likeness = np.max([cv2.matchTemplate(part, look, cv2.TM_CCOEFF_NORMED) for look in looks], axis=0)
    alike = np.argwhere(likeness > _LOOKALIKE)[np.argsort(-likeness[likeness > _LOOKALIKE]), ::-1]
    for start in (alike + (pixels - 1) / 2) / FINE_PPM + corner - size / 2:
        if (abs(boxes[:, :2] - start) > (1 - _MOST_OVERLAP / 2) * size).any(axis=1).all():
            boxes = np.vstack([boxes, np.r_[start, size]])
    return in_reading_order(boxes)


def _overhang(boxes: Array, rect: Array) -> float:
    return float(np.c_[rect[:2] - boxes[:, :2], boxes[:, :2] + boxes[:, 2:] - rect[:2] - rect[2:]].max())


def _lone_icon(picture: Array, rect: Array, aspect: float) -> Array:
    """Some designs have a drawing to cross, with no box around it."""
    part, corner = window(picture, rect, 0)
    ys, xs = np.nonzero(part < int(part.max()) - _PRINT_STEP)
    size = np.array([np.ptp(xs), np.ptp(ys)]) / FINE_PPM if len(xs) else np.zeros(2)
    if size.min() < LEAST_SIDE_MM or size.max() > aspect * size.min():
        return np.zeros((0, 4))
    return np.r_[corner + np.array([xs.min(), ys.min()]) / FINE_PPM, size][None]


def in_reading_order(boxes: Array) -> Array:
    boxes = boxes[np.argsort(boxes[:, 1], kind="stable")]
    lines = np.cumsum(np.diff(boxes[:, 1], prepend=boxes[0, 1]) > boxes[:, 3] / 2)
    return boxes[np.lexsort((boxes[:, 0], lines))]
