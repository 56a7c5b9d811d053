"""What the pages of the kingdom kit share: its colours, title, pictures of how to mark, and credit."""

from scorer._art.figures import outline, rectangle
from scorer._art.palette import GRAPHITE, INK, SOFT, Theme
from scorer._art.pencil import mark, written
from scorer._art.tips import Tip, box, erased
from scorer._games.kingdom.edition import Edition
from scorer._games.kingdom.house import HOUSE
from scorer._games.kingdom.icons import icon
from scorer._model.codes import setup_name
from scorer._model.page import WHITE, Dots, Path, Shape, Text
from scorer._model.words import tr, tr_later

TITLE = "I Cut You Choose"
THEME = Theme(strong=0x25703A, tint=0xF0F7E9)
COSTS = {
    "horse": tr_later("1 grain"),
    "fortress": tr_later("1 stone"),
    "village": tr_later("1 wood, 1 grain"),
    "city": tr_later("see your sheet"),
}
PHOTOGRAPH = tr_later("the map and both sheets")
CREDIT = tr_later(
    "The rules come from a print-and-play game that its designer posted for playtesting, without a map, city costs "
    "or row lengths. The house edition, the house rules and the artwork are scorer’s own."
)


def is_house(edition: Edition) -> bool:
    return edition.fingerprint == HOUSE.fingerprint


def title(x: float, edition: Edition) -> list[Shape]:
    if is_house(edition):
        which = tr("House edition, {code}: scorer’s own map, rows and costs", code=setup_name(edition.fingerprint))
    else:
        which = tr("{name} edition, {code}", name=edition.name, code=setup_name(edition.fingerprint))
    room = 104 - x  # up to the match number
    return [
        Text(x, 7.8, TITLE, 26, True, colour=THEME.strong, room=room),
        Text(x, 13.2, which, 8.5, colour=SOFT, room=room),
    ]


def emblem(x: float, y: float) -> list[Path]:
    """A skyline, 32 mm wide and 14 mm high, with its top left corner at x, y."""
    skyline = (("wood", 0, 8), ("fortress", 5.5, 11), ("wood", 24.5, 7.5), ("city", 14.5, 13))
    return [part for name, left, size in skyline for part in icon(name, x + left, y + 13.5 - size, size)]


def space(x: float, y: float, size: float, kind: str, owner: str = "") -> list[Shape]:
    """A space of the map with its top left corner at x, y. `owner` is initials, or x when it is dead."""
    shapes: list[Shape] = [*icon(kind, x + size * 0.07, y + size * 0.07, size * 0.42)]
    if owner == "x":
        return shapes + mark("cross", x + size / 2, y + size / 2, size)
    return shapes + written(owner, x + size * 0.55, y + size * 0.7, size * 0.36)


def _framed_space(x: float, y: float, kind: str, owner: str) -> list[Shape]:
    size = 14
    corner = x - size / 2, y - size / 2
    return [rectangle((*corner, size, size), WHITE, SOFT, 0.2), *space(*corner, size, kind, owner)]


def _cut(x: float, y: float) -> list[Shape]:
    steps = [step * 1.75 for step in range(-4, 5)]
    dots = Dots([(x + step, y) for step in steps[1:-1]] + [(x, y + step) for step in steps[1:-1]], 0.28, INK)
    drawn = Path(outline("5,0 ~5.2,2.5 5,5 ~7.5,4.8 10,5", x - 7, y - 7, 14), stroke=GRAPHITE, width=0.7)
    return [rectangle((x - 7, y - 7, 14, 14), WHITE, INK, 0.4), dots, drawn]


def _paid(x: float, y: float) -> list[Shape]:
    return [*box(x - 3.8, y, 7, "cross", "scribble"), *box(x + 3.8, y, 7, "cross")]


def _moved(x: float, y: float) -> list[Shape]:
    hop = Path(outline("0,3 ~5,-1.5 10,3 9.6,1.4 10,3 8.4,2.9", x - 3.8, y - 5.2, 7.6), stroke=SOFT)
    to = [*box(x + 3.8, y + 1.6, 7), *icon("shield", x + 2.4, y - 1.4, 2.8), *mark("cross", x + 3.8, y + 1.6, 6)]
    return [*box(x - 3.8, y + 1.6, 7, "cross", "scribble"), hop, *to]


MAP_TIPS = (
    Tip(tr_later("Cut"), tr_later("Draw a solid line along the dots, from a border or cut to another."), _cut),
    Tip(
        tr_later("Claim"),
        tr_later("Write your initials in the middle of the space."),
        lambda x, y: _framed_space(x, y, "wood", "JO"),
    ),
    Tip(
        tr_later("Cannot pay?"),
        tr_later("The space gets a large X, and is dead for both."),
        lambda x, y: _framed_space(x, y, "city", "x"),
    ),
    Tip(tr_later("A mistake?"), tr_later("Erase a wrong line or wrong initials well."), lambda x, y: erased(x, y, "M")),
)
SHEET_TIPS = (
    Tip(tr_later("Gain and pay"), tr_later("Put an x in the row to gain one. Scribble an x out to pay one."), _paid),
    Tip(
        tr_later("Move in"),
        tr_later("Mark a horse or gem in its row first. Scribble it out, and cross its new box."),
        _moved,
    ),
    Tip(tr_later("A mistake?"), tr_later("Erase mistakes, because a scribble means paid."), erased),
)
