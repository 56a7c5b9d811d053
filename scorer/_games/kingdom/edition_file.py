"""Validates the content of an edition file."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator, model_validator

from scorer._games.kingdom.edition import KINDS, ROW_NAMES, Edition, from_content
from scorer._games.kingdom.house import HOUSE
from scorer._model.words import tr

# Released files rely on these limits, so every layout version must have room for them.
_MOST_ROW_LINES = 11  # lower lines would run into the side fiducials
_MOST_LINES = 18  # with more, boxes would be under 7 mm
MOST_VALUE, MOST_BOXES, MOST_CITIES, LEAST_SIDE = 9, 80, 8, 2
MOST_CITY_HORSES, MOST_CITY_GEMS, MOST_FORTRESS_HORSES = 5, 6, 3


def _no_truth_value(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(tr("it must be a whole number"))
    return value


_Small = Annotated[int, BeforeValidator(_no_truth_value), Field(ge=0, le=MOST_VALUE)]
_Length = Annotated[int, BeforeValidator(_no_truth_value), Field(ge=1, le=MOST_BOXES)]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class _Rows(_Part):
    grain: _Length
    wood: _Length
    stone: _Length
    horse: _Length
    gem: _Length
    village: _Length
    control: _Length


class _Cost(_Part):
    grain: _Small = 0
    wood: _Small = 0
    stone: _Small = 0


class _City(_Part):
    cost: _Cost
    shields: tuple[_Small, ...] = Field(max_length=MOST_CITY_HORSES)  # in each horse box
    stars: tuple[_Small, ...] = Field(max_length=MOST_CITY_GEMS)  # in each gem box


class _Fortresses(_Part):
    count: _Small
    built_shields: _Small
    shields: tuple[_Small, ...] = Field(max_length=MOST_FORTRESS_HORSES)  # in each horse box


class EditionFile(_Part):
    format: Literal[1, "1"] = 1
    name: str = Field(default="unnamed", min_length=1, max_length=40)
    map: tuple[str, ...] = Field(min_length=LEAST_SIDE, max_length=len(ROW_NAMES))
    rows: _Rows
    fortresses: _Fortresses
    cities: tuple[_City, ...] = Field(max_length=MOST_CITIES)
    horse_bonus: _Small = 3

    @field_validator("map")
    @classmethod
    def _tidy_map(cls, rows: tuple[str, ...]) -> tuple[str, ...]:
        letters = {letter.lower(): letter for letter in KINDS}
        grid = ["".join(row.split()) for row in rows]
        for name, row in zip(ROW_NAMES, grid):
            if not LEAST_SIDE <= len(row) <= len(ROW_NAMES):
                raise ValueError(
                    tr("row {row} has {n} spaces, and 2 to {most} fit", row=name, n=len(row), most=len(ROW_NAMES))
                )
            if len(row) != len(grid[0]):
                raise ValueError(
                    tr("row {row} has {n} spaces, but row A has {first}", row=name, n=len(row), first=len(grid[0]))
                )
            if unknown := [letter for letter in row if letter.lower() not in letters]:
                blanks = {"row": name, "letter": repr(unknown[0]), "letters": " ".join(KINDS)}
                raise ValueError(tr("row {row} has {letter}, which is none of {letters}", **blanks))
        return tuple(" ".join(letters[letter.lower()] for letter in row) for row in grid)

    @model_validator(mode="after")
    def _fits_the_page(self) -> Self:
        edition = self.edition
        if edition.row_lines > _MOST_ROW_LINES:
            cause = tr("they need {n} lines of boxes, and {most} fit", n=edition.row_lines, most=_MOST_ROW_LINES)
            raise ValueError(f"rows: {cause}")
        if edition.lines > _MOST_LINES:
            raise ValueError(
                tr("rows, fortresses and cities need {n} lines, and {most} fit", n=edition.lines, most=_MOST_LINES)
            )
        return self

    @property
    def edition(self) -> Edition:
        return from_content(self.model_dump())


def _lower_keys(content: Any) -> Any:
    if isinstance(content, list):
        return [_lower_keys(item) for item in content]
    return {k.strip().lower(): _lower_keys(v) for k, v in content.items()} if isinstance(content, dict) else content


def parse(content: dict[str, Any]) -> Edition:
    """Raises ValueError. The house edition is known to be valid, which spares most runs the making of a validator."""
    return HOUSE if content == HOUSE.content() else EditionFile.model_validate(_lower_keys(content)).edition
