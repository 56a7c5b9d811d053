"""Chooses a font for each character. What users write can be in any script."""

import unicodedata
from functools import cache
from itertools import groupby

import fontpkg_fira_sans
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont

_REGULAR, _BOLD = "FiraSans-Regular", "FiraSans-ExtraBold"  # embedded; they have Latin, Greek and Cyrillic
# PDF readers bring these themselves. Each stands with the encoding of the characters that it has.
_EAST_ASIAN = {
    "HeiseiKakuGo-W5": "shift_jis",
    "STSong-Light": "gbk",
    "HYGothic-Medium": "cp949",
}
_LEFT_OUT = "…"  # stands for characters that no font has, where a font would draw boxes


def family() -> str:
    """The name of the regular font, with which `<b>` works in prose."""
    return _embedded()[False].fontName


def runs(text: str, bold: bool) -> list[tuple[str, str]]:
    """The text in pieces, each with the name of a font that has its characters."""
    own = _embedded()[bold]
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    foreign = [character for character in text if ord(character) not in own.face.charToGlyph]
    # Chinese and Japanese share characters but draw them differently, so one font takes as many as it can.
    others = sorted(_EAST_ASIAN, key=lambda name: -sum(_has(name, character) for character in foreign))

    def font_of(character: str) -> str | None:
        if character not in foreign:
            return own.fontName
        return next((_east_asian(name) for name in others if _has(name, character)), None)

    return [(font, "".join(piece)) if font else (own.fontName, _LEFT_OUT) for font, piece in groupby(text, font_of)]


def marked_up(prose: str) -> str:
    """With a font named for the characters that the family lacks."""
    pieces = runs(prose, bold=False)
    return "".join(words if font == _REGULAR else f'<font name="{font}">{words}</font>' for font, words in pieces)


def _has(font: str, character: str) -> bool:
    return character.isprintable() and bool(character.encode(_EAST_ASIAN[font], "ignore"))


@cache
def _embedded() -> tuple[TTFont, TTFont]:
    regular, bold = (TTFont(name, fontpkg_fira_sans.ROOT / "files" / f"{name}.ttf") for name in (_REGULAR, _BOLD))
    pdfmetrics.registerFont(regular)
    pdfmetrics.registerFont(bold)
    pdfmetrics.registerFontFamily(_REGULAR, normal=_REGULAR, bold=_BOLD)
    return regular, bold


@cache
def _east_asian(name: str) -> str:
    pdfmetrics.registerFont(UnicodeCIDFont(name))
    return name
