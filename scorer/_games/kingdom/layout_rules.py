"""The rules page of the kingdom kit, with one turn as a worked example."""

from collections.abc import Mapping, Sequence

from scorer._art import furniture
from scorer._art.figures import rectangle
from scorer._art.furniture import FRAME, card, house, step, tab
from scorer._art.palette import GRAPHITE, INK
from scorer._art.pencil import mark
from scorer._art.tips import box
from scorer._games.kingdom import art
from scorer._games.kingdom.art import THEME
from scorer._games.kingdom.edition import Edition
from scorer._games.kingdom.icons import icon
from scorer._games.kingdom.layout_map import MapGrid
from scorer._model.page import WHITE, Page, Path, Prose, Text

_SIZE = 8.5  # of the rules, in points
_WIDTH = 119.0  # of their column
_EXAMPLE_X = 123.0
_CUT = [
    "Whoever last visited a castle cuts first; then take turns. The cutter draws a solid line along the dots that "
    "splits one section into exactly two. "
    + house("it runs from border to border, and both parts must hold an open space.")
]
_CLAIM = [
    "The other player picks one part and one kind of space in it, and claims all its open spaces of that kind. "
    "The cutter does the same in the other part.",
    "Write your initials in each space, and an x in that row of your sheet. A <b>horse</b> costs 1&nbsp;grain, a "
    "<b>fortress</b> 1 stone, a <b>village</b> 1 wood and 1 grain. For a <b>city</b> space, build one of your cities "
    "at its cost. To pay, scribble out one x for each resource. A space that you cannot pay for gets a large X and is "
    "dead for both.",
    "If a claim leaves one open space in its section, the same player claims that too, or crosses it out if they "
    "cannot pay.",
    house(
        "you may pick what you cannot afford; pay for as many spaces as you can, choosing which. A claim into a full "
        "row stands and is paid for, without a mark. Build fortresses from the left; once all are built, you cannot "
        "pay for more."
    ),
]
_COLLECT = [
    "Each player may take one of these: <b>4 grain</b>; <b>2 of wood and stone</b>, in any mix; <b>1&nbsp;horse, gem "
    "or fortress</b>, at the usual cost; one resource from each of their spaces that touches one of their "
    "<b>villages</b>; or the same for their <b>cities</b>.",
    house(
        "touching is sharing an edge, and cuts do not block it. A space yields once, and only grain, wood, stone, gem "
        "and horse spaces yield. Pay for a horse (new grain will do) or decline it. A full row takes no more."
    ),
]
_CONTROL = [
    "A section with no open space is a completed region. If only one player owns spaces in it, they control it. If "
    "both do, each adds their spaces there to their strength, which is their crossed shields, and the higher sum "
    "controls it. The controller may at once pay 1 grain to cross a star in their control row. "
    + house("on a tie, or with only dead spaces, nobody controls it.")
]
_ANY_TIME = [
    "Move a horse or gem to a built city: scribble out an x in its row, and cross the leftmost free horse or gem box "
    "there. " + house("horses move to built fortresses in the same way.")
]

# The words of the worked example, by how far down its card they stand.
_STORY = {
    12.5: "<b>1. Cut.</b> JO cuts a small map in two.",
    49: "<b>2. Claim.</b> MK picks the right part and claims its wood. JO claims the grain on the left. That leaves "
    "one open space there, so JO gets the gem too.",
    97: "JO’s sheet now shows:",
    122: "<b>3. Collect.</b> MK takes a gem, and JO takes 4 grain.",
    143: "<b>4. Control.</b> The left part has no open space, and only JO owns spaces in it. JO pays 1 grain for a "
    "star, which is worth 1&nbsp;point.",
    180: "Next, MK cuts the right part, and JO picks first.",
}
_MAP = (("grain", "wood", "grain", "horse"), ("gem", "stone", "wood", "grain"))
_CUT_ALONG = ((0, 1), (2, 1))  # corners of spaces, as row and column


def rules_page(edition: Edition) -> Page:
    page = Page(FRAME)
    page.decorate(*art.emblem(0.2, 0), *art.title(35, edition))
    needs = "The map between you, and a resource sheet, a pencil and an eraser each."
    page.decorate(
        *furniture.facts(17, THEME, "2 players", "about 15 turns" if art.is_house(edition) else "Take turns", needs)
    )
    steps = (
        ("Cut", 30, 20, _CUT),
        ("Claim", 50.5, 59, _CLAIM),
        ("Collect", 111, 33, _COLLECT),
        ("Control", 144.5, 30, _CONTROL),
    )
    for number, (title, y, height, paragraphs) in enumerate(steps, 1):
        page.decorate(*step((0, y, _WIDTH, height), number, title, paragraphs, THEME, _SIZE))
    _aside(page, 175, "horse", "At any time", _ANY_TIME)
    count = (
        "The game ends with the turn that leaves no space open. <b>Each crossed star scores&nbsp;1.</b> The player "
        f"with more horses in fortresses and cities scores <b>{edition.horse_bonus} more</b>. The higher total wins. "
        + house("count those horses together; nobody gets the points on a tie; equal totals tie.")
    )
    _aside(page, 197, "star", "The count", [count])
    _example(page, 30)
    furniture.scoring_card(page, 225, THEME, art.PHOTOGRAPH, art.CREDIT)
    return page


def _aside(page: Page, y: float, kind: str, title: str, paragraphs: Sequence[str]) -> None:
    page.decorate(*icon(kind, 0.2, y, 6.2), Text(8.5, y + 4.6, title, 12, True, colour=THEME.strong))
    page.decorate(Prose((8.5, y + 6.2, _WIDTH - 8.5, 20), paragraphs, _SIZE, colour=INK))


def _example(page: Page, y: float) -> None:
    x, width = _EXAMPLE_X, FRAME.width - _EXAMPLE_X
    page.decorate(
        card((x, y, width, 192), THEME), *tab(x + 3, y + 3, width - 6, "Worked example: a turn", THEME.strong)
    )

    for top, words in _STORY.items():
        page.decorate(Prose((x + 4, y + top, width - 7, 21), [words], 8.8, colour=INK))
    _small_map(page, y + 18.5, {})
    _small_map(page, y + 67, {(0, 1): "MK", (1, 2): "MK", (0, 0): "JO", (1, 0): "JO"})
    _row(page, y + 106.5, "grain", gained=1)
    _row(page, y + 114.5, "gem", gained=1)
    _row(page, y + 135, "grain", gained=5)
    _row(page, y + 164.5, "grain", gained=5, paid=1)
    _row(page, y + 172.5, "star", gained=1)


def _small_map(page: Page, y: float, owners: Mapping[tuple[int, int], str]) -> None:
    grid = MapGrid(_MAP, _EXAMPLE_X + 4, y, 13.25)
    page.decorate(rectangle(grid.rect, WHITE, THEME.strong, 0.7), *grid.dots(INK, 0.7))
    for r, row in enumerate(_MAP):
        for c, kind in enumerate(row):
            page.decorate(*art.space(*grid.point(r, c), grid.size, kind, owners.get((r, c), "")))
    page.decorate(Path([grid.point(*corner) for corner in _CUT_ALONG], stroke=GRAPHITE, width=0.7))


def _row(page: Page, y: float, kind: str, gained: int, paid: int = 0) -> None:
    """The start of a row on JO's sheet, centred on `y`."""
    page.decorate(*icon(kind, _EXAMPLE_X + 4, y - 3, 6))
    for i in range(6):
        x = _EXAMPLE_X + 16 + i * 7.5
        page.decorate(*box(x, y, 6.7))
        if kind == "star":
            page.decorate(*icon(kind, x - 1.3, y - 2.9, 2.6))
        for name in ["cross"] * (i < gained) + ["scribble"] * (i < paid):
            page.decorate(*mark(name, x, y, 5.7))
