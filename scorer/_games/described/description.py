"""What a game file says: its keys, their limits, and the mistakes that are reported when it is loaded."""

import hashlib
import json
import re
import tomllib
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from random import Random
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from scorer._games.described.expressions import Expression, UnworkableError, points_of
from scorer._games.findings import Common
from scorer._games.written import TOTAL
from scorer._model.field import LETTERS, WHOLE_NUMBERS
from scorer._model.words import aside, printable, tr

FORMAT = 1
MOST_LENGTH = 32 * 2**10  # characters
MOST_BOXES = 100  # for each player, without the sums
MOST_SUMS = MOST_FOULS = 20
NOT_ALLOWED, UNWORKABLE = "not-allowed", "unworkable"  # codes of findings
_MOST_RULES = 8
_SAMPLES = 12
_TAG_BYTES = 6
_KEY = re.compile(r"\w[\w-]{0,39}")
_ONLY_FOR_PEOPLE: Any = {"rules": True, "fields": {"__all__": {"hint"}}, "sums": {"__all__": {"hint"}}}


def _words(most: int) -> Any:
    return AfterValidator(lambda text: printable(" ".join(text.split()))), Field(max_length=most)


_folded = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
_Label = Annotated[str, *_words(40)]
_Hint = Annotated[str, *_words(60)]
_Sentences = Annotated[str, *_words(600)]
_Number = Annotated[int, Field(ge=WHOLE_NUMBERS[0], le=WHOLE_NUMBERS[-1])]
_Players = Annotated[int, Field(ge=1, le=len(LETTERS))]


def _as_list(allowed: Any) -> Any:
    if not isinstance(allowed, dict):
        return allowed
    ends = [allowed.get("from"), allowed.get("to")]
    if len(allowed) > len(ends) or not all(type(end) is int and end in WHOLE_NUMBERS for end in ends):
        raise ValueError(tr("give `from` and `to`, as whole numbers from -99 to 999"))
    if not (numbers := list(range(allowed["from"], allowed["to"] + 1))):
        raise ValueError(tr("`from` is larger than `to`"))
    return numbers


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, defer_build=True)


class Boxes(_Table):
    """One table of `fields`: a box for each player, or `count` of them."""

    label: _Label = ""
    hint: _Hint = ""
    kind: Annotated[Literal["number", "tick"], _folded]
    count: Annotated[int, Field(ge=1, le=MOST_BOXES)] | None = None
    allowed: Annotated[list[_Number] | None, BeforeValidator(_as_list), Field(min_length=1)] = None
    optional: bool = False

    @model_validator(mode="after")
    def _is_number(self) -> Self:
        if self.allowed and self.kind == "tick":
            raise ValueError(tr("a tick takes no `allowed`"))
        return self

    def ids(self, player: str, key: str) -> list[str]:
        return [f"{player}.{key}.{n}" for n in range(1, self.count + 1)] if self.count else [f"{player}.{key}"]


class Sum(_Table):
    label: _Label = ""
    hint: _Hint = ""
    value: str


class Foul(_Table):
    rule: Annotated[_Sentences, Field(min_length=1)]
    when: str


class Description(_Table):
    """Two are equal when they print and score the same card."""

    format: Literal[1]
    name: Annotated[str, _folded]
    title: _Label = ""
    players: Annotated[list[_Players], Field(min_length=2, max_length=2)]  # the fewest and the most
    wins: Annotated[Literal["highest", "lowest"], _folded] = "highest"
    rules: Annotated[dict[_Label, _Sentences], Field(max_length=_MOST_RULES)] = {}  # by heading
    fields: Annotated[dict[str, Boxes], Field(min_length=1, max_length=MOST_BOXES)]
    sums: Annotated[dict[str, Sum], Field(max_length=MOST_SUMS)]
    fouls: Annotated[dict[str, Foul], Field(max_length=MOST_FOULS)] = {}
    _text: str

    @classmethod
    def parse(cls, text: Any) -> Self:
        """Raises ValueError, which names the key where it can."""
        if not isinstance(text, str):
            raise ValueError(tr("it must be the text of a game file"))
        if len(text) > MOST_LENGTH:
            raise ValueError(tr("it is over the limit of {most} characters", most=MOST_LENGTH))
        text = unicodedata.normalize("NFC", re.sub("\r+\n?", "\n", text.strip("\ufeff\x1a\x00")))
        try:
            content = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            detail, _, where = str(error).partition(" (at ")
            place = re.match(r"line (\d+)", where)
            line = place[1] if place else text.rstrip().count("\n") + 1
            raise ValueError(tr("it is no valid TOML: look at line {line}", line=line) + aside(detail)) from None
        if isinstance(version := content.get("format"), int) and version > FORMAT:
            raise ValueError(tr("format: it is {version}, which needs a later release of scorer", version=version))
        description = cls.model_validate(content)
        description._text = text
        description._check_keys()
        description._check_expressions()
        return description

    def dump(self) -> str:
        """The text, because a script that sorts the keys of a match file would change the order of the sums."""
        return self._text

    @cached_property
    def fingerprint(self) -> int:
        """Printed cards carry it, so never change how it is made. A key that is added must have a default."""
        content = self.model_dump(exclude=_ONLY_FOR_PEOPLE, exclude_defaults=True)
        return int.from_bytes(hashlib.sha256("".join(json.dumps(content).split()).encode()).digest()[:_TAG_BYTES])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Description) and self.fingerprint == other.fingerprint

    def __hash__(self) -> int:
        return self.fingerprint

    @cached_property
    def expressions(self) -> dict[str, Expression]:
        """Of the sums, in order."""
        found: dict[str, Expression] = {}
        for key, own in self.sums.items():
            with _about(f"sums.{key}.value"):
                found[key] = Expression(own.value, [*self.fields, *found])
        return found

    @cached_property
    def conditions(self) -> dict[str, Expression]:
        """Of the fouls."""
        found = {}
        for key, own in self.fouls.items():
            with _about(f"fouls.{key}.when"):
                found[key] = Expression(own.when, [*self.fields, *self.sums])
        return found

    def sources(self, expression: Expression) -> set[str]:
        """The keys of all the fields and sums that go into it."""
        found = set(expression.names)
        for key, own in reversed(self.expressions.items()):
            found |= own.names if key in found else set()
        return found

    def _check_keys(self) -> None:
        with _about("name"):
            _check_key(self.name, ())
        if self.players[0] > self.players[1]:
            raise ValueError("players: " + tr("give the fewest first, and then the most"))
        if TOTAL not in self.sums:
            raise ValueError(f"sums.{TOTAL}: " + tr("it is missing, and says who wins"))
        if sum(boxes.count or 1 for boxes in self.fields.values()) > MOST_BOXES:
            raise ValueError("fields: " + tr("a player may have at most {most} boxes", most=MOST_BOXES))
        boxes, codes = ["name"], [*Common, NOT_ALLOWED, UNWORKABLE, "all"]
        for table, taken in (("fields", boxes), ("sums", boxes), ("fouls", codes)):
            for key in getattr(self, table):
                with _about(f"{table}.{key}"):
                    _check_key(key, taken)
                taken.append(key.lower())

    def _check_expressions(self) -> None:
        samples = list(self._samples())
        for key, expression in self.expressions.items():
            with _about(f"sums.{key}.value"):
                expression.check(samples)
                for values in samples:
                    try:
                        values[key] = points_of(expression.tree, values)
                    except UnworkableError as error:
                        if error.is_certain:
                            raise
                        values[key] = 0
        for key, expression in self.conditions.items():
            with _about(f"fouls.{key}.when"):
                expression.check(samples)

    def _samples(self) -> Iterator[dict[str, Any]]:
        """Made-up columns, the same each time: a blank one, one of the first numbers, and some of mixed ones."""
        chance = Random(0).random
        for sample in range(_SAMPLES):
            values = dict[str, Any]()
            for key, boxes in self.fields.items():
                usual = [1, 0] if boxes.kind == "tick" else boxes.allowed or range(1, 10)
                usual = [0] if sample == 0 else usual[:1] if sample == 1 else usual
                numbers = [usual[int(chance() * len(usual))] for _ in range(boxes.count or 1)]
                values[key] = numbers if boxes.count else numbers[0]
            yield values


def _check_key(key: str, taken: Sequence[str]) -> None:
    if not _KEY.fullmatch(key):
        raise ValueError(tr("a name has up to 40 letters, digits, _ and -"))
    if key.lower() in taken:
        raise ValueError(tr("that name is taken, so choose another"))


@contextmanager
def _about(key: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{key}: {error}") from None
