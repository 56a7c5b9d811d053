"""Proves a learned page, by finding and reading simulated photos of its own blank."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from scorer._games.areas import Area
from scorer._io.kitfile import LearnedPage
from scorer._learn.outline import AreaError
from scorer._locate.images import PPM, project
from scorer._locate.learned import fit
from scorer._locate.learned.locator import redrawn_sheet, template_of
from scorer._locate.learned.relief import FLAT
from scorer._locate.learned.search import Pattern, search
from scorer._locate.located import Aligned, SheetLabel
from scorer._locate.patches import MATCH_PPM
from scorer._model.errors import InputError
from scorer._model.field import FieldId, Kind
from scorer._model.page import Place
from scorer._model.photo import Array
from scorer._model.words import tr
from scorer._recognise.networks import Classifier
from scorer._recognise.sheet import recognise


class _Camera(NamedTuple):
    pixels: int  # along the page's longer side
    turn: float  # radians
    lean: complex  # the direction in which the page recedes, and by what share it shrinks over its length
    paper: int  # its grey
    blur: float  # pixels
    grain: float  # grey levels


_CAMERAS = (
    _Camera(1750, 0.01, 0, 250, 0.5, 1),  # a scanner
    _Camera(1200, 0.5, 0.2j, 200, 0.8, 2.5),
    _Camera(1400, 3.0, 0.2, 170, 0.9, 2.5),
)
_TABLE, _TABLE_PIXELS = 0.4, 40  # its grey against the paper's, and how much of it shows
_TONER = 0.85  # the share of the light that black print takes
_PENCIL, _PENCIL_PIXELS, _CROSS = 0.7, 2, 0.9  # its darkness and its width, and a mark's share of its field
_NOISE = 74  # the deviation of random bytes
_MOST_MISS_MM = 1.5
_EMPTY = 0.5  # the chance of bare paper at which a field reads as empty
_PRINT, _SAME_PRINT = 10, 0.5  # the least relief of print, and the correlation of a patch with its like


def prove(page: LearnedPage, areas: Sequence[Area], name: str, classify: Classifier) -> None:
    """Raises InputError, about the blank of this `name`, unless the page is found and each field can be read.

    A scan shows the page empty, and two photos have a mark in every other field. One of the three may be missed.
    """
    pattern, boxes = Pattern(page.picture), [place for place in page.places if place.kind != Kind.EDGE]
    if _is_symmetric(pattern):
        raise _not_found(name, page)
    empty, lost, missed = set[FieldId](), set[FieldId](), 0
    for camera, crossed in zip(_CAMERAS, ([], boxes[::2], boxes[1::2])):
        blank, marked = _blank_chances(page, pattern, camera, crossed, classify), {place.id for place in crossed}
        if blank is None or (missed := missed + (not blank)) > 1:
            raise _not_found(name, page)
        empty |= {field for field, chance in blank.items() if field not in marked and chance > _EMPTY}
        lost |= {field for field, chance in blank.items() if field in marked and chance > _EMPTY}
    unreadable = lost | {place.id for place in page.places if place.id not in empty}
    for area in areas:
        if not unreadable.isdisjoint(area.all_fields):
            raise _unreadable(name, page, area)


def _not_found(name: str, page: LearnedPage) -> InputError:
    cause = tr("the page has too little print to be found in a photo, and the right way up")
    remedy = tr("Use the whole page with its title and text, or add some to it before it is copied")
    return InputError(name, tr("on the sheet {sheet}, {fault}", sheet=page.sheet, fault=cause), remedy)


def _unreadable(name: str, page: LearnedPage, area: Area) -> AreaError:
    cause = tr("pencil cannot be told from the print in area {area}", area=area.id)
    remedy = tr("Use a page whose boxes are empty, and not printed dark")
    error = AreaError(name, tr("on the sheet {sheet}, {fault}", sheet=page.sheet, fault=cause), remedy)
    error.page, error.area = page.sheet, area.id
    error.fault = tr("Pencil cannot be told from the print in this frame.") + f" {remedy}."
    return error


def _blank_chances(
    page: LearnedPage, pattern: Pattern, camera: _Camera, crossed: Sequence[Place], classify: Classifier
) -> dict[FieldId, float] | None:
    """For each field, the chance that it holds nothing. There are none if the page is missed, and None if misplaced."""
    photo, matrix = _photographed(_with_crosses(page.picture, crossed), camera)
    template = template_of(page)
    middles = template.rects[:, :2] + template.rects[:, 2:] / 2
    for find in search(photo, [pattern]):
        misses = project(np.linalg.inv(matrix), find.alignment.warp.to_photo(middles)) / PPM - middles
        if abs(misses).max() > _MOST_MISS_MM:
            return None
        sheet = Aligned(SheetLabel("", page.sheet, None), template, find.alignment)
        view = recognise("", "", redrawn_sheet(photo, page, sheet, []), classify)
        return {field: chance for kind in view.candidates.values() for field, chance in zip(kind.ids, kind.blank)}
    return {}


def _with_crosses(picture: Array, places: Sequence[Place]) -> Array:
    """As the share of the light that comes back. Pencil does not darken print that is darker than itself."""
    pencil = np.zeros_like(picture)
    for x, y, w, h in (place.rect for place in places):
        arms = min(w, h) * _CROSS / 2 * np.array([[[-1, -1], [1, 1]], [[1, -1], [-1, 1]]])
        strokes = np.round((arms + np.array([x + w / 2, y + h / 2])) * PPM).astype(np.int32)
        cv2.polylines(pencil, list(strokes), False, (255,), _PENCIL_PIXELS, cv2.LINE_AA)
    return 1 - np.maximum((255 - picture) * np.float32(_TONER), pencil * np.float32(_PENCIL)) / 255


def _photographed(paper: Array, camera: _Camera) -> tuple[Array, Array]:
    """The photo, and the homography that leads there from the paper's pixels."""
    size = np.array(paper.shape[::-1])
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * size
    flat = (corners - size / 2) @ [1, 1j] / size.max()
    seen = flat / (1 + (flat * np.conj(camera.lean)).real) * np.exp(1j * camera.turn) * camera.pixels
    seen = np.c_[seen.real - seen.real.min(), seen.imag - seen.imag.min()] + _TABLE_PIXELS
    matrix = cv2.getPerspectiveTransform(corners.astype(np.float32), seen.astype(np.float32))
    width, height = (seen.max(axis=0) + _TABLE_PIXELS).astype(int).tolist()
    photo = cv2.warpPerspective(paper, matrix, (width, height), borderValue=(_TABLE,))
    noise = np.frombuffer(Random(0).randbytes(photo.size), np.int8)  # the app has no numpy.random
    grain = noise.reshape(photo.shape) * np.float32(camera.grain / _NOISE)
    return cv2.convertScaleAbs(cv2.GaussianBlur(photo, (0, 0), camera.blur) * camera.paper + grain), matrix


def _is_symmetric(pattern: Pattern) -> bool:
    """Whether its print matches itself when it is turned by half about its middle. A photo may then fit by luck."""
    if not len((patches := pattern.patches).corners):
        return True
    middle = np.argwhere(abs(patches.expected - np.int16(FLAT)) > _PRINT).mean(axis=0)[::-1] / MATCH_PPM
    turned = fit.spread(pattern.picture, patches, patches.centres, (2 * middle - patches.centres) * PPM)
    return bool(turned and (turned.alignment.scores > _SAME_PRINT).all())
