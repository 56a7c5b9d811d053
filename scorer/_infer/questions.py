"""From a finished search to its inference: the reading, how sure each field is, and what to ask a person."""

from __future__ import annotations

import math
from collections import Counter
from typing import NamedTuple

from scorer._games.contract import Count, Game
from scorer._games.written import is_play
from scorer._infer.search import MARGIN, Search, Trial
from scorer._model.field import Kind

# Costs, by kind. The rules never overrule pencil this clear without asking.
_CLEAR: dict[str, float] = {Kind.DIGIT: 8.0, Kind.BOX: 3.5, Kind.OWNER: 5.0, Kind.EDGE: 1.0}
# The same, for taking ink for a blank.
_CLEAR_INK: dict[str, float] = {Kind.DIGIT: 2.5, Kind.BOX: 2.5, Kind.OWNER: 3.5, Kind.EDGE: 2.5}
# Doubtful fields on one sheet. With as many, whole runs of marks may be misread, and not single ones.
_MANY_DOUBTS: dict[str, float] = {Kind.EDGE: 5, Kind.BOX: 14}
_MOST_BESIDE_AN_ANSWER = 40  # changes that are tried with each answer about a field that cannot be seen
EVEN_CHANCE = 0.5  # the most confidence in a field that cannot be seen, or that a rival habit reads otherwise
_OFFERED = MARGIN + 3  # a question lists the candidates within this of the best


class Inference(NamedTuple):
    fields: dict[str, str]
    unsure: dict[str, list[str]]
    confidence: dict[str, float]
    cost: float
    stake: object  # equal for readings with the same totals and fouls


def inference(search: Search) -> Inference:
    best = search.best
    chosen = search.first | dict(best.changes)
    extra = _extra_costs(search, chosen)
    unsure = {}
    for field in search.unseen | _contested(search) | _overruled(search) | _unvouched(search):
        costs = extra[field]
        ranked = sorted(costs, key=lambda value: (value != chosen[field], costs[value]))
        likely = [v for v in ranked if field in search.unseen or v == search.first[field] or costs[v] < _OFFERED]
        unsure[field] = likely if len(likely) > 1 else ranked[:2]
    confidence = {field: 1 / sum(math.exp(-cost) for cost in costs.values()) for field, costs in extra.items()}
    confidence |= {field: min(confidence[field], EVEN_CHANCE) for field in search.unseen}
    return Inference(search.reading(best.changes), unsure, confidence, best.total, _stake(search, best))


def stake(game: Game, count: Count) -> object:
    """What a ruling comes down to: the totals, the winner and the fouls."""
    return count.totals, count.winner, {issue[:3] for issue in count.issues if issue.code in game.rules}


def _stake(search: Search, trial: Trial) -> object:
    return stake(search.game, trial.judged)


def _extra_costs(search: Search, chosen: dict[str, str]) -> dict[str, dict[str, float]]:
    """What each candidate costs with the rules: the best reading tried that has it, or else the pencil alone."""
    extra = {f: {v: max(0.0, c - costs[chosen[f]]) for v, c in costs.items()} for f, costs in search.costs.items()}
    for trial in sorted(search.trials.values(), key=lambda trial: -trial.total):
        values = dict(trial.changes)
        for field, _ in trial.changes ^ search.best.changes:
            extra[field][values.get(field, search.first[field])] = trial.total - search.best.total
    return extra


def _contested(search: Search) -> set[str]:
    """Where a likely rival with other totals or fouls differs, leaving out differences that change nothing."""
    best = search.best
    near = (trial for trial in search.trials.values() if trial.total < best.total + MARGIN)
    rivals = [({field for field, _ in trial.changes ^ best.changes}, _stake(search, trial)) for trial in near]
    needed: list[tuple[set[str], object]] = []
    for fields, stake in sorted(rivals, key=lambda rival: len(rival[0])):
        if not any(smaller <= fields and same == stake for smaller, same in needed):
            needed.append((fields, stake))
    return {field for fields, _ in needed for field in fields}


def _overruled(search: Search) -> set[str]:
    best, asked = search.best, set()
    for group in search.groups(best.changes):
        (field, value), without = min(group), search.trial(best.changes - group)
        clear = (_CLEAR if value else _CLEAR_INK)[search.game.fields[field].kind]
        if search.first[field] == "#" and not value:  # a scribble fills its cell, even where a blank would be legal
            clear = 0.0
        if best.pencil - without.pencil > clear and _stake(search, without) != _stake(search, best):
            # If the pencil turns out to be right, the best reading that keeps it needs answers for its own changes.
            rival = min((t for t in search.trials.values() if not t.changes & group), key=lambda trial: trial.total)
            asked |= {field for field, _ in group | (rival.changes - best.changes)}
    return asked


def _unvouched(search: Search) -> set[str]:
    """Beside several unseen fields, or when the search ran out, the rules cannot vouch for a doubtful one."""
    play = {field for field in search.costs if is_play(search.game.fields[field])}
    doubtful = [field for (field, _), price in search.price.items() if price < MARGIN and field in play]
    doubts = Counter((search.part(field), search.game.fields[field].kind) for field in doubtful)
    hidden = Counter(map(search.part, search.unseen & play))
    shaky = {part for part, number in hidden.items() if number > 1}
    shaky |= {part for (part, kind), number in doubts.items() if number >= _MANY_DOUBTS.get(kind, math.inf)}
    suspects = search.suspects(search.best) if search.ran_out else set()
    asked = {field for field in doubtful if field in suspects or search.part(field) in shaky}
    settled = asked | search.unseen | dict(search.best.changes).keys()
    moves = [m for m in search.moves if search.price[m] < _OFFERED and search.part(m[0]) in shaky]
    for field, value in (move for move in moves if move[0] not in settled):  # an answer may yet make these matter
        if search.trial(search.best.changes | {(field, value)}).total < search.best.total + MARGIN:
            asked.add(field)
    everywhere = shaky and not search.game.boards  # without boards, every sheet checks the others
    for field, value in search.best.changes:
        if search.part(field) in shaky or (everywhere and search.price[field, value] > MARGIN):
            asked.add(field)
    for lone in sorted(field for field in search.unseen & play if search.part(field) not in shaky):
        asked |= _turning_on(search, lone)
    return asked & play


def _turning_on(search: Search, unseen: str) -> set[str]:
    """The doubtful fields that some answer about one unseen field would leave open."""
    undoing = [(field, search.first[field]) for field, _ in sorted(search.best.changes)]
    cheap = [move for move in search.moves if search.price[move] < _OFFERED]
    moves = [move for move in undoing + cheap if move[0] != unseen][:_MOST_BESIDE_AN_ANSWER]
    asked = set()
    for answer in search.costs[unseen]:
        given = search.changed(search.best, unseen, answer)
        for field, value in moves:
            rival = search.changed(given, field, value)
            if rival.total < given.total + MARGIN and _stake(search, rival) != _stake(search, given):
                asked.add(field)
    return asked
