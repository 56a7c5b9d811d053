"""Reads a JSON file, however an editor or a shell saved it."""

import json
import re
from typing import Any

from pydantic import ValidationError

from scorer._io.sources import Source
from scorer._io.text import read_text
from scorer._model.errors import InputError
from scorer._model.words import tr

MOST_BYTES = 4 * 2**20
MOST_NESTING = 20
_STRINGS_AND_BRACKETS = re.compile(r'"(?:[^"\\]|\\.)*+"?|[][{}]', re.DOTALL)


def _no_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found and found[key] != value:
            raise ValueError(f"{key!r} is given twice, with different values")
        found[key] = value
    return found


def load_object(source: Source, remedy: str) -> dict[str, Any]:
    return parse_object(source.name, read_text(source, MOST_BYTES, remedy), remedy)


def parse_object(name: str, text: str, remedy: str) -> dict[str, Any]:
    try:
        text = text.strip("\ufeff\x1a\x00 \t\r\n")
        if not text:
            raise ValueError("the file is empty")
        depth = 0
        for token in _STRINGS_AND_BRACKETS.finditer(text):
            if (depth := depth + (token[0] in "[{") - (token[0] in "]}")) > MOST_NESTING:
                raise ValueError(f"it is nested more than {MOST_NESTING} deep")
        content = json.loads(text, object_pairs_hook=_no_twins)
        if not isinstance(content, dict):
            raise ValueError(tr("it holds no JSON object"))
        json.dumps(content, ensure_ascii=False).encode()  # half a surrogate pair could never be written out
    except json.JSONDecodeError as error:
        cause = tr(
            "the JSON is damaged or cut off at line {line}, column {column} ({detail})",
            line=error.lineno,
            column=error.colno,
            detail=error.msg,
        )
        raise InputError(name, cause, remedy) from None
    except ValueError as error:
        raise InputError(name, str(error), remedy) from None
    return content


def cause_of(error: ValueError) -> str:
    """The first fault that a validator found, with its key."""
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors()[0]
    key, message = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")
    return f"{key}: {message[0].lower()}{message[1:]}" if key else message
