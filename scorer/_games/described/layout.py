"""The printed card: a column for each player, and a row for each box and sum.

Printed cards rely on the fields and landmarks that a game file gets here: never move those.
"""

import math
import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorer._art import furniture
from scorer._art.figures import line, rectangle, rounded
from scorer._art.furniture import FRAME, badge, framed_field, writing_line
from scorer._art.palette import INK, SOFT
from scorer._games.described import art
from scorer._games.described.description import Boxes, Description
from scorer._games.described.wording import allowed_words, label_of, words_of
from scorer._games.written import TOTAL
from scorer._model.field import LETTERS, Kind
from scorer._model.page import WHITE, Page, Point, Rect, Text
from scorer._model.words import tr

# Millimetres.
_WIDTH = 150.0  # between the fiducials at the sides
_TOP, _HEAD, _BOTTOM = 18.0, 19.0, 231.0
_LEAST_ROW, _MOST_ROW = 7.4, 13.0
_LABEL_WIDTHS, _WIDEST_LABEL = (40.0, 22.0), 56.0  # the second serves where the boxes need the room
_A_DIGIT, _BESIDE_DIGITS, _WIDEST_BOX = 4.0, 4.0, 26.0
_TICK, _A_TICK = 7.4, 8.0  # its side, and the room that it takes
_TIPS = 17.0
_SUM_DIGITS = 3
_PACKINGS = ((1, 1), (1, 8), (2, 8), (3, 8), (4, 8))  # the most numbers and ticks of one player in a row
_MOST_ASPECT = 3.0  # of a box, as the networks know them
_THIN, _BOLD = 0.25, 0.5
_GAP = 1.3  # between two lines of a label
_LETTER, _CAPITAL = 0.19, 0.243  # across and up, for each point of a font's size


class Row(NamedTuple):
    key: str  # of a field or a sum
    numbers: Sequence[int] = ()  # of its boxes, for a field with a count
    across: int = 1  # how many boxes a full row of this field has


class Plan(NamedTuple):
    rows: list[Row]
    label: float  # the width of the labels
    column: float
    height: float  # of a row


def fiducials(name: str) -> Sequence[Point]:
    return FRAME.fiducials(120.0)


def plan(description: Description) -> Plan:
    """With as few boxes in a row as fit. Raises ValueError when the card is too large for a page."""
    players, needed = description.players[1], math.inf
    for most in _PACKINGS:
        for label in _LABEL_WIDTHS:
            if (column := min(most[0] * _WIDEST_BOX, (_WIDTH - label) / players)) < _box_width(_SUM_DIGITS):
                continue
            rows = list(_rows(description, column, most))
            needed = min(needed, len(rows))
            if (height := min(_MOST_ROW, (_BOTTOM - _TOP - _HEAD) / len(rows))) >= _LEAST_ROW:
                return Plan(rows, min(_WIDEST_LABEL, _WIDTH - players * column), column, height)
    cause = tr(
        "the card does not fit a page: it needs {rows} rows, and there is room for {most}; "
        "give it fewer boxes, or fewer players",
        rows=needed,
        most=int((_BOTTOM - _TOP - _HEAD) / _LEAST_ROW),
    )
    raise ValueError(f"fields: {cause}")


def _box_width(digits: int) -> float:
    return _BESIDE_DIGITS + digits * _A_DIGIT


def _across(boxes: Boxes, column: float, most: tuple[int, int]) -> int:
    if boxes.kind == "tick":
        return min(most[1], int(column / _A_TICK))
    return min(most[0], int(column / _box_width(max(len(str(number)) for number in boxes.allowed or [999]))))


def _rows(description: Description, column: float, most: tuple[int, int]) -> Iterator[Row]:
    """A sum comes as soon as all that it uses has come, and the total last."""
    waiting, done = [key for key in description.sums if key != TOTAL], set()
    for key, boxes in description.fields.items():
        numbers = range(1, (boxes.count or 0) + 1)
        across = min(boxes.count or 1, _across(boxes, column, most))
        yield from (Row(key, numbers[start : start + across], across) for start in range(0, boxes.count or 1, across))
        done.add(key)
        while waiting and description.expressions[waiting[0]].names <= done:
            done.add(waiting[0])
            yield Row(waiting.pop(0))
    yield from map(Row, [*waiting, TOTAL])


def sheet(name: str, setup: Description) -> Page:
    page, table, theme = Page(FRAME, name, fiducials(name)), plan(setup), art.theme(setup)
    players = LETTERS[: setup.players[1]]
    width = table.label + len(players) * table.column
    left, top = (FRAME.width - width) / 2, _TOP + _HEAD
    bottom = top + len(table.rows) * table.height
    page.decorate(*art.title(setup, 18, 86), rounded((left, _TOP, width, _HEAD + 3), 3, theme.tint, None))
    writing_line(page, "date", tr("Date"), (left + 2, _TOP + 3.5, table.label - 4, 11))
    for place, row in enumerate(table.rows):
        y = top + place * table.height
        page.decorate(rectangle((left, y, width, table.height), WHITE, None))
        _label(page, setup, row, (left, y, table.label, table.height))
        for number, player in enumerate(players):
            _boxes(
                page, setup, row, player, (left + table.label + number * table.column, y, table.column, table.height)
            )
    for place, (above, below) in enumerate(zip(table.rows, table.rows[1:]), 1):
        is_bold = (above.key in setup.sums) != (below.key in setup.sums) or below.key == TOTAL
        y = top + place * table.height
        page.add(line(left, y, left + width, y, _BOLD if is_bold else _THIN))
    for number, player in enumerate(players):
        x = left + table.label + number * table.column
        page.add(line(x, top, x, bottom, _BOLD if any(row.across > 1 for row in table.rows) else _THIN))
        page.decorate(*badge(player, x + table.column / 2, _TOP + 4.4, 3.2))
        name_box = x + 0.8, _TOP + 8.6, table.column - 1.6, _HEAD - 9.6
        page.decorate(rounded(name_box, 1.2, WHITE, None))
        writing_line(page, f"{player}.name", "", name_box)
    page.add(rectangle((left, top, width, bottom - top), width=_BOLD))
    if bottom + _TIPS + 4 <= _BOTTOM:
        page.decorate(*art.tips(setup, (17, _BOTTOM - _TIPS, _WIDTH, _TIPS)))
    page.decorate(Text(FRAME.width / 2, _BOTTOM + 4, art.reminder(), 7.4, align="centre", colour=INK, room=_WIDTH))
    furniture.foot(page, theme, tr("the card"), art.credit(setup))
    return page


def _label(page: Page, description: Description, row: Row, rect: Rect) -> None:
    x, y, width, height = rect
    theme, boxes = art.theme(description), description.fields.get(row.key)
    numbers = "–".join(map(str, dict.fromkeys([*row.numbers[:1], *row.numbers[-1:]])))
    label = f"{label_of(description, row.key)} {numbers}".strip()
    hint = words_of(description, (boxes or description.sums[row.key]).hint)
    hint = hint or (allowed_words(boxes.allowed) if boxes and boxes.allowed else "")
    colour = INK if boxes else theme.strong
    page.decorate(rectangle(rect, WHITE if boxes else theme.tint, None))
    size, room = min(11.0, height * 1.05), width - 3.5
    lines = [(label, size, True)]
    if len(label) * size * _LETTER > 1.3 * room and len(halves := textwrap.wrap(label, len(label) * 2 // 3)) == 2:
        lines = [(half, min(8.0, size), True) for half in halves]
    elif hint and 1 in (row.numbers or [1]):
        lines.append((hint, 6.4, False))
    base = y + (height - sum(_CAPITAL * points + _GAP for _, points, _ in lines) - _GAP) / 2
    for words, points, bold in lines:
        base += _CAPITAL * points + _GAP
        page.decorate(Text(x + 1.8, base, words, points, bold, colour=colour if bold else SOFT, room=room))


def _boxes(page: Page, description: Description, row: Row, player: str, cell: Rect) -> None:
    x, y, width, height = cell
    boxes, step = description.fields.get(row.key), width / row.across
    for place, box in enumerate([f"{player}.{row.key}.{n}" for n in row.numbers] or [f"{player}.{row.key}"]):
        middle = x + (place + 0.5) * step
        if boxes and boxes.kind == "tick":
            side = min(_TICK, height - 1.4, step - 1.2)
            framed_field(page, box, Kind.BOX, (middle - side / 2, y + (height - side) / 2, side, side))
        else:
            own = min(step, _MOST_ASPECT * height)
            page.field(box, Kind.NUMBER, (middle - own / 2, y, own, height))
            sides = (side for side in (middle - own / 2, middle + own / 2) if x + _THIN < side < x + width - _THIN)
            page.add(*(line(side, y, side, y + height, _THIN) for side in sides))
