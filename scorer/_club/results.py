"""An evening's results for programs and spreadsheets. Each match is fetched from the book as it is written."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scorer._book.book import Book
from scorer._book.entry import Entry
from scorer._book.standings import Result, standings
from scorer._club.arrivals import Unplaced
from scorer._games.pair import PLAYERS
from scorer._model.errors import ScorerError
from scorer._model.match import EXIT_CODES, Match

FORMAT = 1  # of the JSON
_STARTS_OF_FORMULAS = ("=", "+", "-", "@")


class Evening(NamedTuple):
    book: Book
    results: list[Result]
    files: dict[str, list[str]]  # by the name of their match
    unplaced: list[Unplaced]

    def matches(self, results: Iterable[Result] | None = None) -> Iterator[tuple[Entry, Match]]:
        for result in self.results if results is None else results:
            if (entry := self.book.get(result.id)) and entry.match:
                yield entry, entry.match

    def photos(self, entry: Entry) -> list[str]:
        """Where a person finds a match's sheets: in a scan, by the page."""
        pages = [file for file in entry.inputs.files if file.page]
        whole = [name for name in self.files[entry.name] if all(page.name != name for page in pages)]
        return [*whole, *(page.title for page in pages)]

    @property
    def exit_code(self) -> int:
        if not self.results:
            return ScorerError.exit_code
        return max(EXIT_CODES["check" if self.unplaced else str(result.status)] for result in self.results)


def json_lines(evening: Evening) -> Iterator[str]:
    """One JSON object, with a line for each match."""
    yield f'{{"format": {FORMAT}, "matches": ['
    for place, (entry, match) in enumerate(evening.matches()):
        line = {"name": entry.name, "files": evening.files[entry.name], "match": match.model_dump(mode="json")}
        yield ("," if place else " ") + json.dumps(line)
    yield f'], "unplaced": {json.dumps([one._asdict() for one in evening.unplaced], indent=1)},'
    yield f'"standings": {json.dumps([row._asdict() for row in standings(evening.results)], indent=1)}}}'


def as_csv(results: Iterable[Result]) -> bytes:
    """Excel takes a file for UTF-8 only with a byte order mark, which other readers are spared when they can be."""
    writer = csv.writer(text := io.StringIO())
    writer.writerow(["name", "game", *PLAYERS, *(f"total {player}" for player in PLAYERS), "winner", "status"])
    for result in results:
        names = [_as_text(result.names.get(player, "")) for player in PLAYERS]
        totals = [result.totals.get(player) for player in PLAYERS]
        writer.writerow([_as_text(result.name), result.game, *names, *totals, result.winner, result.status])
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def _as_text(cell: str) -> str:
    return f"'{cell}" if cell.lstrip().startswith(_STARTS_OF_FORMULAS) else cell
