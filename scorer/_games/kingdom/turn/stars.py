"""Checks the control stars of a turn.

The sheets do not show when in the turn a horse moved, so each player gets the moment that suits them.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, permutations

from scorer._games.findings import Issue
from scorer._games.kingdom import naming
from scorer._games.kingdom.estate import Estate
from scorer._games.kingdom.holdings import void
from scorer._games.kingdom.land import Region, map_ids
from scorer._games.kingdom.rules import Code
from scorer._games.kingdom.turn.step import Step
from scorer._games.pair import OTHER, PLAYERS, Player
from scorer._model.words import tr, tr_n, who


def star_faults(step: Step) -> Iterator[Issue]:
    regions = [step.after.region(part) for part in step.parts if not step.after.open_in(part)]
    strengths = {p: _strengths(step.before.estates[p], step.after.estates[p]) for p in PLAYERS}
    stars = {player: step.new_stars(player) for player in PLAYERS}
    spaces = map_ids(space for region in regions for space in region.spaces)
    false = False
    for player, boxes in stars.items():
        best = {player: max(strengths[player]), OTHER[player]: min(strengths[OTHER[player]])}
        won = sum(region.control(best) == player for region in regions)
        if len(boxes) > won:
            false = True
            text = _false_star(player, len(boxes), won, regions, best)
            yield Issue(Code.ILLEGAL_TURN, player, "star", (*boxes, *spaces), text, void(boxes[won:]))
    if not false and all(stars.values()) and not _one_each(regions, strengths, stars):
        text = tr("Both players took a control star in this turn, and its regions cannot have given them all.")
        boxes = stars[Player.A] + stars[Player.B]
        yield Issue(Code.ILLEGAL_TURN, None, "star", (*boxes, *spaces), text, void(boxes))


def _strengths(start: Estate, end: Estate) -> set[int]:
    """Those that the player can have had at the turn's Control: fortresses stand by then, and horses may have moved."""
    new = end.crossed - start.crossed
    strengths = {start.strength + sum(b.shields for b in end.sheet.buildings if b.built in new)}
    for building in end.sheet.buildings:
        moved = list(accumulate(shields for box, shields in building.horses.items() if box in new))
        strengths |= {strength + more for strength in strengths for more in moved}
    return strengths


def _one_each(
    regions: Sequence[Region], strengths: Mapping[Player, set[int]], stars: Mapping[Player, list[str]]
) -> bool:
    """Whether each player can have won one of two regions. Horses that moved for the first count in the second."""
    if sum(map(len, stars.values())) > len(regions):
        return False
    return any(
        first.control({early: strength, late: min(strengths[late])}) == early
        and second.control({early: strength, late: max(strengths[late])}) == late
        for first, second in permutations(regions)
        for early, late in permutations(PLAYERS)
        for strength in strengths[early]
    )


def _false_star(
    player: Player, taken: int, won: int, regions: Sequence[Region], strengths: Mapping[Player, int]
) -> str:
    sentences = [
        tr_n(
            "{player} took {n} control star in this turn.",
            "{player} took {n} control stars in this turn.",
            taken,
            player=who(player),
        )
    ]
    if len(regions) == won:
        sentences.append(
            tr_n("The turn completed only {n} region.", "The turn completed only {n} regions.", won)
            if won
            else tr("The turn completed no region.")
        )
    for region in (region for region in regions if region.control(strengths) != player):
        sums, where = region.sums(strengths), naming.spaces(region.spaces[:1])
        if region.owned[player]:
            text = tr(
                "In the region at {space}, spaces and strength give them {own} at best, against {other}.",
                space=where,
                own=sums[player],
                other=sums[OTHER[player]],
            )
        else:
            text = tr("They own no space in the region at {space}.", space=where)
        sentences.append(text)
    return " ".join(sentences)
