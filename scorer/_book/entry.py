"""A match as the book holds it. Each change gives a new entry, which is kept once the book has saved it."""

import secrets
from datetime import datetime
from typing import Any, Self

from pydantic import Field

from scorer._book.inputs import File, Inputs, Shot, Stored
from scorer._games.findings import SEAL_MARK
from scorer._io.sources import Source
from scorer._judge.waivers import waivers_of
from scorer._model.match import Match
from scorer._model.words import tr

MOST_UNDOS = 100
_ID_BYTES = 16  # too many to guess, so an id can serve in a link


def _now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


class Entry(Stored):
    id: str = Field(default_factory=lambda: secrets.token_urlsafe(_ID_BYTES))
    revision: int = 0  # how often it has been saved
    name: str = ""  # on a club night: its number, or the name of its folder or photo
    started: datetime = Field(default_factory=_now)
    inputs: Inputs = Inputs()
    waiting: Inputs = Inputs()  # files that are kept, and not yet read
    match: Match | None = None  # the ruling on `inputs`; None while there is nothing to rule on
    undo: list[Inputs] = Field(default_factory=list)  # the next to come back is last, here and in `redo`
    redo: list[Inputs] = Field(default_factory=list)
    shots: list[Shot] = Field(default_factory=list)  # by which a club night knows it again, also without its photos
    left_out: list[tuple[str, str]] = Field(default_factory=list)  # each photo that a club night refused, and why
    notes: dict[str, Any] = Field(default_factory=dict)  # any JSON that the page wants to keep with the match

    @property
    def file_ids(self) -> set[str]:
        """With those that only an undo or a redo needs."""
        steps = (*self.undo, self.inputs, *self.redo, self.waiting)
        return {file.id for step in steps for file in (*step.files, *step.since)}

    def with_its_foul_rule(self) -> Self:
        """A result from before fouls were taken out by default keeps the rule that it was reached by."""
        match = self.match
        if match is None or match.verdict.winner is None or "deciding" in match.verdict.model_fields_set:
            return self

        def kept(step: Inputs) -> Inputs:
            return step if step.said.fouls else step.saying(fouls=match.fouls)

        return self.but(inputs=kept(self.inputs), undo=list(map(kept, self.undo)), redo=list(map(kept, self.redo)))

    def overruled(self, today: Match) -> str:
        """A stored result stands, even where a later release rules otherwise. This says so, or is empty."""
        winner = self.match and self.match.verdict.winner
        if not winner or winner == today.verdict.winner:
            return ""
        result = tr("A tie") if winner == "tie" else tr("{name} wins", name=today.names.get(winner, winner))
        return tr(
            "The standings keep this match's first result: {result}. Today's ruling counts once the match is changed.",
            result=result,
        )

    def changed(self, inputs: Inputs, match: Match | None) -> Self:
        if inputs == self.inputs:
            return self.but(match=match)
        return self.but(inputs=inputs, match=match, undo=[*self.undo, self.inputs][-MOST_UNDOS:], redo=[])

    def undone(self, match: Match | None) -> Self:
        """`match` is the ruling on `undo[-1]`."""
        return self.but(inputs=self.undo[-1], match=match, undo=self.undo[:-1], redo=[*self.redo, self.inputs])

    def redone(self, match: Match | None) -> Self:
        """`match` is the ruling on `redo[-1]`."""
        return self.but(inputs=self.redo[-1], match=match, undo=[*self.undo, self.inputs], redo=self.redo[:-1])

    def without_photos(self) -> tuple[Self, list[Source]]:
        """The entry with its match file in place of its photos, and that file. This cannot be undone."""
        if self.match is None:
            return self.but(inputs=Inputs(said=self.inputs.said), undo=[], redo=[]), []
        # What can be taken back stays outside the match file. So does a waiver, unless it came from an older one.
        waivers = waivers_of(self.match)
        outside = {waiver.partition(SEAL_MARK)[0] for waiver in waivers}
        inside = {"claims": {}, "waived": [key for key in self.match.waived if key not in outside], "waived_fouls": []}
        source = Source("match.json", self.match.model_copy(update=inside).to_json().encode())
        said = self.inputs.said.but(boards=None, swap=False, claims=self.match.claims, waivers=waivers)
        return self.but(inputs=Inputs(files=[File.of(source)], said=said), undo=[], redo=[]), [source]
