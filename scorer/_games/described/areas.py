"""The areas of a score card: each player's boxes of each field."""

from collections.abc import Iterator

from scorer._games.areas import Area
from scorer._games.contract import Game
from scorer._games.described.wording import label_of


def required(game: Game) -> Iterator[Area]:
    for player in game.players:
        for key, boxes in game.setup.fields.items():
            name, fields = f"{player}, {label_of(game.setup, key)}", boxes.ids(player, key)
            yield Area(f"{player}.{key}", game.sheets[0], name, fields, player=player)
