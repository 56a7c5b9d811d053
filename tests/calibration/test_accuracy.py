"""Seeded samples of the published measurements. Each bound sits just under its figure."""

import hashlib
import json
from collections import Counter

import numpy as np
import pytest

import scorer
from calibration import sources
from calibration.measure import golf, jobs, real, simulated
from calibration.paths import SHARED
from calibration.simulate import matches, unmarked
from scorer._model.match import CLEAR
from scorer._recognise.networks import MODELS
from tests.helpers import GAMES, fouls, needs_shared, verdict


def one_each(conditions):
    """The games take turns, so that each condition costs one match."""
    games = [[game for game in GAMES if matches.applies(game, condition)] for condition in conditions]
    return [jobs.Job(own[i % len(own)], conditions[i], 0, "drawn") for i, own in enumerate(games)]


def measured(planned, most_wrong=0):
    trials = {job: simulated.run(job) for job in planned}
    assert [job for job, trial in trials.items() if trial.result == "wrong"][most_wrong:] == []
    return trials


def test_bad_photos_and_bare_grids():
    trials = measured(one_each([*simulated.GROUPS["bad"], *unmarked.STYLES]))
    assert np.mean([trial.result == "hands-free" for trial in trials.values()]) >= 0.75
    assert np.mean([simulated.is_right_soon(trial) for trial in trials.values()]) >= 0.9
    assert f"| grids | {len(unmarked.STYLES)} |" in simulated.describe(trials)


def test_a_covered_field_is_asked_about():
    trials = measured([*jobs.plan({"label": 1}, "drawn"), *one_each(["token", "pencil", "sheet-on-top"])])
    assert {trial.result for trial in trials.values()} == {"asked"}


def test_habits_that_the_reader_has_no_code_for():
    trials = measured(one_each(matches.STRANGE_HABITS), most_wrong=1)
    assert sum(map(simulated.is_right_soon, trials.values())) >= 10


@needs_shared
def test_ordinary_photos_by_unseen_writers():
    results = Counter(trial.result for trial in measured(jobs.plan({"ordinary": 12}, "test")).values())
    assert results["hands-free"] >= 32
    assert results["hands-free"] + results["asked"] == 36


@needs_shared
def test_real_grids():
    found = real.measure()
    assert found.missed == []
    for handwritten in (True, False):
        cells = [cell for cell in found.cells if cell.handwritten == handwritten]
        for reader in cells[0].readings:
            assert np.mean([cell.readings[reader] == cell.truth for cell in cells]) >= 0.99, reader
    assert np.mean([right for sure, right in real.confidences(found.cells) if sure >= 0.99]) >= 0.998


@needs_shared
def test_real_score_cards():
    cells = golf.digits(list(golf.measure()))
    assert len({cell.photo for cell in cells}) == 3
    assert np.mean([cell.reading == cell.truth for cell in cells]) >= 0.97
    assert sum(cell.reading != cell.truth and cell.confidence > CLEAR for cell in cells) <= 1
    assert {trial.result for trial in golf.whole_cards().values()} <= {"hands-free", "asked"}


@needs_shared
@pytest.mark.parametrize(("name", "most"), [("cover-inside-a-box.jpg", 1), ("curly-x.jpg", 1), ("one-bit.tif", 10)])
def test_the_shared_cases(name, most):
    photo = SHARED / "cases" / "reading" / name
    truth = json.loads(photo.with_suffix(".json").read_text())
    asked = scorer.score(photo).unsure
    right = verdict(truth["game"], truth["fields"])
    answered = scorer.score(photo, fix={field: truth["fields"].get(field, "") for field in asked}).verdict
    assert len(asked) <= most
    assert (answered.totals, answered.winner, fouls(answered)) == (right.totals, right.winner, fouls(right))


def test_the_shipped_files_are_those_of_the_recorded_run():
    record = json.loads((MODELS / "run.json").read_text())
    shipped = {path.name for path in MODELS.iterdir()} - {"run.json", "CREDITS.md"}
    assert record["files"] == {name: hashlib.sha256((MODELS / name).read_bytes()).hexdigest() for name in shipped}
    assert all(checksum in sources.CHECKSUMS[name] for name, checksum in record["data"].items())
