"""The room that a sheet has for labels. None may cover a mark, a box or another label."""

from collections.abc import Iterable, Sequence
from typing import Self

import cv2
import numpy as np

from scorer._locate.images import PPM
from scorer._model.field import Kind
from scorer._model.page import Rect
from scorer._model.photo import Array
from scorer._recognise.views import View
from scorer._report import photos
from scorer._report.overlays import bounds

_FAINT = 215  # grey; on a brightened sheet, what is darker may be pencil
_OVERSHOOT_MM = 1.0  # a mark may run this far out of its field
_ROOMY_MM = 20.0  # a field this wide and high has a corner to spare
_FIRST_CHOICE = 0.004  # share of print; what a label's next place must save, so that like labels sit alike


class Room:
    """Pencil cannot be told from the print under it, so within a field all that is dark counts as a mark."""

    def __init__(self, dark: Array, fields: Iterable[Rect], kept_clear: Iterable[Rect]) -> None:
        self._dark, self._taken, self._fields = dark, np.zeros_like(dark), np.zeros_like(dark)
        for rect in fields:
            self._fields[_pixels(rect)] = True
            near = _pixels(bounds([rect], _OVERSHOOT_MM))
            self._taken[near] |= dark[near]
        for rect in kept_clear:
            self._taken[_pixels(rect)] = True

    @classmethod
    def on_photo(cls, view: View) -> Self:
        """A box is so small that even a blank one must stay in full view."""
        dark = cv2.GaussianBlur(photos.brightened(view.shown), (3, 3), 0) < _FAINT
        return cls(dark, (p.rect for p in view.places), (p.rect for p in view.places if p.kind == Kind.BOX))

    @classmethod
    def around(cls, fields: Sequence[Rect], written: Iterable[Rect], frame: Rect) -> Self:
        """Within the frame, and off each `written` field that is too small to hold both a label and a mark."""
        x, y, width, height = frame
        outside = (0, 0, x, y + height), (0, 0, x + width, y)
        small = (rect for rect in written if 0 < min(rect[2:]) < _ROOMY_MM)
        return cls(np.zeros((round((y + height) * PPM), round((x + width) * PPM)), bool), fields, (*outside, *small))

    def take(self, rects: Sequence[Rect], own: Sequence[Rect], nearest: bool = False) -> Rect | None:
        """Of those that are free, the one that covers least print, or with `nearest` the first.

        The label is about the fields `own`, and would mislead in any other.
        """
        free = [rect for rect in rects if self._is_free(rect) and not self._strays(rect, own)]
        if not free:
            return None
        costs = [self._dark[_pixels(rect)].mean() + _FIRST_CHOICE * rank for rank, rect in enumerate(free)]
        chosen = free[0 if nearest else int(np.argmin(costs))]
        self._taken[_pixels(chosen)] = True
        return chosen

    def _strays(self, rect: Rect, own: Sequence[Rect]) -> bool:
        x, y = rect[0] + rect[2] / 2, rect[1] + rect[3] / 2
        is_at_home = any(0 <= x - left <= width and 0 <= y - top <= height for left, top, width, height in own)
        return not is_at_home and bool(self._fields[_pixels(rect)].any())

    def _is_free(self, rect: Rect) -> bool:
        x, y, width, height = rect
        rows, columns = self._taken.shape
        on_sheet = min(x, y) >= 0 and (x + width) * PPM < columns and (y + height) * PPM < rows
        return on_sheet and not self._taken[_pixels(rect)].any()


def _pixels(rect: Rect) -> tuple[slice, slice]:
    x, y, width, height = rect
    left, top, right, bottom = (max(0, round(length * PPM)) for length in (x, y, x + width, y + height))
    return slice(top, bottom), slice(left, right)
