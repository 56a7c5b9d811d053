"""Who wins a reading, by its rule for fouls, and what that rests on."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from scorer._games.contract import Count, Unchecked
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
    last: list[Letter]  # those who rank below the others by a foul, whatever the totals
    ranking: dict[str, int]  # by those totals, the best first, whether or not the match is decided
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
    ranks_last = record.fouls == "forfeit" or (game.fouls_rank_last and record.fouls == "remove")
    last = _foulers(fouls, deciding.totals) if ranks_last and judged.winner else []
    return Outcome(
        judged,
        fouls,
        without_fouls,
        has_lead=bool(so_far.winner) and not missing,
        deciding=deciding.totals,
        last=last,
        ranking=game.ranking(deciding.totals, last),
        winner=game.leader(deciding.totals, last) if last else deciding.winner,
    )


def _foulers(fouls: Sequence[Issue], players: Collection[Letter]) -> list[Letter]:
    """Nobody, when every player has a foul."""
    charged = [player for player in players if any(foul.player == player for foul in fouls)]
    return charged if len(charged) < len(players) else []


def standing_without(fouls: Sequence[Issue], record: Record, winner: str | None) -> Standing:
    game = game_of(record)
    totals = game.totals_without(fouls, record.fields, coverage_of(record))
    return Standing(
        totals=totals, winner=winner and game.leader(totals, _foulers(fouls, totals) if game.fouls_rank_last else ())
    )


def rests_on(record: Record, outcome: Outcome, after_legal_turn: bool) -> dict[str, Unchecked]:
    """By player, the points that the sheets cannot check, where the result would be another without them."""
    winner, totals = outcome.winner, outcome.deciding
    if not winner or outcome.last:
        return {}
    game, coverage = game_of(record), coverage_of(record)
    readings = [record.fields if record.fouls == "count" else game.without(outcome.fouls, record.fields)]
    if record.since and after_legal_turn:  # what that turn added has been checked
        readings.append(record.since.fields)
    ways = [game.unchecked(reading, coverage) for reading in readings]
    fewest = {player: min(way[player] for way in ways) for player in ways[0]}
    return {p: own for p, own in fewest.items() if game.leader(totals | {p: totals[p] - own.points}) != winner}
