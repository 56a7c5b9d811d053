"""What a quick hand makes of its digits when it fills a score card."""

from __future__ import annotations

import numpy as np

from calibration.simulate import alphabet
from calibration.simulate.hands import Glyph, Hand, Rng, from_strokes
from scorer._model.photo import Array

# In the notation of `alphabet`.
# fmt: off
_QUICK_FORMS = {
    "0": ["31 04 07 39 77 94 71 32 13", "20 14 17 49 87 83 51 12", "40 14 18 49 86 72 40, 33", "29 14 41 50, 74 87 68",
          "70 22 06 39 77 73 41 00", "21 15 28 59 86 82 60", "50 23 17 49, 76 83 50", "43 15 18 49 87 83 50 21 14",
          "62 23 06 29 68 85 62 31 10", "80 32 16 39 77 74 41 20", "18 14 40 72 86 59 28 25",
          "40 13 16 48 86 72 41 34 46", "50 23 17 49 76 83 50/80 19", "51 23 26 48 76 73 51/70 39"],
    "1": ["06 33 50, 59", "04 23 50, 45 49", "15 34 60, 59/28 88", "03 22 50, 49/09 48 99", "16 50, 55 69",
          "05 25 43 60, 65 69", "24 60, 49, 18, 98", "08 34 50, 54 68 89", "13 50, 48, 29, 58 88"],
    "2": ["12 30 51 44 09, 37 58 77 93", "12 30 52 36 09 07 28 59 86 92", "11 40 53 19, 48 77 94",
          "02 20 42 18, 37 68 85 91", "23 34 13 11 40 62 46 19 07 27 59 97", "33 24 12 30 61 55 29 08 17 48 79 97",
          "42 34 13 21 50 62 46 09, 37 69 98", "24 12 30 51 45 19, 27 48 69 97", "43 24 02 20 51 55 29 07 37 69 88",
          "11 40 62 56 39 18 37 68", "10 50 62 28, 57 98", "21 50 73 57 29 08, 48 99"],
    "3": ["20 60, 34, 65 67 39 18", "11 40 61 34, 64 76 48 09", "21 50 62 43 64 77 59 29", "10 70, 43 75 77 39 08 17"],
    "4": ["50 06, 95/53 59", "60 25 06, 46 95/62 49", "40 05 16 85, 62, 59", "59, 60, 06, 46 95", "30 15, 85/63 59"],
    "5": ["30 24, 53 75 58 19/30 80", "80 40, 33 65 67 39 18", "31 24 54 67 39 08/41 90", "90 51 33 55 57 29 08"],
    "6": ["60 24 18 39 67 55 27 18", "70 33 16 29 58 66 46 38", "50 15 18 49 77 65 46 49"],
    "7": ["01 30 70, 45 39/15 75", "12 10, 41 70, 49/26 85", "00 70, 39, 35, 15, 85", "11 40 71 64 49"],
    "8": ["70 30 22 56 58 29 17 44 81", "60 31 33 66 59 28 36 72 90", "51 20 13 56 49 18 35 71 50"],
    "9": ["61 30 12 24 52 61, 66 49 18", "70 21 03 34 71, 65 59", "71 30 12 24 53 71, 77 49 17",
          "60 22 24 53 70, 57 39 28"],
}
# fmt: on


def quick(hand: Hand, seed: int) -> Hand:
    """Some digits take a hurried form, are small or squat, or run on at their end, the same way every time."""

    def glyph(char: str, rng: Rng) -> Glyph:
        habits = np.random.default_rng([seed, ord(char)])
        own_form, runs_on, stretch = habits.random() < 0.35, habits.random() < 0.45, habits.uniform(0.55, 1.1)
        if own_form:
            form = _QUICK_FORMS[char][habits.integers(len(_QUICK_FORMS[char]))]
            plain = from_strokes(alphabet.draw(form, seed + ord(char), 0.3, rng), stretch)
        else:
            plain = hand.glyph(char, rng)
        if not plain.strokes:
            return plain
        if runs_on and not own_form and rng.random() < 0.85:
            plain = from_strokes(_run_on(char, plain.strokes, habits, rng))
        size = habits.uniform(0.65, 1) if char == "0" else 1
        return Glyph([stroke * size for stroke in plain.strokes], plain.width * size)

    return Hand(hand.name, glyph)


def _run_on(char: str, strokes: list[Array], habits: Rng, rng: Rng) -> list[Array]:
    *others, last = strokes
    if char == "0":  # round again
        again = last[: max(2, int(len(last) * habits.uniform(0.1, 0.9)))]
        return [*others, np.vstack([last, again * habits.uniform(0.7, 1.1) + rng.normal(0, 0.05, 2)])]
    if char == "2":  # the foot swings up
        foot = last[np.argmax(last @ [1, 1.5])]
        return [*strokes, _curl(foot, -0.3, habits.uniform(-1.9, -0.5), habits.uniform(0.2, 0.8), rng)]
    heading = last[-1] - last[max(0, len(last) - 4)]
    angle = np.arctan2(heading[1], heading[0])
    return [*strokes, _curl(last[-1], angle, habits.normal(0, 1.3), habits.uniform(0.05, 0.2), rng)]


def _curl(start: Array, angle: float, bend: float, length: float, rng: Rng) -> Array:
    angles = angle + (bend + rng.normal(0, 0.15)) * np.sqrt(np.linspace(0, 1, 8))
    steps = np.c_[np.cos(angles), np.sin(angles)] * length * rng.uniform(0.75, 1.2) / len(angles)
    return np.vstack([start, start + np.cumsum(steps, axis=0)])
