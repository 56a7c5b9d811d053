"""Measures the reader on the holes of real golf cards, before any rule has a say."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from calibration.measure import trial
from calibration.measure.tables import share_with_counts, table
from calibration.measure.whole_cards import golf_cards, golf_kit
from scorer import _pipeline
from scorer._games.written import is_play
from scorer._infer.chances import calibrated
from scorer._infer.fitted import shipped
from scorer._model.field import Kind
from scorer._model.match import CLEAR
from scorer._model.said import Said


class Cell(NamedTuple):
    photo: str
    field: str
    truth: str
    reading: str
    confidence: float


def measure() -> Iterator[Cell]:
    """A card that is not found gives none."""
    tools = trial.TOOLS._replace(kits=[kit := golf_kit()])
    for photo, truth in golf_cards(kit):
        for view in _pipeline.scan(photo, Said(), tools).views:
            candidates = calibrated(view.candidates[Kind.NUMBER], Kind.NUMBER, shipped())
            for field, chances in zip(candidates.ids, candidates.chances):
                if field in truth.fields and is_play(kit.game.fields[field]):
                    reading, name = candidates.classes[chances.argmax()], photo.name.rpartition("/")[2]
                    yield Cell(name, field, truth.fields[field], reading, float(chances.max()))


def digits(cells: Sequence[Cell]) -> list[Cell]:
    """One under par is left out: it is written as -1 or as a triangle, and the labels do not say which."""
    return [cell for cell in cells if cell.truth.isdigit()]


def describe() -> str:
    cells = list(measure())
    misread = [cell for cell in digits(cells) if cell.reading != cell.truth]
    right = share_with_counts(len(digits(cells)) - len(misread), len(digits(cells)))
    row = [len({cell.photo for cell in cells}), right, sum(cell.confidence > CLEAR for cell in misread)]
    lines = [
        f"{cell.photo} {cell.field}: {cell.truth} was read as {cell.reading!r} at {cell.confidence:.2f}"
        for cell in cells
        if cell.reading != cell.truth
    ]
    header = ["golf cards found", "digits right", f"wrong at a confidence over {CLEAR}"]
    return "\n\n".join([table(header, [row]), "\n".join(lines)])
