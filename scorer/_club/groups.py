"""Sheets that may be one match, and the test of whether they can be."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from scorer._book.inputs import File, Filling, Part, Shot
from scorer._club.arrivals import Arrival, Unplaced
from scorer._club.likeness import fillings_of
from scorer._collect.sheets import collect
from scorer._games import registry
from scorer._io.options import Options
from scorer._model.errors import ScorerError
from scorer._recognise.views import Scan

_MOST_SHOTS = 24  # a folder with more is an evening's, and too much to hold in memory at once

Scanner = Callable[[File], Scan]


class Piece(NamedTuple):
    """The least that is sorted: what one page of one file shows of one game, with one number."""

    order: int  # of the file or page among the inputs
    arrival: Arrival
    shot: Shot
    home: str | None  # the match in the book that has it already

    @property
    def key(self) -> tuple[str, Part]:
        return self.shot.file, self.shot.part

    @property
    def folder(self) -> tuple[str, ...]:
        """Empty for a file that is in no sub-folder."""
        return self.arrival.path.parent.parts

    @property
    def page(self) -> tuple[int, int]:
        return self.order, self.shot.part.page


@dataclass(frozen=True)
class Group:
    """Tonight's pieces of one match, with what the book has of it."""

    name: str
    pieces: list[Piece]
    is_whole: bool = True  # no sheet is missing
    is_named: bool = True  # a number or a folder makes it a match, even with a sheet missing
    home: str | None = None  # its id in the book
    stored_files: list[File] = field(default_factory=list)
    stored_shots: list[Shot] = field(default_factory=list)
    is_frozen: bool = False  # the book has its match file in place of photos

    def adding(self, pieces: Sequence[Piece]) -> "Group":
        return replace(self, pieces=[*self.pieces, *pieces])

    @cached_property
    def keys(self) -> set[tuple[str, Part]]:
        """Of tonight's pieces."""
        return {piece.key for piece in self.pieces}

    @cached_property
    def shots(self) -> list[Shot]:
        given = [*self.stored_shots, *(piece.shot for piece in self.pieces)]
        return list({(shot.file, shot.part): shot for shot in given}.values())

    @cached_property
    def fillings(self) -> list[Filling]:
        return fillings_of(self.shots)

    @property
    def names(self) -> list[str]:
        """Of tonight's files."""
        pieces = sorted(self.pieces, key=lambda piece: piece.order)
        return list(dict.fromkeys(piece.arrival.file.name for piece in pieces))

    def unplaced(self, reason: str) -> list[Unplaced]:
        return [piece.arrival.unplaced(reason) for piece in self.pieces]

    @cached_property
    def is_match_file(self) -> bool:
        return any(shot.is_match_file for shot in self.shots)

    @cached_property
    def part(self) -> Part:
        """What its sheets say about themselves."""
        return max((shot.part for shot in self.shots), key=lambda part: part.number is not None)

    @property
    def files(self) -> list[File]:
        """Each once, with only this match's sheets."""
        files = {file.id: file for file in self.stored_files}
        own = {(shot.file, shot.part) for shot in self.shots}
        for piece in self.pieces:
            if piece.home is None and not self.is_frozen:
                file, shots = piece.arrival.file, piece.arrival.shots
                others = [shot.part for shot in shots if (shot.file, shot.part) not in own]
                files[file.id] = files.get(file.id, file).but(others=others)
        return list(files.values())


class Trial(NamedTuple):
    is_match: bool
    is_whole: bool = False
    error: ScorerError | None = None


def try_as_match(shots: Sequence[Shot], files: Sequence[File], scan: Scanner) -> Trial:
    """Asks `collect`, as `scorer score` would, unless the labels leave no doubt."""
    game, sheets = registry.find(shots[0].part.game), [filling.sheet for filling in fillings_of(shots)]
    if all(sheets) and len(set(sheets)) == len(sheets):
        return Trial(True, len(sheets) == len(game.sheets))
    if len(shots) > _MOST_SHOTS:
        return Trial(False)
    try:
        found = collect([file.own(scan(file)) for file in files], Options())
    except ScorerError as error:
        return Trial(False, error=type(error)(*error.args))  # a traceback would keep the sheets in memory
    return Trial(True, len(found.coverage.sheets) == len(game.sheets) or bool(found.problems))
