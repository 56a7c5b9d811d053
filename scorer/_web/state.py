"""One match on the page. Each change gives a new state or raises, so a bad one leaves the match as it was."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from scorer import _amend, _matchfile, _options, _pipeline
from scorer._errors import InputError, ScorerError, UsageError
from scorer._games.base import PLAYERS
from scorer._games.setup import Setup
from scorer._inputs import Source
from scorer._judge import Ruling, judge
from scorer._reading.collect import Collection
from scorer._reading.read import read
from scorer._record import Record
from scorer._typed import tidy_claims, tidy_names
from scorer._vision.look import Looked
from scorer._vision.views import View

MOST_UPLOADS = 30


@dataclass(frozen=True)
class State:
    collection: Collection = field(default_factory=Collection)
    setup: Setup = field(default_factory=Setup)
    boards: tuple[str, ...] = ()
    uploads: int = 0
    read: Record | None = None  # before anybody changed it
    views: Mapping[str, View] = field(default_factory=dict)
    fixes: Mapping[str, str] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    claims: Mapping[str, int] = field(default_factory=dict)
    waived: tuple[str, ...] = ()

    def ruling(self) -> Ruling | None:
        if self.read is None:
            return None
        record = _amend.with_fixes(self.read, self.fixes)
        return judge(replace(record, names=self.names, claims=self.claims, waived=self.waived))

    def with_photo(self, name: str, looked: Looked) -> State:
        if not looked.sightings:
            raise ScorerError("\n".join(map(str, looked.problems)))
        if self.read and not self.views:
            raise InputError(name, "this match was opened from a match file", "Start a new match for photos")
        if self.uploads >= MOST_UPLOADS:
            raise InputError(name, f"a match takes at most {MOST_UPLOADS} photos", "Undo some, or start a new match")
        collection = _pipeline.add_file(self.collection, looked)
        boards = self.boards if collection.grids == self.collection.grids else ()
        return replace(self, collection=collection, boards=boards, uploads=self.uploads + 1)._read_again(name)

    def with_json(self, source: Source) -> State:
        """A match file, or an edition file for the photos that follow."""
        if self.read:
            raise InputError(source.name, "a match file or an edition goes into an empty match", "Start a new match")
        if _matchfile.is_edition(source):
            return replace(self, setup=self.setup._replace(edition=_matchfile.load_edition(source)))
        record = _matchfile.load_match(source, self.setup)
        return replace(self, read=record, names=record.names, claims=record.claims, waived=record.waived)

    def with_fix(self, field_id: str, value: str) -> State:
        if self.read is None:
            raise UsageError("There is nothing to correct yet. Add a photo first.")
        return replace(
            self, fixes={**self.fixes, **_amend.tidy_fixes([(field_id, value)], self.read.game, self.read.seen)}
        )

    def with_waiver(self, key: str, waived: bool) -> State:
        ruling = self.ruling()
        if waived and ruling:
            return replace(self, waived=_amend.with_waivers(ruling.record, [key]).waived)
        return replace(self, waived=tuple(other for other in self.waived if other != key))

    def with_settings(self, form: Mapping[str, str]) -> State:
        claims = _options.claims(f"{p}={text}" for p in PLAYERS if (text := form.get(f"claim-{p}", "").strip()))
        changed = replace(
            self,
            names=tidy_names({player: form.get(f"name-{player}", "") for player in PLAYERS}),
            claims=tidy_claims(claims, {}),
            setup=self.setup._replace(offers=_options.setup(form.get("offers", "").strip() or None).offers),
            boards=tuple(_options.words(form.get("boards", ""))),
        )
        if self.read is None or (changed.setup, changed.boards) == (self.setup, self.boards):
            return changed
        if self.views:
            return changed._read_again()
        return replace(
            changed,
            read=replace(
                self.read, game=self.read.entry.game(self.read.game.setup._replace(offers=changed.setup.offers))
            ),
        )

    def _read_again(self, new_photo: str | None = None) -> State:
        options = _pipeline.Options(self.setup, self.boards or None)
        sheets = _pipeline.assemble(self.collection, options, more_to_come=True)
        if refused := [error for error in sheets.rejected if error.source == new_photo]:
            raise refused[0]

        def still_holds(field_id: str) -> bool:
            """A grid without marks can turn out to be another board."""
            place = sheets.game.fields[field_id]
            old, new = (views.get(place.board or "") for views in (self.views, sheets.views))
            return sheets.seen.shows(place) and (old is None or new is None or old.source == new.source)

        fixes = {field_id: value for field_id, value in self.fixes.items() if still_holds(field_id)}
        record = read(sheets, {})
        record = replace(record, remarks=(*record.remarks, *map(str, sheets.rejected)))
        return replace(self, read=record, views=sheets.views, fixes=fixes)


def changed(state: State, change: Mapping[str, Any]) -> State:
    """Applies what the page posted."""
    if not all(isinstance(value, str) for value in change.values()):
        raise UsageError("Every value of a change must be text.")
    if "fix" in change:
        return state.with_fix(change["fix"], change.get("value", ""))
    if "waive" in change:
        return state.with_waiver(change["waive"], bool(change.get("value")))
    if "settings" in change:
        return state.with_settings(change)
    raise UsageError("A change is a fix, a waiver or the settings.")
