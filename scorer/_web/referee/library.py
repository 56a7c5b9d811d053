"""All the matches in the book, and what they add up to."""

from scorer._book.standings import lookalikes, series, standings
from scorer._games import registry
from scorer._model.match import DEFAULT_FOULS
from scorer._web.referee.desk import Desk, Json, MatchId


def overview(desk: Desk) -> Json:
    """The latest first. A match with neither a sheet nor a name is not worth listing."""
    results = desk.book.results()
    return {
        "games": {
            game.name: {"title": game.title, "setup": game.option and game.option.name} for game in registry.GAMES
        },
        "fouls": DEFAULT_FOULS,
        "matches": [result.model_dump(mode="json") for result in reversed(results) if result.game or result.names],
        "standings": [row._asdict() for row in standings(results)],
        "warnings": lookalikes(results),
        "series": [
            {"game": one.game, "wins": list(one.wins.items()), "winner": one.winner}
            for one in reversed(series(results))
            if one.is_rematch
        ],
        "kits": [{"id": kit_id, "name": source.name} for kit_id, source in desk.book.kits().items()],
    }


def delete(desk: Desk, match: MatchId) -> Json:
    desk.book.delete(match)
    desk.forget()
    return {}
