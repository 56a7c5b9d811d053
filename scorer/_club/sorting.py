"""Sorts an evening's sheets into matches: by number, else by sub-folder, else by the photo that holds them together."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace

from scorer._book.inputs import content_id
from scorer._club.arrivals import Unplaced
from scorer._club.groups import Group, Piece, Scanner, Trial, try_as_match
from scorer._club.likeness import all_possible
from scorer._model.errors import InputError, UsageError
from scorer._model.words import tr


def split(pieces: Iterable[Piece], key: Callable[[Piece], Hashable]) -> list[list[Piece]]:
    heaps: dict[Hashable, list[Piece]] = {}
    for piece in pieces:
        heaps.setdefault(key(piece), []).append(piece)
    return list(heaps.values())


def _print(piece: Piece) -> Hashable:
    """What all the sheets of a match have in common."""
    return piece.shot.part.but(page=1)


class Sorter:
    """Each step takes its pieces as one match if they can be one, and else hands them to the next."""

    def __init__(self, scan: Scanner) -> None:
        self._scan = scan
        self.groups: list[Group] = []
        self.refused: list[tuple[Piece, Unplaced]] = []

    def sort(self, pieces: Sequence[Piece]) -> None:
        sheets = [piece for piece in pieces if not piece.shot.is_match_file]
        numbered = [piece for piece in sheets if piece.shot.part.number is not None]
        for heap in split(numbered, _print):
            self._by_number(heap)
        rest = [piece for piece in sheets if piece.shot.part.number is None and not self._by_company(piece)]
        self._by_folder(rest)
        self.groups += [Group(piece.arrival.path.stem, [piece]) for piece in pieces if piece.shot.is_match_file]

    def _by_number(self, pieces: list[Piece]) -> None:
        """A kit that is printed twice has each number twice."""
        if not self._take_evenings([pieces], "", one_of_each=True):
            self._by_folder(pieces)

    def _by_company(self, piece: Piece) -> bool:
        """A sheet whose number cannot be read joins the one numbered match in its photo, or else in its sub-folder."""
        if not piece.shot.part.numbered:
            return False
        rivals = [group for group in self.groups if group.part.number and group.part.game == piece.shot.part.game]
        near = [group for group in rivals if any(other.page == piece.page for other in group.pieces)]
        if not near and piece.folder:
            near = [group for group in rivals if any(other.folder == piece.folder for other in group.pieces)]
        if len(near) != 1 or not (trial := self._try([*near[0].pieces, piece], one_of_each=True)).is_match:
            return False
        self.groups[self.groups.index(near[0])] = replace(near[0].adding([piece]), is_whole=trial.is_whole)
        return True

    def _by_folder(self, pieces: list[Piece]) -> None:
        """A folder with two matches of one game is no table's, so it pairs no sheets of another game either."""
        for in_folder in split(pieces, lambda piece: piece.folder):
            folder, games = in_folder[0].folder, split(in_folder, _print)
            if not folder or not self._take_evenings(games, folder[-1]):
                for heap in games:
                    self._by_file(heap)

    def _by_file(self, pieces: list[Piece]) -> None:
        """The pages of a scan are one match, or else each page stands alone."""
        for in_file in split(pieces, lambda piece: (piece.arrival.file.name, content_id(piece.shot.file))):
            name = in_file[0].arrival.path.stem
            if len(in_file) > 1 and (trial := self._try(in_file)).is_match:
                self._add(in_file, name, trial, is_named=False)
                continue
            for piece in in_file:
                if (trial := self._try([piece])).is_match:
                    self._add([piece], name, trial, is_named=False)
                else:
                    self.refused.append((piece, piece.arrival.unplaced(_why_not(trial))))

    def _take_evenings(self, heaps: list[list[Piece]], name: str, one_of_each: bool = False) -> bool:
        """All the heaps, or none. A number or a folder may be used again, so what the book has is set apart."""
        trials = []
        for heap in heaps:
            trial, evenings = self._try(heap, one_of_each), split(heap, lambda piece: piece.home)
            if trial.is_match or len(evenings) == 1:
                trials.append((heap, trial))
            else:
                trials += [(evening, self._try(evening, one_of_each)) for evening in evenings]
        if not all(trial.is_match for _, trial in trials):
            return False
        for heap, trial in trials:
            self._add(heap, name, trial, is_named=True)
        return True

    def _add(self, pieces: list[Piece], name: str, trial: Trial, is_named: bool) -> None:
        number = pieces[0].shot.part.number
        self.groups.append(Group(str(number or name), pieces, trial.is_whole, is_named))

    def _try(self, pieces: list[Piece], one_of_each: bool = False) -> Trial:
        """With `one_of_each`, two copies of one player's page are two matches' sheets, and not two players'."""
        group = Group("", [piece._replace(home=None) for piece in pieces])
        if len({piece.home for piece in pieces} - {None}) > 1 or (one_of_each and not all_possible(group.fillings)):
            return Trial(False)
        return try_as_match(group.shots, group.files, self._scan)


def _why_not(trial: Trial) -> str:
    if isinstance(trial.error, UsageError):
        return tr(
            "It is not clear which board each of its grids is. "
            "Score this match on its own, and add its match file to the evening."
        )
    cause = trial.error.cause if isinstance(trial.error, InputError) else tr("it shows too many sheets")
    return tr("Its sheets cannot be sorted: {cause}. Photograph each match on its own.", cause=cause)


def why_alone(group: Group) -> str:
    if group.part.number is not None:
        return tr(
            "Several matches have the number {number}, and nothing tells which this sheet belongs to. "
            "Put the photos of each match in a folder of their own.",
            number=group.part.number,
        )
    if group.part.numbered:
        return tr("Its match number cannot be read. Take the photo again with the two blocks of small squares in view.")
    return tr(
        "It shows only part of a match, and has no match number to find the rest by. "
        "Put the photos of that match in a folder of their own, or photograph its sheets together."
    )
