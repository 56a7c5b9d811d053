"""What the photos show, once their fields are classified. Answering a question starts again from these."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scorer._io.sources import Source
from scorer._locate.located import GridLabel, SheetLabel
from scorer._model.errors import InputError
from scorer._model.field import FieldId
from scorer._model.fingerprint import Fingerprint
from scorer._model.page import Place
from scorer._model.photo import Array
from scorer._recognise.networks import Candidates


class View(NamedTuple):
    """One sheet or bare grid, as one photo shows it."""

    source: str  # the photo's name, for people; two photos can have the same
    photo: str  # the same for views from the same pixels, and only for those
    label: SheetLabel | GridLabel
    rectified: Array  # at `images.PPM` pixels a millimetre
    places: Sequence[Place]
    candidates: dict[str, Candidates]  # by the kind of field
    off_frame: frozenset[FieldId]  # fields that the photo's edge cuts off
    blank: Array = np.zeros((0, 0), np.uint8)  # the template's print, on the same pixels as `rectified`
    original: Array | None = None  # where `rectified` was redrawn for the networks, the sheet as it really looks
    taken: str = ""  # the camera's time in ISO 8601, if the photo has one
    fingerprint: Fingerprint = Fingerprint.model_construct()  # see `_papers.fingerprints.fingerprinted`

    @property
    def is_learned(self) -> bool:
        return self.original is not None

    @property
    def shown(self) -> Array:
        """What people are shown."""
        return self.rectified if self.original is None else self.original


class Scan(NamedTuple):
    """One input file."""

    name: str
    views: Sequence[View] = ()
    problems: Sequence[InputError] = ()
    match_file: Source | None = None
    kits: Sequence[str] = ()  # the ids of those that were looked for, unless our own print was found

    @property
    def is_ours(self) -> bool:
        """Whether all its sheets were found by their fiducials, so that no kit could change them."""
        return not any(view.is_learned or isinstance(view.label, GridLabel) for view in self.views)
