"""How a game shows its count, in terms that the terminal, the picture and the page can all draw."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple


class Term(NamedTuple):
    """One part of a player's total."""

    label: str
    points: int
    working: str
    counts: Mapping[str, int]
    is_sum: bool = True  # the working adds up to the points
    boxes: str = ""  # where the player may write their own count of it: one of `written.SUMS`

    @property
    def text(self) -> str:
        if not self.working:
            return f"{self.label}: {self.points}"
        return (
            f"{self.label}: {self.working} = {self.points}"
            if self.is_sum
            else f"{self.label}: {self.points} ({self.working})"
        )


class Cell(NamedTuple):
    text: str
    group: int | None = None  # cells of a group share a colour
    field: str = ""


class Panel(NamedTuple):
    """A board or a map. `walls` holds the sides that are drawn: row, column, and "right" or "below"."""

    title: str
    rows: Sequence[Sequence[Cell]]
    walls: frozenset[tuple[int, int, str]] | None = None


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


class Overlay(NamedTuple):
    """Drawn on the photo: an outlined `area`, a `line` through fields, or a `badge` on each."""

    style: Literal["area", "line", "badge"]
    legend: str
    fields: Sequence[str]
    text: str
    group: int = 0


class Spot(NamedTuple):
    words: str
    fields: Sequence[str]


class Slip(NamedTuple):
    """A way to miscount: it changes the total by `change`, and can happen at each of `spots`."""

    change: int
    what: str  # a whole sentence
    spots: Sequence[Spot] | None = None  # None where it has no place of its own
    part: str = ""  # the term that it is made in, by its `boxes`


class Line(NamedTuple):
    text: str
    fields: Sequence[str] = ()


class Topic(NamedTuple):
    heading: str
    lines: Sequence[Line]


class Explanation(NamedTuple):
    terms: Mapping[str, Sequence[Term]]
    overlays: Sequence[Overlay]
    slips: Mapping[str, Sequence[Slip]]
    panels: Sequence[Panel] = ()
    tables: Sequence[Table] = ()
    causes: Mapping[tuple[str, str], Sequence[Slip]] = {}  # of wrong sums, by player and place, if the game finds them
    extras: Mapping[str, Any] = {}  # more keys for the verdict
