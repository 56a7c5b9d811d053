"""A club night: each file is read into the book, the files that came together are sorted, and the players are named."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from typing import NamedTuple

from scorer._io.matchfile import load_match
from scorer._io.sources import Source, companions, natural_order
from scorer._io.typed import name_key, tidy_name
from scorer._model.errors import InputError, UsageError
from scorer._model.match import Match
from scorer._model.words import printable, tr
from scorer._papers.fingerprints import of_record
from scorer._pipeline import Tools, no_board
from scorer._referee.entry import Entry, File, today
from scorer._referee.loose import LooseFile, Reason
from scorer._referee.packing import pack
from scorer._referee.placing import Placer, Terms
from scorer._referee.players import match_key
from scorer._referee.referee import Referee
from scorer._referee.sorting import Sorter
from scorer._referee.standings import Result

_MOST_NAME_LENGTH = 60
_MOST_LISTED = 20  # pages, in a warning


class Unplaced(NamedTuple):
    file: str
    reason: Reason
    loose: LooseFile | None = None  # unless a match has the file, and refused a sheet of it


class Unread(NamedTuple):
    """A file, or one page of a scan."""

    source: Source
    file: File  # without an id, unless that was needed to count the pages
    problem: InputError | None = None


class Given(NamedTuple):
    """What became of the files that came together."""

    files: dict[str, list[str]]  # their names, by the id of their match
    new: set[str]  # the matches that they began
    unplaced: list[Unplaced]
    warnings: list[str]


class Listing(NamedTuple):
    """The matches of an evening, or of the files that came together."""

    referee: Referee
    evening: str
    results: list[Result]
    unplaced: list[Unplaced]
    files: dict[str, list[str]]  # as `Given` has them; otherwise a match lists all its own

    def matches(self, results: Iterable[Result] | None = None) -> Iterator[tuple[Result, Entry, Match]]:
        """Each is fetched from the book when its turn comes."""
        for result in self.results if results is None else results:
            if (entry := self.referee.book.get(result.id)) and entry.match:
                yield result, entry, entry.match

    def names(self, entry: Entry) -> list[str]:
        return self.files.get(entry.id) or list(dict.fromkeys(file.name for file in entry.inputs.files))

    def photos(self, entry: Entry) -> list[str]:
        """Where a person finds a match's sheets: in a scan, by the page."""
        pages = [file for file in entry.inputs.files if file.page]
        whole = [name for name in self.names(entry) if all(page.name != name for page in pages)]
        return [*whole, *(page.title for page in pages)]


class Evening:
    def __init__(self, referee: Referee, name: str | None = None) -> None:
        """Without a name it is today's. It enters the book with its first file."""
        self.referee, self.book = referee, referee.book
        name = today() if name is None else tidy_name(name)
        if not 0 < len(name) <= _MOST_NAME_LENGTH:
            raise UsageError(tr("An evening's name has 1 to {most} characters.", most=_MOST_NAME_LENGTH))
        self.name = next((known for known in self.book.evenings() if name_key(known) == name_key(name)), name)

    def pages(self, source: Source, name: str, tools: Tools) -> list[Unread]:
        """A scan is read and stored page by page, so that a whole evening's need not fit in memory."""
        file = File(id="", name=printable(name))
        try:
            if (pages := tools.count_pages(source)) <= 1:
                return [Unread(source, file)]
            file = file.but(id=File.of(source).id)
        except InputError as error:
            return [Unread(source, file, copy(error))]
        if self.book.has_scan(file):  # a match has it whole
            return [Unread(source, file)]
        return [Unread(source._replace(page=page), file.but(id=f"{file.id}#{page}")) for page in range(1, pages + 1)]

    def add(self, unread: Unread, terms: Terms, tools: Tools, keep_photo: bool = True) -> LooseFile:
        """Reads what the book does not know, and keeps it until it is sorted. Threads may call this at once."""
        source, file, problem = unread
        try:
            if problem:
                raise problem
            source.kind()  # a video is refused by its first bytes, before all of it is hashed
            file = file.but(id=file.id or File.of(source).id)
            file, scan, is_new = self.referee.read(file, source, terms.said.setups, tools)
            views = [view.fingerprint for view in scan.views]
            views = of_record(load_match(scan.match_file, {}), file.id) if scan.match_file else views
        except InputError as error:
            self.book.keep_loose(self.name, loose := LooseFile(file=file, problems=[Reason.of(error, source.name)]))
            return loose
        problems = [Reason.of(problem, scan.name) for problem in scan.problems]
        loose = LooseFile(file=file, views=views, is_match_file=bool(scan.match_file), problems=problems)
        packed = pack(scan) if is_new and scan.views else None
        with self.book.transaction(writing=True):
            self.book.keep_loose(self.name, loose)
            if packed:
                self.referee.keep(file, scan, packed)
            self.referee.keep_kits(tools)
            if keep_photo or scan.match_file:
                self.book.put_content(file.content, source)
        return loose

    def unsorted(self) -> list[LooseFile]:
        return [loose for loose in self.book.loose_files(self.name) if not loose.is_sorted]

    def sort(
        self, given: Sequence[LooseFile], terms: Terms, tools: Tools, on_placed: Callable[[int], None] = lambda n: None
    ) -> Given:
        """Saves each match as it is found. What cannot be placed stays with the evening."""
        order = {loose.file.name: place for place, loose in reversed(list(enumerate(given)))}
        ids, passed_over = {loose.file.id for loose in given} - {""}, companions(order)
        older = [loose for loose in self.book.loose_files(self.name) if loose.is_sorted]
        outdated = [one for one in older if one.file.id in ids or (one.file.name in order and not one.views)]
        older = [one for one in older if one not in outdated]
        terms = terms._replace(fouls=terms.fouls or self.book.evenings().get(self.name))
        placer = Placer(self.referee, self.name, terms, given, on_placed)
        files, warnings = _without_bare_pages([one for one in given if one.file.name not in passed_over], tools)
        done = Sorter(placer).sort(files, older)
        left = [loose for loose in done if loose.unplaced]
        with self.book.transaction(writing=True):
            for loose in left:
                self.book.keep_loose(self.name, loose)
            kept = {(loose.file.name, loose.file.id) for loose in left}
            self.book.drop_loose(
                self.name, [o for o in (*given, *outdated, *older) if (o.file.name, o.file.id) not in kept]
            )
            if left or placer.new:
                self.book.open_evening(self.name, terms.fouls)
        placed = {match: sorted(names, key=lambda name: order.get(name, -1)) for match, names in placer.placed.items()}
        unplaced = sorted(_unplaced(done[: len(files)]), key=lambda one: order[one.file])
        return Given(placed, placer.new, unplaced, warnings)

    def listing(self, given: Given | None = None) -> Listing:
        """A match of another evening says so, where one of these has its name."""
        results = [
            r for r in self.book.results() if r.game and (r.id in given.files if given else r.evening == self.name)
        ]
        keys = Counter(match_key(result.name) for result in results)
        results = [
            one.but(name=f"{one.name} ({one.evening})")
            if keys[match_key(one.name)] > 1 and one.evening != self.name
            else one
            for one in results
        ]
        unplaced = list(given.unplaced) if given else _unplaced(self.book.loose_files(self.name))
        for result in results:
            names = given.files[result.id] if given else None
            unplaced += [
                Unplaced(file, Reason(text=why)) for file, why in result.left_out if not names or file in names
            ]
        results.sort(key=lambda result: natural_order(result.name))
        return Listing(self.referee, self.name, results, unplaced, given.files if given else {})

    def drop(self, name_or_id: str) -> None:
        """Takes a file that has no match out of the evening."""
        files = [loose for loose in self.book.loose_files(self.name) if name_or_id in (loose.file.name, loose.file.id)]
        self.book.drop_loose(self.name, files)
        self.referee.forget()

    def delete(self) -> None:
        with self.book.transaction(writing=True):
            self.book.drop_loose(self.name, self.book.loose_files(self.name))
            for result in (result for result in self.book.results() if result.evening == self.name):
                self.book.delete(result.id)
        self.referee.forget()


def _unplaced(files: Iterable[LooseFile]) -> list[Unplaced]:
    return [Unplaced(loose.file.name, reason, loose) for loose in files for reason in loose.unplaced]


def _without_bare_pages(given: Sequence[LooseFile], tools: Tools) -> tuple[list[LooseFile], list[str]]:
    """A page without a sheet is mostly the rules or a blank back, but it could be a lost match, so it is listed."""
    files, bare = [one for one in given if one.views or one.problems], dict[str, list[LooseFile]]()
    for one in (one for one in given if not one.views and not one.problems):
        bare.setdefault(one.file.name, []).append(one)
    used, warnings = {one.file.name for one in files}, []
    for name, pages in bare.items():
        if name in used:
            numbers = ", ".join(str(one.file.page) for one in pages[:_MOST_LISTED]) + ", …" * (
                len(pages) > _MOST_LISTED
            )
            warnings.append(tr("{file}: no sheet was found on page {pages}.", file=name, pages=numbers))
        else:
            files.append(pages[0].but(problems=[Reason.of(no_board(name, tools), name)]))
    return files, warnings
