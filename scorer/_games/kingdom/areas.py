"""The areas of the kingdom's sheets: the map, the rows, and the boxes of each fortress and city."""

from collections.abc import Iterator

from scorer._games.areas import Area, Wording, numbered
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
_LABELS = {
    "grain": "grain, wheat, corn, food, crop, harvest, barley, farm, field, getreide, korn, weizen, grano, trigo",
    "wood": "wood, timber, lumber, log, forest, tree, holz, madera",
    "stone": "stone, rock, quarry, ore, brick, granite, masonry, stein, steine, piedra",
    "horse": "horse, stable, steed, cavalry, mount, pony, knight, pferd, pferde, caballo",
    "gem": "gem, gemstone, jewel, diamond, crystal, treasure, ruby, edelstein, edelsteine, juwelen, gema, joya",
    "village": "village, hamlet, settlement, hut, dorf, dorfer, aldea, pueblo",
    "control": "control, controlled, region, territory, dominion, influence, star, kontrolle, gebiete, regione",
    "built": "built, build, founded, gebaut, construida",
}
_HEADINGS = {
    "fort": "fortress, fort, castle, keep, stronghold, citadel, tower, festung, festungen, burg, fortaleza",
    "city": "city, town, stadt, stadte, ciudad",
}


def required(game: Kingdom) -> Iterator[Area]:
    edition, geography = game.edition, game.geography
    spaces = [f"map.{space}" for space in geography.kinds]
    cuts = [(cut, f"map.{one}", f"map.{other}") for cut, (one, other) in geography.cuts.items()]
    yield Area("map", "map", tr("The map"), spaces, len(edition.grid[0]), cuts)
    names = {row: (tr(name), Wording(_LABELS[row])) for row, name in _ROWS.items()}
    for building, count, parts in (
        ("fort", edition.fortresses.number, _FORTRESS),
        ("city", len(edition.cities), _CITY),
    ):
        for n in range(1, count + 1):
            for part, name in parts.items():
                wording = Wording(_LABELS[part], heading=_HEADINGS[building], number=n, by_place=True)
                names[f"{building}{n}.{part}"] = tr(name, n=n), wording
    for player in PLAYERS:
        for prefix, (name, wording) in names.items():
            yield Area(f"{player}.{prefix}", player, name, numbered(game, f"{player}.{prefix}"), wording=wording)
