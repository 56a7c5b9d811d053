"""The rules page of the kingdom kit."""

from scorer._art import furniture
from scorer._art.furniture import FRAME, card, house, step
from scorer._games.kingdom import art
from scorer._games.kingdom.art import THEME
from scorer._games.kingdom.edition import Edition
from scorer._games.kingdom.icons import icon
from scorer._model.page import Page, Rule
from scorer._model.words import tr

_SIZE = 9.0  # of the rules, in points


def rules_page(edition: Edition) -> Page:
    page = Page(FRAME)
    page.decorate(*art.emblem(0.2, 0), *art.title(35, edition))
    length = tr("about 15 turns") if art.is_house(edition) else ""
    needs = tr("The map between you, and a resource sheet, a pencil and an eraser each.")
    page.decorate(*furniture.facts(16, THEME, tr("2 players"), length, needs))
    page.decorate(card((0, 28, FRAME.width, 34), THEME), *furniture.cup(2.5, 37, 16))
    goal, *steps, any_time, _ = rules(edition)
    goal = goal._replace(paragraphs=[*goal.paragraphs, tr("<b>Worked example:</b> see the next page.")])
    page.decorate(furniture.goal_line((21, 29, FRAME.width - 23.5, 32), goal, _SIZE))
    y = 64.0
    for number, (rule, height) in enumerate(zip(steps, (25, 49, 34, 29), strict=True), 1):
        page.decorate(*step((0, y, FRAME.width, height - 1), number, rule, THEME, _SIZE))
        y += height
    page.decorate(*icon("horse", 0.2, y, 6.2), *furniture.section((0, y, FRAME.width, 22.5), any_time, THEME, _SIZE))
    furniture.scoring_card(page, 225, THEME, tr(art.PHOTOGRAPH), tr(art.CREDIT))
    return page


def rules(edition: Edition) -> list[Rule]:
    foul = tr(
        "the stars and horses that it puts in doubt do not count, such as those in a city that is not built, or a "
        "star without a region. If something was not paid for, you lose the purchase that gained you most. "
        "The totals that are left decide."
    )
    return [
        Rule(tr("The goal"), _goal(edition)),
        Rule(tr("Cut"), _cut()),
        Rule(tr("Claim"), _claim()),
        Rule(tr("Collect"), _collect()),
        Rule(tr("Control"), _control()),
        Rule(tr("At any time"), _any_time()),
        furniture.foul_rule(foul),
    ]


def _goal(edition: Edition) -> list[str]:
    goal = tr("Score the most points: control regions, fill your cities with gems, and house the most horses.")
    count = tr(
        "Both of you play the four steps in every turn. The game ends after the turn that leaves no space open. Then "
        "<b>each crossed star scores&nbsp;1</b>, and the player with more horses in fortresses and cities scores "
        "<b>{bonus}&nbsp;more</b>. The higher total wins.",
        bonus=edition.horse_bonus,
    )
    ties = tr("count those horses together; nobody gets the points on a tie; equal totals tie.")
    return [goal, f"{count} {house(ties)}"]


def _cut() -> list[str]:
    rule = tr(
        "Whoever last visited a castle cuts first; then take turns. The cutter draws a solid line along the dots that "
        "splits one section into exactly two. At first the whole map is one section. A space is open while it has "
        "no initials and no X."
    )
    own = tr(
        "a cut runs from border to border, and an earlier cut is a border too. Both parts must hold an open space."
    )
    return [f"{rule} {house(own)}"]


def _claim() -> list[str]:
    picking = tr(
        "The other player picks one of the two parts and one kind of space in it, and claims all its open spaces of "
        "that kind. The cutter then does the same in the other part. If a claim leaves one open space in its section, "
        "the same player may claim that too. No turn ends with such a lone space."
    )
    last = tr("so claim it, or give it an X if you cannot pay.")
    marking = tr(
        "Write your initials in each space, and an x in that row of your sheet. A <b>horse</b> costs 1&nbsp;grain, a "
        "<b>fortress</b> 1&nbsp;stone, a <b>village</b> 1&nbsp;wood and 1&nbsp;grain. For a <b>city</b> space, build "
        "one of your cities at its cost. A fortress or city has a bold box to cross. To pay, scribble out one x for "
        "each resource. A space that you cannot pay for gets a large X and is dead for both."
    )
    unpaid = tr(
        "you may pick what you cannot afford; pay for as many spaces as you can, choosing which. A claim into a full "
        "row stands and is paid for, without a mark. Build fortresses in order; once all are built, you cannot "
        "pay for more."
    )
    return [f"{picking} {house(last)}", f"{marking} {house(unpaid)}"]


def _collect() -> list[str]:
    rule = tr(
        "Each player may take one of these: <b>4 grain</b>; <b>2 of wood and stone</b>, in any mix; <b>1&nbsp;horse, "
        "gem or fortress</b>, at the usual cost; one resource from each of their spaces that touches one of their "
        "<b>villages</b>; or the same for their <b>cities</b>. Mark it on your sheet only."
    )
    own = tr(
        "touching is sharing an edge, and cuts do not block it. A space yields once in a collect, and only grain, "
        "wood, stone, gem and horse spaces yield. Pay for a horse (new grain will do) or decline it. A full row takes "
        "no more."
    )
    return [rule, house(own)]


def _control() -> list[str]:
    rule = tr(
        "A section with no open space left is a completed region. If only one player owns spaces in it, they control "
        "it. If both do, each adds their spaces there to their strength, which is their crossed shields, and the "
        "higher sum controls it. The controller may pay 1&nbsp;grain to cross a star in their control row, now and "
        "not later."
    )
    own = tr("on a tie, or with only dead spaces, nobody controls it.")
    return [f"{rule} {house(own)}"]


def _any_time() -> list[str]:
    rule = tr(
        "Until the count, you may move a horse or gem to a built city: scribble out an x in its row, and cross the "
        "leftmost free horse or gem box there. You get the shields or stars that this box shows."
    )
    own = tr("horses move to built fortresses in the same way.")
    return [f"{rule} {house(own)}"]
