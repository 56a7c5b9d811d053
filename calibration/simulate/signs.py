"""Signs that players use for their own meanings: pips, letters, numerals and counting figures.

They come in families whose members differ little, as a player's do, so that a network learns to tell them apart.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from calibration.simulate import doodles, gestures, hands
from calibration.simulate.hands import Rng
from calibration.simulate.paper import Paper
from calibration.simulate.writer import Writer
from scorer._model.page import Rect
from scorer._model.photo import Array

_DIE = np.array([(0, 0), (-1, -1), (1, 1), (1, -1), (-1, 1), (-1, 0), (1, 0), (0, -1), (0, 1)]) * 0.36
# Strokes through points of a grid from 0 to 8. One more stroke for each count: a square, and the sign of East Asia.
_COUNTING = (("08 00", "00 80", "80 88", "88 08", "08 80"), ("00 80", "40 48", "44 74", "14 18", "08 88"))
_FIGURES = (
    *("04 84/51 84 57", "84 04/31 04 37", "40 48/15 48 75", "03 83/05 85", "04 84/44 48", "10 74 18", "70 14 78"),
    *("08 40 88 08", "00 48 80 00", "40 84 48 04 40", "18 10 72 14", "02 82/06 86/20 28/60 68", "00 08 88"),
    *("48 03 11 31 43 51 71 83 48", "18 40 78 03 83 18", "08 04 40 84 88 08", "04 84/00 88/08 80/40 48"),
)
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_LETTERS = {False: "ACEFHKMNPRUWY", True: "ABCDEFGHKMNPRSTUWYZ"}  # in a cell, the others pass for digits


class Sign(NamedTuple):
    name: str  # of at most seven characters
    write: Callable[[Paper, Rect], object]


def _drawn(name: str, strokes: Callable[[], list[Array]], writer: Writer, share: float) -> Sign:
    def write(paper: Paper, rect: Rect) -> None:
        paper.stroke(writer.placed(strokes(), rect, share), writer.fine_pen(max(0.5, 0.7 * share) * rect[3]))

    return Sign(name, write)


def _through(form: str, rng: Rng) -> list[Array]:
    points = [np.array([list(map(int, point)) for point in stroke.split()]) / 8 - 0.5 for stroke in form.split("/")]
    return _by_hand(points, rng)


def _by_hand(strokes: list[Array], rng: Rng) -> list[Array]:
    moved = (stroke + rng.normal(0, 0.028, stroke.shape) for stroke in strokes)
    return [np.vstack([gestures.bowed(a, b, rng, 0.025) for a, b in pairwise(stroke)]) for stroke in moved]


def _pips(writer: Writer, in_a_box: bool) -> Iterator[Sign]:
    """So many dots, rings, crosses or little figures: as on a die, or in rows."""
    rng = writer.rng
    motif = str(rng.choice(["dot", "ring", "cross", "figure"], p=[0.4, 0.3, 0.15, 0.15]))
    across, size, share = rng.choice([0, 2, 3]), rng.uniform(0.2, 0.36), rng.uniform(0.55, 0.9)
    form = str(rng.choice(_FIGURES[7:10]))
    one = {
        "dot": lambda: [0.45 * stroke for stroke in gestures.scribble(rng, 5)],
        "ring": lambda: gestures.ring(rng),
        "cross": lambda: gestures.cross(rng),
        "figure": lambda: _through(form, rng),
    }[motif]

    def strokes(count: int) -> list[Array]:
        places = _DIE[1 - count % 2 :][:count]
        if across and count <= across**2:
            places = (np.array(np.divmod(np.arange(count), across))[::-1].T / (across - 1) - 0.5) * (0.3 + across / 7)
        return [stroke * size + at for at in places + rng.normal(0, 0.03, places.shape) for stroke in one()]

    for count in range(1 if motif in ("dot", "figure") else 2, 5 if in_a_box else 9):
        yield _drawn(f"{motif[:4]}{count}", partial(strokes, count), writer, share)


def _counting(writer: Writer, _: bool) -> Iterator[Sign]:
    way, share = int(writer.rng.random() < 0.35), writer.rng.uniform(0.45, 0.8)
    for count in range(2 + way, 6):  # fewer strokes are a 1, or nearly a 7
        yield _drawn(
            f"count{way}{count}", partial(_through, "/".join(_COUNTING[way][:count]), writer.rng), writer, share
        )


def _figures(writer: Writer, _: bool) -> Iterator[Sign]:
    share = writer.rng.uniform(0.35, 0.85)
    for number, form in enumerate(_FIGURES):
        yield _drawn(f"fig{number}", partial(_through, form, writer.rng), writer, share)


def _roman(writer: Writer, _: bool) -> Iterator[Sign]:
    """Without bars, the first three are a 1 and tallies."""
    rng = writer.rng
    is_barred, gap, wide = rng.random() < 0.45, rng.uniform(0.16, 0.32), rng.uniform(0.4, 0.7)

    def strokes(numeral: str) -> list[Array]:
        found, left = [], 0.0
        for letter in numeral:
            right = left + wide * (letter != "I")
            top, bottom, middle = [(left, -0.5), (right, -0.5)], [(left, 0.5), (right, 0.5)], ((left + right) / 2, 0.5)
            found += [[top[0], middle, top[1]]] if letter == "V" else [[top[0], bottom[1]]]
            found += [[top[1], bottom[0]]] * (letter == "X")
            left = right + gap
        found += [[(-0.25, y), (left - gap + 0.25, y)] for y in (-0.5, 0.5) if is_barred]
        return _by_hand([np.subtract(stroke, [(left - gap) / 2, 0]) / max(1, 0.8 * left) for stroke in found], rng)

    for numeral in _ROMAN[1 if is_barred else 3 :]:
        yield _drawn(numeral, partial(strokes, numeral), writer, min(0.75, writer.size))


def _characters(writer: Writer, in_a_box: bool) -> Iterator[Sign]:
    """Letters, and in a box also numbers."""
    are_numbers = in_a_box and writer.rng.random() < 0.4
    hand = writer.hand if are_numbers else hands.pick(writer.split, writer.rng, _LETTERS[in_a_box])
    texts = [str(number) for number in (*range(2, 10), 10, 12, 15, 23)] if are_numbers else _LETTERS[in_a_box]
    grown = writer.rng.uniform(1.1, 1.5) if in_a_box else 1.1

    def write(text: str, paper: Paper, rect: Rect) -> None:
        x, y, w, h = rect
        writer.initials(paper, (x - (grown - 1) * w / 2, y - (grown - 1) * h / 2, grown * w, grown * h), text, 0, hand)

    return (Sign(text, partial(write, text)) for text in texts)


def _made_up(writer: Writer, _: bool) -> Iterator[Sign]:
    share = writer.rng.uniform(0.4, 0.95)
    for seed in writer.rng.integers(10**6, size=8).tolist():
        yield _drawn(f"?{seed}", partial(doodles.doodle, seed, writer.rng), writer, share)


def _slight(writer: Writer, _: bool) -> Iterator[Sign]:
    """The least that a box can hold on purpose."""
    rng = writer.rng
    yield _drawn("dot1", lambda: gestures.scribble(rng, 6), writer, rng.uniform(0.1, 0.22))
    yield _drawn("-", lambda: gestures.dash(rng), writer, rng.uniform(0.45, 1.3))
    yield _drawn("|", lambda: [stroke[:, ::-1] for stroke in gestures.dash(rng)], writer, rng.uniform(0.55, 1))


def family(writer: Writer, in_a_box: bool) -> list[Sign]:
    """A few signs of one family, as one player might use them."""
    families = (_pips, _counting, _figures, _roman, _characters, _made_up, _slight)
    shares = [0.07, 0.03, 0.14, 0.02, 0.3, 0.14, 0.3] if in_a_box else [0.22, 0.09, 0.14, 0.17, 0.2, 0.18, 0]
    signs = list(families[writer.rng.choice(len(families), p=shares)](writer, in_a_box))
    count = int(writer.rng.integers(1, 4) if in_a_box else writer.rng.integers(2, 5))
    first = int(writer.rng.integers(len(signs)))
    return (signs[first:] + signs[:first])[:count]
