"""Crosses, ticks, scribbles and lines, as pen strokes. Marks lie on the square from -0.5 to 0.5."""

import numpy as np

from calibration.simulate.alphabet import draw, smooth
from calibration.simulate.hands import Rng
from scorer._model.photo import Array


def turn(angle: float) -> Array:
    """Multiply points by this, on the right, to turn them."""
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def bowed(start: Array, end: Array, rng: Rng, bow: float = 0.04) -> Array:
    middle = (start + end) / 2 + rng.normal(0, bow * float(np.linalg.norm(end - start)), 2)
    return smooth(np.array([start, middle, end]))


def cross(rng: Rng) -> list[Array]:
    ends = np.array([[-1, -1], [1, 1], [1, -1], [-1, 1]]) / 2 + rng.normal(0, 0.075, (4, 2))
    strokes = [bowed(ends[0], ends[1], rng), bowed(ends[2], ends[3], rng)]
    if rng.random() < 0.06:  # without lifting the pen
        return [np.vstack(strokes)]
    if rng.random() < 0.06:  # gone over twice
        return strokes + [s + rng.normal(0, 0.025, 2) for s in strokes]
    return strokes


def hasty_cross(rng: Rng) -> list[Array]:
    """Lopsided, turned as far as a plus, or drawn without lifting the pen."""
    ends = np.array([[-1, -1], [1, 1], [1, -1], [-1, 1]]) / 2 + rng.normal(0, 0.12, (4, 2))
    strokes = [bowed(ends[0], ends[1], rng), bowed(ends[2], ends[3], rng)]
    if rng.random() < 0.35:
        return [np.vstack(strokes) @ turn(rng.integers(4) * np.pi / 2)]
    rotation = turn(rng.uniform(-0.8, 0.8))
    return [0.85 * s @ rotation for s in strokes]


def curly_cross(style: int, rng: Rng) -> list[Array]:
    """The letter x of joined-up writing: two bows back to back, a stroke with hooks, or one stroke with a loop."""
    forms = (
        "11 30 43 46 29 08/91 70 53 56 79 98", "02 20 44 68 89 97/80 19", "01 20 55 79 98/91 70 55 29 08",
        "80 45 19 05 21 55 99", "03 21 43 46 29, 45 71 90, 63 57 79 97",
    )  # fmt: skip
    return [stroke / 9 - 0.5 for stroke in draw(forms[style % len(forms)], style, 0.3, rng)]


def dash(rng: Rng) -> list[Array]:
    start, end = np.array([[-0.5, 0], [0.5, 0]]) + rng.normal(0, 0.05, (2, 2))
    return [bowed(start, end, rng)]


def tick(rng: Rng) -> list[Array]:
    a, b, c = np.array([[-0.42, 0.05], [-0.12, 0.42], [0.55, -0.55]]) + rng.normal(0, 0.08, (3, 2))
    return [np.vstack([bowed(a, b, rng), bowed(b, c, rng)]) * [rng.choice([1, -1], p=[0.9, 0.1]), 1]]


def slash(rng: Rng) -> list[Array]:
    a, b = np.array([[-0.5, 0.5], [0.5, -0.5]]) + rng.normal(0, 0.08, (2, 2))
    return [bowed(a, b, rng) * [rng.choice([1, -1], p=[0.7, 0.3]), 1]]


def ring(rng: Rng) -> list[Array]:
    angles = rng.uniform(0, 6.3) + np.linspace(0, rng.uniform(5.9, 7.2), 9)
    return [smooth(np.c_[np.cos(angles), np.sin(angles)] * rng.normal(0.5, 0.025, (9, 1)))]


def scribble(rng: Rng, passes: int) -> list[Array]:
    """A zigzag, hatching or loops, of about `passes` strokes."""
    style = rng.choice(["zigzag", "round", "hatch", "loops", "tangle"], p=[0.45, 0.15, 0.14, 0.16, 0.1])
    if style == "loops":
        t = np.linspace(0, 1, passes * 9)
        angles = t * passes * 3.8 + rng.uniform(0, 6.3)
        spiral = rng.random() < 0.5
        radius = (0.55 - 0.45 * t if spiral else 0.3 + 0 * t) * (1 + 0.12 * np.sin(angles * rng.uniform(0.2, 0.6)))
        drift = 0 if spiral else (t - 0.5) * 0.55
        points = np.c_[radius * np.cos(angles) + drift, radius * np.sin(angles) * (1 if spiral else 1.5)]
        return [points @ turn(rng.uniform(0, 3.2))]
    if style == "tangle":
        return [smooth(rng.uniform(-0.5, 0.5, (passes * 2 + 2, 2)))]
    sides = np.resize([-0.5, 0.5], passes + 1) * rng.normal(1, 0.1, passes + 1)
    points = np.c_[np.linspace(-0.5, 0.5, passes + 1) + rng.normal(0, 0.25 / passes, passes + 1), sides]
    rotation = turn(rng.uniform(0, 3.2))
    if style == "hatch":
        lines = [np.array([[x, -abs(y)], [x + rng.normal(0, 0.03), abs(y)]]) for x, y in points]
        return [np.clip(line @ rotation * 1.1, -0.54, 0.54) for line in lines]
    points = np.clip(points @ rotation * rng.uniform(1, 1.25), -0.54, 0.54)
    return [smooth(points) if style == "round" else points]


def scratch(rng: Rng) -> list[Array]:
    """Two or three strokes, side by side or as a zigzag."""
    count, spread = int(rng.integers(2, 4)), rng.uniform(0.14, 0.42)
    if rng.random() < 0.5:
        corners = np.c_[np.resize([-0.5, 0.5], count + 1), np.linspace(-spread, spread, count + 1) * 1.15]
        corners += rng.normal(0, 0.04, corners.shape)
        strokes = [smooth(corners) if rng.random() < 0.3 else corners]
    else:
        ends = [np.array([[-0.5, y], [0.5, y]]) for y in np.linspace(-spread, spread, count) * 0.8]
        strokes = [bowed(a + rng.normal(0, 0.04, 2), b + rng.normal(0, 0.04, 2), rng) for a, b in ends]
    rotation = turn(rng.normal(0, 0.25) if rng.random() < 0.5 else rng.uniform(0, 3.2))
    return [s @ rotation for s in strokes]


def strike(rng: Rng) -> list[Array]:
    """One or two strokes through a number."""
    if rng.random() < 0.3:
        return cross(rng)
    angle = rng.choice([0, -0.7, 0.7], p=[0.4, 0.45, 0.15]) + rng.normal(0, 0.15)
    offsets = [0.0] if rng.random() < 0.55 else [-0.1, 0.1]
    ends = [np.array([[-0.65, y], [0.65, y]]) + rng.normal(0, 0.035, (2, 2)) for y in offsets]
    return [bowed(a, b, rng, 0.02) @ turn(angle) for a, b in ends]


def freehand(corners: Array, wander: float, rng: Rng) -> Array:
    """A line through corners in millimetres: it wanders, rounds the corners and overshoots its ends."""
    lengths = np.r_[0, np.cumsum(np.linalg.norm(np.diff(corners, axis=0), axis=1))]
    at = np.linspace(0, lengths[-1], max(4, int(lengths[-1] / 0.8)))
    points = np.c_[np.interp(at, lengths, corners[:, 0]), np.interp(at, lengths, corners[:, 1])]
    before, after = (
        rng.uniform(-1.2, 2.8) * d / np.linalg.norm(d) for d in (points[0] - points[1], points[-1] - points[-2])
    )
    points += np.exp(-at / 4)[:, None] * before + np.exp((at - at[-1]) / 4)[:, None] * after
    reach = int(rng.integers(0, 4))
    padded = np.pad(points, ((reach, reach), (0, 0)), mode="edge")
    points = np.mean([padded[i : i + len(points)] for i in range(2 * reach + 1)], axis=0)
    drift = smooth(rng.normal(0, wander, (int(lengths[-1] / rng.uniform(9, 22)) + 2, 2)).clip(-2.4, 2.4))
    where = np.linspace(0, len(drift) - 1, len(points))
    return points + np.stack([np.interp(where, np.arange(len(drift)), d) for d in drift.T], axis=1)
