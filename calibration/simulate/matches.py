"""A whole simulated match: played, printed, written and photographed, under one condition."""

from __future__ import annotations

import zlib
from typing import Any, NamedTuple

import cv2
import numpy as np

from calibration.play.deal import deal, random_foul
from calibration.simulate import obstacles, unmarked
from calibration.simulate.camera import photograph
from calibration.simulate.filling import WAYS, Players
from calibration.simulate.habits import KNOWN
from calibration.simulate.hands import Rng
from calibration.simulate.held_out import HELD_OUT
from calibration.simulate.kits import Blank, blank_sheets
from calibration.simulate.paper import Paper, printed
from calibration.simulate.strange_habits import STRANGE
from calibration.simulate.writer import centre_of
from scorer._games.registry import find, game_of
from scorer._model.field import Kind
from scorer._model.match import Record, updated
from scorer._model.page import PAPERS, Kit, Place

COVERS = ("corner-out", "pencil", "sheet-on-top", "token", "label")  # these can hide fields
TROUBLES = (
    *("shadow", "dim", "glare", "shake", "tilt", "mirrored", "messenger"),
    *("folded", "scaled", "other-paper", "clipped", "patterned-table", "white-table"),
    *("thumb", "overlap", *COVERS),
    *("faint", "ballpoint", "felt", "erasures", "struck-out", "twice", "same-page", "show-through"),
)
CONDITIONS = ("ordinary", *TROUBLES, *unmarked.STYLES)
HABITS, STRANGE_HABITS, HELD_OUT_HABITS = tuple(KNOWN), tuple(STRANGE), tuple(HELD_OUT)
BEGUN = "begun"  # sheets with few of their marks, or none. They need not be a game
SHOWCASE = "showcase"  # upright sheets that fill the frame, for the samples
_PPM, _WHITE = 7, (255, 255, 255)
_FIDUCIAL = "fiducial"  # stands for a field's id, so that a thumb can be put on one


class Simulated(NamedTuple):
    truth: Record
    photos: list[bytes]


def applies(game: str, condition: str) -> bool:
    if condition in WAYS:
        return game in WAYS[condition].games
    if condition in unmarked.STYLES:
        return game == "split-fit"
    return game != "shapes" or condition not in ("same-page", "overlap")


def simulate(
    game: str,
    condition: str,
    seed: int,
    split: str,
    together: bool | None = None,
    setup: Any = None,
    version: int = Kit.version,
    colour: bool = False,
) -> Simulated:
    """`together` puts all the sheets in one 12 MP photo; by default that happens half of the time.

    `version` is that of the sheets' layout. An earlier one has the house's setup. `colour` is the printer's.
    """
    if version != Kit.version:
        setup = find(game).kit.printed(None, None)
    rng = np.random.default_rng([seed, zlib.crc32(f"{game} {condition} {split}".encode())])
    truth = deal(game, rng, random_foul(game, rng), setup)
    players = Players(split, rng, condition, any(f.kind == "owner" for f in game_of(truth).fields.values()))
    if condition in unmarked.STYLES:
        pages = [unmarked.page(player, players.writers[player], condition, _PPM) for player in "AB"]
        truth = updated(truth, offers=None)
    else:
        pages = print_sheets(truth, condition, version, rng, colour)
    placed = {place.id for _, places in pages for place in places}
    truth = updated(truth, fields={field: value for field, value in truth.fields.items() if field in placed})
    if condition == BEGUN:
        share = (0, 0.05, 0.2, 0.5)[seed % 4]
        truth = updated(truth, fields={field: value for field, value in truth.fields.items() if rng.random() < share})
    for paper, places in pages:
        players.fill(paper, places, truth.fields)
    _obstruct(*pages[rng.integers(len(pages))], condition)
    papers = [paper for paper, _ in pages]
    if condition == "show-through":
        _show_through(papers, rng)
    ordered = condition in unmarked.STYLES or condition == "same-page"  # then the order says who is who
    if together is None:
        together = condition == "overlap" or rng.random() < (0.25 if ordered else 0.5)
    if together:
        photos = [photograph(papers, rng, condition, large=True, tidy=ordered or condition == SHOWCASE)]
    else:
        photos = [photograph([paper], rng, condition) for paper in papers]
    if condition == "twice":  # a second photo, with a corner of the first one hidden
        obstacles.other_paper(papers[0], np.array([120.0, 150.0]), rng.uniform(0, 6.3))
        photos.insert(0, photograph(papers[:1], rng))
    return Simulated(truth, photos if ordered else [photos[i] for i in rng.permutation(len(photos))])


def print_sheets(
    truth: Record, condition: str, version: int, rng: Rng, colour: bool = False
) -> list[tuple[Paper, list[Place]]]:
    size, other = (str(name) for name in rng.permutation(list(PAPERS)))
    blanks = dict(blank_sheets(truth.game, game_of(truth).setup, size, _PPM, version, colour))
    if condition == "same-page":
        blanks["B"] = blanks["A"]._replace(places=blanks["B"].places)
    scale = rng.uniform(0.85, 1) if condition == "scaled" else 1.0
    sheet = np.array(PAPERS[other if condition == "other-paper" else size])
    shift = (sheet - np.array(PAPERS[size]) * scale) * rng.choice([0, 0.5, rng.random()])
    if condition == "clipped":
        shift += rng.choice([-1, 1], 2) * rng.uniform(3, 7, 2)
    margin = rng.uniform(6, 10) if condition == "clipped" else 4.2
    return [_print_page(blank, sheet, scale, shift, margin, rng) for blank in blanks.values()]


def _print_page(
    blank: Blank, sheet: np.ndarray, scale: float, shift: np.ndarray, margin: float, rng: Rng
) -> tuple[Paper, list[Place]]:
    width, height = (sheet * _PPM).astype(int)
    ideal = cv2.warpAffine(blank.picture, np.c_[np.eye(2) * scale, shift * _PPM], (width, height), borderValue=_WHITE)
    cv2.rectangle(ideal, (0, 0), (width, height), _WHITE, int(2 * margin * _PPM))
    marks = [Place(_FIDUCIAL, Kind.TEXT, rect) for rect in blank.fiducials]
    places = [
        Place(field, kind, (x * scale + shift[0], y * scale + shift[1], w * scale, h * scale))
        for field, kind, (x, y, w, h) in blank.places + marks
    ]
    grey = ideal if ideal.ndim == 2 else cv2.cvtColor(ideal, cv2.COLOR_BGR2GRAY)
    paper = Paper(printed(grey, rng), _PPM, rng, colour=True)
    if ideal.ndim == 3:
        tinted = np.nonzero(grey < 255)
        paper.picture[tinted] = np.minimum(
            1, paper.picture[tinted] * (ideal[tinted] + 8.0) / (grey[tinted][:, None] + 8.0)
        )
    return paper, places


def _show_through(papers: list[Paper], rng: Rng) -> None:
    """Each sheet has a filled one on its back."""
    backs = [cv2.blur(paper.picture[:, ::-1], (5, 5)) for paper in papers]
    for paper, back in zip(papers, backs[-1:] + backs):
        paper.picture *= 1 - np.float32(rng.uniform(0.08, 0.3)) * (1 - back)


def _obstruct(paper: Paper, places: list[Place], condition: str) -> None:
    rng = paper.rng
    size = np.array(paper.picture.shape[1::-1]) / _PPM
    fields = [place for place in places if place.kind != Kind.TEXT]
    chosen = [place for place in places if place.id == _FIDUCIAL] if condition == "thumb" else fields
    if condition in ("token", "label"):
        chosen = [place for place in fields if place.kind not in (Kind.EDGE, Kind.INITIALS)]
    rect = chosen[rng.integers(len(chosen))].rect
    spot = centre_of(rect)
    outward = float(np.arctan2(*(spot - size / 2)[::-1]))
    if condition == "thumb":
        obstacles.thumb(paper, spot, outward + rng.normal(0, 0.3))
    elif condition == "pencil":
        obstacles.pencil(paper, spot + 60 * np.array([np.cos(outward), np.sin(outward)]), outward + rng.normal(0, 0.2))
    elif condition == "sheet-on-top":
        obstacles.other_paper(paper, spot, outward + rng.normal(0, 0.3))
    elif condition == "token":
        obstacles.token(paper, rect)
    elif condition == "label":
        obstacles.label(paper, rect)
    elif condition == "folded":
        for axis, picture in enumerate((paper.picture.swapaxes(0, 1), paper.picture)):
            middle = int(size[axis] / 2 * _PPM + rng.normal(0, 10))
            picture[middle - 2 : middle + 1] *= rng.uniform(0.7, 0.92)
            picture[middle:] *= rng.uniform(0.85, 1)
