"""One resource sheet: what its boxes add up to, and the fouls that it shows alone."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from scorer._games.findings import Issue
from scorer._games.kingdom import naming
from scorer._games.kingdom.edition import Cost, Edition
from scorer._games.kingdom.land import READINGS_KEPT, YIELDING
from scorer._games.kingdom.rules import Code
from scorer._games.pair import Player
from scorer._model.words import tr, who

_FAR_APART = 3  # blank boxes; a mark after so many is more likely a smudge
_WITHDRAWN_ODDITIES = 2  # a withdrawn mark is rarer than a skipped box


class Building(NamedTuple):
    """A fortress or a city. Each dict gives the printed value of each box."""

    kind: str
    number: int
    built: str
    shields: int
    cost: Cost
    horses: dict[str, int]
    gems: dict[str, int]

    @property
    def is_city(self) -> bool:
        return self.kind == "city"

    @property
    def name(self) -> str:
        """For the keys of findings. People read `title`."""
        return f"{self.kind} {self.number}"

    @property
    def title(self) -> str:
        return tr("city {number}", number=self.number) if self.is_city else tr("fortress {number}", number=self.number)

    @property
    def boxes(self) -> tuple[str, ...]:
        return (self.built, *self.horses, *self.gems)


class Holdings(NamedTuple):
    player: Player
    marks: dict[str, list[str]]  # for each row, and for "fortress" and "city"
    spent: dict[str, list[str]]
    built: list[Building]
    horses: list[str]  # the crossed boxes in cities and fortresses
    gems: dict[str, int]
    strength: int
    oddities: int  # ways of marking that are legal but rare, and so speak against a reading
    issues: list[Issue]

    def contents(self, building: Building) -> list[str]:
        return [box for box in self.horses if box in building.horses] + [b for b in self.gems if b in building.gems]


def void(boxes: Iterable[str]) -> tuple[tuple[str, str], ...]:
    return tuple((box, "x") for box in boxes)


class ResourceSheet:
    """What an edition fixes about one player's sheet."""

    def __init__(self, edition: Edition, player: Player) -> None:
        def boxes(prefix: str, values: Iterable[int]) -> dict[str, int]:
            return {f"{player}.{prefix}.{i}": value for i, value in enumerate(values, 1)}

        forts = edition.fortresses
        self.player = player
        self.rows = {name: list(boxes(name, range(length))) for name, length in edition.rows._asdict().items()}
        self.buildings = [
            Building(
                "fortress",
                i,
                f"{player}.fort{i}.built",
                forts.built_shields,
                Cost(stone=1),
                boxes(f"fort{i}.horse", forts.shields),
                {},
            )
            for i in range(1, forts.number + 1)
        ] + [
            Building(
                "city",
                i,
                f"{player}.city{i}.built",
                0,
                city.cost,
                boxes(f"city{i}.horse", city.shields),
                boxes(f"city{i}.gem", city.stars),
            )
            for i, city in enumerate(edition.cities, 1)
        ]
        self.lengths = {name: len(row) for name, row in self.rows.items()} | {"fortress": forts.number}
        self.field_ids = [box for row in self.rows.values() for box in row]
        self.field_ids += [box for b in self.buildings for box in b.boxes]
        self.shields = {box: n for b in self.buildings for box, n in ({b.built: b.shields} | b.horses).items()}
        self.tally = lru_cache(READINGS_KEPT)(self._tally)

    def labels(self) -> Iterator[tuple[str, str]]:
        """Each box, with its place in words."""
        name = who(self.player)
        for row, boxes in self.rows.items():
            for number, box in enumerate(boxes, 1):
                yield box, tr("{player}, {row} box {number}", player=name, row=naming.kind(row), number=number)
        for building in self.buildings:
            blanks = {"player": name, "building": building.title}
            yield building.built, tr("{player}, {building}, built", **blanks)
            for row, own in (("horse", building.horses), ("gem", building.gems)):
                for number, box in enumerate(own, 1):
                    yield (
                        box,
                        tr("{player}, {building}, {row} box {number}", row=naming.kind(row), number=number, **blanks),
                    )

    def use_of(self, box: str) -> str:
        if any(box in self.rows[row] for row in YIELDING):
            return "resource"
        return "building" if box in self.rows["village"] or box.endswith(".built") else "reward"

    def _tally(self, values: tuple[str | None, ...]) -> Holdings:
        """`values` follows `field_ids`, with None for a blank."""
        boxes = dict(zip(self.field_ids, values))
        spent = {name: [box for box in self.rows[name] if boxes[box] == "spent"] for name in YIELDING}
        marks = {
            name: [box for box in row if boxes[box] == "x" or (name in YIELDING and boxes[box])]
            for name, row in self.rows.items()
        }
        built = [b for b in self.buildings if boxes[b.built] == "x"]
        marks["fortress"] = [b.built for b in built if not b.is_city]
        marks["city"] = [b.built for b in built if b.is_city]
        horses = {box: shields for b in self.buildings for box, shields in b.horses.items() if boxes[box] == "x"}
        gems = {box: stars for b in self.buildings for box, stars in b.gems.items() if boxes[box] == "x"}
        strength = sum(b.shields for b in built) + sum(horses.values())
        withdrawn = values.count("spent") - sum(map(len, spent.values()))
        oddities = self._untidiness(boxes) + _WITHDRAWN_ODDITIES * withdrawn
        issues = [issue for b in self.buildings for issue in self._check(b, boxes)]
        return Holdings(self.player, marks, spent, built, list(horses), gems, strength, oddities, issues)

    def _untidiness(self, boxes: dict[str, str | None]) -> int:
        skipped = sum(not boxes[a] and bool(boxes[b]) for row in self.rows.values() for a, b in pairwise(row))
        far_apart = sum(
            not any(map(boxes.get, row[i - _FAR_APART : i]))
            for row in self.rows.values()
            for i in range(_FAR_APART, len(row))
            if boxes[row[i]]
        )
        # This counts once: a player who does not pay from the left does so all over the sheet.
        out_of_order = any(
            (boxes[a], boxes[b]) == ("x", "spent") for name in YIELDING for a, b in pairwise(self.rows[name])
        )
        return skipped + far_apart + out_of_order

    def _check(self, building: Building, boxes: dict[str, str | None]) -> Iterator[Issue]:
        crossed = [box for box in (*building.horses, *building.gems) if boxes[box] == "x"]
        if not crossed:
            return
        name = who(self.player)
        if boxes[building.built] != "x":
            text = tr(
                "{player}'s {building} holds a horse or a gem, and is not marked as built.",
                player=name,
                building=building.title,
            )
            yield Issue(Code.UNBUILT, self.player, building.name, (building.built, *crossed), text, void(crossed))
        for kind, row in (("horse", list(building.horses)), ("gem", list(building.gems))):
            gap = next((i for i, box in enumerate(row) if not boxes[box]), len(row))
            if after := [box for box in row[gap:] if box in crossed]:
                text = tr(
                    "In {player}'s {building}, {row} box {number} is blank, and a box to its right is crossed.",
                    player=name,
                    building=building.title,
                    row=naming.kind(kind),
                    number=gap + 1,
                )
                yield Issue(Code.ROW_GAP, self.player, f"{building.name} {kind}", (row[gap], *after), text, void(after))
