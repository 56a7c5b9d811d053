"""What to ask a person: the fewest fields that tell the best reading from every likely one with another ruling."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from scorer._games.contract import Count, Game
from scorer._games.habit import RULED_OUT, Costs
from scorer._games.written import is_play
from scorer._infer import vouching
from scorer._infer.evidence import Evidence, likely, single
from scorer._infer.habits import Answers, Found, Rival
from scorer._infer.search import surprise_of
from scorer._model.field import Field, FieldId, Kind, with_changes
from scorer._model.match import Settles

# Costs.
_PLAIN = 8.0  # the rules ask before they overrule pencil this clear
_PLAIN_UNLIKE = 5.0  # and this clear, for a value that is not its second likeliest
_PLAIN_INK = 2.5  # and before they take ink this clear for a blank, or a blank for ink
_ILLEGIBLE, _FEW_SCRAWLS = 1.0, 2  # of a mark's likeliest value; the rules read it unasked only among so few unclear
_UNCLEAR = 0.35  # of a mark's likeliest value; no foul rests on a less likely one unasked
_TOSS_UP = 2.0  # between two values of a number
ONCE_ASKING = 1.5  # on top of the margin: a second question bothers people less, and the answers can tip it
_OFFERED = 3.0  # a question lists the values up to this much beyond the margin
EVEN_CHANCE, UNSEEN = 0.5, 0.0  # the most confidence in a mark that cannot be read, and that in a covered field


class Inference(NamedTuple):
    fields: dict[FieldId, str]
    unsure: dict[FieldId, list[str]]  # the question that settles most comes first
    settles: Settles
    confidence: dict[FieldId, float]
    doubt: str | None


class _Other(NamedTuple):
    """A reading, beside the best one."""

    rival: Rival
    differences: set[FieldId]
    denied_by: set[FieldId]  # as an answer, its own value for one of these would end a habit that it needs


def stake(game: Game, count: Count) -> object:
    """What a ruling comes down to: the totals, the winner and the fouls."""
    return count.totals, count.winner, {issue[:3] for issue in count.issues if issue.code in game.rules}


def _differences(one: Rival, other: Rival) -> set[FieldId]:
    return {field for field, _ in one.fields.items() ^ other.fields.items()}


def inference(
    found: Found, evidence: Evidence, answers: Answers, margin: float, wider: Mapping[FieldId, float]
) -> Inference:
    """The `margin` is so much `wider` for a rival that differs in these fields alone."""
    best, game = found.rivals[0], found.search.game
    unseen = evidence.unseen - answers.values.keys()
    lone = evidence.unknown - answers.values.keys() - {field for habit in best.habits for field in habit.marks}
    guessed = list(filter(None, _guessed(best, answers)))
    always = [*(marks[0] for marks in guessed), *sorted(unseen | lone), *_overruled(found, evidence.unknown)]
    trust = _trust(found, evidence, answers)
    checks = vouching.for_fouls(game, best.fields, best.judged, trust)
    asked = list(dict.fromkeys([*always, *checks.fields, *_beyond_the_rules(found, unseen, margin)]))
    asked += (field for field in sorted(wider) if field not in asked and _is_a_toss_up(field, found))
    others = [_Other(rival, _differences(rival, best), _denied_by(rival)) for rival in found.rivals[1:]]
    others.insert(0, _Other(best, set(), set()))
    nearer = [_nearer(other, wider) for other in others] if wider else others
    if asked := _telling(nearer, asked, game, margin):
        asked = _telling(nearer, asked, game, margin + ONCE_ASKING)
        asked = list(dict.fromkeys([*asked, *vouching.for_wrong_sums(game, best.judged, trust)]))
    settles = {field: following for field in asked if (following := _following(field, found, others, asked))}
    asked.sort(key=lambda field: -max(map(len, settles.get(field, {}).values()), default=0))
    costs = _extra_costs(found, others)
    confidence = {field: 1 / sum(math.exp(-cost) for cost in own.values()) for field, own in costs.items()}
    confidence |= {field: min(confidence[field], EVEN_CHANCE) for field in lone.union(*guessed)}
    confidence |= dict.fromkeys(sorted(unseen), UNSEEN)
    unsure = {field: _offered(game.fields[field], best, costs[field], evidence, margin) for field in asked}
    return Inference(dict(best.fields), unsure, settles, confidence, checks.doubt)


def _trust(found: Found, evidence: Evidence, answers: Answers) -> vouching.Trust:
    habits, said = found.rivals[0].habits, answers.values
    alike = {field for habit in habits if habit.asks for field in habit.marks} - said.keys()
    unlike = alike.intersection(field for habit in habits if habit.are_unlike for field in habit.marks)
    misread = {field for field in answers.mistaken if evidence.costs[field].get(said[field], RULED_OUT) > _PLAIN_UNLIKE}
    return vouching.Trust(
        {field: math.exp(-min(own.values())) for field, own in found.search.costs.items()},
        _unclear(found) - evidence.unknown - alike | unlike,
        alike,
        said.keys(),
        {*answers.mistaken, *found.leaning},
        misread | answers.mistaken & evidence.unknown,
    )


def _unclear(found: Found) -> set[FieldId]:
    return {field for field, own in found.search.costs.items() if min(own.values()) > _UNCLEAR}


def _guessed(best: Rival, answers: Answers) -> Iterator[list[FieldId]]:
    """For each habit that a person has yet to confirm, the marks that are read by it."""
    for habit in best.habits:
        if habit.asks and not answers.confirm(habit):
            yield [f for f in habit.marks if f not in answers.values and best.fields.get(f, "") == habit.meaning]


def _offered(field: Field, best: Rival, costs: Costs, evidence: Evidence, margin: float) -> list[str]:
    """The likeliest first. A field that cannot be read may hold anything."""
    ranked = sorted(costs, key=lambda value: (value != best.fields.get(field.id, ""), costs[value]))
    if field.id in evidence.unseen or field.id in evidence.unknown:
        return list(dict.fromkeys([ranked[0], *single(ranked), *likely(field)]))
    near = [value for value in ranked if costs[value] < margin + _OFFERED]
    return list(dict.fromkeys([*near, next(iter(evidence.costs[field.id])), *ranked[:2]]))


def _extra_costs(found: Found, others: Sequence[_Other]) -> dict[FieldId, Costs]:
    """What each value costs with the rules: the best reading tried that has it, or else the pencil alone."""
    best = found.rivals[0]
    extra = {
        field: {value: max(0.0, cost - own[best.fields.get(field, "")]) for value, cost in own.items()}
        for field, own in found.search.costs.items()
    }
    for rival, differences, _ in reversed(others):
        for field in differences:
            extra[field][rival.fields.get(field, "")] = max(0.0, rival.cost - best.cost)
    return extra


def _overruled(found: Found, strange: Set[FieldId]) -> Iterator[FieldId]:
    """Marks that the rules have read otherwise where that matters, and that are plain, or hardly any value at all."""
    search = found.search
    best, ruling = search.best, stake(search.game, search.best.judged)
    fields = search.game.fields
    unclear = Counter(fields[field].part for field in _unclear(found))
    for field, value in sorted(best.changes):
        first, second, *_ = costs = search.costs[field]
        is_scrawl = value and fields[field].kind != Kind.NUMBER and unclear[fields[field].part] <= _FEW_SCRAWLS
        most = _PLAIN_INK if "" in (first, value) else _PLAIN if value == second else _PLAIN_UNLIKE
        is_illegible = costs[first] > _ILLEGIBLE and field not in strange and not is_scrawl
        if search.price[field, value] > _PLAIN and is_play(fields[field]):
            yield field  # a later correction may make it matter
        elif search.price[field, value] > most or is_illegible:
            undone = search.trial(best.changes - {(field, value)})
            if stake(search.game, undone.judged) != ruling:
                yield field


def _beyond_the_rules(found: Found, unseen: Collection[FieldId], margin: float) -> Iterator[FieldId]:
    """Doubtful pencil that the rules cannot vouch for: where the search ran out, or beside what cannot be seen."""
    search = found.search
    fields, best = search.game.fields, search.best
    suspects = search.suspects(best) | dict(best.changes).keys() if found.ran_out else set()
    for field, value in (move for move in search.moves if search.price[move] < margin or move in best.changes):
        beside = [other for other in unseen if is_play(fields[other]) and fields[other].part == fields[field].part]
        if field in unseen or not (beside or field in suspects):
            continue
        rival = search.changed(best, field, search.first[field] if (field, value) in best.changes else value)
        if len(beside) == 1 and field not in suspects:  # then each answer can be tried
            answered = (search.changed(rival, beside[0], answer) for answer in search.costs[beside[0]])
            if min(trial.total for trial in answered) > best.total + margin + ONCE_ASKING:
                continue
        if stake(search.game, rival.judged) != stake(search.game, best.judged):
            yield field


def _is_a_toss_up(field: FieldId, found: Found) -> bool:
    """By the pencil alone. That its other value would be a foul is too little, where nothing else checks it."""
    value, costs = found.rivals[0].fields.get(field, ""), found.search.costs.get(field, {})
    return any(other != value and cost < costs[value] + _TOSS_UP for other, cost in costs.items())


def _nearer(other: _Other, wider: Mapping[FieldId, float]) -> _Other:
    by = min((wider.get(field, 0) for field in other.differences), default=0)
    return other._replace(rival=other.rival._replace(cost=other.rival.cost - by))


def _telling(others: Sequence[_Other], asked: list[FieldId], game: Game, margin: float) -> list[FieldId]:
    """Adds questions until, whatever likely answers they get, no likely reading with another ruling is left."""
    best = others[0].rival
    near = [(*other, stake(game, other.rival.judged)) for other in others if other.rival.cost < best.cost + margin]
    while True:
        leaders: dict[frozenset[tuple[FieldId, str]], tuple[Rival, object]] = {}
        weights, known = Counter[FieldId](), set(asked)
        for rival, differences, denied_by, ruling in near:
            if not known.isdisjoint(denied_by):
                continue
            replies = frozenset((field, rival.fields.get(field, "")) for field in differences & known)
            leader, led = leaders.setdefault(replies, (rival, ruling))
            if ruling != led:
                weights.update(dict.fromkeys(sorted(_differences(rival, leader)), math.exp(best.cost - rival.cost)))
        if not weights:
            return asked
        asked = [*asked, weights.most_common(1)[0][0]]


def _denied_by(rival: Rival) -> set[FieldId]:
    meant = {(field, habit.meaning) for habit in rival.habits for field in habit.marks}
    return {field for field, _ in meant if (field, rival.fields.get(field, "")) not in meant}


def _alone(field: FieldId, value: str, found: Found) -> Rival:
    """The best reading, with only this field changed."""
    best, search = found.rivals[0], found.search
    fields, costs = with_changes(best.fields, [(field, value)]), search.costs[field]
    judged, pencil = search.game.count(fields, search.coverage), costs.get(value, RULED_OUT)
    extra = pencil - costs[best.fields.get(field, "")] + surprise_of(judged) - surprise_of(best.judged)
    return Rival(best.cost + extra, fields, judged, best.habits)


def _following(
    field: FieldId, found: Found, others: Sequence[_Other], asked: Collection[FieldId]
) -> dict[str, dict[FieldId, str]]:
    """For each answer, what it says about the marks that are not asked: how the best reading with it has them."""
    best, readings = found.rivals[0], dict[str, Rival]()
    like = {other for habit in best.habits if field in habit.marks for other in habit.marks}
    rest = set(asked) - {field}
    # The other answers most likely agree with the best reading, so readings that do so too come first.
    for rival, _, denied_by in sorted(others, key=lambda other: not rest.isdisjoint(other.differences)):
        is_far_fetched = not like and rival.cost > best.cost + _PLAIN and any(habit.asks for habit in rival.habits)
        if not is_far_fetched and field not in denied_by:
            readings.setdefault(rival.fields.get(field, ""), rival)
    for answer, rival in readings.items():  # a search tries few of a number's values, and may miss the plainest
        if not like and _differences(rival, best) - {field}:
            readings[answer] = min(rival, _alone(field, answer, found), key=lambda one: one.cost)
    following = {
        answer: {f: rival.fields.get(f, "") for f in sorted(like | _differences(rival, best)) if f not in asked}
        for answer, rival in readings.items()
    }
    return {answer: fields for answer, fields in following.items() if fields}
