"""The blank sheet as a picture: what the reader expects to see where nobody wrote. Text is left out."""

import cv2
import numpy as np

from scorer._sheets.page import FRAME, Dots, Page, Path
from scorer._vision.images import PPM, Array

_SHIFT = 4  # OpenCV draws with fixed-point coordinates
_UNIT = PPM * 2**_SHIFT
_CENTRE = 2**_SHIFT // 2
_THIN = 0.42  # millimetres that OpenCV's thinnest smooth line covers


def draw_blank(page: Page) -> Array:
    """The printed darkness of the page: 0 for paper, 255 for black."""
    image = np.zeros((int(FRAME[1] * PPM), int(FRAME[0] * PPM)), np.uint8)
    for shape in page.shapes:
        if isinstance(shape, Path):
            points = [(np.array(shape.points) * _UNIT - _CENTRE).astype(np.int32)]
            if shape.fill is not None:
                cv2.fillPoly(image, points, (255 * (1 - shape.fill),), cv2.LINE_AA, _SHIFT)
            if shape.stroke is not None:
                dark = 255 * (1 - shape.stroke) * min(1.0, shape.width / _THIN)
                cv2.polylines(image, points, shape.closed, (dark,), 1 + (shape.width > 0.55), cv2.LINE_AA, _SHIFT)
        elif isinstance(shape, Dots):
            radius = int((shape.radius - 0.12) * _UNIT)
            for x, y in shape.centres:
                centre = int(x * _UNIT - _CENTRE), int(y * _UNIT - _CENTRE)
                cv2.circle(image, centre, radius, (255 * (1 - shape.fill),), -1, cv2.LINE_AA, _SHIFT)
    return image
