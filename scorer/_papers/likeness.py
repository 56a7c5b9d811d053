"""The one comparison: whether two views show the same piece of paper. docs/design.md gives the evidence."""

from enum import Enum

from scorer._games import registry
from scorer._model.fingerprint import Fingerprint
from scorer._papers.fingerprints import likeness_of_strokes
from scorer._recognise.classes import OTHER_INITIALS

# The likeness of the strokes in like marks. `python -m calibration papers` shows the gap between them.
SAME_STROKES, OTHER_STROKES = 0.75, 0.58
_FEWEST_TO_DIFFER, _FEWEST_TO_AGREE, _MOST_COMPARED = 3, 6, 25  # like marks; two straight 1s can agree by chance
_TELLING = 12  # like marks that are no coincidence, on a sheet that no two matches fill alike
_CORRECTED_SHARE, _MISREAD_SHARE = 0.25, 0.15  # of the like marks: how many may differ on such a sheet, and on others


class Likeness(Enum):
    SAME = "same"
    OTHER = "other"
    UNSURE = "unsure"


def compare(one: Fingerprint, other: Fingerprint, hint: Likeness = Likeness.UNSURE) -> Likeness:
    """`hint` is what the circumstances say: a match number, a folder, the players' names.

    It decides where the paper itself shows too little. Where it contradicts the handwriting, a person must.
    """
    if (one.game, one.sheet) != (other.game, other.sheet):
        return Likeness.OTHER
    if one.photo and one.photo == other.photo:
        return Likeness.SAME if one.id == other.id else Likeness.OTHER
    if one.number and other.number and one.kit != other.kit:
        return Likeness.OTHER
    by_marks = _by_marks(one, other)
    if by_marks == Likeness.UNSURE:
        return hint
    return Likeness.UNSURE if (by_marks, hint) == (Likeness.SAME, Likeness.OTHER) else by_marks


def conflicts(one: Fingerprint, other: Fingerprint) -> int:
    """The clear fields whose difference further play on either sheet does not explain."""
    ours, theirs = one.marks, other.marks
    changed = sum(
        {mark, theirs[field]} != {"x", "spent"} for field, mark in ours.items() - theirs.items() if field in theirs
    )
    return changed + min(
        len(ours.keys() - theirs.keys() - other.unclear), len(theirs.keys() - ours.keys() - one.unclear)
    )


def likeness_of_hands(one: Fingerprint, other: Fingerprint) -> tuple[float, int]:
    """How alike the strokes of the like marks are, and how many of them that rests on."""
    fields = [f for f in one.strokes if f in other.strokes and one.marks[f] == other.marks[f]][:_MOST_COMPARED]
    if not fields:
        return 0.0, 0
    return likeness_of_strokes([one.strokes[f] for f in fields], [other.strokes[f] for f in fields]), len(fields)


def _by_marks(one: Fingerprint, other: Fingerprint) -> Likeness:
    alike, unlike = one.marks.items() & other.marks.items(), conflicts(one, other)
    if unlike > max(1, len(alike)):
        return Likeness.OTHER
    strokes, compared = likeness_of_hands(one, other)
    if strokes >= SAME_STROKES:
        return Likeness.SAME if compared >= _FEWEST_TO_AGREE else Likeness.UNSURE
    if one.is_grid or one.sheet in registry.kind_of(one.game).unique_sheets:
        telling = sum(mark != OTHER_INITIALS for _, mark in alike)  # initials stand in most spaces of every map
        if telling >= _TELLING and unlike <= _CORRECTED_SHARE * telling:
            return Likeness.UNSURE if compared else Likeness.SAME  # with other strokes, it is a fair copy
    is_other_hand = compared >= _FEWEST_TO_DIFFER and strokes < OTHER_STROKES
    return Likeness.OTHER if is_other_hand or unlike > max(1, _MISREAD_SHARE * len(alike)) else Likeness.UNSURE
