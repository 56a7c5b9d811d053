"""The book of format 1 has a match with its photo, one whose photos were deleted, and a match file with a question."""

import shutil
from pathlib import Path

import pytest

from scorer._referee.book import Book
from tests.evenings import read
from tests.web.helpers import Caller, new_referee, totals

RELEASED = Path(__file__).parent


@pytest.fixture
def book(tmp_path):
    return Book(shutil.copy(RELEASED / "2" / "club.book", tmp_path))


def test_its_standings(cli, book):
    rows = cli("standings", "--book", book.path, "--json").json["standings"]
    assert [list(row.values()) for row in rows] == [["Zoë", 2, 2, 0, 0, 34], ["Ada", 2, 0, 0, 2, 28]]


def test_each_match_is_ruled_alike_again(book):
    entries = [book.get(result.id) for result in book.results()]
    assert [entry.name for entry in entries] == ["isle", "photo", "question"]
    for entry in entries:
        again = entry.inputs.rule(lambda file: book.scan(file, read)).ruling.match
        assert (again.names, again.fouls, again.edition) == (entry.match.names, "remove", entry.match.edition)
        assert again.verdict.totals == entry.match.verdict.totals
        # There, taking out B's spoilt round of shapes had made B the winner.
        assert bool(entry.overruled(again)) == (entry.name == "photo")
    assert (entries[1].inputs.said.fixes, entries[1].undo[-1].said.fixes) == ({"A.total.1": "9"}, {})


def test_its_photo_is_known_and_can_be_corrected(cli, book):
    photo = RELEASED / "1" / "shapes.record.jpg"
    (match,) = cli("batch", photo, "--book", book.path, "--json", "--fix", "photo:B.total.1=8").json["matches"]
    assert [match["match"]["fields"][f"{player}.total.1"] for player in "AB"] == ["9", "8"]
    assert len(book.results()) == 3


@pytest.fixture
def counted(tmp_path):
    """By the old default, Ada won 36 to 26 with values of 3, 3 and 3, and Di won a single game."""
    return shutil.copy(RELEASED / "2" / "fouls.book", tmp_path / "book")


def test_results_by_the_old_default_stand(cli, counted, tmp_path):
    def winners():
        rows = cli("standings", "--book", counted, "--json").json["standings"]
        return [(row["name"], row["points"]) for row in rows if row["won"]]

    assert winners() == [("Di", 38), ("Ada", 36)]
    book = Book(counted)
    foul, half = (book.get(result.id) for result in book.results())
    for entry in (foul, half):
        (file,) = entry.inputs.files
        (tmp_path / file.name).write_bytes(book.source(file).data)
    again = cli("batch", tmp_path / "foul.json", tmp_path / "half.json", "--book", counted, "--json").json
    assert [one["match"]["verdict"]["winner"] for one in again["matches"]] == ["A", "B"]

    referee = new_referee(tmp_path)
    state = Caller(referee, foul.id)("claim", player="A", value="36")
    assert (state["fouls"], totals(state), state["overruled"]) == ("count", {"A": 36, "B": 26}, "")
    assert "Di wins" in Caller(referee, half.id)("match")["overruled"]
    assert winners() == [("Di", 38), ("Ada", 36)]
    Caller(referee, foul.id)("fouls", value="remove")
    assert winners() == [("Di", 38), ("Bo", 26)]
