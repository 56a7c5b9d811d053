"""Finds where one writer's marks of a value all lean towards another, as a 1 with a long flag does towards a 7.

A network that mistakes such marks still ranks them: the mistaken ones are less plain than the true ones. So a
leaning is one shift of the odds between two values, for all of that writer's marks, and it is doubted once.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Set

from scorer._games.contract import Game
from scorer._games.habit import Costs, Habit
from scorer._infer.evidence import Evidence, single
from scorer._model.field import FieldId

# Costs.
_SHIFTS = (3.0, 5.5, 8.0, 11.0)
_A_LEANING, _FOR_ITS_SHIFT = 4.0, 0.55  # the second is a share of the shift
_MAY_LOOK_BLANK = ("spent", "line")  # a payment that is rubbed out, and a faint cut; else blank means bare paper
_LEAST_MARKS = 3  # that it turns; fewer are weighed one by one


def leanings(evidence: Evidence, game: Game, most: float, suspects: Set[FieldId]) -> Iterator[Habit]:
    """Those that cost less than `most`, and turn a mark in a part of the match that has `suspects`."""
    parts = {game.fields[field].part for field in suspects}
    shifts = [shift for shift in _SHIFTS if _cost(shift) < most]
    for looks, marks in _by_look(evidence, game) if shifts else ():
        for meaning, gaps in _gaps(marks).items():
            if not looks and meaning not in _MAY_LOOK_BLANK:
                continue
            turned: tuple[FieldId, ...] = ()
            for shift in shifts:
                before, turned = turned, tuple(field for gap, field in gaps if gap < shift)
                if len(turned) >= max(_LEAST_MARKS, len(before) + 1) and parts & {game.fields[f].part for f in turned}:
                    costs = {field: _shifted(marks[field], meaning, shift) for _, field in gaps}
                    yield Habit("", _cost(shift), costs, turned[::-1], meaning, asks=True).ranked()


def _cost(shift: float) -> float:
    return _A_LEANING + _FOR_ITS_SHIFT * shift


def _by_look(evidence: Evidence, game: Game) -> Iterator[tuple[str, dict[FieldId, Costs]]]:
    """One writer's fields of one use that are read alike, with that value."""
    alike: dict[tuple[str, ...], dict[FieldId, Costs]] = defaultdict(dict)
    for field, looks in evidence.reading.items():
        if field not in evidence.unseen and field not in evidence.unknown:
            own = game.fields[field]
            alike[own.sheet, own.kind, own.use, looks][field] = evidence.costs[field]
    return ((key[-1], marks) for key, marks in alike.items())


def _gaps(marks: Mapping[FieldId, Costs]) -> dict[str, list[tuple[float, FieldId]]]:
    """For each other value, how much more it costs each mark, the least first."""
    gaps = defaultdict(list)
    for field, costs in marks.items():
        looks, *others = costs
        for value in single(others):
            gaps[value].append((costs[value] - costs[looks], field))
    return {value: sorted(own) for value, own in gaps.items()}


def _shifted(costs: Costs, meaning: str, shift: float) -> Costs:
    shifted = costs | {meaning: costs[meaning] - shift}
    whole = math.log(sum(math.exp(-cost) for cost in shifted.values()))
    return {value: cost + whole for value, cost in shifted.items()}
