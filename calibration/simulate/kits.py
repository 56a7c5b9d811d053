"""The real PDF and its published layout, as the simulator's blank pages."""

from functools import lru_cache
from typing import NamedTuple

import pypdfium2

from scorer import _registry
from scorer._games.setup import Setup
from scorer._sheets import pdf
from scorer._sheets.page import Place, Rect
from scorer._vision.images import Array


class Blank(NamedTuple):
    picture: Array
    places: list[Place]
    marks: list[Rect]


@lru_cache(maxsize=24)
def blank_sheets(game: str, setup: Setup, paper: str, ppm: float) -> dict[str, Blank]:
    entry = _registry.find(game)
    sheets = {}
    with pypdfium2.PdfDocument(pdf.draw_kit(entry, setup, paper)) as document:
        for page, layout in zip(document, pdf.describe_kit(entry, setup, paper)["pages"]):
            if layout["sheet"]:
                picture = page.render(scale=ppm * 25.4 / 72, grayscale=True).to_numpy().squeeze().copy()
                places = [Place(f["id"], f["kind"], tuple(f["rect_mm"])) for f in layout["fields"]]
                sheets[layout["sheet"]] = Blank(picture, places, [tuple(mark) for mark in layout["marks_mm"]])
    return sheets
