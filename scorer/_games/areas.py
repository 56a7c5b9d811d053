"""Areas: the groups of fields that a person points out on a blank page, so that it can be learned.

Each game's folder has an `areas.py`, whose `required(game)` lists those that a sheet cannot do without.
"""

import re
from collections.abc import Collection, Sequence
from importlib import import_module
from typing import NamedTuple

from scorer._games.contract import Game
from scorer._model.field import LETTERS, PLAYER_PAGE, FieldId, Kind, Letter
from scorer._model.words import tr, tr_later

_NUMBER = re.compile(r"\.[0-9]+$")
_OPTIONAL = {
    "initials": tr_later("The box for the initials"),
    "total": tr_later("The two boxes for the total"),
}
_OPTIONAL_LABELS = {
    "initials": "initial, monogram, initialen, kurzel, iniciale",
    "total": "total, final score, gesamt, summe",
}
PLAYER_HEADING = "player, spieler, jugador"


class Wording(NamedTuple):
    """What other people's sheets may print at an area. Each string holds alternatives, with commas between them.

    Words are singular, in lower case and without accents. A capital stands for itself, and numbers are digits.
    """

    label: str = ""
    boxes: Sequence[str] = ()  # at each of its boxes
    heading: str = ""  # of the numbered thing that it is part of, such as a round
    number: int = 0  # of that thing
    by_place: bool = False  # the parts of such things are told by their counts, and by lying alike in each


class Area(NamedTuple):
    id: str
    sheet: str
    name: str  # in plain words
    fields: Sequence[FieldId]  # its boxes, in reading order
    columns: int = 0  # when the boxes form a grid
    edges: Sequence[tuple[FieldId, FieldId, FieldId]] = ()  # each with the left or upper box, and the other one
    optional: bool = False
    player: Letter = ""  # on a card for several, which may have no room for the later ones
    wording: Wording = Wording()

    @property
    def all_fields(self) -> list[FieldId]:
        return [*self.fields, *(edge[0] for edge in self.edges)]


def numbered(game: Game, prefix: str) -> list[FieldId]:
    """The field with this id, or those that add a number to it."""
    return [field for field in game.fields if field.startswith(prefix) and _NUMBER.sub("", field) == prefix]


def areas_of(game: Game, page: str) -> list[Area]:
    """In the order in which people are asked for them. On a PLAYER_PAGE, the areas' ids name no player."""
    if page == PLAYER_PAGE:
        return [area._replace(id=area.id.partition(".")[2]) for area in areas_of(game, game.players[0])]
    module = import_module(f"{type(game).__module__.rpartition('.')[0]}.areas")
    areas = [area for area in module.required(game) if area.sheet == page and area.fields]
    others = dict.fromkeys(_NUMBER.sub("", field.id) for field in game.fields.values() if field.sheet == page)
    taken = {field for area in areas for field in area.all_fields}
    for prefix in (prefix for prefix in others if prefix not in taken):
        if (fields := numbered(game, prefix))[0] not in taken:
            name, wording = _optional_name(game, prefix, fields[0]), _optional_wording(game, page, prefix)
            areas.append(Area(prefix, page, name, fields, optional=True, wording=wording))
    return areas


def _optional_name(game: Game, prefix: str, first: FieldId) -> str:
    """A player's own sheet need not say whose box it is."""
    field = game.fields[first]
    if field.sheet in game.players and (name := _OPTIONAL.get(prefix.partition(".")[2])):
        return tr(name)
    return field.label.rpartition(",")[0] if field.kind == Kind.DIGIT and "," in field.label else field.label


def _optional_wording(game: Game, page: str, prefix: str) -> Wording:
    player, _, end = prefix.partition(".")
    if page in game.players or end not in _OPTIONAL_LABELS:
        return Wording(_OPTIONAL_LABELS.get(end, ""))
    return Wording(_OPTIONAL_LABELS[end], heading=PLAYER_HEADING, number=LETTERS.index(player) + 1)


def pages_of(game: Game) -> list[str]:
    """The fewest pages that make a kit."""
    return list(dict.fromkeys(PLAYER_PAGE if sheet in game.players else sheet for sheet in game.sheets))


def check_fields(game: Game, sheet: str, fields: Collection[FieldId]) -> None:
    """Raises ValueError unless these are fields of the sheet, with all that the rules need among them."""
    if sheet not in game.sheets:
        raise ValueError(f"the game has no sheet {sheet!r}")
    for field in fields:
        if field not in game.fields or game.fields[field].sheet != sheet:
            raise ValueError(f"sheet {sheet} has no field {field!r}")
    if lacking := missing(areas_of(game, sheet), fields):
        raise ValueError(f"{next(field for field in lacking[0].all_fields if field not in fields)} is missing")


def missing(areas: Sequence[Area], fields: Collection[FieldId]) -> list[Area]:
    """Those that the rules need, and that are not wholly among these fields. Later players may be left out."""
    last = max((area.player for area in areas if any(field in fields for field in area.fields)), default="")
    needed = (area for area in areas if not area.optional and area.player <= (last or LETTERS[0]))
    return [area for area in needed if not all(field in fields for field in area.all_fields)]
