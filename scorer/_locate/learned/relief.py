"""A learned page and a photo of it, in the form in which they are compared."""

from functools import partial

import cv2
import numpy as np

from scorer._locate.align import PHOTO_BLUR
from scorer._locate.images import PPM, halve
from scorer._locate.patches import MATCH_PPM, PATCH_MM, Patches, useful_corners
from scorer._model.photo import Array

FLAT = 128  # the relief of bare paper
LEAST_RELIEF = 14  # that a photo keeps where the blank has no print
_STRIDE_MM, _LEAST_PRINT = 19, 450  # of a learned page's patches
_MOST_PATCHES = 170  # as on A4; a page that was enlarged for its small boxes needs no more
_NEARBY_MM = 15  # print is looked for within a square of this side
_RELIEF_MM = 6  # each pixel is compared with a square of this side
_DARK_FLOOR = 12  # grey levels; keeps the grain of dark print small
_HALF_RELIEF = 0.25  # a change by this share gives half of the full relief, so pale print counts beside black


def relief(picture: Array, ppm: int = MATCH_PPM) -> Array:
    """Each pixel against those around it. Unlike strokes, this shows tints and white on dark."""
    around = cv2.blur(picture, (_RELIEF_MM * ppm | 1,) * 2) + np.float32(_DARK_FLOOR)
    change = (cv2.GaussianBlur(picture, (3, 3), PHOTO_BLUR) + np.float32(_DARK_FLOOR)) / around - 1
    return (FLAT + (FLAT - 1) * change / (abs(change) + _HALF_RELIEF)).astype(np.uint8)


def tamed_relief(expected: Array, rectified: Array) -> Array:
    """No bolder than the blank's nearby, or pencil would drown pale lines. `rectified` may have a margin."""
    expected = np.pad(expected, (len(rectified) - len(expected)) // 2, mode="edge")
    nearby = np.ones((_NEARBY_MM * MATCH_PPM | 1,) * 2, np.uint8)
    most = np.maximum(cv2.dilate(cv2.absdiff(expected, np.full_like(expected, FLAT)), nearby), LEAST_RELIEF)
    return np.minimum(np.maximum(relief(rectified), FLAT - most), FLAT - 1 + most)


def learned_patches(picture: Array) -> Patches:
    small, frame = halve(picture), (picture.shape[1] / PPM, picture.shape[0] / PPM)
    stride = min(PATCH_MM, max(_STRIDE_MM, round((frame[0] * frame[1] / _MOST_PATCHES) ** 0.5)))
    corners = useful_corners(cv2.blur(small, (3, 3)), stride, _LEAST_PRINT)  # a scan's halftone is none
    expected = relief(small)
    return Patches(frame, expected, corners, partial(tamed_relief, expected))
