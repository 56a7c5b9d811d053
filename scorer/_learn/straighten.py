"""Makes a PDF page, a scan or a straight photo into the same thing: the page alone, square and evenly lit."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from scorer._locate.images import lattice, project, quadrilateral, shrink
from scorer._model.errors import InputError
from scorer._model.page import PAPERS
from scorer._model.photo import Array, Photo
from scorer._model.words import tr

FINE_PPM = 6  # pixels a millimetre while boxes are looked for; a picture is taken to have the area of A4
UNIT_SQUARE = np.array([[0.0, 0.0], [1, 0], [1, 1], [0, 1]])
_MOST_ASPECT = 4  # of a page; a golf card is long
_LEAST_PIXELS = 250_000  # A4 at about 50 dpi
_RENDERED = 0.3  # a picture with this share of its pixels exactly alike has no table and no uneven light
_LEAST_PAPER = 0.4  # share of a photo that the page fills
_STRAIGHT_SIDES = 0.97  # share of a quadrilateral that it fills
_DARK_TABLES = (0.75, 0.6, 0.45)  # shares of the paper's brightness
_FAINT_EDGE, _SPECK_PIXELS = 5, 60  # grey levels, and the area of what is no print
_FEW_SPECKS, _SQUARE = 6, 0.12  # on a dark table; the share by which a square's sides may differ
_PAPER_EDGE = 0.008  # share of each side that is cut off with the table
_MOST_SLANT = 0.08  # radians by which the print is turned, or by which its lines converge
_EDGE_STEP = 14  # grey levels across two pixels that make an edge
_EDGE_SAMPLES = 20_000
_LIGHT_STEP = 0.004  # light changes by about this share from one hundredth of the page to the next; print by more
_LIGHT_DEGREE = 10  # of the polynomial for the light, which must follow the soft edge of a shadow
_WHITE = 99  # the percentile of brightness that is paper


class Straight(NamedTuple):
    picture: Array
    from_picture: Array  # the homography from fractions of the given picture to millimetres
    on_table: bool  # the given picture showed more than the page

    @property
    def size(self) -> Array:
        return np.array(self.picture.shape[::-1]) / FINE_PPM


def straight_blank(photo: Photo) -> Straight:
    short, long = sorted(photo.grey.shape)
    if short * long < _LEAST_PIXELS or long > _MOST_ASPECT * short:
        cause = tr("the picture is too small or too narrow to be a whole page")
        raise InputError(photo.name, cause, tr("Give the PDF, or scan the whole page at 150 dpi or more"))
    return straighten(photo.grey)


def straighten(grey: Array) -> Straight:
    sample = grey[::7, ::7]
    rendered = np.bincount(sample.ravel()).max() > _RENDERED * sample.size
    size = np.array(grey.shape[::-1], float)
    paper = None if rendered else _paper(grey)
    corners = UNIT_SQUARE * size if paper is None else paper
    sides = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1).reshape(2, 2).mean(axis=0)
    pixels = np.ceil(sides * np.sqrt(np.prod(PAPERS["a4"]) / sides.prod()) * FINE_PPM)
    grey = shrink(grey, round(pixels.max() * size.max() / sides.max()))[0]
    to_page = cv2.getPerspectiveTransform(np.float32(corners / size), np.float32(UNIT_SQUARE * pixels))  # type: ignore[call-overload]
    to_page = _squaring(_warped(grey, to_page, pixels)) @ to_page
    picture = _warped(grey, to_page, pixels)
    to_mm = np.diag([1 / FINE_PPM, 1 / FINE_PPM, 1]) @ to_page
    return Straight(_whitened(picture, 1.0 if rendered else _light(picture)), to_mm, paper is not None)


def _warped(grey: Array, from_fractions: Array, pixels: Array) -> Array:
    matrix = from_fractions @ np.diag([1 / grey.shape[1], 1 / grey.shape[0], 1])
    return cv2.warpPerspective(grey, matrix, (int(pixels[0]), int(pixels[1])), borderMode=cv2.BORDER_REPLICATE)


def _paper(grey: Array) -> Array | None:
    """The corners of a page that lies on a table, clockwise from the top left."""
    small, scale = shrink(grey, 600)
    for mask in _maybe_paper(cv2.GaussianBlur(small, (0, 0), 1)):
        contours = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        for contour in (contour for contour in contours if cv2.contourArea(contour) > _LEAST_PAPER * small.size):
            clear_of_edges = contour.min() > 0 and (contour.max(axis=(0, 1)) + 1 < small.shape[::-1]).all()
            if clear_of_edges and (corners := quadrilateral(contour, _STRAIGHT_SIDES, 2)) is not None:
                across, down = np.ptp(corners, axis=0)
                if len(contours) > _FEW_SPECKS and abs(across / down - 1) < _SQUARE:
                    continue  # a light grid on a dark page, with the title beside it
                corners = np.roll(corners, -corners.sum(axis=1).argmin(), axis=0) / scale
                return corners + 2 * _PAPER_EDGE * (corners.mean(axis=0) - corners)
    return None


def _maybe_paper(small: Array) -> Iterator[Array]:
    """What is brighter than a dark table, and then, for a plain table of any grey, the outline of all that shows."""
    for share in _DARK_TABLES:
        yield small > share * np.percentile(small, _WHITE)
    near = np.ones((5, 5), np.uint8)
    edges = cv2.dilate(small, near) - cv2.erode(small, near) > _FAINT_EDGE
    contours = cv2.findContours(edges.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    if sum(cv2.contourArea(contour) > _SPECK_PIXELS for contour in contours) == 1:  # or it is a frame on the page
        yield edges


def _squaring(picture: Array) -> Array:
    """The homography that makes the print's lines level and upright."""
    small = cv2.GaussianBlur(shrink(picture, max(picture.shape) // 2)[0], (0, 0), 0.8).astype(np.int16)
    (slope, narrowing), (lean, taper) = _slant(small), _slant(small.T)
    height, width = picture.shape
    centred = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, 1]])
    square = np.array([[1, lean, 0], [slope, 1, 0], [narrowing / height, taper / width, 1]])
    return np.linalg.inv(centred) @ square @ centred


def _slant(picture: Array) -> Array:
    """The slope of the level lines, and how they converge: the pair with which their edges pile up in fewest rows."""
    steps = picture[2:] - picture[:-2]
    ys, xs = np.nonzero(abs(steps) > _EDGE_STEP)
    ys, xs = (values[:: len(values) // _EDGE_SAMPLES + 1] for values in (ys, xs))
    signs, height = np.sign(steps[ys, xs]), len(picture)
    # Within its pixel an edge is put anywhere, or no slant at all would always look best.
    y, x = ys - height / 2 + np.arange(len(ys)) * 0.618 % 1, xs - picture.shape[1] / 2

    def sharpness(slant: Array) -> float:
        rows = (y + slant[0] * x) / (1 + slant[1] * x / height) + 2 * height
        return float(np.square(np.bincount(rows.clip(0, 4 * height).astype(int), signs)).sum())

    best = np.zeros(2)
    for reach in _MOST_SLANT / np.array([1, 5, 25]):
        tries = best + lattice(*[np.linspace(-reach, reach, 17)] * 2).reshape(-1, 2)
        best = max([best, *tries], key=sharpness)
    return best


def _light(picture: Array) -> Array:
    """A smooth surface that follows the gentle changes of brightness. Sudden ones are print."""
    levels = np.log(cv2.resize(picture, (100, 100), interpolation=cv2.INTER_AREA) + 8.0)
    waves = np.cos(np.outer(range(_LIGHT_DEGREE + 1), np.arccos(np.linspace(-1, 1, 100))))  # Chebyshev's polynomials
    pairs = [(i, j) for i in range(_LIGHT_DEGREE + 1) for j in range(_LIGHT_DEGREE + 1 - i) if i + j]
    terms = np.stack([np.outer(waves[i], waves[j]) for i, j in pairs], axis=-1)
    changes = np.concatenate([np.diff(levels, axis=axis).ravel() for axis in (0, 1)])
    basis = np.concatenate([np.diff(terms, axis=axis).reshape(-1, terms.shape[2]) for axis in (0, 1)])
    weights = np.zeros(terms.shape[2])
    for _ in range(6):
        trust = 1 / (1 + ((changes - basis @ weights) / (2 * _LIGHT_STEP)) ** 2)
        trusted = basis.T * trust**2
        weights = np.linalg.lstsq(trusted @ basis, trusted @ changes, rcond=None)[0]
    return cv2.resize(np.exp(terms @ weights).astype(np.float32), picture.shape[::-1])


def _whitened(picture: Array, light: Array | float) -> Array:
    even = picture / np.float32(light)
    white = np.percentile(cv2.blur(even, (5, 5))[::5, ::5], _WHITE)
    return cv2.convertScaleAbs(even, alpha=255 / max(white, 1))


def rect_in_mm(matrix: Array, rect: Array) -> Array:
    corners = project(matrix, rect[:2] + UNIT_SQUARE * rect[2:])
    low, high = np.sort(corners, axis=0).reshape(2, 2, 2).mean(axis=1)
    return np.r_[low, high - low]
