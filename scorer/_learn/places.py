"""From an area's rough rectangle to the places of its fields, and from a whole page to the rectangles of its grids."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from scorer._games.areas import Area
from scorer._learn.boxes import cover, families, find_boxes, in_reading_order, shapes_in, with_lookalikes
from scorer._learn.ruled import find_cells
from scorer._learn.straighten import FINE_PPM
from scorer._model.field import FieldId, Kind
from scorer._model.photo import Array

# Of a box's sides. The stricter it is, the fewer words pass for boxes.
_MOST_ASPECT = {Kind.BOX: 1.9, Kind.OWNER: 2.0, Kind.DIGIT: 4.0}
_GRID_ASPECT = 2.0
_LEAST_RECT_MM = 1.8  # a box of 5 mm, with both edges too far in
_READ_ASPECT = 1.5  # of a longer cell only the middle is read, or its digit would be squeezed
_EXPLAINED = 0.3  # boxes that cover less of a ruling are things within its cells
_FILLS_BORDER = 0.15  # share by which boxes together may differ in size from their border
_LEAST_CELL_MM = 6  # of a grid that is proposed
_NEIGHBOURS = 1.45  # cells of one grid are at most this many sides apart
_MOST_OF_A_GRID = 0.6  # share of its cells that must be found one by one


class CountError(Exception):
    """An area has the wrong number of boxes, or of columns."""

    def __init__(self, found: int, columns: int = 0) -> None:
        self.found, self.columns = found, columns


def fields_in(picture: Array, rect: Array, area: Area, kind: Kind) -> dict[FieldId, Array]:
    if rect[2:].min() < _LEAST_RECT_MM or not _holds(np.r_[0, 0, picture.shape[::-1]] / FINE_PPM, rect):
        raise CountError(0)
    if kind not in _MOST_ASPECT:  # a name or initials may have a line to be written on, and no box
        if rect[2:].min() < 2 * _LEAST_RECT_MM:
            raise CountError(0)
        boxes = find_boxes(picture, rect, 1, np.inf)
        return {area.fields[0]: boxes[0] if len(boxes) == 1 and (boxes[0, 2:] > rect[2:] / 2).all() else rect}
    boxes = _boxes(picture, rect, area, _MOST_ASPECT[kind])
    if kind == Kind.DIGIT:
        spare = np.maximum(0, boxes[:, 2:] - _READ_ASPECT * boxes[:, :1:-1])
        boxes = boxes + np.c_[spare / 2, -spare]
    fields = dict(zip(area.fields, boxes))
    for edge, one, other in area.edges:
        (left, top, _, _), (x, y, w, h) = fields[one], fields[other]
        fields[edge] = np.array([x, y, 0, h] if x - left > y - top else [x, y, w, 0])
    return fields


def _boxes(picture: Array, rect: Array, area: Area, aspect: float) -> Array:
    """Boxes are traced one by one, or else found as a ruling. Where lines are fields, the ruling comes first."""
    count = len(area.fields)
    columns = area.columns or (count if rect[2] > rect[3] else 1)
    ways = [
        partial(find_boxes, picture, rect, count, aspect),
        partial(find_cells, picture, rect, columns, count // columns),
    ]
    first, second = ways[::-1] if area.edges else ways

    def fits(boxes: Array) -> bool:
        return len(boxes) == count and area.columns in (0, _columns(boxes))

    if not fits(boxes := first()) and _better(other := second(), boxes, area, aspect):
        boxes = other
    if 0 < len(boxes) < count and fits(more := with_lookalikes(picture, rect, boxes)):
        boxes = more
    if area.columns and not fits(boxes) and len(boxes) > _MOST_OF_A_GRID * count:
        boxes = _completed(boxes)
    if not fits(boxes):
        raise CountError(len(boxes), _columns(boxes))
    return boxes


def _completed(cells: Array) -> Array:
    """A cell wherever a row and a column of these cross: artwork can hide the outlines of some."""
    size, starts = np.median(cells[:, 2:], axis=0), []
    for values, side in zip(np.sort(cells[:, :2], axis=0).T, size):
        starts.append([np.median(line) for line in np.split(values, np.flatnonzero(np.diff(values) > side / 2) + 1)])
    return np.array([(x, y, *size) for y in starts[1] for x in starts[0]])


def _columns(boxes: Array) -> int:
    return int(np.argmax(np.r_[np.diff(boxes[:, 0]) < 0, True])) + 1


def _better(second: Array, first: Array, area: Area, aspect: float) -> bool:
    """Whether the second way's boxes explain an area better, when the first way's do not fit."""
    if len(second) < 2 or second[0, 2:].max() > aspect * second[0, 2:].min():
        return False
    if cover(first) < _EXPLAINED * cover(second):
        return True
    if len(first) == 1:  # it may be the border around them all
        return bool(abs(bounds(second)[2:] / first[0, 2:] - 1).max() < _FILLS_BORDER)
    if not area.columns and _columns(second) < len(second) and not _holds(second[-1], first[-1]):
        return False  # a row that wraps may end short, which a ruling cannot show
    # The first way may have missed some. But a ruling of twice as many, less one, has counted the gaps between them.
    return len(first) < len(second) == len(area.fields) != 2 * len(first) - 1


def propose_grids(picture: Array, areas: Sequence[Area]) -> dict[str, Array]:
    """The rectangles of those areas that are grids, if the page has just as many such grids. Rows could be any."""
    grids = [area for area in areas if area.columns]
    found: list[Array] = []
    for rect, crowded in _likely_rects(picture, grids[0]) if grids else ():
        is_new = not any(_holds(other, rect) or _holds(rect, other) for other in found)
        if is_new and (crowded or len(find_cells(picture, rect, *_counts(grids[0]))) == len(grids[0].fields)):
            try:
                found.append(bounds(_boxes(picture, rect, grids[0], _GRID_ASPECT)))
            except CountError:
                continue
    if not found or len(found) != len(grids):
        return {}
    return {area.id: rect for area, rect in zip(grids, in_reading_order(np.array(found)))}


def _counts(grid: Area) -> tuple[int, int]:
    return grid.columns, len(grid.fields) // grid.columns


def _likely_rects(picture: Array, area: Area) -> Iterator[tuple[Array, bool]]:
    """Around each crowd of like boxes (true), and then each large shape (false), which may be a grid's border."""
    shapes = shapes_in(picture, np.r_[0, 0, picture.shape[::-1]] / FINE_PPM, _GRID_ASPECT, every=2)
    rects = [
        bounds(crowd)
        for family in sorted(families(shapes[shapes[:, 2:].min(axis=1) > _LEAST_CELL_MM]), key=lambda f: -f.votes.sum())
        for crowd in _crowds(family.boxes)
        if len(crowd) > _MOST_OF_A_GRID * len(area.fields)
    ]
    large = shapes[(shapes[:, 2:] > _LEAST_CELL_MM * np.array(_counts(area))).all(axis=1)]
    tried: list[Array] = []
    for number, rect in enumerate((*rects, *large[np.argsort(large[:, 2:].prod(axis=1))])):
        if all(abs(rect - other).max() > _LEAST_CELL_MM / 2 for other in tried):
            tried.append(rect)
            yield rect, number < len(rects)


def _crowds(boxes: Array) -> list[Array]:
    near = (abs(boxes[:, None, :2] - boxes[:, :2]) < _NEIGHBOURS * boxes[:, 2:]).all(axis=2)
    crowd = np.arange(len(boxes))
    while ((joined := np.where(near, crowd, len(boxes)).min(axis=1)) != crowd).any():
        crowd = joined
    return [boxes[crowd == number] for number in np.unique(crowd)]


def _holds(rect: Array, other: Array) -> bool:
    return bool((abs(other[:2] + other[2:] / 2 - rect[:2] - rect[2:] / 2) < rect[2:] / 2).all())


def bounds(boxes: Array) -> Array:
    corner = boxes[:, :2].min(axis=0)
    return np.r_[corner, (boxes[:, :2] + boxes[:, 2:]).max(axis=0) - corner]
