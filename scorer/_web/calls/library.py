"""All the matches in the book, and what they add up to."""

from scorer._games import registry
from scorer._io import options
from scorer._model.codes import setup_name
from scorer._model.words import translated
from scorer._referee.book import id_of
from scorer._referee.exports import standings_csv
from scorer._referee.standings import Result, lookalikes, series, titles, waiting
from scorer._referee.tables import game_tables
from scorer._web.calls.desk import Desk, Download, Json, MatchId, received


def overview(desk: Desk) -> Json:
    """The latest first. A match with neither a sheet nor a name is not worth listing."""
    results, own = desk.book.results(), desk.book.games()
    title_of = titles(results)
    return {
        "games": {
            game.name: {"title": translated(game.title), "setup": game.option and game.option.name}
            for game in (*registry.every(), *(type(one) for one in own))
        },
        "own_games": [
            {"id": id_of(game), "title": game.title, "code": setup_name(game.kit.tag(game.setup) or 0)} for game in own
        ],
        "matches": [_listed(one) for one in reversed(results) if one.game or one.names],
        "standings": [table._asdict() for table in game_tables(results)],
        "waiting": [
            {"id": one.id, "name": one.name, "evening": one.evening, "why": why}
            for one, why in reversed(waiting(results))
        ],
        "warnings": lookalikes(results),
        "series": [
            {"title": translated(title_of[one.game]), "wins": list(one.wins.items()), "winner": one.winner}
            for one in reversed(series(results))
            if one.is_rematch
        ],
        "kits": [{"id": kit_id, "name": source.name} for kit_id, source in desk.book.kits().items()],
    }


def _listed(result: Result) -> Json:
    """Two players keep their sides, and more are ranked."""
    players = result.players if result.game else sorted(result.names)
    if len(players) > 2:
        players.sort(key=lambda player: result.ranking.get(player, len(result.ranking)))
    return result.model_dump(mode="json") | {"title": translated(result.title), "players": players}


def keep_game(desk: Desk, name: str, data: bytes = b"") -> Json:
    desk.book.add_game(options.game(received(name, data)))
    return {}


def delete_game(desk: Desk, game: str) -> Json:
    desk.book.delete_game(game)
    return {}


def standings_file(desk: Desk) -> Download:
    return Download("standings.csv", "text/csv", standings_csv(desk.book.results()))


def delete(desk: Desk, match: MatchId) -> Json:
    desk.delete(match)
    return {}
