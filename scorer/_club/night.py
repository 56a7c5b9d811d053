"""A club night, step by step: add each file, sort the sheets, and judge each match into the book."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from itertools import count

from scorer._book.book import Book
from scorer._book.entry import Entry
from scorer._book.inputs import File, Shot
from scorer._club.arrivals import Arrival, Input, Unplaced, arrive, reason_of
from scorer._club.groups import Group, Piece
from scorer._club.judging import Answers, judge
from scorer._club.retakes import joined, photographed_as, stored_groups
from scorer._club.sorting import Sorter, why_alone
from scorer._io.options import Options
from scorer._io.sources import Source, companions, natural_order
from scorer._io.typed import name_key
from scorer._model.words import tr
from scorer._pipeline import no_board
from scorer._recognise.views import Scan

_SCANS_IN_MEMORY = 3  # those of one match, which is ruled on again with its answers
_MOST_LISTED = 20  # pages, in a warning
_STRAY_MARKS = 1  # a sheet with no more is blank


class Night:
    """`options` holds for every match: `fouls`, `final`, and the setups. `read` looks at a stored photo again."""

    def __init__(self, book: Book, options: Options, read: Callable[[Source], Scan] | None = None) -> None:
        self.book, self._options = book, options
        self.arrivals: list[Arrival] = []
        self._unplaced: list[Unplaced] = []
        self._groups: list[Group] | None = None

        @lru_cache(_SCANS_IN_MEMORY)
        def scan(file_id: str, name: str) -> Scan:
            return book.scan(File(id=file_id, name=name), read)

        self.scan: Callable[[File], Scan] = lambda file: scan(file.id, file.name)

    def add(self, source: Source, scan: Scan) -> None:
        """`source.name` is its path within the evening's folder. Threads call `arrive`, and extend `arrivals`."""
        self.arrivals.append(arrive(self.book, Input(source, source.name), lambda _: scan))

    @property
    def unplaced(self) -> list[Unplaced]:
        """It is complete once the matches are judged."""
        order = {arrival.file.name: place for place, arrival in enumerate(self.arrivals)}
        passed_over = companions(order)
        problems = [one for arrival in self.arrivals for one in arrival.problems if one.file not in passed_over]
        for name in self._bare_pages().keys() - self._used():
            problems.append(Unplaced(name, reason_of(no_board(name, self._options), name)))
        return sorted(dict.fromkeys([*problems, *self._unplaced]), key=lambda one: order.get(one.file, len(order)))

    @property
    def warnings(self) -> list[str]:
        """A page without a sheet is mostly the rules or a blank back, but it could be a lost match."""
        used = self._used()
        return [
            f"{name}: no sheet was found on page {', '.join(pages[:_MOST_LISTED])}"
            + (f" and {len(pages) - _MOST_LISTED} more." if len(pages) > _MOST_LISTED else ".")
            for name, pages in self._bare_pages().items()
            if name in used
        ]

    def _used(self) -> set[str]:
        return {arrival.file.name for arrival in self.arrivals if arrival.shots or arrival.problems}

    def _bare_pages(self) -> dict[str, list[str]]:
        pages: dict[str, list[str]] = {}
        for file, shots, problems in self.arrivals:
            if file.page and not shots and not problems:
                pages.setdefault(file.name, []).append(str(file.page))
        return pages

    @property
    def groups(self) -> list[Group]:
        """The matches, each with a name of its own. Add every file first."""
        if self._groups is None:
            self._groups = sorted(_named(self._sorted()), key=lambda group: natural_order(group.name))
        return self._groups

    def judge(self, answers: Mapping[str, Answers] | None = None) -> Iterator[Entry]:
        """Saves each match before it gives it. `answers` are by the matches' names."""
        for group in self.groups:
            entry, unplaced = judge(
                self.book, group, (answers or {}).get(group.name, Answers()), self._options, self.scan
            )
            self._unplaced += unplaced
            if entry:
                yield entry
        self.close()

    def close(self) -> None:
        """Takes the files that no match uses out of the book again."""
        self.book.release([arrival.file.id for arrival in self.arrivals])

    def _sorted(self) -> list[Group]:
        stored = stored_groups(self.book, self.scan)
        homes = {(shot.file, shot.part): group.home for group in stored for shot in group.stored_shots}
        sorter = Sorter(self.scan)
        sorter.sort(
            [
                Piece(order, arrival, shot, homes.get((shot.file, shot.part)))
                for order, arrival in enumerate(self.arrivals)
                for shot in arrival.shots
                if not _is_spare(shot, arrival)
            ]
        )
        groups, placed = joined(stored, sorter.groups, self.scan), []
        matches = [group for group in groups if group.is_whole or group.is_named]
        for group in groups:
            if not group.is_whole and not group.is_named:
                self._unplaced += group.unplaced(why_alone(group))
            elif twin := photographed_as(group, [*matches, *stored]):
                reason = tr(
                    "It is a match file of match {name}, which is scored from its photos. Give only one or the other.",
                    name=twin.name,
                )
                self._unplaced += group.unplaced(reason)
            else:
                placed.append(group)
        keys = {key for group in placed for key in group.keys}
        self._unplaced += [unplaced for piece, unplaced in sorter.refused if piece.key not in keys]
        return placed


def _is_spare(shot: Shot, arrival: Arrival) -> bool:
    """A blank sheet of another kit, which lay beside the ones that were photographed."""

    def is_blank(one: Shot) -> bool:
        return all(len(filling.marks) <= _STRAY_MARKS for filling in one.fillings)

    return is_blank(shot) and any(other.part.page == shot.part.page and not is_blank(other) for other in arrival.shots)


def _named(groups: list[Group]) -> list[Group]:
    """A second match of a name is 3-2, unless that is another's own name."""
    own, named = {name_key(group.name) for group in groups}, dict[str, Group]()
    numbers: defaultdict[str, Iterator[int]] = defaultdict(partial(count, 2))
    for group in groups:
        name = group.name
        if name_key(name) in named:
            names = (f"{group.name}-{n}" for n in numbers[name_key(name)])
            name = next(name for name in names if name_key(name) not in own and name_key(name) not in named)
        named[name_key(name)] = replace(group, name=name)
    return list(named.values())
