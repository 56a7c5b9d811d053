"""Takes the fingerprints of a scan's views, and of the sheets of a match file."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from scorer._games import registry
from scorer._locate.images import PPM, ink_of
from scorer._locate.located import GridLabel
from scorer._model.field import LETTERS, NOUGHTS, FieldId, Kind
from scorer._model.fingerprint import Fingerprint, view_id
from scorer._model.match import Record
from scorer._model.page import Rect
from scorer._model.photo import Array
from scorer._recognise.classes import HIDDEN, OTHER_INITIALS, VOID
from scorer._recognise.crops import SOME_PRINT
from scorer._recognise.networks import Candidates
from scorer._recognise.views import Scan, View

SURE = 0.9  # chance
_SIDE = 10  # pixels of a thumbnail: enough for a digit's shape, and few enough to forgive a fold
_WORTH_SHIFTING, _NEEDS_NO_SHIFT = 0.3, 0.9  # correlations; between them, a photo may be a pixel or half of one off
_WIDEST_STROKE = int(3.5 * PPM)
_MOST_MISFIT, _RIM = 3, 2  # pixels; the rim of a field holds its outline
_SPREAD = np.ones((3, 3), np.uint8)  # of the print, by toner and blur


def chances_of(candidates: Candidates) -> tuple[Array, Array]:
    """The marks that the fields may hold, and each field's chances. Initials are one mark, since they are not read."""
    marks, order, starts = _marks_among(candidates.classes)
    return marks, np.add.reduceat(candidates.chances[:, order], starts, axis=1)


@cache
def _marks_among(classes: tuple[str, ...]) -> tuple[Array, Array, Array]:
    """The marks, the classes in the order of their marks, and where each mark's begin."""
    same = dict.fromkeys(LETTERS, OTHER_INITIALS) | {VOID: ""}
    same |= dict.fromkeys(NOUGHTS, "0") if set(NOUGHTS) <= set(classes) else {}
    names = np.array([same.get(name, name) for name in classes])
    order = np.argsort(names, kind="stable")
    marks, starts = np.unique(names[order], return_index=True)
    return marks, order, starts


def marks_of(view: View, least: float = SURE) -> dict[FieldId, str]:
    """What each field holds with at least that chance, or else HIDDEN."""
    found: dict[FieldId, str] = {}
    for candidates in view.candidates.values():
        marks, chances = chances_of(candidates)
        found |= zip(
            candidates.ids, np.where(chances.max(axis=1) > least, marks[chances.argmax(axis=1)], HIDDEN).tolist()
        )
    return found


def strokes_in(view: View, rect: Rect) -> bytes:
    """A thumbnail of the ink in a field, without the print."""
    x, y, width, height = (round(length * PPM) for length in rect)

    def window(image: Array, margin: int) -> Array:
        top, bottom, left, right = y - margin, y + height + margin, x - margin, x + width + margin
        if min(top, left) >= 0 and bottom <= image.shape[0] and right <= image.shape[1]:
            return image[top:bottom, left:right]
        return image.take(range(top, bottom), axis=0, mode="clip").take(range(left, right), axis=1, mode="clip")

    if not view.rectified[y : y + height, x : x + width].size:
        return bytes(_SIDE**2)
    around, printed = ink_of(window(view.rectified, _MOST_MISFIT + _RIM), _WIDEST_STROKE), window(view.blank, _RIM)
    # Print that is left in, because the paper did not lie flat, would make two photos of one mark differ.
    fit = cv2.matchTemplate(around, printed, cv2.TM_CCORR)
    down, right = np.unravel_index(fit.argmax(), fit.shape) if printed.any() else (_MOST_MISFIT, _MOST_MISFIT)
    ink = around[down + _RIM :, right + _RIM :][:height, :width]
    ink[cv2.dilate(printed, _SPREAD)[_RIM:-_RIM, _RIM:-_RIM] > SOME_PRINT] = 0
    small = cv2.resize(ink.astype(np.float32), (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
    return cv2.convertScaleAbs(small, alpha=255 / max(float(small.max()), 1.0)).tobytes()


def likeness_of_strokes(ours: Sequence[bytes], theirs: Sequence[bytes]) -> float:
    """The correlation that three in four pairs of thumbnails reach. A neat writer repeats some marks, but not most."""
    a, b = (
        np.frombuffer(b"".join(side), np.uint8).reshape(-1, _SIDE, _SIDE).astype(np.float32) for side in (ours, theirs)
    )
    if not _WORTH_SHIFTING < (plain := _correlation(a, b)) < _NEEDS_NO_SHIFT:
        return plain
    shifted = (np.roll(b, step, axis) for axis in (1, 2) for step in (1, -1))
    return max(plain, *(_correlation(a, way) for whole in shifted for way in (whole, whole + b)))


def _correlation(a: Array, b: Array) -> float:
    a, b = (side.reshape(len(side), -1) - side.mean(axis=(1, 2))[:, None] for side in (a, b))
    each = (a * b).sum(axis=1) / np.sqrt((a * a).sum(axis=1) * (b * b).sum(axis=1) + 1e-9)
    return float(np.sort(each)[len(each) // 4])


def fingerprinted(scan: Scan) -> Scan:
    """The views' ids follow their pixels."""
    copies, pages, views = Counter[str](), dict[tuple[str, int], Fingerprint](), []
    for view in scan.views:
        if isinstance(label := view.label, GridLabel):
            page = [one for one in scan.views if one.photo == view.photo and one.label[0] == label.page]
            place = next(n for n, one in enumerate(page, 1) if one is view)
            if place == 1:
                pages[view.photo, label.page] = _of_page(page)
            taken = pages[view.photo, label.page].but(
                game=registry.GRID_GAME.name, sheet=f"grid {place} of {len(page)}", is_grid=True
            )
        else:
            printed = {"numbered": label.numbered, "run": label.run, "number": label.match}
            taken = _of_page([view]).but(game=label.game, sheet=label.sheet, **printed)
        copies[stem := view_id(view.photo, taken.game, taken.run, taken.number, taken.sheet)] += 1
        taken = taken.but(id=f"{stem}/{copies[stem]}", photo=view.photo, source=view.source)
        views.append(view._replace(fingerprint=taken))
    return scan._replace(views=views)


def filed(scan: Scan, file: str) -> Scan:
    """With ids that follow the id of its `file`, so that they last when another decoder reads that again."""
    photos, views = list(dict.fromkeys(view.photo for view in scan.views)), []
    for view in scan.views:
        photo, old = f"{file}/{photos.index(view.photo) + 1}", view.fingerprint
        views.append(view._replace(fingerprint=old.but(id=photo + old.id.removeprefix(old.photo), photo=photo)))
    return scan._replace(views=views)


def _of_page(views: Sequence[View]) -> Fingerprint:
    marks, strokes = dict[FieldId, str](), dict[FieldId, bytes]()
    for index, view in enumerate(views):
        prefix, own = f"{index}." if index else "", marks_of(view)
        marks |= {prefix + field: mark for field, mark in own.items()}
        for field, kind, rect in view.places:
            if kind != Kind.EDGE and own.get(field, "") not in ("", HIDDEN):
                strokes[prefix + field] = strokes_in(view, rect)
    written = {field: mark for field, mark in marks.items() if mark not in ("", HIDDEN)}
    unclear = frozenset(field for field, mark in marks.items() if mark == HIDDEN)
    # A scribbled mark was made twice. Unclear fields are taken to be like the rest.
    fullness = (len(written) + list(written.values()).count("spent")) * len(marks) / max(1, len(marks) - len(unclear))
    return Fingerprint(marks=written, unclear=unclear, strokes=strokes, fullness=fullness)


def of_record(record: Record, file: str) -> list[Fingerprint]:
    """What photos of a match file's sheets would show, but for the strokes."""
    fields, found = registry.game_of(record).fields, []
    for sheet in record.sheets:
        own = {field: value for field, value in record.fields.items() if fields[field].sheet == sheet}
        marks = {field: OTHER_INITIALS if value.isupper() else value for field, value in own.items()}
        found.append(Fingerprint(id=f"{file}/{sheet}", game=record.game, sheet=sheet, marks=marks, fullness=len(marks)))
    return found
