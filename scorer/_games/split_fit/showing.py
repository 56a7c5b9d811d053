"""The count of the boards laid out for people, and the ways to get it wrong."""

from collections.abc import Iterable, Iterator, Sequence

from scorer._games import places, written
from scorer._games.explanation import Cell, Explanation, Overlay, Panel, Slip, Spot, Term
from scorer._games.split_fit.board import CELLS, LINE_POINTS, Board
from scorer._games.split_fit.pieces import PIECE_CELLS, SIZE
from scorer._model.field import Reading
from scorer._model.words import tr, tr_n


def explain(boards: Sequence[Board], reading: Reading) -> Explanation:
    own = {board.player: [b for b in boards if b.player == board.player] for board in boards}
    return Explanation(
        terms={player: [_term(board) for board in own[player]] for player in own},
        overlays=[overlay for board in boards for overlay in _overlays(board)],
        slips={player: _slips(own[player]) for player in own},
        panels=[_panel(board, reading) for board in boards],
    )


def _term(board: Board) -> Term:
    rows, columns = len(board.rows), len(board.columns)
    parts = [
        tr_n("{n} cell", "{n} cells", board.cells),
        tr_n("{n} row × 2", "{n} rows × 2", rows),
        tr_n("{n} column × 2", "{n} columns × 2", columns),
    ]
    counts = {"cells": board.cells, "rows": rows, "columns": columns}
    label = tr("Game {game}", game=board.game)
    return Term(label, board.score, " + ".join(parts), counts, boxes=written.SUMS[board.game - 1])


def _group(value: str) -> int | None:
    return int(value[0]) if value[:1].isdigit() else None


def _panel(board: Board, reading: Reading) -> Panel:
    cells = [Cell(reading.get(i, "."), _group(reading.get(i, "")), i) for i in board.ids(CELLS)]
    return Panel(board.title, [cells[r * SIZE : (r + 1) * SIZE] for r in range(SIZE)])


def _rows(board: Board, rows: Iterable[int]) -> list[Spot]:
    return [
        Spot(tr("row {row} of game {game}", row=places.row_name(r), game=board.game), board.ids(_row(r))) for r in rows
    ]


def _columns(board: Board, columns: Iterable[int]) -> list[Spot]:
    return [
        Spot(tr("column {column} of game {game}", column=c + 1, game=board.game), board.ids(_column(c)))
        for c in columns
    ]


def _row(row: int) -> list[places.Square]:
    return [(row, column) for column in range(SIZE)]


def _column(column: int) -> list[places.Square]:
    return [(row, column) for row in range(SIZE)]


def _overlays(board: Board) -> Iterator[Overlay]:
    for mark, cells in board.pieces.items():
        yield Overlay("area", tr("A piece and its round: 1 point a cell"), board.ids(cells), mark, _group(mark) or 0)
    for line in _rows(board, board.rows) + _columns(board, board.columns):
        yield Overlay("line", tr("A full row or column: 2 points"), line.fields, f"+{LINE_POINTS}")


def _slips(boards: Sequence[Board]) -> list[Slip]:
    """The likeliest first. Players count each board by itself, but a wrong method holds for both."""
    of_boards = [slip for alike in zip(*filter(None, map(_board_slips, boards))) for slip in alike]
    return of_boards + (_wrong_methods(boards) if len(boards) > 1 else [])


def _board_slips(board: Board) -> list[Slip]:
    used = board.used
    nearly = _rows(board, (r for r in range(SIZE) if len(set(_row(r)) - used) == 1))
    nearly += _columns(board, (c for c in range(SIZE) if len(set(_column(c)) - used) == 1))
    whole = [Spot(tr("game {game}", game=board.game), board.ids(sorted(used)))]
    slips = [
        Slip(-LINE_POINTS, tr("A full column was missed."), _columns(board, board.columns)),
        Slip(-LINE_POINTS, tr("A full row was missed."), _rows(board, board.rows)),
        Slip(LINE_POINTS, tr("A line with one empty cell was counted as full."), nearly),
        Slip(-PIECE_CELLS, tr("A piece was missed.")),
        Slip(PIECE_CELLS, tr("A piece was counted twice.")),
        Slip(-1, tr("A cell was missed.")),
        Slip(1, tr("A cell was counted twice.")),
        Slip(
            LINE_POINTS, tr("A full line was counted twice."), _rows(board, board.rows) + _columns(board, board.columns)
        ),
        *_wrong_methods([board]),
        Slip(-board.score, tr("A whole game was left out."), whole),
    ]
    return [slip._replace(part=written.SUMS[board.game - 1]) for slip in slips] if used else []


def _wrong_methods(boards: Sequence[Board]) -> list[Slip]:
    columns = [spot for board in boards for spot in _columns(board, board.columns)]
    lines = [spot for board in boards for spot in _rows(board, board.rows)] + columns

    def together(spots: Sequence[Spot]) -> list[Spot]:
        """None for a single line: to miss that one is a slip of its own."""
        if len(spots) < 2:
            return []
        words = tr("the full lines of game {game}", game=boards[0].game) if len(boards) == 1 else tr("both games")
        return [Spot(words, list(dict.fromkeys(field for spot in spots for field in spot.fields)))]

    return [
        Slip(-LINE_POINTS * len(columns), tr("The columns were left out."), together(columns)),
        Slip(-LINE_POINTS * len(lines), tr("Only the cells were counted."), together(lines)),
        Slip(-len(lines), tr("Full lines were counted as 1 point each."), together(lines) or lines),
    ]
