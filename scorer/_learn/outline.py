"""What a person says of a blank page, and what can be wrong with it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorer._games.areas import Area
from scorer._games.contract import Game
from scorer._io.typed import excerpt
from scorer._learn.places import CountError
from scorer._model.errors import InputError, Remedy
from scorer._model.field import PLAYER_PAGE
from scorer._model.page import Rect
from scorer._model.photo import Array, Photo
from scorer._model.words import listed, named, tr, tr_later

OUTLINE_THEM = tr_later("Give a rectangle around each")


class Outline(NamedTuple):
    """A blank, and what a person says of it."""

    photo: Photo
    page: str  # a sheet of the game, or PLAYER_PAGE
    areas: Mapping[str, Rect]  # as fractions of the picture; when there are none, they are proposed


class AreaError(InputError):
    """One area must be outlined again."""

    page = area = ""
    fault = ""  # in whole sentences, for somebody who is looking at that area


def check_pages(game: Game, outlines: Sequence[Outline]) -> None:
    choices = [*game.sheets, *[PLAYER_PAGE] * (game.players[0] in game.sheets)]
    taken: list[str] = []
    for photo, page, _ in outlines:
        if page not in choices:
            cause = tr("{game} has no sheet {sheet}", game=game.title, sheet=excerpt(page))
            raise InputError(photo.name, cause, tr("Choose from {choices}", choices=", ".join(choices)))
        sheets = game.players if page == PLAYER_PAGE else (page,)
        if any(sheet in taken for sheet in sheets):
            cause = tr("an earlier blank is the sheet {sheet} already", sheet=page)
            raise InputError(photo.name, cause, tr("Give each page once"))
        taken += sheets


def check_areas(outline: Outline, areas: Mapping[str, Area], rects: Mapping[str, Array]) -> None:
    if unknown := [name for name in rects if name not in areas]:
        cause = tr("the sheet {sheet} has no area {area}", sheet=outline.page, area=excerpt(unknown[0]))
        raise InputError(outline.photo.name, cause, tr("Choose from {choices}", choices=", ".join(areas)))
    if missing := [name for name, area in areas.items() if not area.optional and name not in rects]:
        cause = tr("these areas are not outlined: {areas}", areas=listed(missing))
        raise InputError(outline.photo.name, cause, tr(OUTLINE_THEM), Remedy.OUTLINE_AREAS)


def miscounted(outline: Outline, area: Area, miss: CountError) -> AreaError:
    if miss.found == len(area.fields):
        counts = {"found": miss.columns, "needed": area.columns}
        cause = tr(
            "area {area} has the wrong number of columns: {found} found, {needed} needed", area=area.id, **counts
        )
        fault = tr("The number of columns in the frame is {found}, and it should be {needed}.", **counts)
    else:
        counts = {"found": miss.found, "needed": len(area.fields)}
        cause = tr("area {area} has the wrong number of boxes: {found} found, {needed} needed", area=area.id, **counts)
        fault = tr("The number of boxes in the frame is {found}, and it should be {needed}.", **counts)
    return _area_error(outline, area, cause, fault)


def overlapping(outline: Outline, area: Area, other: Area) -> AreaError:
    cause = tr("areas {area} and {other} have a box in common", area=area.id, other=other.id)
    fault = tr("The frame holds a box that belongs elsewhere: {other}.", other=named(other.name, {}))
    return _area_error(outline, area, cause, fault)


def _area_error(outline: Outline, area: Area, cause: str, fault: str) -> AreaError:
    remedy = tr("Draw the rectangle closely around all the area's boxes and no others")
    error = AreaError(outline.photo.name, cause, remedy)
    error.page, error.area, error.fault = outline.page, area.id, f"{fault} {remedy}."
    return error
