"""Reads the sheets that carry our marks."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from scorer._errors import InputError
from scorer._games.setup import Setup
from scorer._registry import Entry
from scorer._sheets.page import FRAME, MARK, Page
from scorer._vision import align
from scorer._vision.blank import draw_blank
from scorer._vision.crops import planes_of
from scorer._vision.glare import OUR_PRINT, hide_burnt
from scorer._vision.images import PAPER, PPM, Array, project
from scorer._vision.marks import MarkedSheet
from scorer._vision.networks import classify
from scorer._vision.tags import read_tag
from scorer._vision.threads import each
from scorer._vision.views import SheetView, View

_LEAST_PPM = 1.6  # below this a pencil line is lost, and a field would pass for blank
_LEAST_MATCHED = 0.12  # of the patches; with fewer, the marks agreed by chance
_LEAST_PRINT = 0.75
_PAPER_MARGIN = np.array([8.0, 10.0])  # the least paper around the frame
_INNER = np.array([[0.15, 0.15], [0.85, 0.15], [0.85, 0.85], [0.15, 0.85]])


@lru_cache(maxsize=8)
def _blank(entry: Entry, sheet: str, setup: Setup, version: int) -> tuple[Page, Array]:
    page = entry.kit().sheet(sheet, setup, version)
    return page, draw_blank(page)


class _Fitted(NamedTuple):
    sheet: MarkedSheet
    tag: int | None
    page: Page
    blank: Array
    fit: align.Alignment


def read_sheets(source: str, photo: Array, sheets: list[MarkedSheet], given: Setup) -> list[SheetView]:
    def fit(sheet: MarkedSheet) -> _Fitted:
        tag = read_tag(photo, sheet) if sheet.identity.tagged else None
        page, blank = _printed(source, sheet, tag, given)
        return _Fitted(sheet, tag, page, blank, align.align(photo, blank, sheet.on_paper, sheet.in_photo))

    def read(one: _Fitted) -> SheetView:
        _check_size(source, one.sheet)
        view = _view(source, photo, one.page, one.blank, one.fit, [other.fit for other in fitted if other is not one])
        return SheetView(view, one.sheet.entry.name, one.sheet.sheet, bool(one.sheet.identity.tagged), one.tag)

    fitted = [one for one in each(fit, sheets) if (one.fit.scores > align.MATCHED).mean() > _LEAST_MATCHED]
    return each(read, fitted)


def _printed(source: str, sheet: MarkedSheet, tag: int | None, given: Setup) -> tuple[Page, Array]:
    try:
        setup = given if sheet.identity.tagged and tag is None else sheet.entry.kit().printed(tag, given)
    except ValueError as error:
        raise SetupError(source, *error.args) from None
    return _blank(sheet.entry, sheet.sheet, setup, sheet.identity.version)


class SetupError(InputError):
    """The sheet was found, but cannot be judged with the options given. Other photos do not make up for it."""


def _check_size(source: str, sheet: MarkedSheet) -> None:
    area = np.mean([cv2.contourArea(corners.astype(np.float32)) for corners in sheet.in_photo])
    if np.sqrt(area) / MARK < _LEAST_PPM:
        raise InputError(
            source, "a sheet is too small in the picture to be read", "Move closer, or send the photo at full size"
        )


def _view(
    source: str, photo: Array, page: Page, blank: Array, fit: align.Alignment, others: list[align.Alignment]
) -> View:
    flat = fit.warp.flatten(photo, PPM)
    planes = planes_of(flat, blank)
    sights = classify(planes, page.places)
    rects = np.array([place.rect for place in page.places])
    centres = rects[:, :2] + rects[:, 2:] / 2
    in_photo = fit.warp.to_photo(centres)
    inner = project(fit.warp.matrix, rects[:, None, :2] + rects[:, None, 2:] * _INNER)
    inner += (in_photo - inner.mean(axis=1))[:, None]
    off_frame = np.asarray(((inner < 0) | (inner > photo.shape[::-1])).any(axis=(1, 2)))
    support = fit.support(centres)
    hidden = off_frame.copy()
    kinds = np.array([place.kind for place in page.places])
    unmatched = support < 0.7 * align.MATCHED
    for kind, sight in sights.items():  # writing spoils the match too, but it is no cover, and it removes no print
        unmatched[kinds == kind] &= sight.chances[:, 0] + sight.hidden > 0.02
    for index in np.flatnonzero(unmatched):
        hidden[index] |= _print_shown(planes, rects[index]) < _LEAST_PRINT
    for other in others:  # where two sheets overlap, the one whose print shows is on top
        there = project(np.linalg.inv(other.warp.matrix), in_photo)
        under = ((there > -_PAPER_MARGIN) & (there < _PAPER_MARGIN + FRAME)).all(axis=1)
        if under.any():
            hidden |= under & (other.support(there) > support + 0.1)
    for kind, sight in sights.items():
        sight.hide(hidden[kinds == kind])
        hide_burnt(sight, rects[kinds == kind], flat, planes[..., 1], blank, OUR_PRINT)
    return View(source, flat, page.places, sights, frozenset(p.id for p, off in zip(page.places, off_frame) if off))


def _print_shown(planes: Array, rect: Array) -> float:
    """The share of the print in and around a field that is dark in the photo."""
    x, y, right, bottom = (np.r_[rect[:2] - 1.5, rect[:2] + rect[2:] + 1.5] * PPM).astype(int).clip(0)
    tone, ink, blank = cv2.split(planes[y:bottom, x:right])
    dark = cv2.dilate(((ink > 0.08 * PAPER) | (tone < 0.8 * PAPER)).astype(np.uint8), np.ones((3, 3), np.uint8))
    printed = blank > 70
    return float(dark[printed].mean()) if printed.any() else 0.0
