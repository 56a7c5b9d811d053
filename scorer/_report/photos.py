"""A flattened sheet as people are shown it. It is made from pixels alone, so it holds no metadata."""

import cv2
import numpy as np

from scorer._vision.crops import tone_of
from scorer._vision.images import PAPER, PPM, Array

_CURVE = (np.minimum(np.arange(256) / (0.97 * PAPER), 1) ** 1.4 * 252).astype(np.uint8)  # white paper, darker pencil


def brightened(flat: Array) -> Array:
    return cv2.LUT(tone_of(flat), _CURVE)


def jpeg(flat: Array) -> bytes:
    return cv2.imencode(".jpg", brightened(flat), [cv2.IMWRITE_JPEG_QUALITY, 78])[1].tobytes()


def size_mm(flat: Array) -> tuple[float, float]:
    return flat.shape[1] / PPM, flat.shape[0] / PPM
