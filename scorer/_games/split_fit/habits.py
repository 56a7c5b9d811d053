"""What else the marks on Split & Fit boards may mean, and when the boards are no believable game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from scorer._games.habit import Custom, Habit, Pencil, Sign
from scorer._games.split_fit import outlines
from scorer._games.split_fit.board import CELLS, FILLED
from scorer._games.split_fit.offers import ROUNDS
from scorer._games.split_fit.pieces import PIECE_CELLS, cell_name
from scorer._games.split_fit.rules import RULES, Code
from scorer._model.field import Kind
from scorer._model.words import tr, tr_later, who

_MOST_REPEATS = 2.5  # cells for each number on a board; with more, the player numbers them all
_MOST_RIVALS = 16  # ways to follow the outlines
_BESIDE_A_MARK = 2.5  # the most odds of an outline there: a large digit can run along the side too
_OUTLINED = 1.0  # the cost of that habit
_MOST_FOULS = 4  # two slips can each leave one piece short and another long

CUSTOMS = (
    Custom(
        Kind.DIGIT,
        FILLED,
        "",
        10.0,
        tr_later("{player} seems to mark every cell that is left over, so those cells were read as empty."),
    ),
)

_NO_PIECES = tr_later(
    "The marks on {player}'s boards do not make up pieces. "
    "The player may have their own way to mark them, or the grids may be of another game."
)
SIGNS = (
    Sign(
        [Code.WRONG_COUNT, Code.NOT_CONNECTED, Code.OVERLAP, Code.NO_SUCH_ROUND, Code.BAD_FILL], _MOST_FOULS, _NO_PIECES
    ),
    Sign([Code.NO_SUCH_ROUND], PIECE_CELLS + 1, _NO_PIECES, by_size=True),  # more are rings or other marks
    Sign([Code.WRONG_COUNT, Code.BAD_FILL], ROUNDS * PIECE_CELLS + 2, _NO_PIECES, by_size=True),
    Sign(
        [Code.SAME_PIECE, Code.OFFERS_CONFLICT],
        2,  # sheets of two matches have the same piece in half of the rounds
        tr_later("In many rounds, the two players' pieces do not go together. The sheets may be from two matches."),
    ),
    Sign(
        RULES,
        _MOST_FOULS,
        tr_later("Many pieces do not fit their rounds. The match may have been played with other offers."),
    ),
)


def numbered_once(board: str, pencil: Pencil) -> Iterator[Habit]:
    cells = [field for cell in CELLS if (field := f"{board}.{cell_name(cell)}") in pencil.costs]
    counts = Counter(value for value in map(pencil.value, cells) if value.isdigit())
    if not counts or counts.total() > _MOST_REPEATS * len(counts):
        return
    sides = [(cells[one], cells[other]) for one, other in outlines.SIDES]
    outlined = [
        min(odds, _BESIDE_A_MARK) if any(map(pencil.value, side)) else odds
        for side, odds in zip(sides, pencil.odds_of_outlines(sides))
    ]
    remark = tr(
        "{player} seems to outline each piece and number it once, so all its cells were given that number.",
        player=who(board[0]),
    )
    for tiling in outlines.tilings([pencil.costs[field] for field in cells], outlined)[:_MOST_RIVALS]:
        yield Habit(remark, _OUTLINED + tiling.cost, {cells[i]: {n: 0.0} for i, n in tiling.numbers.items()})
