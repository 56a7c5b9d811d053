"""The games that scorer knows."""

import json
from collections.abc import Mapping
from functools import lru_cache
from importlib import import_module
from typing import Any

from scorer._games import shipped
from scorer._games.contract import Game, Setups
from scorer._model.errors import UsageError
from scorer._model.match import Record
from scorer._model.words import language, tr

_FOLDERS = ("split_fit", "kingdom", "shapes", "described")

PRINTED: tuple[type[Game], ...] = tuple(import_module(f"scorer._games.{folder}.game").GAME for folder in _FOLDERS)
GAMES, DESCRIBED = PRINTED[:-1], PRINTED[-1]  # those in code, and what all games from files have in common
GRID_GAME = next(game for game in GAMES if game.boards)  # what a bare 6×6 grid is taken for
OPTIONS = {game.option.name: game.option for game in GAMES if game.option}
NAMES = (*(game.name for game in GAMES), *shipped.NAMES)


def find(name: str) -> type[Game]:
    """A game in code, or a shipped game file."""
    if (known := name.strip().lower()) not in NAMES:
        blanks = {"name": repr(name), "names": ", ".join(NAMES)}
        raise UsageError(tr("There is no game {name}. Choose from {names}, or give a game file.", **blanks))
    return described(shipped.text(known)) if known in shipped.NAMES else kind_of(known)


def every() -> list[type[Game]]:
    return list(map(find, NAMES))


def kind_of(name: str) -> type[Game]:
    """For a name that sheets or a book give. Of a game from a file, it tells only what all such games share."""
    return next((game for game in GAMES if game.name == name), DESCRIBED)


def described(text: str) -> type[Game]:
    """From the text of a game file. Raises ValueError with the key and the cause."""
    assert DESCRIBED.option
    game = DESCRIBED.of(DESCRIBED.option.parse(text))
    if kind_of(game.name) is not DESCRIBED:
        raise ValueError("name: " + tr("that name is taken, so choose another"))
    return game


def parsed(setups: Mapping[str, Any]) -> Setups:
    """From the form that a match file holds."""
    return {name: OPTIONS[name].parse(content) for name, content in setups.items()}


def game_of(record: Record) -> Game:
    """The rules that a match is judged by."""
    game = described(record.description) if record.description else find(record.game)
    return _game(game, json.dumps(game.option and getattr(record, game.option.name)), language.get())


@lru_cache(maxsize=16)
def _game(game: type[Game], setup_as_json: str, language: str) -> Game:
    """A game keeps its labels and the findings that it has worked out, so each language needs its own."""
    content = json.loads(setup_as_json)
    return game(game.option.parse(content) if game.option and content is not None else None)
