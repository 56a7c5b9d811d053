"""The matches, the standings and the series as tables of words, for the terminal and the report."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scorer._model.words import tr
from scorer._referee.standings import Result, by_game, series, titles, waiting


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]


def match_table(results: Iterable[Result]) -> Table:
    rows = [
        [
            result.name,
            result.title,
            ", ".join(f"{result.names.get(p, p)} {result.totals.get(p, '-')}" for p in result.players),
            _outcome(result),
        ]
        for result in results
    ]
    return Table(tr("Matches"), [tr("Match"), tr("Game"), tr("Players"), tr("Result")], rows)


def _outcome(result: Result) -> str:
    if result.needs_a_look:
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


def game_tables(results: Sequence[Result]) -> list[Table]:
    header = [tr("Player"), tr("Played"), tr("Won"), tr("Tied"), tr("Lost"), tr("Points")]
    return [
        Table(tr("Standings: {game}", game=titles(results)[game]), header, [list(map(str, row)) for row in rows])
        for game, rows in by_game(results).items()
    ]


def standings_tables(results: Sequence[Result]) -> list[Table]:
    """One for each game, and one of the matches that do not count."""
    rows = [[result.name, result.evening, why] for result, why in waiting(results)]
    return [*game_tables(results), Table(tr("Not counted yet"), [tr("Match"), tr("Evening"), tr("Why")], rows)]


def series_table(results: Sequence[Result]) -> Table:
    title_of = titles(results)
    rows = [
        [
            title_of[one.game],
            ", ".join(f"{name} {wins}" for name, wins in one.wins.items()),
            tr("{name} wins", name=one.winner) if one.winner else tr("Still open"),
        ]
        for one in series(results)
        if one.is_rematch
    ]
    return Table(tr("Best of three"), [tr("Game"), tr("Matches won"), tr("Result")], rows)
