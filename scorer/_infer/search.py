"""Finds the likeliest reading for one set of costs, and its rivals.

A reading costs what the pencil says against it plus how surprising the rules find it, both as minus
the log of a chance. The search starts from what each field looks like alone, and changes a few at a time.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import chain
from typing import NamedTuple, Self

from scorer._games.contract import Count, Game
from scorer._games.findings import Common
from scorer._games.habit import RULED_OUT, Costs
from scorer._model.field import Coverage

_MISCOUNT, _ALL_MISCOUNT = 2.0, 1.5  # the surprise of a written sum that is off, and on top when no total is right
_BUDGET = 600  # readings tried, which bounds the time on any sheet
_MOVES_A_STEP = 70  # single changes tried from one reading
_DETOURS = 6  # worse readings that are searched on from, when the best leads nowhere
_TOSS_UP = 0.3  # changes that cost less than this are also tried together
_MOST_ALIKE = 4  # like changes to the fields of one finding that are tried together
_CLEARLY_BETTER = 3.0  # a gain that is worth starting again for, with tighter bounds
_ROUNDING = 1e-9

Changes = frozenset[tuple[str, str]]


class Trial(NamedTuple):
    changes: Changes  # from the pencil's own reading
    pencil: float
    total: float
    judged: Count


def surprise_of(count: Count) -> float:
    """That of the rules, and that of the players' own sums."""
    miscounts = [issue for issue in count.issues if issue.code == Common.MISCOUNT]
    all_off = sum(not issue.place for issue in miscounts) == len(count.totals) > 1
    return count.surprise + _MISCOUNT * sum(issue.slips for issue in miscounts) + _ALL_MISCOUNT * all_off


class Search:
    def __init__(
        self, game: Game, coverage: Coverage, costs: Mapping[str, Costs], fixed: Mapping[str, str], reach: float
    ) -> None:
        """Readings that cost less than `reach` more than the best are sought."""
        self.game, self.coverage, self.reach = game, coverage, reach
        self.costs = {field: own for field, own in costs.items() if field not in fixed}
        self.first = {field: next(iter(costs)) for field, costs in self.costs.items()}
        self.start = {field: value for field, value in (self.first | dict(fixed)).items() if value}
        self.price = {
            (field, value): cost - costs[self.first[field]]
            for field, costs in self.costs.items()
            for value, cost in list(costs.items())[1:]
        }
        self.moves = sorted(self.price, key=self.price.__getitem__)
        self.ceiling = math.inf
        self.trials: dict[Changes, Trial] = {}
        self.best = self.trial(frozenset())

    def reading(self, changes: Changes) -> dict[str, str]:
        reading = self.start | dict(sorted(changes))
        for field in (field for field, value in changes if not value):
            del reading[field]
        return reading

    def _pencil(self, changes: Changes) -> float:
        return math.fsum(map(self.price.__getitem__, changes))  # exact, so that the set's order breaks no tie

    def trial(self, changes: Changes) -> Trial:
        if changes not in self.trials:
            count = self.game.count(self.reading(changes), self.coverage)
            pencil = self._pencil(changes)
            self.trials[changes] = Trial(changes, pencil, pencil + surprise_of(count), count)
        return self.trials[changes]

    def changed(self, trial: Trial, field: str, value: str) -> Trial:
        return self.trial(self._with(trial.changes, {field: value}))

    def _with(self, changes: Changes, values: Mapping[str, str]) -> Changes:
        return frozenset(item for item in (dict(changes) | dict(values)).items() if item[1] != self.first[item[0]])

    def _steps(self, trial: Trial, within: Iterable[str] | None = None) -> Iterator[Changes]:
        """One field changed, cheapest first, for as long as the rules could make up for it."""
        fields = None if within is None else set(within)
        for undone in sorted(trial.changes):
            yield trial.changes - {undone}
        changed, taken = dict(trial.changes), 0
        for field, value in self.moves:
            if taken == _MOVES_A_STEP or self.price[field, value] > self.limit:
                return
            if fields is None or field in fields:
                step = trial.changes - {(field, changed.get(field))} | {(field, value)}
                if self._pencil(step) < self.limit:
                    taken += 1
                    yield step

    def _guesses(self, doubted: Set[str]) -> list[Changes]:
        """What the game's own guesses change: all of it, each part, and each kind of change. Then the toss-ups."""

        def cost(field: str, value: str) -> float:
            usual = self.start.get(field, "") == value
            return 0.0 if usual else self.price.get((field, value), RULED_OUT if field in self.costs else math.inf)

        open_parts = {self.part(field) for field, _ in self.moves}
        guesses = self.game.guesses(cost, {f for f in self.suspects(self.best) | doubted if self.part(f) in open_parts})
        parts = [frozenset(guess.items() & self.price.keys()) for guess in guesses]
        whole = frozenset().union(*parts)
        kinds = [frozenset(c for c in whole if c[1] == value) for value in sorted({value for _, value in whole})]
        toss_ups = frozenset(move for move in self.moves if self.price[move] < _TOSS_UP)
        return [changes for changes in (whole, *parts, *kinds, *self.groups(whole), *self.groups(toss_ups)) if changes]

    def _adopting(self, guesses: list[Changes]) -> Iterator[Changes]:
        for guess in guesses:
            fields = {field for field, _ in guess}
            yield guess.union(change for change in self.best.changes if change[0] not in fields)

    def groups(self, changes: Changes) -> list[Changes]:
        """The changes, gathered by their part of the match, their old value and their new one."""
        groups: dict[tuple[str, str, str], set[tuple[str, str]]] = {}
        for field, value in sorted(changes):
            groups.setdefault((self.part(field), self.first[field], value), set()).add((field, value))
        return [frozenset(group) for group in groups.values()]

    def _together(self, trial: Trial) -> Iterator[Changes]:
        """The same change to several fields of one finding, made or undone."""
        changed = dict(trial.changes)
        yield from (trial.changes - group for group in self.groups(trial.changes))
        for issue in trial.judged.issues:
            free = set(issue.fields) - changed.keys()
            alike: dict[str, list[tuple[str, str]]] = {}
            for move in (move for move in self.moves if move[0] in free):
                alike.setdefault(move[1], []).append(move)
            for moves in alike.values():
                for size in range(2, min(_MOST_ALIKE, len(moves)) + 1):
                    if self._pencil(step := trial.changes.union(moves[:size])) < self.limit:
                        yield step

    def _renamed(self, trial: Trial) -> Iterator[Changes]:
        """The fields of a finding that are read alike, all read as something else: a whole piece can be misread.

        Those that are read as that already may take the old value in exchange.
        """
        chosen, suspects = self.first | dict(trial.changes), self.suspects(trial)
        alike: dict[tuple[str, str], list[str]] = {}
        for field, value in chosen.items():
            alike.setdefault((self.part(field), value), []).append(field)
        for (part, old), all_alike in alike.items():
            fields = [field for field in all_alike if field in suspects]
            for new in self.costs[fields[0]] if len(fields) > 1 else ():
                renamed = dict.fromkeys(fields, new)
                for values in (renamed, renamed | dict.fromkeys(alike.get((part, new), ()), old)):
                    is_possible = all(value in self.costs[field] for field, value in values.items())
                    if is_possible and self._pencil(step := self._with(trial.changes, values)) < self.limit:
                        yield step

    def _explore(self, steps: Iterable[Changes]) -> bool:
        """Returns as soon as a step is clearly better, since the bounds are then tighter."""
        before = self.best
        for changes in steps:
            if self.ran_out:
                break
            if (trial := self.trial(changes)).total < self.best.total - _ROUNDING:
                self.best = trial
                if trial.total < before.total - _CLEARLY_BETTER:
                    break
        return self.best is not before

    def suspects(self, trial: Trial) -> set[str]:
        return {field for issue in trial.judged.issues for field in issue.fields}

    def _improve(self) -> bool:
        best = self.best
        if self._explore(self._steps(best, self.suspects(best))) or self._explore(self._steps(best)):
            return True
        if self._explore(self._together(best)) or self._explore(self._renamed(best)):
            return True
        others = (t for t in self.trials.values() if t is not best and t.judged.issues != best.judged.issues)
        detours = sorted(others, key=lambda t: t.total)[:_DETOURS]  # two misreads can hide each other
        return any(self._explore(chain(self._steps(t, self.suspects(t)), self._renamed(t))) for t in detours)

    def part(self, field: str) -> str:
        return self.game.fields[field].part

    @property
    def limit(self) -> float:
        """No reading with a dearer pencil can come near the best."""
        return min(self.best.total, self.ceiling) + self.reach

    @property
    def ran_out(self) -> bool:
        return len(self.trials) >= _BUDGET

    def run(self, doubted: Set[str], ceiling: float) -> Self:
        """The game guesses where the rules object and at the `doubted` fields. Another search has reached `ceiling`."""
        self.ceiling = ceiling
        guesses = self._guesses(doubted)
        while self._explore(self._adopting(guesses)) or self._improve():
            pass
        return self
