"""One board on its own: its score, its pieces, and the fouls that it shows."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from scorer._games import places
from scorer._games.findings import Issue
from scorer._games.pair import Player
from scorer._games.split_fit import fills
from scorer._games.split_fit.offers import ROUNDS, Offers
from scorer._games.split_fit.pieces import FAMILIES, PIECE_CELLS, SIZE, Cell, cell_name, family_of
from scorer._games.split_fit.rules import Code
from scorer._model.words import listed, tr, tr_n, who

CELLS = [(r, c) for r in range(SIZE) for c in range(SIZE)]
LINE_POINTS = 2
FILLED = "#"  # a cell that is filled without a number
_NO_ROUNDS = "09"

_SLIP_SURPRISE = 8.2  # about one cell in four thousand is written wrongly
FIRST_PASS_SURPRISE = 6.0  # the first piece always fits, so few players pass it
# The rest are counted in such slips.
_WRONG_NUMBER = 0.45  # a cell in the wrong piece, on top of the slip: it could have had any of nine other numbers
_TWO_SLIPS = 0.9  # the same, when that cell would not complete the short piece
_WRONG_ROUND = 1.3  # a whole piece with another round's number
_HALF_FILLED = 0.3  # a piece with numbers in some cells and shading in the others is legal, but rare
_SLIPS: dict[str, float] = {Code.UNNUMBERED: 0.2, Code.OVERLAP: 0.65, Code.BAD_FILL: 0.42}  # any other finding is one
_FULL = 1.5  # no cell is empty, though eight pieces leave four
_MOST_SLIPS = 5  # past this the board is not a game, and the rules say nothing about its digits


class Board(NamedTuple):
    id: str
    cells: int
    rows: list[int]
    columns: list[int]
    pieces: dict[str, list[Cell]]  # by what is written
    sound: dict[int, str]  # by round, the family of each whole, connected, offered piece
    issues: list[Issue]
    surprise: float

    @property
    def score(self) -> int:
        return self.cells + LINE_POINTS * (len(self.rows) + len(self.columns))

    @property
    def player(self) -> Player:
        return Player(self.id[0])

    @property
    def game(self) -> int:
        return int(self.id[-1])

    @property
    def title(self) -> str:
        return tr("{player}, game {game}", player=who(self.player), game=self.game)

    @property
    def used(self) -> set[Cell]:
        return {cell for cells in self.pieces.values() for cell in cells}

    def ids(self, cells: Iterable[Cell]) -> tuple[str, ...]:
        return tuple(f"{self.id}.{cell_name(cell)}" for cell in cells)

    def void(self, *marks: str) -> tuple[tuple[str, str], ...]:
        return tuple((field, mark) for mark in marks for field in self.ids(self.pieces[mark]))

    def note(self, code: Code, place: str, cells: list[Cell], text: str, *void: str) -> None:
        message = f"{where(self.id, cells)}: {text}"
        fields, place = self.ids(cells), f"{self.id} {place}"
        self.issues.append(Issue(code, self.player, place, fields, message, self.void(*void), slips=len(cells)))


def where(board_id: str, cells: Iterable[Cell]) -> str:
    return tr(
        "{player}, game {game}, {cells}", player=who(board_id[0]), game=board_id[-1], cells=places.in_words(cells)
    )


def examine(board_id: str, values: tuple[str | None, ...], offers: Offers | None) -> Board:
    """`values` runs row by row, with None for a blank."""
    pieces: dict[str, list[Cell]] = defaultdict(list)
    for cell, value in zip(CELLS, values):
        for mark in dict.fromkeys(value.split("+")) if value else ():
            pieces[mark].append(cell)
    rows = [r for r in range(SIZE) if all(values[r * SIZE : (r + 1) * SIZE])]
    columns = [c for c in range(SIZE) if all(values[c::SIZE])]
    board = Board(board_id, len(values) - values.count(None), rows, columns, dict(pieces), {}, [], 0.0)
    offered = {n: offers[n - 1].families if offers else "".join(FAMILIES) for n in range(1, ROUNDS + 1)}
    excused = [n for n in offered if str(n) in pieces and _check_piece(board, n, offered[n])]
    for cell, value in zip(CELLS, values):
        if value and "+" in value:
            first, later = value.split("+")
            void = [later] if first not in ("0", later) else []  # a 0 is a foul of its own
            text = tr("{first} and {later} stand in one cell.", first=first, later=later)
            board.note(Code.OVERLAP, cell_name(cell), [cell], text, *void)
    for mark in _NO_ROUNDS:
        if mark in pieces:
            text = tr("there is a {number}, and the rounds are 1 to 8.", number=mark)
            board.note(Code.NO_SUCH_ROUND, mark, pieces[mark], text, mark)
    if FILLED in pieces:
        _check_fills(board, excused, offered)
    return board._replace(surprise=_surprise(board, offered, len(excused)))


def _check_piece(board: Board, number: int, offered: str) -> bool:
    """Returns whether the piece is short but excused."""
    mark = str(number)
    cells = board.pieces[mark]
    if len(cells) < PIECE_CELLS and FILLED in board.pieces and fills.can_complete(cells, board.pieces[FILLED]):
        return True
    if len(cells) != PIECE_CELLS:
        text = tr_n(
            "round {number} is in {n} cell, not 4.", "round {number} is in {n} cells, not 4.", len(cells), number=mark
        )
        board.note(Code.WRONG_COUNT, mark, cells, text, mark)
    elif (family := family_of(cells)) is None:
        text = tr("the four cells of round {number} are not joined edge to edge.", number=mark)
        board.note(Code.NOT_CONNECTED, mark, cells, text, mark)
    elif family not in offered:
        offer = listed(offered, "or")
        text = tr(
            "round {number} has the shape {shape}, and the offer was {offer}.", number=mark, shape=family, offer=offer
        )
        board.note(Code.NOT_OFFERED, mark, cells, text, mark)
    else:
        board.sound[number] = family
    return False


def _check_fills(board: Board, excused: list[int], offered: dict[int, str]) -> None:
    filled = board.pieces[FILLED]
    short = [(board.pieces[str(n)], offered[n]) for n in excused]
    unused = [families for n, families in offered.items() if str(n) not in board.pieces]
    if not fills.can_share(filled, short, unused):
        text = tr("the cells filled without a number cannot be shared out into offered pieces.")
        board.note(Code.BAD_FILL, "", filled, text, FILLED, *map(str, excused))
    board.note(Code.UNNUMBERED, "", filled, tr("cells filled without a number score as usual."))


def _surprise(board: Board, offered: dict[int, str], half_filled: int) -> float:
    """One wrong number leaves a piece short and another long, so the two count as less than two slips."""
    missing = stray = 0  # cells
    other = _HALF_FILLED * half_filled + _FULL * (board.cells == len(CELLS))
    for issue in board.issues:
        size = len(issue.fields)
        if issue.code == Code.NO_SUCH_ROUND:
            stray += 1 if size == PIECE_CELLS else size
        elif issue.code != Code.WRONG_COUNT:
            other += _SLIPS.get(issue.code, 1)
        elif size == 2 * PIECE_CELLS:
            other += _WRONG_ROUND
        elif size == 1:
            stray += 1
        elif size < PIECE_CELLS:
            missing += PIECE_CELLS - size
        else:
            stray += size - PIECE_CELLS
    share = _TWO_SLIPS if missing == stray == 1 and not _one_number_mends(board, offered) else _WRONG_NUMBER
    passed_first = bool(board.pieces) and board.pieces.keys().isdisjoint(("1", FILLED))
    slips = max(missing, stray) + share * min(missing, stray) + other
    return min(_SLIP_SURPRISE * _MOST_SLIPS, _SLIP_SURPRISE * slips + FIRST_PASS_SURPRISE * passed_first)


def _one_number_mends(board: Board, offered: dict[int, str]) -> bool:
    """Whether a cell of a miscounted piece would complete a piece of three, as one that was offered."""
    miscounted = (issue for issue in board.issues if issue.code in (Code.WRONG_COUNT, Code.NO_SUCH_ROUND))
    marks = {mark for issue in miscounted for _, mark in issue.void}
    return any(
        (family := family_of({*board.pieces[mark], cell})) and family in offered.get(int(mark), "")
        for mark in marks
        if len(board.pieces[mark]) == PIECE_CELLS - 1
        for other in marks - {mark}
        for cell in board.pieces[other]
    )
