from itertools import permutations

import numpy as np
import pytest

import scorer
from calibration.measure.trial import TOOLS
from calibration.play import kingdom
from calibration.play.deal import deal
from scorer import _pipeline
from scorer._io import options
from scorer._io.sources import Source
from scorer._model.said import Said
from scorer._papers.fingerprints import fingerprinted
from scorer._papers.likeness import Likeness, compare
from tests.helpers import png, sample_verdict, scans, stored

FIELDS = stored("split-fit")["fields"]
TOTALS = sample_verdict("split-fit").totals


def photos(game, fields, seed=1, name=""):
    """Every file has the same name, as on an iPhone, unless one is given."""
    return {
        sheet: _pipeline.scan(Source(name or "image.jpg", png(picture)), Said(), TOOLS)
        for sheet, (picture, _) in scans(game, fields, seed=seed, ppm=4).items()
    }


def ruled(*files, **said):
    return _pipeline.rule(files, options.parse(**said)).ruling.match


def until(rounds):
    """The boards after so many rounds, counted through both games."""
    return {f: v for f, v in FIELDS.items() if ".g" in f and int(v) + 8 * (int(f[3]) - 1) <= rounds}


@pytest.fixture(scope="module")
def final():
    return photos("split-fit", FIELDS)


@pytest.fixture(scope="module")
def b_on_sheet_a():
    return photos("split-fit", {"A" + field[1:]: value for field, value in FIELDS.items() if field[0] == "B"}, 2)["A"]


@pytest.mark.parametrize("rounds", [0, 8, 14])
def test_the_later_photo_of_a_sheet_wins_in_any_order(final, rounds):
    earlier = photos("split-fit", until(rounds), name="earlier.jpg")["A"]
    for files in permutations([earlier, final["A"], final["B"]]):
        match = ruled(*files)
        assert (match.verdict.totals, match.exit_code) == (TOTALS, 0)
        assert not rounds or "later than earlier.jpg" in match.remarks[0]
    alone = ruled(earlier, final["A"])
    assert (alone.sheets, alone.verdict.winner) == (["A"], None)


@pytest.mark.parametrize("turns", [2, 9])
def test_earlier_photos_of_a_kingdom_change_nothing(turns):
    late, early = (photos("kingdom", kingdom.play(None, np.random.default_rng(5), turns=n)) for n in (None, turns))
    expected = ruled(*late.values())
    for files in ([*early.values(), *late.values()], [*late.values(), *early.values()]):
        assert ruled(*files).fields == expected.fields


def test_two_copies_of_one_page_are_two_players_and_can_be_swapped(final, b_on_sheet_a):
    blank_b = photos("split-fit", {})["B"]
    assert ruled(final["A"], b_on_sheet_a).verdict.totals == TOTALS
    assert ruled(blank_b, final["A"], b_on_sheet_a, final["A"]).verdict.totals == TOTALS
    assert ruled(final["A"], b_on_sheet_a, swap=True).verdict.totals == {"A": TOTALS["B"], "B": TOTALS["A"]}


def test_an_abandoned_copy_from_another_game_is_no_player(final):
    fields = deal("split-fit", np.random.default_rng(8)).fields
    abandoned = photos("split-fit", {f: v for f, v in fields.items() if ".g1." in f and v < "5"}, 3)["A"]
    doubted = ruled(final["A"], abandoned)
    assert (doubted.exit_code, doubted.verdict.winner) == (4, None)
    beside_both = ruled(abandoned, final["A"], final["B"])
    assert beside_both.verdict.totals == TOTALS and "spare sheet" in beside_both.remarks[0]


def test_a_blank_sheet_of_another_game_is_left_out(final):
    match = ruled(photos("shapes", {})["record"], final["A"], final["B"])
    assert match.verdict.totals == TOTALS and "spare sheet" in match.remarks[0]


def test_three_finished_sheets_are_refused(final, b_on_sheet_a):
    with pytest.raises(scorer.InputError, match="3 different player sheets"):
        ruled(final["A"], final["B"], b_on_sheet_a)


def numbered(scan, **label):
    return fingerprinted(
        scan._replace(views=[view._replace(label=view.label._replace(**label)) for view in scan.views])
    )


@pytest.mark.parametrize(
    ("label", "cause"),
    [({"match": 4, "run": 1}, "numbers"), ({"match": 3, "run": 2}, "print runs"), ({"numbered": False}, "print runs")],
)
def test_sheets_of_other_numbers_or_runs_are_never_one_match(final, label, cause):
    first = numbered(final["A"], numbered=True, match=3, run=1)
    with pytest.raises(scorer.InputError, match=cause):
        ruled(first, numbered(final["B"], **{"numbered": True} | label))


def test_a_match_number_that_cannot_be_read_gives_no_winner(final):
    match = ruled(numbered(final["A"], numbered=True, match=3, run=1), numbered(final["B"], numbered=True))
    assert (match.exit_code, match.verdict.winner) == (4, None)


def test_an_earlier_photo_of_another_match_number_is_refused(final):
    now, before = (numbered(final["A"], numbered=True, match=number, run=1) for number in (3, 4))
    with pytest.raises(scorer.InputError, match="numbers 4 and 3"):
        _pipeline.rule([now], Said(), [before])


def test_earlier_copies_of_one_page_may_come_in_any_order(final, b_on_sheet_a):
    for earlier in ([b_on_sheet_a, final["A"]], [b_on_sheet_a], [final["A"]]):
        match = _pipeline.rule([final["A"], b_on_sheet_a], Said(), earlier).ruling.match
        assert match.exit_code == 0 and match.since.fields.items() <= match.fields.items()


@pytest.mark.parametrize("game", ["kingdom", "shapes"])
def test_a_sheet_that_lay_less_flat_is_the_same_paper(game):
    for scan in photos(game, stored(game)["fields"]).values():
        (view,) = scan.views
        shifted = view._replace(photo="another", rectified=np.roll(view.rectified, (3, -3), axis=(0, 1)))
        (retake,) = fingerprinted(scan._replace(views=[shifted])).views
        assert compare(view.fingerprint, retake.fingerprint) == Likeness.SAME
