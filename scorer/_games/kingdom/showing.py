"""The kingdom's count laid out for people: regions, stars, horses and accounts."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from scorer._games.explanation import Cell, Explanation, Overlay, Panel, Slip, Spot, Table, Term
from scorer._games.kingdom import naming
from scorer._games.kingdom.art import is_house
from scorer._games.kingdom.audit import costs
from scorer._games.kingdom.edition import Edition
from scorer._games.kingdom.holdings import Holdings
from scorer._games.kingdom.house import HOUSE
from scorer._games.kingdom.land import Geography, Land, Region, map_ids
from scorer._games.pair import OTHER, PLAYERS, Player
from scorer._model.field import Reading
from scorer._model.words import printable, tr, tr_n, who

_GROUP = {None: 0, "A": 1, "B": 2}  # colours: of regions by who controls them, and of the two kinds of badge
_STAR_GROUP, _HORSE_GROUP = 3, 4


def explain(
    edition: Edition,
    geography: Geography,
    reading: Reading,
    land: Land | None,
    holdings: dict[Player, Holdings],
    bonus: dict[Player, int],
) -> Explanation:
    regions = [_judge_region(region, holdings) for region in land.regions] if land else []
    overlays = [overlay for own in holdings.values() for overlay in _badges(own)]
    rows = []
    for number, region in enumerate(regions, 1):
        holder = _holder(region, holdings)
        rows.append([str(number), holder, " ".join(region["spaces"])])
        legend = tr("Who controls the region: {holder}", holder=holder)
        text = str(number) if region["certain"] else f"{number}?"
        overlays.append(Overlay("area", legend, map_ids(region["spaces"]), text, _GROUP[region["control"]]))
    header = [tr("Region"), tr("Control"), tr("Spaces")]
    tables = [Table(tr("Regions, at the strengths on the sheets"), header, rows)] if rows else []
    return Explanation(
        terms={p: _terms(holdings[p], holdings[OTHER[p]], bonus[p]) for p in bonus},
        overlays=overlays,
        slips={p: _slips(holdings[p], bonus[p], edition.horse_bonus) for p in bonus},
        panels=[_map(geography, reading, regions)] if land else [],
        tables=tables + [_account(own, land) for own in holdings.values()] + [_values(edition)],
        extras={"regions": regions},
    )


def _judge_region(region: Region, holdings: dict[Player, Holdings]) -> dict[str, Any]:
    if all(region.owned.values()) and len(holdings) < len(PLAYERS):
        return {"spaces": region.spaces, "control": None, "certain": False}
    final = {p: holdings[p].strength if p in holdings else 0 for p in PLAYERS}
    extremes = {region.control(final | {player: 0}) for player in PLAYERS}  # strengths only ever grow from 0
    holder = region.control(final)
    return {"spaces": region.spaces, "control": holder and holder.value, "certain": len(extremes) == 1}


def _holder(region: dict[str, Any], holdings: dict[Player, Holdings]) -> str:
    """Who controls a region, with the reason where that is not certain."""
    holder = who(region["control"]) if region["control"] else tr("nobody")
    if region["certain"]:
        return holder
    if len(holdings) < len(PLAYERS):
        return tr("unknown, because strength decides and a player's sheet is missing")
    return tr("{player}, unless the strengths were different when it was completed", player=holder)


def _terms(own: Holdings, other: Holdings, bonus: int) -> list[Term]:
    stars, gems, horses = len(own.marks["control"]), len(own.gems), len(own.horses)
    crossed = tr_n("{n} star crossed", "{n} stars crossed", stars)
    in_boxes = " + ".join(map(str, own.gems.values())) or tr("no gems")
    against = tr_n("{n} horse against {other}", "{n} horses against {other}", horses, other=len(other.horses))
    return [
        Term(tr("Control stars"), stars, crossed, {"stars": stars}, is_sum=False),
        Term(tr("Gem stars"), sum(own.gems.values()), in_boxes, {"gems": gems}, is_sum=gems > 0),
        Term(tr("Horse bonus"), bonus, against, {"horses": horses}, is_sum=False),
    ]


def _badges(own: Holdings) -> list[Overlay]:
    """One for each row of boxes, because a label for each box has no room beside it."""
    stars, points = dict.fromkeys(own.marks["control"], 1) | own.gems, tr("Points from the star boxes of a row")
    horses = tr("The horses in a fortress or a city")
    return [
        *(Overlay("badge", points, row, f"+{sum(stars[box] for box in row)}", _STAR_GROUP) for row in _rows(stars)),
        *(Overlay("badge", horses, row, str(len(row)), _HORSE_GROUP) for row in _rows(own.horses)),
    ]


def _rows(boxes: Iterable[str]) -> list[list[str]]:
    return [list(row) for _, row in groupby(boxes, key=lambda box: box.rpartition(".")[0])]


def _slips(own: Holdings, bonus: int, full_bonus: int) -> list[Slip]:
    def spots(words: str, boxes: Iterable[str]) -> list[Spot]:
        return [Spot(words, fields)] if (fields := list(boxes)) else []

    def worth(stars: int) -> list[Spot]:
        places = ((box, *box.split(".")[1::2]) for box, value in own.gems.items() if value == stars)
        return [
            Spot(tr("gem box {box} of city {city}", box=number, city=city.removeprefix("city")), [box])
            for box, city, number in places
        ]

    stars, gem_stars = len(own.marks["control"]), sum(own.gems.values())
    control, gems = spots(tr("the control stars"), own.marks["control"]), spots(tr("the gems in the cities"), own.gems)
    horses = spots(tr("the horses in the fortresses and cities"), own.horses) or None
    return [
        Slip(-bonus, tr("The horse bonus was left out."), horses),
        Slip(full_bonus - bonus, tr("The horse bonus was taken without the most horses."), horses),
        Slip(len(own.gems) - gem_stars, tr("The gems were counted, not the stars in their boxes."), gems),
        Slip(-1, tr("A control star was missed."), control),
        *(Slip(-n, tr("A gem box was missed."), worth(n)) for n in sorted(set(own.gems.values()))),
        Slip(1, tr("A gem box without a star was counted."), worth(0)),
        Slip(1, tr("A star was counted twice."), control + gems),
        Slip(-stars, tr("The control stars were left out."), control if stars > 1 else []),
        Slip(-gem_stars, tr("The gem stars were left out."), gems if len(own.gems) > 1 else []),
    ]


def _map(geography: Geography, reading: Reading, regions: list[dict[str, Any]]) -> Panel:
    control = {space: region["control"] for region in regions for space in region["spaces"]}
    rows: dict[int, list[Cell]] = {}
    for space, (r, _) in geography.places.items():
        field = f"map.{space}"
        rows.setdefault(r, []).append(Cell(reading.get(field, "."), _GROUP[control.get(space)] or None, field))
    walls = frozenset(
        (*geography.places[a], "right" if a[0] == b[0] else "below")
        for cut, (a, b) in geography.cuts.items()
        if cut in reading
    )
    return Panel(tr("The map, with each space's owner"), list(rows.values()), walls)


def _account(own: Holdings, land: Land | None) -> Table:
    owned = land.owned[own.player] if land else Counter[str]()
    rows = []
    for row, due in costs(own, owned).items():
        paid = len(own.spent[row])
        numbers = [owned[row] if land else "?", len(own.marks[row]), due, paid, max(0, due - paid)]
        rows.append([naming.kind(row), *map(str, numbers)])
    title = tr("{player}'s account (strength {strength})", player=who(own.player), strength=own.strength)
    return Table(title, ["", tr("Spaces"), tr("Gained"), tr("Due"), tr("Paid"), tr("Owed")], rows)


def edition_name(edition: Edition) -> str:
    """A changed copy of the house's file may still have its name."""
    if is_house(edition):
        return tr("the house edition")
    if edition.name == HOUSE.name:
        return tr("your own edition")
    return tr("your own edition “{name}”", name=printable(edition.name))


def _values(edition: Edition) -> Table:
    def boxes(values: Iterable[int]) -> str:
        return " ".join(map(str, values)) or "–"

    forts = edition.fortresses
    rows = [
        [tr("city {number}", number=n), naming.amounts(city.cost._asdict()), boxes(city.shields), boxes(city.stars)]
        for n, city in enumerate(edition.cities, 1)
    ]
    shields = tr("{built} when built, then {boxes}", built=forts.built_shields, boxes=boxes(forts.shields))
    rows.append([naming.kind("fortress"), naming.amounts({"stone": 1}), shields, "–"])
    rows.append([tr("the most horses"), "–", "–", str(edition.horse_bonus)])
    title = tr("The values of {edition}", edition=edition_name(edition))
    return Table(title, ["", tr("Cost"), tr("Shields"), tr("Stars")], rows)
