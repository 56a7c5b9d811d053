"""A moment of the game, the moves that are legal in it, and the position after one."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from itertools import combinations
from typing import NamedTuple, TypeVar

from scorer._games.kingdom.estate import Estate, Gain
from scorer._games.kingdom.holdings import Building, ResourceSheet
from scorer._games.kingdom.land import Geography, Region
from scorer._games.pair import OTHER, PLAYERS, Player
from scorer._model.field import FieldId, Reading

DEAD = "x"  # in place of an owner
Section = frozenset[str]
_T = TypeVar("_T")

_PLAIN_COLLECTS = (("grain",) * 4, ("wood", "wood"), ("wood", "stone"), ("stone", "stone"), ("gem",))


class Cut(NamedTuple):
    part: Section  # one of the two that it leaves


class Claim(NamedTuple):
    player: Player
    part: Section
    owners: Mapping[str, str]  # the player for each space that is paid for, and DEAD for the others
    gains: tuple[Gain, ...]


class Collect(NamedTuple):
    player: Player
    gains: tuple[Gain, ...]  # none, to decline


class Control(NamedTuple):
    region: Section
    star: Player | None  # who pays for one


class Station(NamedTuple):
    """A horse or a gem moves into a building. It may happen at any time."""

    player: Player
    box: FieldId


Move = Cut | Claim | Collect | Control | Station


class Position(NamedTuple):
    """Never changed: `apply` gives a new one. The last four say what is left of a turn."""

    geography: Geography
    cuts: frozenset[FieldId]
    owners: Mapping[str, str]
    estates: Mapping[Player, Estate]
    cutter: Player  # who cuts next
    unclaimed: tuple[Section, ...] = ()
    to_claim: tuple[Player, ...] = ()
    to_collect: tuple[Player, ...] = ()
    completed: tuple[Section, ...] = ()

    @classmethod
    def of(
        cls, geography: Geography, sheets: Mapping[Player, ResourceSheet], reading: Reading, cutter: Player
    ) -> Position:
        """Between two turns. The sheets do not show who cuts next."""
        return cls(
            geography,
            frozenset(cut for cut in geography.cuts if cut in reading),
            {space: reading[f"map.{space}"] for space in geography.places if f"map.{space}" in reading},
            {player: Estate.of(sheet, reading) for player, sheet in sheets.items()},
            cutter,
        )

    def reading(self) -> dict[FieldId, str]:
        fields = {f"map.{space}": str(owner) for space, owner in self.owners.items()}
        fields |= dict.fromkeys(sorted(self.cuts), "line")
        return fields | self.estates[Player.A].reading() | self.estates[Player.B].reading()

    @property
    def sections(self) -> list[Section]:
        return [frozenset(section) for section in self.geography.sections(self.cuts)]

    @property
    def in_turn(self) -> bool:
        return bool(self.to_claim or self.to_collect or self.completed)

    def open_in(self, section: Section) -> list[str]:
        return sorted(section - self.owners.keys())

    def region(self, section: Section) -> Region:
        held = [self.owners.get(space) for space in section]
        return Region(sorted(section), {player: held.count(player) for player in PLAYERS})

    def legal_moves(self) -> Iterator[Move]:
        """The moves of horses and gems, and then those of the turn's next step. A map has millions of cuts."""
        for player in PLAYERS:
            yield from self.stations(player)
        if self.to_claim:
            for part in self.unclaimed:
                yield from self.claims(self.to_claim[0], part)
        elif self.to_collect:
            yield from self.collects(self.to_collect[0])
        elif self.completed:
            for region in self.completed:
                yield from self.controls(region)
        else:
            for section in filter(self.open_in, self.sections):
                yield from filter(self.allows, map(Cut, self.geography.parts_of(section)))

    def allows(self, cut: Cut) -> bool:
        """It must split one section into exactly two, each with an open space."""
        section = next(section for section in self.sections if section & cut.part)
        parts = cut.part, section - cut.part
        return cut.part < section and all(self.open_in(part) and self.geography.is_joined(part) for part in parts)

    def claims(self, player: Player, part: Section, first: Collection[str] | None = None) -> Iterator[Claim]:
        """A player who cannot pay for every space chooses which. With `first`, the choice falls on those."""
        estate, kinds, still_open = self.estates[player], self.geography.kinds, self.open_in(part)
        for kind in sorted({kinds[space] for space in still_open}):
            spaces = [space for space in still_open if kinds[space] == kind]
            left = [space for space in still_open if kinds[space] != kind]
            for gains in _purchases(estate, kind, len(spaces)):
                favoured = sorted(spaces, key=lambda space: space not in (first or ()))
                for paid in combinations(spaces if first is None else favoured[: len(gains)], len(gains)):
                    owners = dict.fromkeys(spaces, DEAD) | dict.fromkeys(paid, player)
                    if len(left) != 1:
                        yield Claim(player, part, owners, gains)
                        continue
                    for last in _purchases(estate.gained(gains), kinds[left[0]], 1):
                        yield Claim(player, part, owners | {left[0]: player if last else DEAD}, gains + last)

    def collects(self, player: Player) -> Iterator[Collect]:
        estate = self.estates[player]
        own = {space for space, owner in self.owners.items() if owner == player}
        yield from (Collect(player, gains) for gains in ((), *_PLAIN_COLLECTS))
        yield from (Collect(player, (fortress,)) for fortress in estate.ways_to_gain("fortress"))
        yields = [sorted(self.geography.yield_of(own, hub).elements()) for hub in ("village", "city")]
        for resources in (["horse"], *filter(None, yields)):
            gains = tuple(row for row in resources if row != "horse")
            if gains:
                yield Collect(player, gains)
            for _ in range(resources.count("horse")):  # each is paid for, from the same collect if need be, or declined
                richer = estate.gained(gains)
                if richer.has_room("horse") and richer.ways_to_gain("horse"):
                    gains += ("horse",)
                    yield Collect(player, gains)

    def controls(self, region: Section) -> Iterator[Control]:
        yield Control(region, None)
        player = self.region(region).control({p: estate.strength for p, estate in self.estates.items()})
        if player and self.estates[player].has_room("control") and self.estates[player].ways_to_gain("control"):
            yield Control(region, player)

    def stations(self, player: Player) -> Iterator[Station]:
        estate = self.estates[player]
        return (Station(player, box) for box, row in estate.free_boxes().items() if estate.can_pay({row: 1}))

    def apply(self, move: Move) -> Position:
        """The move must be legal."""
        match move:
            case Cut(part):
                rest = next(section for section in self.sections if section & part) - part
                order = (OTHER[self.cutter], self.cutter)
                cuts = self.cuts | self.geography.border(part, rest)
                return self._replace(
                    cuts=cuts, cutter=order[0], unclaimed=(part, rest), to_claim=order, to_collect=order
                )
            case Claim(player, part, owners, gains):
                return self._with(player, self.estates[player].gained(gains))._replace(
                    owners={**self.owners, **owners},
                    unclaimed=_without(self.unclaimed, part),
                    to_claim=_without(self.to_claim, player),
                    completed=(*self.completed, part) if len(owners) == len(self.open_in(part)) else self.completed,
                )
            case Collect(player, gains):
                richer = self._with(player, self.estates[player].gained(gains))
                return richer._replace(to_collect=_without(self.to_collect, player))
            case Control(region, star):
                starred = self._with(star, self.estates[star].gained(["control"])) if star else self
                return starred._replace(completed=_without(self.completed, region))
            case Station(player, box):
                return self._with(player, self.estates[player].stationed(box))

    def _with(self, player: Player, estate: Estate) -> Position:
        return self._replace(estates={**self.estates, player: estate})


def _without(items: tuple[_T, ...], item: _T) -> tuple[_T, ...]:
    return tuple(other for other in items if other != item)


def _purchases(estate: Estate, kind: str, spaces: int) -> Iterator[tuple[Gain, ...]]:
    """Each way to pay for spaces until all are paid or the player cannot go on. Only cities leave a choice."""
    ways: list[tuple[Gain, ...]] = [()]
    seen: set[frozenset[FieldId]] = set()
    for gains in ways:
        more = estate.gained(gains).ways_to_gain(kind) if len(gains) < spaces else []
        if not more:
            yield gains
        for gain in more:
            built = frozenset(b.built for b in (*gains, gain) if isinstance(b, Building))
            if not built or built not in seen:  # the order of building makes no difference
                seen.add(built)
                ways.append((*gains, gain))
