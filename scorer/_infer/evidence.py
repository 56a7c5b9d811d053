"""Turns what the networks saw into candidate values for each field of a game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import compress
from typing import NamedTuple

import numpy as np

from scorer._games.habit import RULED_OUT, Costs
from scorer._games.written import is_play
from scorer._model.field import NOUGHTS, NUMBERS, Field, FieldId, Kind
from scorer._model.photo import Array
from scorer._recognise.classes import DIGITS, HIDDEN, SCRIBBLED_NUMBER, TALLIES, UNKNOWN, VOID
from scorer._recognise.networks import Candidates

_MOST, _MOST_NUMBERS = len(DIGITS) + 6, 24  # candidates of a field, where pairs must not crowd out a digit; of a number
_STRANGE = 0.85  # with a higher chance of being unknown, a field is asked about
_A_SIGN, _NO_COVER = 0.99, 0.03  # chances; with less of both, a lone mark may be only badly made
_FOR_NOTHING = 0.2  # an unknown mark is less likely to mean a blank than any other value
_MEANT_ALL_THE_SAME = 0.002  # the chance of each value, for ink that looks erased or struck out


class Evidence(NamedTuple):
    """`costs` has each field's candidates, likeliest first, with minus the log of each one's chance."""

    costs: dict[FieldId, Costs]
    unseen: set[FieldId]  # these are asked about, whatever the rules say
    unknown: set[FieldId]  # and these too, but one answer serves for like marks

    @property
    def reading(self) -> dict[FieldId, str]:
        return {field: next(iter(costs)) for field, costs in self.costs.items()}

    def joined(self, other: Evidence) -> Evidence:
        return Evidence(self.costs | other.costs, self.unseen | other.unseen, self.unknown | other.unknown)


def join_candidates(parts: Iterable[Candidates]) -> Candidates:
    ids, classes, *arrays = zip(*parts)
    return Candidates([i for part in ids for i in part], classes[0], *map(np.concatenate, arrays))


def single(values: Iterable[str]) -> list[str]:
    """The values that one mark can have."""
    return [value for value in values if "+" not in value]


def likely(field: Field) -> list[str]:
    """The values to try for a mark that cannot be read."""
    return single(field.usual or field.values)


@cache
def meaning(classes: tuple[str, ...], values: tuple[str, ...]) -> Array:
    """How each class of a network spreads over the values that a field can have."""
    table = np.zeros((len(classes), len(values)))
    for row, name in enumerate(classes):
        if name in values:
            meant = [name]
        elif name in TALLIES and "#" in values:  # nobody counts on a board: it is hatching, or a 1 beside an outline
            meant = ["#", "1", TALLIES[name]]
        elif name in TALLIES:
            meant = [TALLIES[name]]
        elif name in (VOID, SCRIBBLED_NUMBER):
            meant = ["", "#"] if name == SCRIBBLED_NUMBER and "#" in values else [""]
            table[row, np.isin(values, single(values))] = _MEANT_ALL_THE_SAME
        elif "+" in name:  # where only one number can stand, either may be the correction
            meant = name.split("+")
        else:
            meant = single(values)
        table[row, [values.index(value) for value in meant]] = 1 / len(meant)
    if UNKNOWN in classes:
        table[classes.index(UNKNOWN), values.index("")] *= _FOR_NOTHING
    return table


def costs_of(ids: list[FieldId], values: tuple[str, ...], chances: Array, most: int = _MOST) -> dict[FieldId, Costs]:
    costs = -np.log(np.maximum(chances / chances.sum(axis=1, keepdims=True), 1e-12))
    order = np.argsort(costs, axis=1, kind="stable")[:, :most]
    ranked = np.take_along_axis(costs, order, axis=1)
    counts = (ranked < RULED_OUT).sum(axis=1)
    return {
        i: {values[v]: c for v, c in zip(vs[:n], cs)}
        for i, vs, cs, n in zip(ids, order.tolist(), ranked.tolist(), counts.tolist())
    }


def _of_numbers(candidates: Candidates, fields: list[Field]) -> Evidence:
    """The first classes are the values. What cannot be read is one of the field's usual ones, and a sum may be none."""
    ids, strange = candidates.ids, candidates.chance(HIDDEN, UNKNOWN)
    chances = candidates.chances[:, : len(NUMBERS)].copy()
    chances[:, NUMBERS.index("0")] += candidates.chance(*NOUGHTS)
    for row, field in enumerate(fields):
        shares = np.array([1 if value else _FOR_NOTHING for value in field.usual])
        chances[row, list(map(NUMBERS.index, field.usual))] += strange[row] * shares / shares.sum()
    unknown = (strange > _STRANGE) & ~candidates.is_covered & np.array(list(map(is_play, fields)))
    return Evidence(
        costs_of(ids, NUMBERS, chances, _MOST_NUMBERS),
        set(compress(ids, candidates.is_covered)),
        set(compress(ids, unknown)),
    )


def from_candidates(candidates: Candidates, fields: Mapping[str, Field]) -> Evidence:
    evidence = Evidence({}, set(), set())
    if fields[candidates.ids[0]].kind == Kind.NUMBER:
        return _of_numbers(candidates, [fields[field] for field in candidates.ids])
    sorts: dict[tuple[str, ...], list[int]] = {}
    for row, field in enumerate(candidates.ids):
        sorts.setdefault(fields[field].values, []).append(row)
    for values, rows in sorts.items():
        ids, chances = [candidates.ids[row] for row in rows], candidates.chances[rows]
        if VOID in candidates.classes:  # an eraser may leave nothing to see, so a small chance of that is bare paper
            void = chances[:, candidates.classes.index(VOID)]
            chances[:, 0] += void * (1 - void)
            void *= void
        # A fill means nothing in a box for a count. On a board, a scribbled number may be struck out or filled over.
        strange = (UNKNOWN, SCRIBBLED_NUMBER if "#" in values else "#")
        is_strange = (strangeness := candidates.chance(HIDDEN, *strange)) > _STRANGE
        if is_strange.sum() == 1 and strangeness.max() < _A_SIGN and candidates.hidden[is_strange] < _NO_COVER:
            is_strange[:] = False  # one scrawl is no habit. It may be anything, so it is asked unless the rules tell
        covered, unknown = candidates.is_covered[rows], is_strange[rows]
        evidence = evidence.joined(
            Evidence(
                costs_of(ids, values, chances @ meaning(candidates.classes, values)),
                set(compress(ids, covered)),
                set(compress(ids, unknown & ~covered)),
            )
        )
    return evidence
