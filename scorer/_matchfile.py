"""Reads match files and edition files, however an editor or a shell saved them."""

from __future__ import annotations

import json
import re
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from scorer import _registry
from scorer._errors import InputError, UsageError
from scorer._games.base import Seen
from scorer._games.setup import Setup
from scorer._games.split_fit import offers
from scorer._inputs import Source
from scorer._record import Record
from scorer._typed import choose, tidy_claims, tidy_names, tidy_values
from scorer._verdict import FORMAT

if TYPE_CHECKING:
    from scorer._games.kingdom.edition import Edition

MOST_BYTES = 4 * 2**20
MOST_NESTING = 20
_STRINGS_AND_BRACKETS = re.compile(r'"(?:[^"\\]|\\.)*+"?|[][{}]', re.DOTALL)


def _as_text(value: object) -> object:
    """A number stands for its digit, and null for a blank."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value) if type(value) is int else value


_Value = Annotated[str, BeforeValidator(_as_text)]


class _Stored(BaseModel):
    """The keys that are read. The verdict, and keys that scripts have added, are ignored."""

    model_config = ConfigDict(defer_build=True)

    format: int
    game: str
    fields: dict[str, _Value]
    sheets: list[str] | None = None
    boards: list[str] | None = None
    offers: str | None = None
    unsure: dict[str, list[_Value]] = {}
    linked: dict[str, list[str]] = {}
    confidence: dict[str, float] = {}
    corrections: dict[str, _Value] = {}
    names: dict[str, str] = {}
    claims: dict[str, int] = {}
    waived: list[str] = []
    skipped: list[str] = []
    remarks: list[str] = []
    edition: dict[str, Any] | None = None


def _no_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found and found[key] != value:
            raise ValueError(f"{key!r} is given twice, with different values")
        found[key] = value
    return found


def _load(source: Source, remedy: str) -> dict[str, Any]:
    with source.open() as file:
        data = file.read(MOST_BYTES + 1)
    try:
        if len(data) > MOST_BYTES:
            raise ValueError(f"the file is over the limit of {MOST_BYTES >> 20} MiB")
        try:
            text = data.decode(json.detect_encoding(data))
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")  # what older Windows editors save
        text = text.strip("\ufeff\x1a\x00 \t\r\n")
        if not text:
            raise ValueError("the file is empty")
        depth = 0
        for token in _STRINGS_AND_BRACKETS.finditer(text):
            if (depth := depth + (token[0] in "[{") - (token[0] in "]}")) > MOST_NESTING:
                raise ValueError(f"it is nested more than {MOST_NESTING} deep")
        content = json.loads(text, object_pairs_hook=_no_twins)
        if not isinstance(content, dict):
            raise ValueError("it holds no JSON object")
        json.dumps(content, ensure_ascii=False).encode()  # half a surrogate pair could never be written out
    except json.JSONDecodeError as error:
        cause = f"the JSON is damaged or cut off at line {error.lineno}, column {error.colno} ({error.msg})"
        raise InputError(source.name, cause, remedy) from None
    except ValueError as error:
        raise InputError(source.name, str(error), remedy) from None
    return content


def _lower_keys(content: Any) -> Any:
    if isinstance(content, list):
        return [_lower_keys(item) for item in content]
    return {k.strip().lower(): _lower_keys(v) for k, v in content.items()} if isinstance(content, dict) else content


def _cause(error: ValidationError) -> str:
    first = error.errors()[0]
    key, message = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")
    return f"{key}: {message[0].lower()}{message[1:]}" if key else message


def _edition(content: dict[str, Any], name: str, prefix: str = "") -> Edition:
    from scorer._games.kingdom.edition_file import EditionFile

    try:
        return EditionFile.model_validate(_lower_keys(content)).edition
    except ValidationError as error:
        raise InputError(name, prefix + _cause(error), "Correct it; `scorer edition` prints a valid edition") from None


def is_edition(source: Source) -> bool:
    return "map" in map(str.lower, _load(source, "Give a match file or an edition file"))


def load_edition(source: Source) -> Edition:
    return _edition(_load(source, "Correct it; `scorer edition` prints a valid edition"), source.name)


def load_match(source: Source, given: Setup) -> Record:
    remedy = "Correct the match file, or score the photos again"
    content = {key.strip().lower(): value for key, value in _load(source, remedy).items() if value is not None}
    try:
        if isinstance(content.get("format"), int) and content["format"] > FORMAT:
            raise InputError(
                source.name, f"its format is {content['format']}, and this release reads {FORMAT}", "Upgrade scorer"
            )
        stored = _Stored.model_validate(content)
        if stored.format != FORMAT:
            raise UsageError(f"format: there is no format {stored.format}")
        return _record(stored, _setup(stored, given, source.name))
    except ValidationError as error:
        raise InputError(source.name, _cause(error), remedy) from None
    except UsageError as error:
        raise InputError(source.name, str(error).rstrip("."), remedy) from None


def _setup(stored: _Stored, given: Setup, name: str) -> Setup:
    edition = _edition(stored.edition, name, "edition.") if stored.edition is not None else given.edition
    if edition and given.edition and edition.fingerprint != given.edition.fingerprint:
        raise InputError(name, f"the match was played with another edition, {edition.name!r}", "Leave out --edition")
    try:
        return Setup(given.offers or (offers.parse(stored.offers) if stored.offers else None), edition)
    except ValueError as error:
        raise UsageError(f"offers: {error}") from None


def _record(stored: _Stored, setup: Setup) -> Record:
    entry = _registry.find(stored.game)
    game = entry.game(setup)
    sheets = entry.sheets if stored.sheets is None else choose(stored.sheets, entry.sheets, "sheet")
    boards = game.boards if stored.boards is None else choose(stored.boards, game.boards, "board")
    boards = tuple(board for board in game.boards if board in boards and board[0] in sheets)
    sheets = tuple(s for s in entry.sheets if s in sheets and (not game.boards or any(b[0] == s for b in boards)))
    if not sheets:
        raise UsageError("sheets: no sheet is listed, so there is nothing to score")
    seen = Seen(sheets, boards)
    fields = tidy_values(stored.fields.items(), game)
    if unseen := [field for field, value in fields.items() if value and not seen.shows(game.fields[field])]:
        raise UsageError(f"{unseen[0]} is on a sheet or a board that the file does not list as seen")
    unsure = {
        known: [tidy_values([(field, value)], game)[known] for value in values]
        for field, values in stored.unsure.items()
        for known in choose([field], game.fields, "field")
    }
    return Record(
        entry,
        game,
        seen,
        {field: value for field, value in fields.items() if value},
        {field: values or [fields.get(field, "")] for field, values in unsure.items()},
        {
            choose([field], game.fields, "field")[0]: list(choose(others, game.fields, "field"))
            for field, others in stored.linked.items()
        },
        {field: value for field, value in stored.confidence.items() if field in game.fields and 0 <= value <= 1},
        tidy_values(stored.corrections.items(), game),
        tidy_names(stored.names),
        tidy_claims(stored.claims.items(), {}),
        tuple(stored.waived),
        tuple(stored.skipped),
        tuple(stored.remarks),
    )
