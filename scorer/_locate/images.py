"""Array types and small image helpers that the locating and recognising stages share."""

import cv2
import numpy as np

from scorer._model.photo import Array

PPM = 4  # pixels a millimetre in a rectified sheet
PAPER = 200  # the value of clean paper after evening the light; glare has room above it
COMPASS = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y])  # the eight directions
_HALVE_OVER, _KEEP_OVER = 1.8, 0.95  # times the wanted size; below the first, one linear resize loses no thin line
_DARKEST_PAPER = 8  # grey level; darker pixels would turn grain into ink
_LEAST_BOX_FILL, _LEAST_HULL_FILL = 0.55, 0.85  # how much of its bounding box, and of its four corners, a shape covers
_HALVE_DENSITY, _BLUR_DENSITY = 1.75, 1.3  # photo pixels a sample, past which thin lines would fall between samples
_BLUR = 0.4  # sigma, in samples
_MARGIN = 4  # pixels that interpolation and blur may need round a mesh


def shrink(image: Array, longest: int) -> tuple[Array, float]:
    """A copy whose longer side is about `longest` at most, and its scale. Halving alone is quickest."""
    scale = 1.0
    while max(image.shape[:2]) > _HALVE_OVER * longest and min(image.shape[:2]) > 1:
        image, scale = halve(image), scale / 2
    if (rest := longest / max(image.shape[:2])) < _KEEP_OVER:
        size = max(1, round(image.shape[1] * rest)), max(1, round(image.shape[0] * rest))
        return cv2.resize(image, size, interpolation=cv2.INTER_LINEAR), scale * rest
    return image, scale


def halve(image: Array) -> Array:
    height, width = image.shape[0] // 2, image.shape[1] // 2
    return cv2.resize(image[: height * 2, : width * 2], (width, height), interpolation=cv2.INTER_AREA)


def closed(image: Array, size: int) -> Array:
    """The image without dark things narrower than `size`. Unlike a blur, this keeps a shadow's edge."""
    return cv2.morphologyEx(image, cv2.MORPH_CLOSE, np.ones((size | 1, size | 1), np.uint8))


def ink_of(image: Array, stroke: int) -> Array:
    """How much darker than the paper around it each pixel is: 0 for paper, PAPER for black."""
    paper = closed(cv2.blur(image, (3, 3)), stroke)
    return cv2.divide(cv2.subtract(paper, image), np.maximum(paper, _DARKEST_PAPER), scale=PAPER)


def project(matrix: Array, points: Array) -> Array:
    """Applies a homography to points of any leading shape."""
    moved = points @ matrix[:, :2].T + matrix[:, 2]
    return moved[..., :2] / moved[..., 2:]


def lattice(xs: Array, ys: Array) -> Array:
    """All points, as rows × columns × (x, y)."""
    return np.stack(np.meshgrid(xs, ys), axis=-1)


def linked_sets(linked: Array) -> list[Array]:
    """The indices of each set that this matrix joins, directly or through others. Each is linked to itself."""
    labels = np.arange(len(linked))
    while len(labels) and (labels != (merged := np.where(linked, labels, len(labels)).min(axis=1))).any():
        labels = merged
    return [np.flatnonzero(labels == label) for label in np.unique(labels)]


def quadrilateral(contour: Array, fill: float, aspect: float) -> Array | None:
    """A contour's four corners, clockwise, if it covers `fill` of them and is no longer than `aspect`."""
    hull = cv2.convexHull(contour)
    _, (width, height), _ = cv2.minAreaRect(hull)
    area = cv2.contourArea(hull)
    if len(hull) < 4 or area < _LEAST_BOX_FILL * width * height or max(width, height) > aspect * min(width, height):
        return None
    try:
        corners = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
    except cv2.error:  # it finds no quadrilateral around some slivers
        return None
    signed = cv2.contourArea(corners, oriented=True)
    if len(corners) != 4 or area < _LEAST_HULL_FILL * abs(signed) or cv2.contourArea(contour) < fill * abs(signed):
        return None
    return corners if signed > 0 else corners[::-1]


def resample(photo: Array, mesh: Array, step: int) -> Array:
    """The picture whose every `step`th pixel comes from `mesh`. The mesh reaches half a step past each side."""
    middle = mesh[len(mesh) // 2, mesh.shape[1] // 2 - 1 :]
    density = float(np.linalg.norm(middle[1] - middle[0])) / step
    size = np.array(photo.shape[::-1])
    low = np.clip(mesh.min(axis=(0, 1)) - _MARGIN, 0, size - 2).astype(int)
    high = np.clip(mesh.max(axis=(0, 1)) + _MARGIN, low + 2, size).astype(int)
    photo, mesh = photo[low[1] : high[1], low[0] : high[0]], mesh - low
    while density > _HALVE_DENSITY and min(photo.shape) > 3:
        photo, mesh, density = halve(photo), (mesh - 0.5) / 2, density / 2
    if density > _BLUR_DENSITY:
        photo = cv2.GaussianBlur(photo, (3, 3), _BLUR * density)
    maps = cv2.resize(mesh.astype(np.float32), None, fx=step, fy=step)[step:-step, step:-step]
    return cv2.remap(photo, maps, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # type: ignore[call-overload]
