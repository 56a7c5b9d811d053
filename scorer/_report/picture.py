"""The ruling and the marked-up sheets as one picture for a chat: a list of things to paint, in pixels."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypedDict

from scorer._judge.verdict import Ruling
from scorer._model.page import Point
from scorer._model.words import tr
from scorer._recognise.views import View
from scorer._report import drawing
from scorer._report.drawing import Item
from scorer._report.model import Key, Player, Presentation, Sheet
from scorer._report.presentation import placed, present

# Pixels.
_SHEET_WIDTH, _MARGIN, _LEAST_WIDTH = 776, 28, 1000
_TOTAL_SIZE, _HEADLINE_SIZE, _TITLE_SIZE, _TEXT_SIZE = 84, 40, 27, 24

_LEADING = 1.4  # of a font's size
_MOST_ACROSS = 3  # sheets; four go two by two
_PLAYERS_ACROSS = 4
_MOST_LINES = 12  # of each kind; the report has them all
_BLACK, _GREY, _RED = "#000000", "#808080", "#c8001e"
_LENGTHS = ("size", "width", "dash", "radius")  # the keys of an item that scale


class Plan(TypedDict):
    size: tuple[int, int]
    items: list[Item]  # in order, on white


def plan(ruling: Ruling, views: Mapping[str, View]) -> Plan:
    shown = present(ruling, views)
    sheets = shown["sheets"]
    across = max(1, len(sheets)) if len(sheets) <= _MOST_ACROSS else 2
    column = _Column(max(_LEAST_WIDTH, across * (_SHEET_WIDTH + _MARGIN) + _MARGIN))
    column.write([shown["result"]], _HEADLINE_SIZE, bold=True, gap=0)
    column.write([shown["reasons"]], _TITLE_SIZE)
    players = [player for player in shown["players"] if player["total"] is not None]
    for start in range(0, len(players), _PLAYERS_ACROSS):
        column.score(players[start : start + _PLAYERS_ACROSS], min(len(players), _PLAYERS_ACROSS))
    column.write([shown["without_fouls"]] if shown["without_fouls"] else [])
    column.write([tr("Look at the sheet: {place}", place=question["label"]) for question in shown["questions"]])
    column.write([shown["doubt"]["message"]] if shown["doubt"] else [])
    column.write([f"{foul['label']}: {foul['message']}" for foul in shown["fouls"]], colour=_RED)
    for start in range(0, len(sheets), across):
        column.show(sheets[start : start + across], shown, views)
    column.explain(shown["legend"])
    for lines in _below(shown):
        column.write(lines)
    return {"size": (column.width, round(column.y)), "items": column.items}


def _below(shown: Presentation) -> Iterator[list[str]]:
    for topic in (*shown["differences"], *shown["advice"]):
        yield [topic["heading"], *(f"– {line['text']}" for line in topic["lines"])]
    yield [line["text"] for line in (*shown["corrections"], *shown["notes"])]


class _Column:
    """Fills the picture from the top down."""

    def __init__(self, width: int) -> None:
        self.width, self.y = width, float(_MARGIN)
        self.items: list[Item] = []

    def write(
        self,
        paragraphs: Sequence[str],
        size: int = _TEXT_SIZE,
        colour: str = _BLACK,
        bold: bool = False,
        gap: int = _MARGIN,
    ) -> None:
        if len(paragraphs) > _MOST_LINES:
            paragraphs = [*paragraphs[:_MOST_LINES], tr("There is more in the report.")]
        room = self.width - 2 * _MARGIN
        for line in (line for paragraph in paragraphs for line in _wrapped(paragraph, size, room)):
            self.items.append(drawing.text((_MARGIN, self.y + size), line, size, room, colour, bold))
            self.y += size * _LEADING
        self.y += gap if paragraphs else 0

    def score(self, players: Sequence[Player], across: int) -> None:
        """Side by side: the total that decides, large, with the written one beside it and the working below."""
        room = (self.width - _MARGIN) / across - _MARGIN
        bottom = self.y
        for i, player in enumerate(players):
            left, y, total = _MARGIN + i * (room + _MARGIN), self.y + _TITLE_SIZE, str(player["total"])
            self.items.append(drawing.text((left, y), placed(player), _TITLE_SIZE, room, _BLACK, bold=True))
            y += _TOTAL_SIZE
            self.items.append(drawing.text((left, y), total, _TOTAL_SIZE, room, _BLACK, bold=True))
            if player["written"] is not None:
                taken = drawing.text_width(total, _TOTAL_SIZE) + _MARGIN
                written = tr("{total} as written", total=player["written"])
                self.items.append(drawing.text((left + taken, y), written, _TITLE_SIZE, room - taken, _BLACK))
            y += _TEXT_SIZE / 2
            for line in (line for term in player["terms"] for line in _wrapped(term["text"], _TEXT_SIZE, room)):
                y += _TEXT_SIZE * _LEADING
                self.items.append(drawing.text((left, y), line, _TEXT_SIZE, room, _BLACK))
            bottom = max(bottom, y + _MARGIN * _LEADING)
        self.y = bottom

    def show(self, sheets: Sequence[Sheet], shown: Presentation, views: Mapping[str, View]) -> None:
        top, heights = self.y + _TITLE_SIZE * _LEADING, []
        for i, sheet in enumerate(sheets):
            left, scale = _MARGIN + i * (_SHEET_WIDTH + _MARGIN), _SHEET_WIDTH / sheet["size_mm"][0]
            rect = left, top, _SHEET_WIDTH, sheet["size_mm"][1] * scale
            marks = drawing.draw(sheet, shown["overlays"], views[sheet["name"]])
            self.items += [
                drawing.text(
                    (left, self.y + _TITLE_SIZE), sheet["title"], _TITLE_SIZE, _SHEET_WIDTH, _BLACK, bold=True
                ),
                {"kind": "photo", "sheet": sheet["name"], "rect": rect},
                drawing.lines(drawing.outline([rect], 0), _GREY, 1),
                *(scaled(item, scale, (left, top)) for item in marks),
            ]
            heights.append(rect[3])
        self.y = top + max(heights) + _MARGIN

    def explain(self, legend: Sequence[Key]) -> None:
        for key in legend:
            width, height = drawing.label_size(key["sample"], _TITLE_SIZE)
            left = _MARGIN + width + _MARGIN / 2
            self.items += drawing.label((_MARGIN, self.y + 2, width, height), key["sample"], key["colour"])
            self.items.append(
                drawing.text((left, self.y + _TEXT_SIZE), key["text"], _TEXT_SIZE, self.width - _MARGIN - left, _BLACK)
            )
            self.y += _TEXT_SIZE * _LEADING
        self.y += _MARGIN if legend else 0


def _wrapped(paragraph: str, size: float, room: float) -> list[str]:
    first, *words = paragraph.split(" ")
    lines = [first]
    for word in words:
        if drawing.text_width(f"{lines[-1]} {word}", size) < room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def scaled(item: Item, scale: float, origin: Point = (0, 0)) -> Item:
    def moved(x: float, y: float) -> Point:
        return origin[0] + x * scale, origin[1] + y * scale

    item = item | {key: item[key] * scale for key in _LENGTHS if key in item}
    if "rect" in item:
        x, y, width, height = item["rect"]
        return item | {"rect": (*moved(x, y), width * scale, height * scale)}
    if "segments" in item:
        return item | {"segments": [(moved(*start), moved(*end)) for start, end in item["segments"]]}
    return item | dict(zip("xy", moved(item["x"], item["y"])))
