"""Notices that a learned page was put whole boxes from its place, or turned over: like boxes match there too."""

from itertools import product

import cv2
import numpy as np

from scorer._locate.align import Alignment
from scorer._locate.images import halve
from scorer._locate.learned.relief import FLAT, relief
from scorer._locate.patches import MATCH_PPM, PATCH_MM, Patches
from scorer._model.photo import Array

_REACH = 0.4  # share of the page's longer side
_TELLING = 6  # print that does not match counts so much more than that which does
_BOLD = 95  # the percentile of the blank's relief at which the photo's is cut off
_SAME_PLACE_MM = 2.5


def better_place(photo: Array, patches: Patches, alignment: Alignment) -> Array | None:
    """Where the patches' centres match better all together, as points of the page as it is aligned now.

    It works at one pixel a millimetre.
    """
    frame, reach = np.array(patches.frame), int(_REACH * max(patches.frame))
    blank = halve(patches.expected) - np.float32(FLAT)
    most = np.percentile(abs(blank), _BOLD) + 1
    seen = (relief(alignment.warp.rectify(photo, patches.frame, 1, reach), 1) - np.float32(FLAT)).clip(-most, most)
    weights, usual = np.ones_like(blank), np.percentile(alignment.scores, 67)
    for (x, y), score in zip((patches.corners // MATCH_PPM).tolist(), alignment.scores):
        part = weights[y : y + PATCH_MM, x : x + PATCH_MM]
        np.maximum(part, 1 + _TELLING * (1 - max(score, 0) / max(usual, 0.1)), out=part)
    blank = (blank - blank.mean()) * weights
    ways = np.array(list(product((1, -1), repeat=2)))
    matches = np.array(
        [
            cv2.matchTemplate(seen.astype(np.float32), blank[::down, ::across].copy(), cv2.TM_CCORR)
            for across, down in ways
        ]
    )
    way, y, x = np.unravel_index(matches.argmax(), matches.shape)
    shift = np.array([x, y]) - reach
    if way == 0 and abs(shift).max() < _SAME_PLACE_MM:
        return None
    return (patches.centres - frame / 2) * ways[way] + frame / 2 + shift
