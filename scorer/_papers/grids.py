"""Decides which board each bare grid is: by their order, unless headings, handwriting or the rules say otherwise.

Each way to name the grids has a cost, which is minus the log of its chance.
"""

import math
from collections.abc import Sequence
from itertools import combinations, permutations
from typing import cast

import numpy as np

from scorer._games.contract import Game
from scorer._io.typed import choose
from scorer._locate.located import GridLabel
from scorer._model.errors import Remedy, UsageError
from scorer._model.field import Coverage, Kind, Reading
from scorer._model.photo import Array
from scorer._model.said import Said
from scorer._model.words import listed, tr, tr_n, who
from scorer._papers.papers import Paper
from scorer._recognise.classes import DIGITS
from scorer._recognise.views import View

_BY_GAME = 3.0  # cost of both players' first boards coming before their second ones
_OTHER_GAME, _OTHER_PLAYER = 2.0, 2.2  # cost for each grid that is not the board that its order suggests
_CLEAR = 1.5  # a way that gives the grids to other players must cost this much more, or else people are asked
_SAME_HAND, _OTHER_HAND = 0.015, 0.045  # the gap between two boards' digits: by one hand, and by two
_TWO_HANDS = 6.0  # cost of giving one player two boards that are clearly in different hands
_ONE_HAND = 0.7  # and of the reverse, which is small because one person often writes for both
_LEAST_DIGITS = 3  # different numbers that both boards must have twice, to compare their hands
_SURE = 0.9  # chance of a digit that is used here
_FROM_RULES, _MOST_FROM_RULES = 0.25, 6.0  # the share of a game's surprise that counts as cost, and its limit

Way = tuple[str, ...]  # the board of each grid


def of_grids(
    given: Sequence[tuple[Paper, View]], free: Sequence[str], game: Game, said: Said, later: Reading | None
) -> tuple[dict[str, Paper], list[str], UsageError | None]:
    """The grids by board, out of the `free` ones, remarks that say how, and what to ask if that is only a guess."""
    papers, grids = [paper for paper, _ in given], [grid for _, grid in given]
    firsts = [paper.views[0] for paper in papers]
    found = tr_n(
        "{n} grid without black squares was found, in {files}.",
        "{n} grids without black squares were found, in {files}.",
        len(grids),
        files=listed(list(dict.fromkeys(view.source for view in firsts))),
    )
    if len(grids) > len(free):
        room = tr("The match has room for {most}. Leave some out.", most=len(free))
        raise UsageError(f"{found} {room}", code=Remedy.NAME_BOARDS, boards=",".join(free))
    ways = _allowed(papers, free, game, said, found)
    way, is_clear = _chosen(grids, ways, _as_seated(_by_order(papers, free), papers, said), game, later)
    parts = [
        tr(
            "grid {n} of {file} is {player}'s game {game}",
            n=sum(other.photo == view.photo for other in firsts[: i + 1]),
            file=view.source,
            player=who(board[0]),
            game=board[-1],
        )
        for i, (view, board) in enumerate(zip(firsts, way))
    ]
    remarks, question = [tr("The grids were taken like this: {grids}.", grids="; ".join(parts))], None
    if len(ways) > 1 and not all(_label(grid).headings_read for grid in grids):
        remarks.append(tr("Tesseract is not installed, so printed headings were not read."))
    is_by_file = len({view.photo for view in firsts}) > 1 and len({_label(grid).player for grid in grids} - {None}) < 2
    if not is_clear:
        ask = tr("Say which board each is, by photo, then top to bottom, then left to right.")
        question = UsageError(f"{found} {ask}", code=Remedy.NAME_BOARDS, boards=",".join(way))
    elif is_by_file and not said.order_tells and not said.names_boards:
        question = UsageError(tr("Nobody has said whose sheet is whose."))
    return dict(zip(way, papers)), remarks, question


def _label(grid: View) -> GridLabel:
    return cast(GridLabel, grid.label)


def _allowed(papers: Sequence[Paper], free: Sequence[str], game: Game, said: Said, found: str) -> list[Way]:
    """The ways that agree with what people have said."""
    if typed := choose(
        [seat.role for seat in said.seats if not seat.paper and seat.role not in game.players], game.boards, "board"
    ):
        if len(set(typed)) < len(typed):
            raise UsageError("A board is named twice. Name each once.")
        if taken := [board for board in typed if board not in free]:
            raise UsageError(f"{taken[0]} is on a printed sheet already. Name another board.")
        if len(typed) != len(papers):
            text = f"{found} The boards that are named are {len(typed)}. Name one for each grid."
            raise UsageError(text, code=Remedy.NAME_BOARDS, boards=",".join(free[: len(papers)]))
        return [typed]
    seats = {seat.paper: seat.role for seat in said.seats if seat.role in free}
    every = permutations(free, len(papers))
    return [way for way in every if all(seats.get(paper.id, board) == board for paper, board in zip(papers, way))]


def _chosen(
    grids: Sequence[View], every: Sequence[Way], usual: Way, game: Game, later: Reading | None
) -> tuple[Way, bool]:
    """The cheapest way, and whether it is clearly so."""
    labels = list(map(_label, grids))
    by_game = [way for way in every if all(label.game in (None, board[-1]) for label, board in zip(labels, way))]
    by_player = [way for way in by_game if all(label.player in (None, board[0]) for label, board in zip(labels, way))]
    ways = by_player or by_game or every  # both players may use copies of one player's page
    gaps = {(i, k): _gap(grids[i], grids[k]) for i, k in combinations(range(len(grids)), 2)}
    surprises = {way: _surprise(grids, way, game) if len(way) == len(game.boards) else 0.0 for way in ways}
    costs = {
        way: _order_cost(way, usual, game)
        + _hands_cost(way, gaps)
        + min(_MOST_FROM_RULES, _FROM_RULES * (surprises[way] - min(surprises.values())))
        for way in ways
    }
    if later is not None:  # the marks tell, however the later grids were named
        marks = later.items()
        return min(every, key=lambda way: (-len(_reading(grids, way).items() & marks), costs.get(way, math.inf))), True
    best = min(ways, key=costs.__getitem__)
    mixed = any(_partners(way) != _partners(best) and costs[way] < costs[best] + _CLEAR for way in ways)
    one_short = len(grids) == len(game.boards) - 1 and not (by_game and all(label.game for label in labels))
    return best, len(every) == 1 or not (mixed or one_short)


def _by_order(papers: Sequence[Paper], free: Sequence[str]) -> Way:
    starts = [place for place, paper in enumerate(papers) if paper.fullest.starts_a_page]
    others = [board for board in free if board[0] != free[0][0]]
    if starts == [0, 1] and len(papers) <= len(others) + 1:  # the second page is the second player's
        return (free[0], *others[: len(papers) - 1])
    return tuple(free[: len(papers)])


def _as_seated(usual: Way, papers: Sequence[Paper], said: Said) -> Way:
    """A grid that a person has moved changes places with the one that would have been there."""
    for seat, place in ((s, n) for s in said.seats for n, paper in enumerate(papers) if paper.id == s.paper):
        usual = tuple({usual[place]: seat.role, seat.role: usual[place]}.get(board, board) for board in usual)
    return usual


def _partners(way: Way) -> list[bool]:
    return [one[0] == other[0] for one, other in combinations(way, 2)]


def _order_cost(way: Way, usual: Way, game: Game) -> float:
    cost = sum(_OTHER_PLAYER * (new[0] != old[0]) + _OTHER_GAME * (new[-1] != old[-1]) for new, old in zip(way, usual))
    cost += _OTHER_GAME * sum(board.replace("2", "1") not in way for board in way)  # game 2 without game 1
    game_by_game = tuple(sorted(game.boards, key=lambda board: board[-1]))
    return min(cost, _BY_GAME) if way == game_by_game[: len(way)] else cost


def _digits(grid: View) -> dict[str, Array]:
    """The rows of the cells that surely hold each digit."""
    cells = grid.candidates[Kind.DIGIT]
    return {digit: np.flatnonzero(cells.chances[:, cells.classes.index(digit)] > _SURE) for digit in DIGITS}


def _gap(one: View, other: View) -> float | None:
    """How much more alike each board's digits are among themselves than to the same digits on the other board."""
    gaps = []
    for rows, other_rows in zip(_digits(one).values(), _digits(other).values()):
        if min(len(rows), len(other_rows)) > 1:
            a, b = one.candidates[Kind.DIGIT].embeddings[rows], other.candidates[Kind.DIGIT].embeddings[other_rows]
            within = [(own @ own.T)[np.triu_indices(len(own), 1)].mean() for own in (a, b)]
            gaps.append(np.mean(within) - (a @ b.T).mean())
    return float(np.mean(gaps)) if len(gaps) >= _LEAST_DIGITS else None


def _hands_cost(way: Way, gaps: dict[tuple[int, int], float | None]) -> float:
    return sum(
        float(np.interp(gap, (_SAME_HAND, _OTHER_HAND), (0, _TWO_HANDS) if way[i][0] == way[k][0] else (_ONE_HAND, 0)))
        for (i, k), gap in gaps.items()
        if gap is not None
    )


def _reading(grids: Sequence[View], way: Way) -> dict[str, str]:
    return {
        f"{board}.{grid.places[row].id}": digit
        for grid, board in zip(grids, way)
        for digit, rows in _digits(grid).items()
        for row in rows
    }


def _surprise(grids: Sequence[View], way: Way, game: Game) -> float:
    """Boards that were not played against each other show the same piece in about every second round."""
    return game.count(_reading(grids, way), Coverage(game.sheets, game.boards)).surprise
