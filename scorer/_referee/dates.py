"""Undoes what a spreadsheet makes of a match's name: it saves 3-2 as 2-Mar, 03. Feb or 2026-03-02."""

import re

# How each month begins in English, German, Spanish, French, Italian, Dutch and Portuguese.
_MONTHS = (
    *("jan|jän|ene|gen", "feb|fév|fev", "mar|mär|mrz|mrt", "apr|abr|avr", "ma[yig]|mei", "jun|juin|giu"),
    *("jul|juil|lug", "aug|ago|aoû", "sep|set", "o[ck]t|ott|out", "nov", "d[eéi]c|dez"),
)
_MIDNIGHT = re.compile(r"[ t](0?0:00(:00)?|12:00(:00)? am)$")
_PART = re.compile(r"[0-9]+|[^\W\d]+")
_NAME = re.compile(r"[0-9]+-[0-9]+")  # as it was typed: 3-2 must not pass for 2-3
_YEAR_DIGITS = 4


def names_behind(date: str) -> set[str]:
    """Whether the day or the month was typed first depends on the country, so there are two. `date` is lower case."""
    parts = _PART.findall(_MIDNIGHT.sub("", date))
    if len(parts) == 3:
        del parts[0 if len(parts[0]) == _YEAR_DIGITS and parts[0].isdigit() else 2]
    numbers = [_number(part) for part in parts]
    if len(numbers) != 2 or None in numbers or _NAME.fullmatch(date):
        return set()
    return {f"{numbers[0]}-{numbers[1]}", f"{numbers[1]}-{numbers[0]}"}


def _number(part: str) -> int | None:
    if part.isdecimal():
        return int(part) if len(part) < _YEAR_DIGITS else None
    return next((number for number, start in enumerate(_MONTHS, 1) if re.match(start, part)), None)
