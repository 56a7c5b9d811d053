"""The reading, on made-up network outputs: so much doubt in, such a reading and such questions out."""

import pytest

from scorer._games import registry
from scorer._games.split_fit.offers import HOUSE
from scorer._infer import questions
from scorer._infer.evidence import Evidence
from scorer._infer.habits import Answers, Explanations
from scorer._model.field import Coverage
from tests.helpers import board, stored

MARGIN = 3.0
LEGAL = board("A.g1", "1111.. 222... 2..... ..77.. ..77..")


def search(name, clear, doubts, unseen=(), fixed=None, offers=HOUSE, wider=0):
    entry = registry.find(name)
    game = entry(entry.setup_in({"offers": offers}))
    costs = {field.id: {clear.get(field.id, ""): 0.0} for field in game.fields.values() if field.values} | doubts
    evidence, answers = Evidence(costs, set(unseen), set()), Answers(fixed or {})
    reach = MARGIN + wider + questions.ONCE_ASKING
    found = Explanations(game, Coverage(entry.sheets, game.boards), evidence, answers, reach).find([], [])
    return questions.inference(found, evidence, answers, MARGIN, dict.fromkeys(game.unsummed(clear), wider))


@pytest.mark.parametrize(
    ("cost", "value", "asked"),
    [(0.5, "1", False), (3, "1", False), (8.5, "1", True), (13, "6", True), (15, "6", False)],
)
def test_a_doubtful_digit_is_settled_by_its_piece_and_a_clear_one_stands(cost, value, asked):
    outcome = search("split-fit", LEGAL, {"A.g1.A4": {"6": 0.0, "1": cost}})
    assert (outcome.fields["A.g1.A4"], "A.g1.A4" in outcome.unsure) == (value, asked)
    assert not asked or outcome.unsure["A.g1.A4"][0] == value


def test_doubt_that_changes_nothing_is_not_asked():
    assert search("split-fit", LEGAL, {"A.total.1": {"3": 0.6, "8": 0.8}}).unsure == {}


def test_a_field_that_cannot_be_seen_is_always_asked():
    outcome = search("split-fit", LEGAL, {"B.g2.F6": {"": 1.0, "5": 1.0}}, unseen=["B.g2.F6"])
    assert (list(outcome.unsure), outcome.unsure["B.g2.F6"][:2]) == (["B.g2.F6"], ["", "5"])


def test_beside_one_covered_cell_only_the_doubts_that_turn_on_it_are_asked():
    covered = {"A.g1.A5": dict.fromkeys(["", *"12345678"], 2.0)}
    doubts = {"A.g1.A1": {"1": 0.1, "": 2.0}, "A.g1.D3": {"7": 0.1, "9": 2.0}}
    assert search("split-fit", LEGAL, covered | doubts, covered).unsure.keys() == {"A.g1.A5", "A.g1.A1"}


def test_a_covered_total_brings_no_other_question():
    doubts = {"A.total.1": {"": 1.0, "5": 1.0}, "A.total.2": {"3": 0.6, "8": 0.8}}
    assert search("split-fit", LEGAL, doubts, ["A.total.1"]).unsure.keys() == {"A.total.1"}


def test_the_rules_say_nothing_about_a_board_that_is_no_game():
    sudoku = board("A.g1", "136427 592318 487956 341682 258793 679541")
    doubts = {field: {value: 0.0, str(int(value) % 8 + 1): 4.0} for field, value in sudoku.items()}
    assert search("split-fit", {}, doubts).fields == sudoku


def test_an_answer_is_evidence_for_the_other_fields():
    fields = stored("shapes")["fields"] | {"A.square": "3"}
    doubts = {"A.circle": {"1": 0.6, "2": 0.8}, "A.triangle": {"2": 0.6, "1": 0.8}}
    first = search("shapes", fields, doubts)
    assert (first.unsure, first.settles) == ({"A.circle": ["1", "2"]}, {"A.circle": {"2": {"A.triangle": "1"}}})
    answered = search("shapes", fields, doubts, fixed={"A.circle": "2"})
    assert (answered.fields["A.triangle"], answered.unsure) == ("1", {})


@pytest.mark.parametrize(("trace", "asked"), [({"line": 3.0}, True), ({}, False)])
def test_a_faint_segment_that_would_clear_a_foul_is_asked_and_an_absent_one_is_not(trace, asked):
    fields = {"cut.A1-B1": "line", "cut.A2-B2": "line"}
    assert ("cut.A2-A3" in search("kingdom", fields, {"cut.A2-A3": {"": 0.0} | trace}).unsure) == asked


def test_a_scribble_is_not_silently_taken_for_a_blank_to_clear_a_foul():
    outcome = search("split-fit", LEGAL, {"A.g1.F6": {"#": 0.1, "": 3.0}})
    assert set(outcome.unsure["A.g1.F6"]) == {"#", ""}


def test_a_clear_extra_village_is_one_slip_and_needs_no_question():
    fields = stored("kingdom")["fields"]
    box = next(box for n in "1234" if (box := f"A.village.{n}") not in fields)
    outcome = search("kingdom", fields, {box: {"x": 0.0, "": 10.0}})
    assert (outcome.fields.get(box), outcome.unsure) == ("x", {})


def test_a_firm_stray_digit_is_not_silently_taken_for_a_struck_out_one():
    assert "A.g1.F6" in search("split-fit", LEGAL, {"A.g1.F6": {"7": 0.0, "": 3.0}}).unsure


def test_a_clear_extra_city_is_one_slip_however_many_rows_it_leaves_unpaid():
    fields = stored("kingdom")["fields"]
    for box in (box for player in "AB" for n in "12345" if (box := f"{player}.city{n}.built") not in fields):
        outcome = search("kingdom", fields, {box: {"x": 0.0, "": 8.8}})
        assert (outcome.fields.get(box), outcome.unsure) == ("x", {})


def test_a_whole_piece_under_the_wrong_number_is_no_foul():
    others = board("A.g1", "88.... 88....") | board("A.g2", "888... 8.....")
    doubts = {field: {"8": 0.3, "6": 1.3} for field in ("B.g1.A1", "B.g1.A2")}
    doubts |= {field: {"1": 0.5, "6": 1.1, "8": 1.5} for field in ("B.g1.A3", "B.g1.A4")}
    outcome = search("split-fit", others, doubts, offers=None)
    assert (outcome.fields, outcome.unsure) == (others | board("B.g1", "6666.."), {})


def test_an_unclear_mark_that_a_foul_rests_on_is_asked_though_no_reading_of_it_clears_the_foul():
    fields = board("A.g1", "111... 222... 2..... ...... .....1")
    outcome = search("split-fit", fields, {"A.g1.E6": {"1": 0.5, "2": 0.9}})
    assert (outcome.fields, outcome.unsure) == (fields, {"A.g1.E6": ["1", "2"]})


def test_a_doubtful_digit_is_not_taken_for_shading_to_spare_a_foul():
    fields = board("A.g1", "1111..") | board("B.g1", "1111..")
    outcome = search("split-fit", fields, {"B.g1.A4": {"1": 0.2, "#": 2.0}})
    assert outcome.fields == fields


def test_the_least_plain_box_of_a_wrong_sum_is_asked_with_the_other_questions():
    fields = {f"{player}.round.1": "4" for player in "AB"} | {"A.total": "5", "B.total": "4"}
    written_over = {"A.round.1": {"4": 0.03, "9": 3.6}}
    covered = {"B.round.1": {"4": 1.0, "5": 1.0}}
    assert search("rounds", fields, written_over).unsure == {}
    assert "A.round.1" in search("rounds", fields, written_over | covered, covered).unsure


def test_the_wider_margin_is_only_for_numbers_that_no_written_sum_checks():
    card = {"A.round.1": "4", "B.round.1": "4", "B.total": "4"}
    doubts = {"A.round.1": {"4": 0.0, "9": MARGIN + 1}, "B.round.1": {"4": 0.0, "5": MARGIN - 0.5}}
    assert search("rounds", card, doubts).unsure == {}
    assert search("rounds", card, doubts, wider=1.5).unsure.keys() == {"A.round.1"}


def test_an_unsummed_number_is_asked_where_only_a_foul_speaks_against_its_other_value():
    card = {f"{player}.hole.{number}": "5" for player in "AB" for number in range(1, 19)} | {"B.total": "90"}
    doubts = {f"{player}.hole.1": {"5": 0.2, "9": 1.8} for player in "AB"}
    assert search("mini-golf", card, doubts).unsure.keys() == {"A.hole.1"}
