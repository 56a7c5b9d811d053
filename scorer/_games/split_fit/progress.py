"""How far a game has come, and which of the pieces still to come would fit."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from scorer._games import places
from scorer._games.contract import Count
from scorer._games.explanation import Line, Topic
from scorer._games.findings import Common, Issue
from scorer._games.split_fit.board import FILLED, Board
from scorer._games.split_fit.offers import ROUNDS, Offers
from scorer._games.split_fit.pieces import FAMILIES, PIECE_CELLS, Shape, placements
from scorer._games.split_fit.rules import Code
from scorer._model.words import listed, tr, tr_n, who

_EARLY_ROUNDS = 5  # a house rule: a game that has got no further is in progress, whatever would fit
_MOST_PLACES = 3  # up to this many places for a piece are named


class Stage(NamedTuple):
    """The last game that was begun."""

    boards: Sequence[Board]  # those that were seen
    offers: Offers | None
    reached: int  # the round
    room: dict[str, dict[str, list[Shape]]]  # by board and family, where a piece fits

    @property
    def game(self) -> int:
        return self.boards[0].game

    def offered(self, number: int) -> str:
        return self.offers[number - 1].families if self.offers else "".join(FAMILIES)

    def must_place(self, number: int) -> bool:
        """Whether a round would place a piece whoever took which. Of unknown offers, that must hold for any two."""
        return all(
            any(self.room[board.id][family] for board, family in zip(self.boards, dealt))
            for dealt in permutations(self.offered(number), 2)
        )

    def to_come(self, board: Board) -> dict[str, list[int]]:
        """The rounds in which each family may yet go on a board. That includes one that it still lacks."""
        rounds: dict[str, list[int]] = {}
        for number in range(max(self.reached, _round_reached(board) + 1), ROUNDS + 1):
            taken = [other.sound.get(number) for other in self.boards]
            for family in self.offered(number):
                if family not in taken:
                    rounds.setdefault(family, []).append(number)
        return rounds


def _round_reached(board: Board) -> int:
    """A piece without a number counts as a round too."""
    numbered = [number for number in range(1, ROUNDS + 1) if str(number) in board.pieces]
    completing = sum(max(0, PIECE_CELLS - len(board.pieces[str(number)])) for number in numbered)
    unnumbered = max(0, len(board.pieces.get(FILLED, ())) - completing) // PIECE_CELLS
    return min(ROUNDS, max([*numbered, len(numbered) + unnumbered]))


def stage_of(seen: Iterable[Board], offers: Offers | None) -> Stage:
    seen = list(seen)
    game = max((board.game for board in seen if board.cells), default=min(board.game for board in seen))
    boards = [board for board in seen if board.game == game]
    room = {}
    for board in boards:
        used = board.used
        room[board.id] = {f: [cells for cells in placements(f) if used.isdisjoint(cells)] for f in FAMILIES}
    return Stage(boards, offers, max(map(_round_reached, boards)), room)


def concluded(count: Count, stage: Stage) -> Count:
    blanks = {"game": stage.game, "number": stage.reached}
    if stage.reached <= _EARLY_ROUNDS or any(map(stage.must_place, range(stage.reached + 1, ROUNDS + 1))):
        text = tr("Game {game} is in progress: it has reached round {number} of 8.", **blanks)
        issues = [issue for issue in count.issues if issue.code != Code.ONE_GAME]
        return count._replace(winner=None, issues=[*issues, Issue(Common.UNFINISHED, None, "", (), text)])
    if any(stage.room[board.id][family] for board in stage.boards for family in stage.to_come(board)):
        return count._replace(
            assumed=tr("Game {game} was taken as finished, though a last piece might still fit.", **blanks)
        )
    return count


def advice(stage: Stage) -> list[Topic]:
    topics = []
    for board in stage.boards:
        if lines := list(_fits(stage, board)):
            topics.append(Topic(tr("What still fits: {board}", board=board.title), lines))
    if stage.offers and stage.reached < ROUNDS:
        offer = stage.offers[stage.reached]
        one, other = list(offer.families)
        text = tr(
            "Round {number} is next, and offers {one} and {other}.", number=stage.reached + 1, one=one, other=other
        )
        if first := offer.first_in(stage.game):
            text += " " + tr("{player} picks first.", player=who(first))
        topics.insert(0, Topic(text, []))
    return topics


def _fits(stage: Stage, board: Board) -> Iterator[Line]:
    """Only a piece that is short of room gets a line of its own."""
    roomy = []
    for family, numbers in stage.to_come(board).items():
        rounds = listed([str(number) for number in numbers])
        piece, ways = family, stage.room[board.id][family]
        if stage.offers:
            piece = tr_n(
                "{shape} (round {rounds})", "{shape} (rounds {rounds})", len(numbers), shape=family, rounds=rounds
            )
        if len(ways) > _MOST_PLACES:
            roomy.append(family)
        elif ways:
            text = tr_n(
                "The {piece} fits in {n} place: {places}.",
                "The {piece} fits in {n} places: {places}.",
                len(ways),
                piece=piece,
                places="; ".join(map(places.in_words, ways)),
            )
            yield Line(text, board.ids(sorted({cell for cells in ways for cell in cells})))
        else:
            yield Line(tr("The {piece} no longer fits.", piece=piece))
    if roomy:
        yield Line(tr("There is still room for {pieces}.", pieces=listed(roomy, "or")))
