"""The areas of a Split & Fit sheet: its two boards."""

from collections.abc import Iterator
from math import isqrt

from scorer._games.areas import Area, Wording
from scorer._games.contract import Game
from scorer._model.words import tr


def required(game: Game) -> Iterator[Area]:
    for board in game.boards:
        cells = [field.id for field in game.fields.values() if field.board == board]
        name = tr("The board for game {n}", n=board[-1])
        wording = Wording(heading="game, board, round, spiel, partida", number=int(board[-1]))
        yield Area(board, board[0], name, cells, columns=isqrt(len(cells)), wording=wording)
