import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest
from scorer._book import scans
from scorer._referee.inputs import File, Inputs

from calibration.paths import ROOT
from scorer._io.sources import Source
from scorer._model.errors import InputError
from scorer._referee.book import Book, PhotoGoneError, StaleError
from scorer._referee.entry import Entry
from tests.evenings import photo, played
from tests.helpers import GAMES


@pytest.fixture
def book(tmp_path):
    return Book(tmp_path / "club #1 100%.book")


def saved(book, game="shapes", **said):
    source, scan = photo("a.jpg", played(game, 1))
    inputs = Inputs(files=[file := File.of(source)]).saying(**said)
    return book.save(Entry().changed(inputs, inputs.rule(lambda _: scan).ruling.match), [source], {file.id: scan})


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


@pytest.mark.parametrize("game", GAMES)
def test_a_reopened_match_is_ruled_alike_without_reading(book, game):
    entry = saved(book, game, names={"A": "Ada", "B": "Bo"}, claims={"A": 3}, fouls="forfeit")
    again = Book(book.path).get(entry.id)
    assert again.match.to_json() == entry.match.to_json()
    assert again.inputs.rule(book.scan).ruling.match == entry.match


def test_a_correction_is_undone_and_redone(book):
    entry = saved(book)
    inputs = entry.inputs.saying(fixes={"A.circle": "9"})
    fixed = book.save(entry.changed(inputs, inputs.rule(book.scan).ruling.match))
    assert fixed.match.fields["A.circle"] == "9"
    undone = book.save(fixed.undone(entry.match))
    assert undone.inputs == entry.inputs
    assert undone.redone(fixed.match).inputs == inputs


def test_a_match_is_corrected_without_its_photos(book):
    entry = saved(book, fixes={"A.circle": "9"}, claims={"A": 3})
    bare = book.save(*entry.without_photos())
    assert book.source(entry.inputs.files[0]) is None
    assert bare.inputs.rule(book.scan).ruling.match == entry.match
    match = bare.inputs.saying(fixes={"A.circle": "8"}, claims={}).rule(book.scan).ruling.match
    assert (match.fields["A.circle"], match.claims) == ("8", {})


def test_a_photo_goes_with_the_last_match_that_uses_it(book):
    empty = Path(book.path).stat().st_size
    one, other = saved(book), saved(book)
    content = book.source(file := one.inputs.files[0]).data
    book.delete(one.id)
    assert book.source(file).data == content
    book.delete(other.id)
    assert content not in Path(book.path).read_bytes()
    assert (book.results(), Path(book.path).stat().st_size) == ([], empty)


def test_what_other_networks_saw_is_read_again_once(book, monkeypatch):
    (file,) = saved(book).inputs.files
    monkeypatch.setattr(scans, "_index", lambda: "other networks")
    with pytest.raises(PhotoGoneError):
        book.scan(file)
    book.scan(file, lambda source: photo(source.name, played("shapes", 1))[1])
    assert len(book.scan(file).views) == 1


def test_no_change_is_lost_among_many_phones(book):
    match_id = book.save(Entry()).id

    def note(phone):
        while True:
            with suppress(StaleError):
                entry = book.get(match_id)
                return book.save(entry.but(notes=entry.notes | {str(phone): True}))

    with ThreadPoolExecutor(4) as executor:
        list(executor.map(note, range(12)))
    assert (len(book.get(match_id).notes), book.revision(match_id)) == (12, 13)


def test_a_match_whose_file_is_not_given_is_not_saved(book):
    with pytest.raises(StaleError):
        book.save(Entry(inputs=Inputs(files=[File(id="0", name="a.jpg")])))
    assert book.results() == []


def test_a_kill_in_the_middle_of_a_write_loses_nothing(book):
    entry = saved(book)
    script = (
        "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.execute('DELETE FROM matches');"
        "db.execute('UPDATE files SET content = zeroblob(9000000)'); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, book.path], check=True)
    assert Path(f"{book.path}-journal").exists()
    again = Book(book.path)
    assert again.get(entry.id).inputs.rule(again.scan).ruling.match == entry.match


def test_kits_are_kept_once(book):
    kit_id = book.add_kit(Source("folder/a.kit", b"kit"))
    book.add_kit(Source("b.kit", b"kit"))
    assert book.kits() == {kit_id: Source("a.kit", b"kit")}
    book.delete_kit(kit_id)
    assert book.kits() == {}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes((ROOT / "README.md").read_bytes()), "not a book"),
        (lambda path: (path.unlink(), run_sql(path, "CREATE TABLE other (x)")), "not a book"),
        (lambda path: run_sql(path, "PRAGMA user_version = 2"), "format is 2"),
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
