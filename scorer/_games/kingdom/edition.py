"""An edition of the kingdom game: its map, row lengths, costs and rewards."""

import hashlib
import json
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator, model_validator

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
_MOST_ROW_LINES = 11  # lower lines would run into the side marks
_MOST_LINES = 18  # with more, boxes would be under 7 mm


def _no_truth_value(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("should be a whole number")
    return value


_Small = Annotated[int, BeforeValidator(_no_truth_value), Field(ge=0, le=9)]
_Length = Annotated[int, BeforeValidator(_no_truth_value), Field(ge=1, le=80)]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Rows(_Part):
    grain: _Length
    wood: _Length
    stone: _Length
    horse: _Length
    gem: _Length
    village: _Length
    control: _Length


class Cost(_Part):
    grain: _Small = 0
    wood: _Small = 0
    stone: _Small = 0


class City(_Part):
    cost: Cost
    shields: tuple[_Small, ...] = Field(max_length=5)  # in each horse box
    stars: tuple[_Small, ...] = Field(max_length=6)  # in each gem box


class Fortresses(_Part):
    count: _Small
    built_shields: _Small
    shields: tuple[_Small, ...] = Field(max_length=3)  # in each horse box


class Edition(_Part):
    format: Literal[1] = 1
    name: str = Field(default="unnamed", min_length=1, max_length=40)
    map: tuple[str, ...] = Field(min_length=2, max_length=len(ROW_NAMES))
    rows: Rows
    fortresses: Fortresses
    cities: tuple[City, ...] = Field(max_length=8)
    horse_bonus: _Small = 3

    @field_validator("map")
    @classmethod
    def _tidy_map(cls, rows: tuple[str, ...]) -> tuple[str, ...]:
        letters = {letter.lower(): letter for letter in KINDS}
        grid = ["".join(row.split()) for row in rows]
        for name, row in zip(ROW_NAMES, grid):
            if not 2 <= len(row) <= len(ROW_NAMES):
                raise ValueError(f"row {name} has {len(row)} spaces, and 2 to {len(ROW_NAMES)} fit")
            if len(row) != len(grid[0]):
                raise ValueError(f"row {name} has {len(row)} spaces, but row A has {len(grid[0])}")
            if unknown := [letter for letter in row if letter.lower() not in letters]:
                raise ValueError(f"row {name} has {unknown[0]!r}, which is none of {' '.join(KINDS)}")
        return tuple(" ".join(letters[letter.lower()] for letter in row) for row in grid)

    @model_validator(mode="after")
    def _fits_the_page(self) -> Self:
        if self.row_lines > _MOST_ROW_LINES:
            raise ValueError(f"rows: they need {self.row_lines} lines of boxes, and {_MOST_ROW_LINES} fit")
        if self.lines > _MOST_LINES:
            raise ValueError(f"rows, fortresses and cities need {self.lines} lines, and {_MOST_LINES} fit")
        return self

    @property
    def row_lines(self) -> int:
        return sum(-(-length // BOXES_A_LINE) for _, length in self.rows)

    @property
    def lines(self) -> int:
        return self.row_lines + -(-self.fortresses.count // FORTRESSES_A_LINE) + len(self.cities)

    @property
    def grid(self) -> list[list[str]]:
        """The kind of each space, row by row."""
        return [[KINDS[letter] for letter in row.split()] for row in self.map]

    @property
    def fingerprint(self) -> int:
        """48 bits that follow from what is played, not from the name. Sheets carry them: never change this."""
        cities = [[c.cost.grain, c.cost.wood, c.cost.stone, c.shields, c.stars] for c in self.cities]
        forts = [self.fortresses.count, self.fortresses.built_shields, self.fortresses.shields]
        facts = [self.map, [length for _, length in self.rows], forts, cities, self.horse_bonus]
        return int.from_bytes(hashlib.sha256(json.dumps(facts).encode()).digest()[:6], "big")


def code(fingerprint: int) -> str:
    """The short form of a fingerprint that people read on a sheet."""
    return f"{fingerprint:012X}"[:6]
