"""Reads and writes a learned kit: a zip of one JSON file and raw pictures. docs/reference.md describes the format."""

import hashlib
import io
import json
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

import numpy as np
import pydantic

from scorer._games import registry
from scorer._games.areas import check_fields
from scorer._games.contract import Game
from scorer._io.jsonfile import cause_of, parse_object
from scorer._io.sources import Source
from scorer._model.errors import InputError, UsageError
from scorer._model.field import LETTERS, PLAYER_PAGE
from scorer._model.match import Record
from scorer._model.page import Place
from scorer._model.photo import Array
from scorer._model.words import aside, tr, tr_later

FORMAT = 1
PPM = 4  # pixels a millimetre in a kit's pictures; it is part of the format
MOST_BYTES = 16 * 2**20
MOST_PAGES = 4
LEAST_SIDE, MOST_SIDE = 240, 2000  # pixels
LEAST_FIELD_MM = 2
_MOST_INDEX_BYTES = 2**18
_INDEX = "kit.json"
_REMEDY = tr_later("Copy it again, or learn the kit again")


@dataclass(frozen=True, eq=False)
class LearnedPage:
    sheet: str  # a sheet of the game, or PLAYER_PAGE, whose places have A's ids
    places: Sequence[Place]
    picture: Array  # the blank page, straight and evenly lit: 255 is paper


class LearnedKit(NamedTuple):
    source: Source  # its file, in memory
    game: Game  # with the kit's setup
    pages: Sequence[LearnedPage]
    id: str  # the SHA-256 of its file


_Side = Annotated[int, pydantic.Field(ge=LEAST_SIDE, le=MOST_SIDE, multiple_of=PPM)]
_Length = Annotated[float, pydantic.Field(ge=0, le=MOST_SIDE / PPM)]


class _Page(pydantic.BaseModel, defer_build=True):
    sheet: str
    pixels: tuple[_Side, _Side]
    fields: dict[str, tuple[_Length, _Length, _Length, _Length]]


class _Index(pydantic.BaseModel, defer_build=True):
    format: Annotated[int, pydantic.Field(ge=1)]
    game: str
    setup: Any = None
    is_described: bool = False  # the setup is the text of a game file
    pages: Annotated[list[_Page], pydantic.Field(min_length=1, max_length=MOST_PAGES)]


def sheet_of(page: str) -> str:
    """The game's sheet that a page is read as. Its second copy becomes B's later."""
    return LETTERS[0] if page == PLAYER_PAGE else page


def _picture_name(number: int) -> str:
    return f"page{number}.grey"


def dump_kit(game: Game, pages: Sequence[LearnedPage]) -> bytes:
    index = {
        "format": FORMAT,
        "game": game.name,
        "setup": game.option.dump(game.setup) if game.option and game.setup else None,
        **({"is_described": True} if isinstance(game, registry.DESCRIBED) else {}),
        "pages": [
            {
                "sheet": page.sheet,
                "pixels": page.picture.shape[::-1],
                "fields": {place.id: [round(float(length), 2) for length in place.rect] for place in page.places},
            }
            for page in pages
        ],
    }
    members = {_INDEX: json.dumps(index).encode()}
    members |= {_picture_name(number): page.picture.tobytes() for number, page in enumerate(pages, 1)}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in members.items():  # without today's date, so that the same blanks give the same file
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def load_kit(source: Source) -> LearnedKit:
    with source.open() as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        cause = tr("the file is over the limit of {most} MiB for a kit", most=MOST_BYTES >> 20)
        raise InputError(source.name, cause, tr(_REMEDY))
    try:
        index = _index(source.name, _member(source.name, data, _INDEX, _MOST_INDEX_BYTES).decode())
        option = (registry.DESCRIBED if index.is_described else registry.find(index.game)).option
        setup = {option.name: index.setup} if option else {}
        game = registry.game_of(Record(game=index.game, sheets=[], fields={}, **setup))
        pages = []
        for number, page in enumerate(index.pages, 1):
            width, height = page.pixels
            pixels = _member(source.name, data, _picture_name(number), width * height)
            picture = np.frombuffer(pixels, np.uint8).reshape(height, width)
            pages.append(LearnedPage(page.sheet, _places(game, page), picture))
    except (ValueError, UsageError) as error:
        detail = cause_of(error) if isinstance(error, ValueError) else str(error)
        raise InputError(source.name, tr("the kit is damaged") + aside(detail), tr(_REMEDY)) from None
    return LearnedKit(Source(source.name, data), game, pages, hashlib.sha256(data).hexdigest())


def _member(kit: str, data: bytes, name: str, most_bytes: int) -> bytes:
    """Unpacks no more than `most_bytes`, whatever the zip says of its size."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open(name) as member:
            # Python unpacks the other methods without a bound.
            bounded = archive.getinfo(name).compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
            content = member.read(most_bytes + 1) if bounded else None
    except Exception:  # zipfile raises many types, and each means the same to the user
        raise InputError(kit, tr("the file is no learned kit, or it is damaged or cut off"), tr(_REMEDY)) from None
    if content is None or len(content) > most_bytes:
        raise ValueError(f"{name} is too large, or packed in an unknown way")
    return content


def _index(kit: str, text: str) -> _Index:
    content = parse_object(kit, text, tr(_REMEDY))
    if isinstance(version := content.get("format"), int) and version > FORMAT:
        raise InputError(kit, tr("the kit was learned by a later release of scorer"), tr("Upgrade scorer"))
    return _Index.model_validate(content)


def _places(game: Game, page: _Page) -> list[Place]:
    check_fields(game, sheet_of(page.sheet), page.fields)
    width, height = (side / PPM for side in page.pixels)
    for field, (x, y, w, h) in page.fields.items():
        if x + w > width or y + h > height or max(w, h) < LEAST_FIELD_MM:
            raise ValueError(f"{field} is off the page, or too small")
    return [Place(field, game.fields[field].kind, rect) for field, rect in page.fields.items()]
