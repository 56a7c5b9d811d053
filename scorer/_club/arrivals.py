"""Reads each file or page once. Its pictures go into the book, and only what sorting needs stays in memory."""

from collections.abc import Callable
from pathlib import PurePosixPath
from typing import NamedTuple

from scorer._book.book import Book, PhotoGoneError
from scorer._book.inputs import File, Filling, Part, Shot, parts_of
from scorer._collect.fillings import values_of
from scorer._games.pair import PLAYERS
from scorer._games.registry import game_of
from scorer._io.matchfile import load_match
from scorer._io.sources import Source
from scorer._locate.located import SheetLabel
from scorer._model.errors import InputError
from scorer._model.match import Record
from scorer._model.words import printable, tr
from scorer._recognise.classes import HIDDEN, OTHER_INITIALS
from scorer._recognise.views import Scan, View


class Unplaced(NamedTuple):
    file: str
    reason: str


class Input(NamedTuple):
    """A file that is still to be read, or one page of a scan."""

    source: Source
    name: str  # its path within the evening's folder
    file: File | None = None  # known beforehand for the pages of a scan
    problem: InputError | None = None


class Arrival(NamedTuple):
    """An input, once it is read. A page that shows no sheet has neither shots nor problems."""

    file: File  # named by its path within the evening's folder
    shots: list[Shot]
    problems: list[Unplaced]

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.file.name)

    def unplaced(self, reason: str) -> Unplaced:
        page = self.file.page
        return Unplaced(self.file.name, tr("Page {n}: {reason}", n=page, reason=reason) if page else reason)


def inputs_of(book: Book, source: Source, name: str, count_pages: Callable[[Source], int]) -> list[Input]:
    """A scan is read and stored page by page, so that a whole evening's need not fit in memory."""
    name = printable(name)
    try:
        if (pages := count_pages(source)) <= 1:
            return [Input(source, name)]
        file = File.of(source).but(name=name)
    except InputError as error:
        return [Input(source, name, problem=InputError(*error.args))]
    if book.has_scan(file):  # a match has it whole
        return [Input(source, name, file)]
    return [Input(source._replace(page=page), name, file.at_page(page)) for page in range(1, pages + 1)]


def arrive(book: Book, given: Input, read: Callable[[Source], Scan], keep_photo: bool = True) -> Arrival:
    """What the book knows is not read again. Several threads may call this at once."""
    source, name, file, problem = given
    try:
        if problem:
            raise problem
        source.kind()  # a video is refused by its first bytes, before all of it is hashed
        file = file or File.of(source).but(name=name)
    except InputError as error:
        return Arrival(File(id="", name=name), [], [Unplaced(name, reason_of(error, source.name))])
    try:
        scan, is_new = book.scan(file), False
    except PhotoGoneError:
        scan, is_new = _read(source, read), True
    shots = shots_of(file, scan)
    if is_new and shots:
        book.hold(file, scan, source if keep_photo or scan.match_file else None)
    problems = [Unplaced(name, reason_of(problem, scan.name)) for problem in scan.problems]
    return Arrival(file, shots, problems)


def _read(source: Source, read: Callable[[Source], Scan]) -> Scan:
    try:
        scan = read(source)
        if scan.match_file:
            load_match(scan.match_file, {})
        return scan
    except InputError as error:
        return Scan(source.name, problems=[InputError(*error.args)])


def reason_of(error: InputError, file: str) -> str:
    """Without the file's name, which stands beside it. A page of the file is named."""
    where = error.source.removeprefix(file).removeprefix(", ")
    text = f"{where}: " * bool(where) + f"{error.cause}. {error.remedy}."
    return printable(text[0].upper() + text[1:])


def shots_of(file: File, scan: Scan) -> list[Shot]:
    if scan.match_file:
        record = load_match(scan.match_file, {})
        own = [_filling_as_read(record, sheet) for sheet in record.sheets]
        return [Shot(file=file.id, part=Part(page=1, game=record.game), fillings=own, is_match_file=True)]
    fillings: dict[Part, list[Filling]] = {}
    for view, part in zip(scan.views, parts_of(scan)):
        fillings.setdefault(part, []).append(_filling(view))
    return [Shot(file=file.id, part=part, fillings=own) for part, own in fillings.items()]


def _filling(view: View) -> Filling:
    values = values_of(view)
    return Filling(
        sheet=view.label.sheet if isinstance(view.label, SheetLabel) else "",
        marks={field: value for field, value in values.items() if value not in ("", HIDDEN)},
        unclear=[field for field, value in values.items() if value == HIDDEN],
    )


def _filling_as_read(record: Record, sheet: str) -> Filling:
    """What a photo of the sheet would show: whose initials a space has is not seen, but worked out."""
    fields = game_of(record).fields
    own = {field: value for field, value in record.fields.items() if fields[field].sheet == sheet}
    return Filling(sheet=sheet, marks={f: OTHER_INITIALS if value in PLAYERS else value for f, value in own.items()})
