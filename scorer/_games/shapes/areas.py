"""The areas of the shapes record: each player's points, and each round's divider, piles and choice."""

from collections.abc import Iterator

from scorer._games.areas import Area, Wording
from scorer._games.contract import Game
from scorer._games.pair import PLAYERS
from scorer._model.words import tr

_SHAPES = ("circle", "triangle", "square")
_PILES = ("pile1", "pile2")
_AT_SHAPES = (
    "circle, kreis, kreise, circulo",
    "triangle, dreieck, dreiecke, triangulo",
    "square, quadrat, quadrate, cuadrado",
)
_ROUND = "round, deal, hand, game, turn, runde, ronda"
_DIVIDER = (
    "divider, divided, divide, cutter, who cut, cut by, splitter, split, dealer, "
    "teiler, geteilt, teilt, divisor, reparte"
)
_TOOK = (
    "took, taken, take, chose, chosen, chooser took, choice, picked, pick, kept, "
    "genommen, nahm, gewahlt, eligio, elegido"
)


def required(game: Game) -> Iterator[Area]:
    def area(prefix: str, name: str, ends: tuple[str, ...], wording: Wording) -> Area:
        return Area(prefix, game.sheets[0], name, [f"{prefix}.{end}" for end in ends], wording=wording)

    for n, player in enumerate(PLAYERS, 1):
        label = (
            f"player {player}, {player} point, {player} value, spieler {player}, jugador {player}, player {n}, {player}"
        )
        name = tr("{player}'s points: circle, triangle, square", player=player)
        yield area(player, name, _SHAPES, Wording(label, _AT_SHAPES))
    for n in (1, 2):
        name = tr("Round {n}, who divided: A, B", n=n)
        yield area(f"r{n}.divider", name, PLAYERS, Wording(_DIVIDER, PLAYERS, _ROUND, n))
        for pile in (1, 2):
            label = ", ".join(f"{word} {pile}, {pile} {word}" for word in ("pile", "heap", "stack", "stapel", "monton"))
            name = tr("Round {n}, pile {pile}: circles, triangles, squares", n=n, pile=pile)
            yield area(f"r{n}.pile{pile}", name, _SHAPES, Wording(label, _AT_SHAPES, _ROUND, n))
        name = tr("Round {n}, the pile that was taken: 1, 2", n=n)
        yield area(f"r{n}.took", name, _PILES, Wording(_TOOK, ("1", "2"), _ROUND, n))
