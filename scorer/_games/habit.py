"""How a game says what its players' marks may mean, and when they make no game. docs/design.md explains the weighing.

A cost is minus the log of a chance, so costs add up and the least is the likeliest.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeAlias

from scorer._model.field import FieldId, Kind

Costs: TypeAlias = dict[str, float]  # of each value that a field may have
Side: TypeAlias = tuple[FieldId, FieldId]  # two cells that touch, the left or upper one first

RULED_OUT = 15.0  # the cost of a value that the pencil shows no trace of; no rule outweighs it


class Pencil(Protocol):
    """What the photos show. Odds are log odds, and look at the picture again, so ask for them sparingly."""

    costs: dict[FieldId, Costs]  # of the fields that were seen, likeliest first

    def value(self, field: FieldId) -> str:
        """The likeliest one."""

    def odds_of_ring(self, field: FieldId) -> float:
        """That something beside the field is ringed."""

    def odds_of_outlines(self, sides: Sequence[Side]) -> Sequence[float]:
        """That each of the sides of one grid is drawn over."""


class Habit(NamedTuple):
    """One explanation of some marks."""

    remark: str  # tells the players what was assumed
    cost: float  # what speaks against it, besides the rules
    costs: Mapping[FieldId, Costs]  # for the fields whose meaning it changes
    marks: tuple[FieldId, ...] = ()  # where it gives like marks one `meaning`: those, the most typical first
    meaning: str = ""
    asks: bool = False  # a person must confirm it
    are_unlike: bool = False  # its marks do not look alike, so none is vouched for by an answer about another

    @property
    def explained(self) -> Collection[FieldId]:
        return self.marks or self.costs.keys()

    def ranked(self) -> Habit:
        """With each field's values likeliest first."""
        costs = {field: dict(sorted(own.items(), key=lambda item: item[1])) for field, own in self.costs.items()}
        return self._replace(costs=costs)


# It looks for ink outside the fields, and gives rival explanations of it: on most sheets, none.
Suggester: TypeAlias = Callable[[Pencil], Iterable[Habit]]


class Custom(NamedTuple):
    """A meaning that so many players give to like marks that it needs no question, where the rules bear it out."""

    kind: Kind
    looks: str
    meaning: str
    cost: float
    remark: str  # untranslated; it may have the blank `player`


def shading_as_a_cross(remark: str) -> Custom:
    """The custom of shading a box instead of crossing it."""
    return Custom(Kind.BOX, "spent", "x", 6.0, remark)


class Sign(NamedTuple):
    """More findings than a believable game has."""

    codes: Collection[str]
    most: int  # for one player, if the `cause` has that blank, or else in all
    cause: str  # untranslated
    by_size: bool = False  # each finding counts as its `slips`
