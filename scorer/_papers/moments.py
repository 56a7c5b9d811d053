"""The photos of one paper over time. Those that show the same marks are one moment, and make one view together."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from scorer._locate.images import PPM
from scorer._model.field import FieldId, Kind
from scorer._model.fingerprint import Fingerprint
from scorer._model.photo import Array
from scorer._papers.fingerprints import SURE, chances_of, likeness_of_strokes, marks_of, strokes_in
from scorer._recognise.classes import HIDDEN
from scorer._recognise.networks import Candidates
from scorer._recognise.views import View

_VERY_STROKES = 0.9  # likeness; a mark that is read in two ways with this much has been misread, and not changed
_OTHER_INITIALS = 0.5  # likeness of embeddings; two photos of one mark have more
_MOST_MISREAD = 4  # clear fields in two photos of one moment, and one more for each that either cannot show
_BY_A_COVER = 1.2  # sides of a field, from its middle to that of a hidden one
_LEAST_DOUBT = 0.03  # so that a field's weight in a merge stays finite
_CLEARER = 0.3  # less chance of being hidden, for which a field's picture is taken from the other view
_NOTHING = 1e-9


class Moment(NamedTuple):
    views: list[View]
    merged: View  # the better view of each field counts

    @property
    def ids(self) -> list[str]:
        return [view.fingerprint.id for view in self.views]

    @property
    def taken(self) -> str:
        return max(view.taken for view in self.views)


def moments_of(views: Sequence[View]) -> list[Moment]:
    """The emptiest first, whatever order they came in. A blank view adds nothing to a written one."""
    moments: list[Moment] = []
    written = [view for view in views if not view.fingerprint.is_blank] or views
    for view in sorted(written, key=lambda view: (view.fingerprint.fullness, view.fingerprint.id)):
        for place, moment in enumerate(moments):
            is_near = _differing(view.fingerprint, moment.merged.fingerprint) <= _MOST_MISREAD
            if is_near and not any(changes(other, view) for other in moment.views):
                moments[place] = Moment([*moment.views, view], _merged(moment.merged, view))
                break
        else:
            moments.append(Moment([view], view))
    return moments


def _differing(one: Fingerprint, other: Fingerprint) -> int:
    """Quicker than `changes`, and enough to tell most moments apart. A grid's fingerprint is its whole page's."""
    fields = {field for field, _ in one.marks.items() ^ other.marks.items()}
    return 0 if one.is_grid else len(fields - one.unclear - other.unclear) - len(one.unclear ^ other.unclear)


def changes(earlier: View, later: View) -> list[FieldId]:
    """The fields that both show, and in which each rules out what the other holds."""
    found: dict[FieldId, tuple[str, str]] = {}
    for kind, own in earlier.candidates.items():
        theirs = _aligned(later.candidates.get(kind), own)
        (marks, a), (_, b), rows = chances_of(own), chances_of(theirs), np.arange(len(own.ids))
        old, new = a.argmax(axis=1), b.argmax(axis=1)
        differ = np.maximum(a[rows, new], b[rows, old]) < 1 - SURE
        if kind == Kind.OWNER:  # one player's initials over the other's
            differ |= (marks[old] != "") & ((own.embeddings * theirs.embeddings).sum(axis=1) < _OTHER_INITIALS)
        found |= {own.ids[row]: (marks[old[row]], marks[new[row]]) for row in np.flatnonzero(differ)}
    doubtful = _by_a_cover(earlier) | _by_a_cover(later)
    # Where play has plainly gone on, its new marks need no second look.
    played = (
        {f for f, pair in found.items() if not pair[0] or pair == ("x", "spent")} if len(found) > _MOST_MISREAD else ()
    )
    return [
        field
        for field, pair in found.items()
        if HIDDEN not in pair
        and field not in doubtful
        and (field in played or not has_same_strokes(earlier, later, field))
    ]


def _by_a_cover(view: View) -> set[FieldId]:
    """The edge of a thumb or of another sheet can pass for a mark, and can hide one unnoticed."""
    hidden = {own.ids[row] for own in view.candidates.values() for row in np.flatnonzero(own.hidden > 0.5)}
    if not hidden:
        return set()
    ids, rects = np.array([place.id for place in view.places]), np.array([place.rect for place in view.places])
    middles = rects[:, :2] + rects[:, 2:] / 2
    distances = np.abs(middles[:, None] - middles[np.isin(ids, list(hidden))]).max(axis=2).min(axis=1)
    return set(ids[distances < _BY_A_COVER * rects[:, 2:].max(axis=1)].tolist())


def has_same_strokes(one: View, other: View, field: FieldId) -> bool:
    ours, theirs = ([strokes_in(view, p.rect) for p in view.places if p.id == field] for view in (one, other))
    return bool(ours and theirs and likeness_of_strokes(ours, theirs) > _VERY_STROKES)


def last_view(moments: Sequence[Moment]) -> View:
    """The last moment. An earlier one speaks only where that is hidden, and only for marks that play cannot change."""

    def backed(later: View, earlier: View) -> View:
        if not any((own.hidden > 0.5).any() for own in later.candidates.values()):
            return later
        lasting = [field for field, mark in marks_of(earlier).items() if mark not in ("", "x", HIDDEN)]
        shares = {kind: (own.hidden > 0.5) & np.isin(own.ids, lasting) for kind, own in later.candidates.items()}
        return _blend(later, earlier, shares)

    return reduce(backed, (moment.merged for moment in reversed(moments)))


def _aligned(theirs: Candidates | None, own: Candidates) -> Candidates:
    """With the rows of `own`. Two kits for one page can have other fields, and what a view lacks is hidden."""
    if theirs and theirs.ids == own.ids:
        return theirs
    theirs = theirs or own._replace(ids=[])
    rows = [theirs.ids.index(field) if field in theirs.ids else 0 for field in own.ids]
    aligned = Candidates(own.ids, own.classes, *(array[rows] for array in theirs[2:]))
    aligned.hide(~np.isin(own.ids, theirs.ids))
    return aligned


def _worth(candidates: Candidates) -> Array:
    shown = np.maximum(1 - candidates.hidden, 0) + _NOTHING
    return shown**4 / (1 + _LEAST_DOUBT - chances_of(candidates)[1].max(axis=1)) ** 2


def _merged(one: View, other: View) -> View:
    worths = [sum(_worth(candidates).sum() for candidates in view.candidates.values()) for view in (one, other)]
    better, worse = (one, other) if worths[0] >= worths[1] else (other, one)
    shares = {}
    for kind, own in better.candidates.items():
        theirs = _worth(_aligned(worse.candidates.get(kind), own))
        shares[kind] = theirs / (_worth(own) + theirs)
    return _blend(better, worse, shares)


def _blend(one: View, other: View, shares: Mapping[str, Array]) -> View:
    """`shares` has the other view's weight in each field."""
    candidates, clearer = {}, np.zeros(one.rectified.shape, bool)
    rects = {place.id: place.rect for place in one.places}
    for kind, own in one.candidates.items():
        theirs = _aligned(other.candidates.get(kind), own)
        candidates[kind] = _mixed(own, theirs, shares[kind][:, None].astype(np.float32))
        for index in np.flatnonzero(own.hidden > candidates[kind].hidden + _CLEARER):  # people see what was read
            x, y, w, h = (round(length * PPM) for length in rects[own.ids[index]])
            clearer[max(0, y - PPM) : y + h + PPM, max(0, x - PPM) : x + w + PPM] = True
    blended = one._replace(candidates=candidates, off_frame=one.off_frame & other.off_frame)
    if one.rectified.shape != other.rectified.shape:
        return blended
    return blended._replace(
        rectified=np.where(clearer, other.rectified, one.rectified),
        original=None if one.original is None else np.where(clearer, other.shown, one.shown),
    )


def _mixed(own: Candidates, theirs: Candidates, share: Array) -> Candidates:
    embeddings = own.embeddings * (1 - share) + theirs.embeddings * share
    return own._replace(
        chances=own.chances * (1 - share) + theirs.chances * share,
        embeddings=embeddings / (np.linalg.norm(embeddings, axis=1, keepdims=True) + _NOTHING),
        pressure=np.where(share[:, 0] > 0.5, theirs.pressure, own.pressure),
    )
