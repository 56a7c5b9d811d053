"""Aligns a learned page. Matched features give a first guess, and the match of its print spreads from them."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from scorer._locate.align import ENOUGH_PATCHES, MOST_ROUNDS, PHOTO_BLUR, Alignment, distances
from scorer._locate.images import PPM, halve, lattice
from scorer._locate.patches import MATCH_PPM, PATCH_MM, REACH_MM, Patches, choose, useful_corners
from scorer._locate.warp import NOISE_MM, Warp, bent, plane
from scorer._model.photo import Array

_LEARNED_STRIDE_MM, _LEAST_PRINT = 19, 450  # of a learned page's patches
_MOST_PATCHES = 170  # as on A4; a page that was enlarged for its small boxes needs no more
_NEARBY_MM, _LEAST_RELIEF = 15, 14  # print is looked for within a square of this side; and what bare paper keeps
_RELIEF_MM = 6  # each pixel is compared with a square of this side
_DARK_FLOOR = 12  # grey levels; keeps the grain of dark print small
_HALF_RELIEF = 0.25  # a change by this share gives half of the full relief, so pale print counts beside black
_STEP_MM, _STEP_SHARE = 42, 0.9  # the match spreads in one stage by this much, or by this share of its breadth
_MOST_ANCHORS = 24
_LOOSE_MM = 1.0  # how far a feature, or a patch of an earlier stage, may be off
_LEAST_USED, _FAIR_TRIAL = 0.4, 4  # the search ends when a smaller share matches, of at least so many patches
_BOTH_WAYS = 2.0  # a patch scores at most this times its worse direction, which writing lowers more
_BOLD_RELIEF, _PALEST = 28, 0.45  # the deviation of black print's relief, and the least share that is allowed for
_CLEAR_MATCH, _CLEARLY_BETTER = 0.7, 0.2  # correlations of a patch that belongs elsewhere than it was put
_CORNERS_MM = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * PATCH_MM / 2  # of a patch, from its centre
_SEAM = 0.1  # correlation of a patch that lies between two parts which are a box apart
_MOST_SLIPPED = 0.08  # share of patches of either kind
_NOISE_GROWTH = 3  # the power by which a patch is placed less surely as its match falls below the usual
_SETTLED_MM = 2.5  # after a larger shift, the patches were too distorted to be placed finely


def relief(picture: Array) -> Array:
    """Each pixel against those around it, about 128. Unlike strokes, this shows tints and white on dark."""
    around = cv2.blur(picture, (_RELIEF_MM * MATCH_PPM | 1,) * 2) + np.float32(_DARK_FLOOR)
    change = (cv2.GaussianBlur(picture, (3, 3), PHOTO_BLUR) + np.float32(_DARK_FLOOR)) / around - 1
    return (128 + 127 * change / (abs(change) + _HALF_RELIEF)).astype(np.uint8)


def _tamed_relief(expected: Array, rectified: Array) -> Array:
    """No bolder than the blank's nearby, or pencil would drown pale lines. `rectified` may have a margin."""
    expected = np.pad(expected, (len(rectified) - len(expected)) // 2, mode="edge")
    nearby = np.ones((_NEARBY_MM * MATCH_PPM | 1,) * 2, np.uint8)
    most = np.maximum(cv2.dilate(cv2.absdiff(expected, np.full_like(expected, 128)), nearby), _LEAST_RELIEF)
    return np.minimum(np.maximum(relief(rectified), 128 - most), 127 + most)


def learned_patches(picture: Array) -> Patches:
    small, frame = halve(picture), (picture.shape[1] / PPM, picture.shape[0] / PPM)
    stride = min(PATCH_MM, max(_LEARNED_STRIDE_MM, round((frame[0] * frame[1] / _MOST_PATCHES) ** 0.5)))
    corners = useful_corners(cv2.blur(small, (3, 3)), stride, _LEAST_PRINT)  # a scan's halftone is none
    expected = relief(small)
    return Patches(frame, expected, corners, partial(_tamed_relief, expected))


def _match_within(photo: Array, patches: Patches, warp: Warp, which: Array) -> Array:
    """As `Patches.match`, but only the part of the page that these patches span is rectified."""
    corners = patches.corners[which]
    low, high = corners.min(axis=0) // MATCH_PPM, -(-corners.max(axis=0) // MATCH_PPM) + PATCH_MM
    expected = patches.expected[low[1] * MATCH_PPM : high[1] * MATCH_PPM, low[0] * MATCH_PPM : high[0] * MATCH_PPM]
    part = Patches(tuple(high - low), expected, patches.corners - low * MATCH_PPM, partial(_tamed_relief, expected))
    moved = Warp(warp.matrix @ np.c_[np.eye(3, 2), np.r_[low, 1]], warp.anchors - low, warp.weights)
    return part.match(photo, moved, which)


class _Grown(NamedTuple):
    """Each array has a row for each patch."""

    alignment: Alignment
    slipped: Array  # whether it clearly matches elsewhere than it was put
    peaks: Array  # its corners in the photo, where it matches best
    leads: Array  # by how much it matches better there than anywhere else


def grow(photo: Array, patches: Patches, on_paper: Array, in_photo: Array) -> Alignment | None:
    """A learned page, from matched features. None when the print does not match.

    Rows of boxes also match one box along. If the whole page has slipped, their ends and labels match elsewhere, and
    give a better start. If one false feature has stretched it, a seam matches nowhere, and one sure patch does better.
    """
    if not (first := _grown(photo, patches, on_paper, in_photo)):
        return None
    second, many = None, max(_FAIR_TRIAL, _MOST_SLIPPED * len(first.slipped))
    if (slipped := first.slipped.sum() >= _FAIR_TRIAL) or (first.alignment.scores < _SEAM).sum() >= many:
        start = first.slipped if slipped else [first.leads.argmax()]
        corners = patches.centres[start, None] + _CORNERS_MM
        second = _grown(photo, patches, corners.reshape(-1, 2), first.peaks[start].reshape(-1, 2))
    best = max(first, second or first, key=lambda grown: grown.alignment.scores.mean())
    return best.alignment if best.slipped.sum() < many else None


def _grown(photo: Array, patches: Patches, on_paper: Array, in_photo: Array) -> _Grown | None:
    """The features may all lie in the title, so the match spreads from them in stages."""
    centres, features, features_in_photo = patches.centres, _few(on_paper), _few(in_photo)
    targets, scores = np.zeros_like(centres), np.zeros(len(centres))
    used, tried = np.zeros((2, len(centres)), bool)
    warp = Warp(plane(on_paper, in_photo), features, np.zeros_like(features))

    around = centres[:, None] + _CORNERS_MM
    peaks, slipped, leads = np.zeros_like(around), np.zeros_like(used), np.zeros_like(scores)

    def match(which: Array) -> float:
        nonlocal warp
        anchors = _few(centres[used]) if used.sum() > ENOUGH_PATCHES else np.vstack([features, centres[used]])
        volumes = _match_within(photo, patches, warp, which)
        used[which], shifts, scores[which] = choose(volumes, centres[which], anchors, _LOOSE_MM)
        targets[which], tried[which] = warp.to_photo(centres[which] + shifts), True
        best, tops, leads[which] = _best_shifts(volumes)
        clear = (tops > _CLEAR_MATCH) & (tops > scores[which] + _CLEARLY_BETTER)
        slipped[which] = clear & (abs(best - shifts).max(axis=1) > _SETTLED_MM)
        peaks[which] = warp.to_photo(around[which] + best[:, None])
        matrix = plane(np.vstack([features, centres[used]]), np.vstack([features_in_photo, targets[used]]))
        warp = bent(matrix, centres[used], targets[used], _noises(scores[used]))
        return float(abs(shifts).max())

    while not tried.all():
        away = distances(centres, np.vstack([features, centres[used]]))
        step = max(_STEP_MM, _STEP_SHARE * np.ptp(centres[used], axis=0).min()) if used.any() else _STEP_MM
        match(~tried & (away < max(step, away[~tried].min() + step / 2)))
        if tried.sum() >= _FAIR_TRIAL and used.sum() < _LEAST_USED * tried.sum():
            return None
    for _ in range(MOST_ROUNDS if used.any() else 0):
        if match(tried) < _SETTLED_MM:
            break
    if used.sum() < _FAIR_TRIAL:
        return None
    scores = np.minimum(scores, _BOTH_WAYS * patches.both_ways(photo, warp))
    scores = np.minimum(scores / _boldness(patches), (1 + scores) / 2)
    return _Grown(Alignment(warp, centres, scores), slipped, peaks, leads)


def _best_shifts(volumes: Array) -> tuple[Array, Array, Array]:
    """Each patch's best shift, its match there, and its lead over the best match that is not close by."""
    steps = np.arange(volumes.shape[1]) / MATCH_PPM - REACH_MM
    shifts, matches = lattice(steps, steps).reshape(-1, 2), volumes.reshape(len(volumes), -1)
    best, tops = shifts[matches.argmax(axis=1)], matches.max(axis=1)
    across, down = (abs(shifts[:, axis] - best[:, axis, None]) > _SETTLED_MM for axis in (0, 1))
    return best, tops, tops - (matches * (across | down)).max(axis=1)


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
