"""Gives a heap of sheets its match: one that the book has, or a new one.

Each heap is placed in one transaction, against the book as it then is. So it makes no difference whether its match
came a moment ago, last week, or from another writer.
"""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from pathlib import PurePosixPath
from typing import NamedTuple

from scorer._games import registry
from scorer._io.typed import name_key
from scorer._model.errors import UsageError
from scorer._model.fingerprint import Fingerprint
from scorer._model.match import FoulPolicy
from scorer._model.said import Said
from scorer._model.words import tr
from scorer._papers.likeness import Likeness
from scorer._papers.papers import can_be_one_match, is_whole
from scorer._referee import offers
from scorer._referee.entry import Entry, File, Inputs
from scorer._referee.index import twins
from scorer._referee.loose import LooseFile
from scorer._referee.naming import named
from scorer._referee.players import Pairings, match_key
from scorer._referee.referee import Referee


class Bond(Enum):
    """What holds a heap together. A number or a folder makes it a match even with a sheet missing."""

    NUMBER = auto()
    FOLDER = auto()
    FILE = auto()


class Shown(NamedTuple):
    file: LooseFile
    view: Fingerprint

    @property
    def folder(self) -> tuple[str, ...]:
        """Empty for a file that is in no sub-folder."""
        return self.file.path.parent.parts


class Terms(NamedTuple):
    """What the organiser says about all the files that come together."""

    said: Said = Said()  # its rule for fouls, `final` and setups hold for each of their matches
    pairings: Pairings = {}
    fouls: FoulPolicy | None = None  # for the new matches only


class Placer:
    def __init__(
        self, referee: Referee, evening: str, terms: Terms, given: Sequence[LooseFile], on_placed: Callable[[int], None]
    ) -> None:
        self._referee, self._book, self._evening, self._terms = referee, referee.book, evening, terms
        self._reserved = {match_key(name) for file in given for name in (file.path.stem, file.path.parent.name)}
        self._on_placed = on_placed
        self._folders: dict[str, tuple[str, ...]] = {}  # of the whole matches that a folder has just made
        self.placed: dict[str, set[str]] = {}  # the names of the files, by their match
        self.new: set[str] = set()

    def is_known(self, one: Shown) -> bool:
        return bool(self._book.matches_showing(one.view.id))

    def called(self, match: str | None) -> str | None:
        return next((result.called for result in self._book.results([match] if match else [])), None)

    def homes(self, heap: Sequence[Shown]) -> dict[str, str | None]:
        """By view, the match that has its paper, or else the one match that has another paper of its photo."""
        own = {one.view.id: next(iter(_same(self._related(one.view))), None) for one in heap}
        near: dict[str, set[str | None]] = {}
        for one in heap:
            near.setdefault(one.view.photo, set()).update(filter(None, [own[one.view.id]]))
        alone = {photo: next(iter(matches)) for photo, matches in near.items() if len(matches) == 1}
        return {one.view.id: own[one.view.id] or alone.get(one.view.photo) for one in heap}

    def place(self, heap: Sequence[Shown], bond: Bond) -> bool:
        """False for a heap that has papers of several matches, or is too little for a match of its own."""
        views = [one.view for one in heap]
        for one in (one for one in heap if not self.is_known(one)):  # before other writers must wait
            self._referee.scan(one.file.file, self._terms.said.setups)
        is_table = bond == Bond.FOLDER and is_whole(views) and not views[0].number
        with self._book.transaction(writing=True):
            related = [self._related(view, heap[0].folder if is_table else None) for view in views]
            homes = [same for same in map(_same, related) if same]
            if entries := self._hosts(views, homes) or (bond == Bond.NUMBER and not homes and self._half_for(views)):
                entry = self._joined(
                    entries, heap, by_number_alone=not homes and not self._is_tonights(entries[0].id, views[0])
                )
            elif self._is_a_match(views, homes, bond):
                first = heap[0]
                called = first.view.number or (first.folder[-1] if bond == Bond.FOLDER else first.file.path.stem)
                entry = self._created(str(called), _files(Inputs(), heap, self._referee), twins(related))
                self._folders |= {entry.id: first.folder} if is_table else {}
            else:
                return False
        self._note(entry, [one.file for one in heap])
        return True

    def _related(self, view: Fingerprint, table: tuple[str, ...] | None = None) -> dict[str, Likeness]:
        """`table` is the folder in which the view is part of a whole match. With two of those, people say two."""

        def hint(match: str, other: Fingerprint) -> Likeness:
            if view.number and view.kit == other.kit and self._is_tonights(match, view):
                return Likeness.SAME
            return Likeness.OTHER if table and self._folders.get(match, table) != table else Likeness.UNSURE

        return dict.fromkeys(self._book.matches_showing(view.id), Likeness.SAME) or self._referee.index.related(
            view, hint
        )

    def _is_tonights(self, match: str, view: Fingerprint) -> bool:
        """Whether a match with this view's number is of this evening, and not of other players."""
        (result,) = self._book.results([match])
        row = self._terms.pairings.get(match_key(result.name)) or self._terms.pairings.get(str(view.number))
        theirs, ours = (set(map(name_key, names.values())) for names in (result.names, row or {}))
        return result.evening == self._evening and (not theirs or not ours or theirs == ours)

    def _hosts(self, views: Sequence[Fingerprint], homes: Sequence[Sequence[str]]) -> list[Entry]:
        """The match that has all those papers which the book knows, or else several halves that make one."""
        every = list(dict.fromkeys(match for own in homes for match in own))
        for match in (match for match in every if all(match in own for own in homes)):
            if entries := self._with_room([match], views):
                return entries
        are_halves = len(every) > 1 and not any(is_whole(self._book.views_of(match)) for match in every)
        return self._with_room(every, views) if are_halves else []

    def _with_room(self, matches: Sequence[str], views: Sequence[Fingerprint]) -> list[Entry]:
        entries = sorted(filter(None, map(self._book.get, matches)), key=lambda entry: (entry.started, entry.name))
        stored = [view for match in matches for view in self._book.views_of(match)]
        if len(entries) == 1 and {view.id for view in views} <= {view.id for view in stored}:
            return entries
        is_barred = any(
            not entry.has_photos or view.id in entry.inputs.taken_out for entry in entries for view in views
        )
        return entries if not is_barred and can_be_one_match([*stored, *views]) else []

    def _half_for(self, views: Sequence[Fingerprint]) -> list[Entry]:
        """The one match of this number that lacks these sheets, tonight's before any other."""
        every = self._book.matches_numbered(views[0].game, views[0].number)
        stored = {match: self._book.views_of(match) for match in every}
        halves = [
            match for match, own in stored.items() if any(v.kit == views[0].kit for v in own) and not is_whole(own)
        ]
        entries = [entry for match in halves for entry in self._with_room([match], views)]
        entries = [entry for entry in entries if entry.evening == self._evening] or entries
        return entries if len(entries) == 1 else []

    def _is_a_match(self, views: Sequence[Fingerprint], homes: Sequence[Sequence[str]], bond: Bond) -> bool:
        """A heap that shares a paper with a match, and cannot join it, becomes its twin."""
        if not homes:
            return bond != Bond.FILE or is_whole(views)
        entries = [entry for own in homes for entry in map(self._book.get, own) if entry]
        if not is_whole(views) or any(view.id in entry.inputs.taken_out for entry in entries for view in views):
            return False
        return len({own[0] for own in homes}) == 1 and (len(homes) < len(views) or not entries[0].has_photos)

    def _joined(self, entries: Sequence[Entry], heap: Sequence[Shown], by_number_alone: bool) -> Entry:
        """A stored result stands, unless something about its match is new."""
        first, *others = entries
        new = [one for one in heap if first.id not in self._book.matches_showing(one.view.id)]
        inputs = self._agreed(first.inputs)
        if others or (new and _files(inputs, new, self._referee) != inputs.files):
            inputs = self._referee.tied(inputs)
            for other in others:
                inputs = _merged(inputs, self._referee.tied(other.inputs))
            inputs = self._agreed(inputs.but(files=_files(inputs, new, self._referee)))
            inputs = inputs.but(by_number_alone=by_number_alone or (inputs.by_number_alone and len(new) == len(heap)))
        if inputs == first.inputs:
            return first
        entry = self._referee.save(first, self._referee.ruled(first, inputs), first.twins)
        for other in others:
            self._book.delete(other.id)
            self.placed.setdefault(first.id, set()).update(self.placed.pop(other.id, ()))
        return entry

    def _created(self, called: str, files: list[File], known_twins: list[str]) -> Entry:
        empty = named(Entry(evening=self._evening, called=called), self._book, reserved=self._reserved)
        said = Said(order_tells=False, fouls=self._terms.fouls, names=self._terms.pairings.get(match_key(empty.name)))
        entry = self._referee.ruled(empty, self._agreed(Inputs(files=files, said=said))).but(undo=[])
        self.new.add(entry.id)
        return self._referee.save(empty, entry, known_twins)

    def _agreed(self, inputs: Inputs) -> Inputs:
        return agreed(inputs, self._terms.said, self._referee)

    def _note(self, entry: Entry, files: Sequence[LooseFile]) -> None:
        self.placed.setdefault(entry.id, set()).update(loose.file.name for loose in files)
        self._on_placed(len(self.placed))

    def place_match_file(self, loose: LooseFile, given: Sequence[LooseFile]) -> None:
        """It is known by its name, and replaces the one of that name in this evening. Raises ScorerError."""
        with self._book.transaction(writing=True):
            if entry := self._namesake(loose, given):
                inputs = self._agreed(entry.inputs)
                if inputs.files[0].id != loose.file.id:
                    inputs = inputs.but(files=[loose.file]).saying(answers=[])
                if inputs != entry.inputs:
                    entry = self._referee.save(entry, self._referee.ruled(entry, inputs), entry.twins)
            else:
                related = [
                    self._referee.index.related(view, self._given_too) for view in loose.views if not view.is_blank
                ]
                for match in (m for m in twins(related) if all(one.get(m) == Likeness.SAME for one in related)):
                    text = tr(
                        "It is a match file of match {name}, which is scored from its photos. "
                        "Give only one or the other.",
                        name=self._book.results([match])[0].name,
                    )
                    raise UsageError(text)
                entry = self._created(loose.path.stem, [loose.file], twins(related))
        self._note(entry, [loose])

    def _given_too(self, match: str, view: Fingerprint) -> Likeness:
        return Likeness.SAME if match in self.placed else Likeness.UNSURE

    def _namesake(self, loose: LooseFile, given: Sequence[LooseFile]) -> Entry | None:
        """The same file keeps its match in any evening, and when its folder has moved."""
        matches = [*self._book.matches_using(loose.file.id), *self._book.matches_called(self._evening, loose.path.stem)]
        others = {other.file.name for other in given} - {loose.file.name}
        ranked: list[tuple[bool, bool, bool, int, Entry]] = []
        for entry in filter(None, map(self._book.get, dict.fromkeys(matches))):
            if entry.has_photos or not entry.inputs.files or entry.id in self.placed:
                continue
            file, path = entry.inputs.files[0], PurePosixPath(entry.inputs.files[0].name)
            is_there = all(a == b for a, b in zip(path.parts[::-1], loose.path.parts[::-1]))
            is_same = file.id == loose.file.id and path.name == loose.path.name
            is_photographed = any(view.photo for view in self._book.views_of(entry.id))
            is_taken = file.name in others and entry.evening == self._evening
            if not is_photographed and not is_taken and (is_same or (is_there and entry.evening == self._evening)):
                ranked.append((entry.evening != self._evening, path != loose.path, not is_same, len(ranked), entry))
        return min(ranked)[-1] if ranked else None


def agreed(inputs: Inputs, said: Said, referee: Referee) -> Inputs:
    """With the organiser's terms. Their offers or edition are for sheets that do not show other ones."""
    setups = dict(inputs.said.setups)
    scans = referee.scans(inputs, inputs.files) if said.setups else []
    for view in [view for scan in scans for view in scan.views][:1]:
        option = registry.kind_of(view.fingerprint.game).option
        if option and option.name in said.setups and offers.carried(scans, option) in (None, said.setups[option.name]):
            setups[option.name] = said.setups[option.name]
    return inputs.saying(setups=setups, fouls=said.fouls or inputs.said.fouls, final=said.final or inputs.said.final)


def _same(related: dict[str, Likeness]) -> list[str]:
    return [match for match, likeness in related.items() if likeness == Likeness.SAME]


def _files(inputs: Inputs, heap: Sequence[Shown], referee: Referee) -> list[File]:
    """The match's files with these sheets too, each once, and without the sheets of other matches."""
    files, added = {file.id: file for file in inputs.files}, {one.view.id for one in heap}
    for new in (one.file.file for one in heap):
        old = files.get(new.id)
        shown = [view.fingerprint.id for view in referee.scan(new, inputs.said.setups).views]
        others = [view for view in shown if view not in added and (not old or view.startswith(tuple(old.others)))]
        files[new.id] = (old or new).but(others=others)
    return list(files.values())


def _merged(one: Inputs, other: Inputs) -> Inputs:
    """Two halves of a match, with all that was said about either."""
    said = {key: value for key, value in other.said if getattr(one.said, key) is None}
    said |= {key: getattr(other.said, key) | getattr(one.said, key) for key in ("setups", "claims")}
    said |= {key: getattr(one.said, key) + getattr(other.said, key) for key in ("answers", "waivers")}
    files = one.files + [file for file in other.files if all(file.id != own.id for own in one.files)]
    return one.but(files=files, since=one.since + other.since, papers=one.papers | other.papers).saying(**said)
