"""The first screen and the printing of kits, on the server's page."""

import pypdfium2
from playwright.sync_api import expect

from scorer._games import registry
from scorer._web.app import STATIC
from tests.helpers import sample_verdict
from tests.web.helpers import check_screen, download, expect_totals, sample, tap, type_into

BLOCKED = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("blocked", "SecurityError"); } });
}"""


def test_each_game_has_its_rules_as_plain_text_in_each_language(phone):
    english, german = (phone.referee.call("games", {"language": code})["games"] for code in ("en", "de"))
    assert [game["name"] for game in english] == list(registry.NAMES)
    assert english[0]["rules"][0] != german[0]["rules"][0]
    paragraphs = [text for game in english + german for rule in game["rules"] for text in rule["paragraphs"]]
    assert all(text and "<" not in text and "&nbsp" not in text for text in paragraphs)


def test_the_pages_sample_is_the_repositorys():
    assert (STATIC / "sample.jpg").read_bytes() == sample("split-fit")


def test_with_site_data_blocked_the_rules_are_read_and_the_sample_is_tried_twice(phones):
    page = phones()
    page.add_init_script(BLOCKED)
    page.reload()
    expect(page.locator("main")).to_contain_text("hand-drawn grids")
    page.get_by_label("Rules of Split & Fit").tap()
    expect(page.get_by_role("heading", name="What a foul costs")).to_be_visible()
    check_screen(page, "rules")
    for _ in range(2):
        tap(page, "Try a sample")
        expect_totals(page, sample_verdict("split-fit").totals)
        expect(page.locator(".question, .banner.bad")).to_have_count(0)
        match = page.url
        tap(page, "All matches")
        tap(page, "Back to the match")
        expect(page).to_have_url(match)
        tap(page, "New match")


def test_a_number_of_matches_is_checked_and_a_servers_link_is_not_printed(page):
    tap(page, "Print the sheets")
    page.get_by_text("Numbered sheets").tap()
    for nonsense in ("two", "0", "-1", "2.5", "1e3", "1001"):
        type_into(page, "How many matches?", nonsense)
        expect(page.locator("#copies-status")).to_contain_text("from 1 to 1000")
    page.get_by_text("Numbered sheets").tap()
    tap(page, "Cut and choose shapes")
    expect(page.get_by_label("How many matches?")).to_be_focused()
    type_into(page, "How many matches?", " 2")
    pdf = pypdfium2.PdfDocument(download(page, "Cut and choose shapes")[1])
    text = "".join(one.get_textpage().get_text_range() for one in pdf)
    assert "Match 2" in text and "127.0.0.1" not in text and "key=" not in text
