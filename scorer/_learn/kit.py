"""Learns a kit from blank pages and rough rectangles around their areas."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from scorer._games.areas import Area
from scorer._games.contract import Game
from scorer._io import kitfile
from scorer._io.kitfile import LearnedPage
from scorer._learn.check import check_picture, refusal_picture
from scorer._learn.outline import AreaError as AreaError
from scorer._learn.outline import Outline as Outline
from scorer._learn.outline import areas_in, check_pages, miscounted, overlapping
from scorer._learn.places import CountError, fields_in
from scorer._learn.proof import prove
from scorer._learn.straighten import FINE_PPM, Straight, rect_in_mm, straight_blank
from scorer._learn.tracing import holds
from scorer._learn.twins import in_frame_of
from scorer._locate.images import PPM, shrink
from scorer._model.field import Kind
from scorer._model.page import Place, Rect
from scorer._model.photo import Array, Photo
from scorer._recognise.networks import Classifier, run_network

_PREVIEW_PIXELS = 1600
_EDGE_MM = 0.1  # leaves room for rounding
# The sides that the networks know, in millimetres. A picture does not tell its size, so it is scaled to these.
_KNOWN_SIDES = {Kind.DIGIT: 15.0, Kind.NUMBER: 10.0, Kind.BOX: 7.4, Kind.OWNER: 22.0}
_LEAST_ZOOM, _MOST_ZOOM = 0.6, 1.3  # against A4


class Learned(NamedTuple):
    kit: bytes
    picture: bytes  # a PNG of what was found, for a person to check


def preview(photo: Photo) -> bytes:
    return cv2.imencode(".jpg", shrink(photo.grey, _PREVIEW_PIXELS)[0])[1].tobytes()


def learn(game: Game, outlines: Sequence[Outline], classify: Classifier = run_network) -> Learned:
    check_pages(game, outlines)
    pages: list[LearnedPage] = []
    for outline in outlines:
        areas = areas_in(game, outline)
        page = _within_picture(_page(game, outline, areas))
        prove(page, areas, outline.photo.name, classify)
        pages.append(next(filter(None, (in_frame_of(earlier, page) for earlier in pages)), page))
    pages = [_within_picture(page) for page in pages]
    return Learned(kitfile.dump_kit(game, pages), check_picture(game, pages))


def _within_picture(page: LearnedPage) -> LearnedPage:
    """A field at the very edge of a scan may stick out of it a little."""
    size, places = np.array(page.picture.shape[::-1]) / PPM - _EDGE_MM, []
    for place in page.places:
        sides = np.minimum(place.rect[2:], size)
        places.append(place._replace(rect=_rect(np.r_[np.clip(place.rect[:2], 0, size - sides), sides])))
    return LearnedPage(page.sheet, places, page.picture)


def _page(game: Game, outline: Outline, areas: Sequence[Area]) -> LearnedPage:
    straight = straight_blank(outline.photo)
    fields = _fields(game, outline, areas, straight)
    kinds = {field: game.fields[field].kind for field in fields}
    zooms = [_KNOWN_SIDES[kind] / fields[field][2:].min() for field, kind in kinds.items() if kind in _KNOWN_SIDES]
    zoom = min(float(np.clip(np.median(zooms), _LEAST_ZOOM, _MOST_ZOOM)), kitfile.MOST_SIDE / PPM / straight.size.max())
    picture = _scaled(straight.picture, zoom)
    places = [Place(field, kinds[field], _rect(fields[field] * zoom)) for field in game.fields if field in fields]
    return LearnedPage(outline.page, places, picture)


def _scaled(picture: Array, zoom: float) -> Array:
    """To whole millimetres, as rectified photos are."""
    factor = zoom * PPM / FINE_PPM
    picture = cv2.resize(picture, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
    return np.pad(picture, [(0, -side % PPM) for side in picture.shape], mode="edge")


def _rect(values: Array) -> Rect:
    x, y, w, h = values.tolist()
    return x, y, w, h


def _fields(game: Game, outline: Outline, areas: Sequence[Area], straight: Straight) -> dict[str, Array]:
    rects = {name: rect_in_mm(straight.from_picture, np.array(rect)) for name, rect in outline.areas.items()}
    try:
        return _found(game, outline, areas, rects, straight.picture)
    except AreaError as error:
        if not straight.on_table:
            raise
        of_paper = {name: np.array(rect) * np.tile(straight.size, 2) for name, rect in outline.areas.items()}
        try:  # the fractions may be of the paper, without the table around it
            return _found(game, outline, areas, of_paper, straight.picture)
        except AreaError:
            raise error from None


def _found(
    game: Game, outline: Outline, areas: Sequence[Area], rects: Mapping[str, Array], picture: Array
) -> dict[str, Array]:
    fields: dict[str, Array] = {}
    for area in areas:
        kinds = [game.fields[field].kind if field else Kind.NUMBER for field in area.fields]
        try:
            found = fields_in(picture, rects[area.id], area, kinds)
        except CountError as miss:
            error, boxes = miscounted(outline, area, miss), miss.boxes
        else:
            boxes = np.array(list(found.values())).reshape(-1, 4)
            if not (shared := [field for field, box in fields.items() if holds(box, boxes).any()]):
                fields |= found
                continue
            error = overlapping(outline, area, next(other for other in areas if shared[0] in other.fields))
        error.picture = refusal_picture(picture, area.id, rects[area.id], boxes)
        raise error
    return fields
