import json
import shutil
from itertools import combinations

import numpy as np
import pytest

from calibration import sources
from calibration.measure import own
from calibration.play.deal import deal, player_of
from calibration.simulate import hands
from calibration.training.examples import examples
from calibration.training.sheets import SHEETS
from scorer._judge.verdict import judge
from scorer._model.errors import InputError
from scorer._recognise.crops import CROPS
from tests.helpers import GAMES, SAMPLES, fouls, needs_shared, stored


@pytest.mark.parametrize("game", GAMES)
def test_legal_play_is_clean_and_every_kind_of_foul_can_be_planted(game):
    rng = np.random.default_rng(0)
    assert [fouls(judge(deal(game, rng)).match.verdict) for _ in range(30)] == [[]] * 30
    for foul in player_of(game).FOULS:
        assert foul in dict(fouls(judge(deal(game, rng, foul)).match.verdict))


def test_a_folder_of_own_photos_is_measured_against_its_match_files(tmp_path):
    for name in ("right", "wrong"):
        shutil.copy(SAMPLES / "shapes.jpg", tmp_path / f"{name}-1.jpg")
    truth = stored("shapes")
    (tmp_path / "right.json").write_text(json.dumps(truth))
    (tmp_path / "wrong.json").write_text(json.dumps(truth | {"fields": truth["fields"] | {"A.circle": "9"}}))
    trials = own.measure(tmp_path)
    assert [trial.result for _, trial in trials.values()] == ["hands-free", "wrong"]
    assert "| shapes | 2 | 50.0% | 50.0% | 0 | 0 | 1 |" in own.describe(trials)


@needs_shared
@pytest.mark.parametrize("name", ["pendigits", "numbers", "uji", "unipen-measure-only"])
def test_no_writer_is_in_two_splits(name):
    splits = {split: set(hands.writers(name, split, "0")) for split in ("train", "check", "dev", "test")}
    assert not any(one & other for one, other in combinations(splits.values(), 2))
    assert bool(splits["train"]) == ("measure-only" not in name)


@needs_shared
@pytest.mark.parametrize("kind", SHEETS)
def test_training_examples_have_the_shape_that_the_reader_cuts(kind):
    found = examples(kind, 0)
    assert found
    for network, batch in found.items():
        pixels = next(cut.shape for cut in CROPS.values() if cut.network == network)
        assert batch.crops.shape == (len(batch.label), *pixels, 4)
        assert len(set(batch.label.tolist())) > 1


@needs_shared
def test_the_data_sets_are_those_that_the_recipe_names():
    assert sources.checksums().keys() == sources.CHECKSUMS.keys()


def test_another_file_in_the_place_of_a_data_set_or_its_source_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "FOLDER", tmp_path)
    for name in ("detexify-marks.npz", "train-images-idx3-ubyte"):
        (tmp_path / name).write_bytes(b"something else")
    with pytest.raises(InputError, match=r"detexify-marks.*checksum"):
        sources.checksums()
    with pytest.raises(InputError, match=r"train-images.*checksum"):
        sources.convert_mnist(tmp_path, tmp_path / "mnist.npz")
