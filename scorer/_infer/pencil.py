"""What the photos show, in the terms in which a game's habits ask for it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from scorer._games.habit import Side
from scorer._infer.evidence import Evidence
from scorer._model.field import FieldId
from scorer._recognise import rings, strokes
from scorer._recognise.views import View


class SeenPencil:
    """It fulfils `habit.Pencil`."""

    def __init__(self, views: Iterable[View], evidence: Evidence) -> None:
        self.costs = evidence.costs
        self._places = {place.id: (view, place) for view in views for place in view.places}

    def value(self, field: FieldId) -> str:
        return next(iter(self.costs[field]))

    def odds_of_ring(self, field: FieldId) -> float:
        view, place = self._places[field]
        return rings.odds_of_ring(view.rectified, view.blank, place, view.places)

    def odds_of_outlines(self, sides: Sequence[Side]) -> Sequence[float]:
        view, _ = self._places[sides[0][0]]
        pairs = [(self._places[one][1].rect, self._places[other][1].rect) for one, other in sides]
        return strokes.odds_of_outlines(view.rectified, pairs).tolist()
