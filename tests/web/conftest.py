import pytest
from playwright.sync_api import expect, sync_playwright

from calibration.benchmarks import page as serving
from calibration.phone import CHROMIUM, FLAGS
from tests.helpers import needs
from tests.web.helpers import Caller, new_referee

expect.set_options(timeout=30_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if "phones" in item.fixturenames:
            item.add_marker(needs(CHROMIUM, "Chromium"))


@pytest.fixture
def phone(tmp_path):
    """Calls a referee directly, as one phone with one match."""
    return Caller(new_referee(tmp_path))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving.server(tmp_path_factory.mktemp("server") / "book") as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS) as chromium:
        yield chromium


@pytest.fixture
def phones(browser, server):
    """Opens the page in a new browser of a phone's size. No script may fail, and nothing may come from elsewhere."""
    troubles, contexts = [], []

    def open_page(url=server.url, **options):
        size = {"viewport": {"width": 390, "height": 750}, "is_mobile": True, "has_touch": True}
        contexts.append(browser.new_context(**size | options))
        page = contexts[-1].new_page()
        page.on("pageerror", troubles.append)
        page.on("request", lambda r: r.url.removeprefix("blob:").startswith(server.url) or troubles.append(r.url))
        page.context.request.get(server.link)  # its cookie lets the browser in
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert troubles == []


@pytest.fixture
def page(phones):
    return phones()


@pytest.fixture
def small(phones):
    """320 pixels wide, in German, with text half as large again."""
    page = phones(viewport={"width": 320, "height": 568}, locale="de")
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    expect(page.locator("body")).to_have_css("font-size", "24px")
    return page
