"""Draws what was learned over the blank pages, for a person to check."""

from collections.abc import Sequence
from itertools import cycle

import cv2
import numpy as np

from scorer._games.areas import areas_of
from scorer._games.contract import Game
from scorer._io.kitfile import LearnedPage, load_kit
from scorer._io.signatures import signed_png
from scorer._io.sources import Source
from scorer._locate.images import PPM
from scorer._model.errors import InputError
from scorer._model.photo import Array

_ZOOM = 1.5
_COLOURS = ((176, 96, 0), (0, 84, 184), (78, 117, 0), (160, 58, 138))  # blue, green and red; dark enough to read
_EDGE_COLOUR, _WHITE = (30, 0, 200), (255, 255, 255)
_FADE = 0.55  # of the print's darkness, so that the drawing stands out
_UP_TO_THE_SIZE = 26  # bytes of a PNG, with its depth and colours
_GAP = 24  # pixels between pages
_FONT, _FONT_SCALE, _LETTER = cv2.FONT_HERSHEY_SIMPLEX, 0.4, (7, 11)  # a letter's width and height in pixels


def check_picture(game: Game, pages: Sequence[LearnedPage]) -> bytes:
    drawn = [_drawn(game, page) for page in pages]
    height = max(map(len, drawn))
    padded = [np.pad(page, ((0, height - len(page)), (0, _GAP), (0, 0)), constant_values=128) for page in drawn]
    return signed_png(cv2.imencode(".png", np.ascontiguousarray(np.hstack(padded)[:, :-_GAP]))[1].tobytes())


def is_check_picture(picture: Source, kit: Source) -> bool:
    """Whether it has the very size of this kit's. Earlier releases did not sign theirs."""
    try:
        learned = load_kit(kit)
        return picture.head()[:_UP_TO_THE_SIZE] == check_picture(learned.game, learned.pages)[:_UP_TO_THE_SIZE]
    except InputError:
        return False


def _drawn(game: Game, page: LearnedPage) -> Array:
    """Each area has its id, and each box the end of its own. A stroke lies on the middle of each dotted line."""
    faded = 255 - cv2.convertScaleAbs(255 - cv2.resize(page.picture, None, fx=_ZOOM, fy=_ZOOM), alpha=_FADE)
    picture = cv2.merge([faded] * 3)
    rects = {place.id: np.round(np.array(place.rect) * PPM * _ZOOM).astype(int).tolist() for place in page.places}
    areas = [area for area in areas_of(game, page.sheet) if area.fields[0] in rects]
    for area, colour in zip(areas, cycle(_COLOURS)):
        for edge, _, _ in area.edges:
            x, y, w, h = rects[edge]
            cv2.rectangle(picture, (x + w // 4, y + h // 4), (x + w * 3 // 4, y + h * 3 // 4), _EDGE_COLOUR, 3)
        for field in area.fields:
            x, y, w, h = rects[field]
            cv2.rectangle(picture, (x, y), (x + w, y + h), colour, 1 if area.edges else 2)
            _write(picture, field.rpartition(".")[2], x + 3, y + h - 5, colour)
    for area, colour in zip(areas, cycle(_COLOURS)):
        x, y, _, _ = rects[area.fields[0]]
        cv2.rectangle(picture, (x, y - _LETTER[1]), (x + _LETTER[0] * len(area.id), y + 3), colour, -1)
        _write(picture, area.id, x + 1, y, _WHITE)
    return picture


def _write(picture: Array, text: str, x: int, y: int, colour: tuple[int, int, int]) -> None:
    cv2.putText(picture, text, (x, y), _FONT, _FONT_SCALE, colour, 1, cv2.LINE_AA)
