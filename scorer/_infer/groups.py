"""Groups a writer's marks by likeness. Any group may have a meaning of the writer's own, and so be a habit."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Set
from functools import partial
from itertools import compress, islice
from statistics import fmean
from typing import NamedTuple

import numpy as np

from scorer._games.contract import Game
from scorer._games.habit import RULED_OUT, Costs, Habit
from scorer._infer.evidence import Evidence, likely
from scorer._infer.fitted import Likeness
from scorer._model.field import FieldId, Kind
from scorer._model.photo import Array
from scorer._model.words import tr, who
from scorer._recognise.networks import Candidates

# Costs.
_PLAIN = 5.5  # like marks that are this clear get no other meaning without a question
_NEW_MARK = 3.0  # of one more kind of unknown mark, with a meaning of its own
_OWN_MEANING = 13.0  # of plain marks that mean something else. It is more than any one foul, so that those stand
_AS_IT_LOOKS = 2.0  # of a mark of the group that means what it looks like all the same
_UNLIKE_ITS_FELLOWS = 5.0  # of an unknown mark that does not mean what the like ones do
_UNLIKE_ITS_TWIN = 1.25  # the same for two boxes alone, which may hold a player's letter, and no yes or no
_FAINT_CHANCE = 0.002  # a mark that is less likely to be one of a group is left as it is
_INDEPENDENCE = 0.25  # from 0, where like marks are misread all together, to 1
_SEEN_AS = 3  # of each number's likeliest values, that its group may mean
_VERY_ALIKE = 0.75  # cosine
_ALL_FIELDS, _MOST_MARKS = 0.85, 0.6  # shares


class Group(NamedTuple):
    chances: dict[FieldId, float]  # that each mark is one of the group, the most typical first
    may_mean_nothing: bool  # a mark says "nothing" only where the writer marks every field, and most with others
    are_unlike: bool = False  # its marks are unknown, and have nothing else in common

    @property
    def marks(self) -> tuple[FieldId, ...]:
        return tuple(field for field, chance in self.chances.items() if chance > 0.5)


def _clusters(cosines: Array, least: float) -> list[list[int]]:
    """By average linkage."""
    clusters, between = {i: [i] for i in range(len(cosines))}, cosines.astype(float)
    np.fill_diagonal(between, -np.inf)
    while between.max(initial=-np.inf) > least:
        one, other = divmod(int(between.argmax()), len(between))
        sizes = len(clusters[one]), len(clusters[other])
        between[one] = between[:, one] = (sizes[0] * between[one] + sizes[1] * between[other]) / sum(sizes)
        between[other] = between[:, other] = -np.inf
        clusters[one] += clusters.pop(other)
    return list(clusters.values())


def groups_of(candidates: Candidates, evidence: Evidence, likeness: Likeness, game: Game) -> list[Group]:
    """The marks that look alike, and those that are read alike; each also within one use of the fields."""
    rows = [row for row in np.flatnonzero(candidates.inked > 0.5) if candidates.ids[row] not in evidence.unseen]
    ids, embeddings = [candidates.ids[row] for row in rows], candidates.embeddings[rows]
    cosines, unknown = embeddings @ embeddings.T, np.array([field in evidence.unknown for field in ids], bool)
    memberships, kind = [], game.fields[candidates.ids[0]].kind
    for cluster in _clusters(cosines, likeness.even):
        if unknown[cluster].mean() < 0.5 or kind != Kind.DIGIT:  # signs for numbers differ little
            memberships.append(likeness.chance(cosines[:, cluster].mean(axis=1)))
        if unknown[cluster].any():  # a network tells marks apart less well where it does not know them
            finer = likeness._replace(even=_VERY_ALIKE, sharpness=3 * likeness.sharpness)
            parts = [np.take(cluster, part) for part in _clusters(cosines[np.ix_(cluster, cluster)], finer.even)]
            memberships += [finer.chance(cosines[:, part].mean(axis=1)) for part in parts]
    for value in sorted({next(iter(evidence.costs[field])) for field in ids}):
        memberships.append(np.exp([-evidence.costs[field].get(value, RULED_OUT) for field in ids]) * ~unknown)
    meant, is_crowded = ~candidates.looks_blank[rows], _crowded(candidates, game)[rows]
    uses = np.array([game.fields[field].use for field in ids])
    masks = [np.ones(len(ids), bool), *(mask for use in np.unique(uses) for mask in (uses == use, uses != use))]
    groups: dict[bytes, Group] = {}
    for chances in (membership * mask for membership in memberships for mask in masks):
        if (members := chances > 0.5).any() and members.tobytes() not in groups:
            order = np.argsort(-chances, kind="stable")[: (chances > _FAINT_CHANCE).sum()]
            is_spare = is_crowded[members].mean() > 0.5 and (members & meant).sum() <= _MOST_MARKS * meant.sum()
            groups[members.tobytes()] = Group({ids[i]: float(chances[i]) for i in order}, bool(is_spare))
    if kind == Kind.BOX and unknown.any():  # a box has few meanings, so unlike marks may well share one
        groups.setdefault(unknown.tobytes(), Group(dict.fromkeys(compress(ids, unknown), 1.0), False, are_unlike=True))
    return list(groups.values())


def _crowded(candidates: Candidates, game: Game) -> Array:
    """For each field, whether nearly all those of its part and use are marked."""
    names = np.array([f"{field.part} {field.use}" for field in map(game.fields.__getitem__, candidates.ids)])
    return (names[:, None] == names) @ (candidates.looks_blank - (1 - _ALL_FIELDS)) < 0


def is_unknown(group: Group, evidence: Evidence) -> bool:
    return 2 * sum(field in evidence.unknown for field in group.marks) > len(group.marks)


def with_fellows(evidence: Evidence, groups: list[Group], game: Game) -> Evidence:
    """Unknown marks that are alike share a meaning, so to read each by itself costs extra."""
    alike = sorted((group.marks for group in groups if is_unknown(group, evidence)), key=len)
    extras = {
        field: _UNLIKE_ITS_TWIN if len(marks) == 2 and game.fields[field].kind == Kind.BOX else _UNLIKE_ITS_FELLOWS
        for marks in alike
        for field in marks
        if len(marks) > 1
    }
    raised = {
        field: {value: cost + extras[field] for value, cost in evidence.costs[field].items()}
        for field in extras.keys() & evidence.unknown
    }
    return evidence._replace(costs=evidence.costs | raised)


def habits_of(
    group: Group, evidence: Evidence, game: Game, most: float, suspects: Set[FieldId], said: Mapping[FieldId, str]
) -> Iterator[Habit]:
    """Each other meaning that the group may have, up to the cost `most`. Like marks are doubted once, not each."""
    marks, first = group.marks, game.fields[group.marks[0]]
    values, answers = likely(first), [said[field] for field in marks if field in said]
    if first.kind == Kind.NUMBER:  # of a thousand values, only those that something speaks for
        seen = (value for field in marks for value in islice(evidence.costs[field], _SEEN_AS))
        values = list(dict.fromkeys([*values, *seen, *answers]))
    values = [value for value in values if all(value in game.fields[f].values for f in marks)]
    values = [value for value in values if value or group.may_mean_nothing or value in answers]
    costs = [evidence.costs[field] for field in marks]
    looks = [next(iter(own)) for own in costs]
    usual, unknown = max(looks, key=looks.count), is_unknown(group, evidence)
    is_suspect = first.kind not in (Kind.DIGIT, Kind.NUMBER) or not suspects.isdisjoint(marks)  # too many to try all
    for value in values:
        each = fmean(own.get(value, RULED_OUT) - min(own.values()) for own in costs)
        cost = each if unknown else min(_OWN_MEANING, each * len(marks) ** _INDEPENDENCE)
        custom = next((one for one in game.customs if one[:3] == (first.kind, usual, value)), None)
        meaning = partial(_meaning, group, value, evidence, game, is_mixed=value in answers and usual in answers)
        if unknown and len(marks) > 1:
            yield Habit("", _NEW_MARK + cost, meaning(), marks, value, asks=True, are_unlike=group.are_unlike)
        elif value in (usual, "#") or not usual:
            continue  # the rules could never refute a fill, and of erased marks too many are lost to make a group
        elif custom and custom.cost < min(cost, most):
            remark = tr(custom.remark, player=who(first.sheet))
            yield Habit(remark, custom.cost, meaning(), marks, value)
        elif len(marks) > 1 and cost < most and (cost < _OWN_MEANING or is_suspect):
            yield Habit("", cost, meaning(), marks, value, asks=each > _PLAIN)


def _meaning(group: Group, value: str, evidence: Evidence, game: Game, is_mixed: bool) -> dict[FieldId, Costs]:
    """Where answers have shown the group to be mixed, a mark is as likely to mean what it looks like."""
    found = {}
    for field, member in group.chances.items():
        if value not in game.fields[field].values:
            continue
        rest = 1 - member + member * (1 if is_mixed or field in evidence.unknown else math.exp(-_AS_IT_LOOKS))
        chances = {other: rest * math.exp(-cost) for other, cost in evidence.costs[field].items()}
        best = 1.0 if field in evidence.unknown else math.exp(-min(evidence.costs[field].values()))
        chances[value] = min(best, member * best + chances.get(value, 0.0))
        found[field] = {other: -math.log(chances[other]) for other in sorted(chances, key=lambda v: -chances[v])}
    return found
