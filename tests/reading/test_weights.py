"""What the rest of a sheet says about one mark, on made-up network outputs."""

import numpy as np
import pytest

from scorer._reading.weights import weighed
from scorer._vision.classes import OUTPUTS
from scorer._vision.networks import Sights


def likeliest(kind, marks):
    """`marks` has each field's chances and darkness. Returns what the last one is taken for."""
    classes = OUTPUTS["digits" if kind == "digit" else "marks"].classes
    chances = np.array([[mark.get(name, 1e-6) for name in classes] for mark, _ in marks])
    pressure = np.array([darkness for _, darkness in marks])
    sights = Sights(list(map(str, range(len(marks)))), classes, chances, np.zeros(0), np.zeros(0), pressure)
    return classes[weighed(sights, kind).chances[-1].argmax()]


@pytest.mark.parametrize(
    ("scribbles", "darkness", "spent", "value"),
    [(1.6, 1.6, 0.2, "spent"), (1.6, 1.0, 0.8, "x"), (1.0, 1.0, 0.8, "spent"), (1.0, 1.6, 0.2, "x")],
)
def test_darkness_tells_a_scribble_only_where_the_others_are_darker_too(scribbles, darkness, spent, value):
    others = [({"x": 1}, 1.0), ({"spent": 1}, scribbles)] * 8
    assert likeliest("box", [*others, ({"x": 1 - spent, "spent": spent}, darkness)]) == value


@pytest.mark.parametrize(("others", "value"), [(1.0, ""), (0.45, "x")])
def test_a_pale_mark_is_an_erased_one_unless_the_others_are_as_pale(others, value):
    assert likeliest("box", [({"x": 1}, others)] * 8 + [({"x": 0.6, "": 0.4}, 0.42)]) == value


def test_the_allowance_for_hooked_ones_never_changes_the_likeliest_digit():
    assert likeliest("digit", [({"7": 0.51, "1": 0.49}, 1.0)]) == "7"
