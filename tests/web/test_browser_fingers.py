"""The page under real fingers: Back, double taps, and a network that comes and goes."""

import json

from playwright.sync_api import expect

from tests.helpers import sample_verdict, stored
from tests.web.helpers import (
    COVERED,
    add,
    check_screen,
    double_tap,
    expect_totals,
    payload,
    sample,
    sheet,
    tap,
    type_into,
)

TOTALS = sample_verdict("split-fit").totals


def open_match(page):
    add(page, sample("split-fit", "json"))
    expect_totals(page, TOTALS)
    return page.url


def open_editor(page):
    tap(page, "Sheet A")
    page.locator(f'[data-field="{COVERED[0]}"]').tap()
    expect(page.locator("dialog")).to_be_visible()


def test_back_closes_the_dialog_and_nothing_else(page):
    expect(page.get_by_text("Who won?")).to_be_visible()
    first = page.url
    tap(page, "New match")
    expect(page).not_to_have_url(first)
    match = open_match(page)
    open_editor(page)
    page.go_back()
    expect(page.locator("dialog")).to_be_hidden()
    expect(page.locator(".tabs [aria-current]")).to_have_text("Sheet A")
    assert page.url == match

    for close in (lambda: tap(page, "Close"), lambda: page.keyboard.press("Escape"), page.reload):
        open_editor(page)
        close()
        page.wait_for_function("() => !history.state")
    page.go_back()  # no closed dialog has left a step behind
    expect(page).to_have_url(first)

    page.go_forward()
    expect_totals(page, TOTALS)
    tap(page, "Details")
    tap(page, "Delete this match")
    page.locator("dialog").get_by_role("button", name="Delete").tap()
    expect(page.get_by_role("heading", name="Matches", exact=True)).to_be_visible()


def test_back_closes_layers_one_at_a_time_however_many_there_are(page):
    expect(page.locator(".welcome")).to_be_visible()  # showing a screen closes all layers
    page.evaluate("""async () => {
      const { onBack } = await import("./back.js");
      window.closedLayers = [];
      for (let n = 1; n <= 60; n++) onBack(() => closedLayers.push(n));
    }""")
    for closed in ([60], [60, 59]):
        page.go_back()
        assert page.evaluate("closedLayers") == closed
    tap(page, "All matches")
    expect(page.get_by_role("heading", name="Matches", exact=True)).to_be_visible()
    assert page.evaluate("closedLayers") == list(range(60, 0, -1))


def test_a_double_tap_does_one_thing(page):
    open_match(page)
    open_editor(page)
    key = page.locator("dialog .keys").first.get_by_role("button").last
    key.tap(trial=True)
    middle, tabs = key.bounding_box(), page.locator(".tabs").bounding_box()
    assert tabs["y"] < middle["y"] + middle["height"] / 2 < tabs["y"] + tabs["height"]
    double_tap(page, key)
    expect(page.locator("#undo")).to_contain_text("“")
    expect(page.locator(".tabs [aria-current]")).to_have_text("Sheet A")
    double_tap(page, page.get_by_role("button", name="All matches"))  # where "Back to the match" appears
    expect(page.locator("body")).not_to_have_class("holding")
    expect(page.get_by_role("heading", name="Matches", exact=True)).to_be_visible()


def test_a_correction_made_offline_is_kept_and_sent_once(page):
    open_match(page)
    page.route("**/call/*", lambda route: route.abort())
    open_editor(page)
    tap(page, "blank")
    warning = page.locator(".banner.bad")
    expect(warning).to_contain_text("1 change is not saved yet")
    tap(page, "Details")
    type_into(page, "Name of player A", "Zoë\n")
    expect(warning).to_contain_text("2 changes are not saved yet")
    check_screen(page, "unsaved")
    page.unroute("**/call/*")
    page.route("**/call/fix*", lambda route: route.abort())
    page.reload()
    expect_totals(page, TOTALS)  # the match is back, and the correction is still on its way
    expect(warning).to_contain_text("2 changes are not saved yet")
    page.unroute("**/call/fix*")
    expect(warning).to_have_count(0)
    expect(page.locator(".foul")).to_have_count(1)
    expect(page.locator(".scoreboard")).to_contain_text("Zoë")

    page.route("**/call/undo*", lambda route: (route.fetch(), route.abort()), times=1)  # only the answer is lost
    tap(page, "Undo")
    expect(warning).to_contain_text("1 change is not saved yet")
    expect(warning).to_have_count(0)
    expect(page.locator("#undo")).to_contain_text("“blank”")

    page.route("**/call/waive*", lambda route: route.abort())
    tap(page, "We let it stand")
    tap(page, "Discard")
    page.unroute("**/call/waive*")
    page.reload()
    expect(page.locator(".foul:not(.waived)")).to_have_count(1)
    assert page.evaluate("localStorage.unsent") == "[]"


def test_a_foul_of_several_fields_can_be_called_misread(page):
    match = stored("split-fit")
    match["fields"] |= {"B.g1.C1": "5"}
    add(page, json.dumps(match).encode())
    fouls = page.locator(".foul")
    expect(fouls.first).to_be_visible()
    expect(page.get_by_role("button", name="It was misread")).to_have_count(fouls.count())
    tap(page, "It was misread")
    assert page.locator("dialog .place").count() > 1
    check_screen(page, "misread")
    page.locator("dialog .place").filter(has_text="row C column 1").tap()
    heading = page.locator("dialog h2")
    crop = page.locator("dialog .crop")
    for field, across in (("column 2", 0.85), ("column 1", 0.15)):  # a finger that missed goes on to the neighbour
        expect(page.locator("body")).not_to_have_class("holding")
        side = crop.bounding_box()["width"]
        crop.tap(position={"x": across * side, "y": side / 2})
        expect(heading).to_contain_text(field)
    page.locator(f'dialog [value="{stored("split-fit")["fields"].get("B.g1.C1", "")}"]').tap()
    expect_totals(page, TOTALS)
    expect(fouls).to_have_count(0)


def test_a_banner_covers_nothing_and_goes_with_its_cause_or_its_screen(page):
    add(page, sheet("A"))
    expect(page.locator(".banner.good")).to_be_visible()
    page.reload()
    expect_totals(page, {"A": TOTALS["A"]})
    expect(page.locator(".banner")).to_have_count(0)

    page.route("**/call/download*", lambda route: route.fulfill(status=500))
    tap(page, "Report")
    banner = page.locator(".banner.bad")
    expect(banner).to_contain_text("Something went wrong")
    main = page.locator("main").bounding_box()
    assert main["y"] + main["height"] <= banner.bounding_box()["y"]
    page.route("**/call/match*", lambda route: None)  # so that no success clears it
    tap(page, "New match")
    expect(banner).to_have_count(0)
    page.unroute("**/call/match*")

    page.route("**/call/match*", lambda route: route.abort())
    page.go_back()
    expect(banner).to_contain_text("cannot be reached")
    page.unroute("**/call/match*")
    expect(banner).to_have_count(0)


def test_an_evening_keeps_its_errors_and_its_matches_lead_back_to_it(page, server):
    page.goto(f"{server.url}#/night/Cup%20final")
    expect(page.get_by_text("Evening: Cup final")).to_be_visible()
    add(page, sample("shapes", "json"), name="1.json")
    with page.expect_file_chooser() as chooser:
        tap(page, "Names from a CSV")
    chooser.value.set_files(payload(b"no,such,columns", "players.csv"))
    expect(page.locator(".banner.bad")).to_contain_text("players.csv")
    tap(page, "Match 1", "link")
    expect_totals(page, sample_verdict("shapes").totals)
    expect(page.locator(".banner")).to_have_count(0)
    page.reload()
    tap(page, "Back to the evening")
    expect(page.get_by_text("Evening: Cup final")).to_be_visible()


def test_the_page_works_where_the_browser_refuses_to_remember(page):
    page.add_init_script("""Object.defineProperty(window, "localStorage", {
      get() { throw new DOMException("Access is denied", "SecurityError"); },
    })""")
    page.reload()
    match = open_match(page)
    page.route("**/call/fix*", lambda route: route.abort(), times=1)
    open_editor(page)
    tap(page, "blank")
    expect(page.locator("#undo")).to_contain_text("“blank”")
    tap(page, "All matches")
    tap(page, "Back to the match")
    expect(page).to_have_url(match)
