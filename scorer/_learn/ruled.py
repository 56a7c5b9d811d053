"""Finds the cells of a ruled area, whose lines may be dotted, dashed or mere changes of tint."""

from collections.abc import Iterator

import cv2
import numpy as np

from scorer._learn.straighten import FINE_PPM
from scorer._learn.tracing import LEAST_SIDE_MM, window
from scorer._model.photo import Array

_LOOSE_MM = 4.5  # how far an edge of the rough rectangle may be from the outer line
_DOT_GAP_MM = 4.0  # the widest gap in a dotted line
_LINE_BLUR_MM = 0.3  # merges the two flanks of a line
_UNBROKEN = 20  # a line may be missing along this percentage of its length
_BESIDE_MM = 2.2  # a line stands out from what lies this far to its side
_LEAST_LINE = 1.2  # grey levels a pixel by which it does
_LIKE_LINES = 0.3  # the weakest line of a ruling has this share of the usual strength
_MOST_CELLS = 45
_FROM_BORDER = 0.3  # what the outer lines weigh; they may be missing, or set off
_OFF_MM = 1.0  # of a line from the side of its cell
_LEAST_STEP, _CALM = 4, 3  # grey levels across a line, and how many times those of the ground beside it
_LEAST_SIDES, _USUAL_SIDES = 3, 3.2  # the space after a short last line has two
GUTTER = 0.5  # a cell with less than this share of the usual width or height lies between two others
_FAINTEST, _SAME_LENGTH = (0.25, 0.65), 0.12  # shares of a table's usual line, and of its usual cell
_STRAY_MM = 0.6  # of one line from even spacing, as paper curls


def find_cells(picture: Array, rect: Array, columns: int, rows: int) -> Array:
    """Between evenly spaced lines, in reading order. These counts are kept if the print allows."""
    xs, ys = (corner + _lines(*across, count) for (corner, across), count in zip(_ways(picture, rect), (columns, rows)))
    return np.array([(x, y, w, h) for y, h in zip(ys, np.diff(ys)) for x, w in zip(xs, np.diff(xs))])


def find_table(picture: Array, rect: Array, count: int) -> Array:
    """Between lines at any distances, in reading order: a score card's sums are often wider than the rest.

    Weak lines count, unless there are then more than `count` cells and without them just so many.
    """
    ways = list(_ways(picture, rect))
    tables = [[_spans(*across, share) + np.array([corner, 0]) for corner, across in ways] for share in _FAINTEST]
    columns, rows = next((table for table in tables if len(table[0]) * len(table[1]) == count), tables[0])
    return np.array([(x, y, w, h) for y, h in rows for x, w in columns]).reshape(-1, 4)


def _ways(picture: Array, rect: Array) -> Iterator[tuple[float, tuple[Array, float, float]]]:
    """Across and then down: where the pixels begin, their strengths, and the rectangle's ends among them."""
    part, corner = window(picture, rect, _LOOSE_MM + _BESIDE_MM)
    part = cv2.GaussianBlur(part, (0, 0), 0.15 * FINE_PPM).astype(np.float32)
    start, end = (rect[:2] - corner) * FINE_PPM, (rect[:2] + rect[2:] - corner) * FINE_PPM
    inner = [slice(max(0, int(low)), max(2, int(high))) for low, high in zip(start, end)]
    yield corner[0], (_strengths(part[inner[1]]), start[0], end[0])
    yield corner[1], (_strengths(part.T[inner[0]]), start[1], end[1])


def _spans(strengths: Array, start: float, end: float, faintest: float) -> Array:
    """The beginning and the length of each cell, in millimetres."""
    near = np.ones((1, int(_BESIDE_MM * FINE_PPM) | 1), np.uint8)
    smooth = cv2.GaussianBlur(strengths[None], (0, 0), 1.5)
    peaks = np.flatnonzero((smooth == cv2.dilate(smooth, near))[0] & (strengths > _LEAST_LINE))
    peaks = peaks[(peaks > start - _LOOSE_MM * FINE_PPM) & (peaks < end + _LOOSE_MM * FINE_PPM)]
    peaks = peaks[strengths[peaks] > faintest * np.median(strengths[peaks])] if len(peaks) else peaks
    if len(peaks) < 2:
        return np.zeros((0, 2))
    # Of two lines at an edge, as at a gutter, the inner one is the cell's, and what lies between is left out below.
    outer = [[edge] if abs(peaks - edge).min() > _LOOSE_MM * FINE_PPM else [] for edge in (start, end)]
    lines = (np.r_[outer[0], peaks, outer[1]] + 0.5) / FINE_PPM
    lengths = np.diff(lines)
    usual = np.percentile(lengths, 60, method="higher")
    for line in range(len(lines) - 2, 0, -1):  # a crease splits a cell of the usual length
        parts = np.diff(lines[line - 1 : line + 2])
        if len(parts) == 2 and abs(parts.sum() / usual - 1) < _SAME_LENGTH and parts.max() < (1 - _SAME_LENGTH) * usual:
            lines = np.delete(lines, line)
    spans = np.c_[lines[:-1], np.diff(lines)]
    middles = (spans[:, 0] + spans[:, 1] / 2) * FINE_PPM
    return spans[(spans[:, 1] > max(LEAST_SIDE_MM, GUTTER * usual)) & (middles > start) & (middles < end)]


def are_ruled(picture: Array, cells: Array) -> bool:
    """Whether lines run along nearly all their sides, with calm ground beside them. Words and artwork have neither."""
    ruled = []
    for cell in cells:
        part = window(picture, cell, _OFF_MM)[0].astype(np.float32)
        ruled.append(sum(_is_ruled(side) for side in (part, part[::-1], part.T, part.T[::-1])))
    ends_short = cells[-1, 1] > cells[0, 1] + cells[0, 3] / 2 and ruled[-1] < _LEAST_SIDES
    return bool(not ends_short and np.mean(ruled) > _USUAL_SIDES)


def _is_ruled(part: Array) -> bool:
    """Along its top. Each third of a line must show in the same row of pixels, as the tops of letters do not."""
    off = round(_OFF_MM * FINE_PPM)
    strip = part[: 2 * off + 1, off:-off]
    if strip.shape[1] < 2 * off or len(strip) <= 2 * off:
        return False
    thirds = np.array([third.mean(axis=1) for third in np.array_split(strip, 3, axis=1)])
    steps = thirds[:, 2:] - thirds[:, :-2]
    step = np.maximum(steps.min(axis=0), -steps.max(axis=0)).max()
    unrest = np.median(abs(np.diff(part[2 * off : 3 * off, off:-off], axis=1)).mean(axis=1))
    return bool(step > _LEAST_STEP + _CALM * unrest)


def _strengths(part: Array) -> Array:
    """For each column of pixels, how clearly an upright line runs down it."""
    steps = np.ascontiguousarray(abs(np.gradient(part, axis=1)))
    steps = cv2.GaussianBlur(steps, (0, 0), _LINE_BLUR_MM * FINE_PPM, sigmaY=0.5)
    steps = cv2.dilate(steps, np.ones((int(_DOT_GAP_MM * FINE_PPM), 1), np.uint8))
    profile = np.percentile(steps, _UNBROKEN, axis=0).astype(np.float32)[None]
    beside = np.ones((1, int(2 * _BESIDE_MM * FINE_PPM) | 1), np.uint8)
    return (profile - cv2.dilate(cv2.erode(profile, beside), beside))[0]


def _lines(strengths: Array, start: float, end: float, expected: int) -> Array:
    """In millimetres. Half of a ruling's lines are a ruling too, so the finest one that is all there counts."""
    best = np.array([start, end])
    most = min(_MOST_CELLS, int((end - start) / FINE_PPM / LEAST_SIDE_MM))
    for count in range(2, most + 1):
        lines = _spaced(strengths, start, end, count)
        inner = strengths[lines[1:-1].astype(int).clip(0, len(strengths) - 1)]
        # Only lines as strong as the others can overrule the expected count.
        share = 2 * _LIKE_LINES if len(best) == expected + 1 else _LIKE_LINES / (1 + (count == expected))
        if inner.min() > max(_LEAST_LINE, share * np.percentile(inner, 75)):
            best = lines
    return (best + 0.5) / FINE_PPM


def _spaced(strengths: Array, start: float, end: float, count: int) -> Array:
    """The evenly spaced lines that lie best on the print, each then moved on to its own peak."""
    reach = min(_LOOSE_MM * FINE_PPM, 0.4 * (end - start) / count)
    shifts = np.arange(-reach, reach)
    firsts, lasts = (ends.ravel() for ends in np.meshgrid(start + shifts, end + shifts))
    lines = np.linspace(firsts, lasts, count + 1, axis=1)
    pixels = np.arange(len(strengths))
    weights = np.r_[_FROM_BORDER, np.ones(count - 1), _FROM_BORDER]
    best = lines[(np.interp(lines, pixels, np.sqrt(strengths)) @ weights).argmax()]
    near = best[1:-1, None] + np.arange(-_STRAY_MM * FINE_PPM, _STRAY_MM * FINE_PPM + 0.1, 0.6)
    pull = np.interp(near, pixels, strengths) ** 2 + 1e-6
    best[1:-1] = (near * pull).sum(axis=1) / pull.sum(axis=1)
    return best
