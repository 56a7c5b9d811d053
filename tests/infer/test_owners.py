import numpy as np
import pytest

import scorer
from scorer._games.pair import OTHER
from scorer._infer import owners
from scorer._recognise.classes import OTHER_INITIALS, OUTPUTS
from scorer._recognise.networks import Candidates
from tests.helpers import save_scans, scans, stored

FIELDS = stored("kingdom")["fields"]


def marks(forms):
    """Initials with as many unlike looks as there are forms."""
    classes = OUTPUTS["owners"].classes
    chances = np.tile(np.array(classes) == OTHER_INITIALS, (len(forms), 1)) + 1e-6
    looks = np.eye(8)[forms] + np.random.default_rng(0).normal(0, 0.05, (len(forms), 8))
    looks /= np.linalg.norm(looks, axis=1, keepdims=True)
    return Candidates([str(i) for i in range(len(forms))], classes, chances, np.zeros(0), looks, np.ones(len(forms)))


@pytest.mark.parametrize(("sample", "expected"), [(0, "AAABBB"), (1, "BBBAAA")])
def test_the_sample_says_whose_marks_are_whose(sample, expected):
    best, other = owners.assignments(marks([0, 0, 0, 1, 1, 1]), {"A": marks([sample])})
    assert "".join(best.evidence.reading.values()) == expected
    assert other.cost > best.cost + 3


def test_a_third_form_may_be_either_players():
    ways = owners.assignments(marks([0] * 6 + [1] * 4 + [2] * 3), {"A": marks([0])})
    readings = {"".join(way.evidence.reading.values()) for way in ways}
    assert {"AAAAAABBBBBBB", "AAAAAABBBBAAA"} <= readings


def test_the_resource_sheets_decide_when_the_samples_are_missing(tmp_path):
    pages = scans("kingdom", FIELDS)
    for player in "AB":
        picture, rects = pages[player]
        x, y, w, h = (round(length * 6) for length in rects[f"{player}.initials"])
        picture[y + 4 : y + h - 4, x + 4 : x + w - 4] = 235
    match = scorer.score(save_scans(tmp_path, pages))
    assert match.unsure == {}
    assert all(match.fields.get(field) == value for field, value in FIELDS.items() if field.startswith("map"))


def test_one_answer_settles_the_spaces_with_like_marks(tmp_path):
    path = save_scans(tmp_path, scans("kingdom", FIELDS))[0]
    spaces = {field: value for field, value in scorer.score(path).fields.items() if value in OTHER}
    field = next(iter(spaces))
    swapped = scorer.score(path, fix={field: OTHER[spaces[field]]}).fields
    assert {field: OTHER[swapped[field]] for field in spaces} == spaces


def test_a_mark_between_both_sets_goes_to_the_one_with_its_pen():
    candidates = marks([0] * 6 + [1] * 6 + [0])
    candidates.embeddings[:] = np.eye(8)[[0] * 6 + [1] * 6 + [0]]
    candidates.embeddings[-1, :2] = 0.5**0.5
    for darkness, owner in ((1.0, "A"), (0.5, "B")):
        candidates.pressure[:] = [1.0] * 6 + [0.5] * 6 + [darkness]
        assert owners.assignments(candidates, {"A": marks([0])})[0].evidence.reading["12"] == owner


def test_a_mark_that_is_like_nobodys_initials_is_a_cross():
    candidates = marks([0] * 6 + [1] * 6 + [2])
    candidates.chances[-1, candidates.classes.index("x")] = 0.02
    assert owners.assignments(candidates, {})[0].evidence.reading["12"] == "x"
