import base64
import io
import re
from itertools import pairwise

import cv2
import numpy as np
import pytest
from PIL import Image, ImageColor

from calibration.paths import ROOT
from calibration.play.deal import deal, player_of
from scorer import _pipeline
from scorer._io import decode, options
from scorer._io.sources import Source
from scorer._locate.images import PPM
from scorer._report import drawing, painter, picture
from scorer._report.presentation import present
from tests.helpers import GAMES, SAMPLES, png, save, scans, stored

TOOLS = _pipeline.Tools(decode.photos)
RELEASED = ROOT / "tests" / "released" / "2"


@pytest.mark.parametrize(("game", "sheets"), list(zip(GAMES, (2, 3, 1))))
def test_the_report_and_the_picture_stand_alone_and_hold_no_metadata(cli, tmp_path, game, sheets):
    exif = Image.Exif()
    exif[0x010F] = "SecretPhone"
    exif.get_ifd(0x8825)[1] = "N"
    Image.open(SAMPLES / f"{game}.jpg").save(tmp_path / "photo.jpg", exif=exif, quality=95)
    outputs = ["--report", tmp_path / "r.html", "--image", tmp_path / "r.png"]
    result = cli("score", tmp_path / "photo.jpg", *outputs, "--names", "<script>x</script>,{{ 7*7 }}")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert result.code == 0
    assert "<script" not in page and "&lt;script&gt;" in page and "{{ 7*7 }}" in page
    assert all(link.startswith(("#", "data:")) for link in re.findall(r'(?:href|src)="([^"]*)"', page))
    photos = [base64.b64decode(data) for data in re.findall(r"base64,([^\"]+)", page)]
    assert len(photos) == sheets
    for data in (*photos, (tmp_path / "r.png").read_bytes()):
        assert b"SecretPhone" not in data and not Image.open(io.BytesIO(data)).getexif()


def test_a_foul_and_a_correction_are_shown_in_full(cli, tmp_path):
    field, value = next(iter(stored("split-fit")["fields"].items()))
    assert cli("score", SAMPLES / "split-fit.jpg", "--fix", f"{field}=", "--report", tmp_path / "r.html").code == 3
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    parts = ['class="close-up"', "The rule", "Likely slip", "As written", "Without it", "as written"]
    parts += [f": read as {value}, and a person set it to blank", "A foul, with its number"]
    assert [part for part in parts if part not in page] == []


def test_a_match_file_gives_a_report_and_a_picture_without_photos(cli, tmp_path):
    outputs = ["--report", tmp_path / "r.html", "--image", tmp_path / "r.png"]
    assert cli("score", SAMPLES / "kingdom.json", *outputs, "--names", "\U00013000,Bo").code == 0
    assert "Regions" in (tmp_path / "r.html").read_text(encoding="utf-8")
    image = Image.open(tmp_path / "r.png")
    assert image.text["Software"] == "scorer"
    # Our font lacks that name, so the picture is the one that says A and Bo.
    assert cli("score", SAMPLES / "kingdom.json", "--image", tmp_path / "plain.png", "--names", ",Bo").code == 0
    assert image.tobytes() == Image.open(tmp_path / "plain.png").tobytes()


def test_the_picture_paints_the_ruling_and_outlines_a_foul_on_its_cell():
    field = next(iter(stored("split-fit")["fields"]))
    said = options.parse(fix=[(field, "9")], names="Ada,Bo")
    scored = _pipeline.score([Source(str(SAMPLES / "split-fit.jpg"))], said, _pipeline.Tools(decode.photos))
    result, views = scored.ruling, scored.views
    items = picture.plan(result, views)["items"]
    pixels = np.array(Image.open(io.BytesIO(painter.png(result, views))), dtype=int)
    texts = [item for item in items if item["kind"] == "text"]
    assert result.verdict.headline in " ".join(item["text"] for item in texts)
    largest = max(item["size"] for item in texts)
    assert [int(item["text"]) for item in texts if item["size"] == largest] == list(result.verdict.deciding.values())
    assert f"{result.verdict.totals['A']} as written" in [item["text"] for item in texts]
    for item in (item for item in texts if item["align"] == "left"):
        x, y, size = (round(item[key]) for key in ("x", "y", "size"))
        assert pixels[y - size : y, x : x + size].min() < 100, item["text"]

    (left, top, width, _), sheet = (
        next(i["rect"] for i in items if i["kind"] == "photo"),
        present(result, views)["sheets"][0],
    )
    x, y, w, h = (round(length * width / sheet["size_mm"][0]) for length in sheet["rects"][field])
    red = (pixels == ImageColor.getrgb("#c8001e")).all(axis=2)[round(top) :, round(left) :]
    assert red[y + h - 2 : y + h + 5, x : x + w].any(axis=0).mean() > 0.5
    assert not red[y + h // 2 - 2 : y + h // 2 + 2, x + w // 2 - 2 : x + w // 2 + 2].any()


@pytest.mark.parametrize("game", GAMES)
def test_no_label_covers_a_mark_and_every_foul_has_one(game):
    """The pencil is what a scan has more than the same scan of the blank sheet."""
    fields = deal(game, np.random.default_rng(3), player_of(game).FOULS[0]).fields
    written, blank = (
        _pipeline.score([Source(name, png(page)) for name, (page, _) in scans(game, filled).items()], said, TOOLS)
        for filled, said in ((fields, options.parse(names="Alexandra,Bo", claims=[("A", 9)])), ({}, options.parse()))
    )
    shown, texts = present(written.ruling, written.views), []
    for sheet in shown["sheets"]:
        view, bare = written.views[sheet["name"]], cv2.erode(blank.views[sheet["name"]].shown, np.ones((3, 3)))
        pencil = bare.astype(int) - view.shown > 40
        items = drawing.draw(sheet, shown["overlays"], view)
        for plate, label in (pair for pair in pairwise(items) if pair[1]["kind"] == "text"):
            x, y, width, height = (length * PPM for length in plate["rect"])
            assert not pencil[round(y) : round(y + height), round(x) : round(x + width)].any(), label
            texts.append(label["text"])
    assert len(texts) > 3 and {f"!{n}" for n in range(1, len(shown["fouls"]) + 1)} <= set(texts)


def test_a_saved_report_has_no_flags_or_field_ids(cli, match_file, tmp_path):
    fields = {field: value for field, value in stored("shapes")["fields"].items() if "r1.took" not in field}
    path = match_file("shapes", fields, unsure={"A.circle": ["2", "3"]}, corrections={"B.circle": ""})
    (tmp_path / "edition.jpg").write_bytes((RELEASED / "kingdom-isle.pdf").read_bytes())
    assert cli("score", path, "--report", tmp_path / "one.html").code == 4
    result = cli("batch", path, tmp_path / "edition.jpg", "--report", tmp_path / "all.html")
    assert "--edition" in result.out
    for name in ("one.html", "all.html"):
        body = (tmp_path / name).read_text(encoding="utf-8").partition("</style>")[2]
        assert "It may be 2 or 3." in body and "Which pile was taken in round 1?" in body
        assert re.findall(r"--[a-z]+|\b(?:[AB]|r[12])\.[a-z]+", body) == []


def test_a_name_is_shown_as_a_picture_only_if_it_was_written(tmp_path):
    ((page, rects),) = scans("shapes", {}).values()
    x, y, _, height = (round(length * 6) for length in rects["B.name"])
    cv2.putText(page, "Bo", (x + 20, y + height - 12), cv2.FONT_HERSHEY_SCRIPT_SIMPLEX, 1, (90,), 2)
    source = Source(str(save(tmp_path / "record.png", page)))
    scored = _pipeline.score([source], options.parse(), _pipeline.Tools(decode.photos))
    result, views = scored.ruling, scored.views
    shown = present(result, views)
    assert ([len(player["handwriting"]) for player in shown["players"]], shown["date"]) == ([0, 1], [])
