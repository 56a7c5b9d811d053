"""The verdict as plain tuples. `_match.py` has the same keys as pydantic models, which load too slowly for a run."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

FORMAT = 1  # of the match file
EXIT_CODES = {"clean": 0, "fouls": 3, "check": 4}


class Finding(NamedTuple):
    code: str
    severity: str
    player: str | None
    fields: list[str]
    message: str
    key: str
    waived: bool


class Standing(NamedTuple):
    totals: dict[str, int]
    winner: str | None


class Verdict(NamedTuple):
    status: str
    totals: dict[str, int]
    winner: str | None
    without_fouls: Standing | None
    findings: list[Finding]

    def content(self) -> dict[str, Any]:
        without_fouls = self.without_fouls and self.without_fouls._asdict()
        return self._asdict() | {"without_fouls": without_fouls, "findings": [f._asdict() for f in self.findings]}


def as_json(content: Mapping[str, Any]) -> str:
    """A match file is plain ASCII, so that no shell or editor can damage it."""
    import json

    return json.dumps(content, indent=1)
