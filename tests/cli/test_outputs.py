"""What an output may replace."""

import io
import json
import shutil
import zipfile

import pypdfium2
import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

import scorer
from calibration.paths import ROOT
from tests.helpers import SAMPLES

RELEASED = ROOT / "tests" / "released"
MATCH = SAMPLES / "shapes.json"
COMMANDS = {
    "pdf": ["sheets", "shapes", "-o"],
    "json": ["sheets", "shapes", "-o", "sheets.pdf", "--layout"],
    "html": ["score", MATCH, "--report"],
    "png": ["score", MATCH, "--image"],
    "csv": ["batch", MATCH, "--csv"],
}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written(write):
    write(file := io.BytesIO())
    return file.getvalue()


def letter(file):
    canvas = Canvas(file)
    canvas.drawString(9, 9, "Dear scorer")
    canvas.save()


def archive(file):
    with zipfile.ZipFile(file, "w") as opened:
        opened.writestr("scan.jpg", b"")


OTHERS = {
    "pairings": ("csv", lambda: b"match,A,B\n1,Ada,Bo\n"),
    "results with notes": ("csv", lambda: b"name,game,A,B,total A,total B,winner,status,paid\n"),
    "book": ("csv", (RELEASED / "2" / "fouls.book").read_bytes),
    "scan": ("pdf", lambda: written(lambda file: Image.new("L", (9, 9)).save(file, "PDF"))),
    "letter": ("pdf", lambda: written(letter)),
    "one numbered kit": ("pdf", lambda: scorer.sheets("kingdom", matches=1)),
    "released numbered kits": ("pdf", (RELEASED / "2" / "shapes-numbered.pdf").read_bytes),
    "kit saved by an editor": ("pdf", lambda: written(pypdfium2.PdfDocument(scorer.sheets("shapes")).save)),
    "kit with additions": ("pdf", lambda: scorer.sheets("shapes") + b"9 0 obj\n<<>>\nendobj\n%%EOF\n"),
    "areas": ("json", lambda: json.dumps({"pages": [{"sheet": "record", "areas": []}]}).encode()),
    "match": ("json", MATCH.read_bytes),
    "web page": ("html", lambda: b"<!doctype html>\n<html><title>Our club, by scorer</title>"),
    "photo": ("png", lambda: written(lambda file: Image.new("L", (9, 9)).save(file, "PNG"))),
    "archive": ("png", lambda: written(archive)),
}


@pytest.mark.parametrize("name", OTHERS)
def test_anybody_elses_file_is_kept(cli, tmp_path, name):
    kind, make = OTHERS[name]
    (path := tmp_path / f"out.{kind}").write_bytes(content := make())
    result = cli(*COMMANDS[kind], path)
    assert (result.code, path.read_bytes(), path.name in result.err) == (2, content, True)


@pytest.mark.parametrize("kind", COMMANDS)
def test_an_empty_file_and_our_own_of_that_kind_are_replaced_and_no_other_kind(cli, tmp_path, kind):
    (path := tmp_path / "out").touch()
    assert [cli(*COMMANDS[kind], path).code for _ in range(2)] == [0, 0] and path.stat().st_size
    assert {cli(*command, path).code for other, command in COMMANDS.items() if other != kind} == {2}


@pytest.mark.parametrize("version", ["1", "2"])
def test_a_plain_kit_of_an_earlier_release_is_replaced(cli, tmp_path, version):
    assert cli("sheets", "shapes", "-o", shutil.copy(RELEASED / version / "kingdom.pdf", tmp_path)).code == 0


def test_outputs_among_the_photos_are_not_read_next_time(cli, tmp_path):
    shutil.copy(SAMPLES / "shapes.jpg", tmp_path)
    first, second = (cli("score", tmp_path, "--image", "r.png", "--report", "r.html", "--json") for _ in range(2))
    assert first == second and (second.code, second.err) == (0, "")
    assert cli("batch", tmp_path).code == 0
