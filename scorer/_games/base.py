"""What every game provides. The reading, the reports and the page know games through this alone."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from scorer._games.explanation import Explanation
from scorer._games.setup import Setup

Reading = Mapping[str, str]  # blank fields are left out
PLAYERS = ("A", "B")
OTHER = {"A": "B", "B": "A"}
NUMERALS = ("", *"0123456789")
BOX = ("", "x", "spent")


class Field(NamedTuple):
    """One place where a player writes."""

    id: str
    kind: str
    sheet: str
    label: str
    values: tuple[str, ...]  # empty for initials, which are free text
    board: str | None = None

    def tidy(self, typed: str) -> str:
        """The value that a person meant. Raises ValueError when there is none."""
        value = "".join(typed.split())
        if self.kind == "initials":
            if value and not (value.isalpha() and len(value) <= 3):
                raise ValueError("one to three letters")
            return value.upper()
        value = "+".join(sorted(value.lower().split("+")))
        for allowed in self.values:
            if allowed.lower() == value:
                return allowed
        plain = [v for v in self.values if v and "+" not in v]
        pair = ", two numbers such as 5+6" if len(plain) + 1 < len(self.values) else ""
        raise ValueError(f"{', '.join(plain)}{pair}, or nothing for a blank")


class Seen(NamedTuple):
    sheets: tuple[str, ...]
    boards: tuple[str, ...] = ()

    def shows(self, field: Field) -> bool:
        return field.sheet in self.sheets and (field.board is None or field.board in self.boards)


class Rule(NamedTuple):
    """A rule whose breach is a foul. Findings with any other code are notes."""

    text: str
    slip: str  # how it usually happens
    house: str = ""  # what this project decided, where the public rules are silent


class Issue(NamedTuple):
    """A finding as the rules make it: light enough to be made hundreds of times while reading."""

    code: str
    player: str | None
    place: str  # with the code and the player, it identifies the finding
    fields: tuple[str, ...]
    message: str
    void: tuple[tuple[str, str], ...] = ()  # each field and value that does not count without this foul


class Count(NamedTuple):
    totals: dict[str, int]
    winner: str | None
    issues: list[Issue]
    surprise: float  # minus the log of how much rarer these sheets are than faultless ones


class Game(ABC):
    """A rules module names its subclass `GAME`."""

    title: ClassVar[str]
    rules: ClassVar[Mapping[str, Rule]]
    cannot_show: ClassVar[str]  # what finished sheets leave open
    boards: ClassVar[tuple[str, ...]] = ()

    setup: Setup
    fields: dict[str, Field]

    def __init__(self, setup: Setup, fields: Iterable[Field]) -> None:
        self.setup = setup
        self.fields = {field.id: field for field in fields}

    @abstractmethod
    def count(self, reading: Reading, seen: Seen) -> Count:
        """The totals and every finding. It is called for each rival reading, so it must be quick."""

    @abstractmethod
    def explain(self, reading: Reading, seen: Seen) -> Explanation:
        """Where each point comes from."""

    def guesses(self, cost: Callable[[str, str], float], doubted: set[str]) -> Iterable[Reading]:
        """Legal values for whole parts of the match that hold `doubted` fields, cheap by `cost`. Optional."""
        return ()

    def totals_without(self, fouls: Iterable[Issue], reading: Reading, seen: Seen) -> dict[str, int]:
        rest = dict(reading)
        for field, value in (pair for foul in fouls for pair in foul.void):
            if kept := "+".join(part for part in rest.pop(field, "").split("+") if part != value):
                rest[field] = kept
        return self.count(rest, seen).totals


def leader(totals: Mapping[str, int]) -> str:
    return "tie" if totals["A"] == totals["B"] else max(PLAYERS, key=totals.__getitem__)


def total_fields(player: str, sheet: str) -> list[Field]:
    return [
        Field(
            id=f"{player}.total.{i}", kind="digit", sheet=sheet, label=f"{who(player)}'s total, {name}", values=NUMERALS
        )
        for i, name in ((1, "tens"), (2, "ones"))
    ]


def written_total(reading: Reading, player: str) -> int | None:
    digits = reading.get(f"{player}.total.1", "") + reading.get(f"{player}.total.2", "")
    return int(digits) if digits else None


def miscounts(reading: Reading, totals: Mapping[str, int]) -> list[Issue]:
    return [
        Issue(
            "miscount", p, "", (f"{p}.total.1", f"{p}.total.2"), f"{who(p)} wrote {own}, and the sheet counts {total}."
        )
        for p, total in totals.items()
        if (own := written_total(reading, p)) not in (None, total)
    ]


def who(player: str) -> str:
    """A player in a sentence. `named` fills in the name, so that a name is never mistaken for a row."""
    return f"<{player}>"


def named(text: str, names: Mapping[str, str]) -> str:
    a, b = (names.get(player, player) for player in PLAYERS)
    return a.join(part.replace(who("B"), b) for part in text.split(who("A")))


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)
