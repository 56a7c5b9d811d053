"""From one input file to what it shows."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from scorer._errors import InputError
from scorer._games.setup import Setup
from scorer._inputs import Source
from scorer._vision import decode, marked, marks
from scorer._vision.images import Array
from scorer._vision.views import Sighting

if TYPE_CHECKING:
    from PIL.Image import Image

_NO_BOARD = "no board was found: there is no scorer sheet and no 6×6 grid"
_RETAKE = "Photograph the whole sheet from above, in focus, with its black squares in view"


class Looked(NamedTuple):
    """One file. Pages without a board, such as the rules, are no problem when another page has one."""

    sightings: list[Sighting]
    problems: list[InputError]


class _NoBoard(InputError):
    pass


def look(source: Source, given: Setup, headings: bool, pages: Iterable[tuple[str, Image]] | None = None) -> Looked:
    """`pages` is the file's content, if it is already being decoded."""
    sightings, problems = [], []
    try:
        for index, (name, photo) in enumerate(map(_as_array, pages or decode.pictures(source))):
            try:
                sightings.append(_marked(name, photo, given) or _unmarked(name, photo, source, index, headings))
            except marked.SetupError:
                raise
            except InputError as error:
                problems.append(error.with_traceback(None))  # a traceback would keep the photo in memory
    except marked.SetupError:
        raise
    except InputError as error:
        problems.append(error.with_traceback(None))
    telling = [problem for problem in problems if not isinstance(problem, _NoBoard)]
    return Looked(sightings, telling if sightings or telling else [InputError(source.name, _NO_BOARD, _RETAKE)])


def _as_array(page: tuple[str, Image]) -> tuple[str, Array]:
    return page[0], np.asarray(page[1])


def _marked(name: str, photo: Array, given: Setup) -> Sighting | None:
    found = marks.find_marks(photo)
    if sheets := marked.read_sheets(name, photo, found.sheets, given):
        return Sighting(name, sheets, [])
    later = [identity for identity in found.strays if not marks.entry_of(identity)]
    if len(set(later)) < len(later):
        raise InputError(name, "the sheet was printed by a later release of scorer", "Upgrade scorer")
    if len(found.strays) > len(later) or found.sheets:
        raise InputError(name, "no board was found: too little of the sheet can be seen", _RETAKE)
    return None


def _unmarked(name: str, photo: Array, source: Source, index: int, headings: bool) -> Sighting:
    from scorer._vision import unmarked
    from scorer._vision.grids import find_grids

    grids = find_grids(photo)
    if len(grids) not in (2, 4):  # a pencil grid on blue ruling may show only in the blue channel
        blue = np.asarray(next(islice(decode.pictures(source, blue=True), index, None))[1])
        if len(more := find_grids(blue)) > len(grids):
            photo, grids = blue, more
    if not grids:
        raise _NoBoard(name, _NO_BOARD, _RETAKE)
    return unmarked.read_grids(name, photo, grids, headings)
