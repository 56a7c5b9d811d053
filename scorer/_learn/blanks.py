"""Pairs the pages of some files with the entries of an areas file, or without one, with what they seem to be."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Annotated

import pydantic

from scorer._games.areas import areas_of, pages_of
from scorer._games.contract import Game
from scorer._io.jsonfile import cause_of, load_object
from scorer._io.sources import Source
from scorer._learn.kit import propose
from scorer._learn.outline import OUTLINE_THEM, Outline
from scorer._model.errors import InputError, Remedy
from scorer._model.field import PLAYER_PAGE
from scorer._model.photo import Photo
from scorer._model.words import tr

MOST_BLANKS = 12  # pages, counting those of rules and cards
_REMEDY = "Correct it; docs/learning.md shows an areas file"
_OVERHANG = 0.02  # of the page; a rough rectangle may reach past its edge

_Start = Annotated[float, pydantic.Field(ge=-_OVERHANG, lt=1)]
_Extent = Annotated[float, pydantic.Field(gt=0, le=1 + 2 * _OVERHANG)]


class _Area(pydantic.BaseModel):
    id: str
    rect: tuple[_Start, _Start, _Extent, _Extent]

    @pydantic.model_validator(mode="after")
    def _on_the_page(self) -> "_Area":
        x, y, width, height = self.rect
        if max(x + width, y + height) > 1 + _OVERHANG:
            raise ValueError(f"{self.id} runs off the page; a rect is x, y, width and height, as fractions")
        return self


class _Page(pydantic.BaseModel):
    sheet: str | None  # None for a page that is not scored
    areas: list[_Area] = []

    @pydantic.model_validator(mode="after")
    def _each_once(self) -> "_Page":
        if len({area.id for area in self.areas}) < len(self.areas):
            raise ValueError("an area is given twice")
        return self


class _AreasFile(pydantic.BaseModel):
    pages: list[_Page]


def outlines(
    game: Game, files: Sequence[Source], areas: Source | None, decode: Callable[[Source], Iterable[Photo | InputError]]
) -> list[Outline]:
    entries = _entries(areas) if areas else None
    photos = []
    for photo in islice((photo for file in files for photo in decode(file)), MOST_BLANKS + 1):
        if isinstance(photo, InputError):
            raise photo
        photos.append(photo)
    if len(photos) > MOST_BLANKS:
        raise InputError(
            photos[-1].name, f"there are more than {MOST_BLANKS} pages", "Give only those that are written on"
        )
    if not areas or entries is None:
        return _guessed(game, photos)
    if len(entries) != len(photos):
        cause = f"its number of pages is {len(entries)}, and that of the blanks is {len(photos)}"
        raise InputError(areas.name, cause, 'Give one entry for each page, with "sheet": null for a page of rules')
    return [
        Outline(photo, entry.sheet, {area.id: area.rect for area in entry.areas})
        for photo, entry in zip(photos, entries)
        if entry.sheet is not None
    ]


def _entries(source: Source) -> list[_Page]:
    try:
        pages = _AreasFile.model_validate(load_object(source, _REMEDY)).pages
    except ValueError as error:
        raise InputError(source.name, cause_of(error), _REMEDY) from None
    if all(page.sheet is None for page in pages):
        raise InputError(source.name, "it names no sheet", _REMEDY)
    return pages


def _guessed(game: Game, photos: Sequence[Photo]) -> list[Outline]:
    """Pages without the sheet's grids, such as the rules, are passed over. Two with a player's are A's and B's."""
    found = []
    for page in pages_of(game):
        if not all(area.columns or area.optional for area in areas_of(game, page)):
            raise _needs_areas(game, page, photos[0])
    for page in pages_of(game):
        if not (fitting := [Outline(photo, page, areas) for photo in photos if (areas := propose(game, page, photo))]):
            raise _needs_areas(game, page, photos[0])
        if page == PLAYER_PAGE and len(fitting) == len(game.players):
            fitting = [
                Outline(photo, player, {f"{player}.{area}": rect for area, rect in areas.items()})
                for player, (photo, _, areas) in zip(game.players, fitting)
            ]
        found += fitting
    return found


def _needs_areas(game: Game, page: str, photo: Photo) -> InputError:
    needed = ", ".join(area.id for area in areas_of(game, page) if not area.optional)
    return InputError(
        photo.name,
        f"the areas of the {page} sheet cannot be found unaided ({needed})",
        tr(OUTLINE_THEM),
        Remedy.OUTLINE_AREAS,
    )
