"""The version 2 record sheet. Printed sheets rely on its fields and landmarks: never move those."""

from collections.abc import Sequence

from scorer._art import furniture
from scorer._art.figures import rounded
from scorer._art.furniture import FRAME, badge, centred, count_boxes, divider, framed_field, tab, writing_line
from scorer._art.palette import INK, PLAYER, SOFT
from scorer._art.tips import tips_across
from scorer._games.pair import PLAYERS
from scorer._games.shapes import art
from scorer._games.shapes.art import THEME
from scorer._model.field import Kind
from scorer._model.page import Page, Point, Text
from scorer._model.words import tr, tr_later

_CELL, _TICK = 14.0, 10.0
_STEP = 17.5  # between the rows and the columns of a table
# The left edge of each column of a round. Labels stand clear of the boxes, because some players ring them.
_DIVIDER_X, _PILES_X, _TOOK_X, _SUM_X = 17.0, 48.0, 106.0, 152.0
_HEADINGS = (  # each with its left edge and its room
    (3.5, 27, tr_later("1. Who divides?")),
    (35, 31, tr_later("2. Cards in each pile")),
    (103.5, 34.5, tr_later("3. The chooser takes")),
    (142.5, 39, tr_later("4. Points this round")),
)
_HINTS = (  # the same, and how far down it stands
    (3.5, 27, 17, tr_later("Tick one.")),
    (67.5, 32, 13.2, tr_later("Check: 4 of each shape.")),
    (103.5, 34.5, 17, tr_later("Tick one.")),
    (142.5, 39, 17, tr_later("Your cards, at your points.")),
)


def fiducials(name: str) -> Sequence[Point]:
    return FRAME.fiducials(133.0)


def sheet(name: str, setup: None) -> Page:
    page = Page(FRAME, name, fiducials(name))
    page.decorate(*art.title(18))
    page.tag_fillers += art.emblem(136, 0)
    _players(page, 17.5)
    _round(
        page,
        1,
        69.5,
        tr("One of you splits all 12 cards into two piles. Write down and check the counts, then lock the split."),
    )
    page.decorate(*tips_across((17.5, 131.5, 149, 17), art.TIPS, THEME))
    _round(page, 2, 151, tr("Swap jobs, and keep your points for the shapes."))
    _totals(page, 212.5)
    furniture.foot(page, THEME, tr(art.PHOTOGRAPH), tr(art.CREDIT))
    return page


def _panel(page: Page, y: float, height: float, title: str, advice: str, room: float = 148) -> None:
    page.add(rounded((0.3, y, FRAME.width - 0.6, height), 3, stroke=THEME.strong, width=0.45))
    page.decorate(*tab(2.5, y + 2, 27, title, THEME.strong), Text(32.5, y + 6.4, advice, 9, colour=INK, room=room))


def _table(page: Page, x: float, y: float, rows: Sequence[str]) -> None:
    """A number for each shape, in each row. `y` is the top of the first row."""
    for column, shape in enumerate(art.COLOURS):
        left = x + column * _STEP
        page.add(art.symbol(shape, left + _CELL / 2, y - 5.6, 6.4))
        for i, row in enumerate(rows):
            framed_field(page, f"{row}.{shape}", Kind.DIGIT, (left, y + i * _STEP, _CELL, _CELL))


def _players(page: Page, y: float) -> None:
    _panel(page, y, 49, tr("Players"), tr("Give the shapes 3, 2 and 1 points. Use each number once."), 97)
    top = y + 13.5
    for i, player in enumerate(PLAYERS):
        row = top + i * _STEP
        page.decorate(*badge(player, 9, row + 6, 5))
        writing_line(page, f"{player}.name", tr("Player {player}’s name", player=player), (17, row - 1, 72, 12))
        page.decorate(Text(126, row + 8.3, tr("{player}’s points", player=player), 10, True, "right", PLAYER[player]))
    _table(page, 131, top, PLAYERS)


def _round(page: Page, number: int, y: float, advice: str) -> None:
    name, top = f"r{number}", y + 24.5
    _panel(page, y, 59, tr("Round {number}", number=number), advice)
    for x, room, heading in _HEADINGS:
        page.decorate(Text(x, y + 13.2, tr(heading), 9, True, colour=INK, room=room))
    page.decorate(*(Text(x, y + below, tr(hint), 7.4, colour=SOFT, room=room) for x, room, below, hint in _HINTS))
    page.add(*(divider(x, y + 10.5, x, y + 56) for x in (32, 100.5, 139.5)))
    _table(page, _PILES_X, top, (f"{name}.pile1", f"{name}.pile2"))
    for i, player in enumerate(PLAYERS):
        row, pile = top + i * _STEP, tr("Pile {pile}", pile=i + 1)
        middle, tick = row + _CELL / 2, row + (_CELL - _TICK) / 2
        page.decorate(centred(_DIVIDER_X - 7, middle, player, 12, PLAYER[player]))
        framed_field(page, f"{name}.divider.{player}", Kind.BOX, (_DIVIDER_X, tick, _TICK, _TICK))
        page.decorate(
            centred(_PILES_X - 8, middle, pile, 10, room=12.5), centred(_TOOK_X + 20, middle, pile, 10, room=12.5)
        )
        framed_field(page, f"{name}.took.pile{i + 1}", Kind.BOX, (_TOOK_X, tick, _TICK, _TICK))
        page.decorate(*badge(player, _SUM_X - 6.4, middle, 3.4))
        count_boxes(page, f"{player}.sum{number}", _SUM_X, row, _CELL, captions=False)
    page.decorate(*furniture.place_values(_SUM_X, top - 3, _CELL))


def _totals(page: Page, y: float) -> None:
    page.add(rounded((0.4, y, 139, 23.5), 3, stroke=THEME.strong, width=0.8))
    page.decorate(
        *furniture.cup(4, y + 4.5, 14), Text(21, y + 9.5, tr("Totals"), 15, True, colour=THEME.strong, room=25)
    )
    page.decorate(Text(21, y + 14.2, tr("Add both rounds."), 8, colour=INK, room=26))
    page.decorate(Text(21, y + 17.8, tr("The higher wins."), 8, colour=INK, room=26))
    for player, x in zip(PLAYERS, (60, 106)):
        page.decorate(*badge(player, x - 7.5, y + 10.2, 4.5))
        count_boxes(page, f"{player}.total", x, y + 3.2, _CELL)
    writing_line(page, "date", tr("Date"), (145, y + 6, 39, 12))
