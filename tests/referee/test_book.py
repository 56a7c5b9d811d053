import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from calibration.paths import ROOT
from scorer._io.sources import Source
from scorer._model.errors import InputError
from scorer._referee import changes, packing
from scorer._referee.book import Book
from scorer._referee.entry import Entry
from scorer._referee.referee import Referee
from tests.evenings import TOOLS, evening, photo, pictures, played, read
from tests.helpers import GAMES, png


@pytest.fixture
def book(tmp_path):
    return Book(tmp_path / "club #1 100%.book")


def blind(book):
    """A referee who has only what the book has seen."""
    return Referee(Book(book.path), TOOLS._replace(decode=None))


def saved(book, game="shapes", **said):
    (entry,) = evening(book, photo("a.jpg", played(game, 1)))[0].values()
    return changes.say(blind(book), entry.id, **said)


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


@pytest.mark.parametrize("game", GAMES)
def test_a_reopened_match_is_ruled_alike_without_reading(book, game):
    entry = saved(book, game, names={"A": "Ada", "B": "Bo"}, claims={"A": 3}, fouls="forfeit")
    again = Book(book.path).get(entry.id)
    assert again.match.to_json() == entry.match.to_json() == blind(book).rule(again.inputs).ruling.match.to_json()


def test_a_correction_is_undone_and_redone(book):
    entry = saved(book)
    fixed = changes.answer(blind(book), entry.id, [("A.circle", "9")])
    undone = changes.travel(blind(book), entry.id, fixed.revision, is_back=True)
    redone = changes.travel(blind(book), entry.id, undone.revision, is_back=False)
    assert (fixed.match.fields["A.circle"], undone.inputs, redone.inputs) == ("9", entry.inputs, fixed.inputs)


def test_a_match_is_corrected_without_its_photos(book):
    referee = blind(book)
    entry = changes.answer(referee, saved(book, claims={"A": 3}).id, [("A.circle", "9")])
    bare = referee.forget_photos(entry.id)
    assert book.source(entry.inputs.files[0]) is None
    assert referee.rule(bare.inputs).ruling.match.to_json() == entry.match.to_json()
    changes.claim(referee, entry.id, "A", None)
    match = changes.answer(referee, entry.id, [("A.circle", "8")]).match
    assert (match.fields["A.circle"], match.claims) == ("8", {})


def test_a_photo_goes_with_the_last_match_that_uses_it_and_an_unplaced_one_with_the_evening(book):
    empty = Path(book.path).stat().st_size
    both, stray = photo("a.jpg", played("shapes", 1), played("shapes", 2)), photo("stray.jpg", played("kingdom", 1)[:1])
    one, other = evening(book, both, stray)[0].values()
    blind(book).delete(one.id)
    assert all(source.data in Path(book.path).read_bytes() for source, _ in (both, stray))
    blind(book).delete(other.id)
    assert not any(source.data in Path(book.path).read_bytes() for source, _ in (both, stray))
    assert (book.results(), book.evenings(), Path(book.path).stat().st_size) == ([], {}, empty)


def test_what_other_networks_saw_is_read_again_once_and_keeps_its_answers(book, monkeypatch):
    source = Source("a.png", png(pictures("shapes", 1)["record"]))
    (entry,) = evening(book, (source, read(source)), fixes=[("a", ("A.circle", "9"))])[0].values()
    monkeypatch.setattr(packing, "_index", lambda: "other networks")
    for referee in (Referee(book, TOOLS), blind(book)):
        assert referee.rule(entry.inputs).ruling.match.fields == entry.match.fields


def test_no_change_is_lost_among_many_phones(book):
    referee = blind(book)

    def note(phone):
        referee.change("match", lambda entry: entry.but(twins=[*entry.twins, str(phone)]))

    with ThreadPoolExecutor(4) as executor:
        list(executor.map(note, range(12)))
    assert (len(book.get("match").twins), book.revision("match")) == (12, 12)


def test_a_kill_in_the_middle_of_a_write_loses_nothing(book):
    entry = saved(book)
    script = (
        "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.execute('DELETE FROM matches');"
        "db.execute('UPDATE files SET content = zeroblob(9000000)'); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, book.path], check=True)
    assert Path(f"{book.path}-journal").exists()
    again = blind(book)
    assert again.rule(again.entry(entry.id).inputs).ruling.match.to_json() == entry.match.to_json()


def test_kits_are_kept_once_with_the_newest_last(book):
    kit_id, other = book.add_kit(Source("a.kit", b"kit")), book.add_kit(Source("other.kit", b"other"))
    book.add_kit(Source("folder/b.kit", b"kit"))
    assert list(book.kits()) == [other, kit_id]
    book.delete_kit(other)
    assert book.kits() == {kit_id: Source("b.kit", b"kit")}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes((ROOT / "README.md").read_bytes()), "not a book"),
        (lambda path: (path.unlink(), run_sql(path, "CREATE TABLE other (x)")), "not a book"),
        (lambda path: run_sql(path, "PRAGMA user_version = 3"), "format is 3"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
    ],
)
def test_other_files_are_refused_untouched(book, spoil, cause):
    spoil(path := Path(book.path))
    before = path.read_bytes()
    with pytest.raises(InputError, match=cause):
        Book(path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


posix = pytest.mark.skipif(os.name != "posix", reason="needs file modes and limits")


@posix
def test_only_its_owner_can_read_a_book(book):
    assert os.stat(book.path).st_mode & 0o777 == 0o600
    os.chmod(book.path, 0o664)  # as an earlier release made it
    assert os.stat(Book(book.path, create=False).path).st_mode & 0o777 == 0o600


@posix
@pytest.mark.parametrize("killed", [False, True])
def test_a_book_whose_making_broke_off_is_made_next_time(tmp_path, killed):
    """Past a limit on a file's size, a write fails as on a full disk, or the system kills the process."""
    script = f"""
import os, resource, signal, sys
from scorer._referee.book import Book
for room in (0, 50, 600, 4096, 6000, 12288, 30000):
    if not os.fork():
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL if {killed} else signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
        try:
            Book(f"{{sys.argv[1]}}/{{room}}.book")
            os._exit(0)
        finally:
            os._exit(5)
    assert os.wait()[1]
"""
    subprocess.run([sys.executable, "-c", script, tmp_path], cwd=ROOT, check=True)
    books = [Book(path) for path in tmp_path.glob("*.book")]
    assert [len(book.results()) for book in books if book.save(Entry())] == [1] * 7


def test_a_book_is_opened_by_its_path_which_may_be_on_a_network(tmp_path, monkeypatch):
    connect, calls = sqlite3.connect, []
    monkeypatch.setattr(sqlite3, "connect", lambda *args, **keys: calls.append(args[0]) or connect(*args, **keys))
    monkeypatch.chdir(tmp_path)
    assert Book("file.book").results() == [] and set(calls) == {str(tmp_path / "file.book")}
