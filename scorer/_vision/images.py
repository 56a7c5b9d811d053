"""Array types and small image helpers that the vision modules share."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

PPM = 4  # pixels a millimetre in a flattened sheet
PAPER = 200  # the value of clean paper after evening the light; glare has room above it


def shrink(image: Array, longest: int) -> tuple[Array, float]:
    """A copy whose longer side is at most `longest`, and its scale."""
    scale = min(1.0, longest / max(image.shape[:2]))
    if scale == 1:
        return image, scale
    size = max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale))
    while image.shape[1] >= 2 * size[0] and image.shape[0] >= 2 * size[1]:
        image = halve(image)
    return cv2.resize(image, size, interpolation=cv2.INTER_LINEAR), scale


def halve(image: Array) -> Array:
    height, width = image.shape[0] // 2, image.shape[1] // 2
    return cv2.resize(image[: height * 2, : width * 2], (width, height), interpolation=cv2.INTER_AREA)


def closed(image: Array, size: int) -> Array:
    """The image without dark things narrower than `size`. Unlike a blur, this keeps a shadow's edge."""
    return cv2.morphologyEx(image, cv2.MORPH_CLOSE, np.ones((size | 1, size | 1), np.uint8))


def ink_of(image: Array, stroke: int) -> Array:
    """How much darker than the paper around it each pixel is: 0 for paper, PAPER for black."""
    paper = closed(cv2.blur(image, (3, 3)), stroke)
    return cv2.divide(cv2.subtract(paper, image), np.maximum(paper, 8), scale=PAPER)


def project(matrix: Array, points: Array) -> Array:
    """Applies a homography to points of any leading shape."""
    moved = points @ matrix[:, :2].T + matrix[:, 2]
    return moved[..., :2] / moved[..., 2:]


def lattice(xs: Array, ys: Array) -> Array:
    """All points, as rows × columns × (x, y)."""
    return np.stack(np.meshgrid(xs, ys), axis=-1)
