"""Photographs the match files in `sample_scans/`. The handwriting is drawn in code, so it is nobody else's data."""

import shutil
from string import ascii_uppercase

import cv2
import numpy as np

import scorer
from calibration.paths import ROOT
from calibration.simulate import hands, optics
from calibration.simulate.camera import photograph
from calibration.simulate.filling import Players
from calibration.simulate.kits import Blank, sheets_of
from calibration.simulate.matches import SHOWCASE
from calibration.simulate.paper import Paper, pick_pen
from calibration.simulate.writer import Writer
from scorer._games.pair import PLAYERS
from scorer._games.registry import GAMES, game_of
from scorer._model.field import Kind
from scorer._model.match import Record
from scorer._model.page import Rect
from scorer._model.photo import Array
from scorer._print import pdf
from scorer._web.app import STATIC

FOLDER = ROOT / "sample_scans"
_PPM = 7
_PIXELS_A_SHEET = 1050
_JPEG_QUALITY = 68
_INK = 0.9  # the share of its colour that an inkjet gets onto the paper
_NAMES = {"A.name": "ADA", "B.name": "BEN"}


class _CarefulWriter(Writer):
    def erased(self, paper: Paper, rect: Rect, char: str = "") -> None:
        """A sample shows the plain case, so its players never needed an eraser."""


def make() -> None:
    """Each photo is the first that the simulator takes. Nothing is chosen by how it is read."""
    for entry in GAMES:
        picture = _photo(scorer.score(FOLDER / f"{entry.name}.json"), np.random.default_rng(entry.number))
        scale = (len(entry.sheets) + 0.2) * _PIXELS_A_SHEET / picture.shape[1]
        picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        cv2.putText(picture, "Simulated photo", (20, 50), cv2.FONT_HERSHEY_SIMPLEX, 1.3, (255, 255, 255), 2)
        (FOLDER / f"{entry.name}.jpg").write_bytes(optics.jpeg(picture, _JPEG_QUALITY))
    shutil.copyfile(FOLDER / "split-fit.jpg", STATIC / "sample.jpg")  # for "Try a sample"


def _photo(truth: Record, rng: hands.Rng) -> Array:
    game = game_of(truth)
    players = Players("drawn", rng, "ordinary", any(field.kind == Kind.OWNER for field in game.fields.values()))
    players.writers = {
        p: _CarefulWriter(hands.pick("drawn", rng), pick_pen(rng, "pencil"), "drawn", rng) for p in PLAYERS
    }
    players.initials = {"A": "AL", "B": "BK"}
    blanks = sheets_of(pdf.draw_kit(game, "a4"), game, "a4", _PPM, colour=True)
    papers = [_filled(blank, truth, players, rng) for blank in blanks.values()]
    photo = photograph(papers, rng, SHOWCASE, large=True, tidy=True)
    picture = cv2.imdecode(np.frombuffer(photo, np.uint8), cv2.IMREAD_COLOR)
    assert picture is not None
    return picture


def _filled(blank: Blank, truth: Record, players: Players, rng: hands.Rng) -> Paper:
    paper = Paper(np.ones(blank.picture.shape[:2], np.float32), _PPM, rng, colour=True)
    paper.picture *= 1 - _INK * (1 - blank.picture / np.float32(255))
    players.fill(paper, [place for place in blank.places if place.kind != Kind.TEXT], truth.fields)
    for field, _, (x, y, _, height) in (place for place in blank.places if place.id in _NAMES):
        side = 1.7 * height  # of a square that the letters would fill, as initials do
        square = (x + 3, y + (height - side) / 2, side, side)
        players.writers[field[0]].initials(paper, square, _NAMES[field], 0, hands.pick("drawn", rng, ascii_uppercase))
    return paper
