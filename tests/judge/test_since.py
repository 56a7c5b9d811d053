import json
import random
from contextlib import suppress
from itertools import pairwise

import numpy as np
import pytest

from calibration.play import kingdom
from calibration.play.deal import deal
from scorer import InputError
from scorer._games import registry
from scorer._judge.amend import amended
from scorer._judge.verdict import judge
from scorer._model.field import with_changes
from scorer._model.match import updated
from scorer._model.said import Said
from tests.helpers import GAMES, HOUSE_OFFERS, board, fouls, stored, verdict

ROUNDS = 100
EARLIER = board("A.g1", "1111") | board("B.g1", "11 11")
LATER = EARLIER | board("A.g1", ". 222 2") | board("B.g1", "..222 ...2")
MOVED = {f: v for f, v in LATER.items() if f != "A.g1.A1"} | {"A.g1.A5": "1"}
GEM_PAID = {"B.city1.built": "x", "B.gem.1": "spent"}


def content(fields, game="split-fit", **keys):
    return {"format": 1, "game": game, "fields": fields, **keys}


def since(later, earlier, game="split-fit", now=None, **keys):
    return verdict(game, later, since=content(earlier, game, **keys), **now or {})


@pytest.fixture
def compared(cli, tmp_path):
    def run(later, earlier):
        for name, match in (("later.json", later), ("earlier.json", earlier)):
            (tmp_path / name).write_text(json.dumps(match))
        return cli("score", tmp_path / "later.json", "--since", tmp_path / "earlier.json", "--json")

    return run


def test_play_alters_nothing():
    result = since(LATER, EARLIER)
    assert fouls(result) == []
    assert [line.text for line in result.comparison] == ["No mark on the earlier sheets has been erased or moved."]


def test_a_moved_piece_is_a_foul_and_does_not_count_without_it():
    result = since(MOVED, EARLIER)
    assert (fouls(result), result.findings[0].fields) == ([("altered", "A")], ["A.g1.A1", "A.g1.A5"])
    assert (
        result.findings[0].message
        == "A, game 1, row A column 1: round 1 stood there, and has been moved to row A column 5."
    )
    assert result.without_fouls.totals == {"A": 4, "B": 8}


@pytest.mark.parametrize(
    ("before", "after", "altered"),
    [("1", "", True), ("1", "2", True), ("1+2", "2", False), ("#", "", True), ("1", "1+2", False), ("#", "1", False)],
)
def test_what_a_cell_may_become(before, after, altered):
    rest = board("A.g1", "." + before[0] * 3)
    assert (("altered", "A") in fouls(since(rest | {"A.g1.A1": after}, rest | {"A.g1.A1": before}))) == altered


def test_players_may_correct_their_own_counts():
    assert fouls(since(LATER | {"A.total.2": "8"}, EARLIER | {"A.total.2": "4", "B.sum1.2": "4"})) == []


@pytest.mark.parametrize(
    "doubt",
    [
        {"unsure": {"A.g1.A1": ["1", ""]}},
        {"confidence": {"A.g1.A1": 0.6}},
        {"unsure": {"A.g1.A2": ["1", ""]}, "settles": {"A.g1.A2": {"": {"A.g1.A1": ""}}}},
        {"doubt": "The marks are unknown."},
    ],
)
def test_what_may_be_misread_in_the_earlier_accuses_nobody(doubt):
    result = since(MOVED, EARLIER, **doubt)
    assert (fouls(result), result.status) == ([], "clean")
    assert "No mark" not in result.comparison[0].text


def test_a_sheet_that_either_lacks_is_not_compared():
    only_b = {field: value for field, value in LATER.items() if field[0] == "B"}
    assert fouls(since(only_b, EARLIER, now={"sheets": ["B"]})) == []
    assert fouls(since(MOVED, only_b, sheets=["B"])) == []


def test_the_match_file_keeps_the_earlier_reading(cli, compared, tmp_path):
    first = compared(content(MOVED, fouls="forfeit", final=True), content(EARLIER, since=content({})))
    assert (first.code, first.json["verdict"]["winner"], first.json["since"]["since"]) == (3, "B", None)
    (tmp_path / "again.json").write_text(first.out)
    assert cli("score", tmp_path / "again.json", "--json") == first
    assert cli("score", tmp_path / "again.json", "--waive", "altered").code == 0


@pytest.mark.parametrize(
    ("later", "earlier", "cause"),
    [
        (content(EARLIER), content(LATER), "later of the two"),
        (content(LATER), content({}, "shapes"), "Cut and choose shapes"),
        (content(LATER, offers=HOUSE_OFFERS), content(EARLIER, offers="A:IT " * 8), "other offers"),
        (content(board("A.g1", ". . 1111 222 2") | board("B.g1", ". . 11222 11.2")), content(LATER), "another match"),
    ],
)
def test_what_cannot_be_this_match_earlier_is_refused(compared, later, earlier, cause):
    result = compared(later, earlier)
    assert (result.code, result.out) == (5, "")
    assert "earlier.json" in result.err and cause in result.err


def test_marks_that_only_one_player_lost_are_altered(compared):
    result = compared(content({f: v for f, v in LATER.items() if f[0] == "B"}), content(LATER))
    assert result.code == 3
    assert [f["key"] for f in result.json["verdict"]["findings"][:2]] == ["altered:A:A.g1-1", "altered:A:A.g1-2"]


def test_a_file_with_another_game_inside_is_refused(cli, match_file):
    result = cli("score", match_file("shapes", {}, since=content(EARLIER)))
    assert result.code == 5 and "match.json: since" in result.err


@pytest.mark.parametrize(
    ("before", "after", "charged"),
    [
        ({"A.circle": "1"}, {"A.circle": "3"}, ["A"]),
        ({"r1.pile1.circle": "1"}, {"r1.pile1.circle": "2"}, ["B"]),
        ({"r1.took.pile1": "x"}, {"r1.took.pile2": "x"}, ["A"]),
        ({"r1.took.pile1": "x"}, {"r1.took.pile1": "spent"}, []),
        ({"r1.pile1.circle": "0"}, {}, []),
    ],
)
def test_in_shapes_the_piles_are_the_dividers_and_the_choice_is_the_choosers(before, after, charged):
    result = since(after | {"r1.divider.B": "x"}, before | {"r1.divider.B": "x"}, "shapes")
    assert [player for code, player in fouls(result) if code == "altered"] == charged


@pytest.mark.parametrize(
    ("before", "after", "charged"),
    [
        ({"A.grain.1": "x"}, {"A.grain.1": "spent"}, []),
        ({"A.grain.1": "spent"}, {"A.grain.1": "x"}, ["A"]),
        (GEM_PAID | {"B.city1.gem.1": "x"}, GEM_PAID | {"B.city2.gem.1": "x"}, ["B"]),
        ({"B.control.1": "spent"}, {}, []),
        ({"map.A1": "A"}, {"map.A1": "B"}, ["A"]),
        ({"map.A1": "x"}, {}, [None]),
        ({"cut.A1-A2": "line", "cut.A1-B1": "line"}, {}, [None]),
    ],
)
def test_in_the_kingdom_a_mark_is_its_owners_and_a_cut_nobodys(before, after, charged):
    assert [player for code, player in fouls(since(after, before, "kingdom")) if code == "altered"] == charged


@pytest.mark.parametrize("game", GAMES)
def test_a_match_against_itself_is_judged_as_without(game):
    match = stored(game)
    assert verdict(**match | {"since": match}).findings == verdict(**match).findings


@pytest.mark.parametrize("game", GAMES)
def test_any_two_readings_are_ruled_on_or_refused(game):
    """And each finding has a key of its own, with fields that exist."""
    rng, rules, judged = random.Random(1), registry.find(game)(), 0
    fields = [field for field in rules.fields.values() if field.values]
    states = [deal(game, np.random.default_rng(0)).fields] * 2
    if game == "kingdom":
        states = [position.reading() for position in kingdom.positions(None, np.random.default_rng(0))]
    for _ in range(ROUNDS):
        earlier, later = (
            rules.record(
                with_changes(state, [(f.id, rng.choice(f.values)) for f in rng.sample(fields, rng.randrange(4))])
            )
            for state in rng.choice(list(pairwise(states)))
        )
        with suppress(InputError):
            findings = judge(amended(updated(later, since=earlier, fouls="remove"), Said())).verdict.findings
            assert len({finding.key for finding in findings}) == len(findings)
            assert all(field in rules.fields for finding in findings for field in finding.fields)
            judged += 1
    assert judged > ROUNDS / 2


def test_changed_counts_are_named():
    findings = since({"r1.pile2.square": "3"}, {"r1.pile2.square": "1"}, "shapes").findings
    (altered,) = (finding for finding in findings if finding.code == "altered")
    assert altered.message.endswith("For squares in pile 2, 1 became 3.")


def test_a_mark_in_any_of_several_earlier_match_files_must_last(cli, tmp_path):
    a, b = ({field: value for field, value in EARLIER.items() if field[0] == player} for player in "AB")
    files = {"a": content(a, sheets=["A"]), "b": content(b, sheets=["B"]), "c": content({}, "shapes")}
    for name, match in (files | {"now": content(MOVED)}).items():
        (tmp_path / name).write_text(json.dumps(match))
    first = cli("score", tmp_path / "now", "--since", tmp_path / "a", "--since", tmp_path / "b", "--json")
    assert (first.code, first.json["since"]["fields"]) == (3, EARLIER)
    (tmp_path / "again").write_text(first.out)
    assert cli("score", tmp_path / "again", "--json") == first
    assert cli("score", tmp_path / "now", "--since", tmp_path / "a", "--since", tmp_path / "c").code == 5
