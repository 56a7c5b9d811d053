"""Learning a sheet on the page, in real Chromium at a phone's size."""

import json
from urllib.parse import parse_qs, urlsplit

import numpy as np
from playwright.sync_api import expect

from calibration.designs import pages, use, worded
from scorer._io import options
from tests.helpers import png
from tests.web.helpers import add, check_screen, download, tap, touch, type_into

SLOW = {"timeout": 60_000}  # looking at a page takes seconds


def on_canvas(page, x, y):
    box = page.locator(".canvas").bounding_box()
    return box["x"] + x * box["width"], box["y"] + y * box["height"]


def touch_canvas(page, *points):
    """The page must stay where it is."""
    expect(page.locator("body")).not_to_have_class("holding")
    box = page.locator(".canvas").bounding_box()
    touch(page, *([on_canvas(page, *point)] for point in points))
    expect(page.locator("body")).not_to_have_class("holding")
    assert page.locator(".canvas").bounding_box() == box


def drag(page, rect):
    x, y, width, height = rect
    touch_canvas(page, *((x + share * width, y + share * height) for share in (0, 0.5, 1)))


def give_blank(page, data, name):
    tap(page, "Next")
    expect(page.get_by_role("button", name="Choose the blank page")).to_be_visible()
    add(page, data, name=name)
    tap(page, "Use this page")


def test_a_sheet_is_learned_and_then_read(phones, server):
    design = pages.design(options.game("split-fit"), 0)
    blanks = use.blanks(design, "pdf", np.random.default_rng(0))
    areas = {area["id"]: area["rect"] for area in json.loads(blanks.areas.data)["pages"][0]["areas"]}
    page = phones(f"{server.url}#/sheets", viewport={"width": 390, "height": 900})
    assert download(page, "Split & Fit")[1].startswith(b"%PDF")
    tap(page, "Learn a sheet")
    give_blank(page, blanks.files[0].data, "Our pad.pdf")
    expect(page.locator(".canvas img")).to_be_visible(**SLOW)
    check_screen(page, "learn-area")
    x, y, width, height = areas["g1"]
    drag(page, (x + width / 2, y + height / 2, width / 2, height / 2))
    tap(page, "This page is done")
    expect(page.locator(".banner.bad")).to_contain_text("36", **SLOW)
    check_screen(page, "learn-wrong")
    drag(page, areas["g1"])
    tap(page, "Next")
    expect(page.get_by_label("Name of this sheet")).to_have_value("Our pad", **SLOW)
    check_screen(page, "learn-check")
    tap(page, "Keep this sheet")
    tap(page, "Rename Our pad")
    type_into(page, "Name of this sheet", "Pad 1/2")
    check_screen(page, "rename")
    page.keyboard.press("Enter")
    expect(page.get_by_role("checkbox", name="Pad 1/2")).to_be_checked()
    check_screen(page, "sheets")

    _, photos = use.play(design, "ordinary", 0, "drawn")
    add(page, photos[0].data)
    expect(page.locator(".banner.good")).to_contain_text("A's sheet")
    page.goto(f"{server.url}#/sheets")
    assert download(page, "Download Pad 1/2")[0] == "Pad 1_2.kit"
    tap(page, "Forget Pad 1/2")
    tap(page, "Forget it")
    expect(page.get_by_text("Pad 1/2")).to_have_count(0)


def test_groups_are_named_by_taps_and_neither_back_nor_a_reload_loses_them(phones, server):
    design = worded.design(options.game("shapes"), 2)
    page = phones(f"{server.url}#/learn")
    tap(page, "Cut and choose shapes", "radio")
    give_blank(page, png(np.fliplr(use.pictures(design)[0])), "Theirs.png")  # mirrored, its words name nothing
    expect(page.locator(".canvas img")).to_be_visible(**SLOW)
    page.get_by_label("Area").select_option(index=0)
    check_screen(page, "learn-tap")
    touch_canvas(page, (0.2, 0.6))
    expect(page.get_by_text("No group with that many boxes")).to_be_visible()

    def tap_groups(*names):
        for x, y, width, height in (design.pages[0].areas[name][-1] for name in names):
            touch_canvas(page, np.divide((design.size[0] - x - width / 2, y + height / 2), design.size))

    named = page.locator(".frame:not(.unnamed)")
    tap_groups("A", "B", "r1.divider", "r1.pile2")
    page.go_back()
    expect(page.get_by_role("heading", name="Round 1, pile 1")).to_be_visible()
    page.reload()
    expect(named).to_have_count(4)
    tap_groups("r1.pile1", "r1.pile2", "r1.took", "r2.divider", "r2.pile1", "r2.pile2", "r2.took")
    expect(named).to_have_count(10)
    page.goto(f"{server.url}#/sheets")  # as Back does, when it is pressed often enough
    for step in ("Learn a sheet", "Next", "Use this page", "This page is done"):
        tap(page, step)
    expect(page.get_by_label("Name of this sheet")).to_have_value("Theirs", **SLOW)


def test_a_kingdom_sheet_is_learned_with_the_values_that_it_prints(phones, server):
    house = options.game("kingdom").setup
    design = pages.design(type(options.game("kingdom"))(house._replace(map=house.map[:6])), 0)
    page = phones(f"{server.url}#/learn")
    tap(page, "I Cut You Choose", "radio")
    give_blank(page, design.pdf, "Theirs.pdf")
    for beside in (page.get_by_role("img", name="The blank page"), page.get_by_label("A1")):
        expect(beside).to_be_in_viewport()
    page.get_by_label("Rows").press("ArrowUp")
    expect(page.get_by_label("G1")).to_have_count(0)
    check_screen(page, "learn-map-values")
    tap(page, "They are right")
    expect(page.locator(".frame.current")).to_be_visible(**SLOW)  # a map of 42 spaces was found
    for step in ("This page is done", "Use this page"):
        tap(page, step)
    type_into(page, "Stars in each gem box", "2 x")
    tap(page, "They are right")
    expect(page.locator(".banner.bad")).to_contain_text("City 1, Stars in each gem box")
    type_into(page, "Stars in each gem box", "2 3")
    check_screen(page, "learn-values")
    with page.expect_request("**/call/learn_propose*") as sent:
        tap(page, "They are right")
    setup = json.loads(parse_qs(urlsplit(sent.value.url).query)["with"][0])["setup"]
    assert (len(setup["map"]), setup["cities"][0]["stars"]) == (6, [2, 3])
    expect(page.get_by_role("option", name="✓ The boxes for grain")).to_be_attached(**SLOW)
    check_screen(page, "learn-row")
