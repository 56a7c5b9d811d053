import re
import subprocess
import sys

import pytest

from calibration.paths import ROOT
from tests.helpers import GAMES, SAMPLES, ruling, stored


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


@pytest.mark.parametrize("game", GAMES)
def test_scoring_a_photo_does_not_load_pydantic(game):
    command = [sys.executable, "-X", "importtime", "-m", "scorer", "score", SAMPLES / f"{game}.jpg", "--json"]
    imports = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    assert "scorer._judge" in imports and "pydantic" not in imports


@pytest.mark.parametrize("game", GAMES)
def test_the_command_and_the_python_api_write_the_same_match_file(game):
    judged = ruling(**stored(game))
    assert (judged.to_json(), judged.exit_code) == (judged.match.to_json(), judged.match.exit_code)
