"""Finds 6×6 grids that have no fiducials, printed or drawn by hand.

A few cells, or a square blot of ink, say where a grid may be. That place is then rectified and its
writing taken out, which leaves whole cells even where lines are faint or digits touch them.
"""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from scorer._locate.grids.borders import as_bordered_grid
from scorer._locate.grids.crossings import SIZE, SQUARE, as_even_grid, as_grid, cell_size, outline
from scorer._locate.grids.lattices import LEAST_CELL, Cells, lattices
from scorer._locate.images import ink_of, lattice, project, quadrilateral, resample, shrink
from scorer._model.photo import Array

_SEARCH_SIDES = (1400, 2800)  # pixels, of the copies that are searched in turn
_INK_LEVELS = (70, 42, 25, 15, 9)  # one of them parts the grid's lines from the paper's ruling
_LINE_LEVELS = (84, 62, 46, 34, 25, 18, 12, 8, 5)
_MOST_TRIES = 12  # places that are rectified in vain, and lattices that are tried in each; it bounds the time
_STROKE = 17  # pixels: wider than any line in the searched copy
_LARGE_ENOUGH = (2.6, 4)  # times the least cell; with an even, or an odd, number of such grids none was missed
_SAME_SIZE, _SAME_PLACE = 1.2, 2  # two places are one within this ratio of sizes and this many cells
_SAME_CORNER = 0.25  # cells; tracing the lines makes up for as much
_HALF_LINE = 2  # pixels from a cell's inside to the middle of its lines
_BLOT_GAP = 9  # pixels that are closed over, so that a grid becomes one blot
_LEAST_OUTLINE = 40  # points of a blot's contour
_LEAST_FILL, _MOST_ASPECT = 0.4, 1.8  # of a grid's blot in perspective
_MOST_STEEP = 0.3  # the nearest depth against the middle's; paper is never photographed more steeply
_STEP = 30  # pixels a cell, where a place is rectified
_LINE_KINDS = ((5, 31), (1, 59))  # the gap that is bridged and the least length: for wavy lines, then for fat digits
_APART = 9  # cells between the middles of two grids on a page
_REACH = 8  # cells on each side of the place


def find_grids(photo: Array) -> list[Array]:
    """Each grid's 7×7 crossings, in the photo's pixels. Which way is up is still open."""
    grids: list[Array] = []
    for longest in _SEARCH_SIDES:
        small, scale = shrink(photo, longest)
        if min(small.shape) < SIZE * LEAST_CELL:
            break
        ink = _ink(small, _STROKE)
        groups = [cells for cells in lattices(ink, _INK_LEVELS) if len(cells) < 2 * SIZE**2]
        groups.sort(key=len, reverse=True)
        unscale = np.diag([1 / scale, 1 / scale, 1])
        tried: list[Array] = []
        places = [(_place(cells), cells) for cells in groups]
        blots: list[tuple[Array, Cells]] = [(place, {}) for place in _blots(ink)]
        for place, cells in sorted(places + blots, key=lambda pair: -(len(pair[1]) or SIZE)):
            place = unscale @ place
            if _on_a_grid(_middle(place), grids):
                continue
            nodes = None
            if len(tried) < _MOST_TRIES + len(grids) and not any(_alike(place, other) for other in tried):
                tried.append(place)
                nodes = _grid_near(photo, place)
            if nodes is None:
                nodes = as_grid(cells, ink) if cells else as_even_grid(project(place, SQUARE - SIZE / 2) * scale, ink)
                nodes = None if nodes is None else (nodes + 0.5) / scale - 0.5
            if nodes is None and not cells:
                nodes = as_bordered_grid(project(place, SQUARE - SIZE / 2) * scale, ink, photo, scale)
            if nodes is not None and not _overlaps(nodes, grids):
                grids.append(nodes)
        least = _LARGE_ENOUGH[len(grids) % 2] * LEAST_CELL
        if scale == 1 or (grids and all(cell_size(grid) * scale > least for grid in grids)):
            break
    return grids + _partner(photo, grids) if len(grids) % 2 else grids


def _partner(photo: Array, grids: list[Array]) -> list[Array]:
    """A page usually has two grids. One that was too faint or small to give a place is sought beside the other."""
    for grid in grids:
        place = cv2.getPerspectiveTransform(SQUARE - SIZE / 2, outline(grid))
        for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            beside = place @ np.array([[1, 0, x * _APART], [0, 1, y * _APART], [0, 0, 1]])
            if not all(0 < at < side for at, side in zip(_middle(beside), photo.shape[::-1])):
                continue
            nodes = _grid_near(photo, beside)
            if nodes is not None and not _overlaps(nodes, grids):
                return [nodes]
    return []


def _ink(picture: Array, stroke: int) -> Array:
    ink = cv2.GaussianBlur(ink_of(picture, stroke), (0, 0), 0.8)
    return cv2.subtract(ink, np.full_like(ink, np.median(ink[::7, ::7])))


def _on_a_grid(point: Array, grids: list[Array]) -> bool:
    return any(cv2.pointPolygonTest(outline(nodes), point.tolist(), False) >= 0 for nodes in grids)


def _overlaps(nodes: Array, grids: list[Array]) -> bool:
    """Squared paper offers a lattice anywhere, also across the corner of a board."""
    return any(_on_a_grid(point, grids) for point in nodes[1:-1:2, 1:-1:2].reshape(-1, 2))


def _middle(place: Array) -> Array:
    return place[:2, 2] / place[2, 2]


def _alike(one: Array, other: Array) -> bool:
    sizes = [np.linalg.norm(project(place, np.full(2, 0.5**0.5)) - _middle(place)) for place in (one, other)]
    return bool(
        max(sizes) < _SAME_SIZE * min(sizes) and np.linalg.norm(_middle(one) - _middle(other)) < _SAME_PLACE * sizes[0]
    )


def _place(cells: Cells) -> Array:
    """From cells, counted from the lattice's middle, to pixels. A few cells cannot tell the perspective."""
    ideal = np.array(list(cells))[:, None, ::-1] + SQUARE / SIZE
    quads = np.array(list(cells.values()))
    quads = quads + np.sign(quads - quads.mean(axis=1, keepdims=True)) * _HALF_LINE
    ideal = (ideal - ideal.mean(axis=(0, 1))).reshape(-1, 2)
    fit = np.linalg.lstsq(np.c_[ideal, np.ones(len(ideal))], quads.reshape(-1, 2))[0]
    return np.vstack([fit.T, [0, 0, 1]])


def _blots(ink: Array) -> Iterator[Array]:
    """The places of connected ink that has four sides and the size of a grid. Most show at several levels."""
    seen: list[Array] = []
    thick = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((_BLOT_GAP, _BLOT_GAP), np.uint8))
    for level in (*_INK_LEVELS, _LINE_LEVELS[-1]):
        for contour in cv2.findContours((thick > level).view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            large = (
                len(contour) > _LEAST_OUTLINE
                and -cv2.contourArea(contour, oriented=True) > (SIZE * LEAST_CELL) ** 2 / 2
            )
            if large and (corners := quadrilateral(contour, _LEAST_FILL, _MOST_ASPECT)) is not None:
                reach = _SAME_CORNER * np.linalg.norm(corners[0] - corners[1]) / SIZE
                if all(np.abs(corners[:, None] - other).max(axis=2).min(axis=1).max() > reach for other in seen):
                    seen.append(corners)
                    yield cv2.getPerspectiveTransform(SQUARE - SIZE / 2, corners.astype(np.float32))


def _grid_near(photo: Array, place: Array) -> Array | None:
    steps = np.arange(-_REACH - 0.5, _REACH + 1)
    mesh = lattice(steps, steps)
    if (mesh @ place[2, :2] + place[2, 2]).min() < _MOST_STEEP * place[2, 2]:
        return None
    ink = _ink(resample(photo, project(place, mesh), _STEP), _STEP // 2)
    for gap, length in _LINE_KINDS:
        lines = np.maximum(_lines_across(ink, gap, length), _lines_across(ink.T, gap, length).T)
        for cells in sorted(lattices(lines, _LINE_LEVELS), key=len, reverse=True)[:_MOST_TRIES]:
            if (nodes := as_grid(cells, ink)) is not None:
                return project(place, (nodes + 0.5) / _STEP - _REACH)
    return None


def _lines_across(ink: Array, gap: int, length: int) -> Array:
    """Keeps the strokes that run across for more than a cell, and mends their gaps."""
    wide = cv2.dilate(cv2.blur(ink, (gap, 1)), np.ones((3, 1), np.uint8))
    long = cv2.morphologyEx(wide, cv2.MORPH_OPEN, np.ones((1, length), np.uint8))
    mended = cv2.dilate(long, np.ones((1, _STEP // 4 | 1), np.uint8))
    return cv2.erode(mended, np.ones((3, 1), np.uint8))
