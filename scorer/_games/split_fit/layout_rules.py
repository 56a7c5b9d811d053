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
from scorer._model.page import WHITE, Page, Prose, Rule, Text
from scorer._model.words import tr

# A board as player A could leave it with the house offers, having passed in round 8.
EXAMPLE = ("111144", "222644", "23.6..", "33.677", "35.677", "555...")
_COLOURS = {number: art.COLOURS[family] for number, family in zip("1234567", "ILSOTIO")}
_CELL = 9.5


def rules_page() -> Page:
    page = Page(FRAME)
    page.decorate(*art.emblem(0.3, 0.4), *art.title(35))
    needs = tr("Sheets A and B, in view of both. Two pencils and an eraser.")
    page.decorate(*furniture.facts(16.5, THEME, tr("2 players"), tr("20–30 minutes"), needs))
    goal, *steps, foul = rules()
    page.decorate(furniture.goal_line((0, 27, FRAME.width, 6), goal, 9.8))
    y = 34.0
    for number, (rule, height) in enumerate(zip(steps, (22.5, 26.5, 16, 18.5, 27.5), strict=True), 1):
        page.decorate(*step((0, y, 110, height - 0.3), number, rule, THEME, 9))
        y += height
    _example(page, 113, 34)
    _pieces(page, 147.5)
    page.decorate(*furniture.foul_card((0, 190.5, FRAME.width, 13), foul, 9))
    page.decorate(*tips_across((0, 205, FRAME.width, 18), art.TIPS, THEME, 9))
    furniture.scoring_card(page, 225, THEME, tr(art.PHOTOGRAPH), tr(art.CREDIT))
    return page


def rules() -> list[Rule]:
    goal = tr("Fit pieces onto your board, and fill more cells, rows and columns than the other player.")
    pick = tr(
        "A game has eight rounds. Your sheet shows the two pieces that each round offers, and who picks first. "
        "That player takes one piece, and the other gets the one left."
    )
    place = tr(
        "In that order, draw your piece on four empty cells of your own board: write the round’s number in all four. "
        "Turn or mirror it as you like. Pieces may touch. A piece stays where it is, and full lines are not erased."
    )
    skip = tr("You may pass, even when your piece would fit. That piece is then lost.")
    again = tr("Play the same offers again on your second board. The other player now picks first in each round.")
    count = tr(
        "A board scores <b>1 for each filled cell, 2 for each full row and 2 for each full column</b>. Diagonals score "
        "nothing. Add your two boards. The higher total wins, and equal totals tie."
    )
    practice = house(tr("game 1 alone is practice, and wins no match."))
    foul = tr(
        "a piece that breaks a rule comes off its board, with any full line that needed it. If you both drew the same "
        "piece, the second picker loses theirs. The totals that are left decide."
    )
    return [
        Rule(tr("The goal"), [goal]),
        Rule(tr("Pick"), [pick]),
        Rule(tr("Place"), [place]),
        Rule(tr("Or pass"), [skip]),
        Rule(tr("Play game 2"), [again]),
        Rule(tr("Add up"), [f"{count} {practice}"]),
        furniture.foul_rule(foul),
    ]


def _example(page: Page, x: float, y: float) -> None:
    width, side = FRAME.width - x, SIZE * _CELL
    left, top = x + 4.5, y + 13
    page.decorate(card((x, y, width, 111), THEME), *tab(x + 3, y + 3, 38, tr("Worked example"), THEME.strong))
    _tiles(page, left, top)
    rows = [r for r, row in enumerate(EXAMPLE) if "." not in row]
    columns = [c for c, column in enumerate(zip(*EXAMPLE)) if "." not in column]
    bonuses = [(left + side + 4.6, top + (r + 0.5) * _CELL) for r in rows]
    bonuses += [(left + (c + 0.5) * _CELL, top + side + 4.6) for c in columns]
    for bonus in bonuses:
        page.decorate(*disc(*bonus, 3.2, "", GOLD), centred(*bonus, "+2", 9))
    cells = sum(number != "." for row in EXAMPLE for number in row)
    working = (
        (tr("{n} filled cells × 1", n=cells), cells),
        (tr("{n} full rows × 2", n=len(rows)), 2 * len(rows)),
        (tr("{n} full columns × 2", n=len(columns)), 2 * len(columns)),
        (tr("Points in this game"), cells + 2 * len(bonuses)),
    )
    for i, (label, points) in enumerate(working):
        base, last = top + side + 15 + i * 5.2, i == len(working) - 1
        page.decorate(Text(left, base, label, 10, last, colour=INK))
        page.decorate(Text(left + side, base, str(points), 10, last, "right", INK))
    page.decorate(line(left, top + side + 26.9, left + side, top + side + 26.9, 0.25, INK))
    note = tr("This player passed in round 8. The colours only show the pieces: numbers are all you need.")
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
    page.decorate(Text(0, y + 2.4, tr("The five pieces, and the 19 ways to lay them"), 12, True, colour=THEME.strong))
    spots = {"I": (0, 0), "O": (56, 0), "T": (99, 0), "L": (0, 1), "S": (0, 2)}
    for family, (x, row) in spots.items():
        middle = y + 10.8 + row * 12.8
        page.decorate(centred(x + 3, middle, family, 16))
        for i, shape in enumerate(ORIENTATIONS[family]):
            page.decorate(*art.piece(family, x + 17 + i * 20.5, middle, 3.1, shape))
