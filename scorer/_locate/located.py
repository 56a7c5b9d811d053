"""What every locator gives: a rectified sheet, and which sheet it is."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from scorer._locate import align
from scorer._locate.images import PPM, project
from scorer._locate.template import Template
from scorer._model.errors import InputError
from scorer._model.photo import Array, Photo

_LEAST_MATCHED = 0.12  # of the patches; with fewer, the fiducials or features agreed by chance
_PAPER_MARGIN_MM = np.array([8.0, 10.0])  # the least paper around the frame
_CLEARER = 0.1  # correlation by which the print of the upper of two sheets matches better
_UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
_INNER = 0.15 + 0.7 * _UNIT_SQUARE  # the part of a field that must be in the photo


class SheetLabel(NamedTuple):
    """What a sheet says about itself."""

    game: str
    sheet: str
    setup: Any  # None when it is unknown, or when the sheet's tag cannot be read
    custom: bool = False  # its fiducials say that the setup is not the house's
    match: int | None = None  # its number in a print run
    run: int | None = None
    numbered: bool = False  # its fiducials say that it has a match number, even when the tag cannot be read


class GridLabel(NamedTuple):
    """What is known about a bare grid."""

    page: int  # grids that share a page of one photo have the same number
    player: str | None = None  # from a printed heading
    game: str | None = None
    headings_read: bool = True


class Located(NamedTuple):
    """The masks and `support` have a value for each place of the template."""

    label: SheetLabel | GridLabel
    template: Template
    rectified: Array
    outline: Array  # the corners in the photo, clockwise from the sheet's top left
    off_frame: Array
    overlapped: Array  # by another sheet
    support: Array  # how well the print around the field matches the template
    original: Array | None = None  # for people to look at, when `rectified` has been redrawn for the networks
    removed: Array | None = None  # the print that redrawing took out


Locator: TypeAlias = Callable[[Photo], Sequence[Located]]  # in reading order; it raises InputError for what it refuses
Each: TypeAlias = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]  # `map`, or an executor's


class SetupError(InputError):
    """The sheet was found, but cannot be judged with the options given. Other photos do not make up for it."""


class Aligned(NamedTuple):
    label: SheetLabel
    template: Template
    alignment: align.Alignment

    @property
    def matches(self) -> bool:
        return bool((self.alignment.scores > align.MATCHED).mean() > _LEAST_MATCHED)


def rectify(photo: Array, sheet: Aligned, in_photo: Sequence[Aligned]) -> Located:
    """`in_photo` has all the sheets of the photo. Where two overlap, the one whose print shows is on top."""
    label, template, alignment = sheet
    warp, rects = alignment.warp, template.rects
    centres = rects[:, :2] + rects[:, 2:] / 2
    points, support = warp.to_photo(centres), alignment.support(centres)
    inner = project(warp.matrix, rects[:, None, :2] + rects[:, None, 2:] * _INNER)
    inner += (points - inner.mean(axis=1))[:, None]
    off_frame = np.asarray(((inner < 0) | (inner > photo.shape[::-1])).any(axis=(1, 2)))
    overlapped = np.zeros_like(off_frame)
    for other in (other for other in in_photo if other is not sheet):
        there = project(np.linalg.inv(other.alignment.warp.matrix), points)
        under = ((there > -_PAPER_MARGIN_MM) & (there < _PAPER_MARGIN_MM + other.template.frame)).all(axis=1)
        if under.any():
            overlapped |= under & (other.alignment.support(there) > support + _CLEARER)
    outline = warp.to_photo(_UNIT_SQUARE * template.frame)
    return Located(label, template, warp.rectify(photo, template.frame, PPM), outline, off_frame, overlapped, support)
