"""A match: the one model that the pipeline passes on, the match file holds and the Python API returns."""

import json
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, computed_field, model_validator

from scorer._model.field import LETTERS, Coverage, FieldId

FORMAT = 1  # of the match file
CLEAR = 0.9  # confidence; nobody is contradicted on the strength of a field that was read with less
SEAL_MARK = "@"  # in a foul's handle, between its key and its seal
EXIT_CODES = {"clean": 0, "fouls": 3, "check": 4}


def _as_text(value: object) -> object:
    """A number stands for its digit, and null for a blank."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value) if type(value) is int else value


_Value = Annotated[str, BeforeValidator(_as_text)]
Settles = dict[FieldId, dict[str, dict[FieldId, _Value]]]  # by question and answer, the like marks that follow it
FoulPolicy = Literal["count", "remove", "forfeit"]
DEFAULT_FOULS: FoulPolicy = "remove"


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Finding(_Model):
    """A foul or a note. A foul that the players let stand is a note with `waived` set."""

    code: str
    severity: Literal["foul", "note"]
    player: str | None
    fields: list[FieldId]
    message: str
    key: str
    waived: bool = False
    possible: bool = False  # an answer may clear this foul, or the sheets are doubtful


class Standing(_Model):
    totals: dict[str, int]
    winner: str | None


class Subtotal(_Model):
    """One part of a total."""

    label: str
    points: int
    working: str
    counts: dict[str, int]


class Statement(_Model):
    text: str
    fields: list[FieldId]  # where to look


class Passage(_Model):
    heading: str
    lines: list[Statement]


class Verdict(_Model):
    """A game may add keys of its own, such as `regions`."""

    model_config = ConfigDict(extra="allow")

    headline: str = ""
    status: Literal["clean", "fouls", "check"]
    totals: dict[str, int]
    deciding: dict[str, int] = {}  # the totals that the winner follows; rulings in older books lack them
    winner: str | None
    ranking: dict[str, int] = {}  # each player's place, the best first, once there is a winner
    without_fouls: Standing | None
    partial: bool = False  # the sheets hold only part of a match, so it never counts in standings
    unchecked: dict[str, int] = {}  # the points that the result rests on, and that the sheets cannot check
    findings: list[Finding]
    breakdown: dict[str, list[Subtotal]]
    progress: str | None = None  # how far the game is, unless it is plainly over
    differences: list[Passage] = []  # the players' own counts, explained
    advice: list[Passage] = []  # during a game
    comparison: list[Statement] = []  # what an earlier reading showed, besides fouls


class _FileKeys(_Model):
    fields: dict[FieldId, _Value] = {}
    settles: Settles = {}
    linked: dict[FieldId, list[FieldId]] = {}
    waived: list[str] = []
    waived_fouls: list[str] = []

    def waivers(self) -> list[str]:
        """A handle counts only while its key is waived."""
        sealed: dict[str, list[str]] = {}
        for handle in map(str.strip, self.waived_fouls):
            sealed.setdefault(handle.partition(SEAL_MARK)[0].strip().lower(), []).append(handle)
        return [waiver for key in map(str.strip, self.waived) for waiver in sealed.get(key.lower(), [key])]

    def swaps(self) -> Settles:
        """Only two players share a map, so the one answer that changes anything is the other player."""
        other = dict(zip(LETTERS[:2], LETTERS[1::-1]))
        swapped = {f.strip().lower(): other.get(value.strip().upper()) for f, value in self.fields.items()}
        return {
            field: {answer: {f: value for f in like if (value := swapped.get(f.strip().lower()))}}
            for field, like in self.linked.items()
            if (answer := swapped.get(field.strip().lower()))
        }


class Record(_Model):
    """A match before it is judged. docs/reference.md explains each key."""

    format: int = FORMAT
    game: str
    sheets: list[str] = []
    boards: list[str] | None = None
    offers: str | None = None
    edition: dict[str, Any] | None = None
    description: str | None = None  # the text of its game file
    fields: dict[FieldId, _Value]
    unsure: dict[FieldId, list[_Value]] = {}
    settles: Settles = {}
    lost: list[FieldId] = []  # asked because an earlier photo had a mark there: it was corrected, or altered
    confidence: dict[FieldId, float] = {}
    corrections: dict[FieldId, _Value] = {}  # what each field that a person set had been read as
    doubt: str | None = None  # why the sheets, as read, are no believable game
    skipped: list[str] = []
    remarks: list[str] = []
    names: dict[str, str] = {}
    claims: dict[str, int] = {}
    waivers: list[str] = Field([], exclude=True)  # the handle of each waived foul, or its key where none is known
    fouls: FoulPolicy = DEFAULT_FOULS
    final: bool = False
    since: "Record | None" = None  # the same match, earlier
    one_moment: bool = True  # of an earlier reading: its sheets were all photographed in the same turn

    # The file has two keys for `waivers`, and a second for the part of `settles` that swaps owners.

    @computed_field  # type: ignore[prop-decorator]
    @property
    def waived(self) -> list[str]:
        return list(dict.fromkeys(waiver.partition(SEAL_MARK)[0] for waiver in self.waivers))

    @computed_field  # type: ignore[prop-decorator]
    @property
    def waived_fouls(self) -> list[str]:
        return sorted(waiver for waiver in self.waivers if SEAL_MARK in waiver)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def linked(self) -> dict[FieldId, list[FieldId]]:
        return {f: list(like) for f, own in self.settles.items() for answer, like in own.items() if answer in LETTERS}

    @model_validator(mode="before")
    @classmethod
    def _from_file(cls, content: Any) -> Any:
        if not isinstance(content, dict) or not content.keys() & {"waived", "linked"}:
            return content
        keys = _FileKeys.model_validate(content)
        return content | {"waivers": keys.waivers(), "settles": keys.swaps() | keys.settles}


class Match(Record):
    """A judged match."""

    verdict: Verdict

    @property
    def exit_code(self) -> int:
        """What `scorer score` exits with for this match."""
        return EXIT_CODES[self.verdict.status]

    def to_json(self) -> str:
        """The match file. It is plain ASCII, so that no shell or editor can damage it."""
        return json.dumps(self.model_dump(mode="json"), indent=1)


def coverage_of(record: Record) -> Coverage:
    return Coverage(tuple(record.sheets), tuple(record.boards or ()))


def updated(record: Record, **changes: object) -> Record:
    return record.model_copy(update=changes)
