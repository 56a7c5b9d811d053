"""From an area's rough rectangle to the places of its fields, and from a whole page to the rectangles of its grids."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

import numpy as np

from scorer._games.areas import Area
from scorer._learn.boxes import FIGURE_ASPECT, are_among, cover, families, find_boxes, in_reading_order, with_lookalikes
from scorer._learn.ruled import GUTTER, are_ruled, find_cells, find_table
from scorer._learn.survey import boxes_among
from scorer._learn.tracing import Shapes, bounds, encloses, holds, shapes_in, whole
from scorer._locate.images import linked_sets
from scorer._model.field import FieldId, Kind
from scorer._model.photo import Array

WIDEST = 8.0  # aspect of a table's cell
_MOST_ASPECT = {Kind.BOX: FIGURE_ASPECT, Kind.OWNER: 2.0, Kind.DIGIT: 4.0, Kind.NUMBER: WIDEST}
_GRID_ASPECT = 2.0
_LEAST_RECT_MM = 1.8  # a box of 5 mm, with both edges too far in
_READ_ASPECT = 1.5  # of a longer cell only the middle is read, or its digit would be squeezed
_EXPLAINED = 0.3  # boxes that cover less of a ruling are things within its cells
_FILLS_BORDER = 0.15  # share by which boxes together may differ in size from their border
_LEAST_CELL_MM = 6  # of a grid that is proposed
_NEIGHBOURS = 1.45  # cells of one grid are at most this many sides apart
_MOST_OF_A_GRID = 0.6  # share of its cells that must be found one by one
_BENT_MM = 1.5
_NONE = np.zeros((0, 4))


class CountError(Exception):
    """An area has the wrong number of boxes, or of columns."""

    def __init__(self, boxes: Array = _NONE) -> None:
        self.boxes, self.found, self.columns = boxes, len(boxes), _columns(boxes) if len(boxes) else 0


def fields_in(picture: Array, rect: Array, area: Area, kinds: Sequence[Kind]) -> dict[FieldId, Array]:
    """`kinds` has that of each of the area's boxes."""
    if rect[2:].min() < _LEAST_RECT_MM or not holds(whole(picture), rect):
        raise CountError
    shapes = shapes_in(picture, rect)
    if len(kinds) == 1 and kinds[0] not in _MOST_ASPECT:  # a name or initials may have a line, and no box
        if rect[2:].min() < 2 * _LEAST_RECT_MM:
            raise CountError
        boxes = find_boxes(picture, rect, shapes, 1, False)
        return {area.fields[0]: boxes[0] if len(boxes) == 1 and (boxes[0, 2:] > rect[2:] / 2).all() else rect}
    aspect = max(_MOST_ASPECT.get(kind, WIDEST) for kind in kinds)
    like = partial(_boxes, picture, rect, shapes, area, aspect, set(kinds) == {Kind.BOX})
    unlike = partial(_table, picture, rect, shapes, len(kinds))
    if Kind.NUMBER in kinds:  # a row of holes may run on past a wider sum
        boxes = _either(unlike, like, _MOST_OF_A_GRID)
    else:
        boxes = like() if area.columns else _either(like, unlike, 1)
    spare = np.maximum(0, boxes[:, 2:] - _READ_ASPECT * boxes[:, :1:-1]) * [[kind == Kind.DIGIT] for kind in kinds]
    boxes = boxes + np.c_[spare / 2, -spare]
    fields = {field: box for field, box in zip(area.fields, boxes) if field}
    for edge, one, other in area.edges:
        (left, top, _, _), (x, y, w, h) = fields[one], fields[other]
        fields[edge] = np.array([x, y, 0, h] if x - left > y - top else [x, y, w, 0])
    return fields


def _either(first: Callable[[], Array], second: Callable[[], Array], share: float) -> Array:
    """The second way must find more than this share of the boxes that the first one found."""
    try:
        return first()
    except CountError as miss:
        with suppress(CountError):
            if len(boxes := second()) > share * miss.found:
                return boxes
        raise


def _boxes(picture: Array, rect: Array, shapes: Shapes, area: Area, aspect: float, figures: bool = False) -> Array:
    """Boxes are traced one by one, or else found as a ruling. Where lines are fields, the ruling comes first."""
    count = len(area.fields)
    columns = area.columns or (count if rect[2] > rect[3] else 1)

    def ruling() -> Array:
        cells = find_cells(picture, rect, columns, count // columns)
        return cells if area.columns or are_ruled(picture, cells) else cells[:0]

    def tracing() -> Array:
        return find_boxes(picture, rect, shapes.no_longer_than(aspect), count, figures)

    first, second = (ruling, tracing) if area.edges else (tracing, ruling)

    def fits(boxes: Array) -> bool:
        return len(boxes) == count and area.columns in (0, _columns(boxes))

    if not fits(boxes := first()) and _better(other := second(), boxes, area, aspect):
        boxes = other
    # One letter is like another, so only true boxes are completed by their look.
    is_short = 0 < len(boxes) < count and aspect < WIDEST and are_among(boxes, shapes.rects[shapes.neat])
    if is_short and fits(more := with_lookalikes(picture, rect, boxes)):
        boxes = more
    if area.columns and not fits(boxes) and len(boxes) > _MOST_OF_A_GRID * count:
        boxes = _completed(boxes)
    if not fits(boxes):
        raise CountError(boxes)
    return boxes


def _table(picture: Array, rect: Array, shapes: Shapes, count: int) -> Array:
    """Cells of any sizes, such as a score card's row with its sum: between its lines, or else traced one by one."""
    traced = boxes_among(shapes.where(shapes.neat).no_longer_than(WIDEST)).rects
    cells = find_table(picture, rect, count)
    if len(cells) and len(traced):  # lines bend on a card that is not flat, and a traced cell follows them
        misses = abs(cells[:, None] - traced).max(axis=2)
        cells = np.where(misses.min(axis=1, keepdims=True) < _BENT_MM, traced[misses.argmin(axis=1)], cells)
        within = encloses(traced[:, None] + _BENT_MM * np.array([-1, -1, 2, 2]), cells)
        joined = np.vstack([cells[~within.any(axis=0)], traced[within.any(axis=1)]])
        cells = in_reading_order(joined) if len(joined) == count else cells  # a stray mark passes for a line
    if not (len(cells) and are_ruled(picture, cells)):
        cells = _NONE
    if len(cells) < count and len(traced):
        traced = in_reading_order(traced[(traced[:, 2:] > GUTTER * np.median(traced[:, 2:], axis=0)).all(axis=1)])
        cells = max(cells, traced, key=len) if (bounds(traced)[2:] > rect[2:] / 2).all() else cells
    if len(cells) != count:
        raise CountError(cells)
    return cells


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
    if not area.columns and _columns(second) < len(second) and not holds(second[-1], first[-1]):
        return False  # a row that wraps may end short, which a ruling cannot show
    # The first way may have missed some. But a ruling of twice as many, less one, has counted the gaps between them.
    return len(first) < len(second) == len(area.fields) != 2 * len(first) - 1


def propose_grids(picture: Array, shapes: Shapes, areas: Sequence[Area]) -> list[Array]:
    """The cells of each grid, if the page has just as many such grids as the areas."""
    grids = [area for area in areas if area.columns]
    found: list[Array] = []
    for rect, crowded in _likely_rects(shapes.no_longer_than(_GRID_ASPECT).rects, grids[0]) if grids else ():
        is_new = not any(holds(other, rect) or holds(rect, other) for other in map(bounds, found))
        if is_new and (crowded or len(find_cells(picture, rect, *_counts(grids[0]))) == len(grids[0].fields)):
            try:
                found.append(_boxes(picture, rect, shapes_in(picture, rect), grids[0], _GRID_ASPECT))
            except CountError:
                continue
    return found if len(found) == len(grids) else []


def _counts(grid: Area) -> tuple[int, int]:
    return grid.columns, len(grid.fields) // grid.columns


def _likely_rects(shapes: Array, area: Area) -> Iterator[tuple[Array, bool]]:
    """Around each crowd of like boxes (true), and then each large shape (false), which may be a grid's border."""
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
    return [boxes[members] for members in linked_sets(np.asarray(near))]
