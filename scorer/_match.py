"""The Python API's models of a match file. docs/formats.md has every key."""

from __future__ import annotations

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from scorer._verdict import EXIT_CODES, FORMAT, as_json


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True)


class Finding(_Model):
    """A foul or a note. A foul that the players let stand is a note with `waived` set."""

    code: str
    severity: Literal["foul", "note"]
    player: str | None
    fields: list[str]
    message: str
    key: str
    waived: bool = False


class Standing(_Model):
    totals: dict[str, int]
    winner: str | None


class Part(_Model):
    """One part of a total."""

    label: str
    points: int
    working: str
    counts: dict[str, int]


class Verdict(_Model):
    """A game may add keys of its own, such as `regions`."""

    model_config = ConfigDict(extra="allow")

    status: Literal["clean", "fouls", "check"]
    totals: dict[str, int]
    winner: str | None
    without_fouls: Standing | None
    findings: list[Finding]
    breakdown: dict[str, list[Part]]


class Match(_Model):
    """A judged match."""

    format: int = FORMAT
    game: str
    sheets: list[str]
    boards: list[str] | None
    offers: str | None
    fields: dict[str, str]
    unsure: dict[str, list[str]]
    verdict: Verdict
    skipped: list[str]
    remarks: list[str]
    names: dict[str, str]
    claims: dict[str, int]
    waived: list[str]
    corrections: dict[str, str]
    linked: dict[str, list[str]]
    confidence: dict[str, float]
    edition: dict[str, Any] | None

    @property
    def exit_code(self) -> int:
        """What `scorer score` exits with for this match."""
        return EXIT_CODES[self.verdict.status]

    def to_json(self) -> str:
        """The match file. It is plain ASCII, so that no shell or editor can damage it."""
        return as_json(self.model_dump(mode="json"))
