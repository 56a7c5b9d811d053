"""The chance of each whole number, from the chances of its symbols at each step across the field.

This is the forward algorithm of connectionist temporal classification, run for all numbers at once.
"""

from functools import cache

import numpy as np

from scorer._model.photo import Array
from scorer._recognise.classes import OUTPUTS, UNKNOWN, spelling

_CLASSES = OUTPUTS["numbers"].classes


@cache
def _tree() -> tuple[Array, Array]:
    """Each class's last symbol, and the class that it goes on from. Every beginning of a class is one too."""
    places = {tuple(spelling(name)): place for place, name in enumerate(_CLASSES)}
    return np.array([spelt[-1] if spelt else 0 for spelt in places]), np.array([places[spelt[:-1]] for spelt in places])


def chances(symbols: Array) -> Array:
    """From fields × steps × symbols to fields × classes. What spells no number is unknown."""
    last, parent = _tree()
    in_a_gap, in_a_symbol = np.zeros((2, len(symbols), len(_CLASSES)), np.float32)
    in_a_gap[:, 0] = 1
    for step in symbols.transpose(1, 0, 2):
        begun = in_a_gap[:, parent] + in_a_symbol[:, parent] * (last != last[parent])  # a repeat needs a gap
        in_a_gap, in_a_symbol = (
            (in_a_gap + in_a_symbol) * step[:, :1],
            (in_a_symbol + begun) * step[:, last] * (last > 0),
        )
    found = in_a_gap + in_a_symbol
    found[:, _CLASSES.index(UNKNOWN)] += np.maximum(0, 1 - found.sum(axis=1))
    return found
