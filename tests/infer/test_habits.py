"""Players' own habits, from pictures of their sheets to the ruling."""

import numpy as np
import pytest

import scorer
from calibration.play.deal import deal
from calibration.simulate import marking
from calibration.simulate.filling import Players
from calibration.simulate.habits import KNOWN, Turn
from calibration.simulate.kits import blank_sheets
from calibration.simulate.paper import Paper
from calibration.simulate.strange_habits import STRANGE
from scorer._games import registry
from scorer._infer.answers import like_marks
from tests.helpers import board, fouls, notes, save, verdict

PPM = 6  # a scan at 150 dpi


def played(game):
    """A legal match with the house's setup, without the players' own counts."""
    setup = registry.find(game).kit.printed(None, None)
    fields = deal(game, np.random.default_rng(0), setup=setup).fields
    return {field: value for field, value in fields.items() if ".total." not in field and ".sum" not in field}


def photos(folder, game, fields, write, scribe="A"):
    """`write` fills some of the scribe's fields and returns them. The rest are written the usual way."""
    rng = np.random.default_rng(0)
    players = Players("drawn", rng, "ballpoint", game == "kingdom")
    players.outlines = dict.fromkeys("AB", False)
    paths = []
    for sheet, blank in blank_sheets(game, None, "a4", PPM).items():
        paper = Paper(blank.picture / np.float32(255), PPM, rng)
        rects = {place.id: place.rect for place in blank.places if sheet in (scribe, "record")}
        done = write(Turn(players.writers[scribe], paper, rects, fields))
        players.fill(paper, [place for place in blank.places if place.id not in done], fields)
        paths.append(save(folder / f"{sheet}.png", (paper.picture[:, :, 0] * 235).clip(0, 255).astype(np.uint8)))
    return paths


def shading(*boxes):
    def write(turn):
        for box in turn.rects.keys() & boxes:
            turn.writer.scribble(turn.paper, turn.rects[box], least=1)
        return boxes

    return write


@pytest.mark.parametrize(
    ("game", "habit", "remark"),
    [
        ("kingdom", "shaded-boxes", "A seems to shade boxes"),
        ("shapes", "shaded-boxes", "by shading a box"),
        ("shapes", "ringed-labels", "by ringing a label"),
        ("split-fit", "marked-leftovers", "A seems to mark every cell that is left over"),
        ("split-fit", "numbered-once", "A seems to outline each piece"),
    ],
)
def test_a_habit_is_read_as_it_is_meant_and_named_in_a_remark(tmp_path, game, habit, remark):
    fields = played(game)
    match = scorer.score(inputs := photos(tmp_path, game, fields, KNOWN[habit].write))
    if habit in ("numbered-once", "ringed-labels"):  # these writers' 1, 2 and 7 are alike, and little vouches for them
        assert {fields[field] for field in match.unsure} <= {"1", "2", "7"}
        match = scorer.score(inputs, fix={field: fields[field] for field in match.unsure})
    assert (match.verdict.status, match.verdict.totals) == ("clean", verdict(game, fields).totals)
    assert [remark in text for text in match.remarks] == [True]


@pytest.mark.parametrize("habit", ["joined-cells", "roman"])
def test_an_unknown_habit_is_doubted_and_not_blamed_on_the_photo(tmp_path, habit):
    match = scorer.score(photos(tmp_path, "split-fit", played("split-fit"), STRANGE[habit].write))
    assert (match.exit_code, match.verdict.winner, match.skipped) == (4, None, [])
    assert "doubtful-sheets" in notes(match.verdict)
    assert "own way" in match.doubt


def test_a_choice_without_a_ring_among_ringed_ones_is_asked_about(tmp_path):
    fields = played("shapes")
    forgotten = {field: value for field, value in fields.items() if not field.startswith("r2.took")}
    match = scorer.score(photos(tmp_path, "shapes", forgotten, KNOWN["ringed-labels"].write))
    assert match.unsure.keys() == {"r2.took.pile1", "r2.took.pile2"}


def test_crosses_in_only_some_of_the_leftover_cells_stand(tmp_path):
    fields = played("split-fit")
    empty = [cell for row in "ABCDEF" for column in "123456" if (cell := f"A.g1.{row}{column}") not in fields]

    def write(turn):
        for cell in turn.rects.keys() & empty[:3]:
            turn.writer.mark(turn.paper, turn.rects[cell], share=0.8)
        return empty[:3]

    match = scorer.score(photos(tmp_path, "split-fit", fields, write))
    assert [match.fields.get(cell) for cell in empty[:3]] == ["#"] * 3
    assert (fouls(match.verdict), match.remarks, match.doubt) == ([("bad-fill", "A")], [], None)


def test_blots_in_the_leftover_cells_are_blank_and_only_those_that_may_be_stickers_are_asked(tmp_path):
    fields = played("split-fit")

    def write(turn):
        cells = [cell for cell in turn.rects if cell.startswith("A.g") and cell not in fields]
        for cell in cells:
            turn.writer.scribble(turn.paper, turn.rects[cell], 0.4, least=1)
        return cells

    match = scorer.score(photos(tmp_path, "split-fit", fields, write))
    assert (match.fields, match.doubt) == (fields, None)
    assert len(match.unsure) <= 2


def test_a_scribble_beside_a_tick_is_withdrawn_and_no_habit(tmp_path):
    fields = played("shapes")
    other = next(box for pile in "12" if fields.get(box := f"r1.took.pile{pile}") != "x")
    match = scorer.score(photos(tmp_path, "shapes", fields, shading(other)))
    assert (match.fields[other], match.verdict.status, match.remarks) == ("spent", "clean", [])


@pytest.mark.parametrize(("first_row", "total", "foul"), [("11111.", 9, "wrong-count"), ("111..1", 8, "not-connected")])
def test_an_outline_round_the_wrong_cells_is_a_foul(tmp_path, first_row, total, foul):
    fields = board("A.g1", f"{first_row} ...... 222... .2....") | board("B.g1", "11.... 112... ..2... ..22..")

    def write(turn):
        for number, piece in turn.pieces():
            marking.outline(turn.writer, turn.paper, [turn.rects[cell] for cell in piece], inset_mm=1)
            turn.writer.digit(turn.paper, turn.rects[piece[0]], number)
        return turn.rects

    match = scorer.score(photos(tmp_path, "split-fit", fields, write))
    assert (match.verdict.totals["A"], match.unsure, fouls(match.verdict)) == (total, {}, [(foul, "A")])


def test_a_ring_away_from_the_boxes_is_no_choice(tmp_path):
    """A doodle in the margin must not mend a forgotten tick."""
    fields = {field: value for field, value in played("shapes").items() if not field.startswith("r2.took")}

    def write(turn):
        x, y, width, height = turn.rects["r2.took.pile2"]
        marking.ring_round(turn.writer, turn.paper, (x + 14, y + 14, width / 2, height / 2))
        return ()

    match = scorer.score(photos(tmp_path, "shapes", fields, write))
    assert (fouls(match.verdict), match.unsure, match.doubt) == ([("no-choice", None)], {}, None)


def test_the_nines_of_a_sudoku_are_not_taken_for_leftovers(tmp_path):
    sudoku = board("A.g1", "136427 592318 487956 341682 258793 679541")
    match = scorer.score(photos(tmp_path, "split-fit", sudoku, lambda turn: ())[0])
    nines = [field for field, value in sudoku.items() if value == "9"]
    assert [(match.fields[field], "" in match.unsure.get(field, ())) for field in nines] == [("9", False)] * 4
    assert (match.remarks, "another game" in match.doubt) == ([], True)


def test_strokes_through_full_lines_are_passed_over(tmp_path):
    fields = played("split-fit")
    match = scorer.score(photos(tmp_path, "split-fit", fields, KNOWN["struck-lines"].write))
    assert (match.verdict.status, match.verdict.totals) == ("clean", verdict("split-fit", fields).totals)


@pytest.mark.parametrize("from_file", [False, True], ids=["photos", "match file"])
@pytest.mark.parametrize(("game", "habit"), [("shapes", "tick-and-cross"), ("kingdom", "slash-then-cross")])
def test_a_meaning_of_the_writers_own_is_one_question_and_the_first(tmp_path, cli, game, habit, from_file):
    fields = played(game)
    inputs = photos(tmp_path, game, fields, (KNOWN | STRANGE)[habit].write)
    match = scorer.score(inputs)
    (asked,) = (field for field in match.unsure if len(like_marks(match, field)) > 2)
    if from_file:
        (inputs := tmp_path / "match.json").write_text(match.to_json())
        assert "The answer also settles" in cli("score", inputs).out
    answered = scorer.score(inputs, fix={field: fields.get(field, "") for field in match.unsure}).verdict
    assert (answered.status, answered.totals) == ("clean", verdict(game, fields).totals)
    assert next(iter(match.unsure)) == asked and len(match.unsure) <= 4


@pytest.mark.parametrize("from_file", [False, True], ids=["photos", "match file"])
def test_an_answer_that_leaves_no_believable_game_brings_a_doubt_and_no_foul(tmp_path, from_file):
    inputs = photos(tmp_path, "kingdom", played("kingdom"), STRANGE["slash-then-cross"].write)
    match = scorer.score(inputs)
    if from_file:
        (inputs := tmp_path / "match.json").write_text(match.to_json())
    answered = scorer.score(
        inputs, fix={field: "x" if field[0] == "A" else match.fields.get(field, "") for field in match.unsure}
    )
    assert (answered.verdict.status, "own way" in answered.doubt) == ("check", True)
