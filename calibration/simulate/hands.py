"""Writers: real ones from the handwriting sets, split so that none is in two splits, and drawn ones."""

from __future__ import annotations

import zlib
from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from calibration.paths import SHARED
from calibration.simulate import alphabet
from scorer._model.photo import Array

Rng = np.random.Generator

# Glyphs that are plainly another character or none, such as a % filed as an 8. Model-labelled; see
# calibration/measurements.md. Odd forms of the right digit stay in.
_NOT_THEIR_LABEL = {
    "unipen-measure-only": {1151, 1637, 2228, 4458, 4459, 4629, 4631, 5562, 9654, 14018, 14158, 14255, 14439},
    "numbers": {1677, 1709, 1838, 2606, 4856, 7872},
}

_SYMBOLS = ("★☆", "♔♟", "♠♧", "☀☄", "⚐⚜", "✩❉", "◆◑", "☘☯")  # ranges of Unicode


class Glyph(NamedTuple):
    """A character of height 1 around the origin: pen strokes, or a scan with ink from 0 to 1."""

    strokes: list[Array]
    width: float
    scan: Array | None = None


class Hand(NamedTuple):
    name: str
    glyph: Callable[[str, Rng], Glyph]


def from_strokes(strokes: list[Array], stretch: float = 1.0) -> Glyph:
    points = np.vstack(strokes)
    low, high = points.min(0), points.max(0)
    size = max(high[1] - low[1], (high[0] - low[0]) * stretch / 1.35, 1e-3)
    scale = np.array([stretch, 1]) / size
    return Glyph([(s - (low + high) / 2) * scale for s in strokes], (high[0] - low[0]) * scale[0])


def _from_scan(image: Array, rng: Rng, stretch: float = 1.0, traced: float = 0.6) -> Glyph:
    """The scan as it is, or traced along its middle so that any pen can write it again."""
    from skimage.morphology import skeletonize

    if len(image) < 40:
        image = cv2.resize(image, None, fx=2.5, fy=2.5, interpolation=cv2.INTER_CUBIC)
    peak = max(1, int(image.max()))
    x, y, w, h = cv2.boundingRect((image > 0.25 * peak).astype(np.uint8))
    image = cv2.copyMakeBorder(image[y : y + h, x : x + w], 2, 2, 2, 2, cv2.BORDER_CONSTANT, value=(0,))
    if rng.random() >= traced:
        return Glyph([], min(1.35, w / h * stretch), np.minimum(1, image / np.float32(0.8 * peak)))
    soft = cv2.GaussianBlur(image, (0, 0), 1.0)
    middle = skeletonize(soft > (0.5 if peak > 250 else 0.3) * soft.max()).astype(np.uint8)
    paths = [c[:, 0].astype(np.float32) for c in cv2.findContours(middle, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]]
    return from_strokes([cv2.blur(np.vstack([p, p[:1]]), (1, 5))[::2] for p in paths], stretch)


class _Set:
    """One file of handwriting."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.data = dict(np.load(SHARED / "handwriting" / f"{name}.npz"))
        self.by_writer: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        writers = self.data["split"] if name == "mnist" else self.data["writers"]
        for i, (writer, label) in enumerate(zip(writers.tolist(), self.data["labels"].tolist())):
            if i not in _NOT_THEIR_LABEL.get(name, ()):
                self.by_writer[writer][label].append(i)
        if "points" in self.data:
            self.stroke_ends = np.append(self.data["stroke_starts"], len(self.data["points"]))
            self.glyph_ends = np.append(self.data["glyph_starts"], len(self.stroke_ends) - 1)

    def strokes(self, index: int) -> list[Array]:
        ends = self.stroke_ends[self.glyph_ends[index] : self.glyph_ends[index + 1] + 1]
        return [self.data["points"][ends[i] : ends[i + 1]] for i in range(len(ends) - 1) if ends[i + 1] > ends[i]]

    def glyph(self, writer: str, char: str, rng: Rng) -> Glyph:
        indices = self.by_writer[writer][char]
        index = indices[rng.integers(len(indices))]
        if "points" in self.data:
            return from_strokes(self.strokes(index))
        if self.name == "uji":  # its pictures were stretched to squares
            return _from_scan(self.data["images"][index], rng, 0.25 if char in "I1" else 0.72, traced=1)
        return _from_scan(self.data["images"][index], rng)


load = cache(_Set)


def _split_of(name: str, writer: str, rank: int) -> str:
    if name == "unipen-measure-only":
        return ("dev", "test")[zlib.crc32(writer.encode()) % 2]
    if name == "mnist":  # it names no writers, but its two parts share none
        return "train" if writer == "train" else "check"
    return {3: "check", 6: "test"}.get(rank % 8 if name == "numbers" else rank % 11, "train")


@cache
def writers(name: str, split: str, chars: str) -> list[str]:
    """The writers of a set who wrote all of `chars`.

    `train` trains, `check` calibrates, `dev` is for looking at failures, `test` for the figures.
    """
    everyone = load(name).by_writer
    ranked = enumerate(sorted(everyone))
    return [w for rank, w in ranked if _split_of(name, w, rank) == split and set(chars) <= set(everyone[w])]


_DIGIT_SETS = {
    "train": {"mnist": 0.29, "pendigits": 0.21, "numbers": 0.12, "uji": 0.03, "drawn": 0.35},
    "check": {"mnist": 0.2, "pendigits": 0.35, "numbers": 0.2, "uji": 0.1, "drawn": 0.15},
    "dev": {"unipen-measure-only": 1.0},
    "test": {"unipen-measure-only": 0.7, "pendigits": 0.15, "numbers": 0.15},
    "drawn": {"drawn": 1.0},
}
_LETTER_SETS = {
    "train": {"uji": 0.4, "drawn": 0.6},
    "check": {"uji": 0.5, "drawn": 0.5},
    "dev": {"unipen-measure-only": 1.0},
    "test": {"unipen-measure-only": 1.0},
    "drawn": {"drawn": 1.0},
}


def pick(split: str, rng: Rng, chars: str = "0123456789") -> Hand:
    """A writer of the split who can write `chars`. The split `drawn` needs no data."""
    shares = (_DIGIT_SETS if chars.isdigit() else _LETTER_SETS)[split]
    name = str(rng.choice(list(shares), p=list(shares.values())))
    if name == "drawn":
        seed, unsteady = int(rng.integers(2**31)), rng.uniform(0.12, 0.4 if split == "train" else 0.25)
        return drawn(seed, unsteady, child=split != "drawn" and rng.random() < 0.15)
    writer = str(rng.choice(writers(name, split, chars)))
    hand = Hand(writer if name != "mnist" else name, partial(load(name).glyph, writer))
    return _with_habits(hand, int(rng.integers(2**31))) if split == "train" and rng.random() < 0.6 else hand


def _with_habits(hand: Hand, seed: int) -> Hand:
    """A new writer out of a known one: each character is bent the same way every time."""

    def glyph(char: str, rng: Rng) -> Glyph:
        plain, habits = hand.glyph(char, rng), np.random.default_rng([seed, ord(char)])
        if not plain.strokes:
            return plain
        waves, phases, sizes = habits.normal(0, 2.6, (2, 4)), habits.uniform(0, 6.3, 4), habits.normal(0, 0.036, (4, 2))
        strokes = [_with_loose_ends(s, habits) for s in plain.strokes]
        return from_strokes([s + np.sin(s @ waves + phases) @ sizes for s in strokes], np.exp(habits.normal(0, 0.15)))

    return Hand(hand.name, glyph)


def _with_loose_ends(stroke: Array, habits: Rng) -> Array:
    """The pen lands and lifts early or late: a loop stays open, a curl runs on, or a hook is left."""
    for _ in range(2):
        way, share, bend = habits.random(), habits.uniform(0.03, 0.12), habits.normal(0, 0.45)
        along = np.r_[0, np.cumsum(np.linalg.norm(np.diff(stroke, axis=0), axis=1))]
        if along[-1] > 0.5 and way < 0.2:
            stroke = stroke[: max(2, np.searchsorted(along, along[-1] - min(0.22, share * along[-1])) + 1)]
        elif along[-1] > 0.5 and way < 0.45:
            heading = stroke[-1] - stroke[max(0, np.searchsorted(along, along[-1] - 0.08) - 1)]
            angles = np.arctan2(heading[1], heading[0]) + bend * np.arange(1, 6)
            stroke = np.vstack([stroke, stroke[-1] + np.cumsum(np.c_[np.cos(angles), np.sin(angles)], 0) * share / 2])
        stroke = stroke[::-1]
    return stroke


def drawn(seed: int, unsteady: float, child: bool = False) -> Hand:
    def glyph(char: str, rng: Rng) -> Glyph:
        habit = seed + ord(char) * 7919 + int(rng.random() < 0.06)  # now and then, the writer's other form
        forms = alphabet.FORMS[char]
        strokes = alphabet.draw(forms[zlib.crc32(str(habit).encode()) % len(forms)], habit, unsteady, rng, child)
        return from_strokes(strokes, 0.5 + habit % 37 / 100)

    return Hand("drawn", glyph)


@cache
def _fonts(*patterns: str) -> list[Path]:
    """Matplotlib's fonts, which are all openly licensed."""
    import matplotlib

    bundled = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
    return [font for pattern in patterns for font in sorted(bundled.glob(pattern)) if "Display" not in font.name]


@cache
def _typed(font: Path, char: str) -> Glyph:
    from PIL import ImageFont

    mask = ImageFont.truetype(font, 64).getmask(char)
    scan = np.pad(np.array(mask, np.float32).reshape(mask.size[::-1]) / 255, 1)
    return Glyph([], scan.shape[1] / scan.shape[0], scan)


def typeface(rng: Rng) -> Hand:
    """Printed digits, as puzzles have them."""
    fonts = _fonts("DejaVuS*", "STIXGeneral*", "cmr10*", "cmb10*", "cmss10*", "cmtt10*")
    font = fonts[rng.integers(len(fonts))]
    return Hand("print", lambda char, _: _typed(font, char))


def symbol(rng: Rng) -> Glyph:
    """A printed icon: a star, a chess piece, a flower or the like."""
    first, last = map(ord, _SYMBOLS[rng.integers(len(_SYMBOLS))])
    return _typed(_fonts("DejaVuSans.ttf")[0], chr(rng.integers(first, last + 1)))


def real_mark(label: str, split: str, rng: Rng) -> list[Array]:
    """A cross, tick, ring or fill on the square from -0.5 to 0.5. They name no writers: every fifth is held out."""
    marks = load("detexify-marks")
    indices = [i for i in marks.by_writer[""][label] if (i % 5 != 0) == (split == "train")]
    strokes = marks.strokes(indices[rng.integers(len(indices))])
    points = np.vstack(strokes)
    low, high = points.min(0), points.max(0)
    return [(s - (low + high) / 2) / np.maximum(high - low, 0.6 * (high - low).max()) for s in strokes]


def real_fill(split: str, rng: Rng) -> list[Array]:
    """A shape that somebody coloured in."""
    return real_mark(str(rng.choice(["fill_round", "fill_square", "fill_other"], p=[0.5, 0.25, 0.25])), split, rng)
