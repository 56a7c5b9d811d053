"""How a sheet lies in a photo: a homography for its plane, and a smooth displacement for its curl and folds."""

from typing import NamedTuple

import cv2
import numpy as np

from scorer._locate.images import lattice, project, resample
from scorer._model.page import Point
from scorer._model.photo import Array

NOISE_MM = 0.22  # how far a matched point is usually off
_MESH_MM = 4  # between the points that are mapped exactly
_COARSER = 3  # the displacement is smooth, and dearer than the homography, so it takes every third of those
_CAMERA_MM = 1000  # perspective as from this distance must fit a millimetre better to be believed


class Bending(NamedTuple):
    """How far paper usually strays from flat, and over what length, in millimetres."""

    height: float
    length: float

    def covariance(self, a: Array, b: Array) -> Array:
        """Of the displacements at two sets of points. It is Matérn's: smooth, but it can follow a fold."""
        distance = np.abs(a[:, None, 0] - b[:, 0] + 1j * (a[:, None, 1] - b[:, 1])) * (3**0.5 / self.length)
        return self.height**2 * (1 + distance) * np.exp(-distance)


CURLED, CREASED = Bending(3.0, 110.0), Bending(15.0, 150.0)


class Warp(NamedTuple):
    """From the paper to the photo: a smooth displacement (a Gaussian process), then a homography."""

    matrix: Array
    anchors: Array
    weights: Array
    bending: Bending = CURLED

    def displacement(self, points: Array) -> Array:
        return (self.bending.covariance(points.reshape(-1, 2), self.anchors) @ self.weights).reshape(points.shape)

    def to_photo(self, points: Array) -> Array:
        return project(self.matrix, points + self.displacement(points))

    def rectify(self, photo: Array, frame: Point, ppm: int, margin: int = 0) -> Array:
        """A frame of this width and height, and `margin` millimetres around it."""
        coarse = _COARSER * _MESH_MM
        counts = [-(-int(side + 2 * margin) // coarse) + 2 for side in frame]
        bends = self.displacement(lattice(*((np.arange(n) - 0.5) * coarse - margin for n in counts)))
        bends = cv2.resize(bends, None, fx=_COARSER, fy=_COARSER, interpolation=cv2.INTER_CUBIC)[2:-2, 2:-2]
        mesh = lattice(*((np.arange(n) - 0.5) * _MESH_MM - margin for n in bends.shape[1::-1]))
        rectified = resample(photo, project(self.matrix, mesh + bends), _MESH_MM * ppm)
        return rectified[: int(frame[1] + 2 * margin) * ppm, : int(frame[0] + 2 * margin) * ppm]


def bent(matrix: Array, on_paper: Array, in_photo: Array, noise: Array | float = NOISE_MM) -> Warp:
    """The homography, with the displacement that takes these points to their places in the photo."""
    kernel = CURLED.covariance(on_paper, on_paper) + noise**2 * np.eye(len(on_paper))
    return Warp(matrix, on_paper, np.linalg.inv(kernel) @ (project(np.linalg.inv(matrix), in_photo) - on_paper))


def plane(on_paper: Array, in_photo: Array) -> Array:
    """A homography that stays tame where the points lie in one strip or corner, and say little of the perspective."""
    here, there = on_paper.mean(axis=0), in_photo.mean(axis=0)
    scale = np.linalg.norm(in_photo - there) / np.linalg.norm(on_paper - here)
    source, target = np.c_[on_paper - here, np.ones(len(on_paper))], (in_photo - there) / scale
    nothing = np.zeros_like(source)
    across = np.c_[source, nothing, -target[:, :1] * source[:, :2]]
    down = np.c_[nothing, source, -target[:, 1:] * source[:, :2]]
    tame = np.c_[np.zeros((2, 6)), np.eye(2) * _CAMERA_MM]
    terms = np.linalg.lstsq(np.vstack([across, down, tame]), np.r_[target.T.ravel(), 0, 0], rcond=None)[0]
    before, after = np.c_[np.eye(3, 2), np.r_[-here, 1]], np.c_[np.eye(3, 2) * scale, np.r_[there, 1]]
    return after @ np.r_[terms, 1].reshape(3, 3) @ before
