"""Finds cells in ink: they are its four-sided holes. Cells that share a side are chained into a lattice."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from scorer._locate.images import quadrilateral
from scorer._model.photo import Array

LEAST_CELL = 13  # pixels
_MOST_CELLS = 500  # the largest holes that are tried, which bounds the time on a patterned table
_MOST_AREA = 1 / 25  # of the picture, for one cell
_LEAST_FILL, _MOST_ASPECT = 0.45, 2.3  # of a cell in perspective, with a digit that touches its lines
_SIDE_SLACK, _LINE_WIDTH = 0.3, 4  # two cells share a side if its ends agree within this share of it, plus pixels
_LEAST_LINKED = 2
_UNEVEN = 1.9  # neighbours differ less, unless a broken line has made one cell of two
_NEIGHBOURS = ((-1, 0), (0, 1), (1, 0), (0, -1))  # across the top, right, bottom and left side

Cells = dict[tuple[int, int], Array]  # by row and column, the corners from the top left, clockwise


def lattices(ink: Array, levels: Sequence[int]) -> Iterator[Cells]:
    """From each level of ink alone, and then with the level before it, which mends cells that one of them broke."""
    before: list[Array] = []
    thick = cv2.dilate(ink, np.ones((3, 3), np.uint8))
    for level in levels:
        quads = _holes(thick, level)
        yield from _chain(quads)
        if before and quads:
            new = [quad for quad, distance in zip(quads, _nearest(quads, before)) if distance > LEAST_CELL / 2]
            yield from _chain(before + new)
        before = quads


def _nearest(quads: list[Array], others: list[Array]) -> Array:
    return np.abs(np.mean(quads, axis=1)[:, None] - np.mean(others, axis=1)).max(axis=2).min(axis=1)


def _holes(ink: Array, level: int) -> list[Array]:
    lines = (ink > level).view(np.uint8)
    contours = cv2.findContours(lines, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    holes = [(area, c) for c in contours if len(c) >= 4 and (area := cv2.contourArea(c, oriented=True)) > LEAST_CELL**2]
    holes.sort(key=lambda hole: -hole[0])
    quads = (
        quadrilateral(contour, _LEAST_FILL, _MOST_ASPECT)
        for area, contour in holes[:_MOST_CELLS]
        if area < _MOST_AREA * ink.size
    )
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
        if m.distance < _SIDE_SLACK * lengths[m.queryIdx] + _LINE_WIDTH
        and 1 / _UNEVEN < areas[m.queryIdx] / areas[m.trainIdx] < _UNEVEN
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
