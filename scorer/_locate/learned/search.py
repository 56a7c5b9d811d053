"""Finds every copy of some learned pages in a photo. Features suggest where, and the whole print must agree."""

import logging
from collections.abc import Sequence
from functools import cache, cached_property, partial
from itertools import product
from typing import NamedTuple

import numpy as np

from scorer._locate import align
from scorer._locate.images import PPM, halve, lattice, project
from scorer._locate.learned import repeats
from scorer._locate.learned.features import (
    Cutout,
    Features,
    Guess,
    Look,
    busy_part,
    features_of,
    guesses,
    joined,
    on_page,
    part_between,
)
from scorer._locate.learned.fit import SURELY_MATCHED, WELL_MATCHED, Fit, grow
from scorer._locate.learned.relief import learned_patches
from scorer._locate.located import Each
from scorer._locate.warp import Warp, plane
from scorer._model.photo import Array

# The coarsest level of a look must be as coarse as a blank's features, also where its print fills the photo.
_LOOKS = (Look(1400, 2500, 5, 1.3), Look(2600, 5000, 5, 1.3), Look(4000, 10_000, 4, 1.25))
_ENOUGH_PIXELS = 700  # along a page, for features
_MOST_PPM = 4.5  # a finer photo is halved for aligning
_EXACTLY = 0.9  # the correlation of a patch with the blank page
_LEAST_EXACT = 0.1  # share of the patches
_LETTERED, _WELL_LETTERED = 0.4, 0.52  # correlations; heavy writing or blur can leave the right page with less
_LEAST_MATCHED, _FULLY_MATCHED = 0.6, 0.88  # shares of the patches that are in the photo
_LEAST_SEEN, _LEAST_SEEN_BENT = 0.4, 0.75  # shares of the patches that must be in the photo
_USUAL_BEND_MM = 7.0  # a page that must be bent further to fit may be another page
_PROMISING, _MOST_AGAIN = 10, 3  # features of a lead that gets a second try, and how many leads do
_PLENTY = 100  # features
_ASTRAY_MM = 20  # how far a lead may miss the far side of its page
_SHARED = 0.5  # share of its points that lie on a page which is found already
_SAME_PLACE_MM = 1.5  # a lead that misses a find by less would only give it again
_LIKE_SIZE, _APART = 0.4, 0.85  # shares of a page's width
_SAMPLES = 40  # along each side of the photo, to look for more paper
_LIKE_PAPER, _MORE_PAPER = 0.6, 0.4  # the least shares of a found page's brightness and area that more has
_log = logging.getLogger(__name__)


class Pattern:
    """A blank page, with what is worked out from it once for all photos."""

    def __init__(self, picture: Array) -> None:
        self.picture = picture
        self.patches = learned_patches(picture)

    @cached_property
    def features(self) -> Features:
        return on_page(self.picture)

    @cached_property
    def mirrored(self) -> Features:
        return on_page(np.ascontiguousarray(self.picture[:, ::-1]))


class Find(NamedTuple):
    pattern: Pattern
    alignment: align.Alignment
    matched: float  # share of the patches that are in the photo
    lettering: float  # as in `Fit`

    @property
    def middle(self) -> Array:
        return project(self.alignment.warp.matrix, np.array(self.pattern.patches.frame) / 2)

    @property
    def ppm(self) -> float:
        """Pixels of the photo to a millimetre, in the middle of the page."""
        steps = project(self.alignment.warp.matrix, np.array(self.pattern.patches.frame) / 2 + np.eye(2)) - self.middle
        return float(abs(np.linalg.det(steps)) ** 0.5)

    def holds(self, in_photo: Array) -> Array:
        on_paper = project(np.linalg.inv(self.alignment.warp.matrix), in_photo)
        return np.asarray(((on_paper > 0) & (on_paper < self.pattern.patches.frame)).all(axis=1))


class _Lead(NamedTuple):
    pattern: Pattern
    guess: Guess

    @property
    def middle(self) -> Array:
        """Of the page, in the photo."""
        return project(plane(*self.guess), np.array(self.pattern.patches.frame) / 2)

    def repeats(self, find: Find) -> bool:
        misses = np.linalg.norm(find.alignment.warp.to_photo(self.guess.on_paper) - self.guess.in_photo, axis=1)
        return find.pattern is self.pattern and bool(misses.mean() < _SAME_PLACE_MM * find.ppm)

    def apart_from(self, other: "_Lead") -> bool:
        """Whether it is on another sheet of paper."""
        width = other.guess.ppm * min(other.pattern.patches.frame)
        alike = abs(self.guess.ppm * min(self.pattern.patches.frame) / width - 1) < _LIKE_SIZE
        return bool(alike and np.linalg.norm(self.middle - other.middle) > _APART * width)


def search(photo: Array, patterns: Sequence[Pattern], enough: int = 1, each: Each = map) -> list[Find]:
    """Looks closer until `enough` pages are found or no more paper lies beside them, and in a mirror last."""
    finds: list[Find] = []
    looks = _LOOKS[: 2 + (_LOOKS[1].pixels < max(photo.shape))]
    parts = dict.fromkeys(looks, Cutout(photo)) | {looks[0]: busy_part(photo)}
    seen = cache(lambda look: features_of(parts[look], look, partial(_beside, finds)))
    for look, mirrored in sorted(product(looks, (False, True)), key=lambda way: (way[0] is _LOOKS[-1], way[1])):
        if finds and mirrored != (np.linalg.det(finds[0].alignment.warp.matrix) < 0):
            continue
        leads = [lead for own in each(partial(_leads, seen(look), mirrored), patterns) for lead in own]
        leads.sort(key=lambda lead: -len(lead.guess.on_paper))
        finds = _followed(photo, leads, finds, each)
        again = _worth_another_try(leads, finds)[:_MOST_AGAIN]
        finds = _followed(photo, list(filter(None, each(partial(_flattened, photo), again))), finds, each)
        if finds:
            if len(finds) >= enough or not (rest := _more_paper(photo, finds, parts[look], look)):
                break
            parts = dict.fromkeys(looks, rest)
        if (
            look is looks[1]
            and not mirrored
            and (more := _among_repeats(photo, seen(looks[0]), patterns, finds, enough))
        ):
            return more
    return finds


def _beside(finds: Sequence[Find], in_photo: Array) -> Array:
    return ~np.any([np.zeros(len(in_photo), bool), *(find.holds(in_photo) for find in finds)], axis=0)


def _more_paper(photo: Array, finds: Sequence[Find], part: Cutout, look: Look) -> Cutout | None:
    """Where a page may have been missed: there is room for one, and this look did not show enough of it."""
    points = lattice(*(np.linspace(0, side - 1, _SAMPLES) for side in photo.shape[::-1])).reshape(-1, 2).astype(int)
    greys, beside = photo[points[:, 1], points[:, 0]], _beside(finds, points)
    paper = np.sort(greys[~beside])
    if finds[0].ppm * max(finds[0].pattern.patches.frame) * look.pixels / max(part.picture.shape) > _ENOUGH_PIXELS:
        beside &= ((points < part.corner) | (points > part.corner + part.picture.shape[::-1])).any(axis=1)
    alike = points[beside & (greys > _LIKE_PAPER * (paper[len(paper) // 2] if len(paper) else 0))]
    if len(alike) <= _MORE_PAPER * len(paper) / len(finds):
        return None
    step = 2 * max(photo.shape) // _SAMPLES
    return part_between(photo, alike.min(axis=0) - step, alike.max(axis=0) + step)


def _leads(seen: Features, mirrored: bool, pattern: Pattern) -> list[_Lead]:
    found = list(guesses(pattern.mirrored if mirrored else pattern.features, seen))
    for guess in found if mirrored else ():
        guess.on_paper[:, 0] = pattern.patches.frame[0] - guess.on_paper[:, 0]
    return [_Lead(pattern, guess) for guess in found]


def _among_repeats(
    photo: Array, seen: Features, patterns: Sequence[Pattern], finds: list[Find], enough: int
) -> list[Find]:
    """With the pages that have too few features of their own, one by one. Empty if there is none."""
    left = _beside(finds, np.c_[seen.points.real, seen.points.imag])
    seen = Features(*(values[left] for values in seen))
    leads = [_Lead(one, guess) for one in patterns for guess in repeats.guesses(photo, one.patches, one.features, seen)]
    if len(more := _followed(photo, leads, finds, map)) <= len(finds):
        return []
    return (len(more) < enough and _among_repeats(photo, seen, patterns, more, enough)) or more


def _followed(photo: Array, leads: list[_Lead], finds: list[Find], each: Each) -> list[Find]:
    """The first leads first, and those on different sheets of paper at once."""
    while leads:
        turn, waiting = list[_Lead](), list[_Lead]()
        for lead in leads:
            (turn if all(lead.apart_from(other) for other in turn) else waiting).append(lead)
        finds = _best_of_each_paper([*finds, *filter(None, each(partial(_checked, photo), turn))])
        leads = [lead for lead in _open(waiting, finds, SURELY_MATCHED) if not any(map(lead.repeats, finds))]
    return finds


def _open(leads: list[_Lead], finds: list[Find], enough: float) -> list[_Lead]:
    """A find that matches well enough ends the other leads on its paper."""
    sure = [find for find in finds if find.matched > enough and find.lettering > _LETTERED]
    return [lead for lead in leads if _beside(sure, lead.guess.in_photo).mean() > _SHARED]


def _worth_another_try(leads: list[_Lead], finds: list[Find]) -> list[_Lead]:
    """More features do not improve a find that had plenty: writing has spoilt its patches."""
    settled = [find for find in finds for lead in leads if len(lead.guess.on_paper) >= _PLENTY and lead.repeats(find)]
    return [
        lead
        for lead in _open(_open(leads, settled, 0), finds, _FULLY_MATCHED)
        if len(lead.guess.on_paper) >= _PROMISING
    ]


def _flattened(photo: Array, lead: _Lead) -> _Lead | None:
    """On a page that leans far, few features match. More do once a lead has roughly flattened it."""
    warp = Warp(plane(*lead.guess), np.zeros((0, 2)), np.zeros((0, 2)))
    flat = warp.rectify(photo, lead.pattern.patches.frame, PPM, _ASTRAY_MM)
    guess = joined(list(guesses(lead.pattern.features, on_page(flat))))
    return guess and _Lead(lead.pattern, Guess(guess.on_paper, warp.to_photo(guess.in_photo - _ASTRAY_MM)))


def _checked(photo: Array, lead: _Lead) -> Find | None:
    (pattern, guess), small, zoom = lead, photo, 1
    while guess.ppm / zoom > _MOST_PPM:
        small, zoom = halve(small), 2 * zoom
    if not (fit := grow(small, pattern.patches, guess.on_paper, guess.in_photo / zoom - 0.5)):
        _log.debug("%d features agree, but the print around them does not", len(guess.on_paper))
        return None
    alignment, lettering = fit
    enlarged = np.array([[zoom, 0, (zoom - 1) / 2], [0, zoom, (zoom - 1) / 2], [0, 0, 1]])
    warp = alignment.warp._replace(matrix=enlarged @ alignment.warp.matrix)
    points = warp.to_photo(alignment.patches)
    visible = ((points > 0) & (points < photo.shape[::-1])).all(axis=1)
    matched = float((alignment.scores > WELL_MATCHED)[visible].sum() / max(1, visible.sum()))
    bend = float(abs(warp.displacement(warp.anchors)).max())
    figures = len(guess.on_paper), matched, bend, lettering
    _log.debug("%d features agree, and %.2f of the print, bent by %.1f mm; its lettering by %.2f", *figures)
    least_seen = _LEAST_SEEN_BENT if bend > _USUAL_BEND_MM else _LEAST_SEEN
    if visible.mean() < least_seen or matched < _share_needed(alignment.scores[visible], bend, lettering):
        return None
    return Find(pattern, alignment._replace(warp=warp), matched, lettering)


def _share_needed(scores: Array, bend: float, lettering: float) -> float:
    """Writing and covers spoil some of the right page and leave the rest. Another page's grids match only roughly."""
    if bend > _USUAL_BEND_MM:
        return _LEAST_MATCHED if lettering > _WELL_LETTERED else np.inf
    return _LEAST_MATCHED if (scores > _EXACTLY).mean() >= _LEAST_EXACT and lettering > _LETTERED else SURELY_MATCHED


def _best_of_each_paper(finds: Sequence[Find]) -> list[Find]:
    kept: list[Find] = []
    for find in sorted(finds, key=lambda find: -Fit(find.alignment, find.lettering).merit):
        if _beside(kept, find.alignment.warp.to_photo(find.alignment.patches)).mean() > _SHARED:
            kept.append(find)
    return kept
