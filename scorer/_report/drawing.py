"""A sheet with its overlays, as a list of things to paint. The report, the picture and the page all paint these.

Items are painted in order, and each has a `kind`. A `photo` has its `sheet` and `rect`; a `box` has `rect`, `colour`,
`opacity` and `radius`; `lines` have `segments`, `colour`, `width` and `dash`, which is 0 for solid ones; a `text` has
`text`, `x`, the baseline `y`, `size`, `colour`, `bold`, `align`, and the `width` to squeeze it into.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from scorer._model.field import FieldId
from scorer._model.page import Point, Rect
from scorer._recognise.views import View
from scorer._report.model import Overlay, Sheet
from scorer._report.overlays import bounds
from scorer._report.room import Room

Item: TypeAlias = dict[str, Any]
Segment: TypeAlias = tuple[Point, Point]

# Millimetres.
_INSET = 0.9  # of an area's outline, so that the outlines of neighbours lie side by side
_OUTSET = 0.4  # of an outline that points at fields
_AROUND_AN_EDGE = 2.0  # a dotted segment has no area of its own
_OVERHANG = 1.5  # of a line, past its last cell
_THIN, _THICK, _DASH = 0.6, 0.9, 1.6
_LABEL_HEIGHT, _LABEL_RADIUS = 4.2, 1.0
_CLEAR_OF_LINES = 1.2  # of a label inside a field
_FURTHER = (0.5, 1, 2, *range(3, 60, 2))  # from its field, for a label that finds no room beside it
_LEADER = 0.5  # the line from a label to its field

_OFF_CENTRE = 0.15  # of a cell: a line runs this near its edge, so that it strikes out no writing
_WASH_OPACITY = 0.14
_TEXT_SHARE, _BASELINE = 0.82, 0.8  # of a label's height
_WIDE_SCRIPTS = 0x2E80  # from this code point on, characters are square
_WIDE_LETTERS = "MWmw@%"
_USUAL_WIDTH = 0.6  # of the font's size, with some to spare


def text_width(text: str, size: float) -> float:
    """An estimate, since each painter has its own fonts. A painter squeezes text that turns out wider."""
    return size * sum(1.0 if ord(char) >= _WIDE_SCRIPTS or char in _WIDE_LETTERS else _USUAL_WIDTH for char in text)


def box(rect: Rect, colour: str, opacity: float = 1.0, radius: float = 0.0) -> Item:
    return {"kind": "box", "rect": rect, "colour": colour, "opacity": opacity, "radius": radius}


def lines(segments: Sequence[Segment], colour: str, width: float, dash: float = 0.0) -> Item:
    return {"kind": "lines", "segments": segments, "colour": colour, "width": width, "dash": dash}


def text(
    at: Point, words: str, size: float, width: float, colour: str, bold: bool = False, align: str = "left"
) -> Item:
    style = {"size": size, "colour": colour, "bold": bold, "align": align, "width": width}
    return {"kind": "text", "x": at[0], "y": at[1], "text": words} | style


def label_size(words: str, height: float) -> Point:
    return text_width(words, height * _TEXT_SHARE) + height / 3, height


def label(rect: Rect, words: str, colour: str) -> list[Item]:
    x, y, width, height = rect
    at = x + width / 2, y + height * _BASELINE
    plate = box(rect, colour, radius=_LABEL_RADIUS * height / _LABEL_HEIGHT)
    return [plate, text(at, words, height * _TEXT_SHARE, width, "#ffffff", bold=True, align="center")]


class Drawn(NamedTuple):
    overlay: Overlay
    shapes: list[Item]
    labels: list[Item]


def draw(sheet: Sheet, overlays: Iterable[Overlay], view: View) -> list[Item]:
    """In millimetres, to go over the brightened photo."""
    drawn = place(sheet["rects"], overlays, Room.on_photo(view), _LABEL_HEIGHT)
    return [item for one in drawn for item in one.shapes] + [item for one in drawn for item in one.labels]


def place(fields: Mapping[FieldId, Rect], overlays: Iterable[Overlay], room: Room, height: float) -> list[Drawn]:
    """The overlays that have any of these fields, with labels of this height. One that finds no room is left out."""
    own = [(one, rects) for one in overlays if (rects := [fields[f] for f in one["fields"] if f in fields])]
    areas, drawn = [rects for overlay, rects in own if overlay["style"] == "area"], list[Drawn]()
    for overlay, rects in reversed(own):  # the labels of fouls and questions matter most, so they choose first
        size = label_size(overlay["text"], height)
        shapes, corners = _shapes(overlay, rects, size, [rect for a in areas if a is not rects for rect in a])
        rect = room.take([(*corner, *size) for corner in corners], rects)
        can_point = overlay["style"] != "area" or len(rects) == 1  # nobody could tell which of several areas it names
        if not rect and can_point:
            target = min(rects, key=lambda one: math.dist(one[:2], (corners or rects)[0][:2]))
            rect = room.take([(*corner, *size) for corner in _around(target, size)], rects, nearest=True)
        if rect and can_point:
            leader = min((_between(rect, one) for one in rects), key=lambda ends: math.dist(*ends))
            shapes.append(lines([leader], overlay["colour"], _LEADER))
        labels = label(rect, overlay["text"], overlay["colour"]) if rect else []
        drawn.insert(0, Drawn(overlay, shapes, labels))
    return drawn


def _touches(rect: Rect, others: Iterable[Rect]) -> bool:
    x, y, width, height = bounds([rect], _INSET)
    return any(x < left + w and left < x + width and y < top + h and top < y + height for left, top, w, h in others)


def _shapes(overlay: Overlay, rects: list[Rect], size: Point, areas: list[Rect]) -> tuple[list[Item], list[Point]]:
    """The shapes, and the places where the label's top left corner may go. `areas` are the other ones."""
    style, colour = overlay["style"], overlay["colour"]
    washes = [box(rect, colour, _WASH_OPACITY) for rect in rects]
    if style == "area":
        corners = [corner for rect in rects for corner in _inside(rect, size)]
        corners += _centred(rects[0], size) if len(rects) == 1 else ()
        corners += () if _touches(bounds(rects), areas) else _beside(bounds(rects), size)  # or it could mean either
        return [*washes, lines(outline(rects, _INSET), colour, _THIN)], corners
    if style == "line":
        start, end = _along(rects)
        width, height = size
        if start[1] == end[1]:
            ends = [(end[0], end[1] - height / 2), (start[0] - width, start[1] - height / 2)]
        else:
            ends = [(end[0] - width / 2, end[1]), (start[0] - width / 2, start[1] - height)]
        return [lines([(start, end)], colour, _THIN, _DASH)], ends
    if style == "badge":
        corners = [corner for rect in (bounds(rects), *rects) for corner in _beside(rect, size)]
        return [*washes, lines(outline(rects, 0), colour, _THIN)], corners
    rects = [rect if rect[2] and rect[3] else bounds([rect], _AROUND_AN_EDGE) for rect in rects]
    corners = [corner for rect in rects for corner in (*_inside(rect, size), *_beside(rect, size))]
    return [lines(outline(rects, -_OUTSET), colour, _THICK, 0 if style == "foul" else _DASH)], corners


def _along(rects: Sequence[Rect]) -> Segment:
    left, top, width, height = bounds(rects)
    if width > height:
        y = top + _OFF_CENTRE * height
        return (left - _OVERHANG, y), (left + width + _OVERHANG, y)
    x = left + (1 - _OFF_CENTRE) * width
    return (x, top - _OVERHANG), (x, top + height + _OVERHANG)


def _inside(rect: Rect, size: Point) -> Iterator[Point]:
    x, y, width, height = bounds([rect], -_CLEAR_OF_LINES)
    if size[0] < width and 2 * size[1] < height:
        lefts, tops = (x + width - size[0], x, x + (width - size[0]) / 2), (y, y + height - size[1])
        yield from ((left, top) for top in tops for left in lefts)


def _centred(rect: Rect, size: Point) -> list[Point]:
    x, y, width, height = rect
    return [(x + (width - size[0]) / 2, y + (height - size[1]) / 2)] if size[0] < width and size[1] < height else []


def _beside(rect: Rect, size: Point) -> Iterator[Point]:
    x, y, width, height = bounds([rect], _CLEAR_OF_LINES / 2)
    left, top = x + (width - size[0]) / 2, y + (height - size[1]) / 2
    yield from ((left, y + height), (left, y - size[1]), (x + width, top), (x - size[0], top))


def _around(rect: Rect, size: Point) -> Iterator[Point]:
    """Further and further away."""
    for distance in _FURTHER:
        x, y, width, height = grown = bounds([rect], distance)
        yield from _beside(grown, size)
        yield from ((left, top) for top in (y + height, y - size[1]) for left in (x + width, x - size[0]))


def _between(plate: Rect, field: Rect) -> Segment:
    """From the middle of a label to the nearest point of its field."""
    x, y = plate[0] + plate[2] / 2, plate[1] + plate[3] / 2
    return (x, y), (min(max(x, field[0]), field[0] + field[2]), min(max(y, field[1]), field[1] + field[3]))


def outline(rects: Sequence[Rect], inset: float) -> list[Segment]:
    """The sides that no two of the rectangles share, moved inwards and joined at their corners."""
    sides: list[tuple[complex, complex]] = []
    for x, y, w, h in rects:
        corners = [complex(round(a, 1), round(b, 1)) for a, b in ((x, y), (x + w, y), (x + w, y + h), (x, y + h))]
        sides += zip(corners, corners[1:] + corners[:1])
    shared = Counter(map(frozenset, sides))
    directions = {(a, b): (b - a) / abs(b - a) for a, b in sides if shared[frozenset((a, b))] == 1}
    segments = []
    for (a, b), direction in directions.items():
        # The quotient of two directions is 1j at an outer corner, which shortens a side, and -1j at an inner one.
        before = max(((direction / other).imag for (_, end), other in directions.items() if end == a), default=0)
        after = max(((other / direction).imag for (start, _), other in directions.items() if start == b), default=0)
        a, b = a + direction * inset * (1j + before), b + direction * inset * (1j - after)
        segments.append(((a.real, a.imag), (b.real, b.imag)))
    return segments
