"""Which bare grid is whose."""

import cv2
import numpy as np
import pytest

import scorer
from calibration.play.deal import deal
from calibration.simulate import hands, ruling
from calibration.simulate.paper import Paper, Pen
from calibration.simulate.writer import Writer
from tests.helpers import save

ROWS, COLUMNS = "A.g1 A.g2 B.g1 B.g2", "A.g1 B.g1 A.g2 B.g2"


def drawn(tmp_path, order, seed, one_hand=False, squares=0, cell=12.0):
    """Grids on one page, two a row. With `squares` a cell, only their borders are drawn, on squared paper."""
    rng = np.random.default_rng(seed)
    fields = {f: v for f, v in deal("split-fit", rng).fields.items() if f[:4] in order and v != "#"}
    paper = Paper(np.ones((1200, 1200), np.float32), 6, rng)
    if squares:
        ruling.rule_paper(paper, cell / squares, squared=True)
    writers = [Writer(hands.drawn(seed * 2 + i, 0.1), Pen(0.45, 0.8, 0.1), "drawn", rng) for i in (0, 1 - one_hand)]
    for index, board in enumerate(order.split()):
        xs, ys = (cell * (np.arange(7) + 1 + 8 * step) for step in (index % 2, index // 2))
        writer, lines = writers[board[0] == "B"], np.s_[:: 6 if squares else 1]
        ruling.drawn_grid(paper, xs[lines], ys[lines], writer.pen, 0.15)
        for field in (field for field in fields if field.startswith(board)):
            writer.digit(paper, (xs[int(field[-1]) - 1], ys[ord(field[-2]) - ord("A")], cell, cell), fields[field])
    return save(tmp_path / "page.png", cv2.convertScaleAbs(paper.picture[:, :, 0], alpha=230)), fields


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("order", [ROWS, COLUMNS])
def test_the_handwriting_says_whether_a_player_has_a_row_or_a_column(tmp_path, order, seed):
    path, fields = drawn(tmp_path, order, seed)
    assert scorer.score(path).fields.keys() == fields.keys()


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("order", [ROWS, COLUMNS])
def test_where_one_person_wrote_all_the_rules_tell_or_it_is_asked(cli, tmp_path, order, seed):
    path, fields = drawn(tmp_path, order, seed, one_hand=True)
    result = cli("score", path, "--json")
    if result.code == 2 and order == COLUMNS:
        assert "--boards" in result.err
    else:
        assert result.json["fields"].keys() == fields.keys()


def test_two_grids_in_two_hands_are_two_players(tmp_path):
    assert scorer.score(drawn(tmp_path, "A.g1 B.g1", 0)[0]).boards == ["A.g1", "B.g1"]


@pytest.mark.parametrize(("cell", "squares"), [(7, 1), (10, 1), (10, 2), (12, 3)])
def test_a_board_on_squared_paper_needs_only_its_border(tmp_path, cell, squares):
    path, fields = drawn(tmp_path, "A.g1", 0, squares=squares, cell=cell)
    match = scorer.score(path)
    assert (match.fields.keys(), match.unsure) == (fields.keys(), {})


@pytest.mark.parametrize("side", [5, 8, 9])
def test_a_border_round_another_number_of_squares_is_no_board(tmp_path, side):
    paper = Paper(np.ones((900, 900), np.float32), 6, np.random.default_rng(0))
    ruling.rule_paper(paper, 8, squared=True)
    ends = np.array([3, 3 + side]) * 8.0
    ruling.drawn_grid(paper, ends, ends, Pen(0.45, 0.8, 0.1), 0.15)
    with pytest.raises(scorer.InputError, match="no board"):
        scorer.score(save(tmp_path / "page.png", cv2.convertScaleAbs(paper.picture[:, :, 0], alpha=230)))


@pytest.mark.parametrize("order", ["B.g1 A.g1", "B.g1 A.g1 B.g2"])
def test_earlier_grids_are_the_boards_that_have_their_marks(tmp_path, order):
    earlier = drawn(tmp_path, order, 0)[0].rename(tmp_path / "earlier.png")
    match = scorer.score(drawn(tmp_path, COLUMNS, 0)[0], boards=COLUMNS.split(), since=earlier)
    assert match.since.boards == sorted(order.split())
    assert "altered" not in [finding.code for finding in match.verdict.findings]
