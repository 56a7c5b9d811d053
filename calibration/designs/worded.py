"""Lays out the kingdom's resource sheet and the shapes record in many ways, labelled as other people might."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from calibration.designs.artist import Artist
from calibration.designs.pages import MARGIN, Design, Page, draw_map
from scorer._games.contract import Game
from scorer._model.field import PLAYER_PAGE
from scorer._model.page import Point, Rect

_WORDS = {
    "grain": ("Grain", "Grain", "Wheat", "Grain store"),
    "wood": ("Wood", "Wood", "Timber", "Lumber"),
    "stone": ("Stone", "Stone", "Rock"),
    "horse": ("Horses", "Horse", "Stables"),
    "gem": ("Gems", "Gem", "Jewels"),
    "village": ("Villages", "Village", "Your villages"),
    "control": ("Control", "Regions", "Control stars", "Regions controlled"),
    "fort": ("Fortress", "Fort", "Castle"),
    "city": ("City", "City", "Town"),
    "divider": ("Divider", "Who divided?", "Divided by", "Cutter"),
    "took": ("Chooser took", "Took", "Pile taken", "Chosen pile"),
    "pile": ("Pile", "Pile", "Heap"),
    "values": ("Player {}", "{}'s values", "Player {} points", "Values: {}"),
}
_NOTES = {"horse": "costs 1 grain", "village": "1 wood, 1 grain", "control": "pay 1 grain a star", "stone": "for forts"}
_NUMERALS = ("123456789", "123456789", "123456789", ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"))
_SHAPES = ("circle", "triangle", "square")

_Icons = Sequence[tuple[str, int]]


class _Sheet:
    """A page with one way of writing its labels."""

    def __init__(self, artist: Artist, game: Game, sheet: str) -> None:
        self.artist, self.rng, self.page = artist, artist.rng, Page(artist, game, sheet)
        self.words = {key: artist.pick(choices) for key, choices in _WORDS.items()}
        self.size, self.bold = self.rng.uniform(2.7, 4.2), self.chance(0.5)
        self.case, self.colon = artist.pick([str, str, str.upper]), self.chance(0.2)
        self.tabs = self.chance(0.15) and not artist.dark  # white on a dark tab
        self.gap = 0 if artist.look == "touching" else self.rng.uniform(0.7, 2)
        self.right, self.fill = artist.width - MARGIN, artist.tint()

    def chance(self, share: float) -> bool:
        return bool(self.rng.random() < share)

    def width(self, text: str, size: float | None = None) -> float:
        font = self.artist.bold if self.bold else self.artist.font
        return float(self.artist.canvas.stringWidth(self.case(text) + ":" * self.colon, font, size or self.size))

    def label(self, x: float, y: float, text: str) -> float:
        """`y` is its middle. Returns where it ends."""
        end = x + self.width(text)
        if self.tabs:
            self.artist.shape((x - 1, y - 0.7 * self.size, end - x + 2, 1.4 * self.size), 0.2, radius=1)
        text = self.case(text) + ":" * self.colon
        self.artist.text(x, y + 0.35 * self.size, text, self.size, self.bold, 1 if self.tabs else None)
        return end + self.tabs

    def small(self, x: float, y: float, text: str, centred: bool = False) -> float:
        size = max(2.5, 0.75 * self.size)
        width = self.artist.canvas.stringWidth(text, self.artist.font, size)
        self.artist.text(x - centred * width / 2, y + 0.35 * size, text, size)
        return float(x + width)

    def keep(self, name: str, boxes: list[Rect], icons: _Icons = ()) -> Point:
        """Draws them, and returns their lower right corner. A name that is no area's is a decoy."""
        for i, box in enumerate(boxes):
            self.artist.box(box, self.fill, *(icons[i % len(icons)] if icons else ()))
        corner = max(x + w for x, _, w, _ in boxes), max(y + h for _, y, _, h in boxes)
        if corner[0] > self.right + 4:
            raise OverflowError
        if name in self.page.areas:
            self.page.keep(self.page.areas[name], boxes)
        self.page.bottom = max(self.page.bottom, corner[1])
        return corner

    def block(self, x: float, y: float, count: int, side: float, wrap: int = 99) -> list[Rect]:
        fives = 2 * ("fives" in self.artist.habits)
        pitch = side + self.gap
        return [(x + i % wrap * pitch + i % wrap // 5 * fives, y + i // wrap * pitch, side, side) for i in range(count)]

    def panel(self, rect: Rect) -> None:
        self.artist.shape(rect, None, (0.3, self.artist.ink), self.artist.line[0] * 3)


def _rows(sheet: _Sheet, edition: Any, side: float) -> None:
    artist, page = sheet.artist, sheet.page
    place = artist.pick(["left", "left", "left", "flush", "above", "above", "above", "right", "below", "upright"])
    wrap, columns = artist.pick([(10, 2), (10, 2), (20, 1), (20, 1), (20, 1), (14, 1), (10, 1), (5, 3), (99, 1)])
    rows = list(zip(edition.rows._fields, edition.rows))
    rows = [rows[i] for i in sheet.rng.permutation(len(rows))] if sheet.chance(0.25) else rows
    rows += [artist.pick([("turn", 20), ("turn", 14), ("turn", 18)])] * sheet.chance(0.2)
    names = sheet.words | {"turn": "Turns"}
    noted, pictured, centred = sheet.chance(0.35), sheet.chance(0.35), sheet.chance(0.5)
    icon, space = 7 * sheet.chance(0.35), sheet.rng.uniform(1, 5)
    indent = icon + max(*(sheet.width(names[name]) for name, _ in rows), 27 * noted) + sheet.rng.uniform(1, 8)
    if place == "upright":
        place, wrap, columns, noted, icon = (
            "above",
            2 + 2 * (not artist.landscape),
            8 if artist.landscape else 4,
            False,
            0,
        )
    span, tops = (sheet.right - MARGIN) / columns, [page.bottom + 2] * columns
    beside = place in ("left", "flush", "right")
    wrap = min(wrap, int((span - indent * beside - 6 - 6 * ("fives" in artist.habits)) / (side + sheet.gap)))
    if wrap < 2 or indent > span:
        raise OverflowError
    for name, count in rows:
        column = int(np.argmin(tops))
        x, y = MARGIN + column * span, tops[column] + (sheet.size + 2.5) * (place == "above")
        boxes = sheet.block(x + indent * (place in ("left", "flush")), y, count, side, wrap)
        right, bottom = sheet.keep(name, boxes, [("star", 1)] if name == "control" else [(name, 1)] * pictured)
        middle = (y + bottom) / 2 if centred else y + side / 2
        at = {
            "left": (x + icon, middle),
            "flush": (x + indent - sheet.width(names[name]) - 0.1 - sheet.tabs, middle),
            "right": (right + 2 + icon, middle),
            "above": (x + icon, y - sheet.size / 2 - 1.4),
            "below": (x + icon, bottom + sheet.size / 2 + 1.4),
        }[place]
        end = sheet.label(*at, names[name])
        if icon:
            artist.icon(name, (at[0] - 6.5, at[1] - 2.5, 5, 5), artist.ink)
        if noted and name in _NOTES and place != "flush":
            sheet.small(at[0] if beside else end + 2, at[1] + sheet.size * beside, _NOTES[name])
        tops[column] = bottom + sheet.gap + space + (sheet.size + 3) * (place == "below") + 1.5 * noted * beside
    page.bottom = max(tops)


def _buildings(sheet: _Sheet, kind: str, things: Sequence[tuple[str, Mapping[str, _Icons]]], side: float) -> None:
    """Each has its cost and the icons of its parts."""
    artist, page, word = sheet.artist, sheet.page, sheet.words[kind]
    style = artist.pick(["line", "line", "table", "card", "card", "tower"])
    numerals, captions = artist.pick(_NUMERALS), sheet.chance(0.75)
    titled = artist.pick(["{word} {n}"] * 3 + ["{n}", "" if style != "table" else "{n}"])
    large, apart = artist.pick([1, 1, 1.35]) * side, sheet.gap + sheet.rng.uniform(2, 6)
    even = kind == "fort" and large == side and not captions and sheet.chance(0.5)
    names = {"built": "built", "horse": sheet.words["horse"].lower(), "gem": sheet.words["gem"].lower()}
    parts = ["built", *artist.pick([["horse", "gem"]] * 4 + [["gem", "horse"]])]
    parts = [part for part in parts if any(icons.get(part) for _, icons in things)]
    lengths = {part: max(len(icons[part]) for _, icons in things) * (side + sheet.gap) + 2 for part in parts}
    caption = 16 * captions
    indent = sheet.width(titled.format(word=word, n="VIII")) + 3 + 38 * (kind == "city" and style in ("line", "table"))
    top = page.bottom + 3
    if "word" not in titled:
        sheet.label(MARGIN, top + 2, {"y": word[:-1] + "ies", "s": word + "es"}.get(word[-1], word + "s"))
        top += 7
    width, height = {
        "line": (indent + large + sum(lengths[part] + apart + caption for part in parts[1:]) + 6, large + 3),
        "table": (indent + large + 8 + sum(max(lengths[part], 15) + apart for part in parts[1:]) + 4, large + 2.5),
        "card": (
            large + 9 + caption + max(lengths.values()),
            11 + max(large, (len(parts) - 1) * (side + 2.5)) + 4 * (kind == "city"),
        ),
        "tower": (
            max(*lengths.values(), 26 + 12 * (kind == "city")) + 6,
            14 + large + (len(parts) - 1) * (side + 2.5 + 4 * captions),
        ),
    }[style]
    columns = 1 if style == "table" and kind == "city" else min(int((sheet.right - MARGIN) / width), 6)
    if not columns:
        raise OverflowError
    downward, framed, aligned = sheet.chance(0.2), sheet.chance(0.6), style == "table" or sheet.chance(0.5)
    lines, top = -(-len(things) // columns), top + 5 * (style == "table")
    for number, (cost, icons) in enumerate(things):
        row, column = divmod(number, lines)[::-1] if downward and titled else divmod(number, columns)
        left, y = MARGIN + column * width, top + row * height
        if framed:
            sheet.panel((left - 1.5, y - 1.2, width - 1.5 * (style != "table"), height - (style != "table")))
        in_line = style in ("line", "table")
        title = titled.format(word=word, n=numerals[number])
        end = sheet.label(left + 1, y + (large / 2 if in_line else 2.5), title) if title else left
        sheet.small(*((end + 2, y + large / 2) if in_line else (left + 1, y + 7)), cost)
        x, y = (left + indent, y) if in_line else (left + 1, y + 6 + 4 * bool(cost))
        for part in (part for part in parts if icons[part]):
            size = large if part == "built" else side
            if captions and part != "built" and style in ("line", "card"):
                end = sheet.small(x, y + (large if in_line else side) / 2, names[part])
            elif captions and part != "built" and style == "tower":
                sheet.small(x, y + 1.2, names[part])
                y += 4
            elif style == "table" and not row:
                sheet.small(x, y - 4, names[part].capitalize())
            start = x + caption * (part != "built" and style in ("line", "card"))
            boxes = sheet.block(start, y + in_line * (large - size) / 2, len(icons[part]), size)
            right, bottom = sheet.keep(f"{kind}{number + 1}.{part}", boxes, icons[part])
            if style == "table":
                x += large + 8 if part == "built" else max(lengths[part], 15) + apart
            elif in_line or (style == "card" and part == "built"):
                x = (start + lengths[part] if aligned and part != "built" else right) + (sheet.gap if even else apart)
            else:
                y = bottom + 2.5
    page.bottom = top + lines * height


def _resources(sheet: _Sheet, game: Any) -> None:
    edition, side = game.edition, sheet.rng.uniform(5, 8.5)
    if sheet.chance(0.6):
        x = sheet.label(MARGIN, 39, "Initials") + 2
        x = sheet.keep("initials", [(x, 32, 22, 13)])[0]
        if sheet.chance(0.5):
            sheet.keep("total", sheet.block(sheet.label(x + 20, 39, "Total") + 2, 32, 2, 12))
    shields = [("shield", count) for count in edition.fortresses.shields]
    forts = [("", {"built": [("shield", 1)], "horse": shields, "gem": []})] * edition.fortresses.number
    cities = [
        (
            "{} grain {} wood {} stone".format(*city.cost),
            {
                "built": [("city", 1)],
                "horse": [("shield", count) for count in city.shields],
                "gem": [("star", count) for count in city.stars],
            },
        )
        for city in edition.cities
    ]
    sections: list[Callable[[], None]] = [
        lambda: _rows(sheet, edition, side),
        lambda: _buildings(sheet, "fort", forts, side),
        lambda: _buildings(sheet, "city", cities, side),
    ]
    for section in sheet.artist.pick([(0, 1, 2), (0, 1, 2), (0, 2, 1), (2, 1, 0)]):
        sections[section]()


def _triples(sheet: _Sheet, x: float, y: float, names: dict[str, str], side: float, style: str, headed: str) -> Point:
    """Rows or columns of three cells, each with its label, and the shapes as words or icons."""
    artist, pitch = sheet.artist, side + sheet.gap * 2
    wide = max(side, 15) if headed == "words" and artist.look != "round" else side
    step = wide + sheet.gap * 2
    corner, indent = (x, y), max(map(sheet.width, names.values())) + 3

    def heading(shape: str, left: float, middle: float) -> None:
        if headed == "words":
            sheet.small(left, middle, shape.capitalize(), centred=True)
        elif headed == "icons":
            artist.icon(shape, (left - 2.3, middle - 2.3, 4.6, 4.6), artist.ink)

    for line, (name, label) in enumerate(names.items()):
        if style == "columns":
            left = x + 18 + line * max(step, indent)
            boxes = [(left, y + 7 + i * pitch, wide, side) for i in range(3)]
            sheet.label(left, y + 3, label)
        elif style == "rows":
            boxes = [(x + indent + i * step, y + 7 + line * pitch, wide, side) for i in range(3)]
            sheet.label(x, boxes[0][1] + side / 2, label)
        else:
            top = y + line * (side + 14)
            boxes = [(x + i * step, top + 12, wide, side) for i in range(3)]
            sheet.label(x, top + 3, label)
        for shape, (left, top, _, _) in zip(_SHAPES, boxes if not line or style == "headed" else ()):
            heading(shape, *((x + 8, top + side / 2) if style == "columns" else (left + wide / 2, top - 3.4)))
        corner = sheet.keep(name, boxes, [(shape, 1) for shape in _SHAPES] * (headed == "inside"))
    return corner


def _ticks(
    sheet: _Sheet, x: float, y: float, name: str, label: str, marks: Sequence[str], side: float, style: str
) -> float:
    """Returns their lower edge."""
    end, boxes = sheet.label(x, y + side / 2, label) + 4, []
    x, y = (x, y + side + 1) if "under" in style else (end, y)
    for mark in marks:
        if "before" in style:
            x = sheet.small(x, y + side / 2, mark) + 1.5
        boxes.append((x, y, side, side))
        x += side
        if "before" not in style:
            x = sheet.small(x + (0.05 if "touching" in style else 1.5), y + side / 2, mark)
        x, y = (boxes[0][0], y + side + 2) if "stacked" in style else (x + 6, y)
    return sheet.keep(name, boxes)[1]


def _record(sheet: _Sheet, game: Game) -> None:
    artist, page, words = sheet.artist, sheet.page, sheet.words
    side, tick = sheet.rng.uniform(9, 15), sheet.rng.uniform(5, 8)
    style = artist.pick(["rows", "rows", "columns", "headed"])
    headed = artist.pick(["words", "words", "icons", "inside" if artist.icon_grey > 0.55 else "icons"])
    ticks = artist.pick(["after", "after", "before", "touching", "after stacked", "after under", "before under"])
    piles = artist.pick([("1", "2"), (f"{words['pile']} 1", f"{words['pile']} 2")])
    players = artist.pick([("A", "B"), ("A", "B"), ("Player A", "Player B")])
    _triples(sheet, MARGIN, page.bottom, {p: words["values"].format(p) for p in "AB"}, side, style, headed)
    beside, framed, last = artist.landscape or sheet.chance(0.5), sheet.chance(0.5), sheet.chance(0.2)
    top, span = page.bottom + 6, (sheet.right - MARGIN) / (1 + beside)
    for n in (1, 2):
        x, y = (MARGIN + (n - 1) * span, top) if beside else (MARGIN, page.bottom + 6)
        start, y = y, y + 7
        artist.text(x, start + 4, f"Round {n}", 4.5, True)
        if not last:
            y = _ticks(sheet, x, y, f"r{n}.divider", words["divider"], players, tick, ticks) + 2
        y = _triples(sheet, x, y, {f"r{n}.pile{i}": f"{words['pile']} {i}" for i in (1, 2)}, side, style, headed)[1] + 4
        if last:
            y = _ticks(sheet, x, y, f"r{n}.divider", words["divider"], players, tick, ticks) + 4
        y = _ticks(sheet, x, y, f"r{n}.took", words["took"], piles, tick, ticks)
        if (
            max(left + w for name, boxes in page.drawn.areas.items() if name[0] == "r" for left, _, w, _ in boxes)
            > x + span - 16
        ):
            raise OverflowError
        if framed:
            sheet.panel((x - 2, start - 1.5, span - 2, y - start + 4))
    if sheet.chance(0.5):
        y = page.bottom + 7
        for player, x in zip("AB", (MARGIN, artist.width / 2)):
            sheet.keep(f"{player}.total", sheet.block(sheet.label(x, y + side / 2, f"Total {player}") + 3, y, 2, side))


def design(game: Game, seed: int) -> Design:
    """For the kingdom or shapes. A taste whose pages overflow is dropped for the next."""
    rng = np.random.default_rng([seed, game.number, 1])
    while True:
        artist, pages = Artist(rng), []
        try:
            if game.name == "kingdom":
                draw_map(page := Page(artist, game, "map"), game)
                pages.append(page.end())
            sheet = _Sheet(artist, game, PLAYER_PAGE if pages else game.sheets[0])
            (_resources if pages else _record)(sheet, game)
            pages.append(sheet.page.end())
        except OverflowError:
            continue
        return Design(game, artist.pdf(), (artist.width, artist.height), pages)
