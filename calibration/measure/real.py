"""Measures the reader on the real photos of 6×6 grids, with Tesseract on the same cells as a baseline."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import NamedTuple

import cv2

from calibration.measure.tables import calibration_table, share_with_counts, table
from calibration.measure.trial import TOOLS
from calibration.paths import SHARED
from scorer import _pipeline
from scorer._io.sources import Source
from scorer._locate.grids import headings
from scorer._locate.images import PPM
from scorer._model.errors import ScorerError
from scorer._model.photo import Array
from scorer._model.said import Said, Seat
from scorer._recognise.classes import VOID

FOLDER = SHARED / "photos" / "six-by-six"


class Cell(NamedTuple):
    photo: str
    field: str
    truth: str
    handwritten: bool
    readings: dict[str, str]  # by reader
    confidence: float
    asked: bool


class Measured(NamedTuple):
    photos: int
    missed: list[str]
    cells: list[Cell]


def measure(baseline: bool = False) -> Measured:
    photos = json.loads((FOLDER / "truth.json").read_text())
    measured = Measured(len(photos), [], [])
    for photo in photos:
        said = Said(seats=[Seat(role="A.g1")])
        scans = [_pipeline.scan(Source(str(FOLDER / photo["file"])), said, TOOLS)]
        try:
            scored = _pipeline.rule(scans, said)
            ruling, views = scored.ruling, scored.views
        except ScorerError:
            measured.missed.append(photo["file"])
            continue
        view, record = views["A.g1"], ruling.match
        candidates = view.candidates["digit"]
        truths, masks = "".join(photo["cells"]), "".join(photo["handwritten"])
        for (field, _, rect), chances, truth, mask in zip(view.places, candidates.chances, truths, masks):
            readings = {
                "the network, unaided": candidates.classes[chances.argmax()].replace(VOID, ""),
                "as `scorer score` reports them": record.fields.get(field, ""),
            }
            if baseline and headings.available():
                x, y, w, h = (round(length * PPM) for length in rect)
                readings = {
                    "Tesseract": _tesseract(view.rectified[y + h // 8 : y + h - h // 8, x + w // 8 : x + w - w // 8])
                } | readings
            if truth != "?":
                sure, asked = record.confidence.get(field, 1.0), field in record.unsure
                measured.cells.append(Cell(photo["file"], field, truth.strip("."), mask == "1", readings, sure, asked))
    return measured


def _tesseract(cell: Array) -> str:
    import pytesseract

    if cell.std() < 3:
        return ""
    black_and_white = cv2.threshold(cv2.GaussianBlur(cell, (3, 3), 0), 0, 255, cv2.THRESH_OTSU)[1]
    framed = cv2.copyMakeBorder(black_and_white, 12, 12, 12, 12, cv2.BORDER_CONSTANT, value=(255,))
    return str(pytesseract.image_to_string(framed, config="--psm 10 -c tessedit_char_whitelist=0123456789")).strip()


def reported(cell: Cell) -> str:
    return list(cell.readings.values())[-1]


def confidences(cells: Sequence[Cell]) -> list[tuple[float, bool]]:
    return [(cell.confidence, reported(cell) == cell.truth) for cell in cells]


def describe(measured: Measured) -> str:
    cells = measured.cells
    groups = [cell for cell in cells if cell.handwritten], [cell for cell in cells if not cell.handwritten]
    rows = [
        [
            reader,
            *(
                share_with_counts(sum(cell.readings[reader] == cell.truth for cell in group), len(group))
                for group in groups
            ),
        ]
        for reader in cells[0].readings
    ]
    misread = [cell for cell in cells if reported(cell) != cell.truth]
    lines = [
        f"Real photos: {measured.photos - len(measured.missed)} of {measured.photos} grids found.",
        *(f"No grid was found in {name}." for name in measured.missed),
        table(["reader", "handwritten digits right", "other cells right"], rows),
        calibration_table(confidences(cells)),
        f"{sum(cell.asked for cell in cells)} cells were asked about.",
        *(
            f"{c.photo} {c.field}: {c.truth!r} was read as {reported(c)!r} at {c.confidence}" + ", and asked" * c.asked
            for c in misread
        ),
    ]
    return "\n\n".join(lines)
