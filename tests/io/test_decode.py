import io
import random
import re
import struct
import zlib
from itertools import pairwise

import numpy as np
import pillow_heif
import pypdfium2
import pytest
from PIL import Image
from reportlab.lib.colors import transparent
from reportlab.pdfgen.canvas import Canvas

import scorer
from calibration.paths import SHARED
from scorer._io import decode
from scorer._io.sources import MOST_BYTES, Source
from tests.helpers import SAMPLES, needs_shared, sample_verdict, scans, stored

PHOTO = Image.open(SAMPLES / "shapes.jpg").convert("RGB")


def saved(image, kind, **options):
    out = io.BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def ink_on_nothing():
    """Black ink on a transparent background, as some scanner apps save."""
    image = Image.new("RGBA", PHOTO.size)
    image.putalpha(PHOTO.convert("L").point(lambda value: 255 - value))
    return image


def heic():
    pillow_heif.from_pillow(PHOTO).save(out := io.BytesIO(), enc_params={"preset": "ultrafast"})
    return out.getvalue()


FORMATS = {
    "png": lambda: saved(PHOTO, "PNG", compress_level=1),
    "heic": heic,
    "palette": lambda: saved(PHOTO.quantize(), "PNG", compress_level=1),
    "webp": lambda: saved(PHOTO, "WEBP"),
    "avif": lambda: saved(PHOTO, "AVIF", speed=10),
    "tiff": lambda: saved(PHOTO, "TIFF", compression="tiff_lzw"),
    "cmyk": lambda: saved(PHOTO.convert("CMYK"), "JPEG"),
    "progressive": lambda: saved(PHOTO, "JPEG", progressive=True),
    "16-bit png": lambda: saved(
        Image.fromarray(np.asarray(PHOTO.convert("L")) * np.uint16(257)), "PNG", compress_level=1
    ),
    "16-bit tiff": lambda: saved(Image.fromarray(np.asarray(PHOTO.convert("L")) * np.uint16(257)), "TIFF"),
    "alpha": lambda: saved(ink_on_nothing(), "PNG", compress_level=1),
    "motion photo": lambda: saved(PHOTO, "JPEG") + b"\0\0\0\x18ftypmp42" + bytes(5000),
    "pdf at 72 dpi": lambda: saved(PHOTO.resize((3000, 4000)), "PDF", resolution=72),
    "200 MP": lambda: saved(PHOTO.convert("L").resize((12240, 16320), Image.Resampling.NEAREST), "JPEG"),
}


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_verdict_whatever_its_name(tmp_path, name):
    path = tmp_path / "partie jouée 写真.dat"
    path.write_bytes(FORMATS[name]())
    assert scorer.score(path).verdict == sample_verdict("shapes")


@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientations_decode_upright(orientation):
    upright = np.kron(np.arange(6, dtype=np.uint8).reshape(2, 3) * 40, np.ones((16, 16), np.uint8))
    flipped = [upright, upright[:, ::-1], upright[::-1, ::-1], upright[::-1]]
    as_stored = [*flipped, *(picture.T for picture in flipped)][orientation - 1]
    exif = Image.Exif()
    exif[0x0112] = orientation
    for kind in ("JPEG", "PNG", "WEBP", "TIFF", "AVIF"):
        (photo,) = decode.photos(Source("photo", saved(Image.fromarray(as_stored), kind, exif=exif)))
        assert np.abs(photo.grey.astype(int) - upright).mean() < 3, kind


@pytest.mark.parametrize("kind", ["PDF", "TIFF"])
def test_a_scan_with_several_pages(tmp_path, kind):
    first, *rest = (Image.fromarray(picture) for picture, _ in scans("kingdom", stored("kingdom")["fields"]).values())
    (tmp_path / "scan").write_bytes(saved(first, kind, save_all=True, append_images=[Image.new("L", (99, 99)), *rest]))
    match = scorer.score(tmp_path / "scan")
    assert (match.verdict.totals, match.skipped) == (sample_verdict("kingdom").totals, [])


def test_an_unusable_file_in_a_folder_is_named_and_the_rest_scored(cli, tmp_path):
    (tmp_path / "good.jpg").write_bytes((SAMPLES / "shapes.jpg").read_bytes())
    (tmp_path / "notes.txt").write_text("rematch on Friday")
    (tmp_path / ".DS_Store").write_text("clutter")
    result = cli("score", tmp_path, "--json")
    assert (result.code, result.json["skipped"]) == (0, [str(tmp_path / "notes.txt")])
    assert "notes.txt: the file is not an image" in result.err


def huge_png():
    data = bytearray(saved(Image.new("L", (8, 8)), "PNG"))
    data[16:24] = struct.pack(">II", 60_000, 60_000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return bytes(data)


def long_pdf():
    document, out = pypdfium2.PdfDocument.new(), io.BytesIO()
    for _ in range(decode.MOST_PAGES + 1):
        document.new_page(100, 100)
    document.save(out)
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"hello", "not an image"),
        (lambda: saved(PHOTO, "JPEG")[:40_000], "cut off"),
        (lambda: FORMATS["png"]()[:40_000], "cut off"),
        (lambda: saved(PHOTO, "PDF")[:40_000], "cut off"),
        (lambda: saved(Image.new("L", (1, 1)), "PNG"), "no board"),
        (lambda: saved(Image.new("L", (9000, 2)), "PNG"), "no board"),
        (lambda: saved(Image.new("L", (900, 700), 200), "JPEG"), "no board"),
        (huge_png, "megapixels"),
        (long_pdf, "pages"),
    ],
)
def test_an_unusable_file_exits_with_5_and_the_cause(cli, tmp_path, make, cause):
    (tmp_path / "photo.jpg").write_bytes(make())
    result = cli("score", tmp_path / "photo.jpg")
    assert (result.code, result.out) == (5, "")
    assert "photo.jpg" in result.err and cause in result.err


def test_limits_on_bytes_and_folders(cli, tmp_path):
    with (tmp_path / "large.jpg").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    assert "over the limit" in cli("score", tmp_path / "large.jpg").err
    (tmp_path / "a/b/c/d/e").mkdir(parents=True)
    assert "nested" in cli("score", tmp_path).err


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF", "PDF"])
def test_fuzzed_pictures_decode_or_are_refused(kind):
    rng, good, decoded = random.Random(2), saved(PHOTO.resize((30, 40)), kind), 0
    for _ in range(12 if kind == "PDF" else 60):
        data = bytearray(good)
        data[rng.randrange(len(data))] = rng.randrange(256)
        (photo,) = decode.photos(Source("fuzzed", bytes(data[: rng.choice([None, rng.randrange(len(data))])])))
        if not isinstance(photo, scorer.InputError):
            assert (photo.grey.ndim, photo.grey.dtype) == (2, np.uint8)
            decoded += 1
    assert decoded < 60


@needs_shared
@pytest.mark.parametrize("folder", ["not-a-board", "formats"])
def test_real_files_without_a_board_are_refused_for_that(cli, folder):
    paths = sorted((SHARED / "photos" / folder).iterdir())
    results = {path.name: cli("score", path) for path in paths}
    assert paths
    assert [name for name, result in results.items() if result.code != 5 or "no board" not in result.err] == []


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_larger_photo_never_gives_fewer_pixels(kind, monkeypatch):
    monkeypatch.setattr(decode, "WORKING_PIXELS", 25_000)
    sizes = [
        next(decode.photos(Source("photo", saved(Image.new("RGB", (4 * n, 3 * n)), kind)))).grey.size
        for n in range(30, 140, 3)
    ]
    assert all(larger >= 0.99 * smaller for smaller, larger in pairwise(sizes)) and max(sizes) < 25_300


def test_a_24_mp_photo_keeps_all_its_pixels():
    assert next(decode.photos(Source("photo", saved(Image.new("L", (5712, 4284)), "JPEG")))).grey.shape == (4284, 5712)


def with_a_broken_second_page(damage):
    first, *rest = (Image.new("L", (40, 40 + page), 200) for page in range(3))
    if damage == "pdf":
        data = saved(first, "PDF", save_all=True, append_images=rest)
        second = list(re.finditer(rb"/Kids \[\s*\d+ 0 R\s+(\d+) 0 R", data))[-1]
        return data[: second.start(1)] + b"0" * len(second[1]) + data[second.end(1) :]
    data = bytearray(saved(first, "TIFF", save_all=True, append_images=rest))
    tag, value = {"strip": (273, 2**30), "compression": (259, 999), "width": (256, 0)}[damage]
    second = list(re.finditer(re.escape(struct.pack("<H", tag)) + rb"[\x03\x04]\x00\x01\x00\x00\x00", data))[1]
    data[second.end() : second.end() + 4] = struct.pack("<I", value)
    return bytes(data)


@pytest.mark.parametrize("damage", ["pdf", "strip", "compression", "width"])
def test_a_broken_page_is_named_and_those_after_it_are_read(damage):
    first, second, third = decode.photos(Source("scan", with_a_broken_second_page(damage)))
    assert (first.name, second.source, third.name) == ("scan, page 1", "scan, page 2", "scan, page 3")
    assert "damaged" in second.cause and third.grey.mean() > 190


def test_what_was_typed_into_a_pdf_form_is_seen_and_its_fields_are_not_tinted():
    canvas = Canvas(file := io.BytesIO(), (200, 100))
    plain = {"width": 80, "height": 80, "y": 10, "fontSize": 60, "fillColor": transparent, "borderWidth": 0}
    canvas.acroForm.textfield(name="filled", value="8", x=10, **plain)
    canvas.acroForm.textfield(name="empty", x=110, **plain)
    canvas.showPage()
    canvas.save()
    (photo,) = decode.photos(Source("form.pdf", file.getvalue()))
    left, right = np.array_split(photo.grey, 2, axis=1)
    assert (left < 100).mean() > 0.02 and right.min() == 255
