"""The page on the smallest phone, with large text, in its longest language."""

import json

from playwright.sync_api import expect

from calibration.simulate.habits import KNOWN
from calibration.simulate.strange_habits import STRANGE
from tests.helpers import stored
from tests.infer.test_habits import photos, played
from tests.web.helpers import add, check_screen, check_whole

NAMES = {"A": "Alexandra", "B": "Maximilian von Hohenzollern"}


def test_no_name_or_tab_is_cut_and_the_match_keeps_most_of_the_screen(small):
    add(small, json.dumps(stored("kingdom") | {"names": NAMES}).encode())
    expect(small.locator(".scoreboard bdi")).to_have_text(list(NAMES.values()))
    for tab in small.locator(".tabs button").all():
        tab.tap()
        check_whole(small)
    check_screen(small, "small-details")
    small.locator(".bar button").first.tap()
    expect(small.locator(".result")).to_contain_text([NAMES["B"]])
    for tab in small.locator(".tabs a").all():
        tab.tap()
        expect(tab).to_have_attribute("aria-current", "page")
        expect(small.locator("main .spinner")).to_have_count(0)
        check_whole(small)


def test_a_question_shows_the_like_marks_that_it_settles(small, tmp_path):
    folder = photos(tmp_path, "shapes", played("shapes"), (KNOWN | STRANGE)["tick-and-cross"].write)
    add(small, *(path.read_bytes() for path in folder))
    marks = small.locator(".like-marks .crop")
    expect(marks.locator("image")).to_have_count(4)
    tops = marks.evaluate_all("marks => marks.map(mark => mark.getBoundingClientRect().top)")  # at one instant
    assert max(tops) - min(tops) < 1
    check_whole(small)
    check_screen(small, "like-marks")
