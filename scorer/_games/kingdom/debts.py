"""The stars and horses that a debt puts in doubt.

A sheet does not show which purchase went unpaid. The one that gains most is taken, or else cheating could pay.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from scorer._games.kingdom.holdings import Holdings
from scorer._model.field import FieldId


class HorseRace(NamedTuple):
    """What a player's horses are up against."""

    rival: int  # the opponent's horses
    bonus: int

    def margin(self, horses: int) -> int:
        return self.bonus * ((horses > self.rival) - (horses < self.rival))


def bought_with(own: Holdings, row: str, owed: int, race: HorseRace) -> list[FieldId]:
    """The scoring boxes that `owed` of a resource may have bought."""
    if row == "horse":
        return own.horses[-owed:]
    if row == "gem":
        return sorted(own.gems, key=own.gems.__getitem__)[-owed:]
    prices = {building.built: getattr(building.cost, row) for building in own.built}
    if row != "grain":
        return in_buildings(own, prices, owed, race)
    stars, horses = own.marks["control"][::-1], own.horses[::-1]
    ways = [horses[:number] + stars[: owed - number] for number in range(min(owed, len(horses)) + 1)]
    doubted = max(ways, key=partial(_gain, own, race))
    return doubted + in_buildings(own, prices, owed - len(doubted), race)


def in_buildings(own: Holdings, prices: Mapping[FieldId, int], owed: int, race: HorseRace) -> list[FieldId]:
    """The horses and gems in as many buildings as make up the debt. `prices` goes by each building's own box."""
    left = {b.built: own.contents(b) for b in reversed(own.built) if prices.get(b.built)}
    doubted: list[FieldId] = []
    while owed > 0 and left:
        best = max(left, key=lambda built: _gain(own, race, doubted + left[built]))
        doubted += left.pop(best)
        owed -= prices[best]
    return doubted


def _gain(own: Holdings, race: HorseRace, boxes: Sequence[FieldId]) -> int:
    """How much these boxes add to the player's lead."""
    stars = sum(own.gems.get(box, 0) + (box in own.marks["control"]) for box in boxes)
    other_horses = sum(horse not in boxes for horse in own.horses)
    return stars + race.margin(len(own.horses)) - race.margin(other_horses)
