import re
from itertools import permutations, product

import pytest

from scorer._games.shapes.game import SHAPES, Shapes
from scorer._model.field import Coverage
from tests.helpers import fouls, notes, verdict


def numbers(prefix, values):
    return {f"{prefix}.{shape}": str(value) for shape, value in zip(SHAPES, values)}


def played(number, divider, first, took):
    piles = numbers(f"r{number}.pile1", first) | numbers(f"r{number}.pile2", [4 - n for n in first])
    return piles | {f"r{number}.divider.{divider}": "x", f"r{number}.took.pile{took}": "x"}


VALUES = numbers("A", (3, 2, 1)) | numbers("B", (1, 2, 3))
MATCH = VALUES | played(1, "A", (2, 1, 3), 1) | played(2, "B", (4, 0, 1), 1)


def test_every_split_with_every_pair_of_values():
    game, seen = Shapes(None), Coverage(("record",))
    for a, b, pile in product(permutations((1, 2, 3)), permutations((1, 2, 3)), product(range(5), repeat=3)):
        fields = numbers("A", a) | numbers("B", b) | played(1, "A", pile, 1) | played(2, "B", (1, 1, 1), 2)
        count = game.count(fields, seen)
        to_a, to_b = (sum(n * value for n, value in zip(pile, values)) for values in (a, b))
        assert count.totals == {"A": 24 - to_a + 18, "B": to_b + 6}
        expected = ["empty-pile"] * (sum(pile) in (0, 12)) + ["worse-pile"] * (to_b < 12)
        assert [issue.code for issue in count.issues] == expected


def test_a_round_is_shown_as_a_sum():
    result = verdict("shapes", VALUES | played(1, "B", (2, 1, 3), 1))
    assert (result.breakdown["A"][0].working, result.totals["A"]) == (
        "2 circles × 3 + 1 triangle × 2 + 3 squares × 1",
        11,
    )


@pytest.mark.parametrize(
    ("change", "expected", "totals", "winner"),
    [
        ({}, [], (26, 30), "B"),
        ({"r2.divider.B": ""}, [], (26, 30), "B"),
        ({"r1.took.pile2": "spent"}, [], (26, 30), "B"),
        ({"r2.pile1.triangle": ""}, [], (26, 30), "B"),
        ({"A.square": ""}, [("bad-values", "A")], (24, 30), "B"),
        ({"r2.pile2.square": "1"}, [("bad-split", "B")], (26, 24), "A"),
        ({"r2.divider.B": "", "r2.divider.A": "x"}, [("no-swap", None)], (24, 20), "A"),
        ({"r1.took.pile2": "x"}, [("no-choice", None)], (13, 17), None),
        ({"r1.divider.B": "x", "r2.divider.B": ""}, [("no-choice", None)] * 2, (0, 0), None),
        ({"r1.divider.B": "x", "r1.pile1.circle": "3"}, [("bad-split", None), ("no-choice", None)], (13, 17), None),
    ],
)
def test_findings(change, expected, totals, winner):
    result = verdict("shapes", MATCH | change)
    assert (fouls(result), tuple(result.totals.values()), result.winner) == (expected, totals, winner)


@pytest.mark.parametrize("spoilt", [{"r2.pile2.square": "1"}, numbers("r2.pile2", (0, 0, 0))])
def test_a_spoilt_round_is_lost_to_its_divider_alone(spoilt):
    result = verdict("shapes", MATCH | spoilt)
    assert (result.without_fouls.totals, result.winner) == ({"A": 13 + 13, "B": 13}, "A")


@pytest.mark.parametrize(("values", "points"), [((3, 3, 3), 22), ((1, 1, 1), 13), ((0, 0, 9), 22)])
def test_bad_values_give_the_least_of_the_written_and_the_legal_totals(values, points):
    """B holds 2 circles, 5 triangles and 6 squares."""
    result = verdict("shapes", MATCH | numbers("B", values))
    assert result.without_fouls.totals == {"A": 26, "B": points}


@pytest.mark.parametrize("fields", [{}, VALUES | played(1, "A", (2, 1, 3), 1)])
def test_what_is_missing_is_said(fields):
    result = verdict("shapes", fields)
    assert (fouls(result), notes(result), result.winner) == ([], ["unfinished"], None)
    assert "missing" in result.findings[0].message


@pytest.mark.parametrize("boxes", [{"r1.took.pile1": ""}, {"r1.took.pile2": "x"}])
@pytest.mark.parametrize("flags", [[], ["--waive", "no-choice"], ["--waive", "all"]])
def test_a_missing_choice_offers_the_way_on_waived_or_not(cli, match_file, boxes, flags):
    path = match_file("shapes", MATCH | boxes)
    result = cli("score", path, *flags)
    assert result.code == (0 if flags else 3)
    assert "No winner yet" in result.out and "say which pile was taken" in result.out
    fixes = re.search(r"Pile 1: (.*)", result.out)[1].split()
    answered = cli("score", path, "--json", *fixes)
    assert (answered.code, answered.json["verdict"]["winner"]) == (0, "B")
