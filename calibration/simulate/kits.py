"""The real PDFs and their published layouts, as the simulator's blank pages."""

from functools import lru_cache
from typing import Any, NamedTuple

import cv2
import numpy as np
import pypdfium2

from calibration.paths import ROOT
from scorer._games import registry
from scorer._games.contract import Game
from scorer._model.page import FRAMES, PAPERS, Kit, Place, Rect
from scorer._model.photo import Array
from scorer._print import pdf

VERSIONS = tuple(FRAMES)
_POINTS_A_MM = 72 / 25.4


class Blank(NamedTuple):
    picture: Array  # grey, as a mono printer makes it, unless colour was asked for
    places: list[Place]
    fiducials: list[Rect]


@lru_cache(maxsize=24)
def blank_sheets(
    game: str, setup: Any, paper: str, ppm: float, version: int = Kit.version, colour: bool = False
) -> dict[str, Blank]:
    """An earlier version comes from the PDF that its release made, so it has only the house's offers or edition."""
    rules = (registry.find(game) if setup is None else registry.kind_of(game).of(setup))(setup)
    if version == rules.kit.version:
        return sheets_of(pdf.draw_kit(rules, paper), rules, paper, ppm, colour=colour)
    if rules.kit.tag(setup) is not None:
        raise ValueError(f"layout version {version} can be simulated with the house's setup only")
    released = (ROOT / "tests" / "released" / str(version) / f"{game}.pdf").read_bytes()
    return sheets_of(released, rules, paper, ppm, version, colour)


def sheets_of(
    kit: bytes, game: Game, paper: str, ppm: float, version: int = Kit.version, colour: bool = False
) -> dict[str, Blank]:
    """The scored pages at the end of a PDF, centred on this paper."""
    sheets = {}
    with pypdfium2.PdfDocument(kit) as document:
        for index, name in enumerate(game.sheets, len(document) - len(game.sheets)):
            layout = pdf.describe_page(game.kit.sheet(name, game.setup, version), paper)
            places = [Place(f["id"], f["kind"], tuple(f["rect_mm"])) for f in layout["fields"]]
            fiducials = [tuple(mark) for mark in layout["marks_mm"]]
            sheets[name] = Blank(_picture(document[index], paper, ppm, colour), places, fiducials)
    return sheets


def _picture(page: pypdfium2.PdfPage, paper: str, ppm: float, colour: bool) -> Array:
    picture = page.render(scale=ppm / _POINTS_A_MM, grayscale=not colour).to_numpy().squeeze().copy()
    size = np.array(PAPERS[paper]) * ppm
    shift = np.round((size - picture.shape[1::-1]) / 2)
    if not shift.any():
        return picture
    return cv2.warpAffine(picture, np.c_[np.eye(2), shift], np.ceil(size).astype(int).tolist(), borderValue=(255,) * 3)
