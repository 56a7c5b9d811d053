"""Reads the labels of a page that has no text of its own. scikit-image finds the lines, and Tesseract reads them.

Tesseract's own page analysis takes rows of boxes for letters, and misses short labels between them.
"""

import os
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from scorer._learn.straighten import FINE_PPM, Straight
from scorer._learn.tracing import bounds, ends, holds, window
from scorer._model.photo import Array

_GROUND_MM = 5.5  # letters cover less than half of such a square
_INK, _FAINT_INK = 60, 38  # grey levels from the ground: a letter has some of the first, and may thin out to the second
_RULE_MM, _OUTLINE_MM = 11, 0.6  # a longer straight line is no letter's, and a box's outline reaches so far each way
_LETTER_MM = (1.1, 10)  # heights
_REACH, _CORE, _MOST_CORE_MM = 0.5, 0.28, 1.0  # of its height, by which a letter reaches sideways and up to its line
_ICON, _FIRST_ICON = 1.75, 1.15  # times the usual height in its line; for the first mark, times that of all the others
_NEAR_MM = (70, 30)  # from a box, across and down
_MOST_MM, _MOST_LINES = 50, 160  # a label stands at the beginning of its line
_WORD_ASPECT, _FEW_BOXES = 1.9, 70  # among more boxes, what stands in a shorter one is its number or its icon
_HEIGHT, _MARGIN, _LEAD = 30, 7, 14  # pixels of a line as Tesseract gets it, around it, and between two
_SECONDS = 60


class _Line(NamedTuple):
    rect: Array
    is_dark: bool


def read_words(grey: Array, straight: Straight, boxes: Array, gain: float) -> list[tuple[str, Array]]:
    """Those near the boxes, each with its rectangle. `grey` is the picture as it was given, which is often finer.

    A `gain` over 1 finds paler letters, and more specks.
    """
    import pytesseract

    tabs = list(_tabs(straight.picture, boxes, gain * _OUTLINE_MM / 2))
    found = _lines(straight.picture, boxes, gain)
    lines = _near([*tabs, *(line for line in found if not any(holds(tab.rect, line.rect) for tab in tabs))], boxes)
    if not lines:
        return []
    strips = [_strip(grey, straight, line) for line in lines]
    width = max(strip.shape[1] for strip in strips) + _LEAD
    column = np.vstack([np.pad(s, ((_LEAD, 0), (_LEAD, width - s.shape[1])), constant_values=255) for s in strips])
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # Tesseract's threads make it slower
    try:
        read = pytesseract.image_to_data(column, config="--psm 6 --dpi 300", output_type="dict", timeout=_SECONDS)
    except (RuntimeError, OSError):  # it is broken or stuck, which is as if it were missing
        return []
    words = []
    for text, left, top, length, height in zip(*(read[key] for key in ("text", "left", "top", "width", "height"))):
        if str(text).strip():
            x, y, _, h = lines[(top + height // 2) * len(lines) // len(column)].rect
            words.append(
                (str(text), np.array([x + (left - _LEAD - _MARGIN) * h / _HEIGHT, y, length * h / _HEIGHT, h]))
            )
    return words


def _lines(picture: Array, boxes: Array, gain: float) -> Iterator[_Line]:
    """Dark on light, and light on dark."""
    from skimage.measure import label, regionprops

    ground = cv2.medianBlur(picture, round(_GROUND_MM * FINE_PPM) | 1)
    to_mark = boxes[(boxes[:, 2] < _WORD_ASPECT * boxes[:, 3]) & (len(boxes) > _FEW_BOXES)]
    for is_dark, ink in ((True, cv2.subtract(ground, picture)), (False, cv2.subtract(picture, ground))):
        ink = _without_lines(ink, boxes) * gain
        letters = (mark for mark in regionprops(label(ink > _FAINT_INK)) if ink[mark.slice].max() > _INK)
        corners = np.array([letter.bbox for letter in letters], int).reshape(-1, 2, 2)[:, :, ::-1]
        rects = np.c_[corners[:, 0], corners[:, 1] - corners[:, 0]]
        rects = rects[(rects[:, 3] > _LETTER_MM[0] * FINE_PPM) & (rects[:, 3] < _LETTER_MM[1] * FINE_PPM)]
        rects = rects[~np.any(holds(to_mark[:, None], rects / FINE_PPM), axis=0)]
        cores = np.zeros(picture.shape, bool)
        for x, y, w, h in rects:
            reach, core = round(_REACH * h), round(min(_CORE * h, _MOST_CORE_MM * FINE_PPM))
            cores[y + h // 2 - core : y + h // 2 + core + 1, max(0, x - reach) : x + w + reach] = True
        numbers = label(cores)[rects[:, 1] + rects[:, 3] // 2, rects[:, 0]]
        for number in np.unique(numbers):
            rect = bounds(_without_icons(rects[numbers == number] / FINE_PPM))
            if _is_lettered(picture, rect, is_dark):
                yield _Line(np.r_[rect[:2], min(rect[2], _MOST_MM), rect[3]], is_dark)


def _without_icons(line: Array) -> Array:
    line = line[np.argsort(line[:, 0])]
    is_icon = line[:, 3] >= _ICON * np.median(line[:, 3])
    if len(line) > 1 and line[1, 0] - ends(line)[0, 0] > _OUTLINE_MM:  # a capital stands closer
        is_icon[0] |= line[0, 2:].min() > _FIRST_ICON * line[1:, 3].max()
    return line[~is_icon] if not is_icon.all() else line


def _tabs(picture: Array, boxes: Array, rim_mm: float) -> Iterator[_Line]:
    """Light letters on a dark tab, which is too narrow to count as their ground."""
    for box in boxes[(boxes[:, 2] > _WORD_ASPECT * boxes[:, 3]) & (boxes[:, 3] < _LETTER_MM[1])]:
        part, corner = window(picture, box, -rim_mm)
        ys, xs = np.nonzero(part > np.median(part) + _INK)
        if len(ys) and np.ptp(ys) > _LETTER_MM[0] * FINE_PPM:
            yield _Line(
                np.r_[corner, 0, 0] + np.array([xs.min(), ys.min(), np.ptp(xs) + 1, np.ptp(ys) + 1]) / FINE_PPM, False
            )


def _without_lines(ink: Array, boxes: Array) -> Array:
    """So that a label comes free of the box or the rule that it touches."""
    rules = np.zeros_like(ink)
    for shape in ((1, _RULE_MM * FINE_PPM), (_RULE_MM * FINE_PPM, 1)):
        rules = np.maximum(rules, cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(shape, np.uint8)))
    ink = cv2.subtract(ink, rules)
    for x, y, right, bottom in np.round(np.c_[boxes[:, :2], ends(boxes)] * FINE_PPM).astype(int).tolist():
        cv2.rectangle(ink, (x, y), (right, bottom), (0,), round(2 * _OUTLINE_MM * FINE_PPM))
    return ink


def _is_lettered(picture: Array, rect: Array, is_dark: bool) -> bool:
    """The gaps in bold dark letters pass for light ones, but then the ground around the line is not dark."""
    x, y, right, bottom = (np.r_[rect[:2], ends(rect)] * FINE_PPM).astype(int)
    part = picture[max(0, y - 3) : bottom + 3, max(0, x - 3) : right + 3]
    rim = np.median(np.r_[part[0], part[-1], part[:, 0], part[:, -1]])
    return bool((rim - part.min() > part.max() - rim) == is_dark)


def _near(lines: list[_Line], boxes: Array) -> list[_Line]:
    def distance(line: _Line) -> float:
        rect = line.rect
        gaps = np.maximum(boxes[:, :2] - ends(rect), rect[:2] - ends(boxes)) / _NEAR_MM
        return float(gaps.max(axis=1).min(initial=np.inf))

    # Words come first, since artwork and patterns leave many specks.
    near = [line for line in lines if distance(line) < 1]
    return sorted(near, key=lambda line: distance(line) + (line.rect[2] < _WORD_ASPECT * line.rect[3]))[:_MOST_LINES]


def _strip(grey: Array, straight: Straight, line: _Line) -> Array:
    """Black on white, and as high as all the others."""
    x, y, w, h = line.rect
    scale = _HEIGHT / h
    to_strip = np.array([[scale, 0, _MARGIN - x * scale], [0, scale, _MARGIN - y * scale], [0, 0, 1]])
    matrix = to_strip @ straight.from_picture @ np.diag([1 / grey.shape[1], 1 / grey.shape[0], 1])
    size = round(w * scale) + 2 * _MARGIN, _HEIGHT + 2 * _MARGIN
    strip = cv2.warpPerspective(grey, matrix, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    strip = strip if line.is_dark else cv2.bitwise_not(strip)
    ink, paper = np.percentile(strip[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN], (2, 70))
    strip = np.interp(strip, (ink, max(paper, ink + 1)), (0, 255)).astype(np.uint8)
    edge = _MARGIN // 2  # beyond it lie the lines of boxes and tables
    return np.pad(strip[edge:-edge, edge:-edge], edge, constant_values=255)
