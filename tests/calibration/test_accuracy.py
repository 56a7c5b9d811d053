"""Seeded checks that fail when the reader gets worse. The bounds sit just under what it reaches."""

from collections import Counter

import numpy as np
import pytest

from calibration.measure import real, simulated
from calibration.simulate import matches
from tests.helpers import GAMES, needs_shared


@pytest.fixture(scope="module")
def troubled():
    return simulated.measure(simulated.plan(0, 1, 2, "drawn"))


@pytest.mark.parametrize("condition", matches.CONDITIONS[1:])
def test_no_trouble_gives_a_wrong_verdict(troubled, condition):
    results = [trial.result for job, trial in troubled.items() if job.condition == condition]
    assert len(results) >= 2 and "wrong" not in results


def test_most_troubles_need_no_question(troubled):
    results = Counter(trial.result for trial in troubled.values())
    assert results["hands-free"] >= 0.77 * len(troubled) and results["refused"] <= 2
    assert all(name in simulated.describe(troubled) for name in matches.CONDITIONS[1:])


@needs_shared
def test_ordinary_photos_by_unseen_writers():
    trials = simulated.measure(simulated.plan(25, 0, 0, "dev"))
    for game in GAMES:
        assert sum(trial.result == "hands-free" for job, trial in trials.items() if job.game == game) >= 20, game
    assert sum(trial.result in ("wrong", "refused") for trial in trials.values()) <= 1
    written, unaided, _, with_rules = np.sum([trial.digits for trial in trials.values()], axis=0)
    assert unaided >= 0.97 * written and with_rules >= 0.995 * written


@needs_shared
def test_real_photos():
    measured = real.measure()
    assert measured.missed == []
    for handwritten in (True, False):
        cells = [cell for cell in measured.cells if cell.handwritten == handwritten]
        for reader in cells[0].readings:
            assert np.mean([cell.readings[reader] == cell.truth for cell in cells]) >= 0.99, reader
    assert np.mean([right for sure, right in real.confidences(measured.cells) if sure >= 0.99]) >= 0.998
