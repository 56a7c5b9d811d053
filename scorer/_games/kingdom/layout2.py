"""The version 2 kingdom sheets. Printed sheets rely on their fields and landmarks: never move those."""

from collections.abc import Sequence

from scorer._art import furniture
from scorer._art.figures import line, rectangle, rounded
from scorer._art.furniture import FRAME, badge, card, centred, count_boxes, disc, framed_field, tab, writing_line
from scorer._art.palette import HOUSE as HOUSE_COLOUR
from scorer._art.palette import INK, PLAYER, SOFT
from scorer._art.tips import tips_across
from scorer._games.kingdom import art
from scorer._games.kingdom.art import THEME
from scorer._games.kingdom.edition import BOXES_A_LINE, FORTRESSES_A_LINE, KINDS, ROW_NAMES, Edition
from scorer._games.kingdom.house import HOUSE
from scorer._games.kingdom.icons import icon
from scorer._games.kingdom.layout_map import MapGrid
from scorer._model.field import Kind
from scorer._model.page import WHITE, Page, Point, Prose, Text
from scorer._model.words import tr, tr_later

_BOX, _PITCH = 7.3, 8.1
_GROUP, _GROUP_GAP = 5, 0.7  # a row's boxes stand in fives, for counting
_LINES_MM, _MOST_STEP = 147.0, 10.0  # the height that the lines of boxes share; the 18 of the largest edition fit
_LEFT, _RIGHT = 17.5, 166.5  # between the side fiducials
_MOST_ICONS = 3  # in a box; a larger reward is written as a number
_ROW_COSTS = {"horse": tr_later("1 grain"), "village": tr_later("wood, grain"), "control": tr_later("1 grain")}
_COLLECTS = (  # the icons, the words and the width of each choice
    (("grain",), tr_later("<b>4</b> grain"), 19.0),
    (("wood", "stone"), tr_later("<b>2</b> of wood and stone, any mix"), 31.0),
    (("horse", "gem", "fortress"), tr_later("<b>1</b> horse, gem or fortress, at its cost"), 39.0),
    (("village",), tr_later("<b>1</b> from each of your spaces by your villages"), 36.0),
    (("city",), tr_later("<b>1</b> from each of your spaces by your cities"), 36.0),
)


def fiducials(name: str) -> Sequence[Point]:
    return FRAME.fiducials(194.0 if name == "map" else 166.0)


def sheet(name: str, setup: Edition | None) -> Page:
    page = Page(FRAME, name, fiducials(name))
    if name == "map":
        _map(page, setup or HOUSE)
    else:
        _resources(page, name, setup or HOUSE)
    page.tag_fillers += art.emblem(134, 0)
    furniture.foot(page, THEME, tr(art.PHOTOGRAPH), tr(art.CREDIT))
    return page


def _map(page: Page, edition: Edition) -> None:
    page.decorate(*art.title(18, edition))
    if art.is_house(edition):
        page.decorate(*tab(15, 19, 28, tr("House map"), HOUSE_COLOUR))
        page.decorate(Text(46, 23.3, tr("Made for scorer. It is not the designer’s map."), 8.5, colour=SOFT, room=85))
    else:
        page.decorate(*tab(15, 19, 28, tr("The map"), THEME.strong))
    writing_line(page, "date", tr("Date"), (134, 16, 35, 10))
    grid = MapGrid.centred(edition, FRAME, 34.5)
    grid.add_fields(page)
    for kind, x, y in grid.spaces():
        page.add(*icon(kind, x + grid.size * 0.08, y + grid.size * 0.08, grid.size * 0.32))
    page.add(*grid.dots(INK), rectangle(grid.rect, stroke=THEME.strong, width=1.0))
    for r in range(grid.rows):
        page.decorate(centred(grid.left - 4.2, grid.point(r + 0.5, 0)[1], ROW_NAMES[r], 10, THEME.strong))
    for c in range(grid.columns):
        page.decorate(centred(grid.point(0, c + 0.5)[0], grid.top - 3.4, str(c + 1), 10, THEME.strong))
    for i, kind in enumerate(KINDS.values()):
        x, y = 20 + i % 4 * 37, 192.5 + i // 4 * 10.5
        page.add(*icon(kind, x, y, 9))
        page.decorate(Text(x + 11, y + 4.2, tr(kind).capitalize(), 9.5, True, colour=INK))
        page.decorate(
            Text(
                x + 11,
                y + 7.8,
                tr(art.COSTS[kind]) if kind in art.COSTS else tr("no cost"),
                7.4,
                colour=SOFT,
                room=24.5,
            )
        )
    page.decorate(*tips_across((0, 214.5, FRAME.width, 21.5), art.MAP_TIPS, THEME))


def _resources(page: Page, player: str, edition: Edition) -> None:
    page.decorate(*badge(player, 24.5, 7, 6.5), *art.title(34, edition))
    writing_line(page, f"{player}.name", tr("Player {player}’s name", player=player), (0, 16.5, 56, 10.5))
    writing_line(page, f"{player}.date", tr("Date"), (0, 29.5, 36, 10))
    framed_field(page, f"{player}.initials", Kind.INITIALS, (61, 18.5, 22, 22))
    initials = tr(
        "Write 1 to 3 letters here as you will write them on the map: not an X, and not the other player’s. "
        "If you leave the box empty, mark your spaces with the letter {player}.",
        player=player,
    )
    page.decorate(Text(86.5, 21.5, tr("Your initials"), 10, True, colour=PLAYER[player]))
    page.decorate(Prose((86.5, 23, 37.5, 20), [initials], 7, colour=INK))
    total = tr(
        "1 for each crossed star, and {bonus} for the most horses in fortresses and cities.", bonus=edition.horse_bonus
    )
    page.decorate(Text(127, 21.5, tr("Your total"), 10, True, colour=PLAYER[player]))
    page.decorate(Prose((127, 23, 26, 20), [total], 7, colour=INK))
    count_boxes(page, f"{player}.total", 155.5, 21, 14.0)
    step = min(_MOST_STEP, _LINES_MM / edition.lines)
    y = _rows(page, player, edition, 45.0, step)
    y = _fortresses(page, player, edition, y, step)
    _cities(page, player, edition, y, step)
    _collects(page, 213.2)
    page.decorate(*tips_across((0, 222, FRAME.width, 14.2), art.SHEET_TIPS, THEME, 7.4))


def _collects(page: Page, y: float) -> None:
    """The choices of the Collect step, in a strip."""
    height, x = 7.8, 22.5
    page.decorate(card((0, y, FRAME.width, height), THEME), rounded((0, y, x - 1.5, height), 3, THEME.strong, None))
    page.decorate(centred(10.5, y + 2.7, tr("Collect"), 9, WHITE, room=18))
    page.decorate(centred(10.5, y + 5.8, tr("one of these"), 6.5, WHITE, False, 18))
    for kinds, words, width in _COLLECTS:
        icons = 4.8 * len(kinds) + 0.8
        page.decorate(*(part for i, kind in enumerate(kinds) for part in icon(kind, x + i * 4.8, y + 1.6, 4.6)))
        page.decorate(Prose((x + icons, y, width - icons - 1, height), [tr(words)], 7, colour=INK, middle=True))
        x += width


def _rows(page: Page, player: str, edition: Edition, y: float, step: float) -> float:
    for name, length in edition.rows._asdict().items():
        page.add(*icon("star" if name == "control" else name, 0.3, y, _BOX))
        cost = _ROW_COSTS.get(name)
        title = tr("Control") if name == "control" else tr(name).capitalize()
        page.decorate(Text(8.6, y + (3.4 if cost else 4.7), title, 8.2, True, colour=INK, room=10.6))
        if cost:
            page.decorate(Text(8.6, y + 6.3, tr(cost), 6, colour=SOFT, room=10.5))
        for i in range(length):
            down, across = divmod(i, BOXES_A_LINE)
            x = 20.4 + across * _PITCH + across // _GROUP * _GROUP_GAP
            _box(page, f"{player}.{name}.{i + 1}", x, y + down * step, "star", 1 if name == "control" else 0)
        y += -(-length // BOXES_A_LINE) * step
    return y


def _section(page: Page, kind: str, title: str, advice: str, y: float) -> float:
    page.add(line(_LEFT, y + 1, _RIGHT, y + 1, 0.45, THEME.strong), *icon(kind, _LEFT, y + 2.2, 6))
    page.decorate(Text(25.5, y + 6.8, title, 11, True, colour=THEME.strong))
    page.decorate(Text(47, y + 6.6, advice, 7.6, colour=INK, room=_RIGHT - 47))
    return y + 10


def _fortresses(page: Page, player: str, edition: Edition, y: float, step: float) -> float:
    forts = edition.fortresses
    if not forts.number:
        return y
    advice = tr("Pay 1 stone and cross the bold box, in order. Each crossed shield is 1 strength.")
    y = _section(page, "fortress", tr("Fortresses"), advice, y)
    for i in range(forts.number):
        down, across = divmod(i, FORTRESSES_A_LINE)
        x, top, fort = _LEFT + across * 51, y + down * step, f"{player}.fort{i + 1}"
        page.decorate(*disc(x + 1.9, top + _BOX / 2, 2.1, str(i + 1), THEME.strong))
        _box(page, f"{fort}.built", x + 6, top, "shield", forts.built_shields, width=0.6)
        _lodgings(page, f"{fort}.horse", "horse", x + 22.4, top, "shield", forts.shields)
    return y + -(-forts.number // FORTRESSES_A_LINE) * step


def _cities(page: Page, player: str, edition: Edition, y: float, step: float) -> None:
    if not edition.cities:
        return
    advice = tr("Pay the cost and cross the bold box. Move horses and gems in from the left. A star is 1 point.")
    y = _section(page, "city", tr("Cities"), advice, y)
    for i, city in enumerate(edition.cities):
        top, name = y + i * step, f"{player}.city{i + 1}"
        page.decorate(*disc(_LEFT + 1.9, top + _BOX / 2, 2.1, str(i + 1), THEME.strong))
        for k, (resource, amount) in enumerate(city.cost._asdict().items()):
            page.decorate(centred(24.8 + k * 9, top + _BOX / 2, str(amount), 9, bold=False))
            page.add(*icon(resource, 26 + k * 9, top + 1.1, 5))
        _box(page, f"{name}.built", 52.2, top, "city", 1, width=0.6)
        _lodgings(page, f"{name}.horse", "horse", 68.8, top, "shield", city.shields)
        _lodgings(page, f"{name}.gem", "gem", 118.5, top, "star", city.stars)


def _lodgings(page: Page, row: str, kind: str, x: float, y: float, reward: str, counts: Sequence[int]) -> None:
    """The boxes that horses or gems move into, from x on, with the icon of their kind before them."""
    if counts:
        page.add(*icon(kind, x - 6.8, y + 1.1, 5))
    for i, count in enumerate(counts):
        _box(page, f"{row}.{i + 1}", x + i * _PITCH, y, reward, count)


def _box(page: Page, field: str, x: float, y: float, reward: str, count: int, width: float = 0.25) -> None:
    """A box with its reward along the top, clear of the middle where the x crosses."""
    framed_field(page, field, Kind.BOX, (x, y, _BOX, _BOX), width)
    if count > _MOST_ICONS:
        page.add(*icon(reward, x + _BOX / 2, y + 0.5, 2.4))
        page.decorate(Text(x + 3.3, y + 2.6, str(count), 6.5, True, "right", INK))
        return
    size = 2.2 if count == _MOST_ICONS else 2.8
    for i in range(count):
        page.add(*icon(reward, x + (_BOX - count * size) / 2 + i * size, y + 0.5, size))
