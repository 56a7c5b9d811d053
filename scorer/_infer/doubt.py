"""Knows when the reading cannot be trusted as a whole, and says why."""

from __future__ import annotations

from collections.abc import Set
from itertools import compress

from scorer._infer.questions import Inference
from scorer._model.field import FieldId, Kind, Reading
from scorer._model.words import sheet_name, tr
from scorer._papers.legibility import misread_share
from scorer._papers.sheets import Sheets
from scorer._recognise.quality import is_clear, shows_print
from scorer._recognise.views import View

_FIRM = 0.7  # of the sheet's usual stroke
_FEWEST_LOST = 6  # firm marks that look like nothing known; an untidy board has nearly as many struck out
_MOST_LOST = 0.5  # for each mark that was read
_LOST_AMONG_FEW, _FEW_FIELDS = 4, 36  # in place of both, on a sheet with fewer such fields than a board has
_MOST_MISREADS = 0.12  # expected for each written field; legible sheets stay under a tenth
_FEW_COVERED = 4  # fields of one sheet
_MOST_QUESTIONS = 6  # about one sheet's fields that are in plain view; with more, others are misread unasked


def doubt(sheets: Sheets, inference: Inference, explained: Set[FieldId], unseen: Set[FieldId]) -> str | None:
    """`explained` has the fields that a habit or a person has accounted for."""
    for name, view in sheets.views.items():
        asked = inference.unsure.keys() & {place.id for place in view.places}
        puzzling = (
            _has_lost_marks(view, inference.fields, explained | unseen)
            or misread_share(view, explained) > _MOST_MISREADS
            or (len(asked) > _MOST_QUESTIONS and (not asked & unseen or shows_print(view, unseen)))
        )
        if puzzling and is_clear(view):
            return tr(
                "Many marks on {sheet} could not be understood. The players may have their own way to mark it.",
                sheet=sheet_name(name.partition(".")[0]),
            )
    if any(_is_much_covered(view, unseen & inference.unsure.keys()) for view in sheets.views.values()):
        return None  # the rules would judge guesses
    return sheets.game.doubt(inference.fields, sheets.coverage)


def _is_much_covered(view: View, unseen: Set[FieldId]) -> bool:
    return sum(place.id in unseen for place in view.places) > _FEW_COVERED and not shows_print(view, unseen)


def _has_lost_marks(view: View, reading: Reading, accounted: Set[FieldId]) -> bool:
    """A value that only the rules supply does not explain a mark. Boxes and segments are left out: their neighbours'
    marks reach into them.
    """
    for candidates in (view.candidates[kind] for kind in (Kind.DIGIT, Kind.OWNER) if kind in view.candidates):
        firm = {field for field, pressure in zip(candidates.ids, candidates.pressure) if pressure > _FIRM}
        written = reading.keys() & set(candidates.ids)
        guessed = set(compress(candidates.ids, candidates.looks_blank))
        few = len(candidates.ids) < _FEW_FIELDS
        limit = _LOST_AMONG_FEW if few else max(_FEWEST_LOST, _MOST_LOST * len(written))
        if len(firm - (written - guessed) - accounted) >= limit:
            return True
    return False
