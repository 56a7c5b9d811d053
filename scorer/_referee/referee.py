"""Rules on the matches of a book, and changes them. It starts no thread, and threads may share it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import copy
from typing import TypeVar

from scorer import _pipeline
from scorer._games.findings import Common
from scorer._games.registry import OPTIONS, game_of
from scorer._infer.read import Unaided
from scorer._io.kitfile import load_kit
from scorer._io.sources import Source
from scorer._judge.waivers import is_doubtful
from scorer._locate.located import SetupError
from scorer._model.errors import InputError, ScorerError, reason_of
from scorer._model.fingerprint import Fingerprint
from scorer._model.said import Said
from scorer._model.words import language, tr
from scorer._papers.fingerprints import filed, of_record
from scorer._papers.papers import Paper
from scorer._pipeline import Kept, Scored, Tools
from scorer._recognise.views import Scan
from scorer._referee.book import Book
from scorer._referee.entry import MOST_UNDOS, Entry, File, Inputs
from scorer._referee.index import Index, twins
from scorer._referee.naming import named
from scorer._referee.packing import pack, unpack

_MOST_RULINGS = 8  # in memory, with the pictures of their sheets
_MOST_READINGS = 64  # they are small

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


def latest(kept: Mapping[_Key, _Value], key: _Key, value: _Value, most: int) -> dict[_Key, _Value]:
    """With one more, and without the oldest. It is a new dictionary, so that threads need no lock."""
    others = [item for item in kept.items() if item[0] != key]
    return dict([*others, (key, value)][-most:])


class PhotoGoneError(InputError):
    """The match can still be corrected, as `Entry.without_photos` gives it."""


class Referee:
    def __init__(self, book: Book, tools: Tools, scans_kept: int = 8) -> None:
        """A scan in memory takes about 4 MiB a sheet, and spares each change some 10 ms a sheet."""
        self.book, self.tools, self.index = book, tools, Index(book)
        self._scans_kept = self._room = scans_kept
        self.forget()

    def forget(self) -> None:
        """Frees the latest scans and rulings. What was deleted from the book must go from memory too."""
        self._scans: dict[tuple[str, ...], Scan] = {}
        self._rulings: dict[tuple[str, str], Scored] = {}
        self._readings: dict[str, Unaided] = {}
        self.index.forget()

    # Files

    def read(self, file: File, source: Source, setups: Mapping[str, object], tools: Tools) -> tuple[File, Scan, bool]:
        """The slow part, unless the book has a scan by these kits. The flag says that it is new: `keep` it."""
        old, kits = self._stored(file), [kit.id for kit in tools.kits]
        if old and (old.is_ours or not kits or list(old.kits) == kits):
            return file.but(kits=list(old.kits)), old, False
        try:
            new = filed(_read(source, setups, tools._replace(games=self.book.games())), file.id)
        except InputError as error:
            new = Scan(source.name, problems=[copy(error)])
        scan = old if old and not new.views else new  # these kits are for other pages
        return file.but(kits=list(scan.kits)), scan, scan is new

    def keep(self, file: File, scan: Scan, packed: bytes) -> None:
        """Stores a new scan of a file that is in use. Where other kits read it otherwise, its matches follow."""
        with self.book.transaction(writing=True):
            entries = [entry for entry in map(self.book.get, self.book.matches_using(file.id)) if entry]
            old = self._stored(file) if entries else None
            self.book.put_scan(file, packed)
            self._scans = latest(self._scans, (file.id, *file.kits), scan, self._room)
            if old and _marks(old) != _marks(scan):
                for entry in (entry for entry in entries if file.id in (one.id for one in entry.inputs.files)):
                    self.save(entry, self._read_anew(entry, file))

    def keep_kits(self, tools: Tools) -> None:
        """Those that some file was read with, so that it can be read again."""
        for kit in tools.kits:
            self.book.put_content(kit.id, kit.source)

    def _read_anew(self, entry: Entry, file: File) -> Entry:
        """The answers about the file were about another reading of it."""
        files = [one.but(kits=file.kits) if one.id == file.id else one for one in entry.inputs.files]
        answers = [one for one in entry.inputs.said.answers if not any(view.startswith(file.id) for view in one.views)]
        inputs = entry.inputs.but(files=files).saying(answers=answers)
        with suppress(ScorerError):
            return self.ruled(entry, inputs)
        return self.ruled(entry, inputs.without(file.id))

    def _stored(self, file: File) -> Scan | None:
        return unpack(packed) if (packed := self.book.packed_scan(file)) else None

    def scan(self, file: File, setups: Mapping[str, object]) -> Scan:
        """Where the book has only the photo, as after a change of networks, it is read again."""
        key = file.id, *file.kits
        scan = self._scans.get(key) or self._stored(file) or self._read_again(file, setups)
        self._scans = latest(self._scans, key, scan, self._room)
        return scan

    def _read_again(self, file: File, setups: Mapping[str, object]) -> Scan:
        """A book of format 1 does not say which kits a file was read with, so then the book's own are tried first."""
        if not (source := self.book.source(file)):
            raise PhotoGoneError(file.name, tr("the photo is no longer in the book"), tr("Add it again"))
        kits = [self.book.source(File(id=kit, name=file.name)) for kit in file.kits] or self.book.kits().values()
        matches = (entry.match for entry in map(self.book.get, self.book.matches_using(file.id)) if entry)
        tools = self.tools._replace(games=[*self.book.games(), *(game_of(match) for match in matches if match)])
        scan = _read(source, setups, tools._replace(kits=[load_kit(kit) for kit in kits if kit]))
        if not scan.views and not scan.match_file:
            scan = _read(source, setups, tools._replace(kits=()))
        if (scan := filed(scan, file.id)).views:
            self.book.put_scan(file, pack(scan))
        return scan

    def scans(self, inputs: Inputs, files: list[File]) -> list[Scan]:
        """With only this match's sheets."""
        self._room, own = max(self._scans_kept, len(inputs.files) + len(inputs.since)), []
        for file in files:
            scan, others = self.scan(file, inputs.said.setups), (*file.others, *inputs.taken_out)
            views = [view for view in scan.views if not view.fingerprint.id.startswith(others)]
            own.append(scan._replace(views=views, problems=() if file.others else scan.problems))
        return own

    # Rulings

    def rule(self, inputs: Inputs) -> Scored | None:
        if not inputs.files:
            return None
        key = inputs.model_dump_json(exclude={"papers"}), language.get()
        if not (scored := self._rulings.get(key)):
            shown = inputs.model_dump_json(include={"files", "since"})
            unaided = self._readings.get(shown, {})
            self._readings = latest(self._readings, shown, unaided, _MOST_READINGS)
            doubt = tr(
                "Only the match number ties these sheets together. They came on other evenings, or with other names."
            )
            kept = Kept(unaided, inputs.papers, doubt if inputs.by_number_alone else "", can_wait=True)
            scored = _pipeline.rule(
                self.scans(inputs, inputs.files), inputs.said, self.scans(inputs, inputs.since), kept
            )
            self._rulings = latest(self._rulings, key, scored, min(_MOST_RULINGS, self._scans_kept))
        return scored

    def tied(self, inputs: Inputs) -> Inputs:
        """With all that was typed tied to its paper. Do this before the files change, and the roles with them."""
        said = inputs.said
        is_tied = all(answer.views for answer in said.answers) and all(seat.paper for seat in said.seats)
        return inputs if is_tied or not (scored := self.rule(inputs)) else inputs.but(said=scored.answering(said))

    def ruled(self, entry: Entry, inputs: Inputs) -> Entry:
        """The entry with these inputs and their ruling, as a step that can be undone."""
        scored = self.rule(inputs)
        papers = {view.id: paper.id for paper in _papers(scored) for view in paper.views}
        if entry.inputs.papers and set(papers.values()) - set(entry.inputs.papers.values()):
            # Whoever took the sheets as read had not seen the new one.
            inputs = inputs.saying(waivers=[one for one in inputs.said.waivers if one != Common.DOUBTFUL_SHEETS])
            scored = self.rule(inputs)
        if inputs != entry.inputs:
            entry = entry.but(undo=[*entry.undo, entry.inputs][-MOST_UNDOS:], redo=[])
        return self.showing(entry, inputs.but(papers=papers))

    def showing(self, entry: Entry, inputs: Inputs) -> Entry:
        """As `ruled`, but it is no step."""
        scored = self.rule(inputs)
        left_out = [
            (file.name, reason_of(problem, scan.name))
            for problem in (scored.problems if scored else ())
            for file, scan in zip(inputs.files, self.scans(inputs, inputs.files))
            if any(view.source == problem.source for view in scan.views)
        ]
        unseated = bool(scored and scored.sheets and scored.sheets.unseated and is_doubtful(scored.ruling.match))
        return entry.but(inputs=inputs, match=scored and scored.ruling.match, left_out=left_out, unseated=unseated)

    # Matches

    def entry(self, match: str) -> Entry:
        """A match enters the book with its first change, so opening the page costs nothing."""
        entry = self.book.get(match) or Entry(id=match)
        try:
            self.scans(entry.inputs, [*entry.inputs.files, *entry.inputs.since])
        except PhotoGoneError:
            return self.forget_photos(match)
        return entry

    def change(self, match: str, change: Callable[[Entry], Entry]) -> Entry:
        """Applies `change` to the match as it is now. Other writers wait meanwhile, so the slow loading comes first."""
        self.entry(match)
        with self.book.transaction(writing=True):
            entry = self.book.get(match) or Entry(id=match)
            return self.save(entry, change(entry))

    def save(self, before: Entry, entry: Entry, known_twins: list[str] | None = None) -> Entry:
        """With its papers, its name, and the other matches that may have the same papers, where those are new."""
        if entry == before:
            return entry
        if (entry.inputs.files, entry.inputs.taken_out) == (before.inputs.files, before.inputs.taken_out):
            return self.book.save(entry)
        views = self.views(entry.inputs)
        if known_twins is not None:
            entry = entry.but(twins=known_twins)
        elif set(entry.inputs.papers.values()) != set(before.inputs.papers.values()) or not entry.inputs.papers:
            others = self.book.results([match for match in twins(map(self.index.related, views)) if match != entry.id])
            entry = entry.but(twins=[other.id for other in others if entry.id not in other.twins])
        return self.book.save(
            named(entry, self.book, next((view.number for view in views if view.number), None)), views
        )

    def views(self, inputs: Inputs) -> list[Fingerprint]:
        scored = self.rule(inputs)
        if scored and not scored.sheets:
            return of_record(scored.ruling.match, inputs.files[0].id)
        return [view for paper in _papers(scored) for view in paper.views]

    def forget_photos(self, match: str) -> Entry:
        """The book keeps the fingerprints, so that it still knows the sheets."""
        with self.book.transaction(writing=True):
            entry, source = (self.book.get(match) or Entry(id=match)).without_photos()
            entry = self.book.save(entry)
            if source:
                self.book.put_content(entry.inputs.files[0].id, source)
        self.forget()
        return entry

    def delete(self, match: str) -> None:
        """With an evening's last match go the photos that could not be placed in it."""
        with self.book.transaction(writing=True):
            for result in self.book.results([match]):
                self.book.delete(match)
                if not self.book.has_matches(result.evening):
                    unplaced = [one for one in self.book.loose_files(result.evening) if one.is_sorted]
                    self.book.drop_loose(result.evening, unplaced)
        self.forget()


def _papers(scored: Scored | None) -> list[Paper]:
    return list(scored.sheets.papers.values()) if scored and scored.sheets else []


def _marks(scan: Scan) -> list[tuple[str, dict[str, str]]]:
    return [(view.fingerprint.id, view.fingerprint.marks) for view in scan.views]


def _read(source: Source, setups: Mapping[str, object], tools: Tools) -> Scan:
    """Some tables may have played the house's edition. Offers are left out, so that a scan says what is printed."""
    needed = {name: content for name, content in setups.items() if not OPTIONS[name].overrides}
    try:
        return _pipeline.scan(source, Said(setups=needed), tools)
    except SetupError:
        with suppress(SetupError):
            return _pipeline.scan(source, Said(), tools)
        raise
