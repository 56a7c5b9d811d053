"""The matches, the standings and the series as tables of words, for the terminal and the report."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scorer._book.standings import Result, Series, standings
from scorer._games import registry
from scorer._games.pair import PLAYERS
from scorer._model.words import tr, tr_n


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]
    note: str = ""


def match_table(results: Iterable[Result]) -> Table:
    rows = [
        [
            result.name,
            tr(registry.find(str(result.game)).title),
            *(f"{result.names.get(player, player)} {result.totals.get(player, '-')}" for player in PLAYERS),
            _outcome(result),
        ]
        for result in results
    ]
    return Table(tr("Matches"), [tr("Match"), tr("Game"), *PLAYERS, tr("Result")], rows)


def _outcome(result: Result) -> str:
    if result.status == "check":
        return tr("Needs a look")
    fouls = result.status == "fouls"
    if result.winner is None:
        if result.is_partial:
            return tr("No winner: part of the match is missing")
        return tr("No winner yet; there are fouls") if fouls else tr("No winner yet")
    if result.is_partial:
        return tr("Not counted: part of the match is missing")
    if result.winner == "tie":
        return tr("A tie; there are fouls") if fouls else tr("A tie")
    name = result.names.get(result.winner, result.winner)
    return tr("{name} wins; there are fouls", name=name) if fouls else tr("{name} wins", name=name)


def standings_table(results: Sequence[Result]) -> Table:
    header = [tr("Player"), tr("Played"), tr("Won"), tr("Tied"), tr("Lost"), tr("Points")]
    waiting = sum(result.game is not None and not result.counts for result in results)
    nameless = sum(result.counts and not result.names for result in results)
    notes = [
        tr_n(
            "{n} match does not count yet: it is not whole, has no winner, or needs a look.",
            "{n} matches do not count yet: they are not whole, have no winner, or need a look.",
            waiting,
        )
        * bool(waiting),
        tr_n(
            "{n} match does not count: its players have no names.",
            "{n} matches do not count: their players have no names.",
            nameless,
        )
        * bool(nameless),
    ]
    return Table(
        tr("Standings"), header, [list(map(str, row)) for row in standings(results)], " ".join(filter(None, notes))
    )


def series_table(series: Iterable[Series]) -> Table:
    rows = [
        [
            tr(registry.find(one.game).title),
            ", ".join(f"{name} {wins}" for name, wins in one.wins.items()),
            tr("{name} wins", name=one.winner) if one.winner else tr("Still open"),
        ]
        for one in series
        if one.is_rematch
    ]
    return Table(tr("Best of three"), [tr("Game"), tr("Matches won"), tr("Result")], rows)
