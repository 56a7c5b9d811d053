"""What else the marks on a resource sheet may mean, and when the three sheets are no believable game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from scorer._games.contract import Issue
from scorer._games.habit import Habit, Pencil, shaded_for_crossed
from scorer._games.kingdom import audit
from scorer._games.kingdom.holdings import Holdings, ResourceSheet
from scorer._games.kingdom.land import YIELDING, Land
from scorer._games.kingdom.rules import Code
from scorer._games.pair import Player
from scorer._model.words import tr, tr_later, who

_SHADED = 3.0  # the cost of the habit
_CROSSED_AMONG_SHADED = 2.5  # and of each box of the same sort that is crossed in spite of it
# What no believable game has.
_FEW_TURNS, _MARKS_A_TURN = 3, 5  # by then, a player has initials on the map and marks on their sheet
_MOST_UNPAID = 11  # resources: the house's dearest city, and one more slip
_MOST_MOVED_NOWHERE = 1  # horses and gems that are scribbled out, and in no building
_MOST_MAP_FOULS = 4  # one cut that was not drawn can split several claims
_MOST_MISFITS = 2.0  # slips
_UNRECORDED = 0.5  # of a slip, for each of a row's first two missing marks: collects hide most that are forgotten

_NO_MARKS = tr_later(
    "{player}'s sheet is blank, and the map is not. It may be a spare one, or the photo lost the pencil."
)
_NO_INITIALS = tr_later(
    "The map shows none of {player}'s initials. It may be marked in an unknown way, or the photo lost the pencil."
)
_UNPAID = tr_later("Much of what {player} bought is not paid for. They may have their own way to mark a payment.")
_OVERPAID = tr_later("Much of what {player} paid for does not show. They may have their own way to mark it.")


def shaded_boxes(sheet: ResourceSheet, pencil: Pencil) -> Iterator[Habit]:
    """Some shade only the boxes with a reward, and cross what they build."""
    rewards = sheet.rows["control"] + [
        box for building in sheet.buildings for box in (*building.horses, *building.gems)
    ]
    buildings = sheet.rows["village"] + [building.built for building in sheet.buildings]
    boxes, cost = [], _SHADED
    for sort in (rewards, buildings):
        values = [pencil.value(box) for box in sort if box in pencil.costs]
        if "spent" in values and 2 * values.count("spent") >= values.count("x"):
            boxes += sort
            cost += _CROSSED_AMONG_SHADED * values.count("x")
    if boxes:
        remark = tr(
            "{player} seems to shade boxes, so those outside the resource rows were read as crossed.",
            player=who(sheet.player),
        )
        yield Habit(remark, cost, {box: shaded_for_crossed(pencil, box) for box in boxes})


def doubt(
    land: Land | None,
    holdings: Mapping[Player, Holdings],
    sheets: Mapping[Player, ResourceSheet],
    issues: Sequence[Issue],
) -> str | None:
    for player, own in holdings.items():
        if cause := _lost_pencil(own, land) or _odd_payments(own, land):
            return tr(cause, player=who(player))
    if land is None:
        return None
    if len(land.issues) > _MOST_MAP_FOULS:
        return tr("The cuts on the map do not fit its claims. The photo may have lost some of the lines.")
    misfits = {player: _misfits(own, land, sheets[player], issues) for player, own in holdings.items()}
    if sum(misfits.values()) <= _MOST_MISFITS:
        return None
    if len(strangers := [player for player, count in misfits.items() if count]) == 1:
        return tr(
            "{player}'s sheet does not fit the map. It may be from another match, or marked in an unknown way.",
            player=who(strangers[0]),
        )
    return tr("The resource sheets do not fit the map. They may be from another match, or marked in an unknown way.")


def _lost_pencil(own: Holdings, land: Land | None) -> str | None:
    if land is not None:
        marks, spaces = sum(map(len, own.marks.values())), land.owned[own.player].total()
        if not marks and spaces >= _FEW_TURNS:
            return _NO_MARKS
        if not spaces and marks >= _FEW_TURNS * _MARKS_A_TURN:
            return _NO_INITIALS
    return None


def _odd_payments(own: Holdings, land: Land | None) -> str | None:
    """Without the map, spaces may have cost something that the sheet does not show."""
    due = audit.costs(own, land.owned[own.player] if land else Counter())
    owed = {row: cost - len(own.spent[row]) for row, cost in due.items()}
    if sum(debt for debt in owed.values() if debt > 0) > _MOST_UNPAID:
        return _UNPAID
    moved_nowhere = -sum(min(0, owed[row]) for row in ("horse", "gem"))
    if moved_nowhere > _MOST_MOVED_NOWHERE or (land and -sum(owed.values()) > _MOST_UNPAID):
        return _OVERPAID
    return None


def _misfits(own: Holdings, land: Land, sheet: ResourceSheet, issues: Sequence[Issue]) -> float:
    """How many slips it takes to explain where a sheet and the map disagree."""
    owned, marks = land.owned[own.player], {row: len(boxes) for row, boxes in own.marks.items()}
    buildings = sum(abs(marks[row] - owned[row]) for row in ("city", "village"))
    missing = [min(owned[row], sheet.lengths[row]) - marks[row] for row in (*YIELDING, "fortress")]
    unrecorded = sum(min(count, 2) * _UNRECORDED + 1 for count in missing if count > 0)
    codes = {issue.code for issue in issues if issue.player == own.player}
    collected = Code.TOO_MANY_COLLECTED in codes and marks["village"] <= owned["village"]  # that was counted above
    return buildings + unrecorded + collected + (Code.TOO_MANY_STARS in codes)
