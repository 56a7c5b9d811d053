"""Split & Fit while it is being played."""

import numpy as np
import pytest

from calibration.play import split_fit
from scorer._games.split_fit.offers import HOUSE
from tests.helpers import HOUSE_OFFERS, board, notes, stored, verdict

# Both have played round 7. The last round offers L and S, and the 0s stand for cells that are used.
FULL = "777700 000000 000000 000000 000000 000000"
ROOM_FOR_L = "777700 000000 000000 000000 .00000 ...000"
ROOM_FOR_S = "777700 000000 000000 000000 0..000 ..0000"
ROOM_FOR_BOTH = "777700 000000 000000 000000 ...000 ...000"


def judged(a, b, **keys):
    return verdict("split-fit", board("A.g1", a) | board("B.g1", b), **{"offers": HOUSE_OFFERS} | keys)


def in_game_2(a, b, **keys):
    fields = board("A.g1", FULL) | board("B.g1", FULL) | board("A.g2", a) | board("B.g2", b)
    return verdict("split-fit", fields, **{"offers": HOUSE_OFFERS} | keys)


@pytest.mark.parametrize(
    ("a", "b", "state"),
    [
        (FULL, FULL, "over"),
        (ROOM_FOR_L, FULL, "taken as finished"),
        (ROOM_FOR_L, ROOM_FOR_S, "taken as finished"),
        (ROOM_FOR_L, ROOM_FOR_L, "in progress"),
        (ROOM_FOR_BOTH, FULL, "in progress"),
        (FULL.replace("7", "5"), FULL.replace("7", "5"), "in progress"),
        (FULL.replace("7", "8"), ROOM_FOR_BOTH, "taken as finished"),
    ],
)
def test_a_game_is_in_progress_when_a_later_round_must_place_a_piece(a, b, state):
    result = in_game_2(a, b)
    assert (result.winner is None) == ("unfinished" in notes(result)) == (state == "in progress")
    assert (
        result.progress is None if state == "over" else state in result.progress and result.progress in result.headline
    )


def test_unknown_offers_may_be_the_pieces_that_do_not_fit():
    assert in_game_2(ROOM_FOR_L, ROOM_FOR_L, offers=None).winner == "tie"
    assert in_game_2("7777", "77 77", offers=None).winner is None


@pytest.mark.parametrize(("shaded", "reached"), [("####", 3), ("#### #### ####", 5)])
def test_a_piece_without_a_number_counts_as_a_round(shaded, reached):
    assert f"round {reached} of 8" in judged(f"1111 222 2 {shaded}", "").progress


def test_final_ends_a_game_but_does_not_begin_one():
    result = judged("1111", "", final=True)
    assert (result.winner, result.progress, result.advice, notes(result)) == ("A", None, [], ["one-game"])
    assert judged("", "", final=True).winner is None


def test_it_is_the_last_game_begun_that_counts():
    fields = board("A.g1", FULL) | board("B.g1", FULL) | board("B.g2", "1111")
    assert verdict("split-fit", fields).progress == "Game 2 is in progress: it has reached round 1 of 8."


def test_each_piece_to_come_is_said_to_fit_or_not_and_where():
    next_round, of_a, of_b = judged(ROOM_FOR_L, ROOM_FOR_L).advice
    assert next_round.heading == "Round 8 is next, and offers L and S. B picks first."
    assert [(line.text, line.fields) for line in of_a.lines] == [
        (
            "The L (round 8) fits in 1 place: row E column 1, row F columns 1 to 3.",
            ["A.g1.E1", "A.g1.F1", "A.g1.F2", "A.g1.F3"],
        ),
        ("The S (round 8) no longer fits.", []),
    ]
    assert of_b.heading == "What still fits: B, game 1"


def test_no_simulated_match_has_a_winner_in_round_five():
    for seed in range(10):
        fields = split_fit.play(HOUSE, np.random.default_rng(seed))
        early = {field: value for field, value in fields.items() if ".g1." in field or "1" <= value <= "5"}
        assert verdict("split-fit", early, offers=HOUSE_OFFERS).winner is None


def test_pieces_with_much_room_share_one_line():
    assert [line.text for line in judged("1111", "11 11").advice[1].lines] == [
        "There is still room for L, T, I, S or O."
    ]


@pytest.mark.parametrize(
    ("game", "boards", "note"), [(1, None, "one-game"), (2, None, "one-game"), (1, ["A.g1", "B.g1"], "missing-board")]
)
def test_one_game_gives_a_lead_and_a_winner_only_when_the_players_stop(game, boards, note):
    fields = {field: value for field, value in stored("split-fit")["fields"].items() if f".g{game}." in field}
    on, stopped = (verdict("split-fit", fields, offers=HOUSE_OFFERS, boards=boards, final=f) for f in (False, True))
    assert (on.winner, on.partial, set(notes(on))) == (None, True, {note})
    assert on.headline.startswith(f"B leads, {36 + 2 * game} to 34. No winner yet.")
    assert (stopped.winner, stopped.partial) == ("B", True)


def test_unlike_boards_give_neither_a_lead_nor_a_winner():
    fields = {field: value for field, value in stored("split-fit")["fields"].items() if not field.startswith("B.g2")}
    result = verdict("split-fit", fields, boards=["A.g1", "A.g2", "B.g1"], final=True)
    assert result.winner is None and "leads" not in result.headline
