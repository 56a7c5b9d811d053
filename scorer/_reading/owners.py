"""Whose marks are whose. Initials are not read: they are sorted into two sets by their likeness."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from scorer._games.base import PLAYERS
from scorer._reading.evidence import Evidence, from_chances
from scorer._vision.classes import OTHER_INITIALS
from scorer._vision.images import Array
from scorer._vision.networks import Sights

_VALUES = ("", *PLAYERS, "x")
_SHARPNESS = 22.0  # log odds for each unit of likeness
_SAMPLE_SHARPNESS = 12.0
_MOST_FROM_A_SAMPLE = 5.0  # players do swap sheets, or sign them another way
_NEIGHBOURS = 4
_STRANGE = 0.3  # a mark with no more likeness to either set could be anybody's
_USUAL_LIKENESS = 0.62  # above it, a mark is more likely to be initials than a cross


class Assignment(NamedTuple):
    """One way to give the two sets of marks to the players."""

    evidence: Evidence
    cost: float


def _written(sights: Sights) -> Array:
    return sights.chances[:, [sights.classes.index(name) for name in (*PLAYERS, OTHER_INITIALS)]].sum(axis=1)


def _likeness(looks: Array, members: Array, is_member: bool = False) -> Array:
    """To a set: partly to all of it, and partly to its nearest, since one person has several ways to write."""
    pairs = looks @ members.T
    if is_member and len(members) > 1:
        pairs = pairs[~np.eye(len(members), dtype=bool)].reshape(len(members), -1)
    if not pairs.shape[1] or (is_member and len(members) == 1):
        return np.full(len(looks), _USUAL_LIKENESS)
    return (pairs.mean(axis=1) + 2 * np.sort(pairs, axis=1)[:, -_NEIGHBOURS:].mean(axis=1)) / 3


def _two_sets(looks: Array) -> Array:
    """Of the splits that k-means reaches from several starts, the tightest. Players own about equally many."""
    if len(looks) < 2:
        return np.zeros(len(looks), bool)
    centred = looks - looks.mean(axis=0)
    axes = np.linalg.svd(centred, full_matrices=False)[0].T[:3]
    splits = [axis > cut for axis in axes for cut in (0, np.median(axis))]
    for i, split in enumerate(splits):
        for _ in range(6):
            if 0 < split.sum() < len(split):
                a, b = looks[split].mean(axis=0), looks[~split].mean(axis=0)
                splits[i] = split = looks @ (a - b) > (a @ a - b @ b) / 2

    def tightness(split: Array) -> float:
        share = split.mean()
        return float(np.linalg.norm(centred[split].sum(axis=0)) ** 2 / np.sqrt(share * (1 - share) + 1e-6))

    return max(splits, key=tightness)


def assignments(marks: Sights, samples: Mapping[str, Sights]) -> list[Assignment]:
    """Both ways, the likelier first."""
    written = _written(marks)
    clear = np.flatnonzero(written > 0.6)
    split = _two_sets(marks.looks[clear])
    sets = [clear[split], clear[~split]]
    likeness = np.stack([_likeness(marks.looks, marks.looks[members]) for members in sets], axis=1)
    for column, members in enumerate(sets):
        likeness[members, column] = _likeness(marks.looks[members], marks.looks[members], is_member=True)
    usual = np.max(
        [(marks.looks @ marks.looks[members].T).sum(axis=1) / max(1, len(members)) for members in sets], axis=0
    )
    trust = np.clip((usual - _STRANGE) / 0.3, 0.04, 1)  # a few odd marks are like each other, and prove nothing by that
    first = 1 / (1 + np.exp(_SHARPNESS * trust * (likeness[:, 1] - likeness[:, 0])))
    written = written * np.exp(10 * np.clip(likeness.max(axis=1) - _USUAL_LIKENESS, -0.2, 0.3))
    blank, crossed = (marks.chances[:, marks.classes.index(name)] for name in ("", "x"))
    lean = _lean(marks, sets, samples.get("A"), "A") - _lean(marks, sets, samples.get("B"), "B")
    ways = []
    for share, cost in ((first, max(0.0, -lean)), (1 - first, max(0.0, lean))):
        chances = (
            np.stack([blank, written * share, written * (1 - share), crossed], axis=1) + marks.hidden[:, None] ** 2 / 4
        )
        ways.append(Assignment(from_chances(marks.ids, _VALUES, chances, marks.hidden > 0.4), cost))
    return sorted(ways, key=lambda way: way.cost)


def _lean(marks: Sights, sets: list[Array], sample: Sights | None, player: str) -> float:
    """The log odds that the first set is this player's, from their sample or else from their letter."""
    letter = np.log(marks.chances[:, marks.classes.index(player)] + 0.01)
    first, second = (letter[members].mean() if len(members) else np.log(0.05) for members in sets)
    by_letter = 1.5 * (first - second)
    if sample is None:
        return float(0.5 * by_letter)
    first, second = (_likeness(sample.looks, marks.looks[members])[0] for members in sets)
    odds = _written(sample)[0] * _SAMPLE_SHARPNESS * (first - second) + sample.chances[0, 0] * by_letter
    return float(np.clip(odds, -_MOST_FROM_A_SAMPLE, _MOST_FROM_A_SAMPLE))
