"""Tells whether two views show the same filled-in sheet, and merges those that do."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from scorer._vision.classes import HIDDEN, OTHER_INITIALS
from scorer._vision.images import PPM, Array
from scorer._vision.networks import Sights
from scorer._vision.views import View

_SURE = 0.9
_MISREAD_SHARE = 0.08  # two photos of one sheet disagree on fewer of the written fields than this
TELLING = 8  # this many equal digits are no coincidence


class Agreement(NamedTuple):
    """Counts of the fields that both views read surely."""

    alike: int  # written, and the same
    alike_digits: int
    unlike: int  # written in both, and not the same
    one_sided: int  # blank in one

    @property
    def same(self) -> bool:
        differences = self.unlike + self.one_sided
        return differences <= max(min(1, self.alike), _MISREAD_SHARE * (self.alike + differences))

    @property
    def two_stages(self) -> bool:
        """One sheet, photographed during the game and after it."""
        return not self.same and self.alike_digits >= TELLING and self.unlike <= 1


def _sure_values(sights: Sights) -> Array:
    names = np.array([OTHER_INITIALS if name in ("A", "B") else name for name in sights.classes])
    return np.where(sights.chances.max(axis=1) > _SURE, names[sights.chances.argmax(axis=1)], HIDDEN)


def compare(one: View, other: View) -> Agreement:
    counts = np.zeros(4, int)
    for kind in one.sights.keys() & other.sights.keys():
        if one.sights[kind].ids == other.sights[kind].ids:
            a, b = _sure_values(one.sights[kind]), _sure_values(other.sights[kind])
            seen, both = (a != HIDDEN) & (b != HIDDEN), (a != "") & (b != "")
            alike = (seen & both & (a == b)).sum()
            counts += alike, alike * (kind == "digit"), (seen & both & (a != b)).sum(), (seen & ~both & (a != b)).sum()
    return Agreement(*counts.tolist())


def _worth(sights: Sights) -> Array:
    return ((1.001 - sights.hidden) / (1.03 - sights.chances.max(axis=1))) ** 2 * (1.001 - sights.hidden) ** 2


def merge(one: View, other: View) -> View:
    """The better view of each field counts. Where both are sure and differ, the field becomes doubtful."""
    if sum(_worth(s).sum() for s in other.sights.values()) > sum(_worth(s).sum() for s in one.sights.values()):
        one, other = other, one
    flat, sights = one.flat.copy(), {}
    rects = {place.id: place.rect for place in one.places}
    for kind, own in one.sights.items():
        theirs = other.sights[kind]
        share = (_worth(theirs) / (_worth(own) + _worth(theirs)))[:, None]
        looks = own.looks * (1 - share) + theirs.looks * share
        looks /= np.linalg.norm(looks, axis=1, keepdims=True) + 1e-9
        chances = own.chances * (1 - share) + theirs.chances * share
        pressure = np.where(share[:, 0] > 0.5, theirs.pressure, own.pressure)
        sights[kind] = own._replace(chances=chances, looks=looks, pressure=pressure)
        for index in np.flatnonzero(own.hidden > theirs.hidden + 0.3):  # so that people see what was read
            x, y, w, h = (round(length * PPM) for length in rects[own.ids[index]])
            area = np.s_[max(0, y - PPM) : y + h + PPM, max(0, x - PPM) : x + w + PPM]
            flat[area] = other.flat[area]
    return View(one.source, flat, one.places, sights, one.off_frame & other.off_frame)


def renamed(view: View, old: str, new: str) -> View:
    """The view with another prefix on its field ids."""

    def rename(field: str) -> str:
        return new + field.removeprefix(old)

    return view._replace(
        places=[place._replace(id=rename(place.id)) for place in view.places],
        sights={kind: sights._replace(ids=[rename(i) for i in sights.ids]) for kind, sights in view.sights.items()},
        off_frame=frozenset(map(rename, view.off_frame)),
    )
