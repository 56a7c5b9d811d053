"""The version 2 Split & Fit sheet. Printed sheets rely on its fields and landmarks: never move those."""

from collections.abc import Sequence

from scorer._art import furniture
from scorer._art.figures import line, rectangle, rounded
from scorer._art.furniture import FRAME, badge, centred, count_boxes, divider, tab, writing_line
from scorer._art.palette import HOUSE, INK, PLAYER, SOFT
from scorer._art.tips import tips_upright
from scorer._games.pair import OTHER
from scorer._games.split_fit import art, offers
from scorer._games.split_fit.art import THEME
from scorer._games.split_fit.pieces import ROWS, SIZE
from scorer._model.field import Kind
from scorer._model.page import WHITE, Page, Path, Point, Prose, Shape, Text
from scorer._model.words import tr

_CELL = 14.5
_BOARD_X = 6.0
_SIDE_X, _SIDE_WIDTH = 99.0, 84.7  # the column beside the boards
_COUNT_X = 150.0  # of the boxes for a sum or the total
_CARD_WIDTH, _CARD_HEIGHT, _CARD_STEP = 17.6, 29.0, 18.7  # of an offer


def fiducials(name: str) -> Sequence[Point]:
    return FRAME.fiducials(121.0)


def sheet(name: str, setup: offers.Offers | None) -> Page:
    page = Page(FRAME, name, fiducials(name))
    page.decorate(*badge(name, 24.5, 7, 6.5), *art.title(34))
    page.tag_fillers += art.emblem(135, 0.4)
    writing_line(page, f"{name}.name", tr("Player {player}’s name", player=name), (_SIDE_X, 17, 55, 11))
    writing_line(page, f"{name}.date", tr("Date"), (157, 17, 27, 11))
    _board(page, f"{name}.g1", 20.5)
    _sum(page, name, 1, 33)
    page.decorate(*tips_upright((_SIDE_X, 76, _SIDE_WIDTH, 31.5), art.TIPS, THEME))
    _offers(page, setup or offers.HOUSE, 114.5)
    _board(page, f"{name}.g2", 148.8)
    _sum(page, name, 2, 148.8)
    _total(page, name, 193.8)
    furniture.foot(page, THEME, tr(art.PHOTOGRAPH), tr(art.CREDIT))
    return page


def _board(page: Page, board: str, y: float) -> None:
    x, side = _BOARD_X, SIZE * _CELL
    for i in range(SIZE):
        step = i * _CELL
        page.decorate(centred(x + step + _CELL / 2, y - 2.9, str(i + 1), 7.5, THEME.strong))
        page.decorate(centred(x - 3.8, y + step + _CELL / 2, ROWS[i], 7.5, THEME.strong))
        if i:
            page.add(line(x + step, y, x + step, y + side, 0.3, INK), line(x, y + step, x + side, y + step, 0.3, INK))
        for c in range(SIZE):
            page.field(f"{board}.{ROWS[i]}{c + 1}", Kind.DIGIT, (x + c * _CELL, y + step, _CELL, _CELL))
    page.add(rectangle((x, y, side, side), stroke=THEME.strong, width=0.8))


def _sum(page: Page, player: str, game: int, y: float) -> None:
    """The working and the points of one board. The heading points at that board."""
    x = _SIDE_X
    page.add(rounded((x, y, _SIDE_WIDTH, 40), 3, stroke=THEME.strong, width=0.4))
    pointer = ((x - 3, y + 6.5), (x + 1, y + 2.5), (x + 30, y + 2.5), (x + 30, y + 10.5), (x + 1, y + 10.5))
    page.decorate(
        Path(pointer, True, THEME.strong, THEME.strong),
        centred(x + 15, y + 6.5, tr("Game {game}", game=game), 15, WHITE),
    )
    lines = ((tr("Filled cells"), 1, 1, 1), (tr("Full rows"), 4, 1, 2), (tr("Full columns"), 1, 4, 2))
    for i, (label, across, down, points) in enumerate(lines):
        base = y + 19 + i * 8.4
        page.decorate(*_cells(x + 6, base - 1.2, across, down), Text(x + 11, base, label, 8.5, colour=INK, room=18.5))
        page.add(line(x + 30, base + 0.4, x + 40, base + 0.4, 0.25, SOFT))
        page.decorate(Text(x + 41, base, f"× {points}", 8.5, True, colour=INK))
    page.decorate(centred(_COUNT_X + _CELL, y + 13, tr("Points in game {game}", game=game), 9, room=35))
    count_boxes(page, f"{player}.sum{game}", _COUNT_X, y + 18, _CELL)


def _cells(x: float, y: float, across: int, down: int) -> list[Shape]:
    """A small cell, row or column, centred on x, y."""
    side = 3.0 if across == down else 1.6
    left, top = x - across * side / 2, y - down * side / 2
    corners = [(left + c * side, top + r * side) for r in range(down) for c in range(across)]
    return [rectangle((*corner, side, side), art.COLOURS["T"], INK, 0.15) for corner in corners]


def _total(page: Page, player: str, y: float) -> None:
    x = _SIDE_X
    page.add(rounded((x, y, _SIDE_WIDTH, 42), 3, stroke=PLAYER[player], width=0.8))
    page.decorate(*tab(x + 3, y + 3, 40, tr("{player}’s match total", player=player), PLAYER[player], 12))
    page.decorate(*furniture.cup(x + 3.5, y + 17, 16))
    words = [tr("Add game 1 and game 2."), tr("The higher total wins.")]
    page.decorate(Prose((x + 22, y + 15.5, 24, 22), words, 8.5, colour=INK))
    count_boxes(page, f"{player}.total", _COUNT_X, y + 16, _CELL)


def _offers(page: Page, schedule: offers.Offers, y: float) -> None:
    if schedule == offers.HOUSE:
        heading, colour, note = tr("House offers"), HOUSE, tr("Round 1 is the publisher’s; the rest are scorer’s own.")
    else:
        heading, colour, note = tr("Your offers"), THEME.strong, tr("As given when this kit was made.")
    page.decorate(Text(17.8, y - 1.6, heading, 9.5, True, colour=colour, room=21))
    page.decorate(Text(40, y - 1.6, note, 7.4, colour=SOFT, room=63))
    advice = tr("One picks a piece, and the other gets the one left.")
    page.decorate(Text(166.2, y - 1.6, advice, 7.4, align="right", colour=INK, room=61))
    for i, offer in enumerate(schedule):
        _offer(page, i + 1, offer, 17.8 + i * _CARD_STEP, y)


def _offer(page: Page, number: int, offer: offers.Offer, x: float, y: float) -> None:
    middle = x + _CARD_WIDTH / 2
    page.add(rounded((x, y, _CARD_WIDTH, _CARD_HEIGHT), 2, stroke=THEME.strong, width=0.35))
    page.decorate(*tab(x + 0.9, y + 0.8, _CARD_WIDTH - 1.8, tr("Round {number}", number=number), THEME.strong, 8))
    for i, family in enumerate(offer.families):
        page.add(*art.piece(family, middle, y + 9.7 + i * 8.7, 3.0))
    page.decorate(divider(x + 2, y + 14.05, x + _CARD_WIDTH - 2, y + 14.05))
    if offer.first:
        for i, first in enumerate((offer.first, OTHER[offer.first])):
            words = tr("Game {game}: {player} first", game=i + 1, player=first)
            page.decorate(
                Text(middle, y + 24.8 + i * 2.7, words, 6.3, True, "centre", PLAYER[first], _CARD_WIDTH - 1.6)
            )
