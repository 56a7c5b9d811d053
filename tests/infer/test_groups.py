"""Like marks, on made-up network outputs: one question for a group, and what its answer settles."""

import numpy as np
import pytest

from scorer._games import registry
from scorer._games.split_fit.offers import HOUSE
from scorer._infer import questions
from scorer._infer.evidence import Evidence, from_candidates
from scorer._infer.fitted import Likeness
from scorer._infer.groups import groups_of, with_fellows
from scorer._infer.habits import Answers, Explanations
from scorer._model.field import Coverage, Kind, with_changes
from scorer._recognise.classes import OUTPUTS, UNKNOWN, VOID
from scorer._recognise.networks import Candidates
from tests.helpers import board
from tests.infer.test_habits import played

MARGIN = 3.5


def infer(name, fields, marks, answers=None, asked=True, mistaken=()):
    """`marks` gives some fields the chances of their classes, and a shape. The others plainly hold their value."""
    entry = registry.find(name)
    game = entry(entry.setup_in({"offers": HOUSE}))
    plain = {f.id: {fields.get(f.id, ""): 0.0} for f in game.fields.values() if f.values}
    evidence, groups = Evidence(plain, set(), set()), []
    for sheet, kind in sorted({(game.fields[field].sheet, game.fields[field].kind) for field in marks}):
        ids = [f.id for f in game.fields.values() if (f.sheet, f.kind) == (sheet, kind)]
        seen = [marks.get(field, ({fields.get(field, ""): 1}, fields.get(field, ""))) for field in ids]
        classes, shapes = OUTPUTS["digits" if kind == Kind.DIGIT else "marks"].classes, [shape for _, shape in seen]
        chances = np.array([[own.get(name, 1e-9) for name in classes] for own, _ in seen])
        embeddings = np.array([[shape == other for other in sorted(set(shapes))] for shape in shapes], float)
        candidates = Candidates(ids, classes, chances, np.zeros(0), embeddings, np.ones(len(ids)))
        evidence = evidence.joined(own := from_candidates(candidates, game.fields))
        groups += groups_of(candidates, own, Likeness(30, 0.5), game)
    evidence, answers = with_fellows(evidence, groups, game), answers or {}
    said = Answers(answers, set(answers) if asked else set(), set() if asked else set(answers), set(mistaken))
    found = Explanations(game, Coverage(game.sheets, game.boards), evidence, said, MARGIN + 1).find([], groups)
    return questions.inference(found, evidence, said, MARGIN, {})


def assert_one_question_settles(name, truth, marks):
    """With the photos, and by what a match file keeps."""
    first = infer(name, truth, marks)
    ((field, values),) = first.unsure.items()
    answer = truth.get(field, "")
    assert answer in values
    answered = infer(name, truth, marks, {field: answer})
    assert (answered.fields, answered.unsure) == (truth, {})
    assert with_changes(first.fields, [(field, answer), *first.settles[field][answer].items()]) == truth


def leftovers(fields):
    cells = (f"A.g{game}.{row}{column}" for game in "12" for row in "ABCDEF" for column in "123456")
    return [cell for cell in cells if cell not in fields]


def test_an_unknown_mark_in_many_boxes_is_one_question():
    truth = played("kingdom")
    marks = {field: ({UNKNOWN: 1}, "star") for field, value in truth.items() if field[0] == "A" and value == "x"}
    assert_one_question_settles("kingdom", truth, marks)


def test_a_lone_unknown_mark_is_asked_even_where_the_rules_know_its_value():
    truth = played("shapes")
    assert infer("shapes", truth, {"A.circle": ({UNKNOWN: 1}, "star")}).unsure.keys() == {"A.circle"}


def test_plain_marks_with_a_meaning_of_the_writers_own_are_one_question():
    """A slash is what is gained, and a cross what is spent. The buildings are crossed as usual."""
    truth = played("kingdom")
    resources = [f for f in truth if f.startswith(("A.grain", "A.wood", "A.stone", "A.horse", "A.gem"))]
    marks = {field: ({"x": 1}, "slash" if truth[field] == "x" else "x") for field in resources}
    assert_one_question_settles("kingdom", truth, marks)


def test_slashes_in_leftover_cells_do_not_end_as_ones():
    truth = played("split-fit")
    assert_one_question_settles("split-fit", truth, dict.fromkeys(leftovers(truth), ({"1": 1}, "slash")))


def test_an_answer_that_denies_a_habit_leaves_the_marks_as_they_look():
    truth = played("split-fit")
    marks = dict.fromkeys(leftovers(truth), ({"1": 1}, "slash"))
    (field,) = infer("split-fit", truth, marks).unsure
    assert infer("split-fit", truth, marks, {field: "1"}).fields.items() >= dict.fromkeys(marks, "1").items()


def test_a_writer_whose_1_looks_like_a_7_is_doubted_once_and_not_four_times():
    truth = board("A.g1", "1111.. 222... 2..... ..77.. ..77..")
    ones = [field for field, value in truth.items() if value == "1"]
    alike = infer("split-fit", truth, dict.fromkeys(ones, ({"7": 0.99, "1": 0.01}, "hook")))
    assert (alike.fields, alike.unsure) == (truth, {})


@pytest.mark.parametrize("answers", [1, 2])
def test_corrections_that_nobody_asked_for_never_turn_plain_like_marks_unasked(answers):
    truth = played("split-fit")
    fives = [field for field, value in truth.items() if field[0] == "A" and value == "5"]
    fixes = dict.fromkeys(fives[:answers], "")
    outcome = infer("split-fit", truth, {fives[0]: ({"5": 1}, "5")}, fixes, asked=False)
    assert outcome.fields == with_changes(truth, fixes.items()) or (answers > 1 and len(outcome.unsure) == 1)


def test_a_foul_that_rests_on_an_erased_mark_is_asked_and_one_on_bare_paper_is_not():
    short = board("A.g1", "111... 222... 2.....")
    assert infer("split-fit", short, {"A.g1.A4": ({VOID: 1}, "ghost")}).unsure.keys() == {"A.g1.A4"}
    assert infer("split-fit", short, {"A.g1.A4": ({"": 1}, "")}).unsure == {}


def test_a_lone_scrawl_is_left_to_the_rules_where_they_tell_its_value():
    scrawl = {UNKNOWN: 0.9, "7": 0.1}, "scrawl"
    truth = board("A.g1", "1111.. 222... 2.....")
    assert infer("split-fit", truth, {"A.g1.A2": scrawl})[:2] == (truth, {})


def test_unlike_signs_in_boxes_are_one_question_while_no_foul_rests_on_them():
    truth = played("kingdom")
    gains = [field for field, value in truth.items() if field.startswith(("A.grain", "A.control")) and value == "x"]
    assert_one_question_settles("kingdom", truth, {field: ({UNKNOWN: 1}, field) for field in gains})


def test_a_pair_of_like_signs_is_no_proof_that_both_mean_the_same():
    truth = played("shapes")
    boxes = [f"r{number}.took.pile{pile}" for number in (1, 2) for pile in (1, 2)]
    marks = {box: ({UNKNOWN: 1}, "AB"[(box in truth) == (box[1] == "1")]) for box in boxes}
    assert {box[:2] for box in infer("shapes", truth, marks).unsure} == {"r1", "r2"}
