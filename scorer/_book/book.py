"""The book: matches, their files and learned kits. Each call is one transaction."""

import hashlib
import os
import sqlite3
from collections.abc import Callable, Collection, Iterable, Mapping

from scorer._book.database import Database
from scorer._book.entry import Entry
from scorer._book.inputs import File, content_id
from scorer._book.scans import pack, unpack
from scorer._book.standings import Result
from scorer._io.sources import Source
from scorer._model.errors import InputError, ScorerError
from scorer._model.words import tr, tr_later
from scorer._recognise.views import Scan

_PIECE_BYTES = 2**20
_CHANGED = tr_later("A photo was changed or removed while it was read. Try again.")


class StaleError(ScorerError):
    """Somebody else has changed or deleted the match since it was loaded. Load it again, and repeat the change."""


class PhotoGoneError(InputError):
    """The match can still be corrected, as `Entry.without_photos` gives it."""


class Book(Database):
    def get(self, match_id: str) -> Entry | None:
        with self._transaction() as db:
            row = db.execute("SELECT entry FROM matches WHERE id = ?", [match_id]).fetchone()
            return row and Entry.model_validate_json(row[0]).with_its_foul_rule()

    def revision(self, match_id: str) -> int:
        """Quicker than `get`, to see whether a match has changed. It is 0 for one that is not in the book."""
        with self._transaction() as db:
            return _revision(db, match_id)

    def results(self) -> list[Result]:
        """Every match in brief, oldest first."""
        with self._transaction() as db:
            rows = db.execute("SELECT result FROM matches ORDER BY place")
            return [Result.model_validate_json(result) for (result,) in rows]

    def save(self, entry: Entry, sources: Iterable[Source] = (), scans: Mapping[str, Scan] | None = None) -> Entry:
        """Make the next change to the entry that this returns.

        Give each file that the book may not have yet: its content, or its whole scan under its id, or both.
        """
        saved = entry.but(revision=entry.revision + 1)
        with self._transaction(writing=True) as db:
            if _revision(db, entry.id) != entry.revision:
                raise StaleError(tr("Somebody else has just changed this match. Try again."))
            db.execute(
                "INSERT INTO matches (id, revision, result, entry) VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE"
                " SET revision = excluded.revision, result = excluded.result, entry = excluded.entry",
                [saved.id, saved.revision, Result.of(saved).model_dump_json(), saved.model_dump_json()],
            )
            _add_files(db, saved.file_ids, sources, scans or {})
            _set_uses(db, saved.id, _with_contents(saved.file_ids))
        return saved

    def delete(self, match_id: str) -> None:
        """Its files go too, unless another match uses them."""
        with self._transaction(writing=True) as db:
            db.execute("DELETE FROM matches WHERE id = ?", [match_id])
            _set_uses(db, match_id, set())

    def source(self, file: File) -> Source | None:
        """The file itself, if it was kept."""
        with self._transaction() as db:
            row = db.execute("SELECT content FROM files WHERE id = ?", [content_id(file.id)]).fetchone()
        return Source(file.name, row[0], file.page) if row and row[0] else None

    def has_scan(self, file: File) -> bool:
        with self._transaction() as db:
            return _has(db, file.id, "scan")

    def scan(self, file: File, read: Callable[[Source], Scan] | None = None) -> Scan:
        """What was seen in a file. Where the book has only the photo, `read` looks at it again."""
        with self._transaction() as db:
            (packed,) = db.execute("SELECT scan FROM files WHERE id = ?", [file.id]).fetchone() or (None,)
        if kept := packed and unpack(packed):
            return kept
        source = self.source(file) if read or not file.page else None  # a whole scan is too large to load in vain
        if source and source.is_match_file():
            return Scan(file.name, match_file=source)
        if not source or not read:
            raise PhotoGoneError(file.name, tr("the photo is no longer in the book"), tr("Add it again"))
        if (scan := read(source)).views:
            with self._transaction(writing=True) as db:
                db.execute("UPDATE files SET scan = ? WHERE id = ?", [pack(scan), file.id])
        return scan

    def hold(self, file: File, scan: Scan, source: Source | None) -> None:
        """Stores a file whose match is not known yet. `release` it once its match is saved, or has not been found."""
        packed = None if scan.match_file else pack(scan)
        with self._transaction(writing=True) as db:
            if packed:
                _put_scan(db, file.id, packed)
            if source:
                _put_content(db, content_id(file.id), source)

    def release(self, file_ids: Collection[str]) -> None:
        with self._transaction(writing=True) as db:
            _drop_unused(db, _with_contents(file_ids))

    def kits(self) -> dict[str, Source]:
        """The learned kits by their ids, oldest first."""
        with self._transaction() as db:
            rows = db.execute("SELECT id, name, content FROM kits ORDER BY rowid")
            return {kit_id: Source(name, content) for kit_id, name, content in rows}

    def add_kit(self, source: Source) -> str:
        with source.open() as opened:
            content = opened.read()
        file = File.of(Source(source.name, content))
        with self._transaction(writing=True) as db:
            db.execute("INSERT OR IGNORE INTO kits VALUES (?, ?, ?)", [file.id, os.path.basename(file.name), content])
        return file.id

    def delete_kit(self, kit_id: str) -> None:
        with self._transaction(writing=True) as db:
            db.execute("DELETE FROM kits WHERE id = ?", [kit_id])

    def link_secret(self, fresh: str, renew: bool) -> str:
        """What lets a browser on this machine into the book's page. It becomes `fresh` if there is none yet."""
        with self._transaction(writing=True) as db:
            db.execute("CREATE TABLE IF NOT EXISTS link (secret TEXT NOT NULL)")
            if renew:
                db.execute("DELETE FROM link")
            db.execute("INSERT INTO link SELECT ? WHERE NOT EXISTS (SELECT 1 FROM link)", [fresh])
            return str(db.execute("SELECT secret FROM link").fetchone()[0])


def _revision(db: sqlite3.Connection, match_id: str) -> int:
    (revision,) = db.execute("SELECT revision FROM matches WHERE id = ?", [match_id]).fetchone() or (0,)
    return revision


def _has(db: sqlite3.Connection, file_id: str, column: str) -> bool:
    return db.execute(f"SELECT 1 FROM files WHERE id = ? AND length({column})", [file_id]).fetchone() is not None


def _put_scan(db: sqlite3.Connection, file_id: str, scan: bytes) -> None:
    db.execute(
        "INSERT INTO files (id, scan) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET scan = excluded.scan",
        [file_id, scan],
    )


def _put_content(db: sqlite3.Connection, file_id: str, source: Source) -> None:
    """Piece by piece, because the scan of an evening can take hundreds of megabytes."""
    if _has(db, file_id, "content"):
        return
    db.execute("INSERT OR IGNORE INTO files (id) VALUES (?)", [file_id])
    (row,) = db.execute("SELECT rowid FROM files WHERE id = ?", [file_id]).fetchone()
    with source.open() as file:
        db.execute("UPDATE files SET content = zeroblob(?) WHERE id = ?", [file.seek(0, os.SEEK_END), file_id])
        file.seek(0)
        digest = hashlib.sha256()
        with db.blobopen("files", "content", row) as blob:
            while piece := file.read(min(_PIECE_BYTES, len(blob) - blob.tell())):
                digest.update(piece)
                blob.write(piece)
    if digest.hexdigest() != file_id:
        raise StaleError(tr(_CHANGED))


def _add_files(db: sqlite3.Connection, needed: set[str], sources: Iterable[Source], scans: Mapping[str, Scan]) -> None:
    for file_id in needed & scans.keys():
        if not scans[file_id].match_file and not _has(db, file_id, "scan"):
            _put_scan(db, file_id, pack(scans[file_id]))
    for source in sources:
        if (file_id := File.of(source).id) in needed:
            _put_content(db, file_id, source)
    if not all(_has(db, file_id, "scan") or _has(db, content_id(file_id), "content") for file_id in needed):
        raise StaleError(tr(_CHANGED))


def _with_contents(file_ids: Collection[str]) -> set[str]:
    return {*file_ids, *map(content_id, file_ids)}


def _drop_unused(db: sqlite3.Connection, file_ids: Iterable[str]) -> None:
    query = "DELETE FROM files WHERE id = ? AND NOT EXISTS (SELECT 1 FROM uses WHERE file = files.id)"
    db.executemany(query, [(file_id,) for file_id in file_ids])


def _set_uses(db: sqlite3.Connection, match_id: str, files: set[str]) -> None:
    before = {file for (file,) in db.execute("SELECT file FROM uses WHERE match = ?", [match_id])}
    db.executemany("INSERT INTO uses VALUES (?, ?)", [(match_id, file) for file in files - before])
    db.executemany("DELETE FROM uses WHERE match = ? AND file = ?", [(match_id, file) for file in before - files])
    _drop_unused(db, before - files)
