"""A field and its surroundings, drawn with characters for a terminal."""

import cv2
import numpy as np

from scorer._locate.images import PPM
from scorer._model.page import Rect
from scorer._model.photo import Array
from scorer._report import photos
from scorer._report.overlays import bounds

_AROUND_MM, _OUTLINE_MM = 4.0, 1.5
_PALEST_BLACK = 150  # grey; faint pencil is darkened, but the grain of blank paper is not
_GREYS = np.array([16, *range(232, 256), 231])  # of the terminal's 256 colours, from black to white
_AMBER = 208
_SHADES = np.array(list("@%#*+=-:. "))  # from black to white


def draw(sheet: Array, field: Rect, rows: int, columns: int, colour: bool) -> list[str]:
    """It fits `rows` by `columns` characters. In colour the field is outlined; it is always in the middle."""
    frame = bounds([field], _AROUND_MM)
    scale = min(2 * rows / frame[3], columns / frame[2])  # dots a millimetre; a character is one wide and two high
    size = max(1, round(frame[2] * scale)), max(1, round(frame[3] * scale / 2))
    pixels = _cut(photos.brightened(sheet), frame)
    if not colour:
        return ["".join(row) for row in _shaded(pixels, size, _SHADES)]
    dots = _shaded(pixels, (size[0], 2 * size[1]), _GREYS).astype(np.uint8)
    inset = round((_AROUND_MM - _OUTLINE_MM) * scale)
    cv2.rectangle(dots, (inset, inset), (dots.shape[1] - 1 - inset, dots.shape[0] - 1 - inset), (_AMBER,))
    return [
        "".join(f"\033[38;5;{top};48;5;{bottom}m▀" for top, bottom in zip(upper, lower)) + "\033[0m"
        for upper, lower in zip(dots[::2], dots[1::2])
    ]


def _cut(sheet: Array, frame: Rect) -> Array:
    """What lies beyond the sheet is white."""
    margin = round(_AROUND_MM * PPM)
    x, y, width, height = (round(length * PPM) for length in frame)
    padded = np.pad(sheet, margin, constant_values=255)
    return padded[y + margin : y + margin + height, x + margin : x + margin + width]


def _shaded(pixels: Array, size: tuple[int, int], shades: Array) -> Array:
    small = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)
    black = min(int(small.min()), _PALEST_BLACK)
    return shades[np.interp(small, (black, 245), (0, len(shades) - 1)).round().astype(int)]
