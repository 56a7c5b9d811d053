"""What each stage saw, as pictures, for finding the cause of a misread."""

import json
from collections.abc import Sequence
from itertools import count
from pathlib import Path

import cv2
import numpy as np

from scorer._io import outputs
from scorer._locate.images import shrink
from scorer._locate.located import Located, SheetLabel
from scorer._locate.printed.fiducials import find_fiducials
from scorer._model.errors import InputError
from scorer._model.photo import Array, Photo
from scorer._recognise import crops
from scorer._recognise.networks import Candidates
from scorer._recognise.views import View

_LONGEST = 2000  # pixels, of the picture of the whole photo
_CROP, _TILE, _LINE = 96, (170, 160), 15  # pixels: a crop, its tile's width and height, and a line of text
_TILES_A_ROW = 12
_MOST_CANDIDATES = 3
_FIDUCIAL, _STRAY, _SHEET = (0, 160, 0), (0, 0, 255), (255, 100, 0)  # blue, green, red


class Dump:
    """Each photo gets a new numbered folder, so nothing is ever replaced."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._numbers = folder, count(1)

    def __call__(self, photo: Photo, sheets: Sequence[Located], views: Sequence[View]) -> None:
        pictures = {"fiducials": _found(photo, sheets)}
        listing = {}
        for number, (sheet, view) in enumerate(zip(sheets, views), 1):
            name = f"{number}-{sheet.label.sheet if isinstance(sheet.label, SheetLabel) else 'grid'}"
            listing[name] = {
                field: best for kind in view.candidates.values() for field, best in _likeliest(kind).items()
            }
            pictures |= {name: sheet.rectified, f"{name}-crops": _contact_sheet(sheet, listing[name])}
        files = {f"{name}.png": cv2.imencode(".png", picture)[1].tobytes() for name, picture in pictures.items()}
        files["candidates.json"] = json.dumps({"photo": photo.name, "sheets": listing}, indent=1).encode()
        folder = self._new_folder()
        outputs.write({str(folder / name): data for name, data in files.items()})

    def _new_folder(self) -> Path:
        folder = next(path for number in self._numbers if not (path := self._folder / f"photo-{number}").exists())
        try:
            folder.mkdir(parents=True)
        except OSError as error:
            cause = f"it cannot be written ({str(error.strerror).lower()})"
            raise InputError(str(self._folder), cause, "Choose another folder") from None
        return folder


def _found(photo: Photo, sheets: Sequence[Located]) -> Array:
    small, scale = shrink(photo.grey, _LONGEST)
    picture, found = cv2.cvtColor(small, cv2.COLOR_GRAY2BGR), find_fiducials(photo.grey)
    for outlines, colour in (
        ([corners for sheet in found.sheets for corners in sheet.in_photo], _FIDUCIAL),
        ([stray.corners for stray in found.strays], _STRAY),
        ([sheet.outline for sheet in sheets], _SHEET),
    ):
        cv2.polylines(picture, [(corners * scale).astype(np.int32) for corners in outlines], True, colour, 3)
    return picture


def _likeliest(candidates: Candidates) -> dict[str, dict[str, float]]:
    return {
        field: {candidates.classes[i]: round(float(chances[i]), 4) for i in np.argsort(-chances)[:_MOST_CANDIDATES]}
        for field, chances in zip(candidates.ids, candidates.chances)
    }


def _contact_sheet(sheet: Located, likeliest: dict[str, dict[str, float]]) -> Array:
    planes = crops.planes_of(sheet.rectified, sheet.template.blank)
    places = [place for place in sheet.template.places if place.id in likeliest]
    width, height = _TILE
    picture = np.full((-(-len(places) // _TILES_A_ROW) * height, _TILES_A_ROW * width), 255, np.uint8)
    for index, place in enumerate(places):
        y, x = index // _TILES_A_ROW * height, index % _TILES_A_ROW * width
        tone = crops.crop(planes, place.kind, [place.rect])[0, :, :, 0]
        picture[y : y + _CROP, x : x + _CROP] = cv2.resize(tone, (_CROP, _CROP))
        lines = [place.id, *(f"{chance:.3f} {name or 'blank'}" for name, chance in likeliest[place.id].items())]
        for row, line in enumerate(lines, 1):
            cv2.putText(picture, line, (x, y + _CROP + row * _LINE - 3), cv2.FONT_HERSHEY_SIMPLEX, 0.42, (0,))
    return picture
