"""Books of format 1. README.md here says what each holds."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from scorer._referee import format_1
from scorer._referee.opening import open_book
from scorer._referee.referee import Referee
from tests.evenings import TOOLS
from tests.web.helpers import Caller, new_referee, receipt, totals

RELEASED = Path(__file__).parent


def copied(name, folder):
    return shutil.copy(RELEASED / "2" / f"{name}.book", folder / "book")


def rows(cli, book):
    return [list(row.values()) for row in cli("standings", "--book", book, "--json").json["standings"]]


def test_its_standings(cli, tmp_path):
    assert rows(cli, copied("club", tmp_path)) == [["Zoë", 2, 2, 0, 0, 34], ["Ada", 2, 0, 0, 2, 28]]


def test_each_match_is_ruled_alike_again(tmp_path):
    referee = Referee(open_book(copied("club", tmp_path)), TOOLS)
    entries = [referee.entry(result.id) for result in referee.book.results()]
    assert [entry.name for entry in entries] == ["isle", "photo", "question"]
    for entry in entries:
        again = referee.rule(entry.inputs).ruling.match
        assert (again.names, again.fouls, again.edition) == (entry.match.names, "remove", entry.match.edition)
        assert again.verdict.totals == entry.match.verdict.totals
        # There, taking out B's spoilt round of shapes had made B the winner.
        assert bool(entry.overruled(again)) == (entry.name == "photo")
    assert [len(step.said.answers) for step in (entries[1].inputs, entries[1].undo[-1])] == [1, 0]


def test_its_photo_is_known_and_can_be_corrected(cli, tmp_path):
    photo, book = RELEASED / "1" / "shapes.record.jpg", copied("club", tmp_path)
    (match,) = cli("batch", photo, "--book", book, "--json", "--fix", "photo:B.total.1=8").json["matches"]
    assert [match["match"]["fields"][f"{player}.total.1"] for player in "AB"] == ["9", "8"]
    assert len(open_book(book).results()) == 3


def test_results_by_the_old_default_stand(cli, tmp_path):
    """By that, Ada won 36 to 26 with values of 3, 3 and 3, and Di won a single game."""

    def winners():
        return [(name, points) for name, _, won, _, _, points in rows(cli, path) if won]

    path = copied("fouls", tmp_path)
    assert winners() == [("Di", 38), ("Ada", 36)]
    book = open_book(path)
    foul, half = (book.get(result.id) for result in book.results())
    for entry in (foul, half):
        (file,) = entry.inputs.files
        (tmp_path / file.name).write_bytes(book.source(file).data)
    again = cli("batch", tmp_path / "foul.json", tmp_path / "half.json", "--book", path, "--json").json
    assert [one["match"]["verdict"]["winner"] for one in again["matches"]] == ["A", "B"]

    referee = new_referee(tmp_path)
    state = Caller(referee, foul.id)("claim", player="A", value="36")
    assert (state["fouls"], totals(state), state["overruled"]) == ("count", {"A": 36, "B": 26}, "")
    assert "Di wins" in Caller(referee, half.id)("match")["overruled"]
    assert winners() == [("Di", 38), ("Ada", 36)]
    Caller(referee, foul.id)("fouls", value="remove")
    assert winners() == [("Di", 38), ("Bo", 26)]


@pytest.mark.parametrize("name", ["evenings", "scan"])
def test_every_match_opens_with_all_that_was_said_about_it(tmp_path, name):
    """Today's networks read its photos again, and may take a withdrawn mark for an erased one."""
    copied(name, tmp_path)
    referee = new_referee(tmp_path)
    for match, then in json.loads((RELEASED / "2" / f"{name}.matches.json").read_text()).items():
        now = Caller(referee, match).match_file()
        now["fields"] |= {field: value for field, value in then["fields"].items() if value == "spent"}
        assert {key: (now | now["verdict"])[key] for key in then} == then


def test_its_evening_its_steps_its_upload_and_its_kit(cli, tmp_path):
    book = open_book(copied("evenings", tmp_path))
    names = [one["name"] for one in cli("batch", "--book", book.path, "--json").json["matches"]]
    assert (names, list(book.evenings())) == (["1", "1-2", "2", "a", "grid", "now", "own"], ["2026-12-30"])
    assert [kit.name for kit in book.kits().values()] == ["Our pad"]
    copies, grid = (Caller(new_referee(tmp_path), match) for match in ("copies", "grid"))
    assert copies.step("redo")["fouls"] == "forfeit"
    before = copies.match_file()["verdict"]["totals"]
    copies("seat_first", player="A")
    assert copies.match_file()["verdict"]["totals"] == dict(zip("BA", before.values()))
    assert [field[0] for field in copies.match_file()["corrections"]] == ["A"]
    assert receipt(grid("read", without_kits=list(book.kits())))[0] == "taken"
    assert "B.g2" in grid.match_file()["boards"] and len(grid.match_file()["boards"]) == 2

    before = rows(cli, book.path)
    (file,) = book.get(book.results()[0].id).inputs.files
    (tmp_path / "both.jpg").write_bytes(book.source(file).data)
    (tmp_path / "retake.jpg").write_bytes(book.source(file).data + b"again")
    again = cli("batch", tmp_path / "both.jpg", tmp_path / "retake.jpg", "--book", book.path, "--json").json
    assert [(one["name"], len(one["files"])) for one in again["matches"]] == [("1", 2), ("2", 2)]
    assert rows(cli, book.path) == before


def test_its_link_still_leads_in(tmp_path):
    assert open_book(copied("scan", tmp_path)).link_secret("new", renew=False) == "0123456789abcdef" * 2


def test_an_upgrade_that_breaks_off_leaves_the_book_as_it_was(cli, tmp_path, monkeypatch):
    book = copied("fouls", tmp_path)
    with monkeypatch.context() as patched, pytest.raises(ZeroDivisionError):
        patched.setattr(format_1, "named", lambda *_: 1 / 0)
        open_book(book)
    with closing(sqlite3.connect(book)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
    assert len(rows(cli, book)) == 4
