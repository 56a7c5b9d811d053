"""What else the marks on Split & Fit boards may mean, and when the boards are no believable game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from math import prod
from statistics import median

from scorer._games.contract import Issue
from scorer._games.habit import Costs, Habit, Pencil, Suggester, cost_of
from scorer._games.pair import PLAYERS
from scorer._games.split_fit import outlines
from scorer._games.split_fit.board import CELLS, Board
from scorer._games.split_fit.offers import ROUNDS
from scorer._games.split_fit.pieces import FAMILIES, SIZE, cell_name, placements
from scorer._games.split_fit.rules import Code
from scorer._model.field import FieldId
from scorer._model.words import tr, who

_PIECE = 4  # cells
_FEWEST_LEFTOVERS = 3  # like marks on a board; it always has four cells over, and one mark may be misread
_FEWEST_JOINS = 9  # sides between like marks on a full board; each piece has at least three
_MOST_BARE = 0.35  # leftover cells without a mark, for each that has one; a few may be too faint to show
_MOST_REPEATS = 2.5  # cells for each number on a board; with more, the player numbers them all
_MOST_RIVALS = 16  # explanations of one habit
_BESIDE_A_MARK = 2.5  # the most odds of an outline there: a large digit can run along the side too
# Costs.
_STROKE_SEEN = -20.0  # nothing else leaves a stroke through a whole line
_HOLE_IN_A_LINE = 6.0  # a struck cell that is empty, or holds two numbers: the stroke only makes it look so
_OUTLINED = 1.0
_MARKED_LEFTOVERS = 1.0
_BARE_LEFTOVERS = 9.5  # about as much as a bad fill on each board, so that a person is asked
_ODD_LEFTOVER = 5.0  # any mark may be a careless one of the like marks
_MEANT = 3.5  # a like mark that fills its cell all the same
# What no believable game has.
_MOST_SAME_PIECES = 2  # sheets of two matches have the same piece in half of the rounds
_MOST_FOULS = 4  # two slips can each leave one piece short and another long
_MOST_STRAYS = _PIECE + 1  # cells with a 0 or a 9; more are rings or other marks
_MOST_CELLS = ROUNDS * _PIECE + 2
_MOST_LEAD = 3 * _PIECE + 2  # cells by which one board of a game is fuller than the other


def suggesters(boards: Sequence[str]) -> Iterator[Suggester]:
    for player in PLAYERS:
        own = [board for board in boards if board[0] == player]
        yield partial(_struck_lines, own)
        yield from (partial(_numbered_once, board) for board in own)
        yield partial(_marked_leftovers, own)


def _cells(board: str, pencil: Pencil) -> list[FieldId]:
    """Row by row, or none when the board was not seen."""
    return [field for cell in CELLS if (field := f"{board}.{cell_name(cell)}") in pencil.costs]


def _is_numbered(line: Sequence[FieldId], pencil: Pencil) -> bool:
    """Shading runs from cell to cell too, so a line that is mostly shaded shows no stroke."""
    return all(map(pencil.is_inked, line)) and sum(pencil.value(field) != "#" for field in line) > SIZE / 2


def _struck_lines(boards: Sequence[str], pencil: Pencil) -> Iterator[Habit]:
    struck = [
        field
        for cells in (_cells(board, pencil) for board in boards)
        for i in range(SIZE)
        for line in (cells[i * SIZE : (i + 1) * SIZE], cells[i::SIZE])
        if _is_numbered(line, pencil) and pencil.is_struck(line)
        for field in line
    ]
    if struck:
        costs = {
            field: {
                value: cost + _HOLE_IN_A_LINE * (not value or "+" in value)
                for value, cost in pencil.costs[field].items()
            }
            for field in struck
        }
        remark = tr(
            "{player} seems to strike through full rows and columns, so those strokes were passed over.",
            player=who(boards[0][0]),
        )
        yield Habit(remark, _STROKE_SEEN, costs)


def _numbered_once(board: str, pencil: Pencil) -> Iterator[Habit]:
    cells = _cells(board, pencil)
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


def _marked_leftovers(boards: Sequence[str], pencil: Pencil) -> Iterator[Habit]:
    begun = [cells for board in boards if any(map(pencil.value, cells := _cells(board, pencil)))]
    cells = [field for board in begun for field in board]
    bare = sum(not pencil.value(field) and not pencil.is_inked(field) for field in cells)
    spare = Counter(filter(None, map(pencil.value, cells)))
    spare -= Counter({str(number): _PIECE * len(begun) for number in range(1, ROUNDS + 1)})
    if not spare or bare > _MOST_BARE * spare.total() or spare.total() < _FEWEST_LEFTOVERS * len(begun):
        return
    if not all(_has_pieces(board, pencil) for board in begun):
        return
    mark = max(spare, key=spare.__getitem__)
    crosses = median(pencil.odds_of_cross(field) for field in cells if pencil.value(field) == mark) > 0
    costs = {field: _as_leftover(pencil, field, mark, crosses) for field in cells}
    remark = tr(
        "{player} seems to mark every cell that is left over, so those cells were read as empty.",
        player=who(boards[0][0]),
    )
    choices = [_pieces_among(board, mark, pencil) for board in begun]
    if prod(map(len, choices)) > _MOST_RIVALS:  # then nobody can tell the pieces from the leftovers
        return
    for pieces in product(*choices):
        kept = {field: pencil.costs[field] for piece in pieces for field in piece}
        yield Habit(remark, _MARKED_LEFTOVERS + _BARE_LEFTOVERS * bool(bare), costs | kept)


def _has_pieces(cells: Sequence[FieldId], pencil: Pencil) -> bool:
    """Whether like marks lie side by side. A sudoku is full too, and has four 9s to spare."""
    values = list(map(pencil.value, cells))
    return sum(values[one] == values[other] != "" for one, other in outlines.SIDES) >= _FEWEST_JOINS


def _as_leftover(pencil: Pencil, field: FieldId, mark: str, crosses: bool) -> Costs:
    """What a cell means where the leftovers have `mark`. Among crosses, shading fills its cell, and the reverse."""
    alike = pencil.odds_of_cross(field) * (1 if crosses else -1) if mark == "#" else 0.0
    written = cost_of(pencil, field, mark)
    empty = min(cost_of(pencil, field, ""), written + max(0.0, -alike), _ODD_LEFTOVER)
    return pencil.costs[field] | {"": empty, mark: written + min(_MEANT, max(0.0, _MEANT + alike))}


def _pieces_among(cells: Sequence[FieldId], mark: str, pencil: Pencil) -> list[list[FieldId]]:
    """A slash looks like a 1. So where the like mark is read as a round's number, four of them may be its piece."""
    if mark in "#09":
        return [[]]
    pieces = ([cells[r * SIZE + c] for r, c in shape] for family in FAMILIES for shape in placements(family))
    return [piece for piece in pieces if sum(cost_of(pencil, field, mark) for field in piece) < _ODD_LEFTOVER] or [[]]


def doubt(boards: Mapping[str, Board], fouls: Sequence[Issue]) -> str | None:
    codes = Counter(foul.code for foul in fouls)
    for player in PLAYERS:
        own = [board for board in boards.values() if board.id[0] == player]
        broken = [
            foul for foul in fouls if foul.player == player and foul.code not in (Code.SAME_PIECE, Code.NOT_OFFERED)
        ]
        strays = sum(len(foul.fields) for foul in broken if foul.code == Code.NO_SUCH_ROUND)
        overfull = any(board.cells > _MOST_CELLS and len(board.sound) < ROUNDS / 2 for board in own)
        if len(broken) > _MOST_FOULS or strays > _MOST_STRAYS or overfull:
            return tr(
                "The marks on {player}'s boards do not make up pieces. "
                "The player may have their own way to mark them, or the grids may be of another game.",
                player=who(player),
            )
    if codes[Code.SAME_PIECE] + codes[Code.OFFERS_CONFLICT] > _MOST_SAME_PIECES:
        return tr("In many rounds, the two players' pieces do not go together. The sheets may be from two matches.")
    if len(fouls) > _MOST_FOULS:
        return tr("Many pieces do not fit their rounds. The match may have been played with other offers.")
    for board in boards.values():
        if any(other.cells - board.cells > _MOST_LEAD for other in boards.values() if other.id[1:] == board.id[1:]):
            return tr(
                "{player} has far fewer pieces in game {game} than the other player. "
                "The photo may have lost the pencil, or it may show a spare sheet or an earlier move.",
                player=who(board.id[0]),
                game=board.id[-1],
            )
    return None
