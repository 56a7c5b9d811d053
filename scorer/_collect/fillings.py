"""Compares what two views have written in the same fields, and merges views of one sheet."""

from typing import NamedTuple

import numpy as np

from scorer._games.pair import PLAYERS
from scorer._locate.images import PPM
from scorer._model.field import FieldId, Kind
from scorer._model.photo import Array
from scorer._recognise.classes import HIDDEN, OTHER_INITIALS
from scorer._recognise.networks import Candidates
from scorer._recognise.views import View

_SURE = 0.9  # chance; only fields that are read this surely are compared
_LEAST_DOUBT = 0.03  # so that a field's weight in a merge stays finite
_CLEARER = 0.3  # less chance of being hidden, for which a field's picture is taken from the other view
_NOTHING = 1e-9


class Agreement(NamedTuple):
    """Counts of the fields that both views read surely, on the way from the first view to the second."""

    alike: int  # written, and the same
    unlike: int
    gained: int  # newly written, or newly scribbled out
    lost: int


def _values(candidates: Candidates) -> Array:
    """What each field surely holds, or else HIDDEN. Initials are one value, since they are not read."""
    names = np.array([OTHER_INITIALS if name in PLAYERS else name for name in candidates.classes])
    values = np.array(sorted(set(names)))
    chances = candidates.chances @ (names[:, None] == values)
    return np.where(chances.max(axis=1) > _SURE, values[chances.argmax(axis=1)], HIDDEN)


def values_of(view: View) -> dict[FieldId, str]:
    return {field: str(value) for own in view.candidates.values() for field, value in zip(own.ids, _values(own))}


def _grows(before: Array, after: Array) -> Array:
    """Where play leads from the one value to the other."""
    return (after != HIDDEN) & (((before == "") & (after != "")) | ((before == "x") & (after == "spent")))


def fullness(view: View) -> float:
    """How far play has got: the marks, with the scribbled ones twice. Hidden fields are taken to be like the rest."""
    values = np.concatenate([_values(candidates) for candidates in view.candidates.values()])
    shown = values[values != HIDDEN]
    return float((shown != "").sum() + (shown == "spent").sum()) * len(values) / max(1, len(shown))


def compare(one: View, other: View) -> Agreement:
    counts = np.zeros(len(Agreement._fields), int)
    for kind in one.candidates.keys() & other.candidates.keys():
        own, theirs = one.candidates[kind], other.candidates[kind]
        _, rows, their_rows = np.intersect1d(own.ids, theirs.ids, return_indices=True)
        a, b = _values(own)[rows], _values(theirs)[their_rows]
        a, b = (values[(a != HIDDEN) & (b != HIDDEN)] for values in (a, b))
        gained, lost = _grows(a, b).sum(), _grows(b, a).sum()
        counts += ((a == b) & (a != "")).sum(), (a != b).sum() - gained - lost, gained, lost
    return Agreement(*counts.tolist())


def likeness_of_initials(one: View, other: View) -> float | None:
    """From -1 to 1, or None unless both sheets have a sample."""
    samples = [view.candidates.get(Kind.INITIALS) for view in (one, other)]
    embeddings = [sample.embeddings[0] for sample in samples if sample and _values(sample)[0] == OTHER_INITIALS]
    return float(embeddings[0] @ embeddings[1]) if len(embeddings) == len(samples) else None


def _worth(candidates: Candidates) -> Array:
    shown = np.maximum(1 - candidates.hidden, 0) + _NOTHING
    return shown**4 / (1 + _LEAST_DOUBT - candidates.chances.max(axis=1)) ** 2


def merge(one: View, other: View) -> View:
    """Two photos of one moment. The better view of each field counts; where both are sure and differ, neither is."""
    worths = [sum(_worth(candidates).sum() for candidates in view.candidates.values()) for view in (one, other)]
    better, worse = (one, other) if worths[0] >= worths[1] else (other, one)
    shares = {
        kind: _worth(theirs) / (_worth(better.candidates[kind]) + _worth(theirs))
        for kind, theirs in worse.candidates.items()
    }
    return _blend(better, worse, shares)


def backed_by(later: View, earlier: View) -> View:
    """An earlier photo speaks only where the later one is hidden, and only for marks that play cannot change."""
    shares = {
        kind: (later.candidates[kind].hidden > 0.5) & ~np.isin(_values(theirs), ("", "x", HIDDEN))
        for kind, theirs in earlier.candidates.items()
    }
    return _blend(later, earlier, shares)


def _blend(one: View, other: View, shares: dict[str, Array]) -> View:
    """`shares` has the other view's weight in each field."""
    candidates, clearer = {}, np.zeros(one.rectified.shape, bool)
    rects = {place.id: place.rect for place in one.places}
    for kind, own in one.candidates.items():
        candidates[kind] = _mixed(own, other.candidates[kind], shares[kind][:, None].astype(np.float32))
        for index in np.flatnonzero(own.hidden > candidates[kind].hidden + _CLEARER):  # people see what was read
            x, y, w, h = (round(length * PPM) for length in rects[own.ids[index]])
            clearer[max(0, y - PPM) : y + h + PPM, max(0, x - PPM) : x + w + PPM] = True
    return one._replace(
        rectified=np.where(clearer, other.rectified, one.rectified),
        original=None if one.original is None else np.where(clearer, other.shown, one.shown),
        candidates=candidates,
        off_frame=one.off_frame & other.off_frame,
    )


def _mixed(own: Candidates, theirs: Candidates, share: Array) -> Candidates:
    embeddings = own.embeddings * (1 - share) + theirs.embeddings * share
    return own._replace(
        chances=own.chances * (1 - share) + theirs.chances * share,
        forms=own.forms * (1 - share) + theirs.forms * share,
        embeddings=embeddings / (np.linalg.norm(embeddings, axis=1, keepdims=True) + _NOTHING),
        pressure=np.where(share[:, 0] > 0.5, theirs.pressure, own.pressure),
    )


def renamed(view: View, old: str, new: str) -> View:
    """The view with another prefix on its field ids."""

    def rename(field: FieldId) -> FieldId:
        return new + field.removeprefix(old)

    return view._replace(
        places=[place._replace(id=rename(place.id)) for place in view.places],
        candidates={kind: own._replace(ids=list(map(rename, own.ids))) for kind, own in view.candidates.items()},
        off_frame=frozenset(map(rename, view.off_frame)),
    )
