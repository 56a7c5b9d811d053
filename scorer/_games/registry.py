"""The games that scorer knows."""

import json
from collections.abc import Mapping
from functools import lru_cache
from importlib import import_module
from typing import Any

from scorer._games.contract import Game, Setups
from scorer._model.errors import UsageError
from scorer._model.match import Record
from scorer._model.words import language

_FOLDERS = ("split_fit", "kingdom", "shapes")

GAMES: tuple[type[Game], ...] = tuple(import_module(f"scorer._games.{folder}.game").GAME for folder in _FOLDERS)
GRID_GAME = next(game for game in GAMES if game.boards)  # what a bare 6×6 grid is taken for
OPTIONS = {game.option.name: game.option for game in GAMES if game.option}


def find(name: str) -> type[Game]:
    for game in GAMES:
        if game.name == name.strip().lower():
            return game
    raise UsageError(f"There is no game {name!r}. Choose from {', '.join(game.name for game in GAMES)}.")


def parsed(setups: Mapping[str, Any]) -> Setups:
    """From the form that a match file holds."""
    return {name: OPTIONS[name].parse(content) for name, content in setups.items()}


def game_of(record: Record) -> Game:
    """The rules that a match is judged by."""
    option = find(record.game).option
    return _game(record.game, json.dumps(option and getattr(record, option.name)), language.get())


@lru_cache(maxsize=16)
def _game(name: str, setup_as_json: str, language: str) -> Game:
    """A game keeps its labels and the findings that it has worked out, so each language needs its own."""
    game, content = find(name), json.loads(setup_as_json)
    return game(game.option.parse(content) if game.option and content is not None else None)
