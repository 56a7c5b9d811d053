"""Tries the locator on blank pages: whether it can find one, and whether it would take one for another."""

import cv2
import numpy as np

from scorer._io.kitfile import LearnedPage
from scorer._learn.straighten import rect_in_mm
from scorer._locate.images import PPM, project
from scorer._locate.learned import fit as learned_fit
from scorer._locate.learned.search import Pattern, search
from scorer._locate.patches import MATCH_PPM
from scorer._model.photo import Array

_TRIAL = np.array([[0.62, -0.36, 520], [0.36, 0.62, 60], [0, 6e-5, 1]])  # turned by 30°, smaller, and leaning away
_TRIAL_PIXELS = (1300, 1200)
_MOST_MISS_MM = 2
_PRINT, _SAME_PRINT = 10, 0.5  # the least relief of print, and the correlation of a patch with its like
_TWINS = 0.72  # share of the print that matches


def recognisable(picture: Array) -> bool:
    """Whether the page is found in a made-up photo of it. One that looks the same upside down is not."""
    pattern = Pattern(picture)
    photo = cv2.warpPerspective(picture, _TRIAL, _TRIAL_PIXELS, borderValue=(255,))
    for find in search(cv2.GaussianBlur(photo, (0, 0), 1), [pattern]):
        points = find.alignment.patches
        back = project(np.linalg.inv(_TRIAL), find.alignment.warp.to_photo(points)) / PPM
        return bool(np.median(np.linalg.norm(back - points, axis=1)) < _MOST_MISS_MM) and not _symmetric(pattern)
    return False


def _symmetric(pattern: Pattern) -> bool:
    """Whether its print matches itself when it is turned by half about its middle."""
    patches = pattern.patches
    middle = np.argwhere(abs(patches.expected - np.int16(128)) > _PRINT).mean(axis=0)[::-1] / MATCH_PPM
    turned = learned_fit.spread(pattern.picture, patches, patches.centres, (2 * middle - patches.centres) * PPM)
    return bool(turned and (turned.alignment.scores > _SAME_PRINT).all())


def in_frame_of(earlier: LearnedPage, page: LearnedPage) -> LearnedPage | None:
    """The page laid exactly over an earlier one that it hardly differs from, so that the difference stands out."""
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
