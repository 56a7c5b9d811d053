"""Shared code takes its players from the game."""

import pytest

from scorer._games import registry
from scorer._games.contract import Count, Game
from scorer._games.explanation import Explanation, Term
from scorer._io import options
from scorer._judge.amend import amended
from scorer._judge.verdict import judge
from scorer._model.field import LETTERS, NUMERALS, Field, Kind
from scorer._referee.entry import Entry
from scorer._referee.exports import matches_csv
from scorer._referee.standings import Result, standings
from scorer._report import terminal

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


class HighestDigit(Game):
    name = title = "highest"
    sheets, players, rules = ("record",), LETTERS, {}

    def list_fields(self):
        return [Field(f"{player}.digit", Kind.DIGIT, "record", "digit", NUMERALS) for player in self.players]

    def count(self, reading, coverage):
        totals = {player: int(reading.get(f"{player}.digit", 0)) for player in self.players}
        return Count(totals, self.leader(totals), [], 0.0)

    def explain(self, reading, coverage):
        totals = self.count(reading, coverage).totals
        return Explanation({player: [Term("Digit", n, str(n), {})] for player, n in totals.items()}, [], {})


@pytest.fixture
def ruling(monkeypatch):
    monkeypatch.setattr(registry, "GAMES", (*registry.GAMES, HighestDigit))
    monkeypatch.setattr(registry, "NAMES", (*registry.NAMES, HighestDigit.name))
    record = HighestDigit().record({f"{player}.digit": digit for player, digit in zip(LETTERS, "12349670")})
    return judge(amended(record, options.parse(names=NAMES)))


def test_eight_players_get_a_ruling(ruling):
    assert ruling.verdict.winner == "E"
    assert ruling.verdict.headline.startswith("Ed wins")
    assert all(name in terminal.render(ruling, colour=False) for name in NAMES)


def test_eight_players_enter_the_standings_and_the_results(ruling):
    results = [Result.of(Entry(name="1", match=ruling.match))]
    assert [(row.name, row.won, row.lost) for row in standings(results)][:2] == [("Ed", 1, 0), ("Gus", 0, 1)]
    assert matches_csv(results).decode().splitlines()[1] == f"1,highest,{','.join(NAMES)},1,2,3,4,9,6,7,0,E,clean"
