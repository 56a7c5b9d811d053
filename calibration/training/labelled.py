"""What the networks make of sheets and matches whose truth is known, for the calibration to be fitted on."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from calibration.measure.jobs import Scanned
from calibration.training.examples import photographed
from scorer._infer.evidence import meaning
from scorer._infer.read import by_writer
from scorer._locate.located import Located, SheetLabel
from scorer._locate.template import Template
from scorer._model.errors import ScorerError
from scorer._model.field import LETTERS, NOUGHTS, Field, Kind
from scorer._model.page import Place
from scorer._model.photo import Array
from scorer._papers.sheets import collect
from scorer._recognise.classes import HIDDEN, OTHER_INITIALS
from scorer._recognise.networks import Candidates, run_network
from scorer._recognise.sheet import recognise

_RULED_OUT, _MOST_RULED_OUT = 0.01, 0.1  # the chance of the truth, and the share of a sheet's fields


class Labelled(NamedTuple):
    """The fields of one kind on one sheet."""

    candidates: Candidates
    truth: Array  # fields × classes: how well each class would explain what is there
    alike: Array  # as in `Examples`, and 0 where it is not known
    texts: Array
    is_played: bool = False


def of_sheet(kind: str, seed: int) -> list[tuple[str, Labelled]]:
    if not (sheet := photographed(kind, "check", seed)):
        return []
    places = [Place(str(row), item.kind, item.rect) for row, item in enumerate(sheet.written)]
    nowhere, template = np.zeros(len(places), bool), Template(places, sheet.blank, exact=False)
    located = Located(SheetLabel("", "", None), template, sheet.flat, np.zeros(0), nowhere, nowhere, ~nowhere)
    found = []
    for field_kind, own in recognise("", "", located._replace(removed=sheet.removed), run_network).candidates.items():
        rows = list(map(int, own.ids))
        items, hidden = [sheet.written[row] for row in rows], sheet.hidden[rows]
        truth = np.array([[item.value] for item in items]) == np.array(own.classes)
        truth = np.where(np.array(own.classes) == HIDDEN, hidden[:, None], truth * (1 - hidden[:, None]))
        alike = np.array([item.alike for item in items]) * (hidden == 0)
        found.append((field_kind, Labelled(own, truth, alike, np.array([item.text for item in items]))))
    return found


def of_match(match: Scanned, is_covered: bool) -> list[tuple[str, Labelled]]:
    """Where something lies on a sheet, the fields that the network sees it on are taken to be the covered ones."""
    found = []
    with suppress(ScorerError):
        sheets = collect(match.scans, match.said)
        for (_, kind), own in by_writer(sheets).items():
            if kind != Kind.INITIALS:
                fields = [sheets.game.fields[field] for field in own.ids]
                truth = np.array([_explaining(own.classes, f, match.truth.fields.get(f.id, "")) for f in fields])
                truth[(own.hidden > 0.5) & is_covered] = np.array(own.classes) == HIDDEN
                found.append((kind, Labelled(own, truth, np.zeros(len(fields)), np.zeros(len(fields)), is_played=True)))
    return [(kind, own) for kind, own in found if is_its_sheet(own)]


def is_its_sheet(own: Labelled) -> bool:
    """A sheet that was taken for the other player's is no fault of the chances, and would flatten them all."""
    return bool(((own.candidates.chances * own.truth).sum(axis=1) < _RULED_OUT).mean() < _MOST_RULED_OUT)


def _explaining(classes: tuple[str, ...], field: Field, value: str) -> Array:
    if field.kind == Kind.OWNER:
        return np.isin(classes, [*LETTERS, OTHER_INITIALS] if value in LETTERS else [value]).astype(float)
    if field.kind == Kind.NUMBER:
        return np.isin(classes, [value, *NOUGHTS] if value == "0" else [value]).astype(float)
    return meaning(classes, field.values)[:, field.values.index(value)]
