import pytest

from tests.helpers import HOUSE_OFFERS, board, stored, verdict

FIELDS = board("A.g1", "1111") | board("B.g2", "...11 ...11 ...3 ...3 ...3 ...3")  # 4 and 10
COLUMN = [f"B.g2.{row}4" for row in "ABCDEF"]


def differences(fields=FIELDS, **keys):
    return verdict("split-fit", fields, offers=HOUSE_OFFERS, final=True, **keys).differences


def test_a_right_claim_is_said_to_be_right():
    (right,) = differences(claims={"B": 10}, names={"B": "Mo"})
    assert (right.heading, right.lines) == ("Mo claims 10, and that is right.", [])


def test_rival_causes_are_possibilities_that_point_at_their_cells():
    (difference,) = differences(claims={"B": 8})
    assert difference.lines[0].text == "Possibly: A full column was missed. Look at column 4 of game 2."
    assert difference.lines[0].fields == COLUMN
    assert all(line.text.startswith("Possibly: ") for line in difference.lines)


@pytest.mark.parametrize(
    ("claim", "text"),
    [
        (5, "Possibly: A cell was counted twice."),
        (7, "No simple slip explains that. Go through the count together."),  # two slips would
        (57, "No simple slip explains that. Go through the count together."),
    ],
)
def test_only_single_slips_are_offered(claim, text):
    assert [line.text for line in differences(claims={"A": claim})[0].lines] == [text]


def test_a_wrong_count_for_one_game_locates_the_slip():
    fields = FIELDS | {"B.sum1.2": "0", "B.sum2.2": "8", "B.total.2": "8"}
    result = verdict("split-fit", fields, offers=HOUSE_OFFERS, final=True)
    assert [(f.key, f.fields) for f in result.findings] == [
        ("miscount:B:sum2", ["B.sum2.1", "B.sum2.2"]),
        ("miscount:B", ["B.total.1", "B.total.2"]),
    ]
    game, total = result.differences
    assert (game.heading, game.lines[0].fields) == ("B wrote 8 for game 2, and the count is 10.", COLUMN)
    assert total.lines[0].text == "That is their own 0 + 8, so the slip lies in those counts."


def test_right_counts_for_both_games_leave_only_the_adding():
    (total,) = differences(FIELDS | {"A.sum1.2": "4", "A.sum2.2": "0", "A.total.2": "5"})
    assert total.lines[0].text == "Their own 4 + 0 is right, so the slip lies in the adding."


def test_a_wrong_count_for_a_round_of_shapes():
    fields = {field: value for field, value in stored("shapes")["fields"].items() if ".sum" not in field}
    wrong = verdict("shapes", fields | {"A.sum2.1": "9", "A.sum2.2": "9"})
    assert [finding.key for finding in wrong.findings if ":sum" in finding.key] == ["miscount:A:sum2"]


def test_a_number_that_was_hard_to_read_is_checked_first():
    (difference,) = differences(FIELDS | {"B.total.2": "8"}, confidence={"B.total.2": 0.6})
    assert difference.lines[0].text == "That number is hard to read, so check it first."


def test_a_round_that_is_not_scored_yet_is_no_slip():
    fields = {f: v for f, v in stored("shapes")["fields"].items() if not f.startswith(("r1.took", "A.", "B."))}
    (difference,) = verdict("shapes", fields, claims={"A": 30}).differences
    assert difference.lines[0].text.startswith("Part of the match is not scored yet.")


def test_a_right_sum_is_not_pointed_at():
    sums = {"A.sum1.1": "1", "A.sum1.2": "9", "A.sum2.1": "1", "A.sum2.2": "5", "A.total.1": "3", "A.total.2": "4"}
    *_, of_total = verdict("shapes", stored("shapes")["fields"] | sums).differences
    assert of_total.lines[0].fields == ["A.sum2.1", "A.sum2.2"]


FIVE_CELLS = FIELDS | {"A.g1.A5": "1"} | board("A.g2", "1111")  # 9 as written, and 4 without the foul


@pytest.mark.parametrize(
    ("written", "keys", "heading", "cause"),
    [
        ({}, {"claims": {"A": 9}}, "A claims 9, and the count is 4.", "as written, with the fouls still in it"),
        ({}, {"claims": {"A": 4}, "fouls": "count"}, "A claims 4, and the count is 9.", "without foul 1"),
        ({"A.total.2": "4"}, {}, "A wrote 4, and the count is 9.", "without foul 1"),
        ({"A.total.2": "4"}, {"waived": ["wrong-count:A:A.g1-1"]}, "A wrote 4, and the count is 9.", "without foul 1"),
        ({"A.sum1.2": "0"}, {}, "A wrote 0 for game 1, and the count is 5.", "without foul 1"),
    ],
)
def test_the_first_cause_offered_is_a_foul_that_was_counted_or_left_out(written, keys, heading, cause):
    (difference,) = differences(FIVE_CELLS | written, **keys)
    assert difference.heading == heading and cause in difference.lines[0].text
    assert "A.g1.A5" in difference.lines[0].fields


def test_a_claim_of_the_total_that_decides_is_right():
    assert differences(FIVE_CELLS, claims={"A": 4})[0].heading == "A claims 4, and that is right."
