"""From a record to its verdict."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from scorer._games.contract import Game, Unchecked
from scorer._games.explanation import Explanation, Line, Topic
from scorer._games.findings import Common, Issue
from scorer._games.registry import game_of
from scorer._judge import headline, since
from scorer._judge.certainty import Certainty, certainty_of
from scorer._judge.differences import differences
from scorer._judge.outcome import Outcome, outcome_of, rests_on
from scorer._judge.waivers import is_doubtful
from scorer._model.match import Finding, Match, Passage, Record, Statement, Subtotal, Verdict, coverage_of, updated
from scorer._model.words import named, printable, tr


class Ruling(NamedTuple):
    """A judged match, with what the reports need beyond the match file."""

    match: Match
    game: Game
    issues: list[Issue]  # in the order of the findings
    explanation: Explanation
    result: str  # what the headline begins with

    @property
    def verdict(self) -> Verdict:
        return self.match.verdict

    def say(self, text: str) -> str:
        return named(text, self.match.names)


def judge(record: Record) -> Ruling:
    game, coverage = game_of(record), coverage_of(record)
    comparison = since.compare(record)
    outcome = outcome_of(record, comparison.issues)
    certainty = certainty_of(record, outcome, comparison.issues)
    explanation = game.explain(record.fields, coverage)
    progress = headline.progress(outcome)
    advice = game.advise(record.fields, coverage) if progress and not record.final and not is_doubtful(record) else []
    unchecked = rests_on(record, outcome, comparison.is_legal_turn)
    sentences = headline.headline(record, outcome, certainty, _caveats(unchecked))
    verdict = Verdict(
        headline=named(" ".join(sentences), record.names),
        status="check" if record.unsure or is_doubtful(record) else "fouls" if outcome.fouls else "clean",
        totals=outcome.judged.totals,
        deciding=outcome.deciding,
        winner=outcome.winner,
        ranking=outcome.ranking if outcome.winner else {},
        without_fouls=outcome.without_fouls,
        partial=bool(outcome.judged.partial),
        unchecked={player: own.points for player, own in unchecked.items()},
        findings=[_finding(issue, record, outcome, certainty) for issue in outcome.judged.issues],
        breakdown={
            player: [Subtotal(label=t.label, points=t.points, working=t.working, counts=dict(t.counts)) for t in terms]
            for player, terms in explanation.terms.items()
        },
        progress=progress or None,
        differences=_passages(differences(record, outcome, explanation), record.names),
        advice=_passages(advice, record.names),
        comparison=_statements(comparison.remarks, record.names),
        **explanation.extras,
    )
    record = updated(
        record,
        fields={field: record.fields[field] for field in game.fields if field in record.fields},
        remarks=[printable(named(remark, record.names)) for remark in record.remarks],
    )
    match = Match.model_validate(dict(record) | {"verdict": verdict})
    return Ruling(match, game, outcome.judged.issues, explanation, named(sentences[0], record.names))


def _caveats(unchecked: Mapping[str, Unchecked]) -> list[str]:
    """In a tie both players can have one, and then the remedy is said once."""
    return [*(own.caveat for own in unchecked.values()), *{own.remedy for own in unchecked.values()}]


def _finding(issue: Issue, record: Record, outcome: Outcome, certainty: Certainty) -> Finding:
    foul, message = issue in outcome.fouls, named(issue.message, record.names)
    if waived := issue.code in game_of(record).rules and not foul:
        message += " " + tr("The players agreed to let it stand.")
    elif waived := issue.code == Common.DOUBTFUL_SHEETS and not is_doubtful(record):
        message += " " + tr("The players agreed to take the sheets as read.")
    return Finding(
        code=str(issue.code),
        severity="foul" if foul else "note",
        player=issue.player,
        fields=list(issue.fields),
        message=message,
        key=issue.key,
        waived=waived,
        possible=foul and issue.key not in certainty.fouls,
    )


def _statements(lines: Iterable[Line], names: Mapping[str, str]) -> list[Statement]:
    return [Statement(text=named(line.text, names), fields=list(line.fields)) for line in lines]


def _passages(topics: Iterable[Topic], names: Mapping[str, str]) -> list[Passage]:
    return [Passage(heading=named(topic.heading, names), lines=_statements(topic.lines, names)) for topic in topics]
