"""Reads grids without marks: which way is up, which share a page, and in what order they come."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from scorer._sheets.page import Place
from scorer._vision import headings
from scorer._vision.classes import DIGITS
from scorer._vision.crops import planes_of
from scorer._vision.crossings import SIZE, SQUARE, cell_size, outline, straighten
from scorer._vision.glare import OTHER_PRINT, hide_burnt
from scorer._vision.images import PPM, Array, closed, lattice, project
from scorer._vision.networks import classify
from scorer._vision.threads import each
from scorer._vision.views import GridView, Sighting, View

_CELL_MM = 15  # every grid is read as if it had the cells of our own sheets
_PLACES = [
    Place(f"{'ABCDEF'[r]}{c + 1}", "digit", ((c + 1) * _CELL_MM, (r + 1) * _CELL_MM, _CELL_MM, _CELL_MM))
    for r in range(SIZE)
    for c in range(SIZE)
]
_POSE_PRIOR = np.array([4.0, 0, 0, 0, -5, -5, -5, -5])  # most photos are upright, and few are mirrored
_SURE_POSE = 15.0
_PAPER_EDGE = 0.88  # a strip between two grids that is this much darker than both is not their page


class _Grid(NamedTuple):
    nodes: Array
    view: View

    @property
    def poses(self) -> Array:
        sights = self.view.sights["digit"]
        is_digit = sights.chances[:, [sights.classes.index(digit) for digit in DIGITS]].sum(axis=1)
        return (is_digit + 0.1 * (1 - sights.chances[:, 0] - sights.hidden - is_digit)) @ np.maximum(sights.poses, -6)

    def locate(self, points: Array) -> Array:
        """Points of the photo, in cells from this grid's top left."""
        return project(cv2.getPerspectiveTransform(outline(self.nodes), SQUARE), points)


def read_grids(source: str, photo: Array, found: list[Array], with_headings: bool) -> Sighting:
    pages: list[list[_Grid]] = []
    for nodes in found:
        for page in pages:
            grid = _read(source, photo, _facing(nodes, _across(page[0].nodes)))
            if _same_page(photo, page[0], grid):
                page.append(grid)
                break
        else:
            pages.append([_read(source, photo, _facing(nodes, np.array([1, 0])))])
    pages = [_upright(source, photo, page) for page in pages]
    pages = [[page[i] for i in _reading_order(page[0], [[grid] for grid in page])] for page in pages]
    pages = [pages[i] for i in _reading_order(pages[0][0], pages)]
    readable = with_headings and headings.available()

    def with_heading(grid: _Grid) -> GridView:
        return GridView(grid.view, *(headings.read(photo, grid.nodes) if readable else (None, None)))

    views = [each(with_heading, page) for page in pages]
    return Sighting(source, [], views, readable or not with_headings)


def _read(source: str, photo: Array, nodes: Array) -> _Grid:
    flat = straighten(photo, nodes, _CELL_MM * PPM)
    planes = planes_of(flat, None)
    sights, rects = classify(planes, _PLACES), np.array([place.rect for place in _PLACES])
    lines = np.zeros_like(flat)
    for corner in (rects[:, :2] * PPM).astype(int).tolist():
        cv2.rectangle(lines, (*corner, _CELL_MM * PPM + 1, _CELL_MM * PPM + 1), (255,))
    hide_burnt(sights["digit"], rects, flat, planes[..., 1], lines, OTHER_PRINT)
    centres = ((nodes[1:, 1:] + nodes[:-1, :-1]) / 2).reshape(-1, 2)
    reach = 0.3 * cell_size(nodes)
    off_frame = ((centres < reach) | (centres + reach > photo.shape[::-1])).any(axis=1)
    sights["digit"].hide(off_frame)
    return _Grid(
        nodes, View(source, flat, _PLACES, sights, frozenset(p.id for p, off in zip(_PLACES, off_frame) if off))
    )


def _across(nodes: Array) -> Array:
    direction = (nodes[:, -1] - nodes[:, 0]).mean(axis=0)
    return direction / np.linalg.norm(direction)


def _facing(nodes: Array, direction: Array) -> Array:
    return max((np.rot90(nodes, turns) for turns in range(4)), key=lambda turned: float(_across(turned) @ direction))


def _upright(source: str, photo: Array, page: list[_Grid]) -> list[_Grid]:
    """The digits vote, so an empty grid is turned with the others on its page."""
    pose = int(np.argmax(_POSE_PRIOR + sum(grid.poses for grid in page)))
    if not pose:
        return page
    turned = (np.rot90(grid.nodes, -pose) for grid in page)
    return [_read(source, photo, nodes[:, ::-1] if pose >= 4 else nodes) for nodes in turned]


def _same_page(photo: Array, first: _Grid, second: _Grid) -> bool:
    together = (first.poses + second.poses).max()
    corners = first.locate(outline(second.nodes))
    slant = corners[1] - corners[0] + corners[2] - corners[3]
    if first.poses.max() + second.poses.max() - together > _SURE_POSE or abs(slant[1]) > 0.17 * abs(slant[0]):
        return False
    # Walk from one grid to the other on several paths, with the writing closed over. A paper's edge is on all.
    start, end = (grid.nodes[SIZE // 2, SIZE // 2] for grid in (first, second))
    cell = cell_size(first.nodes)
    length = float(np.linalg.norm(end - start))
    along = (end - start) / length
    steps = lattice(np.arange(0, length, cell / 40), np.arange(-2 * cell, 2 * cell, cell / 40))
    points = (start + steps[..., :1] * along + steps[..., 1:] * [-along[1], along[0]]).astype(np.float32)
    band = cv2.remap(photo, points[..., 0], points[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    paths = closed(cv2.blur(band, (3, 3)), 7)[::8].astype(float) + 1
    inside = SIZE * 40 // 2
    between = paths[:, inside : paths.shape[1] - inside]
    if between.shape[1] < 40:
        return True
    level = np.minimum(np.percentile(paths[:, :inside], 60, axis=1), np.percentile(paths[:, -inside:], 60, axis=1))
    return bool((between.min(axis=1) < _PAPER_EDGE * level).mean() < 0.85)


def _reading_order(reference: _Grid, groups: list[list[_Grid]]) -> list[int]:
    """Top to bottom, then left to right. Groups less than half a grid apart in height are side by side."""
    centres = [np.mean([grid.nodes.mean(axis=(0, 1)) for grid in group], axis=0) for group in groups]
    x, y = reference.locate(np.array(centres)).T
    rows = np.zeros(len(groups), int)
    by_height = np.argsort(y)
    rows[by_height[1:]] = np.cumsum(np.diff(y[by_height]) > np.maximum(SIZE / 2, 0.5 * np.abs(np.diff(x[by_height]))))
    return [int(i) for i in np.lexsort((x, rows))]
