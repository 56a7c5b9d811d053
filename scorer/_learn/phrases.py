"""Gathers a page's words into phrases, spelled as the games list their labels, and finds labels in them."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

import numpy as np

from scorer._learn.tracing import bounds, ends, middles
from scorer._model.photo import Array

_WORD_GAP = 1.0  # times their height, by which the words of one phrase are apart at most
_MISREAD = 0.75  # likeness of a word to the one that it was misread for
_LEAST_MISREAD, _LEAST_SPACED = 4, 3  # letters
_NUMBERS = {
    word: str(number)
    for number, words in enumerate(
        ("one first i l", "two second ii", "three third iii", "four fourth iv", "five fifth v", "six sixth vi"), 1
    )
    for word in words.split()
}
_TOKEN = re.compile(r"[0-9]+(?:st|nd|rd|th)?|[^\W\d_]+")
_POSSESSIVE = re.compile(r"['’`][sS]\b")
_STROKE = re.compile(r"^[|!\]]\W*$")  # a 1, as it is often misread


class Phrase(NamedTuple):
    tokens: Sequence[str]
    rects: Array  # of each token's word, in millimetres

    @property
    def rect(self) -> Array:
        return bounds(self.rects)

    def find(self, labels: str) -> slice | None:
        """Where the earliest of them stands, or of several there the longest."""
        found = [
            (start, -len(label))
            for label in alternatives(labels)
            for start in range(len(self.tokens))
            if self.tokens[start : start + len(label)] == label
        ]
        return slice(min(found)[0], min(found)[0] - min(found)[1]) if found else None


def alternatives(labels: str) -> list[list[str]]:
    return [label.split() for label in labels.split(",") if label]


def phrases_of(words: Sequence[tuple[str, Array]], labels: Iterable[str], exact: bool) -> list[Phrase]:
    """Unless the words are `exact`, one that is nearly a word of the labels is taken for it."""
    known = {word for some in labels for label in alternatives(some) for word in label}
    phrases = []
    for line in _lines(words):
        tokens = [(token, rect) for text, rect in _unspaced(line) for token in _tokens(text, known, exact)]
        # The headings of narrow columns run together, as in "Pile 1 Pile 2" or "A's values B's values".
        half = len(tokens) // 2
        is_pair = len(tokens) in (4, 6) and any(tokens[at][0] == tokens[half + at][0] for at in (0, half - 1))
        for some in filter(None, (tokens[:half], tokens[half:]) if is_pair else (tokens,)):
            phrases.append(Phrase([token for token, _ in some], np.array([rect for _, rect in some])))
    return phrases


def _lines(words: Sequence[tuple[str, Array]]) -> list[list[tuple[str, Array]]]:
    lines: list[list[tuple[str, Array]]] = []
    lasts = np.full((len(words), 4), -np.inf)
    lasts[:, 2:] = 0
    for text, rect in sorted(words, key=lambda word: word[1][0]):
        height = np.maximum(lasts[:, 3], rect[3])
        is_level = abs(middles(lasts)[:, 1] - middles(rect)[1]) < height / 2
        before = np.flatnonzero(is_level & (rect[0] - ends(lasts)[:, 0] < _WORD_GAP * height))
        if not len(before):
            lines.append([])
        line = before[0] if len(before) else len(lines) - 1
        lines[line].append((text, rect))
        lasts[line] = rect
    return lines


def _unspaced(line: list[tuple[str, Array]]) -> list[tuple[str, Array]]:
    """A heading may be set with spaces between its letters."""
    letters = next((i for i, (text, _) in enumerate(line) if len(text) > 1 or not text.isalpha()), len(line))
    if letters < _LEAST_SPACED:
        return line
    word = "".join(text for text, _ in line[:letters]), bounds(np.array([rect for _, rect in line[:letters]]))
    return [word, *line[letters:]]


def _tokens(text: str, known: Collection[str], exact: bool) -> Iterator[str]:
    plain = "".join(c for c in unicodedata.normalize("NFKD", _POSSESSIVE.sub("", text)) if not unicodedata.combining(c))
    for token in _TOKEN.findall(_STROKE.sub("1", plain) if not exact else plain):
        word = token.lower()
        if word[0].isdigit():
            yield word.rstrip("stndrh")
        elif word in _NUMBERS:
            yield _NUMBERS[word]
        elif len(token) == 1:
            yield token
        else:
            yield from _spelled(word, known, exact)


def _spelled(word: str, known: Collection[str], exact: bool) -> list[str]:
    singulars = (word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word))
    if found := [singular for singular in singulars if singular in known]:
        return found[:1]
    if exact or len(word) < _LEAST_MISREAD:
        return [word]
    if word[:-1] in known and word[-1] in "abil":  # the space before a letter or a 1 was lost
        return [word[:-1], _NUMBERS.get(word[-1], word[-1].upper())]
    spellings = {spelling: one for one in sorted(known) for spelling in (one, f"{one}s")}
    return [spellings[near] for near in get_close_matches(word, spellings, 1, _MISREAD)] or [word]
