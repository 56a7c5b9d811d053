import cv2
import numpy as np
import pytest

import scorer
from calibration.simulate import hands, matches, ruling
from calibration.simulate.paper import Paper, Pen
from calibration.simulate.writer import Writer
from scorer._locate.grids import headings
from scorer._locate.grids.search import find_grids
from tests.helpers import board, needs, needs_shared, save

BOARDS = [
    "1111.. 22.... .2.... .2....",
    "33.... .33... 444... 4.....",
    "55.... .55... ..6666",
    "77.... 77.... 888... 8.....",
]


def page(boards, titles=(), size=6):
    rng = np.random.default_rng(4)
    face = np.full((1500, 1050), 255, np.uint8)
    for i, title in enumerate(titles):
        cv2.putText(face, title, (250, 150 + i * 650), cv2.FONT_HERSHEY_SIMPLEX, 1.3, (0,), 2, cv2.LINE_AA)
    paper = Paper(face / np.float32(255), 5, rng)
    writer = Writer(hands.drawn(3, 0.1), Pen(0.5, 0.8, 0.1), "drawn", rng)
    for i, rows in enumerate(boards):
        xs, ys = 50 + 13.0 * np.arange(size + 1), 40 + i * 130 + 13.0 * np.arange(size + 1)
        ruling.printed_grid(paper, xs, ys)
        for field, value in board("", rows).items():
            writer.digit(paper, (xs[int(field[2]) - 1], ys[ord(field[1]) - ord("A")], 13, 13), value)
    return cv2.copyMakeBorder(
        cv2.convertScaleAbs(paper.picture[:, :, 0], alpha=230), *[40] * 4, cv2.BORDER_CONSTANT, value=(70,)
    )


def photos(folder, *pages):
    return [save(folder / f"{i}.png", picture) for i, picture in enumerate(pages)]


def expected(names):
    return {field: value for name, rows in zip(names.split(), BOARDS) for field, value in board(name, rows).items()}


@pytest.mark.parametrize(
    ("groups", "names"),
    [([[0]], "A.g1"), ([[0, 1]], "A.g1 A.g2"), ([[0], [1]], "A.g1 B.g1"), ([[0, 1], [2, 3]], "A.g1 A.g2 B.g1 B.g2")],
)
@pytest.mark.parametrize("one_photo", [False, True])
def test_grids_are_taken_in_order(tmp_path, groups, names, one_photo):
    pages = [page([BOARDS[i] for i in group]) for group in groups]
    match = scorer.score(photos(tmp_path, *([np.hstack(pages)] if one_photo else pages)))
    assert (match.boards, match.fields, match.offers) == (names.split(), expected(names), None)
    assert all(f"{name[0]}'s game {name[-1]}" in match.remarks[0] for name in names.split())


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("mirrored", [False, True])
def test_the_digits_say_which_way_is_up(tmp_path, turns, mirrored):
    picture = np.rot90(page(BOARDS[:2])[:, :: -1 if mirrored else 1], turns).copy()
    assert scorer.score(photos(tmp_path, picture)).fields == expected("A.g1 A.g2")


def test_three_grids_need_boards(cli, tmp_path):
    paths = photos(tmp_path, page(BOARDS[:2]), page(BOARDS[2:3]))
    result = cli("score", *paths)
    assert result.code == 2 and "--boards" in result.err
    assert cli("score", *paths, "--boards", "b.g2,B.g1,A.g1", "--json").json["fields"] == expected("B.g2 B.g1 A.g1")
    assert cli("score", *paths, "--boards", "A.g1,B.g1").code == 2
    five = cli("score", *paths, save(tmp_path / "more.png", page([BOARDS[3], "8888"])))
    assert five.code == 2 and "--boards" in five.err


@needs(headings.available(), "Tesseract")
def test_headings_override_the_order(tmp_path):
    assert scorer.score(photos(tmp_path, page(BOARDS[:2], ["Game 2", "Game 1"]))).fields == expected("A.g2 A.g1")


@needs(headings.available(), "Tesseract")
def test_two_copies_of_one_players_page_still_tell_their_games(tmp_path):
    titles = ["Player A   Game 2", "Player A   Game 1"]
    paths = photos(tmp_path, page(BOARDS[:2], titles), page(BOARDS[2:], titles))
    assert scorer.score(paths).fields == expected("A.g2 A.g1 B.g2 B.g1")


def test_without_tesseract_the_order_applies_and_the_output_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    match = scorer.score(photos(tmp_path, page(BOARDS[:2], ["Game 2", "Game 1"])))
    assert match.fields == expected("A.g1 A.g2")
    assert "Tesseract is not installed" in match.remarks[1]


@pytest.mark.parametrize("size", [5, 7, 8, 9, 12])
def test_other_grids_are_no_boards(tmp_path, size):
    with pytest.raises(scorer.InputError, match="no board"):
        scorer.score(photos(tmp_path, page(BOARDS[:1], size=size)))


@needs_shared
@pytest.mark.parametrize(
    ("style", "seed"),
    [("drawn-ruled", 500_001), ("unmarked", 500_015), ("unmarked", 500_017)],
    ids=["faint", "small", "outlined"],
)
def test_a_pages_second_grid_is_found(style, seed):
    photo = matches.simulate("split-fit", style, seed, "test").photos[0]
    assert len(find_grids(cv2.imdecode(np.frombuffer(photo, np.uint8), cv2.IMREAD_GRAYSCALE))) == 2
