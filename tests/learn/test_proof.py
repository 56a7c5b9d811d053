"""A page is learned only if simulated photos of it are found and read."""

import numpy as np
import pytest

from scorer._games.areas import Area
from scorer._learn.outline import AreaError
from scorer._learn.proof import prove
from scorer._model.errors import InputError
from scorer._model.field import Kind
from scorer._recognise.networks import run_network
from tests.locate import forms


def rows(kind, side, tints=(255, 215), worded=True):
    form = forms.Form(150, 100)
    form.text(50, 12, "Harbour dues 1875" * worded, 5)
    for row, tint in enumerate(tints):
        form.text(20, 40 + 20 * row, ["Salt", "Timber"][row] * worded, 4)
        for column in range(6):
            form.box((40 + 16 * column, 34 + 20 * row, side, side), kind, tint)
    return form


def proved(form):
    fields = np.reshape([place.id for place in form.places], (2, -1)).tolist()
    areas = [Area(name, "card", name, own) for name, own in zip(("salt", "timber"), fields)]
    return prove(form.page(), areas, "blank.png", run_network)


@pytest.mark.parametrize(("kind", "side"), [(Kind.BOX, 7), (Kind.DIGIT, 15), (Kind.NUMBER, 11)])
def test_plain_and_tinted_boxes_pass(kind, side):
    assert proved(rows(kind, side)) is None


def test_black_boxes_are_refused_by_their_area():
    with pytest.raises(AreaError, match=r"blank.png: on the sheet card, .* in area timber") as refusal:
        proved(rows(Kind.BOX, 7, tints=(255, 0)))
    assert (refusal.value.page, refusal.value.area) == ("card", "timber")


def test_a_page_that_looks_the_same_upside_down_is_refused():
    with pytest.raises(InputError, match=r"blank.png: on the sheet card, .* the right way up"):
        proved(rows(Kind.DIGIT, 15, tints=(255, 255), worded=False))
