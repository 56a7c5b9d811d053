"""What a quick hand adds to its digits when it fills a score card."""

from __future__ import annotations

import numpy as np

from calibration.simulate.hands import Glyph, Hand, Rng, from_strokes
from scorer._model.photo import Array


def flourished(hand: Hand, seed: int) -> Hand:
    """The pen runs on at the end of some digits, the same way every time."""

    def glyph(char: str, rng: Rng) -> Glyph:
        plain, habits = hand.glyph(char, rng), np.random.default_rng([seed, ord(char)])
        if not plain.strokes or habits.random() < 0.45 or rng.random() < 0.15:
            return plain
        *others, last = plain.strokes
        if char == "0":  # round again
            again = last[: max(2, int(len(last) * habits.uniform(0.1, 0.9)))]
            return from_strokes([*others, np.vstack([last, again * habits.uniform(0.7, 1.1) + rng.normal(0, 0.05, 2)])])
        if char == "2":  # the foot swings up
            foot = max(last, key=lambda point: point[0] + 1.5 * point[1])
            return from_strokes(
                [*plain.strokes, _curl(foot, -0.3, habits.uniform(-1.9, -0.5), habits.uniform(0.2, 0.8), rng)]
            )
        heading = last[-1] - last[max(0, len(last) - 4)]
        angle = np.arctan2(heading[1], heading[0])
        return from_strokes(
            [*plain.strokes, _curl(last[-1], angle, habits.normal(0, 1.3), habits.uniform(0.05, 0.2), rng)]
        )

    return Hand(hand.name, glyph)


def _curl(start: Array, angle: float, bend: float, length: float, rng: Rng) -> Array:
    angles = angle + (bend + rng.normal(0, 0.15)) * np.sqrt(np.linspace(0, 1, 8))
    steps = np.c_[np.cos(angles), np.sin(angles)] * length * rng.uniform(0.75, 1.2) / len(angles)
    return np.vstack([start, start + np.cumsum(steps, axis=0)])
