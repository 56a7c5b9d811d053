import base64
import io
import re

import pytest
from PIL import Image

from tests.helpers import GAMES, SAMPLES, stored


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
    parts = ['class="close-up"', "The rule", "House rule", "Likely slip", "As written", "Without it", "cannot show"]
    parts += [f"({field}) was read as {value}, and a person set it to blank", "A foul, with its number"]
    assert [part for part in parts if part not in page] == []


def test_a_match_file_gives_a_report_and_a_picture_without_photos(cli, tmp_path):
    outputs = ["--report", tmp_path / "r.html", "--image", tmp_path / "r.png"]
    assert cli("score", SAMPLES / "kingdom.json", *outputs, "--names", "\U00013000,Bo").code == 0
    assert "Regions" in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert Image.open(tmp_path / "r.png").convert("L").getextrema() == (0, 255)
