"""Weighs whole explanations of a player's marks against each other, and takes the one that makes the likeliest game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import median
from typing import NamedTuple

from scorer._games.habit import Costs, Habit
from scorer._infer.evidence import Evidence
from scorer._infer.pencil import SeenPencil
from scorer._infer.questions import EVEN_CHANCE, Inference, stake
from scorer._infer.search import MARGIN, MOST_MENDED, Search
from scorer._model.field import FieldId, with_changes
from scorer._papers.sheets import Sheets

_AS_PRINTED = Habit("", 0.0, {})  # the marks mean what the sheet says that they mean
# Costs.
_AGAINST_AN_ANSWER = 8.0  # so an answer settles all like marks, unless much else speaks against it
_CLEAR_FIT = 6.0  # about one side of an outline
_SHOWS_THROUGH = 0.7  # one value is twice as likely as most others
_ANY_VALUE = 3.0  # what a value costs that a habit does not expect, in a field that cannot be seen

Changes = dict[FieldId, str]


class Weighed(NamedTuple):
    costs: dict[FieldId, Costs]  # of the fields that the habits taken explain
    remarks: list[str]
    rivals: list[Changes]  # for each explanation that is nearly as likely, where it reads otherwise

    def applied(self, evidence: Evidence) -> Evidence:
        """Dense shading can pass for a sticker. Where the habit explains it, it is asked about only if it matters."""
        explained = {field for field in self.costs.keys() & evidence.unseen if _shows(evidence.costs[field])}
        return evidence._replace(costs=evidence.costs | self.costs, unseen=evidence.unseen - explained)


class _Tried(NamedTuple):
    habit: Habit
    prior: float
    search: Search

    @property
    def cost(self) -> float:
        return self.prior + self.search.best.total

    def rivals(self, best: _Tried) -> bool:
        """Whether it is nearly as likely. The rules do not overrule a far better fit to the pencil unasked, either."""
        overruled = self.habit is not _AS_PRINTED and self.prior < best.prior - _CLEAR_FIT
        return overruled or self.cost < best.cost + MARGIN

    def value(self, field: FieldId) -> str:
        return dict(self.search.best.changes).get(field, self.search.start.get(field, ""))


def weigh(sheets: Sheets, evidence: Evidence, fixed: Mapping[FieldId, str]) -> Weighed:
    """One habit at a time, each on top of those that were taken before it."""
    weighed, pencil = Weighed({}, [], []), SeenPencil(sheets.views.values(), evidence)
    for suggest in sheets.game.habits():
        if habits := [_complete(habit, evidence) for habit in suggest(pencil)]:
            best, *others = _tried([_AS_PRINTED, *habits], sheets, evidence._replace(costs=pencil.costs), fixed)
            for other in (other for other in others if other.rivals(best)):
                explained = sorted(best.habit.costs.keys() | other.habit.costs.keys())
                weighed.rivals.append({f: other.value(f) for f in explained if other.value(f) != best.value(f)})
            pencil.assume(best.habit.costs)
            weighed.costs.update(best.habit.costs)
            if best.habit.remark not in ("", *weighed.remarks):
                weighed.remarks.append(best.habit.remark)
    return weighed


def _shows(costs: Costs) -> bool:
    """In a field that is surely covered, all values are about as likely."""
    likeliest, *others = costs.values()
    return not others or median(others) > likeliest + _SHOWS_THROUGH


def _complete(habit: Habit, evidence: Evidence) -> Habit:
    """With each field's values likeliest first, and all of them left open where the field cannot be seen."""
    ranked = {}
    for field, costs in habit.costs.items():
        possible = dict.fromkeys(evidence.costs[field] if field in evidence.unseen else (), _ANY_VALUE) | costs
        ranked[field] = dict(sorted(possible.items(), key=lambda item: item[1]))
    return habit._replace(costs=ranked)


def _tried(habits: Sequence[Habit], sheets: Sheets, evidence: Evidence, fixed: Mapping[FieldId, str]) -> list[_Tried]:
    """The likeliest first. A search is slow, so it keeps to the habit's part, and runs only if it could matter."""
    answers = {field: value for field, value in fixed.items() if any(field in habit.costs for habit in habits)}
    fields = sheets.game.fields
    parts = {fields[field].part for habit in habits for field in habit.costs}
    elsewhere = {field: {value: 0.0} for field, value in evidence.reading.items() if fields[field].part not in parts}
    tried = []
    for habit in habits:
        costs = evidence.costs | elsewhere | dict(habit.costs)
        against = sum(not _means_alike(next(iter(costs[field])), answer) for field, answer in answers.items())
        search = Search(sheets.game, sheets.coverage, evidence._replace(costs=costs), fixed)
        tried.append(_Tried(habit, habit.cost + _AGAINST_AN_ANSWER * against, search))
    least = min(one.cost for one in tried)
    close = [one for one in tried if one.cost < least + MARGIN + MOST_MENDED]
    for one in close if len(close) > 1 else ():
        one.search.run()
    return sorted(close, key=lambda one: one.cost)


def _means_alike(one: str, other: str) -> bool:
    """People call a withdrawn mark either."""
    return one == other or {one, other} == {"", "spent"}


def _stake_with(changes: Changes, inference: Inference, sheets: Sheets) -> object:
    reading = with_changes(inference.fields, changes.items())
    return stake(sheets.game, sheets.game.count(reading, sheets.coverage))


def _taken_apart(rivals: Sequence[Changes]) -> list[Changes]:
    """Each rival without the smaller ones that it holds, since those get their own questions."""
    parts: list[Changes] = []
    for changes in sorted(rivals, key=len):
        held = Counter(field for part in parts if part.items() <= changes.items() for field in part)
        tangled = held.total() > len(held)  # then the truth may be none of them
        if rest := {field: value for field, value in changes.items() if tangled or field not in held}:
            parts.append(rest)
    return parts


def with_rivals(
    inference: Inference, rivals: Sequence[Changes], sheets: Sheets
) -> tuple[Inference, dict[FieldId, dict[str, Changes]]]:
    """Asks about one field for each rival that would change the ruling. Also returns what each answer settles."""
    unsure, confidence = dict(inference.unsure), dict(inference.confidence)
    settles: dict[FieldId, dict[str, Changes]] = {}
    differences = [{f: value for f, value in rival.items() if inference.fields.get(f, "") != value} for rival in rivals]
    harmless = [changes for changes in differences if _stake_with(changes, inference, sheets) == inference.stake]
    apart = _taken_apart([changes for changes in differences if changes not in harmless])
    shared = Counter(change for changes in (*apart, *harmless) for change in changes.items())
    for changes in apart:
        confidence |= dict.fromkeys(changes, EVEN_CHANCE)
        asked = list(changes)  # unless one answer tells this rival from all the others
        if telling := [field for field in changes if shared[field, changes[field]] == 1]:
            key = max(telling, key=lambda field: (field in settles, inference.confidence.get(field, 0.0)))
            asked, like_marks = [key], {field: value for field, value in changes.items() if field != key}
            for field in like_marks.keys() - settles.keys():
                if set(inference.unsure.get(field, ())) == {changes[field], inference.fields.get(field, "")}:
                    unsure.pop(field, None)
            answers = (value for value in sheets.game.fields[key].values if _means_alike(value, changes[key]))
            settles.setdefault(key, {}).update({a: like_marks for a in answers if a != inference.fields.get(key, "")})
        for field in asked:
            unsure[field] = list(
                dict.fromkeys([inference.fields.get(field, ""), *unsure.get(field, ()), changes[field]])
            )
    return inference._replace(unsure=unsure, confidence=confidence), settles
