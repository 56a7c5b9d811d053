"""Checks the cut, shares out its two parts, and gathers the other checks."""

from collections import Counter
from itertools import permutations

from scorer._games.contract import Turn
from scorer._games.findings import Issue
from scorer._games.kingdom import naming
from scorer._games.kingdom.land import map_ids
from scorer._games.kingdom.position import DEAD, Cut
from scorer._games.kingdom.turn.player import player_fault
from scorer._games.kingdom.turn.stars import star_faults
from scorer._games.kingdom.turn.step import Step
from scorer._games.pair import PLAYERS, Player
from scorer._model.words import tr


def check(step: Step) -> Turn:
    if not step.turns:
        return Turn(tr("No new section has been cut since then, so there is no turn to check."))
    if step.turns > 1:
        return Turn(tr("{turns} turns lie between the two. A turn is checked only by itself.", turns=step.turns))
    if fault := _cut_fault(step):
        return Turn("", [fault])
    if _is_under_way(step):
        return Turn(tr("The next turn has begun, and can be checked when it is over."))
    issues = [*_sharing_faults(step), *star_faults(step)]
    return Turn("", issues) if issues else Turn(tr("One turn lies between the two, and it is legal."), is_legal=True)


def _cut_fault(step: Step) -> Issue | None:
    drawn = sorted(step.after.cuts - step.before.cuts)
    if not step.before.allows(Cut(step.parts[0])):
        return step.fault(None, "cut", drawn, tr("This turn's cut leaves a section with no open space."))
    if stray := sorted(step.after.cuts - step.before.apply(Cut(step.parts[0])).cuts):
        text = tr("This turn's cut has a line too many, {segment}.", segment=naming.segment(stray[0]))
        return step.fault(None, "cut", stray, text)
    return None


def _is_under_way(step: Step) -> bool:
    """A claim is still to come, and nobody has gone on to collect."""
    spaces = Counter(step.marked.values())
    gained = {p: (step.after.estates[p].marks - step.before.estates[p].marks).total() for p in PLAYERS}
    unclaimed = [part for part in step.parts if part.isdisjoint(step.marked)]
    starred = any(map(step.new_stars, PLAYERS))
    return bool(unclaimed) and not starred and all(gained[p] <= spaces[p] for p in PLAYERS)


def _sharing_faults(step: Step) -> list[Issue]:
    """The sheets do not say who took which part, so the way with the fewest faults counts."""
    ways = []
    for parts in permutations(step.parts):
        shares = dict(zip(PLAYERS, parts))
        strays = sum(owner in PLAYERS and space not in shares[Player(owner)] for space, owner in step.marked.items())
        faults = [fault for player in PLAYERS if (fault := player_fault(step, player, shares[player]))]
        ways.append(((strays, len(faults)), faults))
    (cost, faults), (other_cost, others) = sorted(ways, key=lambda way: way[0])
    if cost == other_cost and {fault.player for fault in faults} != {fault.player for fault in others}:
        faults = [faults[0]._replace(player=None, void=())]
    if dead := [s for s, owner in step.marked.items() if owner == DEAD and not any(s in p for p in step.parts)]:
        text = tr("This turn's cut gave nobody {spaces}, yet it was crossed out.", spaces=naming.spaces(dead))
        faults.append(step.fault(None, "crossed", map_ids(dead), text))
    return faults
