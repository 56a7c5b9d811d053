"""Corrects the networks where held-out writers, or the rest of the sheet, show them to be too sure or not enough."""

from functools import cache

import numpy as np

from scorer._vision.images import Array
from scorer._vision.networks import Sights

_STRUCK_OUT = 4.6  # a blank that holds a struck-out number is rarer in play than in training
_PALE = 0.41  # of the sheet's usual stroke
_FIRM = 0.6  # darker strokes than this are seldom what an eraser left
# The networks keep small doubts where they are never wrong, so costs past the tail are stretched. The
# exception is between digits that some people write alike.
_TAIL, _STRETCH = 4.5, 0.6
_LOOKALIKES = ("17", "12", "27", "16", "35", "38", "06", "49", "56", "79", "37", "46")
_ENOUGH = 6  # plain marks, to know what is usual on a sheet
_MOST_FROM_DARKNESS = 3.0
_GHOST = 1.2  # pale marks are erased ones more often than the networks think
_HOOKED_ONE = 2.6  # more people give a 1 a hook or a foot than the training writers do


@cache
def _lookalikes(classes: tuple[str, ...]) -> Array:
    return np.array([[len(a) == 1 and "".join(sorted(a + b)) in _LOOKALIKES for b in classes] for a in classes])


def _middle(values: Array) -> float:
    return float(np.sort(values)[len(values) // 2])


def _scribbled(sights: Sights) -> Array:
    """Log odds of a scribble over an x, by darkness. They are 0 where this sheet's scribbles are no darker."""
    darkness = np.log(sights.pressure + 0.01)
    plain = [darkness[sights.chances[:, sights.classes.index(name)] > 0.9] for name in ("x", "spent")]
    if min(map(len, plain)) < _ENOUGH:
        return np.zeros(len(darkness))
    crossed, spent = map(_middle, plain)
    spread = np.concatenate([plain[0] - crossed, plain[1] - spent]).var() + 0.01
    odds = max(0.0, spent - crossed) * (darkness - (2 * crossed + spent) / 3) / spread
    return np.clip(odds, -_MOST_FROM_DARKNESS, _MOST_FROM_DARKNESS)


def weighed(sights: Sights, kind: str) -> Sights:
    costs = -np.log(sights.chances + 1e-12)
    if kind == "box":
        costs[:, sights.classes.index("spent")] -= _scribbled(sights) * (sights.chances[:, 0] < 0.5)
        costs -= costs.min(axis=1, keepdims=True)
    costs += _STRETCH * np.maximum(0, costs - _TAIL) * ~_lookalikes(sights.classes)[costs.argmin(axis=1)]
    if kind == "digit":
        one, least = sights.classes.index("1"), costs.min(axis=1)
        hooked = np.array([name in ("2", "6", "7") for name in sights.classes])[costs.argmin(axis=1)]
        costs[:, one] -= hooked * np.minimum(_HOOKED_ONE, 0.6 * (costs[:, one] - least))
        costs[:, 0] += _STRUCK_OUT * np.clip((sights.pressure - _FIRM) / 0.2, 0, 1)
    chances = np.exp(-costs)
    chances /= chances.sum(axis=1, keepdims=True)
    if kind in ("digit", "box"):  # a pale mark may be what an eraser left, however clear; but a map has two pens
        written = [name == "x" or name.isdigit() for name in sights.classes]
        strokes = chances[:, written].sum(axis=1)
        usual = sights.pressure[strokes > 0.9]  # scribbles are darker than strokes of the same pencil
        pressure = sights.pressure / (np.clip(_middle(usual), 0.2, 1) if len(usual) >= _ENOUGH else 1)
        kept = np.exp(-_GHOST * np.clip((0.6 - pressure) / 0.2, 0, 1))
        chances[:, written] *= kept[:, None]
        chances[:, 0] += 0.2 * kept * strokes / (1 + np.exp(np.minimum(30, (pressure - _PALE) / 0.035)))
        chances /= chances.sum(axis=1, keepdims=True)
    return sights._replace(chances=chances)
