"""The screens beyond one match, in real Chromium at a phone's size."""

import json

from playwright.sync_api import expect

from tests.evenings import pictures
from tests.helpers import png, sample_verdict, stored
from tests.web.helpers import add, check_screen, download, expect_totals, payload, sample, tap, type_into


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


def test_the_language_follows_the_browser_until_one_is_chosen(phones, server):
    page = phones(f"{server.url}#/settings", locale="de-AT")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.get_by_role("heading", level=1)).to_have_text("Sprache")
    check_screen(page, "language")
    tap(page, "English", "radio")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    page.reload()
    expect(page.get_by_text("Translated by a language model")).to_have_count(2)
