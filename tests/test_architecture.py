import re

import pytest

from calibration.paths import ROOT


def sources(*folders):
    return [path for folder in folders for path in (ROOT / "scorer" / folder).rglob("*.py")]


def test_the_rules_see_no_pixels():
    pattern = re.compile(r"^\s*(import|from) (cv2|numpy|PIL|scorer\._vision)", re.MULTILINE)
    assert [path.name for path in sources("_games") if pattern.search(path.read_text())] == []


@pytest.mark.parametrize("folder", ["_vision", "_reading", "_report"])
def test_shared_code_names_no_game(folder):
    pattern = re.compile(r"kingdom|split.fit|[\"'.]shapes[\"' ]", re.IGNORECASE)
    assert [path.name for path in sources(folder) if pattern.search(path.read_text())] == []


def test_the_networks_stay_under_2_mb():
    assert 0 < sum(path.stat().st_size for path in (ROOT / "scorer").rglob("*.onnx")) <= 2_000_000
