"""Finds 6×6 grids that have no marks, printed or drawn by hand.

Cells are the four-sided holes in the ink. Cells that share a side are chained into a lattice, and a
lattice is a grid when its lines are all there and stop at its border.
"""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from scorer._vision.images import Array, ink_of, lattice, project, quadrilateral, resample, shrink

SIZE = 6
_SEARCH_SIDES = (1400, 2800)
_INK_LEVELS = (84, 56, 38, 26, 17, 11)  # one of them parts the grid's lines from the paper's ruling
_LEAST_CELL = 13  # pixels
_MOST_CELLS = 700
_LEAST_LINKED = 12
_UNEVEN = 1.7  # neighbours differ less, unless a broken line has made one cell of two
_STEP = 32  # pixels a cell, when lines are traced
_NEIGHBOURS = ((-1, 0), (0, 1), (1, 0), (0, -1))  # across the top, right, bottom and left side
_CORNERS = np.array([(0, 0), (0, 1), (1, 1), (1, 0)])

Cells = dict[tuple[int, int], Array]  # by row and column, the corners from the top left, clockwise


def find_grids(photo: Array) -> list[Array]:
    """Each grid's 7×7 crossings, in the photo's pixels. Which way is up is still open."""
    grids: list[Array] = []
    for longest in _SEARCH_SIDES:
        small, scale = shrink(photo, longest)
        if min(small.shape) < SIZE * _LEAST_CELL:
            break
        ink = cv2.GaussianBlur(ink_of(small, 17), (0, 0), 0.8)
        ink = cv2.subtract(ink, (float(np.median(ink[::7, ::7])),))  # type: ignore[call-overload]
        for cells in sorted(_lattices(ink), key=len, reverse=True):
            centre = (np.mean(list(cells.values()), axis=(0, 1)) + 0.5) / scale
            if not any(_contains(grid, centre) for grid in grids) and (nodes := _as_grid(cells, ink)) is not None:
                grids.append((nodes + 0.5) / scale - 0.5)
        if scale == 1 or (grids and all(cell_size(grid) * scale > 2 * _LEAST_CELL for grid in grids)):
            break
    return grids


def cell_size(nodes: Array) -> float:
    return float(np.sqrt(cv2.contourArea(outline(nodes)))) / SIZE


def outline(nodes: Array) -> Array:
    return nodes[[0, 0, -1, -1], [0, -1, -1, 0]].astype(np.float32)


def _contains(nodes: Array, point: Array) -> bool:
    return cv2.pointPolygonTest(outline(nodes), point.tolist(), False) >= 0


def _lattices(ink: Array) -> Iterator[Cells]:
    """From each level of ink alone, and then with the level before it, which mends cells that one of them broke."""
    before: list[Array] = []
    for level in _INK_LEVELS:
        quads = _holes(ink, level)
        yield from _chain(quads)
        if before and quads:
            new = [quad for quad, distance in zip(quads, _nearest(quads, before)) if distance > _LEAST_CELL / 2]
            yield from _chain(before + new)
        before = quads


def _nearest(quads: list[Array], others: list[Array]) -> Array:
    return np.abs(np.mean(quads, axis=1)[:, None] - np.mean(others, axis=1)).max(axis=2).min(axis=1)


def _holes(ink: Array, level: int) -> list[Array]:
    lines = cv2.dilate((ink > level).astype(np.uint8), np.ones((3, 3), np.uint8))
    contours = cv2.findContours(lines, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    holes = [(area, c) for c in contours if len(c) >= 4 and (area := cv2.contourArea(c, oriented=True)) > _LEAST_CELL**2]
    holes.sort(key=lambda hole: -hole[0])
    quads = (quadrilateral(contour, fill=0.45, aspect=2.3) for area, contour in holes[:_MOST_CELLS] if area < ink.size / 25)
    return [quad for quad in quads if quad is not None]


def _chain(quads: list[Array]) -> Iterator[Cells]:
    if len(quads) < _LEAST_LINKED:
        return
    starts = np.array(quads, np.float32)
    ends = np.roll(starts, -1, axis=1)
    sides, reversed_sides = (np.concatenate(pair, axis=2).reshape(-1, 4) for pair in ((starts, ends), (ends, starts)))
    lengths = np.linalg.norm(ends - starts, axis=2).ravel()
    matches = cv2.BFMatcher(cv2.NORM_L2, crossCheck=True).match(sides, reversed_sides)
    areas = np.repeat([cv2.contourArea(quad) for quad in starts], 4)
    links = {
        m.queryIdx: m.trainIdx
        for m in matches
        if m.distance < 0.3 * lengths[m.queryIdx] + 4 and 1 / _UNEVEN < areas[m.queryIdx] / areas[m.trainIdx] < _UNEVEN
    }
    reached: set[int] = set()
    for seed in range(len(quads)):
        if seed in reached:
            continue
        reached.add(seed)
        cells, queue = {(0, 0): quads[seed]}, [(seed, 0, 0, 0)]
        for index, top, row, column in queue:
            for side, (down, right) in enumerate(_NEIGHBOURS):
                other, its_side = divmod(links.get(index * 4 + (top + side) % 4, seed * 4), 4)
                if other not in reached and (row + down, column + right) not in cells:
                    reached.add(other)
                    its_top = (its_side - side - 2) % 4
                    cells[row + down, column + right] = np.roll(quads[other], -its_top, axis=0)
                    queue.append((other, its_top, row + down, column + right))
        if len(cells) >= _LEAST_LINKED:
            yield cells


def _as_grid(cells: Cells, ink: Array) -> Array | None:
    """A lattice may have lost a row to broken lines, or gained one from a box beside the grid."""
    places = np.array(list(cells))
    low, extent = places.min(axis=0), np.ptp(places, axis=0) + 1
    if extent.min() < SIZE - 1 or extent.max() > SIZE + 2 or len(cells) > SIZE**2 + 8:
        return None
    offsets = [range(min(0, n - SIZE), max(0, n - SIZE) + 1) for n in extent]
    for top, left in ((low[0] + r, low[1] + c) for r in offsets[0] for c in offsets[1]):
        inside = {(r - top, c - left): quad for (r, c), quad in cells.items() if 0 <= r - top < SIZE and 0 <= c - left < SIZE}
        if len(inside) >= max(_LEAST_LINKED, len(cells) - 7) and (nodes := _traced(_crossings(inside), ink)) is not None:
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
        present = darkness > max(5, 0.3 * usual)
        runs_on = (past > 0.72 * np.median(darkness, axis=1)).sum(axis=1).max() >= SIZE - 1
        if present.mean() < 0.8 or present.sum(axis=1).min() < SIZE // 2 or runs_on:
            return None
        weights, offsets = np.pad(present, ((0, 0), (1, 1))), np.pad(offsets * present, ((0, 0), (1, 1)))
        move = (offsets[:, 1:] + offsets[:, :-1]) / np.maximum(1, weights[:, 1:] + 1.0 * weights[:, :-1]) / _STEP
        moves.append((move.T if axis else move)[..., None] * np.gradient(nodes, axis=axis))
    return nodes + sum(moves)
