"""What becomes of each file that is given to a match."""

import io
import json
import re

import cv2
import numpy as np
import pytest
from PIL import Image

from scorer._games.kingdom.house import HOUSE_TEXT
from scorer._referee import uploads
from scorer._web.calls import desk
from tests.evenings import fields_of, pictures
from tests.helpers import board, png, sample_verdict, scans, stored
from tests.locate.test_grids import BOARDS, expected, page
from tests.web.helpers import COVERED, FIELDS, Caller, new_referee, receipt, sample, sheet, totals

OTHER_EDITION = json.dumps(json.loads(HOUSE_TEXT) | {"horse_bonus": 4}).encode()


def test_each_upload_is_taken_a_duplicate_or_a_retake(phone):
    state = phone.add(sheet("A", covered=True))
    assert receipt(state) == ("taken", "It shows A's sheet.")
    assert [(one["title"], one["seen"]) for one in state["ruling"]["checklist"]] == [
        ("A's sheet", True),
        ("B's sheet", False),
    ]
    assert receipt(phone.add(sheet("A", covered=True), name="another name.png"))[0] == "duplicate"
    assert receipt(phone.add(sheet("A", covered=True) + b"other bytes, same pixels"))[0] == "duplicate"
    assert receipt(phone.add(sheet("A")))[0] == "retake"
    state = phone.add(sheet("B"))
    assert totals(state) == sample_verdict("split-fit").totals
    assert not set(COVERED) & {question["field"] for question in state["ruling"]["questions"]}
    assert [file["name"] for file in state["files"]] == ["image.jpg", "Photo 2", "Photo 3"]


@pytest.mark.parametrize(
    ("content", "outcome", "cause"),
    [
        (b"", "refused", "empty"),
        (b"text", "refused", "not an image"),
        (png(np.full((600, 800), 200, np.uint8)), "refused", "No board"),
        (b"{", "misfit", "JSON"),
        (OTHER_EDITION, "misfit", "Start a new match"),
        (sample("shapes", "json"), "misfit", "match file"),
        (sample("shapes"), "misfit", "different games"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_gives_the_reason_and_leaves_the_match(phone, content, outcome, cause):
    before = phone.add(sheet("A"))
    after = phone.add(content, name="<b>.jpg")
    assert receipt(after)[0] == outcome and cause in receipt(after)[1] and not re.search("--|`", receipt(after)[1])
    assert after["receipts"][-1]["title"] == "Refused: <b>.jpg"
    assert (after["ruling"], after["undo"], after["waiting"]) == (before["ruling"], before["undo"], [])


def test_a_broken_page_is_named_and_the_others_are_taken(phone):
    pages = [Image.open(io.BytesIO(sheet(name))) for name in "AAB"]
    pages[0].save(file := io.BytesIO(), "TIFF", save_all=True, append_images=pages[1:], compression="tiff_deflate")
    with Image.open(file) as tiff:
        tiff.seek(1)
        start = tiff.tag_v2[273][0]
    data = file.getvalue()
    state = phone.add(data[:start] + bytes(200) + data[start + 200 :], name="scan.tif")
    assert receipt(state)[0] == "partly" and "scan.tif, page 2" in receipt(state)[1]
    assert totals(state) == sample_verdict("split-fit").totals


def test_an_upload_outlasts_a_restart_before_it_is_read(phone, tmp_path):
    phone("upload", sheet("A"), name="a.png")
    later = Caller(new_referee(tmp_path), phone.match)
    assert [file["name"] for file in later("match")["waiting"]] == ["a.png"]
    later("cancel", file=later("upload", sheet("B"), name="b.png")["uploaded"])
    state = later("read")
    assert totals(state) == {"A": sample_verdict("split-fit").totals["A"], "B": None} and not state["waiting"]


def test_a_correction_stays_with_its_grid_when_the_boards_are_given_out_anew(phone):
    first, second, third, fourth = (png(page([rows])) for rows in BOARDS)
    phone.add(first), phone.add(second)
    phone("fix", fixes={"B.g1.F6": "8"})

    def corrected_grid():
        match = phone.match_file()
        (name,) = (field.removesuffix(".F6") for field in match["corrections"])
        return {field[4:]: value for field, value in match["fields"].items() if field.startswith(name)}, name

    own = board("", BOARDS[1]) | {".F6": "8"}
    phone.add(third), phone.add(fourth)
    assert corrected_grid() == (own, "A.g2")
    assert phone.match_file()["fields"] == expected("A.g1 A.g2 B.g1 B.g2") | {"A.g2.F6": "8"}
    phone("move_grid", board="A.g2", to="B.g2")
    assert corrected_grid() == (own, "B.g2")
    assert receipt(phone.add(png(cv2.resize(page([BOARDS[1]]), None, fx=1.2, fy=1.2))))[0] == "retake"
    assert corrected_grid() == (own, "B.g2")
    for file in phone("match")["files"][1::3]:
        phone("remove", file=file["id"])
    assert phone.match_file()["corrections"] == {}


def test_a_grid_that_was_named_keeps_its_name_when_another_comes(phone):
    phone.add(png(page([BOARDS[0]])))
    phone("move_grid", board="A.g1", to="B.g1")
    phone.add(png(page([BOARDS[1]])))
    assert phone.match_file()["fields"] == expected("B.g1 A.g1")


def test_a_correction_follows_its_sheet_through_a_swap(phone):
    as_a = {f"A{field[1:]}": value for field, value in FIELDS.items() if field.startswith("B")}
    phone.add(sheet("A", covered=True)), phone.add(png(scans("split-fit", as_a, seed=2)["A"][0]))
    before = phone("fix", fixes={field: FIELDS[field] for field in COVERED})
    after = phone("seat_first", player="B")
    assert before["papers"][0]["movable"] and totals(after) == dict(zip("BA", totals(before).values()))
    assert list(phone.match_file()["corrections"]) == [f"B{field[1:]}" for field in COVERED]


def test_a_later_photo_outdates_a_blank_that_was_confirmed_during_the_game(phone):
    early = {field: value for field, value in FIELDS.items() if value < "6" and ".g" in field}
    played_later = next(field for field in FIELDS if field.startswith("A.g1") and field not in early)
    kept = next(field for field in early if field.startswith("A.g1"))
    phone.add(png(scans("split-fit", early)["A"][0]))
    phone("fix", fixes={played_later: "", kept: early[kept]})
    state = phone.add(sheet("A"))
    assert "with other marks" in receipt(state)[1] and totals(state)["A"] == sample_verdict("split-fit").totals["A"]
    assert list(phone.match_file()["corrections"]) == [kept]


def test_a_later_photo_is_always_compared_and_its_foul_stays_until_it_is_waived(phone):
    final = fields_of("split-fit", 1)
    piece = [field for field, value in final.items() if field.startswith("A.g1") and value == "3"]

    def add(last_round, *erased):
        gone = [f for f, value in final.items() if f.startswith("A.g2") and int(value) > last_round]
        return phone.add(png(pictures("split-fit", 1, dict.fromkeys([*gone, *erased], ""))["A"]))["ruling"]

    def altered(ruling):
        return [(foul["possible"], foul["waived"]) for foul in ruling["fouls"] if foul["key"].startswith("altered")]

    add(1)
    (change,) = (ruling := add(2, *piece))["changes"]
    assert (list(change["fixes"]), ruling["questions"], altered(ruling)) == (piece, [], [(True, False)])
    assert altered(phone("fix", fixes=change["fixes"])["ruling"]) == [(False, False)]
    assert altered(ruling := add(3, *piece)) == [(False, False)] and ruling["changes"] == []
    assert altered(phone("waive", handle=change["handle"], value=True)["ruling"]) == [(False, True)]
    assert (ruling := add(4, *piece))["status"] == "clean" and ruling["changes"] == []


def test_a_wrong_sheet_is_taken_out_from_the_doubt_even_when_it_shares_a_photo(phone):
    ours, theirs = pictures("split-fit", 1), pictures("split-fit", 2)
    phone.add(png(np.hstack([ours["A"], theirs["B"]])))
    (wrong,) = (paper["id"] for paper in phone("match")["papers"] if paper["role"] == "B")
    state = phone("take_out", paper=wrong)
    assert (totals(state)["B"], state["undo"]) == (None, "Taking out a sheet")
    state = phone.add(png(ours["B"]))
    assert (state["ruling"]["status"], phone.match_file()["fields"]) == ("clean", fields_of("split-fit", 1))


def test_an_earlier_file_of_another_game_is_refused(phone):
    phone.add(sample("shapes", "json"))
    state = phone.add(sample("kingdom", "json"), earlier=True)
    assert receipt(state)[0] == "refused" and "--" not in receipt(state)[1] and len(state["files"]) == 1
    assert phone.add(json.dumps(stored("shapes") | {"fields": {}}).encode(), earlier=True)["files"][1]["role"]


def test_an_edition_file_is_printed_on_the_blank_kit(phone):
    house = phone("blank_kit", game="kingdom", paper="a4").data
    assert receipt(phone.add(OTHER_EDITION))[0] == "taken"
    assert phone("blank_kit", game="kingdom", paper="a4").data != house
    assert "--" not in receipt(phone.add(sample("kingdom")))[1]


def test_the_limits_are_refused_with_the_reason(phone, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_VIEWS", 1)
    phone.add(sample("shapes", "json"))
    assert "at most 1 photos" in receipt(phone.add(sheet("A")))[1]
    monkeypatch.setattr(desk, "MOST_BYTES", 2**20)
    assert "over the limit of 1 MiB" in phone("upload", bytes(2**20 + 1), name="large")["refused"]
