"""Reads an areas file, and writes a proposal as one to complete. docs/your-own.md describes the format."""

import json
from collections.abc import Sequence
from itertools import count
from typing import Annotated, Any

import pydantic

from scorer._io.jsonfile import cause_of, load_object
from scorer._io.sources import Source
from scorer._io.typed import excerpt
from scorer._learn.outline import Outline
from scorer._learn.proposal import Proposal
from scorer._learn.tracing import bounds
from scorer._model.errors import InputError
from scorer._model.photo import Photo

_REMEDY = "Correct it; docs/your-own.md shows an areas file"
_OVERHANG = 0.02  # of the page; a rough rectangle may reach past its edge
_MOST_FIELDS = 1000  # of one area

_Start = Annotated[float, pydantic.Field(ge=-_OVERHANG, lt=1)]
_Extent = Annotated[float, pydantic.Field(gt=0, le=1 + 2 * _OVERHANG)]


class _Group(pydantic.BaseModel):
    id: str | None = None
    fields: list[str | None] = pydantic.Field(default=[], max_length=_MOST_FIELDS)  # None for a box that is not read
    rect: tuple[_Start, _Start, _Extent, _Extent]

    @property
    def name(self) -> str:
        ids = [field for field in self.fields if field]
        return self.id or " to ".join(dict.fromkeys(ids[:1] + ids[-1:]))

    @pydantic.model_validator(mode="after")
    def _on_the_page(self) -> "_Group":
        x, y, width, height = self.rect
        if max(x + width, y + height) > 1 + _OVERHANG:
            raise ValueError("it runs off the page; a rect is x, y, width and height, as fractions")
        return self


class _Area(_Group):
    @pydantic.model_validator(mode="after")
    def _is_named(self) -> "_Area":
        if not self.name:
            raise ValueError('it needs an "id", or its "fields"')
        return self


class Page(pydantic.BaseModel):
    sheet: str | None  # None for a page that is not scored
    areas: list[_Area] = []
    unnamed: list[_Group] = []  # of a proposal; one that has been given a name is an area

    @property
    def named(self) -> list[_Group]:
        return [group for group in (*self.areas, *self.unnamed) if group.name]

    @pydantic.model_validator(mode="after")
    def _each_once(self) -> "Page":
        names = [area.name for area in self.named]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"the area {excerpt(twice[0])} is given twice")
        if names and self.sheet is None and not self.areas:
            raise ValueError('it has areas, so say which "sheet" it is')
        return self

    def outline(self, photo: Photo) -> Outline:
        listed = {area.name: [field or "" for field in area.fields] for area in self.named if area.fields}
        return Outline(photo, self.sheet or "", {area.name: area.rect for area in self.named}, listed)


class _AreasFile(pydantic.BaseModel):
    pages: list[Page]


def load_areas(source: Source) -> list[Page]:
    content = load_object(source, _REMEDY)
    try:
        pages = _AreasFile.model_validate(content).pages
    except pydantic.ValidationError as error:
        raise InputError(
            source.name, cause_of(error) + _whereabouts(content, error.errors()[0]["loc"]), _REMEDY
        ) from None
    if all(page.sheet is None for page in pages):
        raise InputError(source.name, "it names no sheet", _REMEDY)
    return pages


def _whereabouts(content: Any, path: tuple[Any, ...]) -> str:
    """The page and the area, as a person counts and names them."""
    if len(path) < 2:
        return ""
    area = content["pages"][path[1]][path[2]][path[3]] if len(path) > 3 else None
    name = isinstance(area, dict) and (area.get("id") or area.get("fields"))
    return f" (page {path[1] + 1}" + (f", area {excerpt(str(name))})" if name else ")")


def dump_areas(proposals: Sequence[Proposal]) -> bytes:
    """With one area a line. The unnamed groups are numbered as on the check picture."""
    numbers, pages = count(1), []
    for proposal in proposals:
        _, _, rects, listed = proposal.outline
        areas = [({"fields": listed[id]} if id in listed else {"id": id}) | {"rect": rects[id]} for id in rects]
        unnamed = [
            {"id": "", "group": next(numbers), "boxes": len(boxes), "rect": proposal.blank.fractions(bounds(boxes))}
            for boxes in proposal.unnamed
        ]
        lacking = {area.id: len(area.fields) for area in proposal.missing}
        head = json.dumps({"blank": proposal.blank.photo.name, "sheet": proposal.page, "missing": lacking})
        pages.append(f'  {head[:-1]},\n   "areas": {_lines(areas)},\n   "unnamed": {_lines(unnamed)}}}')
    return ('{"pages": [\n' + ",\n".join(pages) + "]}\n").encode()


def _lines(entries: Sequence[object]) -> str:
    return "[" + ",".join(f"\n    {json.dumps(entry)}" for entry in entries) + "]"
