"""The rules page of the Split & Fit kit."""

from scorer._art import furniture
from scorer._art.figures import line, rounded
from scorer._art.furniture import FRAME, card, centred, disc, house, step, tab
from scorer._art.palette import GOLD, INK, SOFT
from scorer._art.pencil import mark
from scorer._art.tips import tips_across
from scorer._games.split_fit import art
from scorer._games.split_fit.art import THEME
from scorer._games.split_fit.pieces import ORIENTATIONS, SIZE
from scorer._model.page import WHITE, Page, Prose, Text

# A board as player A could leave it with the house offers, having passed in round 8.
EXAMPLE = ("111144", "222644", "23.6..", "33.677", "35.677", "555...")
_COLOURS = {number: art.COLOURS[family] for number, family in zip("1234567", "ILSOTIO")}
_CELL = 9.5
_STEPS = (
    (
        "Pick",
        "A game has eight rounds. Your sheet shows the two pieces that each round offers, and who picks first. "
        "That player takes one piece, and the other gets the one left.",
    ),
    (
        "Place",
        "In that order, draw your piece on four empty cells of your own board: write the round’s number in all four. "
        "Turn or mirror it as you like. Pieces may touch. A piece stays where it is, and full lines are not erased.",
    ),
    ("Or pass", "You may pass, even when your piece would fit. That piece is then lost."),
    (
        "Play game 2",
        "Play the same offers again on your second board. The other player now picks first in each round.",
    ),
    (
        "Count",
        "A board scores <b>1 for each filled cell, 2 for each full row and 2 for each full column</b>. Diagonals score "
        "nothing. Add your two boards. The higher total wins, and equal totals tie. "
        + house("game 1 alone is practice, and wins no match."),
    ),
)


def rules_page() -> Page:
    page = Page(FRAME)
    page.decorate(*art.emblem(0.3, 0.4), *art.title(35, "Take a piece, leave a piece, fill your lines."))
    needs = "Sheets A and B, in view of both. Two pencils and an eraser."
    page.decorate(*furniture.facts(18, THEME, "2 players", "20–30 minutes", needs))
    for number, (y, (title, words)) in enumerate(zip((33, 55, 81.5, 99.5, 117.5), _STEPS), 1):
        page.decorate(*step((0, y, 108, 28), number, title, [words], THEME, 9.4))
    _example(page, 113, 33)
    _pieces(page, 149)
    page.decorate(*tips_across((0, 202, FRAME.width, 21), art.TIPS, THEME, 9))
    furniture.scoring_card(page, 225, THEME, art.PHOTOGRAPH, art.CREDIT)
    return page


def _example(page: Page, x: float, y: float) -> None:
    width, side = FRAME.width - x, SIZE * _CELL
    left, top = x + 4.5, y + 13
    page.decorate(card((x, y, width, 111), THEME), *tab(x + 3, y + 3, 38, "Worked example", THEME.strong))
    _tiles(page, left, top)
    rows = [r for r, row in enumerate(EXAMPLE) if "." not in row]
    columns = [c for c, column in enumerate(zip(*EXAMPLE)) if "." not in column]
    bonuses = [(left + side + 4.6, top + (r + 0.5) * _CELL) for r in rows]
    bonuses += [(left + (c + 0.5) * _CELL, top + side + 4.6) for c in columns]
    for bonus in bonuses:
        page.decorate(*disc(*bonus, 3.2, "", GOLD), centred(*bonus, "+2", 9))
    cells = sum(number != "." for row in EXAMPLE for number in row)
    working = (
        (f"{cells} filled cells × 1", cells),
        (f"{len(rows)} full rows × 2", 2 * len(rows)),
        (f"{len(columns)} full columns × 2", 2 * len(columns)),
        ("Points in this game", cells + 2 * len(bonuses)),
    )
    for i, (label, points) in enumerate(working):
        base, last = top + side + 15 + i * 5.2, i == len(working) - 1
        page.decorate(Text(left, base, label, 10, last, colour=INK))
        page.decorate(Text(left + side, base, str(points), 10, last, "right", INK))
    page.decorate(line(left, top + side + 26.9, left + side, top + side + 26.9, 0.25, INK))
    note = "This player passed in round 8. The colours only show the pieces: numbers are all you need."
    page.decorate(Prose((left, top + side + 32.3, side + 6, 8), [note], 8, colour=SOFT))


def _tiles(page: Page, left: float, top: float) -> None:
    """The example's board. It has no lines, or a photo of the rules would be read as a player's board."""
    side = _CELL - 0.8
    for r, row in enumerate(EXAMPLE):
        for c, number in enumerate(row):
            x, y = left + (c + 0.5) * _CELL, top + (r + 0.5) * _CELL
            page.decorate(rounded((x - side / 2, y - side / 2, side, side), 1.8, _COLOURS.get(number, WHITE), None))
            if number in _COLOURS:
                page.decorate(*mark(number, x, y, 6.5, INK))


def _pieces(page: Page, y: float) -> None:
    page.decorate(Text(0, y + 2.4, "The five pieces, and the 19 ways to lay them", 12, True, colour=THEME.strong))
    spots = {"I": (0, 0), "O": (56, 0), "T": (99, 0), "L": (0, 1), "S": (0, 2)}
    for family, (x, row) in spots.items():
        middle = y + 13.5 + row * 15.2
        page.decorate(centred(x + 3, middle, family, 16))
        for i, shape in enumerate(ORIENTATIONS[family]):
            page.decorate(*art.piece(family, x + 17 + i * 20.5, middle, 3.5, shape))
