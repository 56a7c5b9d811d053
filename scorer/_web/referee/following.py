"""Keeps each correction with its piece of paper.

A field's id names a role, such as A's second board. Another photo, a swap or a removal can give the roles out anew.
"""

from collections.abc import Mapping

import numpy as np

from scorer._book.inputs import Inputs
from scorer._collect import fillings
from scorer._games.contract import Game
from scorer._games.pair import PLAYERS
from scorer._locate.located import GridLabel
from scorer._recognise.classes import HIDDEN
from scorer._recognise.views import View
from scorer._web.referee.desk import Desk, Scans

Views = Mapping[str, View]

_OPEN_TO_PLAY = ("", "x")  # values that a later turn may write over
_MISREADS = 1  # marks that a retake may seem to gain; with more, it shows a later moment


def followed(desk: Desk, before: Inputs, after: Inputs, new: Scans | None = None) -> Inputs:
    """`after`, with each correction under the id that its field has now. Those of a sheet that has gone go too."""
    if not after.files:
        return after.saying(fixes={})
    if not before.said.fixes or not (old := desk.sheets(before).views):
        return after
    now = desk.sheets(after, new)
    roles = successors(old, now.views)
    owners = {place.id: name for name, view in old.items() for place in view.places}
    outdated = {field for was, role in roles.items() for field in _played_in(was, old[was], role, now.views[role])}
    fixes = {}
    for field, value in before.said.fixes.items():
        name = owners.get(field, "")
        if field in outdated and value in _OPEN_TO_PLAY:
            continue
        if name in roles:
            fixes[roles[name] + field.removeprefix(name) if field.startswith(f"{name}.") else field] = value
        elif not name and _is_shown(field, now.game, now.coverage.sheets):  # such as a total beside bare grids
            fixes[field] = value
    return after.saying(fixes=fixes)


def _own_ids(role: str, view: View) -> View:
    return fillings.renamed(view, f"{role}.", "")


def is_later(was: str, old: View, now: str, new: View) -> bool:
    return fillings.compare(_own_ids(was, old), _own_ids(now, new)).gained > _MISREADS


def _played_in(was: str, old: View, now: str, new: View) -> list[str]:
    """The fields, by their old ids, in which a later photo shows a new mark. What was said of them is out of date."""
    if not is_later(was, old, now, new):
        return []
    earlier, later = fillings.values_of(old), fillings.values_of(_own_ids(now, new))
    return [
        field
        for field, value in earlier.items()
        if later.get(field.removeprefix(f"{was}."), "") not in ("", HIDDEN, value)
    ]


def _is_shown(field: str, game: Game, sheets: tuple[str, ...]) -> bool:
    return field in game.fields and game.fields[field].sheet in sheets


def successors(old: Views, new: Views) -> dict[str, str]:
    """For each old role, the new role of the same piece of paper."""
    likeness = {
        (was, now): _likeness(was, old[was], now, new[now])
        for was in old
        for now in new
        if _can_become(was, old[was], now, new[now])
    }
    roles: dict[str, str] = {}
    for was, now in sorted(likeness, key=likeness.__getitem__, reverse=True):
        same_pixels, agreement, same_role = likeness[was, now]
        is_same = same_pixels or agreement > 0 or (same_role and agreement == 0)
        if is_same and was not in roles and now not in roles.values():
            roles[was] = now
    return roles


def _can_become(was: str, old: View, now: str, new: View) -> bool:
    if isinstance(old.label, GridLabel) or isinstance(new.label, GridLabel):
        return type(old.label) is type(new.label)
    return old.label[:2] == new.label[:2] and (was == now or {was, now} == set(PLAYERS))


def _likeness(was: str, old: View, now: str, new: View) -> tuple[bool, int, bool]:
    """A retake has other pixels, and then the marks tell."""
    agreement = fillings.compare(_own_ids(was, old), _own_ids(now, new))
    same_pixels = old.photo == new.photo and np.array_equal(old.rectified, new.rectified)
    return same_pixels, agreement.alike - agreement.unlike, was == now
