"""What a person says of a blank page, and what can be wrong with it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorer._games.areas import Area, areas_of, missing
from scorer._games.contract import Game
from scorer._io.typed import excerpt
from scorer._learn.places import CountError
from scorer._model.errors import InputError, Remedy
from scorer._model.field import PLAYER_PAGE, FieldId, Kind
from scorer._model.page import Rect
from scorer._model.photo import Photo
from scorer._model.words import listed, named, tr, tr_later

OUTLINE_THEM = tr_later("Give a rectangle around each")


class Outline(NamedTuple):
    """A blank, and what a person says of it."""

    photo: Photo
    page: str  # a sheet of the game, or PLAYER_PAGE
    areas: Mapping[str, Rect]  # as fractions of the picture
    listed: Mapping[str, Sequence[FieldId]] = {}  # of some areas, in reading order; "" for a box that is not read


class AreaError(InputError):
    """One area must be outlined again."""

    page = area = ""
    fault = ""  # in whole sentences, for somebody who is looking at that area
    picture = b""  # a PNG of what was found in it


def check_pages(game: Game, outlines: Sequence[Outline]) -> None:
    choices = [*game.sheets, *[PLAYER_PAGE] * (game.players[0] in game.sheets)]
    taken: list[str] = []
    for photo, page, *_ in outlines:
        if page not in choices:
            cause = tr("{game} has no sheet {sheet}", game=game.title, sheet=excerpt(page))
            raise InputError(photo.name, cause, tr("Choose from {choices}", choices=", ".join(choices)))
        sheets = game.players if page == PLAYER_PAGE else (page,)
        if any(sheet in taken for sheet in sheets):
            cause = tr("an earlier blank is the sheet {sheet} already", sheet=page)
            raise InputError(photo.name, cause, tr("Give each page once"))
        taken += sheets


def areas_in(game: Game, outline: Outline) -> list[Area]:
    """Those that are outlined, once it is sure that each field is in one at most, and that none is missing."""
    known = {area.id: area for area in areas_of(game, outline.page)}
    if unknown := [name for name in outline.areas if name not in known and name not in outline.listed]:
        cause = tr("the sheet {sheet} has no area {area}", sheet=outline.page, area=excerpt(unknown[0]))
        raise InputError(outline.photo.name, cause, tr("Choose from {choices}", choices=", ".join(known)))
    areas = [_listed(game, outline, name, known) if name in outline.listed else known[name] for name in outline.areas]
    fields = Counter(field for area in areas for field in area.all_fields if field)
    for field in (field for field, times in fields.items() if times > 1):
        holders = listed([area.id for area in areas if field in area.fields])
        cause = tr(
            "the field {field} of the sheet {sheet} is given twice, in {areas}",
            field=field,
            sheet=outline.page,
            areas=holders,
        )
        raise InputError(outline.photo.name, cause, tr("Give each field once"))
    if lacking := missing(list(known.values()), fields):
        names = [_lacking(area, fields) for area in lacking]
        cause = tr(
            "these areas of the sheet {sheet} are not outlined: {areas}", sheet=outline.page, areas=listed(names)
        )
        raise InputError(outline.photo.name, cause, tr(OUTLINE_THEM), Remedy.OUTLINE_AREAS)
    return areas


def _lacking(area: Area, fields: Mapping[FieldId, int]) -> str:
    absent = [field for field in area.fields if field not in fields]
    return area.id if len(absent) in (0, len(area.fields)) else f"{area.id} ({', '.join(absent)})"


def _listed(game: Game, outline: Outline, name: str, known: Mapping[str, Area]) -> Area:
    """The lines between a grid's boxes come with them. On a PLAYER_PAGE, an id need not name its player."""
    own = {field: field for area in known.values() for field in area.all_fields}
    if outline.page == PLAYER_PAGE:
        own |= {field.partition(".")[2]: field for field in own}
    if unknown := [field for field in outline.listed[name] if field and field not in own]:
        blanks = {"sheet": outline.page, "field": excerpt(unknown[0]), "area": excerpt(name)}
        cause = tr("the sheet {sheet} has no field {field}, which the area {area} lists", **blanks)
        examples = ", ".join(area.fields[0] for area in known.values())
        raise InputError(outline.photo.name, cause, tr("Use ids such as {examples}", examples=examples))
    fields = [own.get(field, "") for field in outline.listed[name]]
    fields = [field for field in fields if not field or game.fields[field].kind != Kind.EDGE] or [""]
    same = (area for area in known.values() if list(area.fields) == fields or area.id == name)
    return next(same, Area(name, outline.page, name, ()))._replace(id=name, fields=fields)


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
    error = AreaError(outline.photo.name, tr("on the sheet {sheet}, {fault}", sheet=outline.page, fault=cause), remedy)
    error.page, error.area, error.fault = outline.page, area.id, f"{fault} {remedy}."
    return error
