"""Sorts an evening's sheets into heaps: by number, else by sub-folder, else by the file or photo that holds them."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from scorer._model.errors import InputError, ScorerError
from scorer._model.fingerprint import Fingerprint
from scorer._model.words import tr
from scorer._papers.papers import MOST_VIEWS, can_be_one_match, check_room, papers_of, without_spares
from scorer._referee.loose import LooseFile, Reason
from scorer._referee.placing import Bond, Placer, Shown

_Item = TypeVar("_Item")


def _split(items: Iterable[_Item], key: Callable[[_Item], Hashable]) -> list[list[_Item]]:
    heaps: dict[Hashable, list[_Item]] = {}
    for item in items:
        heaps.setdefault(key(item), []).append(item)
    return list(heaps.values())


def _fits(heap: Sequence[Shown]) -> bool:
    return len(heap) <= MOST_VIEWS and can_be_one_match(one.view for one in heap)


def _kit(one: Shown) -> Hashable:
    return one.view.kit


class Sorter:
    """Each step takes a heap as one match if it can be one, and else hands it to the next."""

    def __init__(self, placer: Placer) -> None:
        self._placer = placer
        self._unplaced: dict[tuple[str, str], Reason] = {}  # by the file's name and the view

    def sort(self, given: Sequence[LooseFile], older: Sequence[LooseFile]) -> list[LooseFile]:
        """Gives back each file with the views that have no match. `older` ones may be retakes of a new match."""
        sheets, strays = ([Shown(file, view) for file in files for view in _used(file)] for files in (given, older))
        before = None
        while before is None or 0 < len(self._unplaced) < before:  # a match that is found may explain other sheets
            before, self._unplaced = len(self._unplaced) or len(sheets) + len(strays) + 1, {}
            self._by_number(sheets)
            self._by_file(strays)
        for file in (file for file in given if file.is_match_file):
            try:
                self._placer.place_match_file(file, given)
            except ScorerError as error:
                self._refuse([Shown(file, view) for view in file.views], Reason.beside_its_file(error))
        return list(map(self._sorted, (*given, *older)))

    def _sorted(self, file: LooseFile) -> LooseFile:
        views = [view for view in file.views if (file.file.name, view.id) in self._unplaced]
        reasons = [self._unplaced[file.file.name, view.id] for view in views]
        if file.is_match_file and file.is_sorted:
            return file
        return file.but(views=views, reasons=list({reason.text: reason for reason in reasons}.values()))

    def _refuse(self, heap: Sequence[Shown], reason: Reason) -> None:
        self._unplaced |= {(one.file.file.name, one.view.id): reason for one in heap}

    def _by_number(self, sheets: Sequence[Shown]) -> None:
        """A sheet whose number cannot be read joins the one numbered match in its photo, or else in its sub-folder."""
        heaps, rest = _split((one for one in sheets if one.view.number), _kit), []
        for one in (one for one in sheets if not one.view.number):
            rivals = [heap for heap in heaps if heap[0].view.game == one.view.game] if one.view.numbered else []
            near = [heap for heap in rivals if any(other.view.photo == one.view.photo for other in heap)]
            near = near or [heap for heap in rivals if one.folder and any(one.folder == other.folder for other in heap)]
            if len(near) == 1 and _fits([*near[0], one]):
                near[0].append(one)
            else:
                rest.append(one)
        self._by_folder([one for heap in heaps for one in self._place_apart(heap, Bond.NUMBER)] + rest)

    def _by_folder(self, sheets: Sequence[Shown]) -> None:
        """A folder with two matches of one game is no table's, so it pairs no sheets of another game either."""
        for in_folder in _split(sheets, lambda one: one.folder):
            heaps = _split(in_folder, _kit)
            if in_folder[0].folder and all(_fits(heap) or _fits_but_for_the_book(heap, self._placer) for heap in heaps):
                in_folder = [one for heap in heaps for one in self._place_apart(heap, Bond.FOLDER)]
            self._by_file(in_folder)

    def _by_file(self, sheets: Sequence[Shown]) -> None:
        """The pages of a scan are one match, or else each page stands alone."""
        for heap in _split(sheets, lambda one: (one.file.file.name, one.file.file.content, _kit(one))):
            photos = _split(heap, lambda one: one.view.photo)
            for in_photo in photos if len(photos) == 1 or not self._place(heap, Bond.FILE) else ():
                if rest := self._place_apart(in_photo, Bond.FILE):
                    self._refuse(rest, Reason(text=_why_not([one.view for one in rest])))

    def _place_apart(self, heap: list[Shown], bond: Bond) -> list[Shown]:
        """A number or a folder may be used again, so what the book has is set apart. Gives back the rest."""
        if self._place(heap, bond):
            return []
        homes = self._placer.homes(heap)
        parts = _split(heap, lambda one: homes[one.view.id])
        return [one for part in parts if len(parts) == 1 or not self._place(part, bond) for one in part]

    def _place(self, heap: list[Shown], bond: Bond) -> bool:
        """Whether the heap is dealt with: it has a match, or a reason that smaller heaps would have too."""
        try:
            return _fits(heap) and self._placer.place(heap, bond)
        except ScorerError as error:
            new = [one for one in heap if not self._placer.is_known(one)]
            self._refuse(new or heap, Reason.beside_its_file(error))
            return True


def _used(file: LooseFile) -> list[Fingerprint]:
    """Without the blank sheets of another kit, which lay beside the ones that were photographed."""
    written = [view for view in file.views if not view.is_blank]
    return [
        view
        for view in ([] if file.is_match_file else file.views)
        if any(other.kit == view.kit for other in written) or all(other.photo != view.photo for other in written)
    ]


def _fits_but_for_the_book(heap: Sequence[Shown], placer: Placer) -> bool:
    """Matches that the book has do not count, unless it took them one by one from these very files."""
    homes = placer.homes(heap)
    rest = [one for one in heap if placer.called(homes[one.view.id]) in (None, one.file.path.stem)]
    return not rest or _fits(rest)


def _why_not(views: Sequence[Fingerprint]) -> str:
    if not can_be_one_match(views):
        cause = tr("it shows too many sheets")
        try:
            check_room(without_spares(papers_of(views)))
        except InputError as error:
            cause = error.cause
        return tr("Its sheets cannot be sorted: {cause}. Photograph each match on its own.", cause=cause)
    if views[0].number:
        return tr(
            "Several matches have the number {number}, and nothing tells which this sheet belongs to. "
            "Put the photos of each match in a folder of their own.",
            number=views[0].number,
        )
    if views[0].numbered:
        return tr("Its match number cannot be read. Take the photo again with the two blocks of small squares in view.")
    return tr(
        "It shows only part of a match, and has no match number to find the rest by. "
        "Put the photos of that match in a folder of their own, or photograph its sheets together."
    )
