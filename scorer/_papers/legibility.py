"""Says what is wrong with a view of a sheet, and whether the photo must be taken again."""

from __future__ import annotations

import numpy as np

from scorer._locate.images import PPM
from scorer._model.errors import InputError
from scorer._model.field import FieldId, Kind
from scorer._model.words import capitalised, named, sheet_name, tr, tr_later
from scorer._papers.fingerprints import SURE, chances_of
from scorer._recognise.quality import is_clear, shows_print
from scorer._recognise.views import View

_HIDDEN, _SHOWN = 0.5, 0.2  # chances that a field is covered: above one it counts as hidden, below the other as shown
_MOST_HIDDEN = 0.4  # of a sheet's fields; past this, a retake is quicker than the questions
_MOST_MISREADS = 0.17  # expected, for each written field; legible sheets stay under a tenth
_FEW = 8  # written fields, which say little about a photo
_MIDDLE = (0.42, 0.58)  # of a sheet's width or height

_PARTS = (
    (tr_later("the upper left corner"), tr_later("the upper part"), tr_later("the upper right corner")),
    (tr_later("the left part"), tr_later("the middle part"), tr_later("the right part")),
    (tr_later("the lower left corner"), tr_later("the lower part"), tr_later("the lower right corner")),
)


def _hidden_fields(view: View) -> set[FieldId]:
    read = (candidates for kind, candidates in view.candidates.items() if kind != Kind.INITIALS)
    return {
        field for candidates in read for field, hidden in zip(candidates.ids, candidates.hidden) if hidden > _HIDDEN
    }


def remark(name: str, view: View) -> str:
    """As a sentence, or nothing."""
    text = _advice(name, view)
    return text and f"{capitalised(text)}."


def _advice(name: str, view: View) -> str:
    """Which part of a sheet cannot be seen, or nothing."""
    hidden = _hidden_fields(view)
    if not hidden:
        return ""
    centres = np.array([(x + w / 2, y + h / 2) for field, _, (x, y, w, h) in view.places if field in hidden])
    column, row = np.digitize(centres.mean(axis=0) * PPM / view.rectified.shape[::-1], _MIDDLE)
    where = {"part": tr(_PARTS[row][column]), "sheet": sheet_name(name)}
    if 2 * len(hidden & view.off_frame) >= len(hidden):
        return tr("{part} of {sheet} is out of the frame", **where)
    return tr("{part} of {sheet} is covered, or lost in glare", **where)


def _misread_share(view: View) -> float:
    """The misreads to expect for each written field, in the worst kind. Initials are compared, not read."""
    shares = [0.0]
    for kind, candidates in view.candidates.items():
        if kind not in (Kind.OWNER, Kind.INITIALS):
            shown = candidates.hidden < _SHOWN
            likeliest = chances_of(candidates)[1][shown].max(axis=1)
            misreads = (1 - likeliest[likeliest < SURE]).sum()
            shares.append(misreads / ((1 - candidates.blank[shown]).sum() + _FEW))
    return max(shares)


def refusal(name: str, view: View) -> InputError | None:
    """Illegible marks in a clear photo are no reason for one: they would be the same in the next."""
    hidden = _hidden_fields(view)
    if len(hidden) > _MOST_HIDDEN * len(view.places) and not (is_clear(view) and shows_print(view, hidden)):
        cause, remedy = _advice(name, view), tr("Take the photo again with the whole sheet in view")
    elif _misread_share(view) > _MOST_MISREADS and not is_clear(view):
        cause = tr("the writing on {sheet} is too dark, blurred or faint to read", sheet=sheet_name(name))
        remedy = tr("Take the photo again, closer and in more light")
    else:
        return None
    return InputError(view.source, named(cause, {}), remedy)
