"""Everything that is known about a match before it is judged."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from scorer._games.base import Game, Seen
from scorer._registry import Entry


@dataclass(frozen=True)
class Record:
    entry: Entry
    game: Game
    seen: Seen
    fields: Mapping[str, str]
    unsure: Mapping[str, list[str]] = field(default_factory=dict)
    linked: Mapping[str, list[str]] = field(default_factory=dict)  # an answer that swaps these owners too
    confidence: Mapping[str, float] = field(default_factory=dict)
    corrections: Mapping[str, str] = field(default_factory=dict)  # what each corrected field was read as
    names: Mapping[str, str] = field(default_factory=dict)
    claims: Mapping[str, int] = field(default_factory=dict)
    waived: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
