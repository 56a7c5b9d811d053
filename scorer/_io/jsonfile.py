"""Reads a JSON file, however an editor or a shell saved it."""

import json
import re
from typing import Any

from pydantic import ValidationError

from scorer._io.sources import Source
from scorer._io.text import read_text
from scorer._model.errors import InputError
from scorer._model.words import aside, tr, tr_later

MOST_BYTES = 4 * 2**20
MOST_NESTING = 20
_STRINGS_AND_BRACKETS = re.compile(r'"(?:[^"\\]|\\.)*+"?|[][{}]', re.DOTALL)
# By the type of pydantic's error, or its first word. The blanks are those of the error's context.
_FAULTS = {
    "missing": tr_later("it is missing"),
    "extra_forbidden": tr_later("there is no such key"),
    "literal_error": tr_later("it must be {values}"),
    "enum": tr_later("it must be {values}"),
    "greater_than": tr_later("it must be more than {gt}"),
    "greater_than_equal": tr_later("it must be at least {ge}"),
    "less_than_equal": tr_later("it must be at most {le}"),
    "too_short": tr_later("it has too few entries, and needs at least {min_length}"),
    "too_long": tr_later("it has too many entries, and takes at most {max_length}"),
    "string_too_short": tr_later("it is empty"),
    "string_too_long": tr_later("it is over the limit of {max_length} characters"),
    "string_type": tr_later("it must be text in quotes"),
    "int": tr_later("it must be a whole number"),
    "float": tr_later("it must be a number"),
    "bool": tr_later("it must be true or false"),
    "list": tr_later("it must be a list in square brackets"),
    "tuple": tr_later("it must be a list in square brackets"),
    "dict": tr_later("it must hold keys with their values"),
    "model": tr_later("it must hold keys with their values"),
}


def _no_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found and found[key] != value:
            raise ValueError(tr("{key} is given twice, with different values", key=repr(key)))
        found[key] = value
    return found


def load_object(source: Source, remedy: str) -> dict[str, Any]:
    return parse_object(source.name, read_text(source, MOST_BYTES, remedy), remedy)


def parse_object(name: str, text: str, remedy: str) -> dict[str, Any]:
    try:
        text = text.strip("\ufeff\x1a\x00 \t\r\n")
        if not text:
            raise ValueError(tr("the file is empty"))
        depth = 0
        for token in _STRINGS_AND_BRACKETS.finditer(text):
            if (depth := depth + (token[0] in "[{") - (token[0] in "]}")) > MOST_NESTING:
                raise ValueError(tr("it is nested more than {most} deep", most=MOST_NESTING))
        content = json.loads(text, object_pairs_hook=_no_twins)
        if not isinstance(content, dict):
            raise ValueError(tr("it holds no JSON object"))
        json.dumps(content, ensure_ascii=False).encode()  # half a surrogate pair could never be written out
    except json.JSONDecodeError as error:
        cause = tr(
            "the JSON is damaged or cut off at line {line}, column {column}", line=error.lineno, column=error.colno
        )
        raise InputError(name, cause + aside(error.msg), remedy) from None
    except UnicodeError as error:
        raise InputError(name, tr("this is not a text file") + aside(error), remedy) from None
    except ValueError as error:
        raise InputError(name, str(error), remedy) from None
    return content


def cause_of(error: ValueError) -> str:
    """The first fault that a validator found, with its key."""
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors()[0]
    key, context = ".".join(map(str, first["loc"])), first.get("ctx", {})
    if first["type"] == "value_error":
        message = str(context["error"])
    elif fault := _FAULTS.get(first["type"]) or _FAULTS.get(first["type"].partition("_")[0]):
        message = tr(fault, values=str(context.get("expected")).replace(" or ", tr(" or ")), **context)
    else:
        message = tr("it is not valid") + aside(first["msg"])
    return f"{key}: {message[0].lower()}{message[1:]}" if key else message
