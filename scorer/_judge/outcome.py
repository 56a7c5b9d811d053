"""Who wins a reading, by each way of treating fouls, and what that rests on."""

from collections.abc import Sequence
from typing import NamedTuple

from scorer._games.contract import Count, Unchecked, leader
from scorer._games.findings import Common, Issue
from scorer._games.registry import game_of
from scorer._judge.waivers import is_doubtful, is_waived
from scorer._model.field import OTHER, PLAYERS, Player
from scorer._model.match import FoulPolicy, Record, Standing, coverage_of
from scorer._model.words import sheet_name, tr


class Outcome(NamedTuple):
    judged: Count  # with every finding, fouls first, and the winner as written
    fouls: list[Issue]  # those that are not waived
    without_fouls: Standing | None
    has_lead: bool  # the totals can be compared, even if the match is not over
    is_doubtful: bool

    @property
    def forfeiter(self) -> Player | None:
        """The player who has a foul, if the other has none."""
        charged = {foul.player for foul in self.fouls} & set(PLAYERS)
        return charged.pop() if len(charged) == 1 else None

    def deciding(self, policy: FoulPolicy) -> dict[str, int]:
        """The fouls of doubtful sheets are more likely a misunderstanding, so they take nothing away."""
        if policy == "count" or self.is_doubtful or not self.without_fouls:
            return self.judged.totals
        return self.without_fouls.totals

    def winner(self, policy: FoulPolicy) -> str | None:
        if policy == "count" or not self.judged.winner or not self.without_fouls:
            return self.judged.winner
        return OTHER[self.forfeiter] if policy == "forfeit" and self.forfeiter else self.without_fouls.winner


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
    winner = None if missing or is_doubtful(record) else count.winner
    standing = standing_without(fouls, record, winner) if fouls else None
    has_lead = bool(so_far.winner) and not missing
    return Outcome(count._replace(winner=winner, issues=issues), fouls, standing, has_lead, is_doubtful(record))


def standing_without(fouls: Sequence[Issue], record: Record, winner: str | None) -> Standing:
    totals = game_of(record).totals_without(fouls, record.fields, coverage_of(record))
    return Standing(totals=totals, winner=winner and leader(totals))


def rests_on(record: Record, outcome: Outcome, after_legal_turn: bool) -> dict[str, Unchecked]:
    """By player, the points that the sheets cannot check, where the result would be another without them."""
    winner, totals = outcome.winner(record.fouls), outcome.deciding(record.fouls)
    if not winner or (record.fouls == "forfeit" and outcome.forfeiter):
        return {}
    game, coverage = game_of(record), coverage_of(record)
    readings = [record.fields if record.fouls == "count" else game.without(outcome.fouls, record.fields)]
    if record.since and after_legal_turn:  # what that turn added has been checked
        readings.append(record.since.fields)
    ways = [game.unchecked(reading, coverage) for reading in readings]
    fewest = {player: min(way[player] for way in ways) for player in ways[0]}
    return {p: own for p, own in fewest.items() if leader(totals | {p: totals[p] - own.points}) != winner}
