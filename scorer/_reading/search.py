"""Finds the likeliest reading, and its rivals.

A reading costs what the pencil says against it plus how surprising the rules find it, both as minus
the log of a chance. The search starts from what each field looks like alone, and changes a few at a time.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from scorer._games.base import Count, Game, Seen
from scorer._reading.evidence import MOST_COST, Evidence

MARGIN = 2.8  # a rival within this of the best is likely enough to ask about
# The rules never overrule pencil this clear without asking. A cut that only they add is always asked about.
CLEAR = {"digit": 8.0, "box": 3.5, "owner": 5.0, "edge": 0.0}
_CLEAR_INK = {"digit": 3.5, "box": 2.0, "owner": 3.5, "edge": 0.0}  # the same, for taking ink for a blank
_BUDGET = 600  # readings tried, which bounds the time on any sheet
_MOVES_A_STEP = 70
_DETOURS = 6
_MANY_DOUBTS = {"edge": 5, "box": 14}  # on one sheet; then runs of marks may be misread, not single ones

Changes = frozenset[tuple[str, str]]


class Trial(NamedTuple):
    changes: Changes  # from the pencil's own reading
    pencil: float
    total: float
    judged: Count


class Outcome(NamedTuple):
    fields: dict[str, str]
    unsure: dict[str, list[str]]
    confidence: dict[str, float]
    cost: float
    stake: object  # equal for readings with the same totals and fouls


class Search:
    def __init__(self, game: Game, seen: Seen, evidence: Evidence, fixed: Mapping[str, str]) -> None:
        self.game, self.seen = game, seen
        self.costs = {field: costs for field, costs in evidence.costs.items() if field not in fixed}
        self.unseen = evidence.unseen - fixed.keys()
        self.first = {field: next(iter(costs)) for field, costs in self.costs.items()}
        self.start = {field: value for field, value in (self.first | dict(fixed)).items() if value}
        self.price = {
            (field, value): cost - costs[self.first[field]]
            for field, costs in self.costs.items()
            for value, cost in list(costs.items())[1:]
        }
        self.moves = sorted(self.price, key=self.price.__getitem__)
        self.habits, self.fixed = evidence.habits, frozenset(fixed.items())
        self.offset = sum(habit.correction(self.fixed) for habit in self.habits)
        self.trials: dict[Changes, Trial] = {}
        self.best = self._try(frozenset())

    def _reading(self, changes: Changes) -> dict[str, str]:
        reading = self.start | dict(changes)
        for field in (field for field, value in changes if not value):
            del reading[field]
        return reading

    def _pencil(self, changes: Changes) -> float:
        habits = sum(habit.correction(changes | self.fixed) for habit in self.habits)
        return sum(map(self.price.__getitem__, changes)) + habits - self.offset

    def _try(self, changes: Changes) -> Trial:
        if changes not in self.trials:
            count = self.game.count(self._reading(changes), self.seen)
            pencil = self._pencil(changes)
            self.trials[changes] = Trial(changes, pencil, pencil + count.surprise, count)
        return self.trials[changes]

    def _steps(self, trial: Trial, within: Iterable[str] | None = None) -> Iterator[Changes]:
        """One field changed, cheapest first, for as long as the rules could make up for it."""
        fields = None if within is None else set(within)
        for undone in sorted(trial.changes):
            yield trial.changes - {undone}
        changed, taken = dict(trial.changes), 0
        for field, value in self.moves:
            if taken == _MOVES_A_STEP or self.price[field, value] > self.best.total + MARGIN:
                return
            if fields is None or field in fields:
                step = trial.changes - {(field, changed.get(field))} | {(field, value)}
                if self._pencil(step) < self.best.total + MARGIN:
                    taken += 1
                    yield step

    def _guesses(self) -> list[Changes]:
        """What the game's own guesses change: all of it, each part, and each kind of change within."""

        def cost(field: str, value: str) -> float:
            usual = self.start.get(field, "") == value
            return 0.0 if usual else self.price.get((field, value), MOST_COST if field in self.costs else math.inf)

        guesses = self.game.guesses(cost, self._suspects(self.best))
        parts = [frozenset(guess.items() & self.price.keys()) for guess in guesses]
        whole = frozenset().union(*parts)
        kinds = [frozenset(c for c in whole if c[1] == value) for value in sorted({value for _, value in whole})]
        return [changes for changes in (whole, *parts, *kinds, *self._groups(whole)) if changes]

    def _adopting(self, guesses: list[Changes]) -> Iterator[Changes]:
        for guess in guesses:
            fields = {field for field, _ in guess}
            yield guess.union(change for change in self.best.changes if change[0] not in fields)

    def _groups(self, changes: Changes) -> list[Changes]:
        """The changes, gathered by their part of the match, their old value and their new one."""
        groups: dict[tuple[str, str, str], set[tuple[str, str]]] = {}
        for field, value in sorted(changes):
            groups.setdefault((self._part(field), self.first[field], value), set()).add((field, value))
        return [frozenset(group) for group in groups.values()]

    def _together(self, trial: Trial) -> Iterator[Changes]:
        """The same change to several fields of one finding, made or undone."""
        changed = dict(trial.changes)
        yield from (trial.changes - group for group in self._groups(trial.changes))
        for issue in trial.judged.issues:
            free = set(issue.fields) - changed.keys()
            alike: dict[str, list[tuple[str, str]]] = {}
            for move in (move for move in self.moves if move[0] in free):
                alike.setdefault(move[1], []).append(move)
            for moves in alike.values():
                for size in range(2, min(4, len(moves)) + 1):
                    if self._pencil(step := trial.changes.union(moves[:size])) < self.best.total + MARGIN:
                        yield step

    def _explore(self, steps: Iterable[Changes]) -> bool:
        """Returns as soon as a step is clearly better, since the bounds are then tighter."""
        before = self.best
        for changes in steps:
            if len(self.trials) >= _BUDGET:
                break
            if (trial := self._try(changes)).total < self.best.total - 1e-9:
                self.best = trial
                if trial.total < before.total - 3:
                    break
        return self.best is not before

    def _suspects(self, trial: Trial) -> set[str]:
        return {field for issue in trial.judged.issues for field in issue.fields}

    def _improve(self) -> bool:
        best = self.best
        if self._explore(self._steps(best, self._suspects(best))) or self._explore(self._steps(best)):
            return True
        if self._explore(self._together(best)):
            return True
        others = (t for t in self.trials.values() if t is not best and t.judged.issues != best.judged.issues)
        detours = sorted(others, key=lambda t: t.total)[:_DETOURS]  # two misreads can hide each other
        return any(self._explore(self._steps(t, self._suspects(t))) for t in detours)

    def _stake(self, trial: Trial) -> object:
        fouls = {issue[:3] for issue in trial.judged.issues if issue.code in self.game.rules}
        return trial.judged.totals, trial.judged.winner, fouls

    def _questions(self) -> set[str]:
        best, stake = self.best, self._stake(self.best)
        near = (t for t in self.trials.values() if t.total < best.total + MARGIN)
        rivals = [({field for field, _ in t.changes ^ best.changes}, self._stake(t)) for t in near]
        needed: list[tuple[set[str], object]] = [(set(), stake)]
        for fields, outcome in sorted(rivals, key=lambda rival: len(rival[0])):
            if not any(
                smaller <= fields and same == outcome for smaller, same in needed
            ):  # or the rest changes nothing
                needed.append((fields, outcome))
        asked = self.unseen.union(*(fields for fields, _ in needed))
        for group in self._groups(best.changes):
            (field, value), without = min(group), self._try(best.changes - group)
            clear = (CLEAR if value else _CLEAR_INK)[self.game.fields[field].kind]
            if best.pencil - without.pencil > clear and self._stake(without) != stake:
                asked |= {field for field, _ in group}
        # Beside fields that cannot be seen, or when the search ran out, the rules cannot vouch for a doubtful one.
        shaky = {self._part(field) for field in self.unseen}
        faint = Counter((self._part(f), self.game.fields[f].kind) for f, v in self.moves if self.price[f, v] < MARGIN)
        shaky |= {part for (part, kind), number in faint.items() if number >= _MANY_DOUBTS.get(kind, math.inf)}
        suspects = self._suspects(best) if len(self.trials) >= _BUDGET else set()
        doubtful = {
            f for f, value in self.moves if self.price[f, value] < MARGIN and (f in suspects or self._part(f) in shaky)
        }
        if shaky and not self.game.boards:  # without boards, every sheet checks the others
            asked |= {field for field, value in best.changes if self.price[field, value] > MARGIN}
        return asked | doubtful | {field for field, _ in best.changes if self._part(field) in shaky}

    def _part(self, field: str) -> str:
        return self.game.fields[field].board or self.game.fields[field].sheet

    def run(self) -> Outcome:
        guesses = self._guesses()
        while self._explore(self._adopting(guesses)) or self._improve():
            pass
        chosen = self.first | dict(self.best.changes)
        # What each candidate costs with the rules: the best reading tried that has it, or else the pencil alone.
        extra = {f: {v: max(0.0, c - costs[chosen[f]]) for v, c in costs.items()} for f, costs in self.costs.items()}
        tried: dict[tuple[str, str], float] = {}
        for trial in self.trials.values():
            values = dict(trial.changes)
            for field, _ in trial.changes ^ self.best.changes:
                key = field, values.get(field, self.first[field])
                tried[key] = min(tried.get(key, math.inf), trial.total - self.best.total)
        for (field, value), cost in tried.items():
            extra[field][value] = cost
        unsure = {}
        for field in self._questions():
            ranked = sorted(extra[field], key=lambda value: (value != chosen[field], extra[field][value]))
            likely = [
                v for v in ranked if field in self.unseen or v == self.first[field] or extra[field][v] < MARGIN + 3
            ]
            unsure[field] = likely if len(likely) > 1 else ranked[:2]
        confidence = {field: 1 / sum(math.exp(-cost) for cost in costs.values()) for field, costs in extra.items()}
        confidence |= {field: min(confidence[field], 0.5) for field in self.unseen}
        return Outcome(self._reading(self.best.changes), unsure, confidence, self.best.total, self._stake(self.best))
