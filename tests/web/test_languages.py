"""A refusal on the page is wholly in the reader's language."""

import json
import re

import pytest

from scorer._games import shipped
from scorer._games.kingdom.house import HOUSE
from scorer._model import words
from tests.helpers import stored
from tests.web.helpers import receipt

MATCH, EDITION, GAME = stored("split-fit"), HOUSE.content(), shipped.text("mini-golf")
FILES = [
    '{"fields": ',
    '{"fields": 1, "fields": 2}',
    *map(
        json.dumps,
        [
            MATCH | {"format": 0},
            MATCH | {"game": "chess"},
            MATCH | {"game": 3},
            MATCH | {"fouls": "no"},
            MATCH | {"sheets": ["C"]},
            MATCH | {"sheets": ["A"]},
            MATCH | {"names": {"C": "Cy"}},
            MATCH | {"fields": {"A.g1.Z9": "1"}},
            MATCH | {"fields": {"A.g1.A1": "77"}},
            MATCH | {"fields": []},
            {"format": 1, "fields": {}},
            EDITION | {"map": ["g", "w"]},
            EDITION | {"horse_bonus": 99},
            EDITION | {"dragons": 1},
        ],
    ),
]
# The keys, ids and values of the files, which are the same in every language.
NO_WORDS = re.compile(r"^[\w.-]+: |'[^']*'|[\w.]*[.\d][\w.]*|\b(split-fit|kingdom|shapes|yatzy|mini-golf|rounds)\b")


class Capitals:
    """A language that has every message, and in which English stands out by its small letters."""

    def gettext(self, message):
        return re.sub(r"\{\w+\}|[^{]+", lambda part: part[0] if part[0][0] == "{" else part[0].upper(), message)

    def ngettext(self, singular, plural, n):
        return self.gettext(plural)


@pytest.fixture
def in_capitals(monkeypatch):
    monkeypatch.setattr(words, "_catalogue", lambda code: Capitals())


def english_in(text):
    return re.findall(r"\b[A-Za-z][a-z]{2,}\b", NO_WORDS.sub("", text))


@pytest.mark.parametrize("content", FILES, ids=range(len(FILES)))
def test_a_wrong_file_is_refused_in_one_language(phone, in_capitals, content):
    phone("upload", content.encode(), name="1.json")
    outcome, text = receipt(phone("read", language="de"))
    assert (outcome, english_in(text)) == ("refused", [])


@pytest.mark.parametrize(("old", "new"), [("format = 1", "format"), ('"number"', '"word"'), ("players", "people")])
def test_so_is_a_wrong_game_file(phone, in_capitals, old, new):
    outcome, text = receipt(phone("upload", GAME.replace(old, new, 1).encode(), name="1.toml", language="de"))
    assert (outcome, english_in(text)) == ("refused", [])


@pytest.mark.parametrize("content", ['match,A,B\n1,"Ada,Bo\n2,Cy,Di\n', "match,A,B\n1,Ada,Ada"])
def test_and_a_wrong_players_file(phone, in_capitals, content):
    answer = phone.referee.call("night_players", {"evening": "1", "name": "1.csv", "language": "de"}, content.encode())
    assert english_in(answer["refused"]) == []
