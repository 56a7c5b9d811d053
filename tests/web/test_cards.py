"""Games from files on the page: one to eight players, typed numbers, and users' own files."""

import json

from playwright.sync_api import expect

from tests.cards import CROQUET, card, column, game
from tests.helpers import png
from tests.web.helpers import (
    add,
    check_screen,
    check_whole,
    download,
    expect_totals,
    payload,
    receipt,
    tap,
    totals,
    type_into,
)

NAMES = dict(zip("ABCDEFGH", ["Alexandra", "Bo", "Christopher", "Di", "Eva-Maria", "<b>Finn", "Gwendolyn", "Hal"]))
POINTS = dict(zip("ABCDEFGH", [12, 140, -7, 33, 33, 905, 0, 61]))
ROUNDS = {"format": 1, "game": "rounds", "fields": {f"{player}.round.1": str(n) for player, n in POINTS.items()}}
EIGHT = json.dumps(ROUNDS | {"names": NAMES}).encode()
MARKED_UP = CROQUET.replace("Garden croquet", "<i>Croquet {x}").replace('"Hoop"', '"<u>Hoop"')


def test_eight_players_are_ranked_on_the_smallest_phone(small):
    add(small, EIGHT)
    expect_totals(small, POINTS)
    expect(small.locator(".scoreboard bdi")).to_have_text([NAMES[player] for player in "FBHDEAGC"])
    expect(small.locator(".rank")).to_have_text(["", "2.", "3.", "4.", "4.", "6.", "7.", "8."])
    for name in small.locator(".scoreboard bdi").all():
        expect(name).to_be_in_viewport(ratio=1)
    check_whole(small)
    check_screen(small, "eight")
    small.locator(".tabs button").nth(1).tap()
    small.locator('[data-field="C.round.1"]').tap()
    expect(small.locator("dialog input")).to_be_focused()
    check_screen(small, "keypad")


def test_a_number_is_corrected_by_touch_or_by_keys(page):
    add(page, EIGHT)
    tap(page, "Card")
    page.locator('[data-field="A.round.2"]').tap()
    for key in ("4", "4", "7", "Delete the last digit", "Minus", "Save"):
        page.locator("dialog").get_by_role("button", name=key, exact=True).tap()
    expect_totals(page, {"A": 12 - 44})
    page.locator('[data-field="A.round.2"]').tap()
    page.keyboard.type("1000\n")
    expect(page.get_by_role("alert")).to_contain_text("from -99 to 999")
    page.keyboard.press("Backspace")
    page.keyboard.press("Enter")
    expect_totals(page, {"A": 112})
    assert {"112", "905", "-7"} < set(page.locator(".sheet .label text").all_text_contents())  # each sum, as counted
    check_screen(page, "card")
    page.locator(".side", has_text="Christopher").tap()
    type_into(page, "C counted", "-7\n")
    tap(page, "Ruling")
    expect(page.locator("main")).to_contain_text("Christopher claims -7, and that is right.")
    tap(page, "All matches")
    expect(page.locator(".result").first.locator("bdi")).to_have_text([NAMES[player] for player in "FBAHDEGC"])
    check_screen(page, "matches-of-eight")


def test_a_game_file_is_added_printed_and_deleted(phones, server):
    page = phones(f"{server.url}#/sheets")
    for text in (MARKED_UP.replace("sum(hoop)", "sum(hop)"), MARKED_UP):
        with page.expect_file_chooser() as chooser:
            tap(page, "Add a game file")
        chooser.value.set_files(payload(text.encode(), "croquet.toml"))
        if text != MARKED_UP:
            expect(page.locator(".banner.bad")).to_contain_text("croquet.toml: sums.strokes.value")
    assert download(page, "Print the card of <i>Croquet {x}")[1].startswith(b"%PDF")
    expect(page.locator(".banner")).to_have_count(0)
    check_screen(page, "own-games")
    tap(page, "Delete <i>Croquet {x}?")
    page.locator("dialog").get_by_role("button", name="Delete", exact=True).tap()
    expect(page.locator("main")).not_to_contain_text("Croquet")


def test_a_card_is_read_once_its_file_is_given_and_its_match_outlives_the_file(phone):
    fields = column("A", "1 2 3 4", hedge_1="x") | column("C", "2 2 2 3")
    photo = png(card(game(MARKED_UP), fields))
    for player, name in (("A", "Ada"), ("C", "Cy"), ("H", "One too many")):
        phone("name", player=player, value=name)
    assert "add this photo again" in receipt(phone.add(photo))[1]
    assert "<i>Croquet {x}" in receipt(phone.add(MARKED_UP.encode(), name="Croquet.TOML.txt"))[1]
    phone.add(photo)
    state = phone("fix", fixes=fields)
    assert (totals(state), state["players"], state["ruling"]["title"]) == (
        {"A": 12, "C": 9},
        ["A", "C"],
        "<i>Croquet {x}",
    )
    assert max(map(len, state["ruling"]["menus"])) < 5

    (own,) = phone.referee.call("library", {})["own_games"]
    phone.referee.call("delete_game", {"game": own["id"]})
    phone.referee.forget()
    library = phone.referee.call("library", {})
    assert (library["own_games"], [one["title"] for one in library["matches"]]) == ([], ["<i>Croquet {x}"])
    assert totals(phone("match")) == {"A": 12, "C": 9}
    assert b"&lt;u&gt;Hoop" in phone("download", what="report").data


def test_an_evening_takes_a_game_file_and_a_match_of_one(phone):
    photo = png(card(game(), column("A", "1 2 3 4", hedge_1="x") | column("C", "2 2 2 3")))
    alone = json.dumps(ROUNDS | {"fields": {"A.round.1": "3"}}).encode()
    for name, data in (("croquet.toml", CROQUET.encode()), ("1.png", photo), ("2.json", alone)):
        assert phone.referee.call("night_add", {"evening": "Cup", "name": name}, data) == {}
    assert phone.referee.call("night_sort", {"evening": "Cup"})["unplaced"] == []
    listed = {one["game"]: one["players"] for one in phone.referee.call("library", {})["matches"]}
    assert listed == {"croquet": ["A", "C"], "rounds": ["A"]}


def test_players_are_named_before_the_first_photo_and_for_a_rematch(page):
    tap(page, "Details")
    tap(page, "Add a player")
    expect(page.get_by_label("Name of player C")).to_be_focused()
    page.keyboard.type("Cy")
    expect(page.locator("#name-C-status")).to_have_text("Saved")
    add(page, json.dumps(ROUNDS | {"names": {"H": "Hal"}}).encode())
    expect(page.locator(".side", has_text="Cy")).to_contain_text("-7")
    tap(page, "Rematch")
    expect(page.locator(".side")).to_have_count(0)
    tap(page, "Details")
    expect(page.get_by_label("Name of player H")).to_have_value("Hal")
