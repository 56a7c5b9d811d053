"""All the matches in the book, and what they add up to."""

from scorer._games import registry
from scorer._referee.exports import standings_csv
from scorer._referee.standings import lookalikes, series, waiting
from scorer._referee.tables import game_tables
from scorer._web.calls.desk import Desk, Download, Json, MatchId


def overview(desk: Desk) -> Json:
    """The latest first. A match with neither a sheet nor a name is not worth listing."""
    results = desk.book.results()
    return {
        "games": {
            game.name: {"title": game.title, "players": game.players, "setup": game.option and game.option.name}
            for game in registry.GAMES
        },
        "matches": [one.model_dump(mode="json") for one in reversed(results) if one.game or one.names],
        "standings": [table._asdict() for table in game_tables(results)],
        "waiting": [
            {"id": one.id, "name": one.name, "evening": one.evening, "why": why}
            for one, why in reversed(waiting(results))
        ],
        "warnings": lookalikes(results),
        "series": [
            {"game": one.game, "wins": list(one.wins.items()), "winner": one.winner}
            for one in reversed(series(results))
            if one.is_rematch
        ],
        "kits": [{"id": kit_id, "name": source.name} for kit_id, source in desk.book.kits().items()],
    }


def standings_file(desk: Desk) -> Download:
    return Download("standings.csv", "text/csv", standings_csv(desk.book.results()))


def delete(desk: Desk, match: MatchId) -> Json:
    desk.delete(match)
    return {}
