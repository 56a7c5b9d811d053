"""The screens beyond one match, in real Chromium at a phone's size."""

import json
from urllib.parse import parse_qs, urlsplit

import numpy as np
from playwright.sync_api import expect

from calibration.designs import pages, use
from scorer._io import options
from tests.evenings import pictures
from tests.helpers import png, sample_verdict, stored
from tests.web.helpers import add, check_screen, download, expect_totals, payload, sample, tap, touch, type_into


def test_the_browser_under_test_finds_no_host_by_name(phones, server):
    page = phones().context.new_page()
    with page.expect_event("requestfailed") as failed:  # not by a visit: Chromium's error page tries public servers
        page.evaluate("url => { new Image().src = url }", server.url.replace("127.0.0.1", "localhost"))
    assert "ERR_NAME_NOT_RESOLVED" in failed.value.failure


def test_past_matches_standings_and_deletion(phones):
    page = phones()
    add(page, json.dumps(stored("kingdom") | {"names": {"A": "Grace", "B": "<b>Alan"}}).encode())
    expect_totals(page, sample_verdict("kingdom").totals)
    tap(page, "New match")
    expect(page.get_by_text("Who won?")).to_be_visible()

    page = phones()
    expect(page.get_by_text("Who won?")).to_be_visible()
    tap(page, "All matches")
    tap(page, "Standings", "link")
    expect(page.get_by_role("rowheader", name="<b>Alan")).to_be_visible()
    check_screen(page, "standings")
    tap(page, "Matches", "link")
    check_screen(page, "matches")
    tap(page, "Grace", "link")
    tap(page, "Map")
    page.locator('[data-field="map.D4"]').tap()
    tap(page, "a large X")
    expect(page.locator("#undo")).to_contain_text("a large X")
    check_screen(page, "without-photos")

    tap(page, "Details")
    tap(page, "Delete this match")
    check_screen(page, "delete")
    page.locator("dialog").get_by_role("button", name="Delete").tap()
    expect(page.get_by_role("heading", name="Matches", exact=True)).to_be_visible()
    expect(page.get_by_text("Grace")).to_have_count(0)


def test_a_club_night(phones, page, server):
    page.goto(f"{server.url}#/night")
    type_into(page, "Name of a new evening", "Cup night\n")
    expect(page.get_by_text("Evening: Cup night")).to_be_visible()
    expect(page.get_by_text("Score a whole evening")).to_be_visible()
    files = [payload(sample("shapes"), "1.jpg"), payload(sample("split-fit"), "2.jpg"), payload(b"text", "notes.txt")]
    files.append(payload(png(pictures("split-fit", 2)["B"]), "stray.png"))
    page.locator("input[type=file]").first.set_input_files(files)
    expect(page.locator(".result")).to_have_count(2)
    page = phones(f"{server.url}#/night")
    tap(page, "Cup night")
    with page.expect_file_chooser() as chooser:
        tap(page, "Names from a CSV")
    chooser.value.set_files(payload(b"match,A,B\n1,Ada,Bo\n7,Cy,Di", "players.csv"))
    expect(page.locator(".banner.bad")).to_contain_text("match '7'")
    expect(page.get_by_text("notes.txt")).to_be_visible()
    expect(page.locator(".thumbnail")).to_be_visible()
    check_screen(page, "night")
    tap(page, "Delete stray.png")
    expect(page.get_by_text("1 photo has no match")).to_be_visible()
    assert len(download(page, "Results as CSV")[1].splitlines()) == 3
    tap(page, "Match 1", "link")
    expect_totals(page, sample_verdict("shapes").totals)


def drag(page, rect):
    box, (x, y, width, height) = page.locator(".canvas").bounding_box(), rect
    left, top = box["x"] + x * box["width"], box["y"] + y * box["height"]
    touch(
        page, *([(left + share * width * box["width"], top + share * height * box["height"])] for share in (0, 0.5, 1))
    )
    assert page.locator(".canvas").bounding_box() == box


def test_a_sheet_is_learned_and_then_read(phones, server):
    design = pages.design(options.game("split-fit"), 0)
    blanks = use.blanks(design, "pdf", np.random.default_rng(0))
    areas = {area["id"]: area["rect"] for area in json.loads(blanks.areas.data)["pages"][0]["areas"]}
    page = phones(f"{server.url}#/sheets", viewport={"width": 390, "height": 900})
    assert download(page, "Split & Fit")[1].startswith(b"%PDF")
    tap(page, "Learn a sheet")
    tap(page, "Next")
    expect(page.get_by_role("button", name="Choose the blank page")).to_be_visible()
    add(page, blanks.files[0].data, name="Our pad.pdf")
    tap(page, "Use this page")
    expect(page.locator(".canvas img")).to_be_visible()
    check_screen(page, "learn-area")
    x, y, width, height = areas["g1"]
    drag(page, (x + width / 2, y + height / 2, width / 2, height / 2))
    for step in ("Next", "Next", "Skip the rest"):
        tap(page, step)
    expect(page.locator(".banner.bad")).to_contain_text("36")
    check_screen(page, "learn-wrong")
    drag(page, areas["g1"])
    tap(page, "Next")
    expect(page.get_by_label("Name of this sheet")).to_have_value("Our pad")
    type_into(page, "Name of this sheet", "Our pad")
    check_screen(page, "learn-check")
    tap(page, "Keep this sheet")
    expect(page.get_by_role("checkbox", name="Our pad")).to_be_checked()
    check_screen(page, "sheets")

    _, photos = use.play(design, "ordinary", 0, "drawn")
    add(page, photos[0].data)
    expect(page.locator(".banner.good")).to_contain_text("A's sheet")
    page.goto(f"{server.url}#/sheets")
    assert download(page, "Download Our pad")[0] == "Our pad.kit"
    tap(page, "Forget Our pad")
    tap(page, "Forget it")
    expect(page.get_by_text("Our pad")).to_have_count(0)


def test_a_kingdom_sheet_is_learned_with_the_values_that_it_prints(phones, server):
    house = options.game("kingdom").setup
    design = pages.design(type(options.game("kingdom"))(house._replace(map=house.map[:6])), 0)
    page = phones(f"{server.url}#/learn")
    tap(page, "I Cut You Choose", "radio")
    tap(page, "Next")
    expect(page.get_by_role("button", name="Choose the blank page")).to_be_visible()
    add(page, design.pdf, name="Theirs.pdf")
    tap(page, "Use this page")
    for beside in (page.get_by_role("img", name="The blank page"), page.get_by_label("A1")):
        expect(beside).to_be_in_viewport()
    page.get_by_label("Rows").press("ArrowUp")
    expect(page.get_by_label("G1")).to_have_count(0)
    check_screen(page, "learn-map-values")
    tap(page, "They are right")
    expect(page.locator(".frame.current")).to_be_visible()  # a map of 42 spaces was found
    for step in ("Next", "Skip the rest", "Use this page"):
        tap(page, step)
    type_into(page, "Stars in each gem box", "2 x")
    tap(page, "They are right")
    expect(page.locator(".banner.bad")).to_contain_text("City 1, Stars in each gem box")
    page.locator(".banner.bad").get_by_role("button").tap()
    type_into(page, "Stars in each gem box", "2 3 4")
    check_screen(page, "learn-values")
    with page.expect_request("**/call/learn_propose*") as sent:
        tap(page, "They are right")
    setup = json.loads(parse_qs(urlsplit(sent.value.url).query)["with"][0])["setup"]
    assert (len(setup["map"]), setup["cities"][0]["stars"]) == (6, [2, 3, 4])
    expect(page.get_by_text("The boxes for grain")).to_be_visible()
    expect(page.locator(".canvas img")).to_be_visible()
    check_screen(page, "learn-row")
    drag(page, (0.1, 0.1, 0.5, 0.1))
    expect(page.locator(".frame.current")).to_be_visible()


def test_the_language_follows_the_browser_until_one_is_chosen(phones, server):
    page = phones(f"{server.url}#/settings", locale="de-AT")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.get_by_role("heading", level=1)).to_have_text("Sprache")
    check_screen(page, "language")
    tap(page, "English", "radio")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    page.reload()
    expect(page.get_by_text("Translated by a language model")).to_have_count(2)
