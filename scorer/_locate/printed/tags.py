"""Reads the tag, which holds a sheet's match number and its own offers or edition."""

from collections import Counter
from collections.abc import Iterator

import cv2
import numpy as np

from scorer._locate import align
from scorer._locate.images import PPM, lattice, resample
from scorer._locate.printed.fiducials import FiducialSet
from scorer._model import codes
from scorer._model.page import Point
from scorer._model.photo import Array

_MARGIN_MM = 4  # rectified around a tag
_MESH_MM = 2  # paper is flat over this distance
_NUDGES_MM = np.arange(-2, 2.1, 0.4)  # a tag lies beside a fiducial, which places it to within a module
_REACHES = (4, 1, 18)  # columns each way that set the local black and white: few in a shadow, many in a dark run
_MOST_TRIES = 30  # for each copy and reach; a wrong word passes the shorter checksum once in 16 million times


def read_tag(photo: Array, sheet: FiducialSet) -> codes.Tag | None:
    """None when the sheet has a tag that cannot be read."""
    identity = sheet.identity
    if not (identity.tagged or identity.numbered):
        return codes.Tag()
    tags = (codes.tag_of(identity, word) for word in _likely_words(photo, sheet))
    return next((tag for tag in tags if tag is not None), None)


def _likely_words(photo: Array, sheet: FiducialSet) -> Iterator[bytes]:
    """What each copy says alone, and then what both say together, which mends two copies that are each flawed."""
    warp = align.from_fiducials(sheet.on_paper, sheet.in_photo)
    copies = []
    for corner in codes.TAG_FORMATS[sheet.identity.version].corners:
        samples = _samples(photo, warp, corner, *codes.tag_shape(sheet.identity))
        for reach in _REACHES:
            yield from _commonest(_whiteness(samples, reach))
        copies.append(_whiteness(samples, _REACHES[0]))
    first, second = copies
    yield from _commonest((first[:, None] + second).reshape(-1, first.shape[1]))


def _samples(photo: Array, warp: align.Warp, corner: Point, rows: int, columns: int) -> Array:
    """The brightness of each module, as nudges × rows × columns."""
    sides = (count * codes.TAG_MODULE + 2 * _MARGIN_MM for count in (columns, rows))
    mesh = lattice(*(np.arange(-0.5 * _MESH_MM, side + _MESH_MM, _MESH_MM) for side in sides))
    rectified = resample(photo, warp.to_photo(mesh + corner - _MARGIN_MM), _MESH_MM * PPM)
    middles = (lattice(np.arange(columns), np.arange(rows)) + 0.5) * codes.TAG_MODULE + _MARGIN_MM
    nudged = middles + lattice(_NUDGES_MM, _NUDGES_MM).reshape(-1, 1, 1, 2)
    x, y = np.moveaxis((nudged * PPM).astype(int), -1, 0)
    return cv2.blur(rectified, (3, 3))[y, x].astype(np.float32)


def _whiteness(samples: Array, reach: int) -> Array:
    """How far each module is above the middle of the local black and white, as nudges × bits."""
    window = np.ones((1, 2 * reach + 1), np.uint8)
    middle = (cv2.dilate(samples.max(axis=1), window) + cv2.erode(samples.min(axis=1), window)) / 2
    return (samples - middle[:, None]).reshape(len(samples), -1)


def _commonest(whiteness: Array) -> list[bytes]:
    words = Counter(map(bytes, np.packbits(whiteness > 0, axis=1)))
    return [word for word, _ in words.most_common(_MOST_TRIES)]
