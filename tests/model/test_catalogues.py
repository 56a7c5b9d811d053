import ast
import re

import pytest

from calibration import catalogues
from scorer._model.words import speaking, tr, tr_n
from scorer._web.calls.catalogue import LANGUAGES

HOW = "see docs/design.md"


@pytest.fixture(scope="module")
def source():
    return [message for message in catalogues.extracted() if message.id]


@pytest.fixture(scope="module", params=catalogues.CATALOGUES, ids=lambda path: path.parts[-3])
def path(request):
    return request.param


@pytest.fixture(scope="module")
def messages(path):
    return [message for message in catalogues.read(path) if message.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fixed_parts(text):
    """Blanks, stray braces, flags and commands. The page finds advice for a terminal by the last two."""
    return sorted(re.findall(r"\{[^{}]*\}|[{}]|(?<!\S)--[a-z]+|`[^`]*`", text))


def test_each_language_on_the_page_has_a_catalogue():
    assert {"en", *(path.parts[-3] for path in catalogues.CATALOGUES)} == set(LANGUAGES)


def test_the_catalogue_has_the_messages_of_the_source_and_no_others(source, messages):
    assert {message.id for message in messages} == {message.id for message in source}, HOW


def test_every_message_is_translated(messages):
    assert [message.id for message in messages if message.fuzzy or not all(forms(message.string))] == [], HOW


def test_translations_keep_their_blanks_and_flags(messages):
    for message in messages:
        assert list(map(fixed_parts, forms(message.string))) == list(map(fixed_parts, forms(message.id))), message.id


def test_the_compiled_catalogue_is_up_to_date(path):
    assert path.with_suffix(".mo").read_bytes() == catalogues.compiled(catalogues.read(path)), HOW


def test_no_message_escapes_extraction(source):
    """Before Python 3.12, Babel does not look inside f-strings."""
    known = {forms(message.id)[0] for message in source}
    for file in catalogues.PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            match node:
                case ast.Call(ast.Name("tr" | "tr_n" | "tr_later"), [ast.Constant(text), *_]):
                    assert text in known, f"{file}:{node.lineno}"


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("de", ["Ana gewinnt", "1 Verstoß", "0 Verstöße"]),
        ("es", ["Gana Ana", "1 falta", "0 faltas"]),
        ("fr", ["Ana wins", "1 foul", "0 fouls"]),
    ],
)
def test_messages_come_in_the_language_spoken_or_else_in_english(language, expected):
    with speaking(language):
        assert [tr("{name} wins", name="Ana"), *(tr_n("{n} foul", "{n} fouls", n) for n in (1, 0))] == expected
