"""What one photo shows: flattened sheets and grids with their fields classified."""

from __future__ import annotations

from typing import NamedTuple

from scorer._sheets.page import Place
from scorer._vision.images import Array
from scorer._vision.networks import Sights


class View(NamedTuple):
    """One sheet or grid, flat, at `images.PPM` pixels a millimetre."""

    source: str
    flat: Array
    places: list[Place]
    sights: dict[str, Sights]
    off_frame: frozenset[str]  # fields that the photo's edge cuts off


class SheetView(NamedTuple):
    view: View
    game: str
    sheet: str
    tagged: bool  # its offers or its edition are not the house's
    tag: int | None  # None also when neither copy could be read


class GridView(NamedTuple):
    view: View
    player: str | None  # from a printed heading
    game: str | None


class Sighting(NamedTuple):
    """One photo, or one page of a scan."""

    source: str
    sheets: list[SheetView]
    pages: list[list[GridView]]  # grids without marks, by page, in reading order
    headings_read: bool = True
