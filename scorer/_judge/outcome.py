"""Who wins a reading, by its rule for fouls, and what that rests on."""

from collections.abc import Sequence
from typing import NamedTuple

from scorer._games.contract import Count, Unchecked, leader
from scorer._games.findings import Common, Issue
from scorer._games.registry import game_of
from scorer._judge.waivers import is_doubtful, is_waived
from scorer._model.field import Letter
from scorer._model.match import Record, Standing, coverage_of
from scorer._model.words import sheet_name, tr


class Outcome(NamedTuple):
    judged: Count  # with every finding, fouls first, and the winner as written
    fouls: list[Issue]  # those that are not waived
    without_fouls: Standing | None
    has_lead: bool  # the totals can be compared, even if the match is not over
    deciding: dict[str, int]  # the totals that the winner follows
    forfeiter: Letter | None  # who loses by a foul, whatever the totals
    winner: str | None


def outcome_of(record: Record, changes: Sequence[Issue]) -> Outcome:
    """`changes` holds the fouls that an earlier reading shows."""
    game, coverage = game_of(record), coverage_of(record)
    so_far = game.count(record.fields, coverage)
    count = game.conclude(so_far, record.fields, coverage, record.final)
    doubts = [Issue(Common.DOUBTFUL_SHEETS, None, "", (), record.doubt)] if record.doubt else []
    missing = [
        Issue(
            Common.MISSING_SHEET,
            None,
            sheet,
            (),
            tr("Photograph {sheet} next: it was not seen.", sheet=sheet_name(sheet)),
        )
        for sheet in game.sheets
        if sheet not in coverage.sheets
    ]
    issues = sorted([*doubts, *missing, *count.issues, *changes], key=lambda issue: issue.code not in game.rules)
    fouls = [issue for issue in issues if issue.code in game.rules and not is_waived(issue, record)]
    judged = count._replace(winner=None if missing or is_doubtful(record) else count.winner, issues=issues)
    without_fouls = standing_without(fouls, record, judged.winner) if fouls else None
    # The fouls of doubtful sheets are more likely a misunderstanding, so they take nothing away.
    deciding = without_fouls if without_fouls and record.fouls != "count" and not is_doubtful(record) else judged
    forfeiter = _only_fouler(fouls) if record.fouls == "forfeit" and judged.winner else None
    return Outcome(
        judged,
        fouls,
        without_fouls,
        has_lead=bool(so_far.winner) and not missing,
        deciding=deciding.totals,
        forfeiter=forfeiter,
        winner=leader({p: n for p, n in deciding.totals.items() if p != forfeiter}) if forfeiter else deciding.winner,
    )


def _only_fouler(fouls: Sequence[Issue]) -> Letter | None:
    charged = {foul.player for foul in fouls if foul.player}
    return charged.pop() if len(charged) == 1 else None


def standing_without(fouls: Sequence[Issue], record: Record, winner: str | None) -> Standing:
    totals = game_of(record).totals_without(fouls, record.fields, coverage_of(record))
    return Standing(totals=totals, winner=winner and leader(totals))


def rests_on(record: Record, outcome: Outcome, after_legal_turn: bool) -> dict[str, Unchecked]:
    """By player, the points that the sheets cannot check, where the result would be another without them."""
    winner, totals = outcome.winner, outcome.deciding
    if not winner or outcome.forfeiter:
        return {}
    game, coverage = game_of(record), coverage_of(record)
    readings = [record.fields if record.fouls == "count" else game.without(outcome.fouls, record.fields)]
    if record.since and after_legal_turn:  # what that turn added has been checked
        readings.append(record.since.fields)
    ways = [game.unchecked(reading, coverage) for reading in readings]
    fewest = {player: min(way[player] for way in ways) for player in ways[0]}
    return {p: own for p, own in fewest.items() if leader(totals | {p: totals[p] - own.points}) != winner}
