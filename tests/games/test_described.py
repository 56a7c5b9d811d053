"""The rules of games that a file describes."""

import re

import numpy as np
import pytest

from calibration.play import cards
from scorer._games import registry, shipped
from scorer._judge.verdict import judge
from scorer._report import html, terminal
from tests.cards import CROQUET, column, game
from tests.helpers import fouls, notes, ruling, verdict

THREE = column("A", "3 2 4 1", hedge_1="x") | column("B", "2 2 2 5") | column("D", "7 7 7 7", gift=3)


def croquet(fields, text=CROQUET, **keys):
    return verdict("croquet", fields, description=text, **keys)


def finding(result, code):
    (found,) = (one for one in result.findings if one.code == code)
    return found


def test_the_lowest_total_wins_among_those_who_wrote_something():
    result = croquet(THREE)
    assert (result.totals, result.winner, result.status) == ({"A": 12, "B": 11, "D": 25}, "B", "clean")
    assert list(result.ranking.items()) == [("B", 1), ("A", 2), ("D", 3)]
    assert result.headline.startswith("B wins, 11 to 12.")


def test_a_tie_says_who_shares_first_place():
    result = croquet(THREE | column("A", "3 2 3 1"))
    assert (result.winner, result.ranking) == ("tie", {"A": 1, "B": 1, "D": 3})
    assert result.headline.startswith("It is a tie, 11 each for A and B.")


def test_one_player_alone_gets_a_score():
    result = croquet(column("C", "1 2 3 4"))
    assert (result.totals, result.winner, result.headline[:12]) == ({"C": 10}, "C", "C scores 10.")


@pytest.mark.parametrize(
    ("fields", "text"), [({}, CROQUET), (column("A", "1 2 3 4"), CROQUET.replace("[1, 5]", "[2, 5]"))]
)
def test_too_few_players_have_no_winner(fields, text):
    result = croquet(fields, text)
    assert (result.winner, notes(result)) == (None, ["unfinished"])


def test_a_blank_number_leaves_no_winner_until_the_game_is_called_over():
    fields = THREE | column("C", "1 . 1 1")
    result, unfinished = croquet(fields), finding(croquet(fields), "unfinished")
    assert (result.winner, result.ranking, result.totals["C"]) == (None, {}, 3)
    assert (unfinished.player, unfinished.fields) == ("C", ["C.hoop.2"])
    assert croquet(fields, final=True).winner == "C"


@pytest.mark.parametrize(
    ("own", "code", "fields"),
    [
        (column("C", "1 0 1 1"), "not-allowed", ["C.hoop.2"]),
        (column("C", "1 1 1 1", hedge_2="x"), "dry-ace", [*column("C", "1 1 1 1"), "C.hedge.1", "C.hedge.2"]),
    ],
)
def test_a_foul_keeps_its_total_and_ranks_last(own, code, fields):
    result = croquet(THREE | own)
    assert (fouls(result), finding(result, code).fields) == ([(code, "C")], fields)
    assert (result.winner, list(result.ranking)) == ("B", ["B", "A", "D", "C"])
    assert (result.without_fouls.totals, result.without_fouls.winner) == (result.totals, "B")
    assert "B wins with 11, the best total without a foul." in result.headline
    assert croquet(THREE | own, fouls="forfeit").winner == "B"
    assert croquet(THREE | own, fouls="count").winner == "C"
    assert croquet(THREE | own, waived=[finding(result, code).key]).winner == "C"


def test_when_all_have_a_foul_the_totals_decide():
    assert croquet(column("A", "9 1 1 1") | column("B", "8 1 1 1")).winner == "B"


@pytest.mark.parametrize(
    ("written", "wrong"),
    [
        ({"strokes": 10, "total": 12}, []),
        ({"strokes": 6}, [["A.strokes", "A.hoop.3"]]),
        ({"strokes": 13}, [["A.strokes", "A.hoop.1"]]),
        ({"strokes": 6, "total": 8}, [["A.strokes", "A.hoop.3"], ["A.total", "A.strokes"]]),
        ({"strokes": 10, "total": 10}, [["A.total", "A.hedge.1"]]),
        ({"total": 10}, [["A.total"]]),  # hoop 2 or the hedge
        ({"total": 40}, [["A.total"]]),
    ],
)
def test_a_wrong_sum_is_located(written, wrong):
    result = croquet(THREE | column("A", "", **written))
    assert [(one.code, one.player, one.fields) for one in result.findings] == [("miscount", "A", f) for f in wrong]
    assert [one.heading for one in result.differences] == [one.message for one in result.findings]
    assert (result.status, result.winner) == ("clean", "B")


def test_the_cause_of_a_wrong_sum_names_the_box():
    (difference,) = croquet(THREE | {"A.strokes": "6"}).differences
    assert difference.heading == "A wrote 6 for Strokes, and the count is 10."
    assert [line.text for line in difference.lines] == ["Possibly: A box was left out. Look at Hoop 3."]


def test_a_sum_that_has_no_value_gives_no_total():
    text = CROQUET.replace("strokes + 2", "[0, 5][gift] + 2")
    result = croquet(THREE, text)
    assert (result.totals, result.winner, finding(result, "unworkable").player) == ({"A": 2, "B": 0}, None, "D")


@pytest.mark.parametrize(
    ("typed", "value"), [("+3", "3"), ("007", "7"), ("−12", "-12"), ("-", "0"), ("X", "0"), (" 9 9 ", "99"), (4, "4")]
)
def test_a_number_may_be_typed_as_it_is_written(typed, value):
    assert ruling("rounds", {"a.round.1": typed}).match.fields == {"A.round.1": value}


@pytest.mark.parametrize("typed", ["1000", "-100", "1.5", "two", "1+2"])
def test_other_text_is_no_number(cli, match_file, typed):
    result = cli("score", match_file("rounds", {}), "--fix", f"A.round.1={typed}")
    assert (result.code, "a whole number from -99 to 999" in result.err) == (2, True)


def test_a_claim_may_be_negative_or_large(cli, match_file):
    path = match_file("rounds", {"A.round.1": -5, "B.round.1": 999, "B.round.2": 999})
    assert cli("score", path, "--claim", "A=-5,B=1998").out.count("and that is right") == 2


def test_yatzy_gives_its_bonus_from_63():
    upper = dict(zip(["ones", "twos", "threes", "fours", "fives", "sixes"], range(3, 19, 3)))
    fields = {f"{player}.{key}": points for player in "AB" for key, points in upper.items()}
    assert verdict("yatzy", fields | {"B.ones": 2, "B.yatzy": 50}).totals == {"A": 113, "B": 112}


@pytest.mark.parametrize("rules", [*(registry.find(name)() for name in shipped.NAMES), game()], ids=lambda g: g.name)
def test_the_parts_of_each_total_add_up_to_it(rules):
    for seed in range(8):
        result = judge(cards.play(rules, 1 + seed % 5, np.random.default_rng(seed))).verdict
        assert {player: sum(part.points for part in own) for player, own in result.breakdown.items()} == result.totals
        for part in (part for own in result.breakdown.values() for part in own if part.working):
            assert eval(part.working.replace("−", "-").replace("×", "*")) == part.points


def test_an_earlier_card_shows_a_changed_number_and_not_a_changed_sum():
    earlier = {"format": 1, "game": "croquet", "description": CROQUET}
    earlier["fields"] = column("A", "3 2", strokes=5) | column("B", "2 6")
    result = croquet(THREE | {"A.strokes": "10"}, since=earlier)
    assert (fouls(result), finding(result, "altered").fields, result.winner) == ([("altered", "B")], ["B.hoop.2"], "A")


def test_the_text_of_a_file_stays_text():
    odd = "{x} %s <i>&amp;\\u001b[31m"
    text = re.sub('(title|label|rule) = ".*"', lambda found: f'{found[1]} = "{odd}"', CROQUET)
    judged = ruling("croquet", THREE | column("C", "1 1 1 1", hedge_1="x", total=1), description=text)
    shown, report = terminal.render(judged, colour=False, details=True), html.report(judged, {})
    assert "{x} %s <i>&amp;" in shown and "\x1b" not in shown
    assert "{x} %s &lt;i&gt;&amp;amp;" in report and "<i>" not in report
