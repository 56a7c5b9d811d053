"""Detects single fiducials with OpenCV's ArUco detector, which takes our code as a custom dictionary."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from scorer._model import codes
from scorer._model.codes import Identity
from scorer._model.photo import Array

_SIDE = codes.MODULES - 2  # bits
_SMALLEST_SIDE = 12  # pixels
_WINDOW = 31  # pixels round a point that set its threshold; each further size would cost a whole pass
_PIXELS_A_MODULE, _MODULE_MARGIN = 8, 0.25  # how a square is sampled: the margin is left out, since blur spoils it
_CORNER_ORDER = {False: [0, 1, 2, 3], True: [0, 3, 2, 1]}  # by whether the photo is mirrored


class Hit(NamedTuple):
    identity: Identity
    position: int
    corners: Array  # in the photo, from the fiducial's own top left, clockwise on the paper


class Detector:
    """Finds these fiducials, each an identity and a position, in plain and in mirrored pictures."""

    def __init__(self, keys: Sequence[tuple[Identity, int]], wrong_bits: int) -> None:
        self.keys, self._wrong_bits = keys, wrong_bits
        words = np.array([codes.fiducial_word(*key) for key in keys])
        self.bits = (words[:, None] >> np.arange(_SIDE**2)[::-1] & 1).reshape(-1, _SIDE, _SIDE).astype(np.uint8)
        self._bytes = byte_list(np.concatenate([self.bits, self.bits.transpose(0, 2, 1)]))

    def find(self, picture: Array) -> list[Hit]:
        if min(picture.shape) < 2 * _SMALLEST_SIDE:
            return []
        parameters = cv2.aruco.DetectorParameters()
        parameters.adaptiveThreshWinSizeMin = parameters.adaptiveThreshWinSizeMax = _WINDOW
        parameters.minMarkerPerimeterRate = 4 * _SMALLEST_SIDE / max(picture.shape)
        parameters.perspectiveRemovePixelPerCell = _PIXELS_A_MODULE
        parameters.perspectiveRemoveIgnoredMarginPerCell = _MODULE_MARGIN
        parameters.errorCorrectionRate = 1.0
        dictionary = cv2.aruco.Dictionary(self._bytes, _SIDE, self._wrong_bits)
        squares, ids, _ = cv2.aruco.ArucoDetector(dictionary, parameters).detectMarkers(picture)
        entries = (divmod(int(entry), len(self.keys)) for entry in np.ravel(ids))
        return [
            Hit(*self.keys[index], square.reshape(4, 2)[_CORNER_ORDER[bool(mirrored)]])
            for square, (mirrored, index) in zip(squares, entries)
        ]


def byte_list(bits: Array) -> Array:
    """`cv2.aruco.Dictionary.getByteListFromBits` for many squares at once: calling it for each is slow in a browser."""
    turns = np.stack([np.rot90(bits, k, (1, 2)).reshape(len(bits), -1) for k in range(4)], axis=1)
    packed = np.packbits(turns, axis=2)
    packed[..., -1] >>= -turns.shape[2] % 8
    return packed.reshape(len(bits), -1, 4)
