"""Lays a blank page over an earlier one that it hardly differs from, such as B's sheet over A's."""

import numpy as np

from scorer._io.kitfile import LearnedPage
from scorer._learn.straighten import rect_in_mm
from scorer._locate.images import PPM
from scorer._locate.learned.search import Pattern, search

_TWINS = 0.72  # share of the print that matches


def in_frame_of(earlier: LearnedPage, page: LearnedPage) -> LearnedPage | None:
    """Then their difference stands out. None when they are no twins."""
    if len(earlier.places) != len(page.places):
        return None
    pattern = Pattern(earlier.picture)
    find = next((find for find in search(page.picture, [pattern]) if find.matched > _TWINS), None)
    if find is None:
        return None
    warp, places = find.alignment.warp, []
    for place in page.places:
        rect = rect_in_mm(np.linalg.inv(warp.matrix), np.array(place.rect) * PPM - [0.5, 0.5, 0, 0])
        x, y = rect[:2] - warp.displacement(rect[None, :2] + rect[2:] / 2)[0]
        places.append(place._replace(rect=(x, y, *(rect[2:] * (np.array(place.rect[2:]) > 0)))))
    return LearnedPage(page.sheet, places, warp.rectify(page.picture, pattern.patches.frame, PPM))
