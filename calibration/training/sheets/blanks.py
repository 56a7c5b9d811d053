"""Blank pages to write on: parts of our own kits, and designs made up at random, as other people's might be."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from calibration.simulate import hands
from calibration.simulate.hands import Glyph, Rng
from calibration.simulate.kits import VERSIONS, blank_sheets
from calibration.simulate.paper import noise, printed
from calibration.training.sheets.common import PAPER_PPM
from scorer._art.figures import rounded
from scorer._games import registry, shipped
from scorer._locate.images import PPM
from scorer._locate.template import draw_blank
from scorer._model.field import CARD, Kind
from scorer._model.page import Rect
from scorer._model.photo import Array

_DRAWING_PPM = 2 * PAPER_PPM  # so that lines come in more widths than whole pixels give
# The share of designs that keep their print, as our own sheets do. Without them a network learns our icons by heart.
_AS_OURS = 0.25
_RENDERED_PPM = (3, 4, PAPER_PPM, PAPER_PPM)  # no line is finer than a pixel, so coarse ones make hairlines bold


class Blank(NamedTuple):
    picture: Array  # as it goes to the printer
    expected: Array  # as a template holds it
    places: list[tuple[Kind, Rect]]
    learned: bool = False


@cache
def _kit_sheet(game: str, sheet: str, version: int, ppm: int) -> Blank:
    rules = registry.find(game)()
    page = rules.kit.sheet(sheet, rules.setup, version)
    expected = draw_blank(page)
    left, top = (round(v * PAPER_PPM) for v in page.frame.origin("a4"))
    picture = blank_sheets(game, None, "a4", ppm, version)[sheet].picture
    picture = cv2.resize(picture, None, fx=PAPER_PPM / ppm, fy=PAPER_PPM / ppm, interpolation=cv2.INTER_CUBIC)
    height, width = (n * PAPER_PPM // PPM for n in expected.shape)
    return Blank(picture[top : top + height, left : left + width], expected, [(p.kind, p.rect) for p in page.places])


def kit_sheet(game: str, sheet: str, rng: Rng) -> Blank:
    """A sheet of ours, mostly in today's layout, and otherwise in any that was ever printed."""
    version = VERSIONS[-1] if rng.random() < 0.5 else int(rng.choice(VERSIONS))
    return _kit_sheet(game, sheet, version, int(rng.choice(_RENDERED_PPM)))


def _part(blank: Blank, left: int, top: int, width: int, height: int) -> Blank:
    pictures = [
        picture[top * ppm : (top + height) * ppm, left * ppm : (left + width) * ppm]
        for picture, ppm in ((blank.picture, PAPER_PPM), (blank.expected, PPM))
    ]
    inside = [
        (kind, (x - left, y - top, w, h))
        for kind, (x, y, w, h) in blank.places
        if left < x < left + width - w and top + 1 < y < top + height - h - 1
    ]
    return Blank(pictures[0], pictures[1], inside)


def _around(blank: Blank, kind: Kind, width: int, height: int, rng: Rng) -> Blank:
    rects = [rect for own, rect in blank.places if own == kind]
    x, y, w, h = rects[rng.integers(len(rects))]
    page_height, page_width = (side // PPM for side in blank.expected.shape)
    left, top = np.clip([x + (w - width) / 2, y + (h - height) / 2], 0, [page_width - width, page_height - height])
    return _part(blank, int(left), int(top), width, height)


def card(side: int, rng: Rng) -> Blank:
    """A square of one of our score cards, with only its boxes for numbers."""
    whole = _kit_sheet(str(rng.choice(shipped.NAMES)), CARD, VERSIONS[-1], int(rng.choice(_RENDERED_PPM)))
    part = _around(whole, Kind.NUMBER, side, side, rng)
    return part._replace(places=[place for place in part.places if place[0] == Kind.NUMBER])


def band(blank: Blank, kind: Kind, height: int, rng: Rng) -> Blank:
    """A strip across the page, through some field of this kind."""
    return _around(blank, kind, blank.expected.shape[1] // PPM, height, rng)


def mosaic(blank: Blank, kind: Kind, side: int, count: int, rng: Rng) -> Blank:
    """`count` by `count` squares, each cut out round a field of this kind. It saves photographing bare paper."""
    rows = [[_around(blank, kind, side, side, rng) for _ in range(count)] for _ in range(count)]
    places = [
        (own, (x + c * side, y + r * side, w, h))
        for r, row in enumerate(rows)
        for c, tile in enumerate(row)
        for own, (x, y, w, h) in tile.places
        if own == kind
    ]
    picture = np.block([[tile.picture for tile in row] for row in rows])
    return Blank(picture, np.block([[tile.expected for tile in row] for row in rows]), places)


class Design:
    """A square page that is being drawn. Lengths are millimetres, and darkness runs from 0 to 1."""

    def __init__(self, side: int, rng: Rng) -> None:
        self.side, self.rng = side, rng
        self.dashed = rng.random() < 0.1  # the outlines of its boxes
        self.shadow = rng.uniform(0.3, 0.9) * (rng.random() < 0.12)  # how far one falls beside each box
        self.dark: Array = np.zeros((side * _DRAWING_PPM,) * 2, np.uint8)
        self.on_dark = rng.random() < 0.12
        if self.on_dark or rng.random() < 0.3:  # a tinted or mottled ground
            mottle = cv2.resize(noise((side, side), 1.5, rng), self.dark.shape) * rng.choice([0, 0.01, 0.035])
            ground = rng.uniform(0.45, 0.9) if self.on_dark else rng.uniform(0.03, 0.18)
            self.dark = (np.clip(ground + mottle, 0, 1) * 255).astype(np.uint8)
        for _ in range(rng.integers(3, 25) * (rng.random() < 0.2)):  # pale artwork behind everything
            self.art(self.pick_art(), rng.uniform(0, side, 2), rng.uniform(10, 50), rng.uniform(0.04, 0.25))

    def line(self, points: Array, width: float, darkness: float) -> None:
        thickness = max(1, round(width * _DRAWING_PPM) - 1)
        path = np.round(points * _DRAWING_PPM - 0.5).astype(np.int32)
        cv2.polylines(self.dark, [path], False, (255 * darkness,), thickness, cv2.LINE_AA)

    def dashes(self, rect: Rect, width: float, darkness: float, period: float, duty: float) -> None:
        """Along a rectangle of no width or no height. `duty` is the share that is drawn: 0 makes dots."""
        start, along = np.array(rect[:2]), np.array(rect[2:])
        count = max(1, round(along.sum() / period))
        for step in range(count):
            self.line(start + np.outer([step, step + duty], along / count), width, darkness)

    def box(self, rect: Rect, rounding: float, tint: float | None, width: float, darkness: float) -> None:
        """A `rounding` of 0.5 makes a circle. A `tint` of None lets the ground show."""
        points = np.array(rounded(rect, rounding * min(rect[2:])).points)
        if tint is not None or self.on_dark:
            for shift, grey in ((self.shadow * bool(width), darkness / 2), (0, tint or 0)):
                path = np.round((points + shift) * _DRAWING_PPM - 0.5).astype(np.int32)
                cv2.fillPoly(self.dark, [path], (255 * grey,), cv2.LINE_AA)
        outline = np.vstack([points, points[:1]])
        if width and self.dashed:
            along = np.r_[0, np.cumsum(np.linalg.norm(np.diff(outline, axis=0), axis=1))]
            for start in np.arange(0, along[-1], 1.9):
                dash = [np.interp([start, start + 0.5, start + 1], along, axis) for axis in outline.T]
                self.line(np.column_stack(dash), width, darkness)
        elif width:
            self.line(outline, width, darkness)

    def pick_art(self) -> Glyph:
        """An icon, a letter or a number."""
        rng = self.rng
        if rng.random() < 0.3:  # a plain shape, solid or in outline
            turns = np.linspace(0, 2 * np.pi, rng.choice([3, 4, 5, 6, 8, 10, 30]), endpoint=False) + rng.uniform(0, 6.3)
            radii = 1 - rng.choice([0, 0.55]) * (
                rng.random(len(turns)) if len(turns) % 5 else np.arange(len(turns)) % 2
            )
            path, cover = (
                [(52 + 46 * radii * [np.cos(turns), np.sin(turns)]).T.astype(np.int32)],
                np.zeros((104, 104), np.float32),
            )
            cv2.polylines(cover, path, True, (1,), int(rng.integers(4, 12)))
            return Glyph([], 1, cv2.fillPoly(cover, path, (1,)) if rng.random() < 0.5 else cover)
        if rng.random() < 0.7:
            return hands.symbol(rng)
        return hands.typeface(rng).glyph(str(rng.choice(list("0123456789ABGHPSW"))), rng)

    def art(self, glyph: Glyph, centre: Array, size: float, darkness: float) -> None:
        assert glyph.scan is not None
        scale = size * _DRAWING_PPM / max(glyph.scan.shape)
        cover = cv2.resize(glyph.scan, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        left, top = np.maximum(0, centre * _DRAWING_PPM - np.array(cover.shape[::-1]) / 2).astype(int)
        patch = self.dark[top : top + cover.shape[0], left : left + cover.shape[1]]
        patch += ((255 - patch) * cover[: patch.shape[0], : patch.shape[1]] * darkness).astype(np.uint8)

    def finish(self, places: list[tuple[Kind, Rect]], as_ours: float = _AS_OURS) -> Blank:
        """A learned blank comes from the PDF, or from a scan or a photo of another print of it."""
        rng, size = self.rng, (self.side * PPM,) * 2
        picture = learned = 255 - cv2.resize(self.dark, (self.side * PAPER_PPM,) * 2, interpolation=cv2.INTER_AREA)
        if rng.random() < as_ours:
            return Blank(picture, 255 - cv2.resize(picture, size, interpolation=cv2.INTER_AREA), places)
        if rng.random() < 0.6:
            copy = cv2.GaussianBlur(printed(picture, rng), (0, 0), rng.uniform(0.5, 1.1))
            learned = cv2.convertScaleAbs(copy, alpha=255 / np.percentile(copy[::4, ::4], 85))
        return Blank(picture, 255 - cv2.resize(learned, size, interpolation=cv2.INTER_AREA), places, learned=True)
