"""The areas of the shapes record: each player's points, and each round's divider, piles and choice."""

from collections.abc import Iterator

from scorer._games.areas import Area
from scorer._games.contract import Game
from scorer._games.pair import PLAYERS
from scorer._model.words import tr

_SHAPES = ("circle", "triangle", "square")
_PILES = ("pile1", "pile2")


def required(game: Game) -> Iterator[Area]:
    def area(prefix: str, name: str, ends: tuple[str, ...]) -> Area:
        return Area(prefix, game.sheets[0], name, [f"{prefix}.{end}" for end in ends])

    for player in PLAYERS:
        yield area(f"{player}", tr("{player}'s points: circle, triangle, square", player=player), _SHAPES)
    for n in (1, 2):
        yield area(f"r{n}.divider", tr("Round {n}, who divided: A, B", n=n), PLAYERS)
        for pile in (1, 2):
            yield area(
                f"r{n}.pile{pile}", tr("Round {n}, pile {pile}: circles, triangles, squares", n=n, pile=pile), _SHAPES
            )
        yield area(f"r{n}.took", tr("Round {n}, the pile that was taken: 1, 2", n=n), _PILES)
