"""The app in WebKit, 320 pixels wide and with large text. One visit serves all tests, because a start is slow."""

import io
import json
from base64 import b64decode

import pypdfium2
import pytest
from PIL import Image
from selenium.webdriver import ActionChains, Keys

from calibration import phone
from scorer._app import site
from scorer._games import registry
from tests.helpers import SAMPLES, needs, sample_verdict
from tests.web.helpers import COVERED, FIELDS, sheet
from tests.webkit.browser import BROWSER, DRIVER, WIDTH, XVFB, webkit

pytestmark = needs(BROWSER and DRIVER and XVFB, "webkit2gtk-driver and Xvfb")
PIECE = "parts/opencv.wasm.7"
TOTALS = sample_verdict("split-fit").totals
# The text is half as large again. Faults are noted, and a file that would be saved is kept for the test.
WATCHED = b"""<style>html { font-size: 150%; }</style><script>
  window.faults = [];
  addEventListener("error", ({ message }) => faults.push(message));
  addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
  HTMLAnchorElement.prototype.click = async function () {
    const reader = new FileReader();
    reader.onload = () => (window.saved = reader.result);
    reader.readAsDataURL(await (await fetch(this.href)).blob());
  };
</script></head>"""


@pytest.fixture(scope="module")
def host():
    files = phone.build()
    with phone.hosted(site.released(files | {"index.html": files["index.html"].replace(b"</head>", WATCHED)})) as host:
        yield host


@pytest.fixture(scope="module")
def proxy():
    with phone.hosted({}) as proxy:
        yield proxy


@pytest.fixture(scope="module")
def first_visit(host, proxy, tmp_path_factory):
    """Its download has broken off."""
    with webkit(tmp_path_factory.mktemp("home"), proxy) as page:
        host.cut.add(PIECE)
        page.driver.get(host.url)
        page.find(".banner.bad", "interrupted")
        yield page


@pytest.fixture
def page(first_visit, host):
    """A new match, once the referee has started."""
    host.cut.clear()
    first_visit.run("dispatchEvent(new Event('online'))")
    first_visit.find("html[data-offline][data-ready]")
    first_visit.run("location.hash = `#/m/${crypto.randomUUID()}`")
    first_visit.find(".welcome")
    yield first_visit
    assert first_visit.run("return faults.splice(0)") == []


def saved(page, button):
    page.run("window.saved = null")
    page.tap(button)
    return b64decode(page.until(lambda: page.run("return saved")).partition("base64,")[2])


def test_the_browser_under_test_finds_no_host_by_name(first_visit, host, proxy):
    first_visit.run("new Image().src = arguments[0]", host.url.replace("127.0.0.1", "localhost") + "by-name")
    first_visit.until(lambda: "by-name" in proxy.asked + host.asked)
    assert "by-name" not in host.asked


def test_the_first_screen_needs_no_referee(first_visit):
    page = first_visit
    assert page.run("return [innerWidth, getComputedStyle(document.body).fontSize]") == [WIDTH, "24px"]
    assert len(page.all(".game")) == len(registry.NAMES)
    page.check_screen("first-screen")
    page.tap("Rules of Split & Fit")
    page.check_screen("rules")
    page.tap("Print the sheets")
    page.find("button", "Yatzy")
    page.check_screen("ready-kits")


def test_the_sample_is_scored_corrected_and_named(page):
    page.tap("Try a sample")
    page.expect_totals(TOTALS)
    page.check_screen("ruling")
    page.tap(selector=".tabs button:nth-child(2)")
    field, match = f'[data-field="{COVERED[1]}"]', page.driver.current_url
    page.tap(selector=field)
    page.find("dialog[open]")
    page.check_screen("editor")
    page.driver.back()
    page.gone("dialog[open]")
    assert page.driver.current_url == match
    page.tap(selector=field)
    page.tap("blank", "dialog button")
    page.tap("Ruling")
    page.find(".foul")
    page.check_screen("foul")
    page.tap("Undo")
    page.expect_totals(TOTALS)

    page.tap(selector=".side")
    ActionChains(page.driver).send_keys("Zoxë", Keys.LEFT, Keys.BACKSPACE, Keys.ENTER).perform()
    page.find(".scoreboard", "Zoë")
    page.check_screen("details")
    page.tap("Ruling")
    assert json.loads(saved(page, "Match file"))["names"] == {"A": "Zoë"}
    assert Image.open(io.BytesIO(saved(page, "Picture"))).convert("L").getextrema() == (0, 255)


@pytest.mark.parametrize("game", ["kingdom", "shapes"])
def test_the_other_games_are_scored(page, game):
    page.add(SAMPLES / f"{game}.jpg")
    page.expect_totals(sample_verdict(game).totals)
    page.check_screen(game)
    page.tap(selector=".tabs button:nth-child(2)")
    page.find(".sheet image")
    page.check_screen(f"{game}-sheet")


def test_a_question_is_answered(page, tmp_path):
    (tmp_path / "A.png").write_bytes(sheet("A", covered=True))
    page.add(tmp_path / "A.png")
    page.find("[data-question]")
    page.check_screen("question")
    answered = set()
    while questions := page.all("[data-question]"):
        answered.add(field := questions[0].get_dom_attribute("data-question"))
        page.tap(selector=f'[data-question] [value="{FIELDS.get(field, "")}"]')
        page.gone(f'[data-question="{field}"]')
    assert set(COVERED) <= answered
    page.find("[data-total=A]", str(TOTALS["A"]))


def test_each_tab_of_the_library_fits_and_a_kit_carries_the_address(page, host):
    page.tap("All matches")
    for tab in ("matches", "standings", "night", "settings", "sheets"):
        page.tap(selector=f'.tabs [href="#/{tab}"]')
        page.gone("main .spinner")
        page.check_screen(tab)
    pdf = pypdfium2.PdfDocument(saved(page, "Mini golf"))
    assert f"{host.server_port}/club/referee" in "".join(pdf[len(pdf) - 1].get_textpage().get_text_range().split())


def test_the_app_starts_again_without_its_host(page, host):
    """Under a driver, WebKit is private and keeps no matches."""
    files, host.files = host.files, {}
    page.driver.refresh()
    page.find("html[data-offline][data-ready]")
    page.add(SAMPLES / "shapes.json")
    host.files = files
    page.expect_totals(sample_verdict("shapes").totals)
