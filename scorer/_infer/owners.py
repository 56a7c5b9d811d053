"""Whose marks are whose. Initials are not read: they are sorted into two sets by their likeness."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import compress
from typing import NamedTuple

import numpy as np

from scorer._games.pair import PLAYERS
from scorer._infer.evidence import Evidence, costs_of
from scorer._model.photo import Array
from scorer._recognise.classes import OTHER_INITIALS
from scorer._recognise.networks import Candidates

_VALUES = ("", *PLAYERS, "x")
_SHARPNESS = 32.0  # log odds for each unit of likeness
_FROM_TIGHTNESS = 0.35  # a set whose marks are all very alike asks more likeness of a newcomer
_SAMPLE_SHARPNESS = 12.0  # the same, for the initials that a player shows on their own sheet
_MOST_FROM_A_SAMPLE = 5.0  # players do swap sheets, or sign them another way
_MOST_FROM_A_PEN = 4.0  # log odds: players pass a pencil back and forth
_NEIGHBOURS = 4  # the nearest marks that a likeness rests on; a smaller set has no usual darkness or tightness
_CLEAR = 0.6  # chance; marks that are less surely initials do not shape the two sets
_FROM_A_LETTER, _WITHOUT_A_SAMPLE = 1.5, 0.5  # the weight of marks that read as A or B, and its share with no sample
_UNSEEN_LETTER = 0.05  # the chance of a player's letter in an empty set
_TWO_FORMS, _FORM_SHARPNESS = 0.66, 6.0  # marks less alike than this may be by two people
_STRANGE, _FAMILIAR = 0.3, 0.6  # likeness to the nearer set: a strange mark could be anybody's
_LEAST_TRUST = 0.15  # the share of its odds that a strange mark keeps
_USUAL_LIKENESS, _CROSS_SHARPNESS = 0.64, 20.0  # above it, a mark is more likely to be initials than a cross
_FAR_FROM_USUAL = (-0.3, 0.25)  # likeness; further below or above says no more


class Assignment(NamedTuple):
    """One way to give the two sets of marks to the players."""

    evidence: Evidence
    cost: float


def _written(candidates: Candidates) -> Array:
    return candidates.chances[:, [candidates.classes.index(name) for name in (*PLAYERS, OTHER_INITIALS)]].sum(axis=1)


def _likeness(embeddings: Array, members: Array, is_member: bool = False) -> Array:
    """To a set: partly to all of it, and partly to its nearest, since one person has several ways to write."""
    pairs = embeddings @ members.T
    if is_member and len(members) > 1:
        pairs = pairs[~np.eye(len(members), dtype=bool)].reshape(len(members), -1)
    if not pairs.shape[1] or (is_member and len(members) == 1):
        return np.full(len(embeddings), _USUAL_LIKENESS)
    return (pairs.mean(axis=1) + 2 * np.sort(pairs, axis=1)[:, -_NEIGHBOURS:].mean(axis=1)) / 3


def _two_sets(embeddings: Array) -> Array:
    """Of the splits that k-means reaches from several starts, the tightest. Players own about equally many."""
    if len(embeddings) < 2:
        return np.zeros(len(embeddings), bool)
    centred = embeddings - embeddings.mean(axis=0)
    axes = np.linalg.svd(centred, full_matrices=False)[0].T[:3]
    splits = [axis > cut for axis in axes for cut in (0, np.sort(axis)[(len(axis) - 1) // 2])]
    for i, split in enumerate(splits):
        for _ in range(6):
            if 0 < split.sum() < len(split):
                a, b = embeddings[split].mean(axis=0), embeddings[~split].mean(axis=0)
                splits[i] = split = embeddings @ (a - b) > (a @ a - b @ b) / 2

    def tightness(split: Array) -> float:
        share = split.mean()
        return float(np.linalg.norm(centred[split].sum(axis=0)) ** 2 / np.sqrt(share * (1 - share) + 1e-6))

    return max(splits, key=tightness)


def _partitions(embeddings: Array, clear: Array) -> list[tuple[list[Array], float]]:
    """The two sets, each time with its cost. Where one set holds two unlike forms, either may be the other's."""

    def between(one: Array, other: Array) -> float:
        return float((embeddings[one] @ embeddings[other].T).mean()) if len(one) and len(other) else 0.0

    split = _two_sets(embeddings[clear])
    sets = [clear[split], clear[~split]]
    found = [(sets, 0.0)]
    for own, other in (sets, sets[::-1]):
        split = _two_sets(embeddings[own])
        for form, rest in ((own[split], own[~split]), (own[~split], own[split])):
            if len(form) > 1 and len(rest) > 1 and between(form, rest) < _TWO_FORMS:
                found.append(
                    ([rest, np.r_[other, form]], _FORM_SHARPNESS * (between(form, rest) - between(form, other)))
                )
    return [(sets, cost + (len(sets[0]) - len(sets[1])) ** 2 / (4 * len(clear) + 1)) for sets, cost in found]


def assignments(marks: Candidates, samples: Mapping[str, Candidates]) -> list[Assignment]:
    """Each likely way, the likeliest first."""
    ways = []
    for sets, cost in _partitions(marks.embeddings, np.flatnonzero(_written(marks) > _CLEAR)):
        lean = _lean(marks, sets, samples.get("A"), "A") - _lean(marks, sets, samples.get("B"), "B")
        ways.append(Assignment(_evidence(marks, sets), cost + max(0.0, -lean)))
        ways.append(Assignment(_evidence(marks, sets[::-1]), cost + max(0.0, lean)))
    return sorted(ways, key=lambda way: way.cost)


def _by_pen(marks: Candidates, sets: list[Array]) -> Array:
    """Log odds for the first set, by darkness. They are 0 where both sets are as dark."""
    darkness = np.log(marks.pressure + 0.01)
    if min(map(len, sets)) < _NEIGHBOURS:
        return np.zeros(len(darkness))
    first, second = (np.median(darkness[members]) for members in sets)
    misses = np.sort(np.abs(np.r_[darkness[sets[0]] - first, darkness[sets[1]] - second]))
    spread = misses[len(misses) * 2 // 3] ** 2 + 0.01
    return np.clip((first - second) * (darkness - (first + second) / 2) / spread, -_MOST_FROM_A_PEN, _MOST_FROM_A_PEN)


def _evidence(marks: Candidates, sets: list[Array]) -> Evidence:
    """With the first set for A."""
    embeddings = marks.embeddings
    likeness = np.stack([_likeness(embeddings, embeddings[members]) for members in sets], axis=1)
    for column, members in enumerate(sets):
        likeness[members, column] = _likeness(embeddings[members], embeddings[members], is_member=True)
    usual = np.max(
        [(embeddings @ embeddings[members].T).sum(axis=1) / max(1, len(members)) for members in sets], axis=0
    )
    trust = np.clip((usual - _STRANGE) / (_FAMILIAR - _STRANGE), _LEAST_TRUST, 1)
    fit = likeness.copy()
    if min(map(len, sets)) >= _NEIGHBOURS:
        fit -= [_FROM_TIGHTNESS * np.median(likeness[members, column]) for column, members in enumerate(sets)]
    odds = _SHARPNESS * trust * (fit[:, 0] - fit[:, 1]) + _by_pen(marks, sets)
    first = 1 / (1 + np.exp(-odds))
    written = _written(marks) * np.exp(
        _CROSS_SHARPNESS * np.clip(likeness.max(axis=1) - _USUAL_LIKENESS, *_FAR_FROM_USUAL)
    )
    blank, crossed = (marks.chances[:, marks.classes.index(name)] for name in ("", "x"))
    marked = np.stack([written * first, written * (1 - first), crossed], axis=1) + 1e-30
    chances = np.c_[blank, marked * ((_written(marks) + crossed) / marked.sum(axis=1))[:, None]]
    costs = costs_of(marks.ids, _VALUES, chances + marks.hidden[:, None] / len(_VALUES))
    return Evidence(costs, set(compress(marks.ids, marks.is_covered)), set())


def _lean(marks: Candidates, sets: list[Array], sample: Candidates | None, player: str) -> float:
    """The log odds that the first set is this player's, from their sample or else from their letter."""
    letter = np.log(marks.chances[:, marks.classes.index(player)] + 0.01)
    first, second = (letter[members].mean() if len(members) else np.log(_UNSEEN_LETTER) for members in sets)
    by_letter = _FROM_A_LETTER * (first - second)
    if sample is None:
        return float(_WITHOUT_A_SAMPLE * by_letter)
    first, second = (_likeness(sample.embeddings, marks.embeddings[members])[0] for members in sets)
    odds = _written(sample)[0] * _SAMPLE_SHARPNESS * (first - second) + sample.chances[0, 0] * by_letter
    return float(np.clip(odds, -_MOST_FROM_A_SAMPLE, _MOST_FROM_A_SAMPLE))
