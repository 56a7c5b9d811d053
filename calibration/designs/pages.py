"""Lays out each game's pages in an artist's taste."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from calibration.designs.artist import Artist
from scorer._games.areas import Area, areas_of
from scorer._games.contract import Game
from scorer._games.pair import PLAYERS
from scorer._model.field import PLAYER_PAGE
from scorer._model.page import Point, Rect

MARGIN, _TOP = 14.0, 34.0
_FIVES_MM = 2.0  # between groups of five boxes


class DrawnPage(NamedTuple):
    sheet: str
    areas: dict[str, list[Rect]]  # the boxes of each
    fields: dict[str, Rect]


class Design(NamedTuple):
    game: Game
    pdf: bytes
    size: Point
    pages: list[DrawnPage]


class Page:
    """Areas are set down like words: along a line, and then on the next."""

    def __init__(self, artist: Artist, game: Game, sheet: str) -> None:
        self.artist, self.drawn = artist, DrawnPage(sheet, {}, {})
        self.areas = {area.id: area for area in areas_of(game, sheet)}
        self.x, self.y, self.bottom = MARGIN, _TOP, _TOP
        artist.begin_page(game.title, f"Player {sheet}" if sheet in PLAYERS else f"The {sheet} sheet")

    def room(self, width: float, height: float) -> Point:
        if self.x + width > self.artist.width - MARGIN + 2:
            self.new_line()
        corner = self.x, self.y
        self.x, self.bottom = self.x + width, max(self.bottom, self.y + height)
        return corner

    def new_line(self, gap: float = 2.0) -> None:
        self.x, self.y = MARGIN, self.bottom + gap

    def keep(self, area: Area, boxes: list[Rect]) -> None:
        self.drawn.areas[area.id] = boxes
        self.drawn.fields.update(zip(area.fields, boxes))
        for edge, one, other in area.edges:
            (left, *_), (x, y, w, h) = self.drawn.fields[one], self.drawn.fields[other]
            self.drawn.fields[edge] = (x, y, 0, h) if x > left else (x, y, w, 0)

    def row(
        self, name: str, label: str, size: Point, gap: float, wrap: int = 99, icons: Sequence[tuple[str, int]] = ()
    ) -> None:
        """A label, and beside it the area's boxes."""
        if not (area := self.areas.get(name)):
            return
        artist, (w, h), count = self.artist, size, len(area.fields)
        gap = 0 if artist.look == "touching" else gap
        indent = 2.5 + 1.8 * len(label)
        wrap = min(wrap, count, int((artist.width - 2 * MARGIN - indent) / (w + gap)))
        lefts = [i * (w + gap) + i // 5 * _FIVES_MM * ("fives" in artist.habits) for i in range(wrap)]
        width, height = lefts[-1] + w, -(-count // wrap) * (h + gap) - gap
        x, y = self.room(indent + width + gap + 2, height)
        if "panels" in artist.habits:
            panel = (x + indent - 1.1, y - 1.1, width + 2.2, height + 2.2)
            artist.shape(panel, min(1, artist.ground + 0.04), (0.2, 0.4), 1)
        spare = indent - 1.6 - artist.canvas.stringWidth(label.strip(), artist.font, 3)
        artist.text(x + spare * ("close labels" in artist.habits), y + h / 2 + 1, label, 3)
        boxes = [(x + indent + lefts[i % wrap], y + i // wrap * (h + gap), w, h) for i in range(count)]
        fill = artist.tint()
        for i, box in enumerate(boxes):
            tint = fill - 0.1 * (i % 2) * ("striped" in artist.habits)
            artist.box(box, tint, *(icons[i % len(icons)] if icons else ()))
            if "numbered" in artist.habits and count > 3 and not icons:
                artist.text(box[0] + 0.2 * w, box[1] + 0.68 * h, str(i + 1), h / 2, grey=max(0.4, artist.icon_grey))
        self.keep(area, boxes)

    def end(self) -> DrawnPage:
        if self.bottom > self.artist.height - 8:
            raise OverflowError
        self.artist.end_page(self.bottom + 1)
        return self.drawn


def _cells(x: float, y: float, side: float, area: Area, gap: float = 0.0) -> list[Rect]:
    places = (divmod(i, area.columns) for i in range(len(area.fields)))
    return [(x + column * (side + gap), y + row * (side + gap), side, side) for row, column in places]


def _grid_lines(artist: Artist, cells: list[Rect], line: tuple[float, float], dash: Sequence[float]) -> None:
    xs, ys = (sorted({cell[axis] for cell in cells}) for axis in (0, 1))
    side = cells[0][2]
    for x in xs[1:]:
        artist.rule((x, ys[0], x, ys[-1] + side), line, dash)
    for y in ys[1:]:
        artist.rule((xs[0], y, xs[-1] + side, y), line, dash)
    border = artist.pick([line, (0.9, 0.0), (0.6, 0.2)])
    artist.shape((xs[0], ys[0], len(xs) * side, len(ys) * side), None, border)


def _split_fit(page: Page, game: Game) -> None:
    artist, rng = page.artist, page.artist.rng
    apart = artist.look in ("rounded", "round", "tint")
    gap = rng.uniform(0.8, 1.8) if apart else 0.0
    side = rng.uniform(9, 16) - gap
    inside = artist.pick(["", "", "checks", "labels", "icons", "artwork"])
    fill = artist.tint()
    for number, area in enumerate((area for area in page.areas.values() if area.columns), 1):
        span = area.columns * (side + gap)
        x, y = page.room(span + rng.uniform(10, 22), span + 13)
        artist.text(x + 4, y + 4, f"Game {number}", 4.5, True)
        cells = _cells(x + 4, y + 11, side, area, gap)
        for i, cell in enumerate(cells):
            tint = fill - 0.12 * (inside == "checks" and sum(divmod(i, area.columns)) % 2)
            artist.box(cell, tint) if apart else artist.shape(cell, tint)
            if inside == "labels":
                artist.text(cell[0] + side / 7, cell[1] + side / 3.5, area.fields[i][-2:], side / 5.5, grey=0.5)
            elif inside == "icons" and rng.random() < 0.3:
                icon = (cell[0] + side / 4, cell[1] + side / 4, side / 2, side / 2)
                artist.icon(f"cell {i % 3}", icon, max(artist.icon_grey, 0.55))
        if inside == "artwork":
            artist.artwork((x + 5, y + 12, span - 3, span - 3), fill - 0.04, fill - 0.2)
        if not apart:
            _grid_lines(artist, cells, artist.line, [1.2, 0.8] if artist.look == "dashed" else [])
        for i in range(area.columns):
            artist.text(x, y + 12 + (i + 0.5) * (side + gap), "ABCDEF"[i], 3)
            artist.text(x + 3 + (i + 0.5) * (side + gap), y + 9.5, str(i + 1), 3)
        page.keep(area, cells)
        if page.x + 45 < artist.width - MARGIN < page.x + span:
            artist.pick([artist.prose, artist.artwork])((page.x, y + 8, artist.width - MARGIN - page.x, span * 0.7))
    if rng.random() < 0.5:
        page.new_line(4)
        page.row(next(name for name in page.areas if name.endswith("total")), "Total", (side, side), 1.5)


def draw_map(page: Page, game: Any) -> None:
    artist, rng, area = page.artist, page.artist.rng, page.areas["map"]
    rows = len(area.fields) // area.columns
    side = min(rng.uniform(16, 26), (artist.width - 36) / area.columns, (artist.height - 56) / rows)
    x, y = page.room(area.columns * side + 8, rows * side + 4)
    cells, kinds = _cells(x + 4, y + 2, side, area), list(game.geography.kinds.values())
    tints = {kind: rng.uniform(0.76, 1) if artist.tinted else 1 for kind in dict.fromkeys(kinds)}
    share, offset = artist.pick([(rng.uniform(0.25, 0.35), 0.08), (artist.icon_share * 0.85, None)])
    offset, named = (1 - share) / 2 if offset is None else offset, rng.random() < 0.3
    inset = 1.2 * ("panels" in artist.habits)  # the spaces are tiles, and the lines run between them
    artist.shape((x + 4, y + 2, area.columns * side, rows * side), 1)
    for (left, top, _, _), kind in zip(cells, kinds):
        tile = (left + inset, top + inset, side - 2 * inset, side - 2 * inset)
        artist.shape(tile, tints[kind] - 0.1 * ("striped" in artist.habits or inset > 0), radius=inset)
    if rng.random() < 0.25:
        artist.artwork((x + 4, y + 2, area.columns * side, rows * side), 0.92, 0.78)
    for (left, top, _, _), kind in zip(cells, kinds):
        artist.icon(kind, (left + offset * side, top + offset * side, share * side, share * side))
        if named:
            artist.text(left + 0.2 * side, top + 0.9 * side, kind, side / 8, grey=0.3)
    dotted = ((rng.uniform(0.4, 0.8), artist.line[1]), [0, rng.uniform(1.3, 3.2)])
    dashed = ((rng.uniform(0.2, 0.45), artist.line[1]), rng.uniform([0.8, 1], [2.2, 2]).tolist())
    _grid_lines(artist, cells, *artist.pick([dotted, dashed]))
    page.keep(area, cells)
    if page.x + 35 < artist.width - MARGIN:
        artist.pick([artist.prose, artist.artwork])((page.x, y, artist.width - MARGIN - page.x, 70))


def _resources(page: Page, game: Any) -> None:
    artist, rng, edition = page.artist, page.artist.rng, game.edition
    own = "" if page.drawn.sheet == PLAYER_PAGE else f"{page.drawn.sheet}."
    size, gap = (rng.uniform(5, 9.5),) * 2, rng.uniform(0.7, 2)
    wrap, pictured = artist.pick([10, 20, 20, 99]), rng.random() < 0.35
    if rng.random() < 0.55:
        page.row(f"{own}initials", "Initials", (artist.pick([16, 20, 26]), 16), 0)
    if rng.random() < 0.4:
        page.row(f"{own}total", "Total", (12, 14), 1.5)
    for name in edition.rows._fields:
        page.new_line(gap + 1.5) if wrap > 10 else None
        icons = [("star", 1)] if name == "control" else [(name, 1)] * pictured
        page.row(own + name, name.capitalize().ljust(7), size, gap, wrap, icons)
    page.new_line(4)
    for n in range(1, edition.fortresses.number + 1):
        page.row(f"{own}fort{n}.built", f"Fort {n}", size, gap, icons=[("shield", 1)])
        page.row(f"{own}fort{n}.horse", "", size, gap, icons=[("shield", k) for k in edition.fortresses.shields])
    for n, city in enumerate(edition.cities, 1):
        page.new_line() if n == 1 or not artist.landscape else None
        page.row(f"{own}city{n}.built", f"City {n}: {'/'.join(map(str, city.cost))}", size, gap, icons=[("city", 1)])
        page.row(f"{own}city{n}.horse", "horse", size, gap, icons=[("shield", k) for k in city.shields])
        page.row(f"{own}city{n}.gem", "gem", size, gap, icons=[("star", k) for k in city.stars])


def _record(page: Page, game: Game) -> None:
    artist, rng = page.artist, page.artist.rng
    side, tick, gap = rng.uniform(10, 16), rng.uniform(5, 11), rng.uniform(1.5, 9)
    cell = (side * artist.pick([1, 1, 1 + 0.4 * (artist.look != "round")]), side)
    shapes = [(shape, 1) for shape in ("circle", "triangle", "square")]
    inside = artist.icon_grey > 0.55 and rng.random() < 0.5
    stacked, totals = artist.pick([1, 2]), rng.random() < 0.5
    for name, area in page.areas.items():
        if name.endswith("divider"):
            page.new_line(5)
            x, y = page.room(0, 5)
            artist.text(x, y + 4, f"Round {name[1]}", 4.5, True)
            page.new_line()
        if name.endswith(("divider", "took")):
            page.row(name, "Divider: A, B" if "div" in name else "Took pile 1, 2", (tick, tick), gap, stacked)
        elif not area.optional or (totals and name.endswith("total")):
            label = name.rpartition(".")[2].capitalize() + " points" * (len(name) == 1)
            page.row(name, label, cell, gap, icons=shapes * (inside and not area.optional))


_LAYOUTS = {"split-fit": _split_fit, "kingdom": _resources, "shapes": _record}


def design(game: Game, seed: int) -> Design:
    """A taste whose pages overflow is dropped for the next."""
    rng = np.random.default_rng([seed, game.number])
    while True:
        artist, pages = Artist(rng), []
        twins = rng.random() < 0.35  # pages for A and B that differ in one letter
        sheets = dict.fromkeys(PLAYER_PAGE if sheet in PLAYERS and not twins else sheet for sheet in game.sheets)
        try:
            for sheet in sheets:
                artist.rng = copy.deepcopy(rng)
                page = Page(artist, game, sheet)
                (draw_map if sheet == "map" else _LAYOUTS[game.name])(page, game)
                pages.append(page.end())
        except OverflowError:
            continue
        return Design(game, artist.pdf(), (artist.width, artist.height), pages)
