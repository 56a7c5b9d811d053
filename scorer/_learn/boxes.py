"""Finds the boxes within a rough rectangle: the family of like shapes that covers most of it."""

from typing import NamedTuple

import cv2
import numpy as np

from scorer._learn.straighten import FINE_PPM
from scorer._learn.tracing import Shapes, ends, holds, middles, window
from scorer._model.photo import Array

FIGURE_ASPECT = 1.9  # the stricter it is, the fewer words pass for boxes
_ROUGH_MM = 2.2  # a box should stick out of the rough rectangle by no more than this
_ALIKE, _ALIKE_MM = 0.07, 0.4  # sides that differ by no more than this share and this length are the same
_MOST_OVERLAP = 0.25  # of a side; a thick line belongs to the boxes on both sides of it
_RIVAL, _PLAUSIBLE = 0.68, 0.4  # shares of another family's cover
_FIRM = 0.4  # share of the usual votes that a real box gets
_FLUKE = 2  # so few votes also go to the halo around a box
_LOOKALIKE = 0.75  # correlation with a traced box; the gap at the end of a row of touching boxes reaches 0.68
_MOST_LOOKS = 12
_GROUND_MM, _HALFTONE_MM = 0.7, 0.3  # the margin of a box's look, and the blur that evens its tint
_MOST_ICONS = 4  # in one box
_LEAST_FIGURE_MM, _CLEAR_MM = 4.0, 1.6
_LOOK, _SAME_FIGURE = (16, 16), 0.85  # pixels in which figures are compared, and their correlation
_PRINT_STEP = 40  # grey levels by which an icon differs from what is around it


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
        within = holds(self.boxes, other.boxes[:, None])
        return len(other.boxes) <= _MOST_ICONS * len(self.boxes) and bool(within.any(axis=1).all())

    def outnumbers(self, other: "Family") -> bool:
        """Whether it has a further box that is about as sure as the other's are, and covers about as much."""
        return self.cover > _RIVAL * other.cover and self.votes[len(other.boxes)] > _FIRM * np.median(other.votes)


def cover(boxes: Array) -> float:
    return float(boxes[:, 2:].prod(axis=1).sum())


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


def find_boxes(picture: Array, rect: Array, shapes: Shapes, count: int, figures: bool) -> Array:
    """In reading order. There are `count` of them if the print can fairly be taken so.

    With `figures`, a drawing that is there to be crossed is a box too.
    """
    found = [
        family
        for family in families(shapes.rects)
        if are_among(family.boxes, shapes.rects[shapes.neat])
        or (figures and are_among(family.boxes, shapes.rects[shapes.sharp]) and _are_figures(picture, family.boxes))
    ]
    if count == 1:  # a detail of an icon is no box, nor is a box that has merged with its label
        found = [family for family in found if len(family.boxes) > 1 or (family.boxes[0, 2:] > rect[2:] / 2).any()]
        found = [family for family in found if _overhang(family.boxes, rect) < _ROUGH_MM] or found
    if not found:
        return _lone_icon(picture, rect) if figures and count == 1 else np.zeros((0, 4))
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


def are_among(boxes: Array, traced: Array) -> bool:
    """Whether most of them are. Icons and artwork spoil the outlines of some."""
    same = abs(boxes[:, None] - traced).max(axis=2) < _MOST_OVERLAP * boxes[:, 2:].min()
    return bool(same.any(axis=1).mean() >= 0.5)


def _are_figures(picture: Array, boxes: Array) -> bool:
    """Unlike the words of a line, figures in a row look alike, and unlike a letter, one figure stands clear."""
    if boxes[:, 2:].min() < _LEAST_FIGURE_MM:
        return False
    if len(boxes) == 1:
        return _stands_clear(picture, boxes[0])
    looks = [cv2.resize(window(picture, box, 0)[0], _LOOK, interpolation=cv2.INTER_AREA).ravel() for box in boxes]
    likeness = np.corrcoef(np.array(looks) + np.arange(np.prod(_LOOK)) % 2)  # a plain look would have no correlation
    return bool(np.median(np.sort(likeness, axis=1)[:, -2]) > _SAME_FIGURE)


def _stands_clear(picture: Array, figure: Array) -> bool:
    """Whether there is plain ground all round it, or all round but for a label on one side."""
    part, gap = window(picture, figure, _CLEAR_MM)[0], round(_CLEAR_MM * FINE_PPM / 2)
    sides = (part[:gap], part[-gap:], part[:, :gap], part[:, -gap:])
    return sum(np.ptp(side) > 2 * _PRINT_STEP for side in sides) <= 1


def with_lookalikes(picture: Array, rect: Array, boxes: Array) -> Array:
    """Also the boxes that look just like one of these, but whose outline is broken or has merged with the ground."""
    size = np.median(boxes[:, 2:], axis=0)
    part, corner = window(picture, rect, _ROUGH_MM + _GROUND_MM)
    part = cv2.GaussianBlur(part, (0, 0), _HALFTONE_MM * FINE_PPM)
    pixels = np.minimum((size + 2 * _GROUND_MM) * FINE_PPM, part.shape[::-1]).astype(int)
    starts = np.round((middles(boxes[:_MOST_LOOKS]) - corner) * FINE_PPM - (pixels - 1) / 2)
    starts = starts.astype(int).clip(0, part.shape[::-1] - pixels)
    looks = (part[y : y + pixels[1], x : x + pixels[0]] for x, y in starts)
    likeness = np.max([cv2.matchTemplate(part, look, cv2.TM_CCOEFF_NORMED) for look in looks], axis=0)
    alike = np.argwhere(likeness > _LOOKALIKE)[np.argsort(-likeness[likeness > _LOOKALIKE]), ::-1]
    for start in (alike + (pixels - 1) / 2) / FINE_PPM + corner - size / 2:
        if (abs(boxes[:, :2] - start) > (1 - _MOST_OVERLAP / 2) * size).any(axis=1).all():
            boxes = np.vstack([boxes, np.r_[start, size]])
    return in_reading_order(boxes)


def _overhang(boxes: Array, rect: Array) -> float:
    return float(np.c_[rect[:2] - boxes[:, :2], ends(boxes) - ends(rect)].max())


def _lone_icon(picture: Array, rect: Array) -> Array:
    """Some designs have a drawing to cross, with no box around it."""
    part, corner = window(picture, rect, 0)
    ys, xs = np.nonzero(part < int(part.max()) - _PRINT_STEP)
    size = np.array([np.ptp(xs), np.ptp(ys)]) / FINE_PPM if len(xs) else np.zeros(2)
    if size.min() < _LEAST_FIGURE_MM or size.max() > FIGURE_ASPECT * size.min():
        return np.zeros((0, 4))
    icon = np.r_[corner + np.array([xs.min(), ys.min()]) / FINE_PPM, size]
    return icon[None] if _stands_clear(picture, icon) else np.zeros((0, 4))


def reading_order(boxes: Array) -> Array:
    order = np.argsort(middles(boxes)[:, 1], kind="stable")
    lines = np.cumsum(np.diff(middles(boxes)[order, 1], prepend=0) > boxes[order, 3] / 2)
    return order[np.lexsort((boxes[order, 0], lines))]


def in_reading_order(boxes: Array) -> Array:
    return boxes[reading_order(boxes)]
