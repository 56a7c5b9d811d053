import numpy as np
import pytest

from calibration.play import kingdom
from tests.helpers import HOUSE_OFFERS, board, fouls, stored, verdict

CLEAN = board("A.g1", "1111") | board("B.g2", "...11 ...11 ...3 ...3 ...3 ...3")
B_FOULS = CLEAN | board("B.g2", ". . . ...5")  # both of B's pieces in that column are then wrong


def judged(fields, **keys):
    return verdict("split-fit", fields, offers=HOUSE_OFFERS, final=True, **keys)


def test_a_clean_game_is_good_news():
    assert judged(CLEAN, names={"B": "Mo"}).headline == "Mo wins, 10 to 4. A clean game: no foul can be shown."


@pytest.mark.parametrize(
    ("policy", "winner", "headline"),
    [
        ("count", "B", "B wins, 10 to 4. B has 2 fouls. Without the fouls it would be a tie, 4 each."),
        (
            None,
            "tie",
            "It is a tie, 4 each. B has 2 fouls. The score leaves out those fouls. As written, B would win, 10 to 4.",
        ),
        ("forfeit", "A", "A wins, because B forfeits by a foul. B has 2 fouls. As written, B would win, 10 to 4."),
    ],
)
def test_the_choice_about_fouls_decides_and_the_headline_says_so(policy, winner, headline):
    result = judged(B_FOULS, fouls=policy)
    assert (result.totals, result.winner, result.headline) == ({"A": 4, "B": 10}, winner, headline)


def test_nobody_forfeits_when_both_have_a_foul_or_the_foul_is_waived():
    assert judged(B_FOULS | {"A.g1.A5": "1"}, fouls="forfeit").winner == "B"
    waived = judged(B_FOULS, fouls="forfeit", waived=[finding.key for finding in judged(B_FOULS).findings])
    assert (waived.winner, waived.headline) == ("B", "B wins, 10 to 4. The players let 2 fouls stand.")


def test_a_foul_forfeits_no_game_that_is_still_on():
    assert verdict("split-fit", B_FOULS, fouls="forfeit").winner is None


def test_it_says_whether_a_question_can_change_the_winner():
    safe = judged(CLEAN, unsure={"B.g2.C4": ["3", ""]}, fouls="count")
    assert safe.headline == "B wins, 10 to 4. 1 open question cannot change the winner."
    level = judged(board("A.g1", "1111") | board("B.g2", "11 11"), unsure={"B.g2.A1": ["1", ""]})
    assert level.headline == "It is level, 4 each. 1 open question could change the winner."


def test_a_foul_that_an_answer_could_clear_is_only_possible():
    result = judged(B_FOULS | {"A.g2.A1": "9"}, unsure={"B.g2.D4": ["5", "3"]})
    assert [(finding.player, finding.possible) for finding in result.findings] == [
        ("A", False),
        ("B", True),
        ("B", True),
    ]
    assert "A has 1 foul. B has 2 possible fouls." in result.headline


def test_doubtful_sheets_have_no_winner_and_only_possible_fouls():
    result = judged(B_FOULS, doubt="<B>'s pencil is missing.", names={"B": "Mo"}, fouls="forfeit")
    assert (result.status, result.winner, result.without_fouls.winner) == ("check", None, None)
    assert (result.findings[-1].code, result.findings[-1].message) == ("doubtful-sheets", "Mo's pencil is missing.")
    assert len(fouls(result)) == sum(finding.possible for finding in result.findings) == 2
    assert result.headline.startswith("No winner can be named") and result.deciding == result.totals


@pytest.mark.parametrize(("margin", "words"), [(0, "could change the winner"), (20, "questions are open")])
def test_many_questions_are_said_to_threaten_the_winner_only_if_some_answers_do(margin, words):
    unsure = {f"A.g2.A{column}": ["", "1", "2"] for column in range(1, 5)}
    fields = CLEAN | board("A.g1", ". 222 2") | (board("B.g1", "111111 111111") if margin else {})
    assert words in judged(fields, unsure=unsure, fouls="count").headline


def with_stars(number):
    """The kingdom's sample, where A leads 9 to 6 and has grain left. Six regions are surely A's, and three B's."""
    fields = stored("kingdom")["fields"]
    for n in range(1, number + 1):
        fields |= {f"B.control.{3 + n}": "x", f"B.grain.{8 + n}": "spent"}
    return fields


@pytest.mark.parametrize(
    ("stars", "winner", "unchecked"), [(0, "A", {}), (1, "A", {"A": 2}), (3, "tie", {"A": 2, "B": 3})]
)
def test_a_margin_within_unchecked_stars_is_no_clean_game(stars, winner, unchecked):
    result = verdict("kingdom", with_stars(stars))
    assert (result.status, result.winner, result.unchecked) == ("clean", winner, unchecked)
    assert ("A clean game" in result.headline) == (not unchecked)
    assert result.headline.count("cannot check") == len(unchecked)
    assert result.headline.count("after each turn") == bool(unchecked)


def test_the_stars_of_a_turn_that_was_checked_are_not_doubted():
    fewer = 0
    for seed in range(25):
        *_, before, after = (position.reading() for position in kingdom.positions(None, np.random.default_rng(seed)))
        alone = verdict("kingdom", after).unchecked
        compared = verdict("kingdom", after, since={"format": 1, "game": "kingdom", "fields": before}).unchecked
        assert all(points <= alone[player] for player, points in compared.items())
        fewer += compared != alone
    assert fewer
