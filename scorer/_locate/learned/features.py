"""Guesses where a page lies in a photo, by matching ORB features of its print."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from scorer._locate.images import PPM, shrink
from scorer._model.photo import Array

LEAST_MATCHES = 6  # at different spots
_CANDIDATES = 30_000  # corners, of which the strongest in each tile become features
_TILE_PIXELS = 96  # so that bold print or a patterned table cannot take all the features
_PIXELS_A_FEATURE = 280  # at least, so that a small part of a photo is quick
_RIM_PIXELS = 16  # at a picture's edge give none
_LEAST_CORNER = 14  # grey levels by which a corner stands out
_LIGHT_PIXELS, _LEAST_LIGHT = 41, 40  # light is evened over this width, but the grain of darker parts is not raised
_GLANCE_PIXELS, _GLANCE_LIGHT_PIXELS = 600, 9  # the longer side of the copy in which print is sought, and that width
_BOLDEST, _BUSY = 2000, 0.45  # print has this share of the contrast of the boldest pixel in every 500, or more
_STRAY = 0.005  # share of the print that may be cut off a side
_SAME_SPOT_MM = 4
_MOST_BITS = 64  # of 256, by which a match differs
_RATIO = 0.9  # a match is this much nearer than the best one elsewhere on the page, unlike the corners of like boxes
_MOST_MATCHES = 500
_AT_ONCE = 32  # features that are compared in one go, so that the work stays in the processor's cache
_UNLIKE = 0.5  # radians, or share of their size, by which matches may disagree on the page's pose
_SKEW = 0.3  # share of their distance by which they may disagree on its place, under perspective
_NEAR_MM = 110  # further apart than this, perspective makes them disagree anyway
_MISS_MM = 1.6  # of a match from the homography of its crowd
_CURL_MM = 2.5  # and from that of the whole page
_MOST_GUESSES = 6
_PAPER_ASPECT = 1.42  # a longer picture, such as of three sheets in a row, is given the same area and more features


class Look(NamedTuple):
    """How closely a picture is searched for features."""

    pixels: int  # of its longer side
    features: int
    levels: int  # of the pyramid
    step: float  # between them


_PAGE = Look(1000, 1700, 6, 1.22)


class Features(NamedTuple):
    points: Array  # complex: x + iy
    arrows: Array  # complex: each feature's size and direction
    descriptors: Array


class Guess(NamedTuple):
    """Matches that agree on where the page lies."""

    on_paper: Array
    in_photo: Array

    @property
    def ppm(self) -> float:
        return float(np.linalg.norm(self.in_photo.std(axis=0)) / np.linalg.norm(self.on_paper.std(axis=0)))


class Cutout(NamedTuple):
    """Of a photo."""

    picture: Array
    corner: Array = np.zeros(2)  # its top left, in the photo


def busy_part(photo: Array) -> Cutout:
    """Without the bare table around the paper, so that a page which is small in the photo is seen closely at once."""
    small, scale = shrink(photo, _GLANCE_PIXELS)
    contrast = cv2.absdiff(small, cv2.blur(small, (_GLANCE_LIGHT_PIXELS,) * 2))
    busy = np.argwhere(contrast >= _BUSY * np.sort(contrast[::2, ::2], axis=None)[-contrast.size // _BOLDEST])[:, ::-1]
    ends = np.sort(busy, axis=0)[[int(_STRAY * len(busy)), -1 - int(_STRAY * len(busy))]]
    return part_between(photo, *(ends + np.c_[[-1, 1]] * _GLANCE_LIGHT_PIXELS) / scale)


def part_between(photo: Array, top_left: Array, bottom_right: Array) -> Cutout:
    low, high = np.array([top_left, bottom_right], int).clip(0)
    return Cutout(photo[low[1] : high[1], low[0] : high[0]], low)


def features_of(part: Cutout, look: Look, wanted: Callable[[Array], Array] | None = None) -> Features:
    """`wanted` says which of some points of the photo may have one."""
    stretch = max(1, max(part.picture.shape) / min(part.picture.shape) / _PAPER_ASPECT) ** 0.5
    small = shrink(part.picture, int(look.pixels * stretch))[0]
    zoom = max(part.picture.shape) / max(small.shape)
    even = cv2.divide(small, np.maximum(cv2.blur(small, (_LIGHT_PIXELS,) * 2), _LEAST_LIGHT), scale=128)
    orb = cv2.ORB_create(  # type: ignore[attr-defined]
        nfeatures=_CANDIDATES,
        scaleFactor=look.step,
        nlevels=look.levels,
        edgeThreshold=_RIM_PIXELS,
        fastThreshold=_LEAST_CORNER,
    )
    corners = orb.detect(even, None)
    found = np.array([(*corner.pt, corner.octave, corner.response) for corner in corners]).reshape(-1, 4)
    order = np.argsort(-found[:, 3], kind="stable")
    order = order if wanted is None else order[wanted(found[order, :2] * zoom + part.corner)]
    chosen = order[_spread(found[order, :3])[: min(int(look.features * stretch), even.size // _PIXELS_A_FEATURE)]]
    if len(chosen) < LEAST_MATCHES:
        return Features(*np.zeros((3, 0)))
    corners, descriptors = orb.compute(even, [corners[index] for index in chosen])
    x, y, size, angle = np.array([(*corner.pt, corner.size, corner.angle) for corner in corners]).T
    points = (x + 0.5 + 1j * (y + 0.5)) * zoom + complex(*part.corner)
    return Features(points, size * np.exp(1j * np.radians(angle)) * zoom, descriptors)


def _spread(points: Array) -> Array:
    """Reorders points that come best first: the best of each tile, then the second best of each, and so on.

    Each is x, y and a level of the pyramid, which has its own tiles. Sharp print is best at the finest level, and
    features of one size alone would match only a photo that is as large as the blank.
    """
    tiles = (points // [_TILE_PIXELS, _TILE_PIXELS, 1]) @ [1, 2**12, 2**24]
    by_tile = np.argsort(tiles, kind="stable")
    ranks = np.empty(len(points))
    ranks[by_tile] = np.arange(len(points)) - np.searchsorted(tiles[by_tile], tiles[by_tile])
    return np.argsort(ranks + np.arange(len(points)) * _TILE_PIXELS / max(1, len(points)), kind="stable")


def on_page(picture: Array) -> Features:
    """In millimetres."""
    points, arrows, descriptors = features_of(Cutout(picture), _PAGE)
    return Features(points / PPM, arrows / PPM, descriptors)


def guesses(page: Features, photo: Features) -> Iterator[Guess]:
    """Each feature of the photo chooses its match, so copies of the page do not compete for one."""
    if min(len(page.points), len(photo.points)) < LEAST_MATCHES:
        return
    (first, bits), (second, second_bits) = _two_nearest(photo.descriptors, page.descriptors)
    same_spot = abs(page.points[first] - page.points[second]) < _SAME_SPOT_MM  # at another level of the pyramid
    ratios = bits / (second_bits + 1.0) * np.where(same_spot, _RATIO, 1)
    good = np.flatnonzero((bits < _MOST_BITS) & (ratios < _RATIO))
    good = good[np.argsort((ratios * bits)[good], kind="stable")[:_MOST_MATCHES]]
    here, there = page.points[first[good]], photo.points[good]
    agree = _agreement(here, there, photo.arrows[good] / page.arrows[first[good]])
    for _ in range(_MOST_GUESSES):
        if not agree.any() or (crowd := np.flatnonzero(agree[agree.sum(axis=1).argmax()])).size < LEAST_MATCHES:
            return
        on_paper, in_photo = (np.c_[points.real, points.imag][crowd] for points in (here, there))
        matrix, fits = cv2.findHomography(in_photo, on_paper, cv2.RANSAC, _MISS_MM)
        fits = np.zeros(len(crowd), bool) if matrix is None else fits.ravel() > 0
        if len(set(np.round(here[crowd[fits]] / _SAME_SPOT_MM).tolist())) >= LEAST_MATCHES:
            yield Guess(on_paper[fits], in_photo[fits])
        agree[crowd] = agree[:, crowd] = False


def likest(page: Features, photo: Features) -> tuple[Array, Array, Array]:
    """The closest matches, even those with a rival: their points on the page and in the photo, and their poses."""
    if min(len(page.points), len(photo.points)) < LEAST_MATCHES:
        return page.points[:0], photo.points[:0], photo.arrows[:0]
    (first, bits), _ = _two_nearest(photo.descriptors, page.descriptors)
    good = np.argsort(bits, kind="stable")[: min(_MOST_MATCHES, (bits < _MOST_BITS).sum())]
    return page.points[first[good]], photo.points[good], photo.arrows[good] / page.arrows[first[good]]


def joined(found: Sequence[Guess]) -> Guess | None:
    """The matches that fit one page, of guesses from all over it. Its title and its foot hold it better than either."""
    if not found:
        return None
    on_paper, in_photo = map(np.vstack, zip(*found))
    fits = cv2.findHomography(in_photo, on_paper, cv2.RANSAC, _CURL_MM)[1].ravel() > 0
    return Guess(on_paper[fits], in_photo[fits]) if fits.any() else None


def _two_nearest(descriptors: Array, others: Array) -> list[tuple[Array, Array]]:
    """Which of the others is nearest to each, and by how many bits; then the next. OpenCV takes twice as long."""
    words, columns = descriptors.view(np.uint64)[..., None], np.ascontiguousarray(others.view(np.uint64).T)
    parts = np.split(words, range(_AT_ONCE, len(words), _AT_ONCE))
    bits = np.vstack([np.bitwise_count(part ^ columns).sum(axis=1, dtype=np.uint8) for part in parts])
    rows, nearest = np.arange(len(bits)), []
    for _ in range(2):
        best = bits.argmin(axis=1)
        nearest.append((best, bits[rows, best]))
        bits[rows, best] = 255
    return nearest


def _agreement(here: Array, there: Array, poses: Array) -> Array:
    """For each match, which others lie where its own size and direction would put them."""
    here, there, poses = (values.astype(np.complex64) for values in (here, there, poses))
    apart, undo = here - here[:, None], 1 / poses[:, None]
    distances, misses = abs(apart), abs((there - there[:, None]) * undo - apart)
    return (abs(poses * undo - 1) < _UNLIKE) & (distances < _NEAR_MM) & (misses < _SKEW * distances + _MISS_MM)
