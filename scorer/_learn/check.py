"""Draws what was learned or found over the blank pages, for a person to check."""

from collections.abc import Mapping, Sequence
from itertools import count, cycle

import cv2
import numpy as np

from scorer._games.areas import areas_of
from scorer._games.contract import Game
from scorer._io.kitfile import LearnedPage, load_kit
from scorer._io.signatures import signed_png
from scorer._io.sources import Source
from scorer._learn.proposal import Proposal
from scorer._learn.straighten import FINE_PPM
from scorer._locate.images import PPM
from scorer._model.errors import InputError
from scorer._model.photo import Array

_PPM = 6
_COLOURS = ((176, 96, 0), (0, 84, 184), (78, 117, 0), (160, 58, 138))  # blue, green and red; dark enough to read
_RED, _WHITE = (30, 0, 200), (255, 255, 255)  # for cuts, and for what is unnamed or wrong
_FADE = 0.55  # of the print's darkness, so that the drawing stands out
_UP_TO_THE_SIZE = 26  # bytes of a PNG, with its depth and colours
_GAP = 24  # pixels between pages
_FONT, _FONT_SCALE, _LETTER = cv2.FONT_HERSHEY_SIMPLEX, 0.4, (7, 11)  # a letter's width and height in pixels


_Boxes = Mapping[str, Array]  # by what is written in each


def check_picture(game: Game, pages: Sequence[LearnedPage]) -> bytes:
    drawn = []
    for page in pages:
        rects = {place.id: np.array(place.rect) for place in page.places}
        areas = {a.id: {f: rects[f] for f in a.all_fields if f in rects} for a in areas_of(game, page.sheet)}
        drawn.append(_drawn(page.picture, PPM, areas, {}))
    return _side_by_side(drawn)


def proposal_picture(proposals: Sequence[Proposal]) -> bytes:
    """The unnamed groups are numbered as in the areas file."""
    numbers, drawn = count(1), []
    for proposal in proposals:
        unnamed = {f"group {next(numbers)}": _counted(boxes) for boxes in proposal.unnamed}
        drawn.append(_drawn(proposal.blank.straight.picture, FINE_PPM, proposal.named, unnamed))
    return _side_by_side(drawn)


def refusal_picture(picture: Array, area: str, rect: Array, boxes: Array) -> bytes:
    """An area's rectangle, and the boxes that were found in it."""
    return _side_by_side([_drawn(picture, FINE_PPM, {"": _counted(boxes)}, {area: {"": rect}})])


def _counted(boxes: Array) -> _Boxes:
    return {str(number): box for number, box in enumerate(boxes, 1)}


def _side_by_side(drawn: Sequence[Array]) -> bytes:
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


def _drawn(blank: Array, ppm: int, named: Mapping[str, _Boxes], red: Mapping[str, _Boxes]) -> Array:
    """Each area has its id, and each box the end of its own. A stroke lies on the middle of each dotted line."""
    faded = 255 - cv2.convertScaleAbs(255 - cv2.resize(blank, None, fx=_PPM / ppm, fy=_PPM / ppm), alpha=_FADE)
    picture, tabs = cv2.merge([faded] * 3), []
    for (area, boxes), colour in (*zip(named.items(), cycle(_COLOURS)), *zip(red.items(), cycle([_RED]))):
        rects = {field: np.round(box * _PPM).astype(int).tolist() for field, box in boxes.items()}
        has_lines = not all(w and h for _, _, w, h in rects.values())
        for field, (x, y, w, h) in rects.items():
            if w and h:
                cv2.rectangle(picture, (x, y), (x + w, y + h), colour, 1 if has_lines else 2)
                _write(picture, field.rpartition(".")[2], x + 3, y + h - 5, colour)
            else:
                cv2.rectangle(picture, (x + w // 4, y + h // 4), (x + w * 3 // 4, y + h * 3 // 4), _RED, 3)
        tabs += [(area, x, y, colour) for x, y, _, _ in list(rects.values())[:1] if area]
    for area, x, y, colour in tabs:
        cv2.rectangle(picture, (x, y - _LETTER[1]), (x + _LETTER[0] * len(area), y + 3), colour, -1)
        _write(picture, area, x + 1, y, _WHITE)
    return picture


def _write(picture: Array, text: str, x: int, y: int, colour: tuple[int, int, int]) -> None:
    cv2.putText(picture, text, (x, y), _FONT, _FONT_SCALE, colour, 1, cv2.LINE_AA)
