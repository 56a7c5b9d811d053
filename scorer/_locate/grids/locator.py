"""Locates bare 6×6 grids: which way is up, which share a page, and in what order they come."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from scorer._locate.grids import headings
from scorer._locate.grids.crossings import SIZE, SQUARE, cell_size, outline, straighten
from scorer._locate.grids.search import find_grids
from scorer._locate.images import PAPER, PPM, closed, ink_of, lattice, project
from scorer._locate.located import Each, GridLabel, Located
from scorer._locate.template import Template
from scorer._model.field import Kind
from scorer._model.page import Place
from scorer._model.photo import Array, Photo

Poses = Callable[[Located], Array]  # by its digits, the log odds of each way that a grid can lie

_CELL_MM = 15  # every grid is read as if it had the cells of our own sheets
_POSE_PRIOR = np.array([4.0, 0, 0, 0, -5, -5, -5, -5])  # log odds: most photos are upright, and few are mirrored
_SURE_POSE = 15.0  # log odds; grids that disagree by more on which way is up are on two pages
_MOST_SLANT = 0.17  # between two grids of one page, as a slope: about 10 degrees
_EDGE_REACH = 0.3  # cells; a cell whose middle is nearer than this to the photo's edge is cut off
_WALK_STEPS = 40  # samples a cell, on the way from one grid to the next
_PAPER_EDGE = 0.88  # a strip between two grids that is this much darker than both is not their page
_MOST_CROSSED = 0.85  # share of the ways between two grids; a paper's edge crosses all, and writing fewer
_PAPER_PERCENTILE = 60  # of the brightness along a grid: above its lines and digits
_PALE_LINE, _DRAWN_LINE = 0.45, 0.7  # of the border's ink: a line that is drawn over, and how dark it becomes
_BARE_SIDES = 25  # percentile of the inner sides, below those that are outlined


class _Grid(NamedTuple):
    nodes: Array
    poses: Array

    def locate(self, points: Array) -> Array:
        """Points of the photo, in cells from this grid's top left."""
        return project(cv2.getPerspectiveTransform(outline(self.nodes), SQUARE), points)


def locate(photo: Photo, poses: Poses, with_headings: bool, each: Each = map) -> list[Located]:
    picture, found = photo.grey, find_grids(photo.grey)
    blue = picture if len(found) in (2, 4) else photo.blue()  # a pencil grid on blue ruling may show only there
    if not np.array_equal(blue, picture) and len(more := find_grids(blue)) > len(found):
        picture, found = blue, more
    readable = with_headings and headings.available()

    def labelled(numbered: tuple[int, _Grid]) -> Located:
        page, grid = numbered
        player, game = headings.read(picture, grid.nodes) if readable else (None, None)
        return _rectify(picture, grid.nodes, GridLabel(page, player, game, readable or not with_headings))

    pages = _pages(picture, found, poses) if found else []
    return list(each(labelled, [(number, grid) for number, page in enumerate(pages) for grid in page]))


def _pages(photo: Array, found: list[Array], poses: Poses) -> list[list[_Grid]]:
    def facing(nodes: Array, direction: Array) -> _Grid:
        turned = max((np.rot90(nodes, turns) for turns in range(4)), key=lambda way: float(_across(way) @ direction))
        return _Grid(turned, poses(_rectify(photo, turned, GridLabel(0))))

    pages: list[list[_Grid]] = []
    for nodes in found:
        for page in pages:
            if _same_page(photo, page[0], grid := facing(nodes, _across(page[0].nodes))):
                page.append(grid)
                break
        else:
            pages.append([facing(nodes, np.array([1, 0]))])
    pages = [_upright(page) for page in pages]
    pages = [[page[i] for i in _reading_order(page[0], [[grid] for grid in page])] for page in pages]
    return [pages[i] for i in _reading_order(pages[0][0], pages)]


@cache
def _template() -> Template:
    """A cell's width of paper lies round the grid."""
    corners = {f"{'ABCDEF'[r]}{c + 1}": ((c + 1) * _CELL_MM, (r + 1) * _CELL_MM) for r, c in np.ndindex(SIZE, SIZE)}
    lines = np.zeros(((SIZE + 2) * _CELL_MM * PPM,) * 2, np.uint8)
    for x, y in corners.values():
        cv2.rectangle(lines, (x * PPM, y * PPM), ((x + _CELL_MM) * PPM, (y + _CELL_MM) * PPM), (255,))
    places = [Place(name, Kind.DIGIT, (x, y, _CELL_MM, _CELL_MM)) for name, (x, y) in corners.items()]
    return Template(places, lines, exact=False)


def _rectify(photo: Array, nodes: Array, label: GridLabel) -> Located:
    centres = ((nodes[1:, 1:] + nodes[:-1, :-1]) / 2).reshape(-1, 2)
    reach = _EDGE_REACH * cell_size(nodes)
    off_frame = ((centres < reach) | (centres + reach > photo.shape[::-1])).any(axis=1)
    rectified = straighten(photo, nodes, _CELL_MM * PPM)
    overlapped, support = np.zeros_like(off_frame), np.ones(SIZE**2)
    return Located(label, _template(), _ruled(rectified), outline(nodes), off_frame, overlapped, support, rectified)


def _ruled(rectified: Array) -> Array:
    """Draws over inner lines that are far paler than the border. A cell without its lines would pass for covered."""
    cell, ink = _CELL_MM * PPM, cv2.dilate(ink_of(rectified, _CELL_MM * PPM // 4), np.ones((PPM + 1,) * 2, np.uint8))
    sides = np.array([plane[cell:-1:cell, cell:-cell].reshape(SIZE + 1, SIZE, cell) for plane in (ink, ink.T)])
    darkness = np.median(sides, axis=3)
    border, inner = np.median(darkness[:, ::SIZE]), np.percentile(darkness[:, 1:-1], _BARE_SIDES)
    if inner >= _PALE_LINE * border:
        return rectified
    lines = cv2.GaussianBlur(_template().blank, (3, 3), 0) / np.float32(255 / 2)
    return (rectified * (1 - np.minimum(lines, 1) * (_DRAWN_LINE * border - inner) / PAPER)).astype(np.uint8)


def _across(nodes: Array) -> Array:
    direction = (nodes[:, -1] - nodes[:, 0]).mean(axis=0)
    return direction / np.linalg.norm(direction)


def _upright(page: list[_Grid]) -> list[_Grid]:
    """The digits vote, so an empty grid is turned with the others on its page."""
    mirrored, turns = divmod(int(np.argmax(_POSE_PRIOR + sum(grid.poses for grid in page))), 4)
    return [grid._replace(nodes=np.rot90(grid.nodes, -turns)[:, :: -1 if mirrored else 1]) for grid in page]


def _same_page(photo: Array, first: _Grid, second: _Grid) -> bool:
    disagreement = first.poses.max() + second.poses.max() - (first.poses + second.poses).max()
    corners = first.locate(outline(second.nodes))
    slant = corners[1] - corners[0] + corners[2] - corners[3]
    if disagreement > _SURE_POSE or abs(slant[1]) > _MOST_SLANT * abs(slant[0]):
        return False
    return not _paper_edge_between(photo, first.nodes, second.nodes)


def _paper_edge_between(photo: Array, first: Array, second: Array) -> bool:
    """Walks from one grid to the other on several paths, with the writing filtered out."""
    start, end = (nodes[SIZE // 2, SIZE // 2] for nodes in (first, second))
    cell, length = cell_size(first), float(np.linalg.norm(end - start))
    along, step = (end - start) / length, cell / _WALK_STEPS
    steps = lattice(np.arange(0, length, step), np.arange(-2 * cell, 2 * cell, step))
    points = (start + steps[..., :1] * along + steps[..., 1:] * [-along[1], along[0]]).astype(np.float32)
    band = cv2.remap(photo, points[..., 0], points[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    paths = closed(cv2.blur(band, (3, 3)), _WALK_STEPS // 6)[:: _WALK_STEPS // 5].astype(float) + 1
    inside = SIZE * _WALK_STEPS // 2
    between = paths[:, inside : paths.shape[1] - inside]
    if between.shape[1] < _WALK_STEPS:
        return False
    level = np.minimum(
        *(np.percentile(part, _PAPER_PERCENTILE, axis=1) for part in (paths[:, :inside], paths[:, -inside:]))
    )
    return bool((between.min(axis=1) < _PAPER_EDGE * level).mean() >= _MOST_CROSSED)


def _reading_order(reference: _Grid, groups: list[list[_Grid]]) -> list[int]:
    """Top to bottom, then left to right. Groups less than half a grid apart in height are side by side."""
    centres = [np.mean([grid.nodes.mean(axis=(0, 1)) for grid in group], axis=0) for group in groups]
    x, y = reference.locate(np.array(centres)).T
    rows = np.zeros(len(groups), int)
    by_height = np.argsort(y)
    rows[by_height[1:]] = np.cumsum(np.diff(y[by_height]) > np.maximum(SIZE / 2, 0.5 * np.abs(np.diff(x[by_height]))))
    return [int(i) for i in np.lexsort((x, rows))]
