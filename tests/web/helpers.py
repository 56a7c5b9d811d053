import json
import os
import secrets
from functools import cache
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from scorer._io import decode
from scorer._pipeline import Tools
from scorer._referee.opening import open_book
from scorer._web.calls import Switchboard
from tests.helpers import SAMPLES, png, scans, stored

WCAG_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
FIELDS = stored("split-fit")["fields"]
COVERED = [[field for field in FIELDS if field.startswith(board)][8] for board in ("A.g1", "A.g2")]


def new_referee(folder, decoder=decode.photos):
    return Switchboard(open_book(folder / "book"), Tools(decoder))


class Caller:
    def __init__(self, referee, match=None):
        self.referee, self.match = referee, match or secrets.token_hex(12)

    def __call__(self, call, /, data=None, **arguments):
        return self.referee.call(call, {"match": self.match} | arguments, data)

    def add(self, data, name="image.jpg", **arguments):
        self("upload", data, name=name, **arguments)
        return self("read")

    def step(self, call):
        return self(call, revision=self("match")["revision"])

    def match_file(self):
        return json.loads(self("download", what="match").data)


def totals(state):
    return {player["id"]: player["total"] for player in state["ruling"]["players"]}


def receipt(state):
    return state["receipts"][-1]["outcome"], state["receipts"][-1]["text"]


def sample(game, kind="jpg"):
    return (SAMPLES / f"{game}.{kind}").read_bytes()


@cache
def sheet(name, covered=False):
    """A scan of one sheet of the Split & Fit sample. On A's, scraps of paper can cover two fields."""
    picture, rects = scans("split-fit", FIELDS)[name]
    for field in COVERED if covered else ():
        x, y, w, h = (round(length * 6) for length in rects[field])
        picture[y - 4 : y + h + 4, x - 4 : x + w + 4] = 232
    return png(picture)


def payload(data, name="image.jpg"):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def add(page, *contents, name="image.jpg"):
    page.locator("input[type=file]").first.set_input_files([payload(data, name) for data in contents])


def expect_totals(page, totals):
    for player, total in totals.items():
        expect(page.locator(f"[data-total={player}]")).to_have_text(str(total))


def tap(page, name, role="button"):
    page.get_by_role(role, name=name).first.tap()


def double_tap(page, locator):
    locator.tap(trial=True)
    box = locator.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(120)


def type_into(page, label, text):
    """As a person does: `fill` would set the value without a single key."""
    page.get_by_label(label).filter(visible=True).first.tap()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("Backspace")
    page.keyboard.type(text)


def touch(page, *moments):
    """Each moment has the places of the fingers that are down."""
    session = page.context.new_cdp_session(page)
    for kind, fingers in zip(["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"], [*moments, []]):
        if kind == "touchEnd" and len(moments) > 1:
            page.wait_for_timeout(120)  # fingers that lift while moving start a fling, and the next tap only stops it
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in fingers]})


def download(page, name):
    with page.expect_download() as started:
        tap(page, name)
    return started.value.suggested_filename, Path(started.value.path()).read_bytes()


def check_screen(page, name):
    """It fits the phone, and meets WCAG AA in light and dark. SCORER_SCREENSHOTS names a folder for its pictures."""
    expect(page.locator("body")).not_to_have_class("holding")
    wide = "[...document.querySelectorAll('html, main, header, footer')].filter(e => e.scrollWidth > innerWidth).length"
    assert page.evaluate(wide) == 0
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    for scheme, rules in (("dark", WCAG_AA | {"runOnly": ["color-contrast"]}), ("light", WCAG_AA)):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        violations = page.evaluate("rules => axe.run(rules).then((results) => results.violations)", rules)
        assert [(one["help"], node["html"]) for one in violations for node in one["nodes"]] == []
        if folder := os.environ.get("SCORER_SCREENSHOTS"):
            page.screenshot(path=Path(folder) / f"{name}-{scheme}.png")


def check_whole(page):
    """No name, tab or heading is cut or off the screen, and the part that scrolls has much of its height."""
    cut = """() => [...document.querySelectorAll("bdi, h1, h2, button, .tabs span")].filter((node) => {
      const text = document.createRange();
      text.selectNodeContents(node);
      const [own, box] = [text, node.closest("button, a, h1, h2") ?? node].map((one) => one.getBoundingClientRect());
      return !node.closest(".scrolls") && (own.right > Math.min(box.right, innerWidth) + 1 || own.left < box.left - 1);
    }).map((node) => node.textContent)"""
    assert page.evaluate(cut) == []
    assert page.evaluate("[...document.querySelectorAll('main.page')].every((e) => e.scrollWidth <= innerWidth)")
    assert page.locator("main").bounding_box()["height"] > 0.4 * page.viewport_size["height"]
