"""The pages of the shapes kit that are not scored: the rules and the cards."""

from scorer._art import furniture
from scorer._art.figures import rectangle, rounded
from scorer._art.furniture import FRAME, badge, card, centred, house, step, tab
from scorer._art.palette import FAINT, INK, PLAYER, SOFT
from scorer._art.pencil import mark, written
from scorer._art.tips import box, tips_across
from scorer._games.shapes import art
from scorer._games.shapes.art import COLOURS, THEME
from scorer._model.page import WHITE, Page, Prose, Rule, Text
from scorer._model.words import tr

# The worked example: each player's points for the three shapes, and the counts of the pile that they get.
_EXAMPLE = (("A", (3, 2, 1), 1, (2, 1, 3)), ("B", (1, 3, 2), 2, (2, 3, 1)))
_CARD_WIDTH, _CARD_HEIGHT = 45.8, 64.0


def rules() -> list[Rule]:
    goal = tr("Split the cards, or choose a pile, so that you get the shapes that are worth most to you.")
    give = tr(
        "Lay all 12 cards face up. Each player gives the three shapes 3, 2 and 1 points, using each number once, "
        "and writes them down for both to see. The whole deck is worth 24 to each of you."
    )
    divide = tr(
        "The divider splits all 12 cards into two piles, neither empty, and may move them about. Write down the "
        "three counts of each pile, and check them together. Only then does the divider say “locked”."
    )
    choose = tr("The other player takes one whole pile, and the divider gets the other. No card moves after that.")
    count = tr(
        "Play a second round with the jobs swapped and the same points. Count the cards that you got, at your own "
        "points, and add both rounds. The higher total wins, and equal totals tie."
    )
    foul = tr(
        "if a round’s counts do not add up or a pile is empty, the divider scores 0 in that round, and the chooser "
        "keeps their points. If your points are not 3, 2 and 1, you get the lowest total that yours or any legal "
        "ones would give."
    )
    return [
        Rule(tr("The goal"), [goal]),
        Rule(tr("Give points"), [give]),
        Rule(tr("Divide"), [divide]),
        Rule(tr("Choose"), [choose]),
        Rule(tr("Swap and count"), [count]),
        furniture.foul_rule(foul),
    ]


def rules_page() -> Page:
    page = Page(FRAME)
    page.decorate(*art.emblem(0, 0), *art.title(34))
    needs = tr("The record sheet, a pencil, and the cards and pile labels, cut out.")
    page.decorate(*furniture.facts(16.5, THEME, tr("2 players"), tr("10–15 minutes"), needs))
    goal, *steps, foul = rules()
    page.decorate(furniture.goal_line((0, 27, FRAME.width, 6), goal, 9.8))
    for i, rule in enumerate(steps):
        page.decorate(*step((i % 2 * 94, 34.5 + i // 2 * 28.5, 90, 28), i + 1, rule, THEME, 9.4))
    shared = house(tr("both players write on one record sheet, so that one photo holds the whole match."))
    page.decorate(Prose((8.5, 83, 81.5, 8.5), [shared], 9), *furniture.foul_card((0, 93, FRAME.width, 15.5), foul, 9))
    _example(page, 110.5)
    page.decorate(*tips_across((0, 204, FRAME.width, 19), art.TIPS, THEME, 9))
    furniture.scoring_card(page, 225, THEME, tr(art.PHOTOGRAPH), tr(art.CREDIT))
    return page


def _example(page: Page, y: float) -> None:
    page.decorate(rounded((0.3, y, FRAME.width - 0.6, 91), 3, stroke=THEME.strong, width=0.45))
    page.decorate(*tab(3, y + 3, 38, tr("Worked example"), THEME.strong))
    page.decorate(Text(45, y + 7.5, tr("A divides. B takes pile 2, so A gets pile 1."), 10.2, colour=INK))
    for i, (player, values, pile, counts) in enumerate(_EXAMPLE):
        x = 3 + i * 90.5
        page.decorate(card((x, y + 13, 87.5, 75), THEME), *badge(player, x + 8, y + 24, 5))
        page.decorate(
            Text(x + 15, y + 25.3, tr("{player}’s points", player=player), 10, True, colour=PLAYER[player], room=25)
        )
        for k, (shape, value) in enumerate(zip(COLOURS, values)):
            middle = x + 47 + k * 14.5
            page.decorate(art.symbol(shape, middle, y + 18.5, 5.5), *box(middle, y + 28.5, 11))
            page.decorate(*mark(str(value), middle, y + 28.5, 8))
        page.decorate(
            Text(x + 3.5, y + 42, tr("{player} gets pile {pile}", player=player, pile=pile), 10, True, colour=INK)
        )
        _hand(page, x + 3.5, y + 45, counts)
        working = " + ".join(f"{count} × {value}" for count, value in zip(counts, values))
        points = sum(count * value for count, value in zip(counts, values))
        page.decorate(Text(x + 57, y + 77.8, f"{working} =", 13, True, "right", INK))
        for k, digit in enumerate(str(points)):
            page.decorate(*box(x + 66.5 + k * 12, y + 76, 12), *written(digit, x + 66.5 + k * 12, y + 76, 9))


def _hand(page: Page, x: float, y: float, counts: tuple[int, ...]) -> None:
    shapes = [shape for shape, count in zip(COLOURS, counts) for _ in range(count)]
    for i, shape in enumerate(shapes):
        left = x + i * 13.6
        page.decorate(rounded((left, y, 12.6, 19), 1.5, WHITE, INK, 0.25), art.symbol(shape, left + 6.3, y + 9.5, 8))


def cards_page() -> Page:
    page = Page(FRAME)
    page.decorate(Text(0.4, 7.6, tr("Cards and pile labels"), 18, True, colour=THEME.strong))
    page.decorate(Text(0.4, 13.2, tr("Cut along the grey lines."), 8.5, colour=SOFT))
    top = 17.0
    for row, shape in enumerate(COLOURS):
        for column in range(4):
            _card(page, shape, 0.4 + column * _CARD_WIDTH, top + row * _CARD_HEIGHT)
    for i in range(2):
        x, y, width = 0.4 + i * 2 * _CARD_WIDTH, top + len(COLOURS) * _CARD_HEIGHT, 2 * _CARD_WIDTH
        page.decorate(rectangle((x, y, width, 43), stroke=FAINT, width=0.25))
        page.decorate(rounded((x + 4, y + 4, width - 8, 35), 4, THEME.tint, THEME.strong, 1))
        page.decorate(centred(x + width / 2, y + 21.5, tr("Pile {pile}", pile=i + 1), 44, THEME.strong))
    return page


def _card(page: Page, shape: str, x: float, y: float) -> None:
    width, height = _CARD_WIDTH, _CARD_HEIGHT
    page.decorate(rectangle((x, y, width, height), stroke=FAINT, width=0.25))
    page.decorate(rounded((x + 3.5, y + 3.5, width - 7, height - 7), 4, stroke=COLOURS[shape], width=1.4))
    page.decorate(art.symbol(shape, x + 9, y + 9, 4.5), art.symbol(shape, x + width - 9, y + height - 9, 4.5))
    page.decorate(art.symbol(shape, x + width / 2, y + 28.5, 25), centred(x + width / 2, y + 47.5, tr(shape), 13))
