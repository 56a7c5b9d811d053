"""The calibration corrects a network, and never rules out what the network allows."""

import numpy as np

from scorer._infer.chances import MOST_SHIFT, calibrated
from scorer._infer.fitted import shipped
from scorer._model.field import Kind
from scorer._recognise.classes import DIGITS, OUTPUTS, UNKNOWN
from scorer._recognise.networks import Candidates


def test_an_unlikely_digit_loses_no_more_than_a_likely_one():
    """A 2 that was the eleventh class of an odd 7 was ruled out, and its piece then convicted the player."""
    classes = OUTPUTS["digits"].classes
    odd = dict.fromkeys(DIGITS, 1e-3) | {"7": 1, "2": 1e-4, UNKNOWN: 0.03}
    rows = [odd, *({digit: 1} for digit in DIGITS * 3)]
    chances = np.array([[row.get(name, 1e-7) for name in classes] for row in rows])
    chances /= chances.sum(axis=1, keepdims=True)
    embeddings = np.eye(len(classes))[chances.argmax(axis=1)]
    seen = Candidates(list(map(str, range(len(rows)))), classes, chances, np.zeros(0), embeddings, np.ones(len(rows)))
    after = calibrated(seen, Kind.DIGIT, shipped())
    assert np.log(after.chance("2")[0] / after.chance("7")[0]) >= np.log(1e-4) - MOST_SHIFT - 1e-6
