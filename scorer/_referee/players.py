"""Reads who played each match, from a CSV file as a spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Collection, Iterator

from scorer._io.sources import Source
from scorer._io.text import read_text
from scorer._io.typed import excerpt, name_key, tidy_names
from scorer._model.errors import InputError, UsageError
from scorer._model.field import LETTERS
from scorer._model.words import aside, listed, tr, tr_later
from scorer._referee.dates import names_behind

_MOST_BYTES = 2**20  # a thousand matches take a twentieth of this
_DELIMITERS = ",;\t|"
_NEEDED = ("match", "a", "b")
_COLUMNS = ("match", *map(str.lower, LETTERS))
_REMEDY = tr_later("Save the pairings as CSV UTF-8, with the columns match, A and B")

Pairings = dict[str, dict[str, str]]  # each player's name, by `match_key`


def match_key(name: str) -> str:
    """Equal for the ways of typing a match's name. A spreadsheet may save 3 as 3.0, and people write 03 or Match 3."""
    key = name_key(name)
    number = re.fullmatch(r"(?:match)? ?#? ?0*([0-9]+)(?:[.,]0+)?", key)
    return number[1] if number else key


def load_players(source: Source) -> Pairings:
    pairings: Pairings = {}
    for line, (match, *players) in _rows(source):
        if not any(players):
            continue
        try:
            names = tidy_names({player: name for player, name in zip(LETTERS, players) if name})
        except UsageError as error:
            cause, _, remedy = str(error).rstrip(".").partition(". ")
            cause = tr("line {line}: {cause}", line=line, cause=cause[0].lower() + cause[1:])
            raise InputError(source.name, cause, remedy) from None
        if not match:
            cause = tr("line {line} has players, and no match", line=line)
            raise InputError(source.name, cause, tr("Give its number or name"))
        if pairings.setdefault(match_key(match), names) != names:
            cause = tr(
                "line {line} gives other players for match {name} than an earlier line", line=line, name=excerpt(match)
            )
            raise InputError(source.name, cause, tr("Keep one, or call the second match {name}-2", name=match))
    return pairings


def undated(pairings: Pairings, matches: Collection[str]) -> tuple[Pairings, list[str]]:
    """With each date as the match that a spreadsheet made it from, and warnings of the dates that are unclear."""
    free = {match for match in matches if match not in pairings}
    dates = {key: free & names_behind(key) for key in pairings if key not in matches}
    found, warnings = Pairings(), []
    for key, names in pairings.items():
        if not (meant := dates.get(key)):
            found[key] = names
        elif len(meant) == 1 and sum(bool(meant & other) for other in dates.values()) == 1:
            found[min(meant)] = names
        else:
            text = tr(
                "The players file has the date {date}, and it is not clear that it stands for match {names}. "
                "Format that column as text, and type the name again.",
                date=excerpt(key),
                names=listed(sorted(meant), "or"),
            )
            warnings.append(text)
    return found, warnings


def _rows(source: Source) -> Iterator[tuple[int, list[str]]]:
    """The cells of the match and its players, below the header. The delimiter is the one that gives that header."""
    text = read_text(source, _MOST_BYTES, tr(_REMEDY)).replace("\0", "")
    delimiter = next(
        (one for one in _DELIMITERS if any(_is_header(line.split(one)) for line in text.splitlines())), None
    )
    if delimiter is None:
        raise InputError(source.name, tr("no row has the column names match, A and B"), tr(_REMEDY))
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    header: list[str] = []
    try:
        for row in reader:
            if _is_header(row):  # it comes again above each round of a long list
                header = _titles(row)
            elif header and _spills(row, header):
                cause = tr("line {line} has more cells than the header", line=reader.line_num)
                remedy = tr('Put a name that holds “{mark}” in quotes, as in "Cy{mark} Jr."', mark=delimiter)
                raise InputError(source.name, cause, remedy)
            elif header:
                cells = dict(zip(header, row))
                yield reader.line_num, [cells.get(column, "").strip() for column in _COLUMNS]
    except csv.Error as error:
        cause = tr("line {line} is no CSV", line=reader.line_num) + aside(error)
        raise InputError(source.name, cause, tr(_REMEDY)) from None


def _spills(row: list[str], header: list[str]) -> bool:
    """Delimiters at the end of a line are harmless, unless a name may have run on into a column for notes."""
    return len(row) > len(header) and any(
        map(str.strip, row[max(map(header.index, set(_COLUMNS) & set(header))) + 1 :])
    )


def _is_header(row: list[str]) -> bool:
    return set(_NEEDED) <= set(_titles(row))


def _titles(row: list[str]) -> list[str]:
    return [name_key(cell).strip('"').removeprefix("player ") for cell in row]
