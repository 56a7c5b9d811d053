from datetime import UTC, datetime

import pytest

from scorer._referee.standings import Result, by_game, lookalikes, series, standings


def result(a, b, winner, game="shapes", status="clean"):
    names = {player: name for player, name in (("A", a), ("B", b)) if name}
    outcome = {"game": game, "names": names, "totals": {"A": 10, "B": 1}, "winner": winner, "status": status}
    return Result(id="", started=datetime(2000, 1, 1, tzinfo=UTC), **outcome)


def test_only_settled_matches_of_named_players_count():
    results = [
        result("Bo", "Ada", "B", status="fouls"),
        result("ADA", "bo", "tie"),
        result("Cy", None, "B"),
        result("Ada", "Bo", "A", status="check"),
        result("Ada", "Bo", None),
    ]
    assert standings(results) == [("Ada", 2, 1, 1, 0, 11), ("Bo", 2, 0, 1, 1, 11), ("Cy", 1, 0, 0, 1, 10)]


def test_points_of_another_game_break_no_tie():
    results = [result("Ada", "Cy", "A"), result("Bo", "Cy", "A").but(totals={"A": 11, "B": 1})]
    tables = by_game([*results, result("Ada", "Di", "B", game="kingdom")])
    assert {game: [row.name for row in rows] for game, rows in tables.items()} == {
        "shapes": ["Bo", "Ada", "Cy"],
        "kingdom": ["Di", "Ada"],
    }


def test_a_series_ends_with_two_wins_whoever_sits_where():
    results = [
        result("Ada", "Bo", "A"),
        result("Ada", "Bo", "A", game="kingdom"),
        result("bo", "Ada", "tie"),
        result("Bo", "Ada", "A"),
        result("Bo", "Ada", "B"),
        result("Bo", "Ada", "A"),
    ]
    assert [(*one, one.winner) for one in series(results)] == [
        ("shapes", {"Ada": 2, "Bo": 1}, 1, "Ada"),
        ("kingdom", {"Ada": 1, "Bo": 0}, 0, None),
        ("shapes", {"Bo": 1, "Ada": 0}, 0, None),
    ]


@pytest.mark.parametrize("typed", ["O’Neil-Li", "O'Neil\u200b-Li", "\ufeffo\u00b4neil–li", "O'Ne\u200dil-Li\u200e"])
def test_a_name_is_one_player_however_it_was_typed(typed):
    results = [result("O'Neil-Li", "Bo", "A"), result(typed, "Bo", "A")]
    assert ([row[:2] for row in standings(results)], lookalikes(results)) == ([("O'Neil-Li", 2), ("Bo", 2)], [])


def test_names_that_differ_by_an_accent_stay_apart_with_a_warning():
    results = [result("Zoë", "Søren", "A"), result("zoe", "Bo", "A"), result("Soren", "Bo", "A")]
    assert len(standings(results)) == 5
    assert [text.partition(" differ")[0] for text in lookalikes(results)] == ["Zoë and zoe", "Søren and Soren"]
    assert len(lookalikes(results, among=results[2:])) == 1
