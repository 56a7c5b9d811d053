"""Evens the light on a rectified sheet and cuts out its fields, as the networks were trained to see them."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from scorer._locate.images import PAPER, PPM, closed, ink_of
from scorer._model.field import Kind
from scorer._model.page import Rect
from scorer._model.photo import Array
from scorer._recognise import windows

PLANES = 4  # see `planes_of`
_STROKE_MM = 3.5  # wider than any pen
_FILL_MM = 41  # wider than a shaded piece
_LEAST_INK = 0.10 * PAPER  # the floor on the contrast gain, or clean paper would turn into writing
_MOST_GRAIN = 0.05  # the usual step between near pixels, as a share of their brightness
_BLUR_FOR_GRAIN, _MOST_BLUR = 0.55, 1.1  # pixels, where the grain just passes that limit, and at most
_USUAL_INK = 0.30 * PAPER  # assumed where too little is written to measure the pen
_WRITTEN = 0.35  # of the darkest strokes on a sheet; paler fields do not count as written in
SOME_PRINT = 40  # of 255, in the blank: ink there may be print and not pencil
_LEAST_SHADE, _BEYOND_SHADE = 0.12, 0.4  # darkness, where 1 is black; and the share of it that may go on past a side
_SOLID, _BESIDE_SOLID, _SAME_TONE = 0.55 * PAPER, 0.7 * PAPER, 0.1 * PAPER
_MOST_TOKENS, _NEARLY_ALL = 5, 0.75  # so few dark patches may lie on the paper; a share of more
_LEAST_CLARITY = 0.3  # more gain than this turns grain into strokes
_USUAL_PRINT, _MOST_STROKE = 160, 2.5  # scale the networks' input: of 255, and in strengths of the pen


class Crop(NamedTuple):
    """How one kind of field is cut out."""

    network: str
    pixels: int  # down
    span: float  # the crop's side, in sides of the field, or of a number's window
    inner: float  # the share of the crop's side in which the pen's strength is measured
    aspect: int = 1

    @property
    def shape(self) -> tuple[int, int]:
        return self.pixels, self.pixels * self.aspect


CROPS: dict[str, Crop] = {
    Kind.DIGIT: Crop("digits", 48, 1.3, 0.56),
    Kind.NUMBER: Crop("numbers", 32, 1.0, 0.8, windows.ASPECT),
    Kind.BOX: Crop("marks", 32, 1.5, 0.44),
    Kind.EDGE: Crop("marks", 32, 1.0, 0.7),
    Kind.OWNER: Crop("owners", 64, 1.1, 0.66),
    Kind.INITIALS: Crop("owners", 64, 1.1, 0.66),
}
_RINGED_MM = 9  # boxes this large stand alone, and a ring around one is its mark
_OUTSIDE = 110  # of 255: in a number's crop, all that is not its box is shown as print this dark
_EDGE_ACROSS = 0.45  # of its length: cuts wander a few millimetres


def tone_of(rectified: Array) -> Array:
    """The sheet under even light. Shaded cells stay dark, and so do shadows narrower than a piece."""
    small = cv2.resize(rectified, None, fx=1 / PPM, fy=1 / PPM, interpolation=cv2.INTER_AREA)
    paper = cv2.resize(
        closed(cv2.medianBlur(small, 3), _FILL_MM), rectified.shape[::-1], interpolation=cv2.INTER_LINEAR
    )
    return cv2.divide(rectified, np.maximum(paper, 8), scale=PAPER)


def _calmed(rectified: Array) -> Array:
    """In a dim room, a little blur loses less than the grain does."""
    grain = float(np.median(cv2.absdiff(rectified[::5, 2::5], rectified[::5, :-2:5])))
    excess = grain / (float(rectified[::5, ::5].mean()) + 1) / _MOST_GRAIN
    return (
        cv2.GaussianBlur(rectified, (0, 0), min(_MOST_BLUR, _BLUR_FOR_GRAIN * excess**0.7)) if excess > 1 else rectified
    )


def planes_of(rectified: Array, blank: Array, removed: Array | None = None) -> Array:
    """The tone, the strokes alone, the blank sheet's print, and the print that was taken out of a learned page."""
    rectified = _calmed(rectified)
    ink = ink_of(rectified, int(_STROKE_MM * PPM))
    return cv2.merge([tone_of(rectified), ink, blank, np.zeros_like(blank) if removed is None else removed])


def crop(planes: Array, kind: str, rects: Sequence[Rect] | Array) -> Array:
    """The crops, as fields × rows × columns × planes. An upright edge is laid on its side, and a number is
    shown close up.
    """
    if kind == Kind.NUMBER:
        return _close_ups(planes, rects)
    return _sampled(planes, *_points(kind, rects, CROPS[kind].shape))


def _close_ups(planes: Array, boxes: Sequence[Rect] | Array) -> Array:
    """A window may be far larger than its crop, so it is sampled twice as finely, or thin strokes would break up."""
    rows, columns = CROPS[Kind.NUMBER].shape
    xs, ys = _points(Kind.NUMBER, [windows.window(planes, box) for box in boxes], (2 * rows, 2 * columns))
    fine = _sampled(planes, xs, ys)
    x, y, w, h = np.asarray(boxes, np.float32).T[:, :, None, None]
    outside = (xs[:, :1] < x) | (xs[:, :1] > x + w) | (ys[..., :1] < y) | (ys[..., :1] > y + h)
    np.maximum(fine[..., 2], outside * np.uint8(_OUTSIDE), out=fine[..., 2])
    return np.array([cv2.resize(one, (columns, rows), interpolation=cv2.INTER_AREA) for one in fine])


def _points(kind: str, rects: Sequence[Rect] | Array, shape: tuple[int, int]) -> tuple[Array, Array]:
    """Where each pixel of each crop lies on the sheet, in millimetres across and down."""
    x, y, w, h = np.asarray(rects, np.float32).T[:, :, None, None]
    rows, columns = (((np.arange(count, dtype=np.float32) + 0.5) / count - 0.5) * CROPS[kind].span for count in shape)
    across, down = columns[None, None, :], rows[None, :, None]
    if kind == Kind.EDGE:
        dx, dy = across * w + down * h * _EDGE_ACROSS, across * h + down * w * _EDGE_ACROSS
    else:
        dx, dy = np.broadcast_arrays(across * w, down * h)
    return x + w / 2 + dx, y + h / 2 + dy


def _sampled(planes: Array, xs: Array, ys: Array) -> Array:
    across, down = ((along * PPM - 0.5).reshape(len(xs), -1) for along in (xs, ys))
    return cv2.remap(planes, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE).reshape(*xs.shape, PLANES)


def strengthened(crops: Array, gains: Array) -> Array:
    """The crops with each one's contrast multiplied by its gain."""
    rows, paper = gains != 1, np.array([PAPER, 0])  # bare paper, in the tone and in the strokes
    crops[rows, ..., :2] = (paper + (crops[rows, ..., :2] - paper) * gains[rows, None, None, None]).clip(0, 255)
    return crops


def _inner(crops: Array, kind: str, side: float) -> tuple[Array, Array]:
    """The ink in the middle of each field, and where print lies on it. Both are fields × pixels."""
    how = CROPS[kind]
    edge = 1 if kind == Kind.BOX and side >= _RINGED_MM else round(how.pixels * (1 - how.inner) / 2)
    beside = edge * how.aspect
    inner = crops[:, edge:-edge, beside:-beside]
    blank = inner[..., 2] - inner[..., 2].min(axis=(1, 2), keepdims=True)  # an even tint hides no stroke
    printed = cv2.dilate(blank.reshape(-1, inner.shape[2]), np.ones((3, 3), np.uint8))
    return inner[..., 1].reshape(len(crops), -1), printed.reshape(len(crops), -1) > SOME_PRINT


def ink_peaks(crops: Array, kind: str, side: float) -> Array:
    """How dark the darkest stroke in each field is."""
    ink, printed = _inner(crops, kind, side)
    rank = ink.shape[1] - CROPS[kind].pixels // 4
    return np.partition(np.where(printed, 0, ink), rank, axis=1)[:, rank].astype(float)


def evenly_shaded(crops: Array) -> Array:
    """Which cells are grey all over, with the grey stopping at one of their sides. Shadows seldom stop there."""
    dark = np.maximum(0, 1 - crops[..., 0].astype(np.float32) / PAPER - crops[..., 2] / np.float32(PAPER))
    blocks = dark[:, 9:39, 9:39].reshape(len(crops), 3, 10, 3, 10).mean(axis=(2, 4)).min(axis=(1, 2))
    beyond = [
        side.mean(axis=(1, 2))
        for half in (dark, dark.swapaxes(1, 2))
        for side in (half[:, :3, 9:39], half[:, -3:, 9:39])
    ]
    return (blocks > _LEAST_SHADE) & (np.min(beyond, axis=0) < _BEYOND_SHADE * blocks)


def shaded_alike(crops: Array) -> Array:
    """Which of these covered fields hold the player's own solid shading: many, of one tone, with paper around each."""
    if len(crops) <= _MOST_TOKENS:
        return np.zeros(len(crops), bool)
    rim = (crops.shape[1] - CROPS[Kind.BOX].pixels) // 2
    tone = crops[:, rim : -rim or None, rim : -rim or None, 0]
    strips = (side for half in (tone, tone.swapaxes(1, 2)) for side in (half[:, 1:6, 8:24], half[:, -6:-1, 8:24]))
    open_sides = sum(np.median(strip.max(axis=1), axis=1) > _BESIDE_SOLID for strip in strips)
    inside = np.median(tone[:, 11:21, 11:21], axis=(1, 2))
    alike = (inside < _SOLID) & (abs(inside - np.median(inside)) < _SAME_TONE) & (open_sides >= 3)
    return alike & (alike.mean() > _NEARLY_ALL)


def pen_strength(peaks: Array) -> float:
    """How dark the writing on this sheet is. It tells a faint pencil from what an eraser left."""
    peaks = np.sort(peaks)
    darkest = peaks[-np.clip(len(peaks) // 4, 1, 4)]  # not the very darkest, which may be a blot
    written = peaks[peaks > max(0.6 * _LEAST_INK, _WRITTEN * darkest)]
    if len(written) < 3:
        return max([_USUAL_INK, *written])
    return max(_LEAST_INK, written[len(written) // 2])


def clarity(crops: Array) -> Array:
    """How much of its contrast each field has kept, by the print around it. Glare and blur take some."""
    ink = crops[..., 1].reshape(len(crops), -1)
    rank = ink.shape[1] - 2 * crops.shape[1]
    peaks = np.partition(ink, rank, axis=1)[:, rank] + 1.0
    return np.clip(peaks / np.sort(peaks)[len(peaks) // 3], _LEAST_CLARITY, 1)


def network_input(crops: Array, strength: Array | float) -> Array:
    """Crops as fields × planes × rows × columns, with the strokes relative to the pen's strength."""
    planes = np.ascontiguousarray(crops.transpose(0, 3, 1, 2)).astype(np.float32)
    planes[:, 0] *= -2 / PAPER
    planes[:, 0] += 2
    planes[:, 1] /= np.reshape(strength, (-1, 1, 1))
    np.minimum(planes[:, 1], _MOST_STROKE, out=planes[:, 1])
    planes[:, 2:] /= _USUAL_PRINT
    return planes
