"""How much of a ruling the open questions could change."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice, product
from typing import NamedTuple

from scorer._games.findings import Common, Issue
from scorer._games.registry import game_of
from scorer._infer.answers import answered
from scorer._infer.questions import EVEN_CHANCE
from scorer._judge.outcome import Outcome, outcome_of
from scorer._judge.waivers import is_doubtful
from scorer._model.field import FieldId, Kind
from scorer._model.match import Finding, Record

_MOST_READINGS = 64  # each is judged; with more ways to answer the questions, nothing is said to be beyond doubt


class Certainty(NamedTuple):
    """With too many ways to answer, the winner may be neither shown to stand nor to fall."""

    winner_stands: bool  # every way to answer the questions gives the same
    winner_can_fall: bool  # some way gives another
    fouls: set[str]  # the keys of those that every way gives


def open_question(change: Issue | Finding, record: Record) -> list[FieldId]:
    """The marks that it has lost, while nobody has said whether that was agreed."""
    return [f for f in change.fields if change.code == Common.ALTERED and f in record.lost and f in record.unsure]


def certainty_of(record: Record, outcome: Outcome, changes: Sequence[Issue]) -> Certainty:
    def judged(answers: Mapping[FieldId, str]) -> Outcome:
        return outcome_of(answered(record, answers), changes)

    if is_doubtful(record):
        return Certainty(False, False, set())
    winner, unsure = outcome.winner, _answers(record)
    if math.prod(map(len, unsure.values())) > _MOST_READINGS:
        tried = islice(_worst_for(winner, record, judged), _MOST_READINGS) if winner else ()
        return Certainty(False, any(rival.winner != winner for rival in tried), set())
    ways = product(*unsure.values()) if unsure else ()
    rivals = [judged(dict(zip(record.unsure, answers))) for answers in ways]
    if any(open_question(change, record) for change in changes):  # the players may yet call it a correction
        rivals.append(outcome_of(record, [change for change in changes if not open_question(change, record)]))
    stands = all(rival.winner == winner for rival in rivals)
    keys = [{issue.key for issue in one.judged.issues} for one in (outcome, *rivals)]
    return Certainty(stands, not stands, set.intersection(*keys))


def _answers(record: Record) -> dict[FieldId, list[str]]:
    """A number that cannot be read may be any, so the least and the largest stand for those that are not listed."""
    answers = dict(record.unsure)
    for field in map(game_of(record).fields.__getitem__, record.unsure):
        if field.kind == Kind.NUMBER and record.confidence.get(field.id, 1) <= EVEN_CHANCE:
            answers[field.id] = [field.values[1], field.values[-1], *answers[field.id]]
    return answers


def _worst_for(winner: str, record: Record, judged: Callable[[Mapping[FieldId, str]], Outcome]) -> Iterator[Outcome]:
    """Tries the questions in turn, and keeps each answer that cuts the winner's lead most."""
    answers, sign = dict[FieldId, str](), -1 if game_of(record).lowest_wins else 1
    for field, values in _answers(record).items():
        leads = {}
        for value in values:
            rival = judged(answers | {field: value})
            totals = {player: sign * total for player, total in rival.deciding.items()}
            own = totals.pop(winner if winner in totals else min(totals, default=""), 0)
            leads[value] = own - max(totals.values(), default=0)
            yield rival
        answers[field] = min(leads, key=leads.__getitem__)
