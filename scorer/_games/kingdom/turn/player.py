"""Checks one player's claim, collect, moves and payments against the legal moves."""

from collections import Counter
from collections.abc import Mapping, Sequence

from scorer._games.findings import Issue
from scorer._games.kingdom import naming
from scorer._games.kingdom.estate import Estate
from scorer._games.kingdom.land import YIELDING, map_ids
from scorer._games.kingdom.position import DEAD, Claim, Position, Section
from scorer._games.kingdom.turn.step import Step
from scorer._games.pair import OTHER, Player
from scorer._model.field import FieldId
from scorer._model.words import tr, who


def player_fault(step: Step, player: Player, part: Section) -> Issue | None:
    """The first step of the player's turn that nothing legal explains."""
    own = [space for space, owner in step.marked.items() if owner == player]
    if strays := [space for space in own if space not in part]:
        text = tr(
            "{player} claimed {spaces}, outside their section of this turn's cut.",
            player=who(player),
            spaces=naming.spaces(strays),
        )
        return step.fault(player, "claim", map_ids(strays), text)
    marked = {space: owner for space, owner in step.marked.items() if space in part}
    if OTHER[player] in marked.values():
        return None  # the opponent's claim is at fault, and hides what this one could have been
    claims = list(step.before.claims(player, part, first=own))
    if not (matching := [claim for claim in claims if claim.owners == marked]):
        return _claim_fault(step, player, part, marked, claims)
    return _sheet_fault(step, player, matching)


def _claim_fault(
    step: Step, player: Player, part: Section, marked: Mapping[str, str], claims: Sequence[Claim]
) -> Issue:
    name, stock = who(player), naming.amounts(step.before.estates[player].stock)
    if not marked:
        text = tr("{player} made no claim in this turn.", player=name)
        return step.fault(player, "claim", map_ids(step.before.open_in(part)), text)
    nearest = min(claims, key=lambda claim: (len(claim.owners.keys() ^ marked.keys()), -len(claim.owners)))
    if missed := sorted(nearest.owners.keys() - marked.keys()):
        text = tr("{player}'s claim should also have taken {spaces}.", player=name, spaces=naming.spaces(missed))
    elif extra := sorted(marked.keys() - nearest.owners.keys()):
        text = tr(
            "{player} claimed more than one kind of space: {spaces} as well.",
            player=name,
            spaces=naming.spaces(extra),
        )
    elif list(marked.values()).count(DEAD) > list(nearest.owners.values()).count(DEAD):
        dead = naming.spaces(space for space, owner in marked.items() if owner == DEAD)
        text = tr("{player} crossed out {spaces}, and could have paid for more.", player=name, spaces=dead)
    else:
        paid = naming.spaces(space for space, owner in marked.items() if owner == player)
        text = tr(
            "{player} could not pay for {spaces}, having {stock} before the turn.",
            player=name,
            spaces=paid,
            stock=stock,
        )
    return step.fault(player, "claim", map_ids([*marked, *missed]), text)


def _sheet_fault(step: Step, player: Player, claims: Sequence[Claim]) -> Issue | None:
    name, end = who(player), step.after.estates[player]
    claimed = [step.before.apply(claim) for claim in claims]
    claimed = [position for position in claimed if _cities(position.estates[player]) == _cities(end)]
    if not claimed:
        text = tr("The cities that {player} built in this turn are not what their claim allowed.", player=name)
        return step.fault(player, "claim", [*map_ids(claims[0].owners), *step.boxes(player, "built")], text)
    stars = ["control"] * len(step.new_stars(player))
    outcomes = [p.estates[player].gained([*c.gains, *stars]) for p in claimed for c in p.collects(player)]
    outcomes = [own for own in outcomes if _gains(own) == _gains(end)]
    if not outcomes:
        return _collect_fault(step, player, claimed[0])
    outcomes = [_with_moves(own, end) for own in outcomes]
    if misplaced := sorted(end.crossed - outcomes[0].crossed):
        text = tr("{player} crossed a box that was not the next free one of something built.", player=name)
        return step.fault(player, "move", misplaced, text)
    if any(own.spent == end.spent for own in outcomes):
        return None
    start = step.before.estates[player].spent
    due = min((own.spent for own in outcomes), key=lambda due: ((due - end.spent) + (end.spent - due)).total())
    rows = [row for row in YIELDING if due[row] != end.spent[row]]
    cost, paid = (naming.amounts({row: spent[row] - start[row] for row in YIELDING}) for spent in (due, end.spent))
    text = tr("This turn costs {player} {cost}, and they scribbled out {paid}.", player=name, cost=cost, paid=paid)
    unpaid = [end.sheet.rows[row][min(end.spent[row], len(end.sheet.rows[row]) - 1)] for row in rows]
    return step.fault(player, "payment", step.boxes(player, *rows) or unpaid, text)


def _collect_fault(step: Step, player: Player, claimed: Position) -> Issue:
    due, written = _gains(claimed.estates[player]), _gains(step.after.estates[player])
    if missing := due - written:
        text = tr(
            "{player} did not mark {amounts} from this turn's claim.",
            player=who(player),
            amounts=naming.amounts(missing),
        )
        spaces = [space for space, owner in step.marked.items() if owner == player]
        return step.fault(player, "claim", map_ids(spaces), text)
    extra = written - due
    del extra["control"]  # stars are checked by themselves
    text = tr(
        "{player} marked {amounts} beyond this turn's claim. No collect that they could take gives that.",
        player=who(player),
        amounts=naming.amounts(extra),
    )
    fortresses = [box for box in step.boxes(player, "built") if "fortress" in extra and ".fort" in box]
    return step.fault(player, "collect", step.boxes(player, *extra) + fortresses, text)


def _cities(own: Estate) -> list[FieldId]:
    return [b.built for b in own.sheet.buildings if b.is_city and b.built in own.crossed]


def _gains(own: Estate) -> Counter[str]:
    fortresses = sum(not b.is_city and b.built in own.crossed for b in own.sheet.buildings)
    return own.marks + Counter(fortress=fortresses)


def _with_moves(own: Estate, end: Estate) -> Estate:
    """With the horses and gems that can have moved to where `end` has them."""
    while boxes := own.free_boxes().keys() & end.crossed:
        own = own.stationed(min(boxes))
    return own
