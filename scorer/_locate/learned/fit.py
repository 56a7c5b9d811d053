"""Aligns a learned page. Matched features give a first guess, and the match of its print spreads from them."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import numpy as np

from scorer._locate.align import ENOUGH_PATCHES, MOST_ROUNDS, Alignment, distances
from scorer._locate.images import COMPASS, linked_sets
from scorer._locate.learned import creases, slips
from scorer._locate.learned.relief import tamed_relief
from scorer._locate.patches import MATCH_PPM, PATCH_MM, Patches, choose, peaks, sums_over
from scorer._locate.warp import NOISE_MM, Warp, bent, plane
from scorer._model.photo import Array

WELL_MATCHED = 0.42  # the correlation of a patch that is in place
SURELY_MATCHED = 0.82  # share of the patches
_STEP_MM, _STEP_SHARE = 42, 0.9  # the match spreads in one stage by this much, or by this share of its breadth
_MOST_ANCHORS = 24
_LOOSE_MM = 1.0  # how far a feature, or a patch of an earlier stage, may be off
_LEAST_USED, _FAIR_TRIAL = 0.4, 4  # the search ends when a smaller share matches, of at least so many patches
_BOTH_WAYS = 2.0  # a patch scores at most this times its worse direction, which writing lowers more
_BOLD_RELIEF, _PALEST = 28, 0.45  # the deviation of black print's relief, and the least share that is allowed for
_NOISE_GROWTH = 3  # the power by which a patch is placed less surely as its match falls below the usual
_SETTLED_MM = 2.5  # after a larger shift, the patches were too distorted to be placed finely
_IN_PLACE_MM = 0.3  # how far a patch may be moved for its score
_CLEAR_MATCH = 0.7  # correlation
_NEIGHBOURS_MM, _ON_CORE_MM = 1.1 * PATCH_MM, 0.75 * PATCH_MM  # between the centres of patches
_LEAST_PART = 0.12  # of the patches; a title alone may be that of another page in the same design
_LOOSE_END, _FEW = 0.55, 2  # the correlation of a patch that may lie on a flap, and how many such are worth following
_LIKE_THE_CORE = 0.75  # share of its lettering
_MOST_MOVES = 3
_CLEARLY_BETTER = 0.02  # in merit


class Fit(NamedTuple):
    alignment: Alignment
    lettering: float  # the correlation of all but ruled lines, where patches match: any table can be bent on to another

    @property
    def merit(self) -> float:
        return float(self.alignment.scores.mean()) + self.lettering


def grow(photo: Array, patches: Patches, on_paper: Array, in_photo: Array) -> Fit | None:
    """A learned page, from matched features. None when the print around them does not match."""
    if not (best := spread(photo, patches, on_paper, in_photo)):
        return None
    for _ in range(_MOST_MOVES):
        if not (moved := _moved(photo, patches, best.alignment)) or moved.merit <= best.merit:
            break
        best = moved
    if len(core := _core(best.alignment)) >= _FAIR_TRIAL and _may_be_creased(best.alignment):
        warp = creases.followed(photo, patches, best.alignment.warp, core)
        if warp and (creased := _scored(photo, patches, warp)).merit > best.merit + _CLEARLY_BETTER:
            return creased
    return best


def _may_be_creased(alignment: Alignment) -> bool:
    """Scribbles spoil patches too, but few, and among others that match."""
    _, centres, scores = alignment
    loose = beyond(centres[scores < _LOOSE_END], centres[scores > _CLEAR_MATCH])
    return bool(loose.sum() >= _FEW or (scores > WELL_MATCHED).mean() < SURELY_MATCHED)


def beyond(points: Array, others: Array) -> Array:
    """Which points lie further out than all the others, towards some side or corner."""
    return np.asarray((points @ COMPASS.T > (others @ COMPASS.T).max(axis=0)).any(axis=1))


def _moved(photo: Array, patches: Patches, alignment: Alignment) -> Fit | None:
    """From another start, if the page may have slipped by whole boxes."""
    if (alignment.scores > _LOOSE_END).all() or not len(core := _core(alignment)):
        return None
    if (places := slips.better_place(photo, patches, alignment)) is None:
        return None
    if (start := distances(places, core) < _ON_CORE_MM).sum() < _FAIR_TRIAL:
        return None
    return spread(photo, patches, patches.centres[start], alignment.warp.to_photo(places[start]))


def _core(alignment: Alignment) -> Array:
    """The centres of the largest group of patches that match clearly."""
    return alignment.patches[next(iter(_groups(alignment.patches, alignment.scores)), [])]


def _groups(centres: Array, scores: Array) -> list[Array]:
    """Of neighbouring patches that match clearly, the largest first. Beyond a seam, one may be whole boxes off."""
    clear = np.flatnonzero(scores > _CLEAR_MATCH)
    linked = np.linalg.norm(centres[clear, None] - centres[clear], axis=2) < _NEIGHBOURS_MM
    return sorted((clear[members] for members in linked_sets(linked)), key=len, reverse=True)


def _match_within(photo: Array, patches: Patches, warp: Warp, which: Array) -> Array:
    """As `Patches.match`, but only the part of the page that these patches span is rectified."""
    corners = patches.corners[which]
    low, high = corners.min(axis=0) // MATCH_PPM, -(-corners.max(axis=0) // MATCH_PPM) + PATCH_MM
    expected = patches.expected[low[1] * MATCH_PPM : high[1] * MATCH_PPM, low[0] * MATCH_PPM : high[0] * MATCH_PPM]
    part = Patches(tuple(high - low), expected, patches.corners - low * MATCH_PPM, partial(tamed_relief, expected))
    moved = Warp(warp.matrix @ np.c_[np.eye(3, 2), np.r_[low, 1]], warp.anchors - low, warp.weights)
    return part.match(photo, moved, which)


def spread(photo: Array, patches: Patches, on_paper: Array, in_photo: Array) -> Fit | None:
    """The features may all lie in the title, so the match spreads from them in stages, as far as it goes."""
    try:
        return _spread(photo, patches, on_paper, in_photo)
    except np.linalg.LinAlgError:  # what matches spans no plane
        return None


def _spread(photo: Array, patches: Patches, on_paper: Array, in_photo: Array) -> Fit | None:
    centres, features, features_in_photo = patches.centres, _few(on_paper), _few(in_photo)
    targets, scores = np.zeros_like(centres), np.zeros(len(centres))
    used, tried = np.zeros((2, len(centres)), bool)
    warp = Warp(plane(on_paper, in_photo), features, np.zeros_like(features))

    def match(which: Array) -> float:
        nonlocal warp
        anchors = _few(centres[used]) if used.sum() > ENOUGH_PATCHES else np.vstack([features, centres[used]])
        volumes = _match_within(photo, patches, warp, which)
        used[which], shifts, scores[which] = choose(volumes, centres[which], anchors, _LOOSE_MM)
        targets[which], tried[which] = warp.to_photo(centres[which] + shifts), True
        matrix = plane(np.vstack([features, centres[used]]), np.vstack([features_in_photo, targets[used]]))
        warp = bent(matrix, centres[used], targets[used], _noises(scores[used]))
        return float(abs(shifts).max())

    def is_lost() -> bool:
        return bool(tried.sum() >= _FAIR_TRIAL and used.sum() < _LEAST_USED * tried.sum())

    while not tried.all() and not is_lost():
        away = distances(centres, np.vstack([features, centres[used]]))
        step = max(_STEP_MM, _STEP_SHARE * np.ptp(centres[used], axis=0).min()) if used.any() else _STEP_MM
        match(~tried & (away < max(step, away[~tried].min() + step / 2)))
    for _ in range(MOST_ROUNDS if used.any() and not is_lost() else 0):
        if match(tried) < _SETTLED_MM:
            break
    if used.sum() < _FAIR_TRIAL or (is_lost() and (scores > _CLEAR_MATCH).mean() < _LEAST_PART):
        return None
    return _scored(photo, patches, warp, scores)


def _scored(photo: Array, patches: Patches, warp: Warp, scores: Array | None = None) -> Fit:
    """`scores` are the patches' plain correlations, if they are known."""
    centres = patches.centres
    if scores is None:
        volumes = patches.match(photo, warp, np.ones(len(centres), bool))
        scores = peaks(volumes, np.zeros_like(centres), np.full(len(centres), _IN_PLACE_MM))[1]
    seen = patches.contrast(warp.rectify(photo, patches.frame, MATCH_PPM))
    pairs = zip(_steps(seen), _steps(patches.expected))
    across, down, lettering = (_correlations(*pair, patches.corners) for pair in pairs)
    scores = np.minimum(scores, _BOTH_WAYS * np.minimum(across[0], down[0]))  # a misplaced grid can match one way
    scores = np.minimum(scores / _boldness(patches), (1 + scores) / 2)

    def lettering_of(which: Array) -> float:
        return float(lettering[0][which] @ lettering[1][which] / (lettering[1][which].sum() + 1))

    groups = _groups(centres, scores) if (scores > WELL_MATCHED).mean() < SURELY_MATCHED else []
    for group in groups[1:]:
        if len(group) >= _FAIR_TRIAL and lettering_of(group) < _LIKE_THE_CORE * lettering_of(groups[0]):
            scores[distances(centres, centres[group]) < _NEIGHBOURS_MM] = 0  # only its lines match
    return Fit(Alignment(warp, centres, scores), lettering_of(scores > WELL_MATCHED))


def _steps(relief: Array) -> tuple[Array, Array, Array]:
    """From pixel to pixel across, and down, and both at once, in which ruled lines do not show."""
    relief = relief.astype(np.float32)
    wide = relief[:, 2:] - relief[:, :-2]
    return np.diff(relief, axis=1), np.diff(relief, axis=0), wide[2:] - wide[:-2]


def _correlations(seen: Array, expected: Array, corners: Array) -> tuple[Array, Array]:
    """For each patch, and also how much print it has."""
    shared, one, other = (sums_over(a * b, corners) for a, b in ((seen, expected), (seen, seen), (expected, expected)))
    return shared / np.sqrt(np.maximum(one * other, 1)), other


def _noises(scores: Array) -> Array:
    """How far each patch may be off. Under a scribble, its best shift can be a millimetre or two from the true one."""
    return NOISE_MM * np.maximum(1, np.sort(scores)[len(scores) * 2 // 3 :][:1] / scores) ** _NOISE_GROWTH


def _boldness(patches: Patches) -> Array:
    """Of each patch's print, up to 1. Under the same writing, paler print correlates less."""
    size = PATCH_MM * MATCH_PPM
    spreads = [patches.expected[y : y + size : 2, x : x + size].std() for x, y in patches.corners.tolist()]
    return np.clip(np.array(spreads) / _BOLD_RELIEF, _PALEST, 1)


def _few(points: Array) -> Array:
    return points[:: len(points) // _MOST_ANCHORS + 1]
