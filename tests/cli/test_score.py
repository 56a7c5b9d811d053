import json
import os
import shutil
import subprocess
import sys

import pytest

import scorer
from calibration.paths import ROOT
from scorer._io import outputs
from tests.helpers import GAMES, HOUSE_OFFERS, SAMPLES, board, sample_verdict, stored


def process(*arguments, **environment):
    command = [sys.executable, "-m", "scorer", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, cwd=ROOT, env=os.environ | environment)


@pytest.mark.parametrize("game", GAMES)
def test_the_command_and_the_api_read_each_sample(game):
    run = process("score", SAMPLES / f"{game}.jpg", "--json")
    match = scorer.score(SAMPLES / f"{game}.jpg")
    assert (run.returncode, run.stderr) == (0, "")
    assert json.loads(run.stdout)["verdict"] == json.loads(match.to_json())["verdict"]
    assert (match.fields, match.verdict) == (stored(game)["fields"], sample_verdict(game))


def test_files_read_by_two_threads_keep_their_order(tmp_path):
    names = [tmp_path / f"{number}.jpg" for number in range(5)]
    for name in names:
        name.write_text("no photo")
    shutil.copy(SAMPLES / "shapes.jpg", names[2])
    run = process("score", "--json", *names, "--names", "Al,Bo")
    assert (run.returncode, json.loads(run.stdout)["skipped"]) == (0, [str(n) for n in names if n != names[2]])


def test_an_error_in_a_thread_is_reported(tmp_path):
    edition = json.loads(process("edition").stdout) | {"horse_bonus": 5}
    (tmp_path / "e.json").write_text(json.dumps(edition))
    (tmp_path / "kit.pdf").write_bytes(scorer.sheets("kingdom", edition=tmp_path / "e.json"))
    run = process("score", tmp_path / "kit.pdf")
    assert run.returncode == 5
    assert "--edition" in run.stderr and "Traceback" not in run.stderr


def test_a_terminal_without_unicode_gets_the_sums():
    run = process("score", SAMPLES / "shapes.json", "--names", "李,Bo", PYTHONIOENCODING="ascii")
    assert run.returncode == 0
    assert "circle x " in run.stdout or "circles x " in run.stdout


def test_the_json_has_the_promised_keys(cli, match_file):
    result = cli("score", match_file("split-fit", board("A.g1", "111")), "--json", "--offers", HOUSE_OFFERS, "--final")
    assert result.code == 3
    expected = {"format": 1, "game": "split-fit", "sheets": ["A", "B"], "offers": HOUSE_OFFERS, "unsure": {}}
    assert result.json.items() >= (expected | {"boards": ["A.g1", "A.g2", "B.g1", "B.g2"], "skipped": []}).items()
    verdict = result.json["verdict"]
    assert verdict.items() >= {"status": "fouls", "totals": {"A": 3, "B": 0}, "winner": "tie"}.items()
    assert (result.json["fouls"], verdict["deciding"], verdict["partial"]) == ("remove", {"A": 0, "B": 0}, True)
    assert verdict["without_fouls"] == {"totals": {"A": 0, "B": 0}, "winner": "tie"}
    assert verdict["findings"][0].keys() >= {"code", "severity", "player", "fields", "message"}


@pytest.mark.parametrize(
    ("options", "named"),
    [
        (["--fix", "A.g1.G1=1"], "A.g1.G1"),
        (["--fix", "A.g1.A1=12"], "12"),
        (["--fix", "A.g1.A1"], "ID=VALUE"),
        (["--offers", "A:IO"], "8 offers"),
        (["--names", "Al"], "two names"),
        (["--names", "Al,al"], "same name"),
        (["--claim", "A=many"], "A=41"),
        (["--claim", "C=4"], "'C'"),
        (["--waive", "overlap"], "overlap"),
        (["--nonsense"], "nonsense"),
    ],
)
def test_wrong_use_exits_with_2(cli, options, named):
    result = cli("score", SAMPLES / "split-fit.json", *options)
    assert (result.code, result.out) == (2, "")
    assert named in result.err


@pytest.mark.parametrize("arguments", [["chess"], ["shapes", "--paper", "a3"], ["shapes", "--offers", HOUSE_OFFERS]])
def test_wrong_use_of_sheets_writes_nothing(cli, tmp_path, arguments):
    assert cli("sheets", *arguments, "-o", tmp_path / "kit.pdf").code == 2
    assert not list(tmp_path.iterdir())


def test_a_waived_foul_stays_on_the_record(cli, match_file):
    result = cli("score", match_file("split-fit", board("A.g1", "111")), "--json", "--waive", "A.g1.A2")
    waived = [(f["code"], f["severity"]) for f in result.json["verdict"]["findings"] if f["waived"]]
    assert (result.code, waived) == (0, [("wrong-count", "note")])


def test_an_output_never_overwrites_an_input(cli, match_file, tmp_path):
    path = match_file("shapes", {})
    before = path.read_bytes()
    (tmp_path / "link.html").symlink_to(path)
    for output in (path, tmp_path / "link.html"):
        assert cli("score", path, "--report", output).code == 2
    assert path.read_bytes() == before


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "old").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(scorer.InputError, match="no space"):
        outputs.write({str(tmp_path / "old"): b"new"})
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_progress_and_colour_are_for_terminals(cli, tmp_path, monkeypatch):
    for number in range(4):
        shutil.copy(SAMPLES / "shapes.jpg", tmp_path / f"{number}.jpg")
    piped = cli("score", tmp_path)
    assert "\033" not in piped.out and not piped.err
    monkeypatch.delenv("NO_COLOR", raising=False)
    for stream in (sys.stdout, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    shown = cli("score", tmp_path)
    assert "\033[1m" in shown.out and "Read 2 of 4 files" in shown.err


def test_the_api_takes_the_options_of_the_command(match_file):
    path = match_file("split-fit", board("A.g1", "111"))
    match = scorer.score([path], fix={"A.g1.A4": "1"}, offers=HOUSE_OFFERS, names=["Al", "Bo"], claims={"Al": 5})
    assert (match.exit_code, match.verdict.totals, match.claims) == (0, {"A": 4, "B": 0}, {"A": 5})
    with pytest.raises(scorer.UsageError):
        scorer.score(path, fix={"nowhere": "1"})
    with pytest.raises(scorer.InputError, match="missing"):
        scorer.score("missing.jpg")
