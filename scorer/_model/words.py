"""What players read goes through `tr`, as whole sentences with named blanks, so that it can be translated."""

import gettext
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from scorer._model.field import CARD, LETTERS

LANGUAGES = ("en", "de", "es")

language: ContextVar[str] = ContextVar("language", default="en")


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = language.set(code)
    try:
        yield
    finally:
        language.reset(token)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    return gettext.translation("scorer", Path(__file__).with_name("locale"), [code], fallback=True)


def tr(message: str, /, **blanks: object) -> str:
    return _catalogue(language.get()).gettext(message).format(**blanks)


def translated(text: str) -> str:
    """As `tr`, for text from a file, which has no blanks."""
    return text and _catalogue(language.get()).gettext(text)


def tr_n(singular: str, plural: str, n: int, /, **blanks: object) -> str:
    """`n` chooses the form, and fills the blank `{n}`."""
    return _catalogue(language.get()).ngettext(singular, plural, n).format(n=n, **blanks)


def tr_later(message: str) -> str:
    """Puts a constant into the catalogue. Pass it to `tr` where it is shown."""
    return message


def aside(detail: object) -> str:
    """What a library says about an error, to add in brackets. It speaks only English, so other readers get none."""
    return f" ({detail})" if language.get() == "en" else ""


def who(player: str) -> str:
    """A player in a sentence. `named` fills in the name, so that a name is never mistaken for a row."""
    return f"<{player}>"


def named(text: str, names: Mapping[str, str]) -> str:
    return re.sub(f"<({'|'.join(LETTERS)})>", lambda found: names.get(found[1], found[1]), text)


def sheet_name(sheet: str) -> str:
    if sheet in LETTERS:
        return tr("{player}'s sheet", player=who(sheet))
    return tr("the card") if sheet == CARD else tr("the {sheet} sheet", sheet=tr(sheet))


def role_name(role: str) -> str:
    """A sheet or a board, in a sentence."""
    player, _, game = role.partition(".g")
    return tr("{player}'s game {game}", player=who(player), game=game) if game else sheet_name(role)


def listed(items: Sequence[str], last: str = "and") -> str:
    if len(items) < 2:
        return "".join(items)
    parts = {"others": ", ".join(items[:-1]), "last": items[-1]}
    return tr("{others} and {last}", **parts) if last == "and" else tr("{others} or {last}", **parts)


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def printable(text: str) -> str:
    """Text from outside, without the characters that could steer a terminal or start a line."""
    return "".join(
        "\ufffd" if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") or "\u202a" <= c <= "\u202e" else c
        for c in text
    )
