"""The areas of the kingdom's sheets: the map, the rows, and the boxes of each fortress and city."""

from collections.abc import Iterator

from scorer._games.areas import Area, numbered
from scorer._games.kingdom.game import Kingdom
from scorer._games.pair import PLAYERS
from scorer._model.words import tr, tr_later

_ROWS = {
    "grain": tr_later("The boxes for grain"),
    "wood": tr_later("The boxes for wood"),
    "stone": tr_later("The boxes for stone"),
    "horse": tr_later("The boxes for horses"),
    "gem": tr_later("The boxes for gems"),
    "village": tr_later("The boxes for villages"),
    "control": tr_later("The stars for control"),
}
_FORTRESS = {
    "built": tr_later("Fortress {n}: the box that is crossed when it is built"),
    "horse": tr_later("Fortress {n}: the boxes for horses"),
}
_CITY = {
    "built": tr_later("City {n}: the box that is crossed when it is built"),
    "horse": tr_later("City {n}: the boxes for horses"),
    "gem": tr_later("City {n}: the boxes for gems"),
}


def required(game: Kingdom) -> Iterator[Area]:
    edition, geography = game.edition, game.geography
    spaces = [f"map.{space}" for space in geography.kinds]
    cuts = [(cut, f"map.{one}", f"map.{other}") for cut, (one, other) in geography.cuts.items()]
    yield Area("map", "map", tr("The map"), spaces, len(edition.grid[0]), cuts)
    names = {row: tr(name) for row, name in _ROWS.items()}
    for building, count, parts in (
        ("fort", edition.fortresses.number, _FORTRESS),
        ("city", len(edition.cities), _CITY),
    ):
        for n in range(1, count + 1):
            names |= {f"{building}{n}.{part}": tr(name, n=n) for part, name in parts.items()}
    for player in PLAYERS:
        for prefix, name in names.items():
            yield Area(f"{player}.{prefix}", player, name, numbered(game, f"{player}.{prefix}"))
