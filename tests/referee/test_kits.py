"""A sheet that is taught again."""

import json

import numpy as np
import pytest

from calibration.designs import pages, use
from scorer._cli.main import run
from scorer._io import options
from scorer._referee import packing
from scorer._referee.book import Book
from tests.web.helpers import Caller, new_referee, receipt


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    """A photo, its true reading, and the kits: one with the two players' values swapped, and one that is right."""
    folder, design = tmp_path_factory.mktemp("taught"), pages.design(options.game("shapes"), 0)
    blanks = use.blanks(design, "pdf", np.random.default_rng(0))
    (folder / "blank.pdf").write_bytes(blanks.files[0].data)
    areas = json.loads(blanks.areas.data)
    for name, ids in (("wrong", {"A": "B", "B": "A"}), ("right", {})):
        page = areas["pages"][0] | {
            "areas": [one | {"id": ids.get(one["id"], one["id"])} for one in areas["pages"][0]["areas"]]
        }
        (folder / f"{name}.json").write_text(json.dumps({"pages": [page]}))
        flags = ["--areas", folder / f"{name}.json", "-o", folder / f"{name}.kit"]
        assert run(list(map(str, ["learn", "shapes", folder / "blank.pdf", *flags]))) == 0
    truth, (photo,) = use.play(design, "ordinary", 0, "drawn")
    (folder / "photo.jpg").write_bytes(photo.data)
    return folder, [truth.fields[f"A.{shape}"] for shape in ("circle", "triangle", "square")]


def values_of_a(match):
    return [match["fields"][f"A.{shape}"] for shape in ("circle", "triangle", "square")]


def test_a_photo_is_read_again_with_the_newer_kit_which_the_book_keeps(cli, taught, tmp_path, monkeypatch):
    folder, truth = taught

    def batch(*kits):
        flags = [part for kit in kits for part in ("--kit", folder / f"{kit}.kit")]
        (one,) = cli("batch", folder / "photo.jpg", "--book", tmp_path / "book", "--json", *flags).json["matches"]
        return values_of_a(one["match"]) == truth

    assert [batch("wrong"), batch("right"), batch(), batch("right", "wrong"), batch("wrong", "right")] == [
        False,
        True,
        True,
        False,
        True,
    ]
    (result,) = Book(tmp_path / "book").results()
    monkeypatch.setattr(packing, "_index", lambda: "other networks")
    assert values_of_a(Caller(new_referee(tmp_path), result.id).match_file()) == truth


def test_on_the_page_the_newest_kit_reads_a_photo_that_is_added_again(taught, tmp_path):
    (folder, truth), phone = taught, Caller(new_referee(tmp_path))
    for kit, is_right in (("wrong", False), ("right", True)):
        phone.referee.call("keep_kit", {"name": kit}, (folder / f"{kit}.kit").read_bytes())
        assert receipt(phone.add((folder / "photo.jpg").read_bytes()))[0] == "taken"
        assert (values_of_a(phone.match_file()) == truth) == is_right
