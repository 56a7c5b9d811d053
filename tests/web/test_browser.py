"""A match on the page, in real Chromium at a phone's size."""

import json
from datetime import date

import pytest
from playwright.sync_api import expect

from tests.evenings import fields_of, pictures
from tests.helpers import GAMES, HOUSE_OFFERS, png, sample_verdict, stored
from tests.web.helpers import (
    COVERED,
    FIELDS,
    add,
    check_screen,
    double_tap,
    download,
    expect_totals,
    sample,
    sheet,
    tap,
    touch,
    type_into,
)

TOTALS = sample_verdict("split-fit").totals
# The size of each label's letters, the fields that a label covers more than a corner of, and the least box to tap.
LABELS = """() => {
  const boxes = (selector) => [...document.querySelectorAll(selector)].map((node) => node.getBoundingClientRect());
  const common = (a, b, from, to) => Math.max(0, Math.min(a[to], b[to]) - Math.max(a[from], b[from]));
  const share = (a, b) => (common(a, b, "left", "right") * common(a, b, "top", "bottom")) / (a.width * a.height);
  const size = (text) => text.getAttribute("font-size") * text.getScreenCTM().a;
  const fields = boxes("[data-field]:not([data-field*='-'])");
  const covered = fields.filter((one) => boxes(".label rect").some((l) => share(one, l) > (one.width > 40 ? 0.3 : 0)));
  const least = Math.min(...fields.flatMap(({ width, height }) => [width, height]));
  return [[...document.querySelectorAll(".overlay:not(.pointer) text")].map(size), covered.length, least];
}"""


def pinch(page, factor):
    touch(page, *([(195 - reach, 300), (195 + reach, 300)] for reach in (40, 60, 40 * factor)))


@pytest.mark.parametrize("game", GAMES)
def test_each_game_is_scored_and_its_labels_are_legible_and_off_the_writing(page, game):
    add(page, sample(game))
    expect_totals(page, sample_verdict(game).totals)
    check_screen(page, game)
    sizes = []
    for tab in page.locator(".tabs button").all()[1:-1]:
        tab.tap()
        expect(page.locator(".sheet image")).to_be_visible()
        own, covered, least = page.evaluate(LABELS)
        sizes += own
        assert covered == 0 and least >= 24
        if game == "kingdom":
            assert len(own) == page.locator(".overlay:not(.pointer)").count()
        expect(page.locator("[data-total=A]")).to_be_in_viewport()
    assert min(sizes) >= 12
    check_screen(page, f"{game}-sheet")


def test_from_the_first_photo_to_the_ruling(page):
    check_screen(page, "welcome")
    add(page, sheet("B"))
    expect(page.locator(".slot.missing")).to_contain_text("A's sheet")
    expect(page.locator(".banner.good")).to_contain_text("It shows B's sheet")
    check_screen(page, "missing")
    add(page, sheet("A", covered=True))
    expect(page.locator(".count")).to_be_visible()
    expect(page.locator("main")).to_contain_text("covered")
    expect(page.locator(".keys")).to_be_in_viewport(ratio=1)
    check_screen(page, "question")

    answered = []
    while (question := page.locator("[data-question]")).count():
        answered.append(question.get_attribute("data-question"))
        double_tap(page, question.locator(f'[value="{FIELDS.get(answered[-1], "")}"]'))
        expect(page.locator(f'[data-question="{answered[-1]}"]')).to_have_count(0)
        expect(page.locator("body")).not_to_have_class("holding")
    assert set(COVERED) <= set(answered)
    expect_totals(page, TOTALS)
    expect(page.locator("main")).not_to_contain_text("covered")
    expect(page.locator(".banner")).to_have_count(0)
    assert list(json.loads(download(page, "Match file")[1])["corrections"]) == answered


def test_correct_zoom_waive_undo_and_redo(page):
    add(page, sheet("A"), sheet("B"))
    expect_totals(page, TOTALS)
    page.locator(".tabs button").nth(1).tap()
    field = page.locator(f'[data-field="{COVERED[1]}"]')
    width = field.bounding_box()["width"]
    pinch(page, 2)
    assert field.bounding_box()["width"] == pytest.approx(2 * width, rel=0.05)
    tap(page, "Zoom out")
    assert width < field.bounding_box()["width"] < 1.5 * width
    field.evaluate("field => field.scrollIntoView({block: 'end'})")  # where the dialog's keys will be
    double_tap(page, field)
    check_screen(page, "editor")
    expect(page.locator("dialog [aria-pressed=true]")).to_have_text(FIELDS[COVERED[1]])
    tap(page, "blank")
    expect(page.locator("#undo")).to_contain_text("“blank”")
    tap(page, "As read")
    check_screen(page, "as-read")
    tap(page, "Ruling")
    check_screen(page, "foul")
    tap(page, "We let it stand")
    expect(page.locator(".foul.waived")).to_be_visible()
    double_tap(page, page.locator("#undo"))
    page.reload()
    expect(page.locator(".foul:not(.waived)")).to_have_count(1)
    tap(page, "Undo")
    expect_totals(page, TOTALS)
    tap(page, "Redo")
    expect(page.locator(".foul")).to_have_count(1)


def test_an_erased_piece_is_asked_about_and_a_wrong_sheet_goes_by_one_tap(page):
    final = fields_of("split-fit", 1)
    piece, later = (
        [f for f, v in final.items() if f.startswith(g) and v in n] for g, n in (("A.g1", "1"), ("A.g2", "345678"))
    )
    add(page, *(png(pictures("split-fit", 1, dict.fromkeys(gone, ""))["A"]) for gone in (later, piece)))
    expect(page.locator(".question")).to_contain_text("has been erased")
    check_screen(page, "change")
    double_tap(page, page.get_by_role("button", name="No, it is a foul"))
    expect(page.locator(".foul h2")).to_have_text("Foul 1")
    add(page, png(pictures("split-fit", 2)["B"]))
    expect(page.get_by_text("Are these the right sheets?")).to_be_visible()
    check_screen(page, "doubt")
    tap(page, "Take out B's sheet")
    expect(page.locator(".slot.missing")).to_contain_text("B's sheet")
    expect(page.locator(".foul h2")).to_have_text("Foul 1")


def test_two_phones_edit_one_match(phones):
    one = phones()
    add(one, sample("split-fit", "json"))
    expect_totals(one, TOTALS)
    other = phones(one.url)
    for page in (one, other):
        tap(page, "Details")
    type_into(other, "B counted", "many")
    type_into(one, "Name of player A", "<i>Zoë")
    expect(one.locator("#name-A-status")).to_have_text("Saved")
    expect(other.locator("#claim-B-status")).to_contain_text("Not saved")
    type_into(other, "Name of player B", "Bo")
    expect(one.locator(".scoreboard bdi")).to_have_text(["<i>Zoë", "Bo"])
    expect(other.get_by_label("Name of player A")).to_have_value("<i>Zoë")
    type_into(other, "The eight offers", HOUSE_OFFERS.replace("A:IO", "A:ST"))
    expect(other.get_by_text("differ from those in the match file")).to_be_visible()
    check_screen(other, "details")
    tap(other, "The ones in the match file")
    expect(other.get_by_label("The eight offers")).to_have_value("")

    type_into(one, "A counted", "70")
    one.reload()
    expect(one.locator("main")).to_contain_text("70")
    name, picture = download(one, "Picture")
    assert name == f"i-Zoë-Bo-split-fit-{date.today()}.png" and picture.startswith(b"\x89PNG")
    one.set_content(download(one, "Report")[1].decode())
    expect(one.locator("h1")).to_contain_text("wins")
    assert one.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_reload_during_the_reading_shows_progress_and_then_the_ruling(page, server):
    held = []
    page.route("**/call/read*", lambda route: held.append(route))
    add(page, sample("shapes"))
    expect(page.get_by_text("Reading the photo")).to_be_visible()
    page.goto(server.url)  # as when the QR code is scanned again
    expect(page.get_by_text("Reading the photo")).to_be_visible()
    check_screen(page, "reading")
    page.unroute("**/call/read*")
    page.reload()
    expect_totals(page, sample_verdict("shapes").totals)


def test_refusals_offer_a_way_on(page):
    add(page, b"no photo", name="<img src=x>.jpg")
    expect(page.locator(".banner.bad")).to_contain_text("Refused: <img src=x>.jpg")
    page.route("**/call/upload*", lambda route: route.abort(), times=1)
    add(page, sheet("A"))
    tap(page, "Try again")
    expect_totals(page, {"A": TOTALS["A"]})
    expect(page.locator(".banner.bad")).to_have_count(0)
    first = page.url
    add(page, sample("shapes"))
    expect(page.locator(".banner.bad")).to_contain_text("different games")
    check_screen(page, "refusal")
    tap(page, "Start a new match with it")
    expect_totals(page, sample_verdict("shapes").totals)
    page.goto(first)
    expect_totals(page, {"A": TOTALS["A"]})


def test_the_link_leads_in_and_nothing_else_does(browser, server):
    with browser.new_context() as context:
        page = context.new_page()
        assert page.goto(server.url).status == 403
        page.goto(server.link)
        expect(page.get_by_text("Who won?")).to_be_visible()
        assert "key" not in page.url


def test_keys_edit_a_name_and_the_big_numbers_are_those_that_decide(page):
    match = stored("split-fit")
    match["fields"] |= {"B.g1.C1": "5"}
    add(page, json.dumps(match).encode())
    expect_totals(page, {"A": 68, "B": 68})
    expect(page.locator(".side small")).to_have_text(["79 as written"])
    page.locator(".side").first.tap()
    for key in ("A", "x", "a", "ArrowLeft", "Backspace", "d", "Tab", "6", "8", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_label("A counted")).not_to_be_focused()
    tap(page, "Ruling")
    expect(page.locator("main")).to_contain_text("Ada claims 68, and that is right.")
    check_screen(page, "deciding")
    tap(page, "Count the sheets as written", "radio")
    expect_totals(page, {"B": 79})
    expect(page.locator(".side small")).to_have_count(0)
