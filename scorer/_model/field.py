"""Players, the fields that they write in, and a reading of those."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple, TypeAlias

FieldId: TypeAlias = str  # such as A.g1.C4; docs/games.md lists them
Reading: TypeAlias = Mapping[FieldId, str]  # blank fields are left out
Letter: TypeAlias = str  # that stands for a player

LETTERS = tuple("ABCDEFGH")  # a game takes as many as it has players
PLAYER_PAGE = "player"  # one page of which each player has a copy
CARD = "card"  # the one sheet of a game from a file
NUMERALS = ("", *"0123456789")
WHOLE_NUMBERS = range(-99, 1000)  # that one box can hold
NUMBERS = ("", *map(str, WHOLE_NUMBERS))
NOUGHTS = ("-", "x")  # marks that stand for 0 in such a box
BOX = ("", "x", "spent")


class Kind(StrEnum):
    DIGIT = "digit"
    NUMBER = "number"  # a whole one, written freely in one box
    BOX = "box"
    EDGE = "edge"  # a dotted segment that can be drawn over
    OWNER = "owner"  # a space that gets a player's initials
    INITIALS = "initials"  # a sample of those
    TEXT = "text"  # shown as a picture, and never read


class Field(NamedTuple):
    """One place where a player writes."""

    id: FieldId
    kind: Kind
    sheet: str
    label: str
    values: tuple[str, ...]  # empty for what is not read
    board: str | None = None
    use: str = ""  # a mark may mean one thing in the fields of one use, and another in the rest
    usual: tuple[str, ...] = ()  # the likely values, where there are too many to try all
    player: Letter = ""  # whose column of a shared card it is in

    @property
    def part(self) -> str:
        """The smallest part of a match that is checked as a whole."""
        return self.board or self.player or self.sheet

    def tidy(self, typed: str) -> str:
        """The value that a person meant. Raises ValueError when there is none."""
        value = "".join(typed.split())
        if self.kind == Kind.INITIALS:
            if value and not (value.isalpha() and len(value) <= 3):
                raise ValueError(typed)
            return value.upper()
        if self.kind == Kind.TEXT:
            if value:
                raise ValueError(typed)
            return value
        if self.kind == Kind.NUMBER:
            return value and _tidy_number(value)
        value = "+".join(sorted(value.lower().split("+")))
        for allowed in self.values:
            if allowed.lower() == value:
                return allowed
        raise ValueError(typed)


def _tidy_number(typed: str) -> str:
    value = re.sub("[–—−]", "-", unicodedata.normalize("NFKC", typed).lower())
    if value in NOUGHTS:
        return "0"
    if not re.fullmatch("[+-]?[0-9]{1,6}", value) or int(value) not in WHOLE_NUMBERS:
        raise ValueError(typed)
    return str(int(value))


class Coverage(NamedTuple):
    """The sheets and boards that the photos show."""

    sheets: tuple[str, ...]
    boards: tuple[str, ...] = ()

    def shows(self, field: Field) -> bool:
        return field.sheet in self.sheets and (field.board is None or field.board in self.boards)


def with_changes(reading: Reading, changes: Iterable[tuple[FieldId, str]]) -> dict[FieldId, str]:
    return {field: value for field, value in {**reading, **dict(changes)}.items() if value}
