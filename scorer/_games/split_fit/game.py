"""Split & Fit: a match of up to four boards."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import combinations_with_replacement

from scorer._games import contract, written
from scorer._games.contract import Count
from scorer._games.explanation import Explanation, Topic
from scorer._games.findings import Common, Issue
from scorer._games.habit import Suggester
from scorer._games.pair import OTHER, PLAYERS, Player
from scorer._games.split_fit import changes, habits, offers, progress, showing
from scorer._games.split_fit.board import CELLS, FILLED, Board, examine, where
from scorer._games.split_fit.guess import best_fit
from scorer._games.split_fit.kit import KIT
from scorer._games.split_fit.offers import ROUNDS
from scorer._games.split_fit.pieces import cell_name
from scorer._games.split_fit.rules import RULES, Code
from scorer._model.field import NUMERALS, Coverage, Field, FieldId, Kind, Reading
from scorer._model.words import listed, tr, tr_later, who

_GAMES = (1, 2)
_BOARDS = ("A.g1", "A.g2", "B.g1", "B.g2")
_IDS = {board: [f"{board}.{cell_name(cell)}" for cell in CELLS] for board in _BOARDS}
_VALUES = (*NUMERALS, FILLED, *map("+".join, combinations_with_replacement("0123456789", 2)))
_BOARDS_KEPT = 512  # about as many as one search tries
# Minus the log of how rare each is in play. A board weighs its own findings.
_SURPRISE: dict[str, float] = {Code.SAME_PIECE: 5.0, Code.OFFERS_CONFLICT: 5.0}
_WRONG_SUM = tr_later("{player} wrote {own} for game {number}, and the count is {points}.")


class SplitFit(contract.Game):
    name, number, sheets, kit = "split-fit", 1, PLAYERS, KIT
    option = contract.Option(tr_later("offers"), offers.parse, offers.as_text, overrides=True)
    title = "Split & Fit"
    rules = RULES
    asides = (Code.UNNUMBERED,)
    customs, signs = habits.CUSTOMS, habits.SIGNS
    boards, unique_sheets = _BOARDS, PLAYERS

    setup: offers.Offers | None

    def __init__(self, setup: offers.Offers | None = None) -> None:
        # A rival reading differs on one board, so the work on the other three is kept.
        self._board = lru_cache(_BOARDS_KEPT)(examine)
        super().__init__(setup)

    def list_fields(self) -> Iterator[Field]:
        for board in _BOARDS:
            for field, cell in zip(_IDS[board], CELLS):
                yield Field(field, Kind.DIGIT, board[0], where(board, [cell]), _VALUES, board)
        for player in PLAYERS:
            yield from written.total_fields(player, player)
            for game, count in zip(_GAMES, written.SUMS):
                label = tr("{player}'s count for game {game}", player=who(player), game=game)
                yield from written.count_fields(player, player, count, label)
            yield from (written.name_field(player, player), written.date_field(player))

    def _examine(self, reading: Reading, coverage: Coverage) -> dict[str, Board]:
        return {b: self._board(b, tuple(map(reading.get, _IDS[b])), self.setup) for b in coverage.boards}

    def count(self, reading: Reading, coverage: Coverage) -> Count:
        boards = self._examine(reading, coverage)
        totals = {p: sum(b.score for b in boards.values() if b.player == p) for p in coverage.sheets}
        games = {p: [b.game for b in boards.values() if b.player == p] for p in PLAYERS}
        issues = [*self._same_pieces(boards), *self._notes(boards, coverage)]
        if not self.setup:
            issues += _conflicts(boards)
        for board in boards.values():
            issues += written.wrong_sum(reading, board.player, board.game, board.score, _WRONG_SUM)
        issues += written.miscounts(
            reading, {p: total for p, total in totals.items() if len(games[Player(p)]) == len(_GAMES)}
        )
        surprise = sum(b.surprise for b in boards.values()) + sum(_SURPRISE.get(i.code, 0) for i in issues)
        decided = games[Player.A] == games[Player.B] and any(totals.values())
        issues = [issue for board in boards.values() for issue in board.issues] + issues
        return Count(totals, self.leader(totals) if decided else None, issues, surprise)

    def _same_pieces(self, boards: dict[str, Board]) -> Iterator[Issue]:
        for game in (g for g in _GAMES if f"A.g{g}" in boards and f"B.g{g}" in boards):
            pair = {player: boards[f"{player}.g{game}"] for player in PLAYERS}
            for number, family in sorted(pair[Player.A].sound.items() & pair[Player.B].sound.items()):
                first = self.setup[number - 1].first_in(game) if self.setup else None
                second = OTHER[first] if first else None
                order = (second, OTHER[second]) if second else PLAYERS
                fields = tuple(i for p in order for i in pair[p].ids(pair[p].pieces[str(number)]))
                text = tr("Game {game}, round {number}: both drew the {shape}.", game=game, number=number, shape=family)
                if second:
                    text += " " + tr("{player} picked second.", player=who(second))
                void = pair[second].void(str(number)) if second else ()
                yield Issue(Code.SAME_PIECE, second, f"{game} {number}", fields, text, void)

    def _notes(self, boards: dict[str, Board], coverage: Coverage) -> Iterator[Issue]:
        for board in (b for b in _BOARDS if b[0] in coverage.sheets and b not in boards):
            text = tr("{player}'s board for game {game} was not seen.", player=who(board[0]), game=board[-1])
            yield Issue(Code.MISSING_BOARD, None, board, (), text)
        if not self.setup:
            yield Issue(Code.OFFERS_UNKNOWN, None, "", (), tr("The offers are unknown, so they were not checked."))
        if not any(board.cells for board in boards.values()):
            yield Issue(Common.UNFINISHED, None, "", (), tr("Every board is empty."))
            return
        for game in _GAMES:
            if all(f"{p}.g{game}" in boards and not boards[f"{p}.g{game}"].cells for p in coverage.sheets):
                text = tr("Game {game} is empty, so this is half a match, or practice.", game=game)
                yield Issue(Code.ONE_GAME, None, "", (), text)

    def conclude(self, count: Count, reading: Reading, coverage: Coverage, final: bool) -> Count:
        boards = self._examine(reading, coverage).values()
        if not final and any(board.cells for board in boards):
            count = progress.concluded(count, progress.stage_of(boards, self.setup))
        why = " ".join(issue.message for issue in count.issues if issue.code in (Code.ONE_GAME, Code.MISSING_BOARD))
        return count._replace(winner=None if why and not final else count.winner, partial=why)

    def advise(self, reading: Reading, coverage: Coverage) -> list[Topic]:
        return progress.advice(progress.stage_of(self._examine(reading, coverage).values(), self.setup))

    def stage(self, reading: Reading) -> int:
        """One stray number is no round."""
        boards = self._examine(reading, Coverage(PLAYERS, _BOARDS)).values()
        rounds = ((b.game, n) for b in boards for n in range(1, ROUNDS + 1) if len(b.pieces.get(str(n), ())) > 1)
        return max(((game - 1) * ROUNDS + number for game, number in rounds), default=0)

    def lost_marks(self, before: Reading, after: Reading) -> dict[FieldId, Player | None]:
        return {field: Player(field[0]) for field, value in before.items() if changes.lost(value, after.get(field, ""))}

    def alterations(self, before: Reading, after: Reading) -> list[Issue]:
        earlier, later = (self._examine(reading, Coverage(PLAYERS, _BOARDS)) for reading in (before, after))
        return [issue for board in _BOARDS for issue in changes.alterations(earlier[board], later[board])]

    def habits(self) -> Iterable[Suggester]:
        return [partial(habits.numbered_once, board) for board in self.boards]

    def guesses(self, cost: Callable[[str, str], float], doubted: set[str]) -> Iterator[Reading]:
        return (best_fit(ids, cost, self.setup) for ids in _IDS.values() if doubted.intersection(ids))

    def explain(self, reading: Reading, coverage: Coverage) -> Explanation:
        return showing.explain(list(self._examine(reading, coverage).values()), reading)


def _conflicts(boards: dict[str, Board]) -> Iterator[Issue]:
    for number in range(1, ROUNDS + 1):
        holders = [board for board in boards.values() if number in board.sound]
        families = sorted({board.sound[number] for board in holders})
        if len(families) > len(PLAYERS):
            fields = tuple(i for board in holders for i in board.ids(board.pieces[str(number)]))
            shapes = listed(families)
            text = tr(
                "Round {number} shows {shapes}, and a round offers only two pieces.", number=number, shapes=shapes
            )
            yield Issue(Code.OFFERS_CONFLICT, None, str(number), fields, text)


GAME = SplitFit
