"""Corrects the networks where held-out writers, or the rest of the sheet, show them to be too sure or not enough.

Everything here is a cost, minus the log of a chance. The constants were fitted to simulated sheets and then rounded
towards doubt, since other pencils and cameras differ.
"""

from functools import cache

import numpy as np

from scorer._vision.images import Array
from scorer._vision.networks import Sights
from scorer._vision.views import View

# The networks keep small doubts where they are never wrong, so costs past the tail are stretched. The
# exception is between digits that some people write alike.
_TAIL, _STRETCH = 4.5, {"digit": 0.6, "box": 1.0, "edge": 1.0, "owner": 0.6}
_BLANK_TAIL = 6.5  # a cell that looks blank may have a digit along its lines
_LOOKALIKES = ("17", "12", "27", "16", "35", "38", "06", "49", "56", "79", "37", "46")
_HOOKED_ONE = 4.0  # more people give a 1 a hook or a foot than the training writers do
_FROM_A_PLAIN_ONE = 0.7  # but seldom those who write plain ones too
_BESIDE_A_CROSS = 0.85  # what is left of the evidence for a line
_ENOUGH = 6  # plain marks, to know what is usual on a sheet
_PLAIN = 0.9
_MOST_FROM_CONTEXT = 4.0
_FROM_DARKNESS, _FROM_STYLE = 1.5, 1.2  # weights, between a scribble and an x
_USUAL_STYLE = 0.7  # the usual log odds of a plain scribble, less those of a plain x
# Between a stroke and what an eraser left. Paleness is minus the log of the darkness, against the sheet's usual one.
_FROM_PALENESS = 8.5
_EVEN_PALENESS = {"digit": 0.42, "box": 0.4}  # says nothing either way; the sheet's own spread is added
_USUAL_SPREAD = 0.2
_SECOND_PEN = 0.3  # many marks that are this much paler than the rest are another player's, and not erased
_CLEAN_PAPER, _MOST_GRAIN = 0.15, 0.5  # blanks darker than clean paper show the photo's grain, and it is taken off
_MOST_FIRM = {"digit": 4.6, "box": 4.0}  # a blank that holds a struck-out number is rarer in play than in training
_CLEAREST_GHOST = 7.0  # a pale mark may be an erased one, however clear its shape
_PALEST_STROKE = 4.5  # and it may be meant, however pale


@cache
def _tails(classes: tuple[str, ...]) -> Array:
    """By the likeliest class, and then by its rival."""

    def tail(first: str, rival: str) -> float:
        if len(first) == 1 and "".join(sorted(first + rival)) in _LOOKALIKES:
            return np.inf
        return _BLANK_TAIL if not first and rival.isdigit() else _TAIL

    return np.array([[tail(first, rival) for rival in classes] for first in classes])


def middle(values: Array) -> float:
    """The median. NumPy's own imports `numpy.ma`, which slows a cold run."""
    return float(np.sort(values)[len(values) // 2])


def _scribbled(sights: Sights) -> Array:
    """Log odds of a scribble over an x, by how dark and how dense this sheet's plain ones are."""
    chances = [sights.chances[:, sights.classes.index(name)] for name in ("x", "spent")]
    plain = [chance > _PLAIN for chance in chances]
    if min(rows.sum() for rows in plain) < _ENOUGH:
        return np.zeros(len(sights.ids))
    darkness = np.log(sights.pressure + 0.01)
    crossed, spent = (middle(darkness[rows]) for rows in plain)
    spread = np.r_[darkness[plain[0]] - crossed, darkness[plain[1]] - spent].var() + 0.01
    by_darkness = max(0.0, spent - crossed) * (darkness - (2 * crossed + spent) / 3) / spread
    density = np.log(chances[1] + 1e-12) - np.log(chances[0] + 1e-12)
    by_style = _USUAL_STYLE - sum(middle(density[rows]) for rows in plain)
    odds = _FROM_DARKNESS * by_darkness.clip(-3, 3) + _FROM_STYLE * by_style
    return odds.clip(-_MOST_FROM_CONTEXT, _MOST_FROM_CONTEXT)


def _meant(sights: Sights, kind: str, strokes: Array, odds: Array) -> Array:
    """What a mark's darkness adds to its log odds of being a stroke and no blank."""
    blanks = sights.pressure[sights.chances[:, 0] > 0.5]
    grain = np.clip(middle(blanks) - _CLEAN_PAPER, 0, _MOST_GRAIN) if len(blanks) >= 3 else 0.0
    darkness = np.log(np.maximum(sights.pressure - grain, 0) / (1 - grain) + 0.01)
    stroked = sights.chances[:, strokes].sum(axis=1)  # scribbles are darker than strokes
    plain, likely = darkness[stroked > _PLAIN], np.sort(darkness[stroked > 0.5])
    usual, spread = 0.0, _USUAL_SPREAD
    if len(plain) >= _ENOUGH:
        lighter_pen = likely[max(2, len(likely) // 8)] + _SECOND_PEN
        usual = float(np.clip(min(middle(plain), lighter_pen), -1.6, 0))
        spread = min(0.3, float(np.sqrt(np.minimum((plain - middle(plain)) ** 2, 0.25).mean())))
    firmness = np.minimum(_MOST_FIRM[kind], _FROM_PALENESS * (darkness - usual + _EVEN_PALENESS[kind] + spread))
    pale = np.maximum(np.minimum(odds, _CLEAREST_GHOST) + firmness, np.minimum(odds, -_PALEST_STROKE))
    return np.where(firmness > 0, firmness, np.maximum(pale - odds, 3 * firmness))


def wary_of_crosses(view: View) -> dict[str, Sights]:
    """The view's sights. An X that is drawn in one stroke has a side, which can pass for a line beside its space."""
    if not {"edge", "owner"} <= view.sights.keys():
        return view.sights
    edges, owners = view.sights["edge"], view.sights["owner"]
    rects = {place.id: place.rect for place in view.places}
    sides, spaces = (np.array([rects[field] for field in sights.ids]) for sights in (edges, owners))
    crossed = spaces[owners.chances[:, owners.classes.index("x")] > 0.3]
    apart = np.abs((sides[:, :2] + sides[:, 2:] / 2)[:, None] - crossed[:, :2] - crossed[:, 2:] / 2)
    chances = edges.chances.copy()
    chances[(apart < 0.75 * crossed[:, 2:]).all(axis=2).any(axis=1), 0] **= _BESIDE_A_CROSS
    return view.sights | {"edge": edges._replace(chances=chances / chances.sum(axis=1, keepdims=True))}


def weighed(sights: Sights, kind: str) -> Sights:
    costs = -np.log(sights.chances + 1e-12)
    if kind == "box":
        costs[:, sights.classes.index("spent")] -= _scribbled(sights) * (sights.chances[:, 0] < 0.5)
        costs -= costs.min(axis=1, keepdims=True)
    costs += _STRETCH[kind] * np.maximum(0, costs - _tails(sights.classes)[costs.argmin(axis=1)])
    if kind == "digit":
        one, least = sights.classes.index("1"), costs.min(axis=1)
        hooked = np.array([name in ("2", "6", "7") for name in sights.classes])[costs.argmin(axis=1)]
        allowance = max(0.0, _HOOKED_ONE - _FROM_A_PLAIN_ONE * (sights.chances[:, one] > 0.95).sum())
        costs[:, one] -= hooked * np.minimum(allowance, 0.6 * (costs[:, one] - least))
    if kind in _EVEN_PALENESS:  # a map has two pens
        strokes = np.array([name == "x" or name.isdigit() for name in sights.classes])
        meant = _meant(sights, kind, strokes, costs[:, 0] + np.logaddexp.reduce(-costs[:, strokes], axis=1))
        costs[:, 0] += np.maximum(meant, 0)
        costs[:, strokes] -= np.minimum(meant, 0)[:, None]
    chances = np.exp(costs.min(axis=1, keepdims=True) - costs)
    return sights._replace(chances=chances / chances.sum(axis=1, keepdims=True))
