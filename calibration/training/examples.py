"""Training examples: whole sheets are written, photographed and cut up by the reader's own code."""

from __future__ import annotations

import zlib
from typing import NamedTuple

import cv2
import numpy as np

from calibration.simulate import gestures, obstacles, optics
from calibration.simulate.hands import Rng
from calibration.simulate.paper import Paper, waves
from calibration.simulate.writer import centre_of
from calibration.training.sheets import SHEETS
from calibration.training.sheets.common import PAPER_PPM, Written
from scorer._locate.images import PAPER, PPM, lattice
from scorer._locate.learned.redraw import plain_blank, redrawn
from scorer._locate.template import Template
from scorer._model.field import Kind
from scorer._model.page import Place, Rect
from scorer._model.photo import Array
from scorer._recognise import crops
from scorer._recognise.classes import OUTPUTS

_MISFIT_MM, _LEARNED_MISFIT_MM = 0.42, 0.25  # a learned page is aligned by all of its print
_SCANNED, _ONE_BIT = 0.13, 0.25  # shares of the sheets, and of the scans
_GENTLE = 0.15  # how often a gentle photo is coarse, shaken or dim, against the others
_LOST = 12  # of 255: a paler field of a one-bit scan shows nothing
# Of a learned page. With more, its print is fitted too pale, and a network would learn that pale print means hidden.
_MOST_COVERED = 0.25


class Examples(NamedTuple):
    crops: Array
    strength: Array
    label: Array
    hidden: Array  # from 0 to 1: how much of the field is covered
    sheet: Array
    alike: Array  # see `Written`
    text: Array  # its bytes, as one number


def _photograph(paper: Paper, misfit: float, gentle: bool, rng: Rng) -> tuple[Array, Array]:
    """The sheet as the reader would flatten it, and where it is covered. It is off by up to `misfit` millimetres."""
    shape = paper.picture.shape[:2]
    size = shape[0] * PPM // PAPER_PPM, shape[1] * PPM // PAPER_PPM
    spot = rng.uniform(0.1, 0.9, 2) * shape[::-1]
    if rng.random() < 0.14:
        obstacle = (obstacles.thumb, obstacles.pencil, obstacles.pencil, obstacles.other_paper)[rng.integers(4)]
        obstacle(paper, spot / PAPER_PPM, rng.uniform(0, 6.3))
    covered = paper.covered / np.float32(255)
    picture: Array = paper.picture[:, :, 0] * optics.uneven_light(shape, rng)
    if rng.random() < 0.3:
        picture *= optics.shadow(
            shape, rng.uniform(0, 1, 2) * shape[::-1], PAPER_PPM, rng, np.exp(rng.uniform(-1, 2.3))
        )
    if rng.random() < 0.12:  # a fold
        ends = np.array([spot, spot]) + np.array([[-3000, 0], [3000, 0]]) @ gestures.turn(rng.integers(2) * 1.57 + 0.01)
        crease = cv2.polylines(
            np.zeros(shape, np.uint8), [ends.astype(np.int32)], False, (255,), int(rng.integers(1, 5))
        )
        picture *= 1 - cv2.blur(crease, (3, 3)) * np.float32(rng.uniform(-0.05, 0.28) / 255)
    if rng.random() < 0.13:
        washed = optics.glare(shape, spot, rng.uniform(15, 50) * PAPER_PPM, rng)
        picture += (1.03 - picture) * washed
        covered = np.maximum(covered, np.clip((washed - 0.72) * 5, 0, 1))
    if rng.random() < _SCANNED:  # the print is then far crisper and blacker than the pencil
        if rng.random() < _ONE_BIT:
            even = picture / cv2.blur(cv2.dilate(picture, np.ones((25, 25), np.uint8)), (25, 25))
            white = (cv2.GaussianBlur(even, (0, 0), 0.6) > rng.uniform(0.5, 0.75)) * np.uint8(255)
            return cv2.resize(white, size[::-1], interpolation=cv2.INTER_AREA), covered
        black = picture.min() * rng.random()
        scan = cv2.resize((picture - black) / (1 - black), size[::-1], interpolation=cv2.INTER_AREA)
        scan = optics.develop(scan * np.float32(rng.uniform(0.8, 1)), rng, rng.uniform(0.15, 0.5), 0.002)
        return scan, covered
    troubles = _GENTLE if gentle else 1
    ppm = rng.uniform(2, 3) if rng.random() < 0.15 * troubles else rng.uniform(3.4 if gentle else 3, 6)
    fx, fy = rng.permutation([1, rng.uniform(0.72, 1)]) * ppm / PAPER_PPM
    picture = cv2.resize(cv2.GaussianBlur(picture, (0, 0), 0.3 * PAPER_PPM / ppm), None, fx=fx, fy=fy)
    if rng.random() < 0.16 * troubles:
        picture = optics.shaken(picture, rng.uniform(0.5, 2) * ppm, rng)
    dim = rng.random() < 0.17 * troubles
    picture *= np.float32(rng.uniform(0.18, 0.55) if dim else rng.uniform(0.75, 1.12))
    grain = rng.uniform(0.008, 0.03) if dim else rng.uniform(0.002, 0.013 if gentle else 0.017)
    photo = optics.develop(picture, rng, rng.uniform(0.4, 1.0 if gentle else 1.25), grain)
    photo = np.asarray(cv2.imdecode(np.frombuffer(optics.jpeg(photo, int(rng.integers(45, 96))), np.uint8), 0))
    grid = lattice(*(np.arange(n, dtype=np.float32) + 0.5 for n in size[::-1]))
    grid += np.dstack([waves(size, 4, rng), waves(size, 4, rng)]) * np.float32(rng.uniform(0.05, misfit) * PPM)
    grid = grid * (np.array([fx, fy]) * PAPER_PPM / PPM).astype(np.float32) - 0.5
    return cv2.remap(photo, grid[..., 0], grid[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE), covered


def _share(covered: Array, rect: Rect) -> float:
    x, y = centre_of(rect) * PAPER_PPM
    w, h = (max(side * 0.38, 1.5) * PAPER_PPM for side in rect[2:])
    return float(covered[max(0, int(y - h)) : int(y + h), max(0, int(x - w)) : int(x + w)].mean())


def _hidden(covered: Array, item: Written) -> float:
    share = max(_share(covered, rect) for rect in (item.rect, item.taken) if rect)
    least = 0.45 if item.kind == Kind.EDGE else 0.14
    return float(np.clip((share - least) / 0.25, 0, 1))


class Photographed(NamedTuple):
    """A sheet as the networks get it."""

    flat: Array
    blank: Array
    removed: Array | None
    written: list[Written]
    hidden: Array  # for each of those


def photographed(kind: str, split: str, seed: int) -> Photographed | None:
    rng = np.random.default_rng([seed, zlib.crc32(f"{kind} {split}".encode())])
    paper, written, blank, learned, gentle = SHEETS[kind](split, rng)
    flat, covered = _photograph(paper, _LEARNED_MISFIT_MM if learned else _MISFIT_MM, gentle, rng)
    if learned and covered.mean() > _MOST_COVERED:
        return None
    removed = None
    if learned:
        places = [Place("", item.kind, item.rect) for item in written]
        template = Template(places, plain_blank(blank.shape, places), exact=False)
        (flat, removed), blank = redrawn(flat, 255 - blank, template), template.blank
    return Photographed(
        flat, blank, removed, written, np.array([_hidden(covered, item) for item in written], np.float32)
    )


def examples(kind: str, seed: int) -> dict[str, Examples]:
    """The examples from one simulated sheet, for each network that reads some of its fields."""
    if not (sheet := photographed(kind, "train", seed)):
        return {}
    flat, blank, removed, written, hidden = sheet
    planes = crops.planes_of(flat, blank, removed)
    found = {}
    for field_kind in {item.kind for item in written}:
        items = [item for item in written if item.kind == field_kind]
        rects = np.array([item.rect for item in items])
        cut = crops.crop(planes, field_kind, rects)
        network = crops.CROPS[field_kind].network
        peaks = crops.ink_peaks(cut, field_kind, rects[0, 2])
        lost = (np.median(flat) == 255) & (peaks < _LOST) & (cut[..., 0].mean(axis=(1, 2)) > PAPER / 2)
        found[network] = Examples(
            cut,
            np.full(len(items), crops.pen_strength(peaks), np.float32),
            np.where(lost, 0, [OUTPUTS[network].classes.index(item.value) for item in items]),
            hidden[[item.kind == field_kind for item in written]],
            np.full(len(items), seed),
            np.array([item.alike for item in items]) * ~lost,
            np.array([int.from_bytes(item.text.encode()[:7]) for item in items]),
        )
    return found
