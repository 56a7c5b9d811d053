"""Files, terminals and typing as they really are."""

import json
import os
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
import typer
from PIL import Image

from calibration.paths import ROOT
from scorer._cli.main import run
from tests.helpers import SAMPLES, board, stored

posix = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full and a POSIX shell")


@pytest.mark.parametrize("flag", ["--report", "--image"])
@pytest.mark.parametrize("suffix", [".jpg", ".png", ".pdf"])
def test_a_forgotten_file_name_does_not_cost_the_first_photo(cli, tmp_path, flag, suffix):
    photos = [tmp_path / f"{number}{suffix}" for number in (1, 2)]
    for photo in photos:
        Image.new("L", (9, 9)).save(photo)
    before = photos[0].read_bytes()
    result = cli("score", flag, *photos)
    assert (result.code, photos[0].read_bytes()) == (2, before)
    assert photos[0].name in result.err


@pytest.mark.parametrize(("name", "content"), [("notes.txt", b"notes"), ("r.html", b'{"format": 1}')])
def test_a_file_of_another_type_is_kept(cli, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert cli("score", SAMPLES / "shapes.json", "--report", tmp_path / name).code == 2
    assert cli("sheets", "shapes", "-o", tmp_path / name).code == 2
    assert (tmp_path / name).read_bytes() == content


def test_our_own_outputs_are_replaced_whatever_their_names(cli, tmp_path):
    Image.open(SAMPLES / "shapes.jpg").save(tmp_path / "photo.png", compress_level=1)
    arguments = "score", tmp_path / "photo.png", "--image", tmp_path / "ruling.png", "--report", tmp_path / "report"
    assert [cli(*arguments).code for _ in range(2)] == [0, 0]


@posix
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_mode(cli, tmp_path, mode):
    report = tmp_path / "r.html"
    report.touch()
    report.chmod(mode)
    assert cli("score", SAMPLES / "shapes.json", "--report", report).code == 0
    assert (report.stat().st_mode & 0o777, "<html" in report.read_text()) == (mode, True)


@posix
@pytest.mark.parametrize(
    ("rest", "code"),
    [
        ("score sample_scans/shapes.json >&-", 0),
        ("score sample_scans/shapes.json >/dev/full", 5),
        ("score sample_scans/shapes.jpg missing.jpg -v 2>/dev/full", 0),
        ("score missing.jpg 2>/dev/full", 5),
        ("score missing.jpg 2>&-", 5),
        ("score --nonsense 2>/dev/full", 2),
        ("--help >&-", 0),
    ],
)
def test_closed_and_full_streams_give_no_traceback(rest, code):
    result = subprocess.run(["sh", "-c", f'"$0" -m scorer {rest}', sys.executable], cwd=ROOT, capture_output=True)
    assert (result.returncode, b"Traceback" in result.stderr, b"missing" in result.stdout[:30]) == (code, False, False)


@posix
@pytest.mark.parametrize("arguments", [["score", SAMPLES / "shapes.json"], ["--help"], ["--version"]])
def test_a_reader_that_stops_early_is_no_error(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run(
        [sys.executable, "-m", "scorer", *arguments], cwd=ROOT, stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.parametrize("line_break", ["\n", "\r", "\u2028", "\x85"])
def test_a_file_name_cannot_forge_a_line(cli, line_break):
    name = f"a.jpg{line_break}scorer: B wins"
    for arguments in ([name], [name, name + "2"], [SAMPLES / "shapes.json", "--report", f"no/{name}"], [f"--{name}"]):
        lines = cli("score", *arguments).err.splitlines()
        assert lines and not any(line.startswith("scorer: B wins") for line in lines)


def test_patterns_are_expanded_on_windows(tmp_path, monkeypatch, capsys):
    shutil.copy(SAMPLES / "shapes.json", tmp_path)
    monkeypatch.setattr(sys, "argv", ["scorer", "score", str(tmp_path / "*.json"), "--json"])
    monkeypatch.setattr(typer.core, "os", type("Windows", (), {**vars(os), "name": "nt"}))
    assert run() == 0
    assert json.loads(capsys.readouterr().out)["game"] == "shapes"


def test_a_claim_may_be_repeated_but_not_changed(cli):
    assert cli("score", SAMPLES / "shapes.json", "--claim", "A=4", "--claim", "a=4").code == 0
    result = cli("score", SAMPLES / "shapes.json", "--names", "Al,Bo", "--claim", "A=4", "--claim", "al=5")
    assert result.code == 2 and "4 and 5" in result.err


@pytest.mark.parametrize("typed", ["Zoë  Ann", unicodedata.normalize("NFD", "zoë ann"), " ZOË\u00a0ANN "])
def test_a_name_matches_however_it_is_typed(cli, typed):
    for names, claim in ((f"{typed},Bo", "Zoë Ann=4"), ("Zoë Ann,Bo", f"{typed}=4")):
        assert cli("score", SAMPLES / "shapes.json", "--json", "--names", names, "--claim", claim).json["claims"] == {
            "A": 4
        }
    assert cli("score", SAMPLES / "shapes.json", "--names", f"{typed},Zoë Ann").code == 2


def test_a_cut_may_be_named_from_either_side(cli, match_file):
    result = cli("score", match_file("kingdom", {"cut.d4-c4": "line"}), "--json", "--fix", "cut.C5-C4=line")
    assert result.json["fields"].keys() == {"cut.C4-C5", "cut.C4-D4"}


def test_a_stored_waiver_holds_in_any_letter_case(cli, match_file):
    path = match_file("split-fit", board("A.g1", "111"), waived=["WRONG-COUNT:a:a.G1-1"])
    assert cli("score", path).code == 0


def test_verbose_and_debug_show_each_stage(cli, tmp_path):
    Image.new("L", (90, 90)).save(tmp_path / "dark.png")
    result = cli("score", SAMPLES / "shapes.jpg", "--json", "-v", "--debug", tmp_path / "debug")
    assert result.json["game"] == "shapes" and "1 sheets by fiducials" in result.err
    folder = tmp_path / "debug" / "photo-1"
    assert {path.name for path in folder.glob("*.png")} == {"fiducials.png", "1-record.png", "1-record-crops.png"}
    candidates = json.loads((folder / "candidates.json").read_text())["sheets"]["1-record"]
    assert next(iter(candidates["A.circle"])) == stored("shapes")["fields"]["A.circle"]
    refused = cli("score", tmp_path / "dark.png", "--debug", tmp_path / "debug")
    assert len(refused.err.splitlines()) == 1 and (tmp_path / "debug" / "photo-2" / "fiducials.png").exists()
