"""Brings a book of format 1 up to date. Every stored result stands."""

import json
from datetime import datetime
from typing import Any

from scorer._games.registry import OPTIONS
from scorer._model.fingerprint import Fingerprint, view_id
from scorer._model.match import Match
from scorer._model.said import Answer, Said, Seat
from scorer._papers.fingerprints import filed, fingerprinted, of_record
from scorer._papers.papers import papers_of
from scorer._referee.book import Book
from scorer._referee.database import FORMAT, TABLES
from scorer._referee.entry import Entry, File, Inputs, Upload
from scorer._referee.naming import named
from scorer._referee.packing import unpack

Json = dict[str, Any]


def upgrade(book: Book) -> None:
    """In one transaction, so that a kill leaves the book as it was."""
    with book.transaction(writing=True) as db:
        if book.format == FORMAT:  # another process was quicker
            return
        db.execute("ALTER TABLE matches RENAME TO matches_1")
        db.execute("ALTER TABLE uses RENAME COLUMN match TO owner")
        db.execute("DROP INDEX uses_by_match")
        for statement in TABLES:
            db.execute(statement)
        for (place,) in db.execute("SELECT place FROM matches_1 ORDER BY place").fetchall():
            old = json.loads(db.execute("SELECT entry FROM matches_1 WHERE place = ?", [place]).fetchone()[0])
            entry = _entry(old)
            views = _views(book, entry)
            papers = {view.id: paper.id for paper in papers_of(views) for view in paper.views}
            book.save(
                named(entry.but(inputs=entry.inputs.but(papers=papers)), book), views or _noted(entry, old["shots"])
            )
        db.execute("DROP TABLE matches_1")


def _entry(old: Json) -> Entry:
    match = old["match"] and Match.model_validate(old["match"])
    # A result from before fouls were taken out by default keeps the rule that it was reached by.
    fouls = match.fouls if match and match.verdict.winner and "deciding" not in old["match"]["verdict"] else None
    started, waiting = datetime.fromisoformat(old["started"]), _inputs(old["waiting"], None)
    return Entry(
        id=old["id"],
        revision=old["revision"],
        started=started,
        evening=started.date().isoformat(),
        called=old["name"],
        inputs=_inputs(old["inputs"], fouls),
        match=match,
        undo=[_inputs(step, fouls) for step in old["undo"]],
        redo=[_inputs(step, fouls) for step in old["redo"]],
        left_out=old["left_out"],
        uploads=[Upload(file=file, is_earlier=file in waiting.since) for file in (*waiting.files, *waiting.since)],
        receipts=old["notes"].get("receipts", []),
        held_offers=old["waiting"]["said"]["offers"],
    )


def _inputs(old: Json, fouls: str | None) -> Inputs:
    said = old["said"]
    kept: Json = {key: said[key] for key in ("names", "claims", "waivers", "final")} | {"fouls": said["fouls"] or fouls}
    return Inputs(
        files=list(map(_file, old["files"])),
        since=list(map(_file, old["since"])),
        said=Said(
            answers=[Answer(field=field, value=value) for field, value in said["fixes"].items()],
            seats=[Seat(role=role) for role in (*(["B"] if said["swap"] else []), *(said["boards"] or ()))],
            setups={name: said[name] for name in OPTIONS if said[name]},
            **kept,
        ),
    )


def _file(old: Json) -> File:
    others = [view_id(f"{old['id']}/{one['page']}", one["game"], one["run"], one["number"]) for one in old["others"]]
    return File(id=old["id"], name=old["name"], others=others)


def _views(book: Book, entry: Entry) -> list[Fingerprint]:
    """Its scans are by other networks, and will be made again. But they still tell which papers it has."""
    return [
        view.fingerprint
        for file in entry.inputs.files
        if (packed := book.packed_scan(file)) and (scan := unpack(packed, any_networks=True))
        for view in filed(fingerprinted(scan), file.id).views
        if not view.fingerprint.id.startswith(tuple(file.others))
    ]


def _noted(entry: Entry, shots: list[Json]) -> list[Fingerprint]:
    """Where the scans are gone: the marks that a club night noted of the photos, or else the ruling's."""
    views = []
    for shot in (shot for shot in shots if not shot["is_match_file"]):
        part = dict(shot["part"])
        photo = f"{shot['file']}/{part.pop('page')}"
        for filling in (filling for filling in shot["fillings"] if filling["sheet"]):
            stem = view_id(photo, part["game"], part["run"], part["number"], filling["sheet"])
            views.append(Fingerprint(id=f"{stem}/1", photo=photo, fullness=len(filling["marks"]), **part, **filling))
    return views or (of_record(entry.match, entry.id) if entry.match else [])
