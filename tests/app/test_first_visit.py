"""A first visit to the app in real Chromium: its first screen, a download that breaks off, and an update."""

import json
import re
from collections import Counter
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from calibration import phone
from scorer._app import site
from scorer._games import registry
from tests.helpers import needs, sample_verdict
from tests.web.helpers import check_screen, download, expect_totals, tap

pytestmark = needs(phone.CHROMIUM, "Chromium")
PATIENTLY = {"timeout": phone.PATIENCE_MS}
PUBLISHED = "https://example.org/scorer/"
PIECE = "parts/opencv.wasm.7"


@pytest.fixture(scope="module")
def files():
    return phone.build(PUBLISHED)


@pytest.fixture
def browser(tmp_path):
    """Each test has its own, since one stops all service workers."""
    with phone.phone(tmp_path, motion="reduce") as context:
        yield context


@contextmanager
def first_visit(browser, files):
    """A host that the browser has never seen, whose download stops just short of its end."""
    with phone.hosted(files) as host, browser.new_page() as page:
        host.cut.add(PIECE)
        yield host, page


def test_a_screen_that_did_not_arrive_can_be_fetched_again(browser, files):
    with first_visit(browser, files) as (host, page):
        host.cut.add("library/night.js")
        page.goto(host.url)
        tap(page, "Print the sheets")
        banner = page.locator(".banner.bad", has_text="cannot be reached")
        expect(banner).to_be_visible()
        host.cut.remove("library/night.js")
        with page.expect_navigation():
            banner.get_by_role("button", name="Try again").tap()
        tap(page, "Print the sheets")
        expect(page.get_by_role("link", name="Yatzy")).to_be_visible()


def test_the_first_screen_and_the_ready_kits_need_no_referee(browser, files):
    without_referee = {name: content for name, content in files.items() if not name.startswith("parts/")}
    with first_visit(browser, without_referee) as (host, page):
        page.goto(host.url)
        expect(page.locator(".game h3")).to_have_text([game.title for game in registry.every()])
        size = re.search(r"download of (\d+) MB", page.inner_text("main"))[1]
        downloaded = {name: content for name, content in files.items() if not name.endswith(".pdf")}
        assert int(size) == pytest.approx(phone.gzipped_bytes(downloaded) / 1e6, abs=0.6)
        check_screen(page, "first-screen")
        page.reload()
        tap(page, "Print the sheets")
        with page.expect_download() as started:
            tap(page, "Yatzy", "link")
        assert started.value.path().read_bytes() == files["kits/yatzy-en.pdf"]

    with first_visit(browser, without_referee) as (host, page):  # and at the address that the kits carry
        games = files["app/games/es.json"].replace(PUBLISHED.encode(), host.url.encode())
        host.files = site.released(without_referee | {"app/games/es.json": games, PIECE: files[PIECE]})
        page.add_init_script("localStorage.language = 'es'")
        page.goto(f"{host.url}#/sheets")
        assert download(page, "Yatzy")[1] == files["kits/yatzy-es.pdf"]


def test_a_download_outlives_its_worker_and_its_connection_and_an_update_keeps_the_matches(browser, files):
    with first_visit(browser, files) as (host, page):
        host.line = phone.Line(500_000, 0)
        page.goto(host.url)
        tap(page, "Try a sample")
        page.wait_for_function("document.querySelector('.notices progress')?.value > 0.15")
        session = page.context.new_cdp_session(page)
        session.send("ServiceWorker.enable")
        session.send("ServiceWorker.stopAllWorkers")  # as the browser does when it pleases
        host.line = None
        banner = page.locator(".banner.bad")
        expect(banner).to_contain_text("interrupted", **PATIENTLY)
        expect(banner.get_by_role("button")).to_have_text(["Try again"])
        assert page.locator("html[data-offline]").count() == 0
        host.cut.clear()
        tap(page, "Try again")
        page.wait_for_selector("[data-total=A]")
        expect_totals(page, sample_verdict("split-fit").totals)
        times = Counter(name for name in host.asked if name.startswith("parts/") and name != PIECE)
        assert 1 <= times.total() - len(times) <= 4  # those that were under way

        index = files["index.html"].replace(b"<body>", b'<body id="updated">')
        host.files = site.released(files | {"index.html": index})
        host.asked.clear()
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        tap(page, "Update")
        page.wait_for_selector("html[data-ready] #updated")
        assert set(host.asked) == {"service-worker.js", "index.html", "app/release.js"}
        assert json.loads(phone.exported(page))["verdict"]["totals"] == sample_verdict("split-fit").totals
