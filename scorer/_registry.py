"""The games that scorer knows. Their modules load on first use, so a run pays for one game only."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, cast

from scorer._errors import UsageError

if TYPE_CHECKING:
    from scorer._games.base import Game
    from scorer._games.setup import Setup
    from scorer._sheets.page import Kit


class Entry(NamedTuple):
    """One game. Its number and the order of its sheets are printed in the marks: never change them."""

    name: str
    number: int
    sheets: tuple[str, ...]
    rules_module: str
    layout_module: str
    layout_version: int = 1

    def game(self, setup: Setup) -> Game:
        return cast("Game", import_module(f"scorer._games.{self.rules_module}").GAME(setup))

    def kit(self) -> Kit:
        return cast("Kit", import_module(f"scorer._sheets.{self.layout_module}").KIT)


GAMES = (
    Entry("split-fit", 1, ("A", "B"), "split_fit.game", "split_fit"),
    Entry("kingdom", 2, ("map", "A", "B"), "kingdom.game", "kingdom"),
    Entry("shapes", 3, ("record",), "shapes", "shapes"),
)
GRID_GAME = GAMES[0]  # the game that a 6×6 grid without marks is taken for


def find(name: str) -> Entry:
    for entry in GAMES:
        if entry.name == name.strip().lower():
            return entry
    raise UsageError(f"There is no game {name!r}. Choose from {', '.join(e.name for e in GAMES)}.")
