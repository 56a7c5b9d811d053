"""Results and standings for programs and spreadsheets."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from scorer._games.contract import Game
from scorer._model.field import LETTERS
from scorer._referee.evening import Listing
from scorer._referee.loose import Reason
from scorer._referee.standings import Result, Row, by_game, standings, waiting

FORMAT = 1  # of the JSON
_STARTS_OF_FORMULAS = ("=", "+", "-", "@")


def json_lines(listing: Listing, worded: Callable[[Reason], str]) -> Iterator[str]:
    """One JSON object, with a line for each match."""
    yield f'{{"format": {FORMAT}, "evening": {json.dumps(listing.evening)}, "matches": ['
    for place, (result, entry, match) in enumerate(listing.matches()):
        line = {"name": result.name, "files": listing.names(entry), "match": match.model_dump(mode="json")}
        yield ("," if place else " ") + json.dumps(line)
    unplaced = [{"file": file, "reason": worded(reason)} for file, reason, _ in listing.unplaced]
    yield "]," + json.dumps({"unplaced": unplaced} | standings_json(listing.results), indent=1).removeprefix("{")


def standings_json(results: Sequence[Result]) -> dict[str, Any]:
    return {
        "standings": [row._asdict() for row in standings(results)],
        "by_game": {game: [row._asdict() for row in rows] for game, rows in by_game(results).items()},
        "waiting": [{"name": one.name, "evening": one.evening, "reason": why} for one, why in waiting(results)],
    }


def matches_csv(results: Sequence[Result]) -> bytes:
    last = max([*Game.players, *(player for result in results for player in result.players)])
    players = LETTERS[: LETTERS.index(last) + 1]
    header = ["name", "game", *players, *(f"total {player}" for player in players), "winner", "status"]
    rows = (
        [one.name, one.game, *map(one.names.get, players), *map(one.totals.get, players), one.winner, one.status]
        for one in results
    )
    return _csv([header, *rows])


def standings_csv(results: Sequence[Result]) -> bytes:
    return _csv([["game", *Row._fields], *([game, *row] for game, rows in by_game(results).items() for row in rows)])


def _csv(rows: Iterable[Sequence[object]]) -> bytes:
    """Excel takes a file for UTF-8 only with a byte order mark, which other readers are spared when they can be."""
    csv.writer(text := io.StringIO()).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_STARTS_OF_FORMULAS) else cell
