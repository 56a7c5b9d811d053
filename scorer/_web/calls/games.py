"""The games and their rules, as the first screen shows them."""

import html
import re

from scorer._games import registry
from scorer._games.contract import Game
from scorer._model.words import translated
from scorer._web.calls.desk import Desk, Json


def overview(desk: Desk) -> Json:
    return {"games": with_rules()}


def with_rules() -> list[Json]:
    """In the words of the printed rules. The first of them is the goal."""
    return [_with_rules(game()) for game in registry.every()]


def _with_rules(game: Game) -> Json:
    rules = [
        {"title": title, "paragraphs": list(map(_plain, paragraphs))}
        for title, paragraphs in game.kit.rules(game.setup)
    ]
    return {"name": game.name, "title": translated(game.title), "rules": rules}


def _plain(markup: str) -> str:
    return html.unescape(re.sub(r"<[^>]*>", "", markup.replace("<br/>", " ")))
