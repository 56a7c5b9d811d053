"""The room that a sheet has for labels. None may cover a mark, a box or another label."""

from collections.abc import Sequence

import cv2
import numpy as np

from scorer._locate.images import PPM
from scorer._model.field import Kind
from scorer._model.page import Rect
from scorer._recognise.views import View
from scorer._report import photos
from scorer._report.overlays import bounds

_FAINT = 215  # grey; on a brightened sheet, what is darker may be pencil
_OVERSHOOT_MM = 1.0  # a mark may run this far out of its field
_FIRST_CHOICE = 0.004  # share of print; what a label's next place must save, so that like labels sit alike


class Room:
    """Pencil cannot be told from the print under it, so within a field all that is dark counts as a mark."""

    def __init__(self, view: View) -> None:
        self._dark = cv2.GaussianBlur(photos.brightened(view.shown), (3, 3), 0) < _FAINT
        self._taken, self._fields = np.zeros_like(self._dark), np.zeros_like(self._dark)
        for place in view.places:
            self._fields[_pixels(place.rect)] = True
            near = _pixels(bounds([place.rect], _OVERSHOOT_MM))
            self._taken[near] |= self._dark[near]
            if place.kind == Kind.BOX:  # so small that even a blank one must stay in full view
                self._taken[_pixels(place.rect)] = True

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
