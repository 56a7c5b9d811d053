"""A book of format 2. Its photo was read by other networks than today's."""

import shutil
from pathlib import Path

import pytest

RELEASED = Path(__file__).parent


@pytest.fixture
def book(tmp_path):
    return shutil.copy(RELEASED / "3" / "club.book", tmp_path / "book")


def test_its_match_keeps_its_names_its_answer_and_its_result_when_the_photo_comes_again(cli, book):
    before = cli("standings", "--book", book, "--json").json["standings"]
    photo = RELEASED / "1" / "shapes.record.jpg"
    again = cli("batch", photo, "--book", book, "--evening", "Friday", "--json", "--fix", "photo:B.total.1=8").json
    (match,) = (one["match"] for one in again["matches"])
    assert [match["fields"][f"{player}.total.1"] for player in "AB"] == ["9", "8"]
    assert match["names"] == {"A": "Ada", "B": "Zoë"}
    assert cli("standings", "--book", book, "--json").json["standings"] == before != []
