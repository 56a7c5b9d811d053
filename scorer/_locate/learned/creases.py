"""Follows a learned page over its creases, where a part of it stands up and is foreshortened.

Small tiles are matched ring by ring, outwards from print that is in place. Each ring tells how the paper runs on, so no
tile has to be sought as far away as the next box.
"""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scorer._locate.images import COMPASS, lattice, project
from scorer._locate.learned.relief import FLAT, LEAST_RELIEF, relief
from scorer._locate.patches import MATCH_PPM, Patches, peaks
from scorer._locate.warp import CREASED, NOISE_MM, Warp, plane
from scorer._model.photo import Array

_TILE_MM, _STRIDE_MM, _MOST_TILES = 16, 10, 420
_LEAST_STEP = 1.5  # the mean step of a tile's relief from pixel to pixel, both across and down
_REACH_MM, _MARGIN_MM = 5, 40  # how far a tile is sought from where it is expected, and the page from its plane
_ASTRAY_MM = 10  # from the plane, which is then fitted again: the first may be that of one flap
_RING, _OVER_A_FOLD = 1.5, 2.1  # strides; a tile with a fold through its middle matches nowhere
_FURTHEST_MM = 60  # of a tile from those that match
_SPREAD, _LEAST_SPREAD_MM = 0.1, 0.4  # of where it is expected: a share of that distance, and at least
_MATCHED, _PLAINLY = 0.55, 0.75  # correlations; with less than the second, the paper may turn at this tile
_TURNS = 0.2 * COMPASS  # changes of its slope
_MOST_TURNS, _TURN_COST = 3, 0.04  # of those at one tile, and the correlation that they cost
_BESIDE, _BOTH_WAYS = 2, 1.3  # pixels; a tile scores at most this times its worse direction, as lines match anywhere
_WELL_INSIDE_MM = 20  # of two points that are in place; there it is pencil and no fold that spoils a match
_TRIES = 3  # of a tile, as the matches come nearer to it
_SURE, _NOISE_GROWTH = 0.85, 3  # a tile is placed less surely by this power as its match falls below that
_OUTLIER, _MOST_DROPS = 4.0, 4  # deviations from what the other tiles predict
_LIKE_THE_WORST = 0.8  # outliers are dropped worst first, as they make their neighbours look bad too
_FEWEST = 4  # tiles that match


class _Tiles:
    def __init__(self, photo: Array, patches: Patches) -> None:
        size = _TILE_MM * MATCH_PPM
        self.stride = max(_STRIDE_MM, round((np.prod(patches.frame) / _MOST_TILES) ** 0.5))
        step = self.stride * MATCH_PPM
        x, y = ((side - size) % step // 2 for side in patches.expected.shape[::-1])
        tiles = sliding_window_view(patches.expected[y:, x:], (size, size))[::step, ::step]
        steps = [abs(np.diff(tiles.astype(np.int16), axis=axis)).mean(axis=(2, 3)) for axis in (2, 3)]
        printed = np.minimum(*steps) > _LEAST_STEP
        self.expected = tiles[printed]
        # By how much each tile's correlation with itself falls, a little across and a little down.
        tiles = self.expected.astype(np.float32)
        changes = [turned[..., _BESIDE:] - turned[..., :-_BESIDE] for turned in (tiles, tiles.swapaxes(1, 2))]
        self.sharpness = np.var(changes, axis=(2, 3)) / (2 * tiles.var(axis=(1, 2)))
        self.centres = (np.argwhere(printed)[:, ::-1] * step + (x, y) + size / 2) / MATCH_PPM
        self._photo, self._frame, self._matrix = photo, patches.frame, np.zeros((3, 3))

    def look(self, matrix: Array) -> None:
        """Rectifies the photo to this plane, in which the tiles are matched from now on."""
        if matrix is not self._matrix:
            level = Warp(matrix, np.zeros((0, 2)), np.zeros((0, 2)))
            self._matrix, self._seen = matrix, relief(level.rectify(self._photo, self._frame, MATCH_PPM, _MARGIN_MM))

    def match(self, which: Array, places: Array, slopes: Array, spreads: Array) -> tuple[Array, Array]:
        """Where these tiles match best, and how well. `slopes` are the steps there for a step across and down."""
        side = (_TILE_MM + 2 * _REACH_MM) * MATCH_PPM
        window = lattice(*[np.arange(side, dtype=np.float32) - (side - 1) / 2] * 2).reshape(-1, 2)
        maps = window @ slopes.astype(np.float32) + ((places[:, None] + _MARGIN_MM) * MATCH_PPM - 0.5).astype(
            np.float32
        )
        seen = cv2.remap(self._seen, maps[..., 0], maps[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        expected = self.expected[which]
        most = np.maximum(abs(expected - np.int16(FLAT)).max(axis=(1, 2)), LEAST_RELIEF)[:, None]
        seen = seen.clip(FLAT - most, FLAT + most).astype(np.uint8).reshape(-1, side, side)
        volumes = np.array([cv2.matchTemplate(*pair, cv2.TM_CCOEFF_NORMED) for pair in zip(seen, expected)])
        shifts, scores = peaks(volumes, np.zeros_like(places), spreads)
        x, y = np.round((shifts + _REACH_MM) * MATCH_PPM).astype(int).clip(_BESIDE, volumes.shape[1] - 1 - _BESIDE).T
        rows, steps = np.arange(len(x))[:, None], np.array([-_BESIDE, _BESIDE])
        beside = volumes[rows, y[:, None], x[:, None] + steps], volumes[rows, y[:, None] + steps, x[:, None]]
        both_ways = ((scores - np.mean(beside, axis=2)) / self.sharpness[:, which]).min(axis=0)
        return places + (shifts[:, None] @ slopes)[:, 0], np.minimum(scores, _BOTH_WAYS * both_ways)


def followed(photo: Array, patches: Patches, start: Warp, in_place: Array) -> Warp | None:
    """`in_place` are points of the page at which `start` is right."""
    tiles = _Tiles(photo, patches)
    centres, warp, matrix = tiles.centres, start, start.matrix
    apart, kernel = np.linalg.norm(centres[:, None] - centres, axis=2), CREASED.covariance(centres, centres)
    places, gaps = centres.copy(), np.zeros_like(centres)
    scores, tries = np.zeros((2, len(centres)))
    due, used = np.ones(len(centres), bool), np.zeros(len(centres), bool)
    ring = np.flatnonzero((abs(centres[:, None] - in_place).max(axis=2) < tiles.stride).any(axis=1))
    tries[(abs(centres[:, None] - in_place).max(axis=2) < _WELL_INSIDE_MM).sum(axis=1) > 1] = _TRIES
    while len(ring):
        places[ring], scores[ring] = _sought(tiles, warp, ring, gaps[ring])
        if (matched := scores > _MATCHED).sum() < _FEWEST:
            return None
        if abs(places - centres)[matched].max() > _ASTRAY_MM:
            in_photo = project(matrix, places)
            matrix = plane(centres[matched], in_photo[matched])
            places = project(np.linalg.inv(matrix), in_photo)
        before, (used, weights) = used, _fitted(kernel, places - centres, scores)
        if not used.any():
            return None
        warp, scores = Warp(matrix, centres[used], weights, CREASED), scores * used
        gaps = centres - centres[used][apart[:, used].argmin(axis=1)]
        tries[ring], due[ring], away = tries[ring] + 1, False, np.linalg.norm(gaps, axis=1)
        due |= (apart[:, used & ~before] < _RING * tiles.stride).any(axis=1)
        # Bare paper may be jumped, but not print that does not match: beyond it, any box could be taken for any other.
        clear = away < np.maximum(
            apart[:, (tries > 0) & ~used].min(axis=1, initial=np.inf), _OVER_A_FOLD * tiles.stride
        )
        waiting = due & clear & (scores < _PLAINLY) & (tries < _TRIES) & (away < _FURTHEST_MM)
        ring = np.flatnonzero(waiting & (away < max(_RING * tiles.stride, away[waiting].min(initial=np.inf) + 1)))
    if not used.any():
        return None
    places[used], scores[used] = _sought(tiles, warp, np.flatnonzero(used), gaps[used])
    used, weights = _fitted(kernel, places - centres, scores)
    return Warp(matrix, centres[used], weights, CREASED) if used.any() else None


def _sought(tiles: _Tiles, warp: Warp, which: Array, gaps: Array) -> tuple[Array, Array]:
    """As `_Tiles.match`. `gaps` lead to each tile from the nearest that matches, and the paper may turn on the way."""
    tiles.look(warp.matrix)
    around = tiles.centres[which, None] + np.eye(3, 2)
    around += warp.displacement(around)
    expected, slopes, away = around[:, 2], around[:, :2] - around[:, 2:], np.linalg.norm(gaps, axis=1)
    spreads = _LEAST_SPREAD_MM + _SPREAD * away
    places, scores = tiles.match(which, expected, slopes, spreads)
    turns, odd = np.zeros_like(gaps), np.flatnonzero((away > 0) & (away < _OVER_A_FOLD * tiles.stride))
    for _ in range(_MOST_TURNS):
        odd, before = odd[scores[odd] < _PLAINLY], scores.copy()
        for turn in turns[odd] + _TURNS[:, None] if len(odd) else ():
            turned = slopes[odd] + (gaps[odd] / away[odd, None])[..., None] * turn[:, None]
            other, score = tiles.match(which[odd], expected[odd] + turn * tiles.stride, turned, spreads[odd])
            better = (score := score - _TURN_COST) > scores[odd]
            places[odd[better]], scores[odd[better]], turns[odd[better]] = other[better], score[better], turn[better]
        odd = odd[scores[odd] > before[odd]]
    return places, scores


def _fitted(kernel: Array, shifts: Array, scores: Array) -> tuple[Array, Array]:
    """Which tiles match and are not contradicted by their neighbours, and their weights in the warp."""
    used = scores > _MATCHED
    for drops in range(_MOST_DROPS + 1):
        noises = NOISE_MM * np.maximum(1, _SURE / scores[used]) ** _NOISE_GROWTH
        inverse = np.linalg.inv(kernel[used][:, used] + np.diag(noises**2))
        weights = inverse @ shifts[used]
        misfits = np.linalg.norm(weights, axis=1) / np.sqrt(np.diag(inverse))  # leaving each out
        misfits[scores[used] > _SURE] = 0
        if (worst := misfits.max(initial=0)) < _OUTLIER or drops == _MOST_DROPS:
            break
        used[np.flatnonzero(used)[misfits >= max(_OUTLIER, _LIKE_THE_WORST * worst)]] = False
    return used, weights
