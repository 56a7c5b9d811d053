"""An evening that was scanned as one file, and what else comes with photos."""

import sqlite3
import zipfile
from contextlib import closing

import numpy as np
import pytest
from PIL import Image

from calibration.play.deal import deal
from scorer._io import decode
from scorer._referee.book import Book
from tests.helpers import SAMPLES, scans
from tests.web.helpers import Caller, new_referee

MOV = b"\0\0\0\x14ftypqt  "


def record(seed):
    """One match's fields, and its page."""
    fields = deal("shapes", np.random.default_rng(seed)).fields
    return fields, Image.fromarray(scans("shapes", fields, seed=seed, ppm=4)["record"][0])


def scanned(path, *pages):
    pages[0].save(path, save_all=True, append_images=pages[1:], resolution=100)
    return path


def rows(book):
    with closing(sqlite3.connect(book)) as db:
        return db.execute("SELECT count(scan), count(content) FROM files").fetchone()


@pytest.fixture
def short_limit(monkeypatch):
    """So that three pages are too many for one match."""
    monkeypatch.setattr(decode, "MOST_PAGES", 2)


@pytest.mark.parametrize("kind", ["pdf", "tif"])
def test_each_page_is_read_and_kept_by_itself(cli, tmp_path, short_limit, monkeypatch, kind):
    (first, one), (second, two) = record(1), record(2)
    scan, book = scanned(tmp_path / f"scan.{kind}", one, Image.new("L", one.size, 240), two), tmp_path / "book"
    assert "club night" in cli("score", scan).err
    result = cli("batch", scan, "--book", book, "--json")
    matches = [(one["name"], one["files"], one["match"]["fields"]) for one in result.json["matches"]]
    assert matches == [("scan", [scan.name], first), ("scan-2", [scan.name], second)]
    assert (result.code, "no sheet was found on page 2." in result.err, rows(book)) == (0, True, (2, 1))
    assert cli("batch", scan, "--book", book, "--json").out == result.out

    with closing(sqlite3.connect(book)) as db, db:  # as for a release with other networks
        db.execute("UPDATE files SET scan = 'other' WHERE scan IS NOT NULL")
    ids, referee = [one.id for one in Book(book).results()], new_referee(tmp_path)
    Caller(referee, ids[0])("delete")
    assert Caller(referee, ids[1]).match_file()["fields"] == second
    assert [file["name"] for file in Caller(referee, ids[1])("match")["files"]] == [f"{scan.name}, page 3"]
    Caller(referee, ids[1])("delete")
    assert rows(book) == (0, 0)


def test_the_pages_of_one_match_stay_together_and_a_stray_page_is_named(cli, tmp_path):
    pages = scans("split-fit", deal("split-fit", np.random.default_rng(1)).fields, ppm=4)
    a, b = (Image.fromarray(picture) for picture, _ in pages.values())
    scanned(tmp_path / "whole.tif", a, b)
    (match,) = cli("batch", tmp_path / "whole.tif", "--json").json["matches"]
    assert match["match"]["sheets"] == ["A", "B"]
    result = cli("batch", scanned(tmp_path / "mixed.tif", record(1)[1], b), "--json").json
    assert [one["reason"][:34] for one in result["unplaced"]] == ["Page 2: It shows only part of a ma"]


def test_a_scan_with_no_sheet_or_too_many_pages_is_refused_once(cli, tmp_path):
    dot = Image.new("1", (8, 8))
    scanned(tmp_path / "empty.tif", dot, dot)
    scanned(tmp_path / "long.tif", *[dot] * (decode.MOST_SINGLE_PAGES + 1))
    empty, long = (one["reason"] for one in cli("batch", tmp_path, "--json").json["unplaced"])
    assert "No board was found" in empty and "more than 2000 pages" in long


@pytest.mark.parametrize("command", ["score", "batch"])
def test_what_an_iphone_keeps_beside_a_photo_is_passed_over(cli, tmp_path, command):
    files = {"IMG_1.JPG": (SAMPLES / "shapes.jpg").read_bytes(), "IMG_1.MOV": MOV, "IMG_O1.AAE": b"<?xml"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    for inputs in ([tmp_path], sorted(tmp_path.iterdir())):
        result = cli(command, *inputs)
        assert result.code == 0 and "MOV" not in result.out + result.err and "AAE" not in result.out + result.err
    (tmp_path / "IMG_2.MOV").write_bytes(MOV)
    result = cli(command, tmp_path)
    assert "this is a video" in (result.out + result.err).lower()


def test_the_page_passes_them_over_too(tmp_path):
    referee = new_referee(tmp_path)
    for name, content in (("1.MOV", MOV), ("1.jpg", (SAMPLES / "shapes.jpg").read_bytes()), ("2.mov", MOV)):
        referee.call("night_add", {"evening": "n", "name": name}, content)
    assert [file for file, *_ in referee.call("night_sort", {"evening": "n"})["unplaced"]] == ["2.mov"]


def test_a_zip_is_to_be_unpacked_even_if_a_pdf_shows_in_it(cli, tmp_path):
    with zipfile.ZipFile(tmp_path / "scans.zip", "w") as archive:
        archive.writestr("scan.pdf", b"%PDF-1.4")
    for command in ("score", "batch"):
        result = cli(command, tmp_path / "scans.zip")
        assert (result.code, "Unpack it" in result.err) == (5, True)
