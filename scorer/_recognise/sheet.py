"""Classifies a located sheet's fields, and marks those that cannot be seen."""

import cv2
import numpy as np

from scorer._locate.align import MATCHED
from scorer._locate.images import PAPER, PPM
from scorer._locate.located import Located
from scorer._model.field import Kind
from scorer._model.photo import Array
from scorer._recognise import glare
from scorer._recognise.classes import DIGITS
from scorer._recognise.crops import CROPS, planes_of
from scorer._recognise.networks import BARE, Candidates, Classifier, classify
from scorer._recognise.spill import spilt
from scorer._recognise.views import View

_LEAST_SUPPORT = 0.7 * MATCHED  # with a worse match, something may lie on the field
_MAYBE_BLANK = 0.02  # chance; a field that is more surely written in is not covered
_MAYBE_COVERED = 0.2  # chance; then the print tells, since a white slip looks like paper
_LEAST_PRINT = 0.75  # share of a field's print that must show, or else it is covered
_ONLY_A_TAIL = 0.97  # the chance that a box is blank whose ink seems to be the next one's
_AROUND_MM = 1.5  # takes in the lines round a field
_FAINT_INK, _DIM_TONE = 0.08 * PAPER, 0.8 * PAPER  # either shows that the print is there
_NEIGHBOURS, _RIM, _PALE_AND_DARK = 5, 0.15, (75, 10)  # fields; the share of a side that is left out; percentiles
_SAME_PAPER = 0.06  # share by which brightness may differ
_OTHER_MARK_VOTE = 0.1  # on which way is up, where a digit has 1
_WORST_POSE = -6.0  # log chance; no single digit outvotes the others


def recognise(source: str, photo: str, located: Located, run: Classifier) -> View:
    places = located.template.places
    off_frame = frozenset(place.id for place, off in zip(places, located.off_frame) if off)
    candidates = _candidates(located, run)
    return View(
        source,
        photo,
        located.label,
        located.rectified,
        places,
        candidates,
        off_frame,
        located.template.blank,
        located.original,
    )


def poses(located: Located, run: Classifier) -> Array:
    """By its digits, the log odds that a grid is upright, turned by one to three quarters, or any of those mirrored."""
    cells = _candidates(located, run)[Kind.DIGIT]
    is_digit = cells.chances[:, [cells.classes.index(digit) for digit in DIGITS]].sum(axis=1)
    is_other = 1 - cells.blank - cells.hidden - is_digit
    return (is_digit + _OTHER_MARK_VOTE * is_other) @ np.maximum(cells.poses, _WORST_POSE)


def _candidates(located: Located, run: Classifier) -> dict[str, Candidates]:
    template = located.template
    planes, rects = planes_of(located.rectified, template.blank, located.removed), template.rects
    kinds = np.array([place.kind for place in template.places])
    least_contrast = glare.OUR_PRINT if template.exact else glare.OTHER_PRINT
    glares = {
        kind: glare.find(rects[kinds == kind], located.rectified, planes[..., 1], template.blank, least_contrast)
        for kind in CROPS
        if kind in kinds
    }
    candidates = classify(planes, template.places, run, {kind: found.gain for kind, found in glares.items()})
    for kind, fields in candidates.items():
        own = kinds == kind
        if located.removed is not None and kind != Kind.EDGE:
            for index in np.flatnonzero(fields.is_covered & (fields.pressure < BARE)).tolist():
                fields.take_for("", np.array([index]), _is_like_its_neighbours(located.rectified, rects[own], index))
        if kind == Kind.NUMBER:
            written = np.flatnonzero(~fields.looks_blank & ~fields.is_covered)
            fields.take_for("", written[spilt(planes, rects[own][written])], _ONLY_A_TAIL)
        hidden = (located.off_frame | located.overlapped)[own]
        # Writing spoils the match too, but it is no cover, and it removes no print.
        unmatched = (located.support[own] < _LEAST_SUPPORT) & (fields.blank + fields.hidden > _MAYBE_BLANK)
        for index in np.flatnonzero(unmatched | (fields.hidden > _MAYBE_COVERED)).tolist():
            hidden[index] |= _print_shown(planes, rects[own][index]) < _LEAST_PRINT
        fields.hide(hidden)
        glares[kind].add_doubt(fields)
    return candidates


def _is_like_its_neighbours(sheet: Array, rects: Array, index: int) -> bool:
    """Whether a field is as bright all over as the paper in the nearest ones.

    Where a tinted ground was taken out of a learned page, a bare field can stand out from it as a sticker does.
    """

    def greys(rect: Array) -> Array:
        x, y, right, bottom = (np.r_[rect[:2] + _RIM * rect[2:], rect[:2] + (1 - _RIM) * rect[2:]] * PPM).astype(int)
        return np.percentile(cv2.blur(sheet[y : bottom + 1, x : right + 1], (PPM, PPM)), _PALE_AND_DARK)

    nearest = np.argsort(np.linalg.norm(rects[:, :2] - rects[index, :2], axis=1))[1 : 1 + _NEIGHBOURS]
    papers = [greys(rect)[0] for rect in rects[nearest]]
    return bool(papers and (abs(greys(rects[index]) / np.median(papers) - 1) < _SAME_PAPER).all())


def _print_shown(planes: Array, rect: Array) -> float:
    """The share of the print in and around a field that is dark in the photo."""
    x, y, right, bottom = (np.r_[rect[:2] - _AROUND_MM, rect[:2] + rect[2:] + _AROUND_MM] * PPM).astype(int).clip(0)
    tone, ink, blank, _ = cv2.split(planes[y:bottom, x:right])
    dark = cv2.dilate(((ink > _FAINT_INK) | (tone < _DIM_TONE)).astype(np.uint8), np.ones((3, 3), np.uint8))
    printed = blank > glare.PRINTED
    return float(dark[printed].mean()) if printed.any() else 0.0
