"""The checks that set the sheets against each other. Each gives the benefit of every possible order of turns."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import product

from scorer._games.findings import Issue
from scorer._games.kingdom import debts, naming
from scorer._games.kingdom.debts import HorseRace
from scorer._games.kingdom.holdings import Holdings, void
from scorer._games.kingdom.land import YIELDING, Land
from scorer._games.kingdom.rules import Code
from scorer._games.pair import OTHER, PLAYERS, Player
from scorer._model.words import tr, tr_n, who

_COLLECTED = (*YIELDING, "fortress", "village")
_GRAIN_A_COLLECT = 4
_WOOD_OR_STONE_A_COLLECT = 2


def costs(own: Holdings, owned: Counter[str]) -> dict[str, int]:
    """What must be scribbled out in each row."""
    horses, forts, villages = (max(len(own.marks[row]), owned[row]) for row in ("horse", "fortress", "village"))
    cities = [building.cost for building in own.built if building.is_city]
    return {
        "grain": horses + villages + len(own.marks["control"]) + sum(cost.grain for cost in cities),
        "wood": villages + sum(cost.wood for cost in cities),
        "stone": forts + sum(cost.stone for cost in cities),
        "horse": len(own.horses),
        "gem": len(own.gems),
    }


def check_payments(own: Holdings, land: Land | None, race: HorseRace) -> Iterator[Issue]:
    stationed = {"horse": own.horses, "gem": list(own.gems)}
    for row, due in costs(own, land.owned[own.player] if land else Counter()).items():
        paid = len(own.spent[row])
        if paid == due:
            continue
        blanks = {"player": who(own.player), "row": naming.kind(row), "paid": paid, "due": due}
        if row in stationed:
            text = tr("{player}'s {row} row has {paid} scribbled out, and their buildings hold {due}.", **blanks)
        else:
            text = tr("{player}'s {row} row has {paid} scribbled out, and the costs come to {due}.", **blanks)
        if paid < due:
            fields = (*own.marks[row], *stationed.get(row, ())) or (f"{own.player}.{row}.1",)
            doubted = debts.bought_with(own, row, due - paid, race)
            yield Issue(Code.UNPAID, own.player, row, fields, text, void(doubted), due - paid, slips=due - paid)
        elif land:
            yield Issue(Code.OVERPAID, own.player, row, tuple(own.spent[row]), text, slips=paid - due)


def check_claims(own: Holdings, land: Land, lengths: dict[str, int], race: HorseRace) -> Iterator[Issue]:
    name, owned = who(own.player), land.owned[own.player]
    cities = [building for building in own.built if building.is_city]
    if excess := len(cities) - owned["city"]:
        text = tr_n(
            "{player} has built {n} city, and their city spaces on the map come to {spaces}.",
            "{player} has built {n} cities, and their city spaces on the map come to {spaces}.",
            len(cities),
            player=name,
            spaces=owned["city"],
        )
        doubted = debts.in_buildings(own, {city.built: 1 for city in cities}, excess, race)
        fields = (*own.marks["city"], *land.ids(own.player, "city"))
        yield Issue(Code.CITY_COUNT, own.player, "", fields, text, void(doubted), excess, slips=abs(excess))
    for row in _COLLECTED:
        if (marks := len(own.marks[row])) < min(owned[row], lengths[row]):
            text = tr_n(
                "{player} owns {n} {kind} space, and has marked {marks} on their sheet.",
                "{player} owns {n} {kind} spaces, and has marked {marks} on their sheet.",
                owned[row],
                player=name,
                kind=naming.kind(row),
                marks=marks,
            )
            yield Issue(Code.UNRECORDED, own.player, row, (*own.marks[row], *land.ids(own.player, row)), text)


def fewest_collects(surplus: dict[str, int], yields: list[Counter[str]], most: int) -> int:
    """How many collects cover the surplus. It tries up to `most` from the villages and from the cities."""
    village, city = ([amounts[row] for row in YIELDING] for amounts in yields)
    needs = [surplus[row] for row in YIELDING]
    best = sum(surplus.values())
    for villages, cities in product(*(range(most + 1 if any(y) else 1) for y in (village, city))):
        if villages + cities + surplus["fortress"] < best:
            grain, wood, stone, horse, gem = (
                max(0, n - villages * v - cities * c) for n, v, c in zip(needs, village, city)
            )
            others = math.ceil(grain / _GRAIN_A_COLLECT) + math.ceil((wood + stone) / _WOOD_OR_STONE_A_COLLECT)
            others += horse + gem + surplus["fortress"]
            best = min(best, villages + cities + others)
    return best


def check_collects(own: Holdings, land: Land, race: HorseRace) -> list[Issue]:
    name, turns = who(own.player), len(land.sections) - 1
    surplus = {row: max(0, len(own.marks[row]) - land.owned[own.player][row]) for row in _COLLECTED}
    if surplus["village"]:
        text = tr("{player} has more village marks than village spaces, and no collect gives a village.", player=name)
        return [Issue(Code.TOO_MANY_COLLECTED, own.player, "", tuple(own.marks["village"]), text)]
    excess = fewest_collects(surplus, land.yields[own.player], turns) - turns
    if excess <= 0:
        return []
    text = tr_n(
        "{player} has marked {extra} beyond their spaces, which is more than {n} collect can give.",
        "{player} has marked {extra} beyond their spaces, which is more than {n} collects can give.",
        turns,
        player=name,
        extra=naming.amounts(surplus),
    )
    fields = tuple(box for row, amount in surplus.items() if amount for box in own.marks[row][-amount:])
    doubted = []
    for row in ("gem", "horse"):
        unused = len(own.marks[row]) - len(own.spent[row])
        if (amount := min(excess, surplus[row]) - unused) > 0:
            doubted += debts.bought_with(own, row, amount, race)
    return [Issue(Code.TOO_MANY_COLLECTED, own.player, "", fields, text, void(doubted), excess)]


def unchecked_stars(player: Player, holdings: dict[Player, Holdings], land: Land | None) -> int:
    """The control stars beyond the regions that were the player's whatever the strengths were at the time."""
    weakest = {other: own.strength for other, own in holdings.items()} | {player: 0}
    regions = land.regions if land and not land.loose else []
    return max(0, len(holdings[player].marks["control"]) - sum(r.control(weakest) == player for r in regions))


def check_stars(holdings: dict[Player, Holdings], land: Land) -> list[Issue]:
    issues = []
    stars = {player: own.marks["control"] for player, own in holdings.items()}
    possible = {
        p: {i for i, r in enumerate(land.regions) if r.owned[p] and r.owned[p] + own.strength > r.owned[OTHER[p]]}
        for p, own in holdings.items()
    }
    for player, boxes in stars.items():
        if len(boxes) > (most := len(possible[player])):
            text = tr_n(
                "{player} has {n} control star, and the regions that they could have controlled come to {most}.",
                "{player} has {n} control stars, and the regions that they could have controlled come to {most}.",
                len(boxes),
                player=who(player),
                most=most,
            )
            excess = len(boxes) - most
            issues.append(Issue(Code.TOO_MANY_STARS, player, "", tuple(boxes), text, void(boxes[most:]), excess))
    if not issues and len(holdings) == len(PLAYERS):
        together, most = len(stars[Player.A] + stars[Player.B]), len(possible[Player.A] | possible[Player.B])
        if together > most:
            text = tr_n(
                "The players have {stars} control stars together, and only {n} region could have given one.",
                "The players have {stars} control stars together, and only {n} regions could have given one.",
                most,
                stars=together,
            )
            fields = (*stars[Player.A], *stars[Player.B])
            issues.append(Issue(Code.SHARED_STARS, None, "", fields, text, excess=together - most))
    return issues
