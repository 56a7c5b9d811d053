"""The page under real fingers: Back, double taps, and a network that comes and goes."""

from playwright.sync_api import expect

from tests.helpers import sample_verdict
from tests.web.helpers import COVERED, add, double_tap, expect_totals, sample, tap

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
    double_tap(page, page.get_by_role("button", name="blank"))
    expect(page.locator("#undo")).to_contain_text("“blank”")
    expect(page.locator(".tabs [aria-current]")).to_have_text("Sheet A")
    double_tap(page, page.get_by_role("button", name="All matches"))  # where "Back to the match" appears
    expect(page.locator("body")).not_to_have_class("holding")
    expect(page.get_by_role("heading", name="Matches", exact=True)).to_be_visible()
