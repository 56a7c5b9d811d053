"""Turns a lattice into a grid's 7×7 crossings, when its lines are all there and stop at its border."""

from __future__ import annotations

import cv2
import numpy as np

from scorer._vision.images import Array, lattice, project, resample
from scorer._vision.lattices import Cells

SIZE = 6
SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * SIZE  # a grid's corners, in cells
_LEAST_CELLS = 12
_STEP = 32  # pixels a cell, when lines are traced
_CORNERS = np.array([(0, 0), (0, 1), (1, 1), (1, 0)])


def cell_size(nodes: Array) -> float:
    return float(np.sqrt(cv2.contourArea(outline(nodes)))) / SIZE


def outline(nodes: Array) -> Array:
    return nodes[[0, 0, -1, -1], [0, -1, -1, 0]].astype(np.float32)


def as_grid(cells: Cells, ink: Array) -> Array | None:
    """A lattice may have lost a row to broken lines, or gained one from a box beside the grid."""
    places = np.array(list(cells))
    low, extent = places.min(axis=0), np.ptp(places, axis=0) + 1
    if extent.min() < SIZE - 1 or extent.max() > SIZE + 2 or len(cells) > SIZE**2 + 8:
        return None
    offsets = [range(min(0, n - SIZE), max(0, n - SIZE) + 1) for n in extent]
    for top, left in ((low[0] + r, low[1] + c) for r in offsets[0] for c in offsets[1]):
        inside = {
            (r - top, c - left): quad for (r, c), quad in cells.items() if 0 <= r - top < SIZE and 0 <= c - left < SIZE
        }
        if len(inside) >= max(_LEAST_CELLS, len(cells) - 7) and (nodes := _traced(_crossings(inside), ink)) is not None:
            return nodes
    return None


def _crossings(cells: Cells) -> Array:
    """Where no cell was found, a crossing follows the others of its row and its column."""
    sums, counts = np.zeros((SIZE + 1, SIZE + 1, 2)), np.zeros((SIZE + 1, SIZE + 1, 1))
    for place, quad in cells.items():
        rows, columns = (_CORNERS + place).T
        sums[rows, columns] += quad + np.sign(quad - quad.mean(axis=0)) * 1.5
        counts[rows, columns] += 1
    known, nodes = counts[..., 0] > 0, sums / np.maximum(counts, 1)
    ideal = lattice(np.arange(SIZE + 1.0), np.arange(SIZE + 1.0))
    matrix = cv2.findHomography(ideal[known], nodes[known])[0]
    if matrix is None:
        return nodes
    errors = np.where(known[..., None], project(np.linalg.inv(matrix), nodes) - ideal, 0)
    by_column = [np.median(e[k]) if k.any() else 0 for e, k in zip(errors[..., 0].T, known.T)]
    by_row = [np.median(e[k]) if k.any() else 0 for e, k in zip(errors[..., 1], known)]
    usual = lattice(np.array(by_column), np.array(by_row))
    known &= np.abs(errors - usual).max(axis=2) < 0.25
    return np.where(known[..., None], nodes, project(matrix, ideal + usual))


def straighten(photo: Array, nodes: Array, step: int) -> Array:
    """The grid with even cells of `step` pixels, and a cell's width around it."""
    padded = np.pad(nodes, ((2, 2), (2, 2), (0, 0)), mode="reflect", reflect_type="odd")
    return resample(photo, padded, step)[step // 2 : -step // 2, step // 2 : -step // 2]


def _lines(flat: Array) -> tuple[Array, Array, Array]:
    """For the lines that run across: each cell side's darkness and offset, and the darkness past each end."""
    reach = _STEP // 5
    strips = np.array([flat[(i + 1) * _STEP - reach : (i + 1) * _STEP + reach] for i in range(SIZE + 1)])
    widened = np.array([cv2.dilate(strip, np.ones((3, 1), np.uint8)) for strip in strips])
    shape = SIZE + 1, 2 * reach, SIZE + 2, _STEP
    darkness = np.percentile(widened.reshape(shape)[:, :, 1:-1, 4:-4], 30, axis=3)
    profile = np.median(strips.reshape(shape)[:, :, 1:-1], axis=3)
    weights = np.maximum(profile - 0.6 * profile.max(axis=1, keepdims=True), 0) + 1e-3
    offsets = (weights * (np.arange(2 * reach) + 0.5 - reach)[:, None]).sum(axis=1) / weights.sum(axis=1)
    past = [ends[:, :, _STEP * 2 // 5 : _STEP * 3 // 4] for ends in (widened, widened[:, :, ::-1])]
    return darkness.max(axis=1), offsets, np.percentile(past, 30, axis=3).max(axis=2)


def _traced(nodes: Array, ink: Array) -> Array | None:
    """The crossings moved onto the lines, or None when this is no 6×6 grid."""
    gaps = [np.linalg.norm(np.diff(nodes, axis=axis), axis=2) for axis in (0, 1)]
    if not np.isfinite(nodes).all() or any(gap.max() > 2.4 * gap.min() for gap in gaps):
        return None
    flat = straighten(ink, nodes, _STEP)
    moves = []
    for axis, picture in enumerate((flat, flat.T)):
        darkness, offsets, past = _lines(picture)
        usual = np.percentile(darkness, 40)
        present = darkness > max(3, 0.3 * usual)
        runs_on = (past > 0.72 * np.median(darkness, axis=1)).sum(axis=1).max() >= SIZE - 1
        if present.mean() < 0.8 or present.sum(axis=1).min() < SIZE // 2 or runs_on:
            return None
        weights, offsets = np.pad(present, ((0, 0), (1, 1))), np.pad(offsets * present, ((0, 0), (1, 1)))
        move = (offsets[:, 1:] + offsets[:, :-1]) / np.maximum(1, weights[:, 1:] + 1.0 * weights[:, :-1]) / _STEP
        moves.append((move.T if axis else move)[..., None] * np.gradient(nodes, axis=axis))
    return nodes + sum(moves)
