"""Turns a lattice into a grid's 7×7 crossings, when its lines are all there and stop at its border."""

from __future__ import annotations

import cv2
import numpy as np

from scorer._locate.grids.lattices import Cells
from scorer._locate.images import lattice, project, resample
from scorer._model.photo import Array

SIZE = 6
SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * SIZE  # a grid's corners, in cells
_IDEAL = lattice(np.arange(SIZE + 1.0), np.arange(SIZE + 1.0))
_LEAST_CELLS = 12  # whole cells that place a grid
_MOST_SPARE_CELLS = 7  # of a lattice, outside the grid: a row of boxes beside it, and one more
_HALF_LINE = 1.5  # pixels from a cell's inside to the middle of its lines
_LEAST_GAP, _MOST_UNEVEN = 4, 2.6  # pixels between two lines, and the widest gap against the narrowest
_PULL, _STIFFNESS = 0.25, 0.12  # a traced line's cost for straying as far as it may, and for a step of one pixel
_CLEAR_OF_LINES = 7  # pixels from a cell's sides, where its inside begins
_INNER_LINE = 0.6  # of the palest grid line's ink: a line this dark inside the cells means a finer grid
_ALL_ALONG, _MOSTLY_ALONG = 15, 30  # percentiles of the ink along a line, which digits cannot raise
_LEAST_INK, _LEAST_SHARE = 3, 0.13  # of a cell's side, alone and against the usual; outlined pieces dwarf pale print
_USUAL = 40  # percentile of the sides, below those that are outlined
_LEAST_PRESENT, _LEAST_IN_A_LINE = 0.8, 4  # the share of all sides that must show, and how many of each line's six
_RUNS_ON = 0.72  # of a line's ink: with more past the border, the grid is part of a larger one
_STEP = 32  # pixels a cell, when lines are traced
_WANDER = 12  # pixels that a line may stray from where it is expected
_STRIDE = 8  # pixels between two points of a traced line
_CORNERS = np.array([(0, 0), (0, 1), (1, 1), (1, 0)])


def cell_size(nodes: Array) -> float:
    return float(np.sqrt(cv2.contourArea(outline(nodes)))) / SIZE


def outline(nodes: Array) -> Array:
    return nodes[[0, 0, -1, -1], [0, -1, -1, 0]].astype(np.float32)


def straighten(photo: Array, nodes: Array, step: int) -> Array:
    """The grid with even cells of `step` pixels, and a cell's width around it."""
    padded = np.pad(nodes, ((2, 2), (2, 2), (0, 0)), mode="reflect", reflect_type="odd")
    return resample(photo, padded, step)[step // 2 : -step // 2, step // 2 : -step // 2]


def as_grid(cells: Cells, ink: Array) -> Array | None:
    """A lattice may have lost a row to broken lines, or gained one from a box beside the grid."""
    places = np.array(list(cells))
    low, extent = places.min(axis=0), np.ptp(places, axis=0) + 1
    if extent.min() < SIZE - 1 or extent.max() > SIZE + 2 or len(cells) > SIZE**2 + _MOST_SPARE_CELLS + 1:
        return None
    offsets = [range(min(0, n - SIZE), max(0, n - SIZE) + 1) for n in extent]
    for top, left in ((low[0] + r, low[1] + c) for r in offsets[0] for c in offsets[1]):
        moved = {(r - top, c - left): quad for (r, c), quad in cells.items()}
        inside = {place: quad for place, quad in moved.items() if 0 <= min(place) <= max(place) < SIZE}
        if (
            len(inside) >= max(_LEAST_CELLS, len(cells) - _MOST_SPARE_CELLS)
            and (rough := _straight_lines(inside)) is not None
        ):
            nodes = traced(rough, ink)
            if _is_grid(nodes, ink):
                return nodes
    return None


def even_nodes(corners: Array) -> Array:
    return project(cv2.getPerspectiveTransform(SQUARE, corners.astype(np.float32)), _IDEAL)


def as_even_grid(corners: Array, ink: Array) -> Array | None:
    """A grid known by its outline alone. Nothing has counted its cells, so lines inside them rule it out."""
    nodes = traced(even_nodes(corners), ink)
    if not _is_grid(nodes, ink):
        return None
    rectified = straighten(ink, nodes, _STEP)
    for picture in (rectified, rectified.T):
        widened = cv2.dilate(np.ascontiguousarray(picture), np.ones((3, 1), np.uint8))
        profile = np.percentile(widened[:, _STEP:-_STEP], _ALL_ALONG, axis=1).reshape(SIZE + 2, _STEP)
        if profile[1:-1, _CLEAR_OF_LINES:-_CLEAR_OF_LINES].max() > _INNER_LINE * profile[1:, 0].min():
            return None
    return nodes


def _straight_lines(cells: Cells) -> Array | None:
    """The crossings of straight lines through the cells, which may be unevenly spaced."""
    ideal = (np.array(list(cells))[:, None] + _CORNERS)[..., ::-1].reshape(-1, 2)
    quads = np.array(list(cells.values()))
    corners = (quads + np.sign(quads - quads.mean(axis=1, keepdims=True)) * _HALF_LINE).reshape(-1, 2)
    spaced = [np.arange(SIZE + 1.0)] * 2
    for _ in range(2):
        model = np.stack([lines[indices] for lines, indices in zip(spaced, ideal.T)], axis=1)
        if (matrix := cv2.findHomography(model, corners, cv2.LMEDS)[0]) is None:
            return None
        errors = project(np.linalg.pinv(matrix), corners) - ideal
        for axis in (0, 1):
            known = sorted(set(ideal[:, axis].tolist()))
            offsets = [np.median(errors[ideal[:, axis] == line, axis]) for line in known]
            spaced[axis] = np.arange(SIZE + 1) + np.interp(np.arange(SIZE + 1), known, offsets)
    nodes = project(matrix, lattice(*spaced))
    return nodes if _is_even(nodes) else None


def _is_even(nodes: Array) -> bool:
    gaps = [np.linalg.norm(np.diff(nodes, axis=axis), axis=2) for axis in (0, 1)]
    return all(gap.min() > _LEAST_GAP and gap.max() < _MOST_UNEVEN * gap.min() for gap in gaps)


def _strips(rectified: Array, reach: int) -> Array:
    """Around each line that runs across, with its ink a little wider."""
    widened = cv2.dilate(np.ascontiguousarray(rectified), np.ones((3, 1), np.uint8))
    return np.array([widened[line * _STEP - reach : line * _STEP + reach] for line in range(1, SIZE + 2)])


def traced(nodes: Array, ink: Array) -> Array:
    """The crossings moved onto the lines as they really run."""
    rectified = straighten(ink, nodes, _STEP)
    down, across = _follow(rectified), _follow(rectified.T).T
    return nodes + down[..., None] * np.gradient(nodes, axis=0) + across[..., None] * np.gradient(nodes, axis=1)


def _follow(rectified: Array) -> Array:
    """Each line's offset at each crossing, in cells: the darkest smooth path, so that no digit leads it astray."""
    strips = _strips(rectified, _WANDER)[:, :, _STEP:-_STEP].reshape(SIZE + 1, 2 * _WANDER, -1, _STRIDE)
    darkness = np.sqrt(np.sort(strips, axis=3)[..., 1].astype(float))
    offsets = np.arange(2 * _WANDER) + 0.5 - _WANDER
    gains = darkness / (darkness.max(axis=1).mean() + 1e-3) - _PULL * (offsets[:, None] / _WANDER) ** 2
    bends = _STIFFNESS * (offsets[:, None] - offsets) ** 2
    best, sources = gains[..., 0], []
    for step in range(1, gains.shape[2]):
        ways = best[:, None, :] - bends
        sources.append(ways.argmax(axis=2))
        best = ways.max(axis=2) + gains[..., step]
    path = [best.argmax(axis=1)]
    for source in reversed(sources):
        path.insert(0, source[np.arange(SIZE + 1), path[0]])
    points = np.pad(offsets[np.array(path).T], ((0, 0), (1, 1)), mode="edge")
    return (points[:, :-1] + points[:, 1:])[:, :: _STEP // _STRIDE] / (2 * _STEP)


def _is_grid(nodes: Array, ink: Array) -> bool:
    """Whether the lines are there, and stop at the border."""
    if not _is_even(nodes):
        return False
    rectified = straighten(ink, nodes, _STEP)
    for picture in (rectified, rectified.T):
        sides = _strips(picture, 3)[:, :, _STEP:-_STEP].reshape(SIZE + 1, -1, SIZE, _STEP)
        darkness = np.percentile(sides[..., 4:-4], _MOSTLY_ALONG, axis=3).max(axis=1)
        present = darkness > max(_LEAST_INK, _LEAST_SHARE * np.percentile(darkness, _USUAL))
        wide = _strips(picture, _STEP // 5)
        ends = [strips[:, :, _STEP * 2 // 5 : _STEP * 3 // 4] for strips in (wide, wide[:, :, ::-1])]
        past = np.percentile(ends, _MOSTLY_ALONG, axis=3).max(axis=2)
        runs_on = (past > _RUNS_ON * np.median(darkness, axis=1)).sum(axis=1).max() >= SIZE - 1
        if present.mean() < _LEAST_PRESENT or present.sum(axis=1).min() < _LEAST_IN_A_LINE or runs_on:
            return False
    return True
