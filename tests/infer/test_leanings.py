"""Marks that all lean one way, though nothing tells them from the others by their likeness."""

import math

from tests.helpers import board
from tests.infer.test_groups import assert_one_question_settles, infer
from tests.infer.test_habits import played


def looking(value, other, gap):
    """A mark of the same shape as all those of its `value`."""
    return {value: 1, other: math.exp(-gap)}, value


def lightly_paid(truth):
    """Each of A's payments passes for a gain, though less plainly than the gains do."""
    own = [field for field in truth if field.startswith(("A.grain", "A.wood", "A.stone", "A.horse", "A.gem"))]
    return {f: looking("x", "spent", (6 if truth[f] == "spent" else 12) + i % 3 / 2) for i, f in enumerate(own)}


def test_payments_that_pass_for_gains_are_one_question():
    truth = played("kingdom")
    assert_one_question_settles("kingdom", truth, lightly_paid(truth))


def test_ones_that_pass_for_twos_convict_nobody():
    truth = board("A.g1", "1111.. 222... 2..... 33.... .33...")
    marks = {f: looking("2", "1", 7 if value == "1" else 14) for f, value in truth.items() if value in "12"}
    assert_one_question_settles("split-fit", truth, marks)


def test_a_leaning_that_the_rules_do_not_need_is_no_question():
    truth = board("A.g1", "1111.. 222... 2..... 33.... .33...")
    marks = {f: looking("2", "1", 2.8 if value == "1" else 14) for f, value in truth.items() if value in "12"}
    assert infer("split-fit", truth, marks)[:2] == (truth, {})


def test_a_player_who_did_not_pay_is_not_let_off():
    truth = played("kingdom")
    marks = lightly_paid(truth)
    (field,) = infer("kingdom", truth, marks).unsure
    after = infer("kingdom", truth, marks, {field: "x"})
    assert after.unsure or after.fields.items() >= dict.fromkeys(marks, "x").items()


def test_bare_paper_leans_nowhere():
    truth = {field: value for field, value in played("shapes").items() if "took" not in field and "div" not in field}
    boxes = [f"r{n}.{box}" for n in (1, 2) for box in ("took.pile1", "took.pile2", "divider.A", "divider.B")]
    marks = {box: looking("", "x", 9.5 if box[-1] in "1A" else 14) for box in boxes}
    outcome = infer("shapes", truth, marks)
    assert outcome.fields.keys() - outcome.unsure.keys() <= truth.keys()


def test_after_two_misreads_a_foul_is_asked_mark_by_mark_and_then_stands():
    truth = board("A.g1", "111... 222... 2..... 33.... .33...")
    marks, said = {"A.g1.B1": looking("7", "2", 3), "A.g1.D1": looking("5", "3", 3)}, {"A.g1.B1": "2", "A.g1.D1": "3"}
    short = dict.fromkeys(("A.g1.A1", "A.g1.A2", "A.g1.A3"), "1")
    first = infer("split-fit", truth, marks, said, mistaken=said)
    assert (first.unsure.keys(), first.doubt) == (short.keys(), None)
    last = infer("split-fit", truth, marks, said | short, mistaken=said)
    assert (last.fields, last.unsure, last.doubt) == (truth, {}, None)
