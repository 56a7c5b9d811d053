"""What sets one hand far from its school's: rare forms, a barred 0, and digits that are wide, narrow or bent."""

from __future__ import annotations

import numpy as np

from calibration.simulate import alphabet, gestures
from calibration.simulate.hands import Glyph, Hand, Rng, from_strokes
from scorer._model.photo import Array

# In the notation of `alphabet`.
# fmt: off
_RARE_FORMS = {
    "0": ["50 11 05 18 59 88 95 81 40", "61 30 02 06 39 78 95 71 31", "53 40 12 06 39 87 93 60 21",
          "40 12 16 49 87 93 71", "20 04 18 59 96 82 50", "70 32 17 39 66 82 60 32 13"],
    "1": ["30 50, 59", "31 50, 55 49", "60 38 49 57", "60 39, 58", "31 50, 59, 29", "21 31 50, 49", "50 58 49",
          "32 41 60, 45 49", "31 50, 49/19 38 79", "60 44 49", "22 50, 48, 19, 69"],
    "2": ["20 61 73 45 25, 38 69 97", "20 70, 29, 79", "21 50 83 68 29 07 36 95", "31 60 63 38 19, 59 98",
          "11 40 72 67 39 17 36 67 99", "21 60 72 29, 89", "12 50 72 46 08, 57 97", "30 61 64 48 28 37 69"],
    "3": ["10 80, 24, 74 97 69 08", "30 61 43, 65 58 29", "00 90, 44, 86 78 39 08", "21 50 62 44 56 48 29"],
    "4": ["60 06, 95/70 69", "10 06 37 86, 80, 89", "40 14 26 85/63 69", "50 14 25 84/71 49", "60, 05, 95/70 69",
          "30 05 28 88/54 59", "20 13 35 63 70, 59"],
    "5": ["90 30, 24, 64 77 39 08", "21 24, 55 67 29/20 90", "30 33, 66 58 19/51 90", "10 14, 54 87 59 08/11 80",
          "90 21, 14 54 77 49 08", "30 25 57 49 28/40 90", "80 30, 34 76 68 19"],
    "6": ["10 04 18 59 97 93 62 45 58", "20 15 39 78 95 74 56 68", "70 35 29 58 46 27", "10 16 49 88 95 64 46 69",
          "40 24 28 59 77 55 37 38", "50 13 07 39 77 84 54 36", "80 43 17 29 57 45 16"],
    "7": ["02 80, 29", "11 60 83 49", "10 80, 39, 58", "02 50 90, 19", "00 60 82 79", "13 11, 90, 44 39",
          "01 40 80, 65 69/35 94", "00 90, 64 48 29", "12 30 70, 49"],
    "8": ["60 30 23 55 68 39 17 35 72 90", "50 32 54 67 49 37 53 61 50", "40 11 23 54 82 60 30/44 17 39 88 75 44",
          "70 40 32 56 58 39 37 63 80", "60 31 23 65 78 49 18 35 62"],
    "9": ["80 41 24 53 80, 29", "71 40 13 35 63, 70, 49", "80 31 03 24 62 90, 49", "60 21 13 44 62, 69",
          "61 30 12 34 63, 57 39 18", "90 41 23 44 72, 19"],
}
# fmt: on
_RARE, _BARRED, _BENT = 0.16, 0.12, 0.4  # chances, for each digit of a hand


def quirky(hand: Hand, seed: int) -> Hand:
    """Each digit keeps its quirks every time."""
    breadth = np.random.default_rng(seed).lognormal(0.05, 0.2)

    def glyph(char: str, rng: Rng) -> Glyph:
        habits = np.random.default_rng([seed, ord(char)])
        is_rare, is_barred, is_bent = habits.random(3) < (_RARE, _BARRED, _BENT)
        plain, stretch = hand.glyph(char, rng), breadth * habits.lognormal(0, 0.1)
        if is_rare:
            form = _RARE_FORMS[char][habits.integers(len(_RARE_FORMS[char]))]
            plain = from_strokes(alphabet.draw(form, seed + ord(char), 0.25, rng), habits.uniform(0.5, 0.95))
        if not plain.strokes:
            return plain._replace(width=plain.width * stretch)
        strokes = _bent(plain.strokes, habits) if is_bent else plain.strokes
        if char == "0" and is_barred:
            strokes = [*strokes, _bar(plain.width, habits, rng)]
        return from_strokes(strokes, stretch)

    return Hand(hand.name, glyph)


def _bent(strokes: list[Array], habits: Rng) -> list[Array]:
    waves, phases, sizes = habits.normal(0, 2.4, (2, 4)), habits.uniform(0, 6.3, 4), habits.normal(0, 0.032, (4, 2))
    lean = np.array([[1, 0], [habits.normal(-0.05, 0.16), 1]])
    return [(stroke + np.sin(stroke @ waves + phases) @ sizes) @ lean for stroke in strokes]


def _bar(width: float, habits: Rng, rng: Rng) -> Array:
    """Mostly it rises to the right."""
    angle = habits.uniform(0.1, 1) if habits.random() < 0.6 else habits.uniform(-1.6, 1.6)
    ends = np.array([[0, -1], [0, 1]]) * habits.uniform(0.45, 0.85, (2, 1)) @ gestures.turn(angle + rng.normal(0, 0.1))
    ends = ends * [max(width, 0.75), 1] + rng.normal(0, 0.04, 2)
    return gestures.bowed(ends[0], ends[1], rng)
