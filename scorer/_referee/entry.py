"""A match as the book holds it. Each change gives a new entry, which is kept once the book has saved it."""

import hashlib
import secrets
from datetime import datetime
from typing import Literal, Self

from pydantic import Field

from scorer._io.sources import Source, page_name
from scorer._judge.waivers import waivers_of
from scorer._model.match import SEAL_MARK, Match
from scorer._model.said import Answer, Said, Stored
from scorer._model.words import printable, tr

MOST_UNDOS = 100
_ID_BYTES = 16  # too many to guess, so an id can serve in a link


def now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


def today() -> str:
    """The name of tonight's evening, unless it is given one."""
    return now().date().isoformat()


class File(Stored):
    """A photo, a scan, one page of a scan or a match file, as one match uses it."""

    id: str  # the SHA-256 of its content; for one page of a scan, with #7 after it
    name: str  # for people only
    others: list[str] = []  # how the ids of its views begin that are of other matches
    kits: list[str] = []  # the ids of the learned kits that it was read with

    @classmethod
    def of(cls, source: Source) -> Self:
        with source.open() as file:
            digest = hashlib.file_digest(file, "sha256")  # type: ignore[call-overload]
        return cls(id=digest.hexdigest(), name=printable(source.name))

    @property
    def content(self) -> str:
        """The id of its content, which the pages of a scan share."""
        return self.id.partition("#")[0]

    @property
    def page(self) -> int | None:
        return int(self.id.partition("#")[2] or 0) or None

    @property
    def title(self) -> str:
        return page_name(self.name, self.page)

    @property
    def needs(self) -> set[str]:
        """The ids of all that the book must keep for it."""
        return {self.id, self.content, *self.kits}


class Inputs(Stored):
    """All that goes into a ruling."""

    files: list[File] = []
    since: list[File] = []  # those that a person has called earlier
    said: Said = Said()
    papers: dict[str, str] = {}  # the lasting id of each view's paper
    taken_out: list[str] = []  # the views that a person has taken out of this match
    by_number_alone: bool = False  # nothing else ties its sheets together, and the circumstances speak against it

    def saying(self, **changes: object) -> Self:
        return self.but(said=self.said.but(**changes))

    def without(self, file_id: str) -> Self:
        files, since = ([file for file in own if file.id != file_id] for own in (self.files, self.since))
        return self.but(files=files, since=since)


class Upload(Stored):
    """A file that is kept, and not yet read."""

    file: File
    is_earlier: bool = False


class Receipt(Stored):
    """What became of an upload. It is kept with the match, so that a reload or another phone shows it."""

    id: str
    file: str
    outcome: Literal["taken", "retake", "partly", "duplicate", "refused", "misfit"]  # a misfit may suit another match
    title: str
    text: str


class Entry(Stored):
    id: str = Field(default_factory=lambda: secrets.token_urlsafe(_ID_BYTES))
    revision: int = 0  # how often it has been saved
    started: datetime = Field(default_factory=now)
    evening: str = Field(default_factory=today)
    called: str = ""  # its number, or the name of its folder or photo
    name: str = ""  # that, made unique within the evening
    inputs: Inputs = Inputs()
    match: Match | None = None  # the ruling on `inputs`; None while there is nothing to rule on
    undo: list[Inputs] = []  # the next to come back is last, here and in `redo`
    redo: list[Inputs] = []
    twins: list[str] = []  # the matches that may show the same papers; it does not count beside one of them
    unseated: bool = False  # it waits for a person to say which paper is whose
    left_out: list[tuple[str, str]] = []  # each photo whose sheet the ruling refused, and why
    uploads: list[Upload] = []
    receipts: list[Receipt] = []
    held_offers: str | None = None  # typed ones that differ from the sheets', until the players choose

    @property
    def needs(self) -> set[str]:
        """The ids of the files to keep, with those that only an undo or a redo needs."""
        files = [file for step in (*self.undo, self.inputs, *self.redo) for file in (*step.files, *step.since)]
        return {needed for file in (*files, *(upload.file for upload in self.uploads)) for needed in file.needs}

    @property
    def names(self) -> dict[str, str]:
        return self.match.names if self.match else self.inputs.said.names or {}

    @property
    def has_photos(self) -> bool:
        return bool(self.inputs.papers)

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

    def without_photos(self) -> tuple[Self, Source | None]:
        """The entry with its match file in place of its photos, and that file. This cannot be undone."""
        said, bare = self.inputs.said, self.but(undo=[], redo=[], receipts=[], left_out=[])
        if self.match is None:
            return bare.but(inputs=Inputs(said=said.but(answers=[], seats=[]))), None
        # What can be taken back stays outside the match file. So does a waiver, unless it came from an older one.
        waivers = waivers_of(self.match)
        outside = {waiver.partition(SEAL_MARK)[0] for waiver in waivers}
        inside = {"claims": {}, "waivers": [key for key in self.match.waived if key not in outside]}
        source = Source("match.json", self.match.model_copy(update=inside).to_json().encode())
        answers = [Answer(field=field, value=self.match.fields.get(field, "")) for field in self.match.corrections]
        said = said.but(answers=answers, seats=[], claims=self.match.claims, waivers=waivers)
        return bare.but(inputs=Inputs(files=[File.of(source)], said=said)), source
