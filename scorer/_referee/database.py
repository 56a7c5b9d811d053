"""The book's file: its tables, its format version and its transactions.

Each outermost transaction has a connection of its own, so threads and processes can share a book.
"""

import os
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from typing import Any

from pydantic import ValidationError

from scorer._model.errors import InputError
from scorer._model.words import aside, tr

FORMAT = 2
_APPLICATION_ID = b"scor"
_SQLITE = b"SQLite format 3\0"
# From SQLite's file format.
_HEADER_BYTES, _SCHEMA_CHANGES_AT, _FORMAT_AT, _APPLICATION_AT = 100, slice(40, 44), slice(60, 64), slice(68, 72)
_PRIVATE, _OTHERS = 0o600, 0o077
_WAIT_SECONDS = 30  # for another writer, which may be storing a large scan
# A match's `entry` is the JSON of entry.py, and `result` is that in brief. `revision` counts its saves, so that a page
# sees another's change. `views` has the fingerprint of each sheet in each photo, and `loose` the files with no match.
# `files` are under their SHA-256, and page 7 of a scan under SHA-256#7. `uses` says what needs each.
TABLES = (
    f"PRAGMA application_id = {int.from_bytes(_APPLICATION_ID)}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE IF NOT EXISTS evenings (place INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, fouls TEXT)",
    """CREATE TABLE IF NOT EXISTS matches (
        place INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, evening TEXT NOT NULL, name TEXT,
        revision INTEGER NOT NULL, result TEXT NOT NULL, entry TEXT NOT NULL, UNIQUE (evening, name)
    )""",
    """CREATE TABLE IF NOT EXISTS views (
        place INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, match TEXT NOT NULL,
        game TEXT NOT NULL, sheet TEXT NOT NULL, number INTEGER, fingerprint TEXT NOT NULL
    )""",
    "CREATE INDEX IF NOT EXISTS views_by_id ON views (id)",
    "CREATE INDEX IF NOT EXISTS views_by_match ON views (match)",
    "CREATE INDEX IF NOT EXISTS views_by_print ON views (game, sheet, number, match)",
    "CREATE TABLE IF NOT EXISTS loose (id TEXT PRIMARY KEY, evening TEXT NOT NULL, loose TEXT NOT NULL)",
    "CREATE TABLE IF NOT EXISTS files (id TEXT PRIMARY KEY, scan BLOB, content BLOB)",
    "CREATE TABLE IF NOT EXISTS uses (owner TEXT NOT NULL, file TEXT NOT NULL, PRIMARY KEY (file, owner))",
    "CREATE INDEX IF NOT EXISTS uses_by_owner ON uses (owner)",
    "CREATE TABLE IF NOT EXISTS kits (id TEXT PRIMARY KEY, name TEXT NOT NULL, content BLOB NOT NULL)",
    "CREATE TABLE IF NOT EXISTS link (secret TEXT NOT NULL)",
)


class Database:
    def __init__(self, path: str | os.PathLike[str], create: bool = True) -> None:
        self.path = os.fspath(path)
        self._open: ContextVar[sqlite3.Connection | None] = ContextVar("transaction", default=None)
        if create and not os.path.exists(self.path):
            self._create()
        self._check_header()
        with suppress(OSError):  # it may be another account's, or on a stick that has no modes
            if (mode := stat.S_IMODE(os.stat(self.path).st_mode)) & _OTHERS:
                os.chmod(self.path, mode & ~_OTHERS)
        with self._connection() as db:
            if not _has_tables(db):
                db.executescript(f"PRAGMA auto_vacuum = FULL; BEGIN IMMEDIATE; {'; '.join(TABLES)}; COMMIT")

    @property
    def format(self) -> int:
        return int(self._column("PRAGMA user_version")[0])

    def _create(self) -> None:
        """Private from its first moment, because whoever had opened it could read on."""
        try:
            os.close(os.open(self.path, os.O_CREAT | os.O_WRONLY, _PRIVATE))
        except OSError as error:
            raise _unusable(self.path, str(error.strerror).lower()) from None

    def _check_exists(self) -> None:
        if not os.path.isfile(self.path):
            raise InputError(self.path, tr("there is no such book"), tr("Check the name"))

    def _check_header(self) -> None:
        """Without SQLite, which may write to a file as it opens it."""
        self._check_exists()
        try:
            with open(self.path, "rb") as file:
                header = file.read(_HEADER_BYTES)
        except OSError as error:
            raise InputError(self.path, str(error.strerror).lower(), tr("Check that you may read it")) from None
        if _is_unfinished(header):
            return
        if not header.startswith(_SQLITE) or header[_APPLICATION_AT] != _APPLICATION_ID:
            raise InputError(self.path, tr("this is not a book of scorer's"), tr("Name a book, or a new file"))
        if (version := int.from_bytes(header[_FORMAT_AT])) > FORMAT:
            cause = tr("its format is {version}, and this release reads {known}", version=version, known=FORMAT)
            raise InputError(self.path, cause, tr("Upgrade scorer"))

    @contextmanager
    def transaction(self, writing: bool = False) -> Iterator[sqlite3.Connection]:
        """One within another is part of it. While one is `writing`, all other writers wait."""
        if db := self._open.get():
            yield db
            return
        with self._connection() as db:
            db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            token = self._open.set(db)
            try:
                yield db
            finally:
                self._open.reset(token)
            db.execute("COMMIT")

    def _column(self, query: str, *values: object) -> list[Any]:
        with self.transaction() as db:
            return [value for (value,) in db.execute(query, values)]

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        """By a plain path: SQLite refuses the URI of one on a Windows network."""
        self._check_exists()  # SQLite would make a new one
        try:
            with closing(sqlite3.connect(os.path.abspath(self.path), _WAIT_SECONDS, isolation_level=None)) as db:
                db.execute("PRAGMA secure_delete = ON")  # a deleted photo must not linger in the file
                yield db
        except sqlite3.OperationalError as error:
            raise _unusable(self.path, str(error)) from None
        except (sqlite3.DatabaseError, ValidationError):
            raise InputError(self.path, tr("the book is damaged"), tr("Put back a copy, or start a new book")) from None


def _unusable(path: str, detail: str) -> InputError:
    remedy = tr("Check that its folder exists, that you may write there, and that the disk has room")
    return InputError(path, tr("the book cannot be used") + aside(detail), remedy)


def _is_unfinished(header: bytes) -> bool:
    """What a kill or a full disk leaves of a new book: an empty file, or a database that never had a table."""
    never_used = not any(header[_SCHEMA_CHANGES_AT] + header[_FORMAT_AT] + header[_APPLICATION_AT])
    return never_used and _SQLITE.startswith(header[: len(_SQLITE)])


def _has_tables(db: sqlite3.Connection) -> bool:
    return db.execute("SELECT 1 FROM sqlite_master").fetchone() is not None
