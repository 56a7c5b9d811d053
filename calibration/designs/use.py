"""What the owner of a design does with it: gives its blanks to be learned, plays on it and takes photos."""

from __future__ import annotations

import json
import zlib
from typing import NamedTuple

import cv2
import numpy as np
import pypdfium2

from calibration.designs.pages import Design
from calibration.play.deal import deal, random_foul
from calibration.simulate import obstacles, optics
from calibration.simulate.camera import photograph
from calibration.simulate.filling import Players
from calibration.simulate.hands import Rng
from calibration.simulate.paper import Paper, noise, printed
from scorer._games.pair import PLAYERS
from scorer._io.kitfile import LearnedKit
from scorer._io.sources import Source
from scorer._locate.images import project
from scorer._model.field import PLAYER_PAGE
from scorer._model.match import Record, updated
from scorer._model.page import Place
from scorer._model.photo import Array

FORMS = ("pdf", "scan", "photo")
TROUBLES = (
    *("shadow", "dim", "glare", "shake", "tilt", "mirrored", "messenger", "folded", "patterned-table", "white-table"),
    *("thumb", "corner-out", "pencil", "sheet-on-top", "faint", "ballpoint", "felt", "erasures"),
)
_PPM = 7
_ROUGH_MM, _MISPLACED_MM = 1.5, 1.5
_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)


class Blanks(NamedTuple):
    files: list[Source]
    areas: Source


def pictures(design: Design) -> list[Array]:
    with pypdfium2.PdfDocument(design.pdf) as document:
        return [page.render(scale=_PPM * 25.4 / 72, grayscale=True).to_numpy().squeeze().copy() for page in document]


def blanks(design: Design, form: str, rng: Rng) -> Blanks:
    files, pages = [], []
    for number, (page, picture) in enumerate(zip(design.pages, pictures(design)), 1):
        to_fractions = np.diag([1 / design.size[0], 1 / design.size[1], 1])
        if form != "pdf":
            copy, matrix = _copied(picture, form, rng)
            files.append(Source(f"blank{number}.jpg", optics.jpeg(copy, 88)))
            to_fractions = np.diag([1 / copy.shape[1], 1 / copy.shape[0], 1]) @ matrix @ np.diag([_PPM, _PPM, 1])
        areas = []
        for name, boxes in page.areas.items():
            corners = np.vstack([_SQUARE * box[2:] + box[:2] for box in boxes])
            corners = project(to_fractions, corners)
            low, high = (
                edge + rng.uniform(-_ROUGH_MM, _ROUGH_MM, 2) * np.diag(to_fractions)[:2]
                for edge in (corners.min(axis=0), corners.max(axis=0))
            )
            areas.append({"id": name, "rect": [*low, *(high - low)]})
        pages.append({"sheet": page.sheet, "areas": areas})
    return Blanks(
        files or [Source("blank.pdf", design.pdf)], Source("areas.json", json.dumps({"pages": pages}).encode())
    )


def _copied(picture: Array, form: str, rng: Rng) -> tuple[Array, Array]:
    """A scan or a straight photo of the printed page, and the homography that leads there."""
    size = np.array(picture.shape[::-1], np.float32)
    margin, keystone, skew = (rng.uniform(0.02, 0.1), 0.008, 0.012) if form == "photo" else (0, 0, 0.006)
    turn = rng.normal(0, skew)
    corners = ((_SQUARE - 0.5) * size) @ np.array([[1, turn], [-turn, 1]]) + size * (0.5 + margin)
    corners += rng.normal(0, keystone, (4, 2)) * size
    zoom = rng.uniform(0.8, 1.3)
    matrix = cv2.getPerspectiveTransform(_SQUARE * size, (corners * zoom).astype(np.float32))
    width, height = (size * (1 + 2 * margin) * zoom).astype(int)
    table = rng.uniform(0.15, 0.9) if form == "photo" else 1.0
    copy = cv2.warpPerspective(printed(picture, rng), matrix, (width, height), borderValue=(table,))
    if form == "photo":
        copy *= optics.uneven_light(copy.shape, rng)
    copy = cv2.GaussianBlur(copy, (0, 0), rng.uniform(0.5, 1.1)) + noise(copy.shape, 0.6, rng) * 0.008
    return cv2.convertScaleAbs(copy, alpha=rng.uniform(215, 255)), matrix


def play(
    design: Design, condition: str, seed: int, split: str, together: bool | None = None
) -> tuple[Record, list[Source]]:
    """The truth, and its photos, with A's copy of a page before B's."""
    game = design.game
    rng = np.random.default_rng([seed, zlib.crc32(f"{game.name} {condition} {split}".encode())])
    truth = deal(game.name, rng, random_foul(game.name, rng), game.setup)
    players = Players(split, rng, condition, any(field.kind == "owner" for field in game.fields.values()))
    papers, shown = [], set[str]()
    for page, picture in zip(design.pages, pictures(design)):
        for player in PLAYERS if page.sheet == PLAYER_PAGE else [None]:
            fields = {player + field[1:] if player else field: rect for field, rect in page.fields.items()}
            places = [Place(field, game.fields[field].kind, rect) for field, rect in fields.items()]
            papers.append(Paper(printed(picture, rng), _PPM, rng, colour=True))
            players.fill(papers[-1], places, truth.fields)
            shown.update(fields)
    _obstruct(papers[rng.integers(len(papers))], np.array(design.size), condition)
    copies = any(page.sheet == PLAYER_PAGE for page in design.pages)
    if together is None:  # three landscape pages in a row would be too small
        together = rng.random() < 0.4 and not (len(papers) > 2 and design.size[0] > design.size[1])
        together &= not (copies and condition == "mirrored")  # there the left copy is B's
    if together:
        photos = [photograph(papers, rng, condition, large=True, tidy=copies)]
    else:
        photos = [photograph([paper], rng, condition) for paper in papers]
    truth = updated(truth, fields={field: value for field, value in truth.fields.items() if field in shown})
    return truth, [Source(f"photo{number}.jpg", photo) for number, photo in enumerate(photos, 1)]


def _obstruct(paper: Paper, size: Array, condition: str) -> None:
    spot = size * paper.rng.uniform(0.15, 0.85, 2)
    outward = float(np.arctan2(*(spot - size / 2)[::-1]))
    if condition == "thumb":
        obstacles.thumb(paper, spot, outward)
    elif condition == "pencil":
        obstacles.pencil(paper, spot + 60 * np.array([np.cos(outward), np.sin(outward)]), outward)
    elif condition == "sheet-on-top":
        obstacles.other_paper(paper, spot, outward)


def misplaced(design: Design, kit: LearnedKit) -> list[str]:
    """The fields of a kit that do not lie on the design's own. Those that it lacks are not counted."""
    wrong = []
    for drawn, page in zip(design.pages, kit.pages, strict=True):
        wrong += [place.id for place in page.places if place.id not in drawn.fields]
        places = [place for place in page.places if place.id in drawn.fields]
        found, true = (np.array(rects) for rects in zip(*((place.rect, drawn.fields[place.id]) for place in places)))
        found, true = (rects[:, :2] + rects[:, 2:] / 2 for rects in (found, true))
        matrix = cv2.findHomography(found, true, cv2.RANSAC, _MISPLACED_MM)[0]  # a kit has a scale of its own
        misses = np.linalg.norm(project(matrix, found) - true, axis=1)
        wrong += [place.id for place, miss in zip(places, misses) if miss > _MISPLACED_MM]
    return wrong
