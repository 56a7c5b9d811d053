"""Things that lie on a sheet."""

import cv2
import numpy as np

from calibration.simulate import gestures
from calibration.simulate.hands import Rng
from calibration.simulate.paper import Paper, noise, waves
from scorer._model.page import Rect
from scorer._model.photo import Array


def _cover(paper: Paper, outline: Array, colour: Array, shade: Array | float, lift_mm: float) -> None:
    """Lays a polygon in millimetres on the paper, with its shadow."""
    size, points = int(lift_mm * paper.ppm) | 1, (outline * paper.ppm).astype(np.int32)
    (left, top), (right, bottom) = (points.min(axis=0) - 2 * size).clip(0), (points.max(axis=0) + 2 * size).clip(0)
    area = np.s_[top:bottom, left:right]
    picture = paper.picture[area]
    if not picture.size:
        return
    mask = np.zeros(picture.shape[:2], np.uint8)
    cv2.fillPoly(mask, [points], (255,), cv2.LINE_AA, offset=(-int(left), -int(top)))
    below = np.roll(cv2.blur(mask, (size, size)), paper.rng.integers(-size // 2, size // 2 + 1, 2), (0, 1))
    picture *= (1 - below * np.float32(paper.rng.uniform(0, 0.4) / 255))[:, :, None]
    tint = colour if picture.shape[2] == 3 else colour.mean(keepdims=True)
    surface = np.broadcast_to(shade, paper.covered.shape)[area][:, :, None] * tint
    picture += (surface - picture) * mask[:, :, None] / 255
    paper.covered[area] |= mask


def _shape(rng: Rng, corners: int, dent: float = 1.0) -> Array:
    """A polygon of diameter 1. Every other corner is drawn in to `dent` of the radius, which makes a star."""
    angles = np.linspace(0, 2 * np.pi, corners, endpoint=False) + rng.uniform(0, 6.3)
    return np.c_[np.cos(angles), np.sin(angles)] * np.resize([0.5, 0.5 * dent], corners)[:, None]


def token(paper: Paper, rect: Rect) -> None:
    """A sticker, a coin, a pawn or a die, over a field."""
    rng, side = paper.rng, min(rect[2:])
    centre = np.array(rect[:2]) + np.array(rect[2:]) * rng.normal(0.5, 0.07, 2)
    kind = rng.choice(["sticker", "coin", "pawn", "die"], p=[0.45, 0.2, 0.25, 0.1])
    size = max(7.0, side * rng.uniform(0.7, 1.35))
    colour = rng.uniform(0.04, 0.95, 3) * rng.uniform(0.3, 1) if rng.random() < 0.75 else rng.uniform(0.78, 0.95, 3)
    shade = 1 + rng.uniform(0, 0.04) * noise(paper.covered.shape, 9, rng)
    if kind == "sticker":
        outline = [_shape(rng, 32), _shape(rng, 32), _shape(rng, 4) * 1.3, _shape(rng, 10, 0.55) * 1.3][rng.integers(4)]
        _cover(paper, outline * size * [1, rng.uniform(0.85, 1)] + centre, colour, shade, 0.5)
        if rng.random() < 0.3:  # with a picture on it
            _cover(paper, _shape(rng, 10, rng.uniform(0.4, 1)) * size * 0.55 + centre, rng.random(3), shade, 0.2)
    elif kind == "coin":
        size, metal = max(size, rng.uniform(15, 24)), np.array([0.75, 0.9, 1]) * rng.uniform(0.3, 0.85)
        relief = shade + rng.uniform(0.03, 0.2) * noise(paper.covered.shape, 1.5, rng)
        _cover(paper, _shape(rng, 32) * size + centre, metal * rng.uniform(0.6, 1.15), shade, 1.2)
        _cover(paper, _shape(rng, 32) * size * 0.86 + centre, metal, relief, 0.5)
    elif kind == "pawn":  # its head leans away from the camera
        lean = rng.normal(0, 0.2 * size, 2)
        for height, width in ((0, 1), (0.4, 0.65), (0.7, 0.45), (1, 0.6)):
            lit = np.minimum(1, colour * rng.uniform(0.8, 1.25))
            _cover(paper, _shape(rng, 24) * size * width + centre + lean * height, lit, shade, 2.5)
        _cover(paper, _shape(rng, 8) * size * 0.12 + centre + lean + rng.normal(0, 0.6, 2), colour**0.3, 1.0, 0.2)
    else:
        _cover(paper, _shape(rng, 4) * size * 1.35 + centre, colour, shade, 3)
        for pip in _shape(rng, int(rng.integers(0, 6))) * size * 0.6:
            _cover(paper, _shape(rng, 10) * size * 0.18 + centre + pip, np.full(3, colour.mean() < 0.4), 1.0, 0.2)


def label(paper: Paper, rect: Rect) -> None:
    """A square sticker or a slip of paper that just fills its box, and may leave the outline in view."""
    rng = paper.rng
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2 * rect[2:] * rng.uniform(0.8, 1.03)
    centre = np.array(rect[:2]) + np.array(rect[2:]) * rng.normal(0.5, 0.012, 2)
    colour = np.clip(0.93 - 0.88 * rng.random() ** 1.5 + rng.normal(0, 0.15) * np.array([-1, 0, 0.35]), 0.03, 0.97)
    shade = 1 + rng.uniform(0, 0.02) * noise(paper.covered.shape, 9, rng)
    _cover(paper, corners @ gestures.turn(rng.normal(0, 0.015)) + centre, colour, shade, rng.choice([0.1, 0.5]))


def thumb(paper: Paper, tip: Array, angle: float) -> None:
    """A thumb over `tip`, coming from the direction of `angle`."""
    rng, shape = paper.rng, paper.picture.shape
    half = np.linspace(np.pi / 2, 1.5 * np.pi, 12)
    outline = np.vstack([np.c_[np.cos(half) * 1.3, np.sin(half)], [[7, -1.3], [7, 1.3]]]) * rng.uniform(8.5, 12)
    skin = np.array([0.55, 0.66, 0.88]) * rng.uniform(0.35, 1.05)
    shade = 1 + 0.08 * waves(shape, 14, rng) + 0.015 * noise(shape, 1.5, rng)
    _cover(paper, outline @ gestures.turn(angle) + tip, skin, shade, 4)


def pencil(paper: Paper, middle: Array, angle: float) -> None:
    rng = paper.rng
    half, length = rng.uniform(3.3, 5), rng.uniform(55, 85)
    outline = np.array([[-length, -half], [length, -half], [length + 16, 0], [length, half], [-length, half]])
    colour = rng.uniform(0.05, 0.95, 3) if rng.random() < 0.6 else np.array([0.15, 0.75, 0.95])
    ys, xs = (np.arange(n, dtype=np.float32) / paper.ppm for n in paper.picture.shape[:2])
    across = (ys[:, None] - middle[1]) * np.cos(angle) - (xs - middle[0]) * np.sin(angle)
    facets = 0.9 + rng.uniform(0, 0.2) * np.clip(np.round(across / half * 1.4), -1, 1)
    _cover(paper, outline @ gestures.turn(angle) + middle, colour, facets, 2.5)


def other_paper(paper: Paper, corner: Array, angle: float) -> None:
    """Another sheet, blank or with print on it, that reaches from `corner` towards `angle`."""
    rng = paper.rng
    outline = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * rng.uniform(45, 200, 2) @ gestures.turn(angle - np.pi / 4)
    face = np.full(paper.picture.shape[:2], 255, np.uint8)
    for row in range(int(len(face) / paper.ppm / 7) if rng.random() < 0.4 else 0):
        words = "".join(rng.choice(list("etaoin shrdlu 1234"), 90))
        cv2.putText(face, words, (0, int(row * 7 * paper.ppm)), cv2.FONT_HERSHEY_SIMPLEX, paper.ppm / 8, (40,))
    _cover(paper, outline + corner, np.ones(3) * rng.uniform(0.88, 1.03), face / np.float32(255), 1.2)
