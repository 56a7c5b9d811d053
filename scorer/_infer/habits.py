"""Finds the habits that make the likeliest game, and gathers every reading that comes near it.

Each set of habits gives the fields other costs, and has a `Search` of its own.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from scorer._games.contract import Count, Game
from scorer._games.habit import RULED_OUT, Costs, Habit
from scorer._infer.doubt import MOST_QUESTIONS
from scorer._infer.evidence import Evidence
from scorer._infer.groups import Group, habits_of, is_unknown
from scorer._infer.leanings import leanings
from scorer._infer.search import Search, Trial, surprise_of
from scorer._model.field import Coverage, FieldId, Reading, with_changes

_MOST_MENDED = 10.0  # a start that is this much worse than the best reading is not worth searching
_SEARCHED = 3  # starts in each round
_BUDGET = 2000  # readings tried in all, after which no new round begins
_KEPT = 40  # readings of each search but the best one
_UNLIKELY = 1.0  # a cost
_ENOUGH = 3  # like corrections that nobody asked for, to show a habit

Taken = tuple[int, ...]  # habits, by their places in a list


class Answers(NamedTuple):
    values: Mapping[FieldId, str]
    asked: Set[FieldId] = frozenset()  # the reader asked for these, or for a like mark
    against: Set[FieldId] = frozenset()  # these were not asked for, and contradict it
    mistaken: Set[FieldId] = frozenset()  # these were asked for, and contradict it

    def _votes(self, habit: Habit) -> tuple[list[FieldId], list[FieldId]]:
        """The habit's marks that were given its meaning, and those that were given one that it makes unlikely."""
        said = [field for field in habit.marks if field in self.values]
        ayes = [field for field in said if self.values[field] == habit.meaning]
        costs = {field: habit.costs[field].get(self.values[field], RULED_OUT) for field in said if field not in ayes}
        return ayes, [f for f, cost in costs.items() if not ayes or cost > min(habit.costs[f].values()) + _UNLIKELY]

    def confirm(self, habit: Habit) -> bool:
        ayes, noes = self._votes(habit)
        return (len(ayes) >= _ENOUGH or not self.asked.isdisjoint(ayes)) and len(ayes) > _ENOUGH * len(noes)

    def deny(self, habit: Habit) -> bool:
        """A person may correct a mark or two for any reason, so that alone does not turn the plain ones beside it."""
        ayes, noes = self._votes(habit)
        if self.confirm(habit):
            return False
        if noes:
            return len(noes) >= len(ayes) and (habit.asks or not self.asked.isdisjoint(noes))
        return bool(habit.asks or habit.remark) and bool(ayes) and self.against >= set(ayes)


class Rival(NamedTuple):
    """One whole reading."""

    cost: float
    fields: Reading
    judged: Count
    habits: tuple[Habit, ...]


class Found(NamedTuple):
    rivals: list[Rival]  # the best first
    search: Search  # that found the best
    ran_out: bool
    leaning: Set[FieldId]  # the marks that the best reads otherwise than they look, by a leaning


class Explanations:
    def __init__(self, game: Game, coverage: Coverage, evidence: Evidence, answers: Answers, reach: float) -> None:
        """Readings that cost less than `reach` more than the best are sought."""
        self.game, self.coverage, self.evidence, self.answers, self.reach = game, coverage, evidence, answers, reach
        self.habits: list[Habit] = []
        self.leanings = range(0)  # their places among the habits
        self.searches: dict[Taken, tuple[float, Search]] = {}
        self.starts: dict[Taken, Rival] = {}

    def _costs(self, taken: Taken) -> dict[FieldId, Costs]:
        """Where two habits reach one field, the one whose mark it is counts, and of two such the narrower."""
        habits, costs = sorted((self.habits[i] for i in taken), key=lambda h: -len(h.marks)), dict(self.evidence.costs)
        for habit in habits:
            costs |= habit.costs
        return costs | {field: habit.costs[field] for habit in habits for field in habit.marks}

    def _pencil(self, taken: Taken, costs: Mapping[FieldId, Costs], reading: Reading) -> float:
        own = sum(self.habits[i].cost for i in taken)
        return own + sum(values.get(reading.get(field, ""), RULED_OUT) for field, values in costs.items())

    def _search(self, taken: Taken) -> float:
        """The cost of the best reading with these habits."""
        if taken not in self.searches:
            costs, marks = self._costs(taken), {field for i in taken for field in self.habits[i].marks}
            search = Search(self.game, self.coverage, costs, self.answers.values, self.reach)
            least = min((pencil + other.best.total for pencil, other in self.searches.values()), default=math.inf)
            pencil = self._pencil(taken, costs, search.start)
            self.searches[taken] = pencil, search.run(marks, least - pencil)
        pencil, search = self.searches[taken]
        return pencil + search.best.total

    def _start(self, taken: Taken, mended: Reading) -> float:
        """The cost of the fields as they look under these habits. Those that no habit reaches are `mended`."""
        if taken not in self.starts:
            costs = self._costs(taken)
            looks = {field: next(iter(costs[field])) for i in taken for field in self.habits[i].costs}
            reading = with_changes(mended, (looks | dict(self.answers.values)).items())
            judged = self.game.count(reading, self.coverage)
            cost = self._pencil(taken, costs, reading) + surprise_of(judged)
            self.starts[taken] = Rival(cost, reading, judged, tuple(self.habits[i] for i in taken))
        return self.starts[taken].cost

    def _steps(self, taken: Taken) -> Iterator[Taken]:
        """One habit less, or one more in place of those that explain the same marks."""
        yield from (tuple(i for i in taken if i != dropped) for dropped in taken)
        yield from (self._adding(new, taken) for new in range(len(self.habits)) if new not in taken)

    def _adding(self, new: int, taken: Taken) -> Taken:
        """A few of a group's marks may have another meaning than the rest, so the wider habit stays beside them."""
        own = set(self.habits[new].explained)
        kept = (i for i in taken if own.isdisjoint(self.habits[i].explained) or own < set(self.habits[i].marks))
        return tuple(sorted([new, *kept]))

    def _offer(self, habits: Iterable[Habit]) -> range:
        first = len(self.habits)
        self.habits += [habit for habit in habits if not self.answers.deny(habit)]
        return range(first, len(self.habits))

    def find(self, suggested: Sequence[Habit], groups: Sequence[Group]) -> Found:
        """`suggested` are the habits that the game or the initials propose."""
        unknown = [group for group in groups if is_unknown(group, self.evidence)]
        taken = self._first_guess(unknown)
        self._search(taken)
        if self._least_questions(taken) > MOST_QUESTIONS:  # the sheets will be doubted, whatever is found
            return self._found(taken, ran_out=False)
        search = self.searches[taken][1]
        most = search.best.total + self.reach + RULED_OUT * len(self.answers.values)
        suspects = search.suspects(search.best) | dict(search.best.changes).keys() | self.answers.values.keys()
        self._offer(suggested)
        for group in (group for group in groups if group not in unknown):
            self._offer(habits_of(group, self.evidence, self.game, most, suspects, self.answers.values))
        self.leanings = self._offer(leanings(self.evidence, self.game, most, suspects))
        # A search bends even plain marks towards a game. Only what it has mended cheaply is built on.
        cheap = [change for change in search.best.changes if search.price[change] < self.reach]
        mended = with_changes(self.evidence.reading, cheap)
        while len(self.starts) + sum(len(search.trials) for _, search in self.searches.values()) < _BUDGET:
            taken, before = self._next(taken, mended), taken
            if taken == before:
                return self._found(taken, ran_out=False)
        return self._found(taken, ran_out=True)

    def _first_guess(self, unknown: Sequence[Group]) -> Taken:
        """Each group of unknown marks has some meaning. Wide groups make few questions, so those come first."""
        taken: Taken = ()
        for group in sorted(unknown, key=lambda group: -len(group.marks)):
            offered = self._offer(habits_of(group, self.evidence, self.game, RULED_OUT, set(), self.answers.values))
            confirmed = [i for i in offered if self.answers.confirm(self.habits[i])]
            is_new = all(set(group.marks).isdisjoint(self.habits[i].marks) for i in taken)
            if offered and is_new:
                taken = self._adding(min(confirmed or offered, key=lambda i: self.habits[i].cost), taken)
        return taken

    def _least_questions(self, taken: Taken) -> int:
        """One for each of these habits that is not confirmed, and one for each other unknown mark."""
        habits = [self.habits[i] for i in taken]
        lone = self.evidence.unknown.difference(self.answers.values, *(habit.marks for habit in habits))
        return sum(not self.answers.confirm(habit) for habit in habits) + len(lone)

    def _next(self, taken: Taken, mended: Reading) -> Taken:
        """The best habits one step away, or these. A search is slow, so it runs only where the starts do not tell."""
        starts = sorted((self._start(step, mended), step) for step in self._steps(taken))[:_SEARCHED]
        if starts and starts[0][0] < self._least(taken) - self.reach:
            return starts[0][1]
        least = self._search(taken)
        return min([taken, *(step for cost, step in starts if cost < least + _MOST_MENDED)], key=self._search)

    def _least(self, taken: Taken) -> float:
        return self._search(taken) if taken in self.searches else self.starts[taken].cost

    def _rival(self, taken: Taken, trial: Trial) -> Rival:
        pencil, search = self.searches[taken]
        habits = tuple(self.habits[i] for i in taken)
        return Rival(pencil + trial.total, search.reading(trial.changes), trial.judged, habits)

    def _is_needless(self, taken: Taken) -> bool:
        """Whether the rules come to the same reading without the leanings, which would each take a question."""
        fewer = tuple(i for i in taken if i not in self.leanings or self.answers.confirm(self.habits[i]))
        if fewer == taken or fewer not in self.searches:
            return False
        one, other = self.searches[taken][1], self.searches[fewer][1]
        return one.reading(one.best.changes) == other.reading(other.best.changes)

    def _found(self, last: Taken, ran_out: bool) -> Found:
        """Even poor readings stay, since an answer may lead there."""
        self._search(last)
        needed = [taken for taken in self.searches if not self._is_needless(taken)]
        best = min(needed, key=lambda taken: (self._search(taken), taken != last))
        rivals = [rival for taken, rival in self.starts.items() if taken not in self.searches]
        for taken in needed:
            trials = sorted(self.searches[taken][1].trials.values(), key=lambda trial: trial.total)
            rivals += [self._rival(taken, trial) for trial in trials[: None if taken == best else _KEPT]]
        search = self.searches[best][1]
        rivals = [self._rival(best, search.best), *sorted(rivals, key=lambda rival: rival.cost)]
        turned = (self.habits[i] for i in best if i in self.leanings)
        leaning = {field for one in turned for field in one.marks if rivals[0].fields.get(field, "") == one.meaning}
        return Found(rivals, search, ran_out or search.ran_out, leaning)
