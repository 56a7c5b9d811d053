"""The second page of the kingdom's rules: a whole game on a small map, and what a foul costs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorer._art import furniture
from scorer._art.figures import rectangle
from scorer._art.furniture import FRAME, card, centred, tab
from scorer._art.palette import GRAPHITE, INK, SOFT
from scorer._art.pencil import mark
from scorer._art.tips import box
from scorer._games.kingdom import art
from scorer._games.kingdom.art import THEME
from scorer._games.kingdom.edition import Edition, Rows
from scorer._games.kingdom.house import HOUSE
from scorer._games.kingdom.icons import icon
from scorer._games.kingdom.layout_map import MapGrid
from scorer._games.kingdom.layout_rules import rules
from scorer._model.page import WHITE, Page, Path, Prose, Text
from scorer._model.words import tr, tr_later


class Turn(NamedTuple):
    story: Sequence[str]
    cut: Sequence[tuple[int, int]]  # corners of spaces, as row and column
    owners: Sequence[str]  # of each space afterwards, row by row
    sheets: Mapping[str, Mapping[str, str]]  # the boxes of each row afterwards: x is crossed, # is scribbled out


SMALL = HOUSE._replace(
    map=("g s C F", "g m s h"),
    rows=Rows(grain=4, wood=1, stone=2, horse=2, gem=2, village=0, control=2),
    fortresses=HOUSE.fortresses._replace(number=1),
    cities=HOUSE.cities[:1],
)
_INITIALS = {"A": "JO", "B": "MK"}
TURNS = (
    Turn(
        (
            tr_later("<b>1. Cut.</b> JO cuts the map in two. A cut may turn corners."),
            tr_later(
                "<b>2. Claim.</b> MK picks the right part and claims both its stones. JO claims the grain on the left. "
                "That leaves one open space there, so JO gets the gem too."
            ),
            tr_later("<b>3. Collect.</b> JO takes 1 wood and 1 stone. MK takes 4 grain."),
            tr_later(
                "<b>4. Control.</b> The left part has no open space, and only JO owns spaces in it. JO pays "
                "1&nbsp;grain for a star."
            ),
        ),
        ((0, 1), (1, 1), (1, 2), (2, 2)),
        ("AB..", "AAB."),
        {
            "A": {"grain": "#x", "wood": "x", "stone": "x", "gem": "x", "control": "x"},
            "B": {"grain": "xxxx", "stone": "xx"},
        },
    ),
    Turn(
        (
            tr_later("<b>1. Cut.</b> MK cuts the right part, from the first cut to the top border."),
            tr_later(
                "<b>2. Claim.</b> JO picks the part with the <b>city</b>, and builds one for 1&nbsp;grain, 1&nbsp;wood "
                "and 1&nbsp;stone. MK claims the fortress for 1&nbsp;stone, and the last space, a horse, for "
                "1&nbsp;grain."
            ),
            tr_later(
                "<b>3. Collect.</b> JO takes a gem, and moves both gems into the city: 2&nbsp;stars. MK takes a horse "
                "for 1&nbsp;grain, and moves both horses into the fortress. MK now has 2&nbsp;crossed shields."
            ),
            tr_later(
                "<b>4. Control.</b> The city’s region is <b>contested</b>. JO has 1&nbsp;space there and no shield: 1. "
                "MK has 1&nbsp;space and 2&nbsp;shields: 3. So MK controls it, and the last region too, and pays "
                "2&nbsp;grain for 2&nbsp;stars."
            ),
        ),
        ((1, 2), (1, 3), (0, 3)),
        ("ABAB", "AABB"),
        {
            "A": {"grain": "##", "wood": "#", "stone": "#", "gem": "##", "control": "x"}
            | {"city1.built": "x", "city1.gem": "xx"},
            "B": {"grain": "####", "stone": "#x", "horse": "##", "control": "xx"}
            | {"fort1.built": "x", "fort1.horse": "xx"},
        },
    ),
)
# The rows of a small sheet: the icon before each, and the icon in each of its boxes.
_ROWS: Mapping[str, tuple[str, Sequence[str]]] = {
    **{name: (name, [""] * getattr(SMALL.rows, name)) for name in ("grain", "wood", "stone", "horse", "gem")},
    "control": ("star", ["star"] * SMALL.rows.control),
    "fort1.built": ("fortress", ["shield"]),
    "fort1.horse": ("horse", ["", "shield"]),
    "city1.built": ("city", [""]),
    "city1.gem": ("gem", ["star", "star"]),
}
_MARKS = {"x": ("cross",), "#": ("cross", "scribble"), " ": ()}
_BOX, _SPACE = 5.4, 16.0


def example_page(edition: Edition) -> Page:
    page = Page(FRAME)
    page.decorate(Text(0.4, 7.6, tr("Worked example"), 18, True, colour=THEME.strong))
    about = tr("A whole game of two turns, on a small map and with short rows. The players are JO and MK.")
    page.decorate(Text(0.4, 13.2, about, 8.5, colour=SOFT, room=155))
    _turn(page, 1, 17, 76)
    _turn(page, 2, 96, 94)
    count = tr(
        "<b>The count.</b> No space is open, so the game is over. JO has 1&nbsp;control star and 2&nbsp;gem stars: "
        "<b>3&nbsp;points</b>. MK has 2&nbsp;control stars, and {bonus} for more horses: <b>{total}&nbsp;points</b>.",
        bonus=edition.horse_bonus,
        total=2 + edition.horse_bonus,
    )
    page.decorate(card((0, 193, FRAME.width, 20), THEME), *furniture.cup(3, 196, 14))
    page.decorate(Prose((20, 194, FRAME.width - 23, 18), [count], 10, colour=INK, middle=True))
    page.decorate(*furniture.foul_card((0, 216, FRAME.width, 24), rules(edition)[-1], 10))
    page.decorate(Prose((0, 245, FRAME.width, 7), [tr(art.CREDIT)], 7.2, colour=SOFT))
    return page


def _turn(page: Page, number: int, y: float, height: float) -> None:
    """The story on the left, the map on the right, and both sheets below."""
    turn, sheets_y = TURNS[number - 1], y + height - 20
    page.decorate(card((0, y, FRAME.width, height), THEME))
    page.decorate(*tab(3, y + 3, 26, tr("Turn {number}", number=number), THEME.strong))
    page.decorate(Prose((4, y + 12, 109, height - 34), [tr(words) for words in turn.story], 9.8, colour=INK))
    grid = MapGrid(SMALL.grid, FRAME.width - 3.5 - 4 * _SPACE, y + 12.5, _SPACE)
    page.decorate(Text(grid.left, y + 10, tr("After this turn"), 8.5, colour=SOFT))
    page.decorate(rectangle(grid.rect, WHITE, THEME.strong, 0.7), *grid.dots(INK, 0.7))
    for (kind, left, top), owner in zip(grid.spaces(), "".join(turn.owners)):
        page.decorate(*art.space(left, top, _SPACE, kind, _INITIALS.get(owner, "")))
    for played in TURNS[:number]:
        page.decorate(Path([grid.point(*corner) for corner in played.cut], stroke=GRAPHITE, width=0.8))
    for i, (player, rows) in enumerate(turn.sheets.items()):
        page.decorate(centred(7.5, sheets_y + 4 + i * 9.5, _INITIALS[player], 11))
        _sheet(page, 13, sheets_y + 4 + i * 9.5, rows)


def _sheet(page: Page, x: float, y: float, marks: Mapping[str, str]) -> None:
    """A player's rows, side by side and centred on `y`."""
    for row, (kind, rewards) in _ROWS.items():
        page.decorate(*icon(kind, x, y - 2.3, 4.6))
        x += 5.2
        for reward, marked in zip(rewards, marks.get(row, "").ljust(len(rewards))):
            middle = x + _BOX / 2
            page.decorate(*box(middle, y, _BOX), *(icon(reward, middle - 1.3, y - 2.4, 2.6) if reward else ()))
            page.decorate(*(stroke for name in _MARKS[marked] for stroke in mark(name, middle, y, _BOX * 0.85)))
            x += _BOX
        x += 1.4
