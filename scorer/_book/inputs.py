"""All that goes into a ruling, as plain data: the files, and what people said. The book stores these models."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field

from scorer import _pipeline
from scorer._games import registry
from scorer._io.options import Options
from scorer._io.sources import Source, page_name
from scorer._locate.located import SheetLabel
from scorer._model.match import FoulPolicy
from scorer._model.words import printable
from scorer._recognise.views import Scan


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A changed copy. It is validated, so that nothing is saved that cannot be loaded."""
        return self.model_validate(dict(self) | changes)


class Said(Stored):
    """What people said about a match. None leaves it to the sheets, or to the match file."""

    fixes: dict[str, str] = {}
    names: dict[str, str] | None = None
    claims: dict[str, int] = {}
    waivers: list[str] = []
    fouls: FoulPolicy | None = None
    final: bool | None = None
    offers: str | None = None
    edition: dict[str, Any] | None = None
    boards: list[str] | None = None
    swap: bool = False

    def options(self, **more: Any) -> Options:
        """`more` sets what is not stored with a match, such as `kits`."""
        setups = {
            name: option.parse(given) for name, option in registry.OPTIONS.items() if (given := getattr(self, name))
        }
        options = Options(
            setups=setups,
            boards=self.boards,
            swap=self.swap,
            fixes=list(self.fixes.items()),
            names=self.names,
            claims=list(self.claims.items()),
            waivers=self.waivers,
            fouls=self.fouls,
            final=self.final,
        )
        return replace(options, **more)


class Part(Stored):
    """The sheets on one page of a file that say the same about themselves. One match gets all of them, or none."""

    page: int  # among the pages that show a sheet, from 1
    game: str
    numbered: bool = False  # with no `number`, that could not be read
    run: int | None = None
    number: int | None = None


def parts_of(scan: Scan) -> list[Part]:
    """The part that each view is in."""
    photos = list(dict.fromkeys(view.photo for view in scan.views))
    parts = []
    for view in scan.views:
        page, label = photos.index(view.photo) + 1, view.label
        if isinstance(label, SheetLabel):
            parts.append(Part(page=page, game=label.game, numbered=label.numbered, run=label.run, number=label.match))
        else:
            parts.append(Part(page=page, game=registry.GRID_GAME.name))
    return parts


def content_id(file_id: str) -> str:
    """The pages of a scan share its content."""
    return file_id.partition("#")[0]


class File(Stored):
    """A photo, a scan, one page of a scan or a match file, as one match uses it."""

    id: str  # the SHA-256 of its content; for one page of a scan, with #7 after it
    name: str  # for people only
    others: list[Part] = []  # what it shows of other matches

    @classmethod
    def of(cls, source: Source) -> Self:
        with source.open() as file:
            digest = hashlib.file_digest(file, "sha256")  # type: ignore[call-overload]
        return cls(id=digest.hexdigest(), name=printable(source.name))

    def at_page(self, page: int) -> Self:
        return self.but(id=f"{self.id}#{page}")

    @property
    def page(self) -> int | None:
        return int(self.id.partition("#")[2] or 0) or None

    @property
    def title(self) -> str:
        return page_name(self.name, self.page)

    def own(self, scan: Scan) -> Scan:
        """The scan without the sheets of other matches."""
        if not self.others:
            return scan
        return Scan(scan.name, [view for view, part in zip(scan.views, parts_of(scan)) if part not in self.others])


class Filling(Stored):
    """What one sheet or bare grid surely shows. It is enough to know the paper again, and small."""

    sheet: str  # empty for a bare grid
    marks: dict[str, str] = Field(default_factory=dict)
    unclear: list[str] = Field(default_factory=list)  # all other fields are blank


class Shot(Stored):
    """A part of a file, with what is written on its sheets."""

    file: str  # its id
    part: Part
    fillings: list[Filling] = Field(default_factory=list)
    is_match_file: bool = False


class Inputs(Stored):
    files: list[File] = []
    since: list[File] = []  # the same match, earlier
    said: Said = Said()

    def saying(self, **changes: Any) -> Self:
        return self.but(said=self.said.but(**changes))

    def rule(self, scan: Callable[[File], Scan], **more: Any) -> _pipeline.Scored:
        """`scan` reads a file, or remembers what it read. `more` is as for `Said.options`."""

        def scans(files: Sequence[File]) -> list[Scan]:
            return [file.own(scan(file)) for file in files]

        return _pipeline.rule(scans(self.files), self.said.options(**more), scans(self.since))
