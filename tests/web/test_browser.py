"""The page in real Chromium at phone size. With SCORER_SCREENSHOTS set to a folder, screenshots go there."""

import json
import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.helpers import GAMES, SAMPLES, needs, sample_verdict, save, scans, stored

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
pytestmark = needs(CHROMIUM, "Chromium")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(browser, server):
    page = browser.new_page(
        viewport={"width": 390, "height": 844}, device_scale_factor=2, is_mobile=True, has_touch=True
    )
    troubles = []
    page.on("pageerror", troubles.append)
    page.on("request", lambda request: request.url.startswith((server.url, "data:")) or troubles.append(request.url))
    page.goto(server.url)
    yield page
    page.close()
    assert troubles == []


def fits_the_phone(page, name):
    if folder := os.environ.get("SCORER_SCREENSHOTS"):
        page.wait_for_load_state("networkidle")
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)
    return page.evaluate("document.documentElement.scrollWidth") <= 390


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name).first.click()
    return Path(started.value.path()).read_bytes()


@pytest.mark.parametrize("game", GAMES)
def test_each_game_is_scored_and_its_report_fits_a_phone(page, tmp_path, game):
    page.set_input_files("#files", SAMPLES / f"{game}.jpg")
    for player, total in sample_verdict(game).totals.items():
        expect(page.locator(f"#total-{player}")).to_have_text(str(total))
    assert fits_the_phone(page, game)
    page.set_content(download(page, "Report").decode())
    expect(page.locator("h1")).to_contain_text("wins")
    assert fits_the_phone(page, f"{game}-report")


def test_upload_answer_correct_undo_reload_and_download(page, tmp_path):
    fields, total = stored("split-fit")["fields"], sample_verdict("split-fit").totals["A"]
    hidden, other = ([field for field in fields if field.startswith(board)][8] for board in ("A.g1", "A.g2"))
    (a, rects), (b, _) = scans("split-fit", fields).values()
    x, y, w, h = (round(length * 6) for length in rects[hidden])
    page.set_input_files("#files", save(tmp_path / "b.png", b))
    expect(page.locator("#sheets .need")).to_have_text("Still need A's sheet")
    a[y - 12 : y + h + 12, x - 12 : x + w + 12] = 232
    page.set_input_files("#files", save(tmp_path / "a.png", a))
    expect(page.locator(".question").first).to_be_visible()
    assert fits_the_phone(page, "question")
    while count := page.locator(".question").count():
        field = page.locator(".question [data-fix]").first.get_attribute("data-fix")
        page.locator(f'.question [data-fix="{field}"][value="{fields.get(field, "")}"]').tap()
        expect(page.locator(".question")).to_have_count(count - 1)
    expect(page.locator("#total-A")).to_have_text(str(total))

    page.locator(f'rect[data-field="{other}"]').tap()
    assert fits_the_phone(page, "editor")
    page.locator("#editor").get_by_role("button", name="blank").tap()
    expect(page.locator(".foul")).to_have_count(1)
    page.fill('[name="name-A"]', "Zoë")
    page.fill('[name="claim-A"]', str(total))
    page.get_by_role("button", name="Save").tap()
    expect(page.locator("#differences")).to_contain_text("Zoë claims")
    assert fits_the_phone(page, "foul")

    page.reload()
    expect(page.locator(".foul")).to_contain_text("Zoë")
    for _ in range(2):
        page.locator("#undo").tap()
    expect(page.locator(".foul")).to_have_count(0)
    expect(page.locator("#total-A")).to_have_text(str(total))
    match = json.loads(download(page, "Match file"))
    assert hidden in match["corrections"] and other not in match["corrections"]
    assert download(page, "Picture").startswith(b"\x89PNG")
    assert download(page, "A4").startswith(b"%PDF")


def test_a_refusal_shows_the_file_name_as_text(page):
    page.set_input_files("#files", {"name": "<img src=x>.jpg", "mimeType": "image/jpeg", "buffer": b"no photo"})
    expect(page.locator("#problems")).to_contain_text("<img src=x>.jpg: the file is not an image")
