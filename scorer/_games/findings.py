"""What the rules find on the sheets: fouls and notes, before they are worded for a match with names."""

import hashlib
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from scorer._model.field import FieldId, Letter, Reading
from scorer._model.match import SEAL_MARK
from scorer._model.words import tr_later

_SEAL_LENGTH = 8  # hex digits; it only has to tell apart the few fouls that can share a key


class Common(StrEnum):
    """The finding codes of every game. Each game has an enum of its own for the rest."""

    MISSING_SHEET = "missing-sheet"
    DOUBTFUL_SHEETS = "doubtful-sheets"
    UNFINISHED = "unfinished"
    MISCOUNT = "miscount"
    ALTERED = "altered"


class Rule(NamedTuple):
    """A rule whose breach is a foul. Findings with any other code are notes. Each text is untranslated."""

    text: str
    slip: str  # how it usually happens
    house: str = ""  # what this project decided, where the public rules are silent


COMMON_RULES: Mapping[str, Rule] = {
    Common.ALTERED: Rule(
        tr_later("A mark stays where it was made."), tr_later("A mistake was corrected without telling the opponent.")
    )
}


class Choice(NamedTuple):
    words: str
    fixes: Mapping[FieldId, str]


class Prompt(NamedTuple):
    """Something that the players can say, to clear a foul that is only a gap in the record."""

    text: str
    choices: tuple[Choice, ...]


class Issue(NamedTuple):
    """A finding as the rules make it: light enough to be made hundreds of times while reading."""

    code: str
    player: Letter | None
    place: str  # with the code and the player, it identifies the finding
    fields: tuple[FieldId, ...]
    message: str
    void: tuple[tuple[FieldId, str], ...] = ()  # each field and value that does not count without this foul
    excess: int | None = None  # for a foul that is a number too many, and not these very fields
    prompts: tuple[Prompt, ...] = ()
    slips: int = 1  # how many it takes to make this finding

    @property
    def key(self) -> str:
        """Names the finding for as long as its place has one, whatever is corrected."""
        return ":".join(filter(None, [self.code, self.player, self.place.strip().replace(" ", "-")]))

    @property
    def size(self) -> int:
        """It shrinks as a foul is mended."""
        return self.excess or len(self.fields)

    def handle(self, reading: Reading) -> str:
        """Tells this foul from another with the same key. Match files hold it: never change how it is made."""
        marks = " ".join(f"{field}={reading.get(field, '')}" for field in sorted(self.fields))
        facts = marks if self.excess is None else str(self.excess)
        return self.key + SEAL_MARK + hashlib.sha256(facts.encode()).hexdigest()[:_SEAL_LENGTH]
