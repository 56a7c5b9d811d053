"""Marks that are made up at random. They teach the networks what an unknown mark is, and when two are alike."""

from __future__ import annotations

import numpy as np

from calibration.simulate import alphabet, gestures, hands
from calibration.simulate.hands import Rng
from scorer._model.photo import Array

_LETTERS = list("AEHKMNRUWakmne")  # none of them looks like a digit, a tick or a cross
_DOT = np.array([[-1, 0], [0, 1], [1, 0], [0, -1], [-1, 0], [1, 0]]) * 0.04


def doodle(seed: int, rng: Rng) -> list[Array]:
    """One go at the mark that `seed` stands for, on the square from -0.5 to 0.5."""
    design = np.random.default_rng(seed)
    ways = (_squiggle, _figure, _wave, _dots, _word, _two_gestures)
    strokes = ways[design.choice(len(ways), p=[0.22, 0.2, 0.08, 0.12, 0.2, 0.18])](design, rng)
    waves, phases, sizes = rng.normal(0, 3, (2, 3)), rng.uniform(0, 6.3, 3), rng.normal(0, 0.022, (3, 2))
    return [stroke + np.sin(stroke @ waves + phases) @ sizes for stroke in strokes]


def _squiggle(design: Rng, rng: Rng) -> list[Array]:
    count, strokes = int(design.integers(1, 4)), []
    for _ in range(count):
        points = design.uniform(-0.5, 0.5, (design.integers(2, 4) + 4 // count, 2))
        points += rng.normal(0, 0.025, points.shape)
        strokes.append(alphabet.smooth(points) if design.random() < 0.6 else points)
    return strokes


def _figure(design: Rng, rng: Rng) -> list[Array]:
    """A polygon, a star, a flower, or spokes."""
    corners, way = int(design.choice([3, 3, 4, 4, 5, 6])), design.random()
    start = design.choice([-np.pi / 2, np.pi / 4, design.uniform(0, 6.3)])
    if way < 0.55:
        angles, radii = np.arange(corners + 1) * 2 * np.pi / corners * (2 if corners == 5 else 1), np.array([0.55])
    else:
        angles, radii = np.arange(2 * corners + 1) * np.pi / corners, np.array([0.55, design.uniform(0.1, 0.3)])
    points = np.c_[np.cos(angles + start), np.sin(angles + start)] * np.resize(radii, len(angles))[:, None]
    points += rng.normal(0, 0.035, points.shape)
    if way > 0.85:
        return [np.array([point, -point]) for point in points[: max(3, corners) : 1] / np.abs(points).max() / 2]
    return [alphabet.smooth(points) if way > 0.7 else points]


def _wave(design: Rng, rng: Rng) -> list[Array]:
    along = np.linspace(-0.5, 0.5, 30)
    height = design.uniform(0.08, 0.22) * np.sin(along * design.uniform(7, 16) + design.uniform(0, 6.3))
    return [np.c_[along, height] @ gestures.turn(rng.normal(0, 0.1))]


def _dots(design: Rng, rng: Rng) -> list[Array]:
    count = int(design.integers(2, 9))
    places = (np.array(np.divmod(design.permutation(9)[:count], 3)).T - 1) * 0.38
    return [_DOT * design.uniform(0.6, 2) + place + rng.normal(0, 0.03, 2) for place in places]


def _word(design: Rng, rng: Rng) -> list[Array]:
    hand = hands.drawn(int(design.integers(2**31)), 0.2)
    letters = [design.choice(_LETTERS), *design.choice(list("ABDEFKOSTYadhprty"), design.choice([0, 0, 0, 1, 2]))]
    glyphs = [hand.glyph(str(letter), rng) for letter in design.permutation(letters)]
    ends = np.cumsum([glyph.width + 0.15 for glyph in glyphs])
    strokes = [np.add(s, [end - (g.width + 0.15 + ends[-1]) / 2, 0]) for g, end in zip(glyphs, ends) for s in g.strokes]
    return [stroke / max(1, ends[-1] / 1.1) for stroke in strokes]


def _two_gestures(design: Rng, rng: Rng) -> list[Array]:
    """One in or across the other."""
    outer = gestures.ring(rng) if design.random() < 0.6 else _figure(design, rng)
    inner = (gestures.cross, gestures.cross, gestures.tick, gestures.hasty_cross, None)[design.integers(5)]
    size = design.uniform(0.5, 1)
    return outer + [stroke * size for stroke in (inner(rng) if inner else _dots(design, rng)[:3])]
