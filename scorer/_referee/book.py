"""The book: matches, evenings, their files, and learned kits."""

import hashlib
import os
import sqlite3
from collections.abc import Collection, Iterable

from scorer._games import registry
from scorer._games.contract import Game
from scorer._io.sources import Source
from scorer._model.errors import ScorerError
from scorer._model.fingerprint import Fingerprint
from scorer._model.match import FoulPolicy
from scorer._model.words import tr, tr_later
from scorer._referee.database import Database
from scorer._referee.entry import Entry, File
from scorer._referee.loose import LooseFile
from scorer._referee.players import match_key
from scorer._referee.standings import Result, with_twins

_PIECE_BYTES = 2**20
_GAMES = "game files"  # as an owner of files; no match's id has a space
_CHANGED = tr_later("A photo was changed or removed while it was read. Try again.")
_DROP_EMPTY_EVENINGS = (
    "DELETE FROM evenings WHERE name NOT IN (SELECT evening FROM matches WHERE name NOTNULL"
    " UNION SELECT evening FROM loose)"
)


class Book(Database):
    # Matches

    def get(self, match_id: str) -> Entry | None:
        with self.transaction() as db:
            row = db.execute("SELECT entry FROM matches WHERE id = ?", [match_id]).fetchone()
            return row and Entry.model_validate_json(row[0])

    def revision(self, match_id: str) -> int:
        """Quicker than `get`, to see whether a match has changed. It is 0 for one that is not in the book."""
        return next(iter(self._column("SELECT revision FROM matches WHERE id = ?", match_id)), 0)

    def results(self, among: Collection[str] | None = None) -> list[Result]:
        """Every match in brief, oldest first, or only those with these ids."""
        with self.transaction():
            if among is None:
                rows = self._column("SELECT result FROM matches ORDER BY place")
            else:
                rows = [row for one in among for row in self._column("SELECT result FROM matches WHERE id = ?", one)]
            return with_twins([Result.model_validate_json(row) for row in rows])

    def has_name(self, evening: str, name: str) -> bool:
        return bool(self._column("SELECT 1 FROM matches WHERE evening = ? AND name = ?", evening, match_key(name)))

    def has_matches(self, evening: str) -> bool:
        return bool(self._column("SELECT 1 FROM matches WHERE evening = ? AND name NOTNULL LIMIT 1", evening))

    def matches_called(self, evening: str, called: str) -> list[str]:
        """With 3-2, and whatever else has a name that begins so."""
        key = match_key(called)
        return self._column(
            "SELECT id FROM matches WHERE evening = ? AND name BETWEEN ? AND ?", evening, key, f"{key}."
        )

    def save(self, entry: Entry, views: Iterable[Fingerprint] | None = None) -> Entry:
        """Load, change and save within one `transaction(writing=True)`. Without `views`, the match keeps its own."""
        saved = entry.but(revision=entry.revision + 1)
        with self.transaction(writing=True) as db:
            if saved.name and not self.has_name(saved.evening, saved.name):
                self.open_evening(saved.evening)
            db.execute(
                "INSERT INTO matches (id, evening, name, revision, result, entry) VALUES (?, ?, ?, ?, ?, ?)"
                " ON CONFLICT (id) DO UPDATE SET name = excluded.name, revision = excluded.revision,"
                " result = excluded.result, entry = excluded.entry",
                [
                    *(saved.id, saved.evening, match_key(saved.name) or None, saved.revision),
                    *(Result.of(saved).model_dump_json(), saved.model_dump_json()),
                ],
            )
            _set_uses(db, saved.id, saved.needs)
            if views is not None:
                db.execute("DELETE FROM views WHERE match = ?", [saved.id])
                db.executemany(
                    "INSERT INTO views (id, match, game, sheet, number, fingerprint) VALUES (?, ?, ?, ?, ?, ?)",
                    [(one.id, saved.id, one.game, one.sheet, one.number, one.model_dump_json()) for one in views],
                )
        return saved

    def delete(self, match_id: str) -> None:
        """Its files go too, unless something else uses them."""
        with self.transaction(writing=True) as db:
            db.execute("DELETE FROM matches WHERE id = ?", [match_id])
            db.execute("DELETE FROM views WHERE match = ?", [match_id])
            _set_uses(db, match_id, set())
            db.execute(_DROP_EMPTY_EVENINGS)

    # The papers of the matches

    def views_of(self, match_id: str) -> list[Fingerprint]:
        rows = self._column("SELECT fingerprint FROM views WHERE match = ? ORDER BY place", match_id)
        return list(map(Fingerprint.model_validate_json, rows))

    def views_like(self, view: Fingerprint) -> list[tuple[int, str]]:
        """The place and the match of each view that its print does not rule out. A place is never used again."""
        query = "SELECT place, match FROM views WHERE game = ? AND sheet = ? AND coalesce(number = ?, TRUE)"
        with self.transaction() as db:
            return db.execute(f"{query} ORDER BY place", [view.game, view.sheet, view.number]).fetchall()

    def view_at(self, place: int) -> Fingerprint:
        return Fingerprint.model_validate_json(self._column("SELECT fingerprint FROM views WHERE place = ?", place)[0])

    def matches_numbered(self, game: str, number: int | None) -> list[str]:
        return self._column("SELECT DISTINCT match FROM views WHERE game = ? AND number = ?", game, number)

    def matches_showing(self, view_id: str) -> list[str]:
        return self._column("SELECT match FROM views WHERE id = ? ORDER BY place", view_id)

    def matches_using(self, file_id: str) -> list[str]:
        return self._column("SELECT id FROM matches WHERE id IN (SELECT owner FROM uses WHERE file = ?)", file_id)

    # Evenings

    def evenings(self) -> dict[str, FoulPolicy | None]:
        """The latest last, each with the rule for fouls that its new matches get."""
        with self.transaction() as db:
            return dict(db.execute("SELECT name, fouls FROM evenings ORDER BY place"))

    def open_evening(self, name: str, fouls: FoulPolicy | None = None) -> None:
        """Makes it the latest."""
        with self.transaction(writing=True) as db:
            old = self._column("SELECT fouls FROM evenings WHERE name = ?", name)
            db.execute(
                "INSERT OR REPLACE INTO evenings (name, fouls) VALUES (?, ?)", [name, fouls or next(iter(old), None)]
            )

    def loose_files(self, evening: str) -> list[LooseFile]:
        rows = self._column("SELECT loose FROM loose WHERE evening = ? ORDER BY rowid", evening)
        return list(map(LooseFile.model_validate_json, rows))

    def count_loose(self, evening: str) -> int:
        return int(self._column("SELECT count(*) FROM loose WHERE evening = ?", evening)[0])

    def keep_loose(self, evening: str, loose: LooseFile) -> None:
        """Only a file with sheets in it is worth its room."""
        owner = _owner(evening, loose)
        with self.transaction(writing=True) as db:
            db.execute("INSERT OR IGNORE INTO evenings (name) VALUES (?)", [evening])
            db.execute("INSERT OR REPLACE INTO loose VALUES (?, ?, ?)", [owner, evening, loose.model_dump_json()])
            _set_uses(db, owner, loose.file.needs if loose.views else set())

    def drop_loose(self, evening: str, files: Iterable[LooseFile]) -> None:
        with self.transaction(writing=True) as db:
            for owner in (_owner(evening, loose) for loose in files):
                db.execute("DELETE FROM loose WHERE id = ?", [owner])
                _set_uses(db, owner, set())
            db.execute(_DROP_EMPTY_EVENINGS)

    # Files. Store one in the transaction that saves what uses it.

    def source(self, file: File) -> Source | None:
        """The file itself, if it was kept."""
        content = self._column("SELECT content FROM files WHERE id = ? AND length(content)", file.content)
        return Source(file.name, content[0], file.page) if content else None

    def has_scan(self, file: File) -> bool:
        return bool(self._column("SELECT 1 FROM files WHERE id = ? AND length(scan)", file.id))

    def packed_scan(self, file: File) -> bytes | None:
        return next(iter(self._column("SELECT scan FROM files WHERE id = ?", file.id)), None)

    def put_scan(self, file: File, packed: bytes) -> None:
        """Unless the file has gone meanwhile."""
        with self.transaction(writing=True) as db:
            db.execute(
                "INSERT INTO files (id, scan) SELECT ?1, ?2 WHERE EXISTS (SELECT 1 FROM uses WHERE file = ?1)"
                " ON CONFLICT (id) DO UPDATE SET scan = excluded.scan",
                [file.id, packed],
            )

    def put_content(self, content_id: str, source: Source) -> None:
        """Piece by piece, because the scan of an evening can take hundreds of megabytes."""
        with self.transaction(writing=True) as db:
            is_used = self._column("SELECT 1 FROM uses WHERE file = ? LIMIT 1", content_id)
            if not is_used or self._column("SELECT 1 FROM files WHERE id = ? AND length(content)", content_id):
                return
            db.execute("INSERT OR IGNORE INTO files (id) VALUES (?)", [content_id])
            (row,), digest = self._column("SELECT rowid FROM files WHERE id = ?", content_id), hashlib.sha256()
            with source.open() as file:
                db.execute("UPDATE files SET content = zeroblob(?) WHERE rowid = ?", [file.seek(0, os.SEEK_END), row])
                file.seek(0)
                with db.blobopen("files", "content", row) as blob:
                    while piece := file.read(min(_PIECE_BYTES, len(blob) - blob.tell())):
                        digest.update(piece)
                        blob.write(piece)
            if digest.hexdigest() != content_id:
                raise ScorerError(tr(_CHANGED))

    # The page's own

    def kits(self) -> dict[str, Source]:
        """The learned kits by their ids, the newest last."""
        with self.transaction() as db:
            rows = db.execute("SELECT id, name, content FROM kits ORDER BY rowid")
            return {kit_id: Source(name, content) for kit_id, name, content in rows}

    def add_kit(self, source: Source) -> str:
        file = File.of(source)
        with self.transaction(writing=True) as db:
            db.execute(
                "INSERT OR REPLACE INTO kits VALUES (?, ?, ?)", [file.id, os.path.basename(file.name), source.data]
            )
        return file.id

    def rename_kit(self, kit_id: str, name: str) -> None:
        with self.transaction(writing=True) as db:
            db.execute("UPDATE kits SET name = ? WHERE id = ?", [name, kit_id])

    def delete_kit(self, kit_id: str) -> None:
        with self.transaction(writing=True) as db:
            db.execute("DELETE FROM kits WHERE id = ?", [kit_id])

    def games(self) -> list[Game]:
        """Those of users' own game files, the newest last."""
        query = "SELECT content FROM uses JOIN files ON file = id WHERE owner = ? ORDER BY uses.rowid"
        return [registry.described(text.decode())() for text in self._column(query, _GAMES)]

    def add_game(self, game: Game) -> None:
        """It replaces a file that differs only in its comments, rules and hints."""
        if game.name in registry.NAMES and registry.find(game.name)().setup == game.setup:
            return
        with self.transaction(writing=True):
            self._keep_games([*(other for other in self.games() if other.setup != game.setup), game])

    def delete_game(self, game_id: str) -> None:
        """Its matches carry their own copy."""
        with self.transaction(writing=True):
            self._keep_games([game for game in self.games() if id_of(game) != game_id])

    def _keep_games(self, games: Iterable[Game]) -> None:
        files = {id_of(game): _game_file(game) for game in games}
        with self.transaction(writing=True) as db:
            _set_uses(db, _GAMES, set(files))
            for file_id, source in files.items():
                self.put_content(file_id, source)

    def link_secret(self, fresh: str, renew: bool) -> str:
        """What lets a browser on this machine into the book's page. It becomes `fresh` if there is none yet."""
        with self.transaction(writing=True) as db:
            if renew:
                db.execute("DELETE FROM link")
            db.execute("INSERT INTO link SELECT ? WHERE NOT EXISTS (SELECT 1 FROM link)", [fresh])
            return str(self._column("SELECT secret FROM link")[0])


def _game_file(game: Game) -> Source:
    return Source(f"{game.name}.toml", str(game.record({}).description).encode())


def id_of(game: Game) -> str:
    """Of a game file in the book."""
    return File.of(_game_file(game)).id


def _owner(evening: str, loose: LooseFile) -> str:
    return f"{evening}\n{loose.file.name}\n{loose.file.id}"


def _set_uses(db: sqlite3.Connection, owner: str, files: set[str]) -> None:
    before = {file for (file,) in db.execute("SELECT file FROM uses WHERE owner = ?", [owner])}
    db.executemany("INSERT INTO uses VALUES (?, ?)", [(owner, file) for file in files - before])
    for file in before - files:
        db.execute("DELETE FROM uses WHERE owner = ? AND file = ?", [owner, file])
        db.execute("DELETE FROM files WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM uses WHERE file = ?1)", [file])
