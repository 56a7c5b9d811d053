"""An edition of the kingdom game: its map, row lengths, costs and rewards."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any, NamedTuple

KINDS = {
    "g": "grain",
    "w": "wood",
    "s": "stone",
    "h": "horse",
    "m": "gem",
    "F": "fortress",
    "V": "village",
    "C": "city",
}
ROW_NAMES = "ABCDEFGHI"
BOXES_A_LINE = 20
FORTRESSES_A_LINE = 3


class Rows(NamedTuple):
    grain: int
    wood: int
    stone: int
    horse: int
    gem: int
    village: int
    control: int


class Cost(NamedTuple):
    grain: int = 0
    wood: int = 0
    stone: int = 0


class City(NamedTuple):
    cost: Cost
    shields: tuple[int, ...]  # in each horse box
    stars: tuple[int, ...]  # in each gem box


class Fortresses(NamedTuple):
    number: int
    built_shields: int
    shields: tuple[int, ...]  # in each horse box


class Edition(NamedTuple):
    name: str
    map: tuple[str, ...]
    rows: Rows
    fortresses: Fortresses
    cities: tuple[City, ...]
    horse_bonus: int

    @property
    def row_lines(self) -> int:
        return sum(-(-length // BOXES_A_LINE) for length in self.rows)

    @property
    def lines(self) -> int:
        return self.row_lines + -(-self.fortresses.number // FORTRESSES_A_LINE) + len(self.cities)

    @property
    def grid(self) -> list[list[str]]:
        """The kind of each space, row by row."""
        return [[KINDS[letter] for letter in row.split()] for row in self.map]

    @property
    def fingerprint(self) -> int:
        """48 bits that follow from what is played, not from the name. Sheets carry them: never change this."""
        cities = [[c.cost.grain, c.cost.wood, c.cost.stone, c.shields, c.stars] for c in self.cities]
        forts = [self.fortresses.number, self.fortresses.built_shields, self.fortresses.shields]
        facts = [self.map, self.rows, forts, cities, self.horse_bonus]
        return int.from_bytes(hashlib.sha256(json.dumps(facts).encode()).digest()[:6], "big")

    def content(self) -> dict[str, Any]:
        """As an edition file holds it."""
        forts = self.fortresses
        return {
            "format": 1,
            "name": self.name,
            "map": list(self.map),
            "rows": self.rows._asdict(),
            "fortresses": {"count": forts.number, "built_shields": forts.built_shields, "shields": list(forts.shields)},
            "cities": [
                {"cost": c.cost._asdict(), "shields": list(c.shields), "stars": list(c.stars)} for c in self.cities
            ],
            "horse_bonus": self.horse_bonus,
        }


def from_content(content: Mapping[str, Any]) -> Edition:
    """The content must be valid: see `edition_file`."""
    forts = content["fortresses"]
    return Edition(
        content["name"],
        tuple(content["map"]),
        Rows(**content["rows"]),
        Fortresses(forts["count"], forts["built_shields"], tuple(forts["shields"])),
        tuple(City(Cost(**city["cost"]), tuple(city["shields"]), tuple(city["stars"])) for city in content["cities"]),
        content["horse_bonus"],
    )
