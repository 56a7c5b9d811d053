"""The numbers that `python -m calibration train` fits on held-out writers, and ships beside the networks."""

from __future__ import annotations

import json
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from scorer._locate.located import GridLabel
from scorer._model.photo import Array
from scorer._recognise.networks import MODELS
from scorer._recognise.views import View

FILE = "calibration.json"
CARD = "card"  # the key of the margin for numbers that no sum checks


class Likeness(NamedTuple):
    """Turns the cosine between two marks' embeddings into the chance that they are the same mark, made twice."""

    sharpness: float
    even: float  # the cosine at which that is as likely as not

    def chance(self, cosines: Array) -> Array:
        return (1 + np.tanh(self.sharpness * (cosines - self.even) / 2)) / 2


class Weights(NamedTuple):
    """Of a perceptron with one hidden layer. It gives a shift and a stretch for the log of a class's chance."""

    direct: Array
    inner: Array
    outer: Array


class Fitted(NamedTuple):
    likeness: dict[str, Likeness]  # by the kind of field
    weights: dict[str, Weights]
    margins: dict[str, float]  # by `way_of` and `CARD`: a rival that costs less than this much more is asked about

    @classmethod
    def parse(cls, content: dict[str, Any]) -> Fitted:
        return cls(
            {kind: Likeness(**own) for kind, own in content["likeness"].items()},
            {
                kind: Weights(*(np.array(own[name]) for name in Weights._fields))
                for kind, own in content["weights"].items()
            },
            content["margins"],
        )


@cache
def shipped() -> Fitted:
    return Fitted.parse(json.loads((MODELS / FILE).read_bytes()))


def way_of(view: View) -> str:
    """How the sheet was found."""
    return "grid" if isinstance(view.label, GridLabel) else "learned" if view.is_learned else "printed"
