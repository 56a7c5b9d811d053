"""Forms unlike the games' sheets, to find and to read: answer sheets and score cards, scanned or creased."""

from typing import NamedTuple

import cv2
import numpy as np
from scipy.interpolate import LinearNDInterpolator

from calibration.simulate import optics
from calibration.simulate.paper import Paper, printed
from scorer._io.kitfile import LearnedPage
from scorer._locate.images import PPM, lattice
from scorer._model.field import Kind
from scorer._model.page import Place

FINE = 8  # pixels a millimetre of a drawing
_MESH = 8  # pixels of a photo between the points that are mapped exactly


class Form:
    def __init__(self, width, height):
        self.picture, self.places = np.full((height * FINE, width * FINE), 255, np.uint8), []

    def text(self, x, y, text, size=2.5, grey=0):
        """The text's middle goes to x and y."""
        font, scale = cv2.FONT_HERSHEY_SIMPLEX, size * FINE / 22
        (w, h), _ = cv2.getTextSize(text, font, scale, 2)
        cv2.putText(
            self.picture, text, (int(x * FINE - w / 2), int(y * FINE + h / 2)), font, scale, grey, 2, cv2.LINE_AA
        )

    def box(self, rect, kind=None, tint=255, line=0):
        x, y, w, h = (round(length * FINE) for length in rect)
        self.picture[y : y + h, x : x + w] = tint
        cv2.rectangle(self.picture, (x, y), (x + w, y + h), line, 2)
        if kind:
            self.places.append(Place(f"box {len(self.places)}", kind, tuple(rect)))

    def page(self, sheet="card"):
        picture = cv2.resize(self.picture, None, fx=PPM / FINE, fy=PPM / FINE, interpolation=cv2.INTER_AREA)
        return LearnedPage(sheet, self.places, picture)

    def paper(self, rng):
        return Paper(printed(self.picture, rng), FINE, rng)


def answer_sheet(title="Answer sheet", lettered=True):
    """425 like boxes. Only the title and the questions' numbers tell one place from another."""
    form = Form(272, 386)
    form.text(70, 24, title, 4)
    for question in range(85):
        x, y = 30 + question // 29 * 80, 50 + question % 29 * 11
        form.text(x - 8, y + 3.5, str(question + 1), 2.2)
        for choice, letter in enumerate("ABCDE"):
            form.box((x + choice * 11, y, 7, 7), Kind.BOX)
            form.text(x + choice * 11 + 3.5, y + 3.5, letter * lettered, 3, 70)
    return form


def score_card(rng):
    """A long table with rows of printed numbers, some of them tinted, and empty rows for four players."""
    form, (w, h) = Form(340, 170), rng.uniform([12, 8], [13.2, 10])
    form.text(60, 12, "Links and lakes", 4)
    form.text(270, 12, f"Card {rng.integers(9999)}", 3)
    players = range(first := rng.integers(3, 7), first + 4)
    for row in range(12):
        y, tint = 22 + row * h, rng.choice([255, 255, 215, 150]) if row not in players else 255
        form.box((8, y, 38, h), tint=tint)
        form.text(22, y + h / 2, "" if row in players else rng.choice(["Hole", "Par", "Blue", "Index", "Red"]), 3)
        for column in range(21):
            x = 46 + column * w + 4 * (column > 9)
            form.box((x, y, w, h), Kind.NUMBER if row in players else None, tint)
            form.text(x + w / 2, y + h / 2, "" if row in players else str(rng.integers(1, 6 + row % 2 * 600)), 3)
    form.text(50, 158, "Signature", 3)
    return form


class Shot(NamedTuple):
    photo: np.ndarray
    to_photo: object  # a function, of millimetres

    def misses(self, find, places):
        """How far from each field's middle it was found, in millimetres."""
        middles = np.array([np.add(place.rect[:2], np.divide(place.rect[2:], 2)) for place in places])
        true = self.to_photo(middles)
        steps = np.stack([self.to_photo(middles + step) - true for step in np.eye(2)], axis=2)
        off = np.linalg.solve(steps, (find.alignment.warp.to_photo(middles) - true)[..., None])
        return np.linalg.norm(off[..., 0], axis=1)


def scanned(paper, rng, dpi=200):
    """Sharp, white and nearly straight."""
    zoom = dpi / 25.4 * 297 / max(paper.picture.shape)
    matrix = cv2.getRotationMatrix2D((0, 0), rng.normal(0, 0.5), 1) + np.c_[np.zeros((2, 2)), rng.normal(0, 8, 2)]
    picture = cv2.resize(paper.picture[..., 0], None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    photo = cv2.convertScaleAbs(cv2.warpAffine(picture, matrix, picture.shape[::-1], borderValue=1), alpha=262)
    return Shot(photo, lambda mm: (mm * FINE * zoom - 0.5) @ matrix[:, :2].T + matrix[:, 2])


def creased(paper, rng, steepest=0.6, size=(1600, 1200)):
    """Folded across at up to three places and opened again, curled, and photographed from close by.

    `steepest` is the most radians by which a part of it rises from the table.
    """
    height, width = np.array(paper.picture.shape[:2]) / FINE
    along = np.arange(-40, width + 40)
    folds = np.sort(width * np.array([0.5, rng.uniform(0.1, 0.3), rng.uniform(0.7, 0.9)])[: rng.integers(1, 4)])
    slopes = rng.uniform(-steepest, steepest, len(folds) + 1)[np.searchsorted(folds, along)]
    slopes += rng.normal(0, 0.12) * np.sin(along / rng.uniform(25, 70) + rng.uniform(0, 6))
    profile = np.cumsum(np.exp(1j * slopes))
    profile -= profile.mean()
    askew, sag = np.exp(1j * rng.normal(0, 0.06)), rng.normal(0, 5, 2)
    turn = cv2.Rodrigues(rng.normal(0, [0.2, 0.12, 0.1]))[0]

    def seen(mm):
        x, y = (flat := (mm @ [1, 1j] - complex(width, height) / 2) * askew).real, flat.imag
        bent = np.interp(x + width / 2, along, profile)
        lift = (sag[0] * (2 * y / height) ** 2) + sag[1] * 4 * x * y / (width * height)
        points = np.stack([bent.real, y, bent.imag + lift], axis=-1) @ turn
        return points[..., :2] / (points[..., 2:] + 1.1 * max(width, height))

    grid = lattice(np.arange(-20, width + 20, 4), np.arange(-20, height + 20, 4)).reshape(-1, 2)
    low, high = (
        edge(seen(grid[(grid > 0).all(axis=1) & (grid < (width, height)).all(axis=1)]), 0) for edge in (np.min, np.max)
    )
    zoom = min(size / (high - low)) * rng.uniform(0.75, 0.98)

    def to_photo(mm):
        return (seen(mm) - (low + high) / 2) * zoom + np.divide(size, 2)

    mesh = lattice(*((np.arange(side // _MESH) + 0.5) * _MESH - 0.5 for side in size))
    maps = cv2.resize(LinearNDInterpolator(to_photo(grid), grid, -99)(mesh).astype(np.float32), size) * FINE - 0.5
    shades = np.interp(np.arange(paper.picture.shape[1]) / FINE, along, np.cos(slopes - rng.uniform(-0.5, 0.5)))
    picture = cv2.GaussianBlur(paper.picture[..., 0] * shades.astype(np.float32), (0, 0), 0.8)
    photo = cv2.remap(picture, maps, None, cv2.INTER_LINEAR, borderValue=rng.uniform(0.1, 0.7))
    return Shot(optics.develop(photo * optics.uneven_light(photo.shape, rng), rng, 0.6, 0.008), to_photo)
