"""The app in real Chromium, from a sub-path of a plain host. One tab serves most tests, because a start is slow."""

import io
import json
import re
import sys
from types import SimpleNamespace

import cv2
import numpy as np
import pypdfium2
import pytest
from PIL import ExifTags, Image, ImageOps
from playwright.sync_api import expect

import scorer
from calibration import phone
from calibration.measure.app import ruling_of
from calibration.paths import ROOT
from calibration.simulate import matches
from scorer import _pipeline
from scorer._app import site
from scorer._io import decode, options
from scorer._io.sources import Source
from scorer._locate.images import shrink
from scorer._report import picture
from tests.evenings import fields_of, pictures
from tests.helpers import GAMES, SAMPLES, needs, sample_verdict
from tests.web.helpers import check_screen, download, expect_totals, payload, tap, type_into

pytestmark = needs(phone.CHROMIUM, "Chromium")
PATIENTLY = {"timeout": phone.PATIENCE_MS}
SHARE_SHEET = """() => {
  navigator.canShare = () => true;
  navigator.share = async ({ files }) => (window.shared = files.map((file) => [file.type, file.size > 10000]));
}"""
DECODE = """async (bytes) => {
  const { decodeFile } = await import("./app/decoder.js");
  const room = (size) => Array(2).fill(new Uint8Array(size));
  const decoded = await decodeFile(new Uint8Array(bytes), { isJpeg: true, mostPixels: Infinity }, room);
  return { ...decoded, pixels: [...decoded.pixels] };
}"""


@pytest.fixture(scope="module")
def files():
    return phone.build()


@pytest.fixture(scope="module")
def host(files):
    with phone.hosted(files) as host:
        yield host


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    """What the fake camera shows."""
    return tmp_path_factory.mktemp("camera") / "film.mjpeg"


@pytest.fixture(scope="module")
def tab(host, film, tmp_path_factory):
    film.write_bytes((SAMPLES / "shapes.jpg").read_bytes())
    flags = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film}"]
    with phone.phone(tmp_path_factory.mktemp("profile"), flags, motion="reduce") as context:
        page = context.pages[0]
        phone.visit(page, host.url)
        page.wait_for_selector("html[data-offline]")
        context.set_offline(True)
        phone.visit(page, host.url)
        yield page


@pytest.fixture
def page(tab, host):
    """A new match, in flight mode. Nothing may be asked of the host, but whether there is an update."""
    troubles, asked = [], len(host.asked)
    tab.on("pageerror", note := lambda error: troubles.append(error))
    phone.new_match(tab)
    yield tab
    tab.remove_listener("pageerror", note)
    assert (troubles, set(host.asked[asked:]) - {"service-worker.js"}) == ([], set())


def saved(path, content):
    path.write_bytes(content)
    return path


def same_ruling(page, photos, **options):
    phone.add(page, photos)
    assert ruling_of(phone.exported(page)) == ruling_of(scorer.score(photos, **options).to_json())


def test_the_folder_is_small_and_has_every_licence(files):
    assert phone.gzipped_bytes(files) <= 20_000_000
    listed = files["licences/README.txt"].decode().splitlines()[2:]
    texts = {name: content for name, content in files.items() if name.startswith("licences/") and "README" not in name}
    assert len(texts) == len(listed)
    for name, text in texts.items():
        assert len(text) > (600 if "chardet" in name else 1000), name  # its 0BSD is two paragraphs


@pytest.mark.parametrize("game", GAMES)
def test_each_sample_is_scored_offline_as_the_command_scores_it(page, game):
    same_ruling(page, [SAMPLES / f"{game}.jpg"])
    expect_totals(page, sample_verdict(game).totals)


def test_a_match_goes_out_as_files_and_to_the_share_sheet_and_comes_in_again(page, tmp_path):
    phone.add(page, [SAMPLES / "shapes.jpg"])
    report = phone.exported(page, "report").decode()
    assert "wins" in report and "data:image/jpeg;base64,/9j/" in report
    painted = Image.open(io.BytesIO(phone.exported(page, "picture")))
    assert (painted.format, painted.convert("L").getextrema()) == ("PNG", (0, 255))
    page.evaluate(SHARE_SHEET)
    tap(page, re.compile("Share|Picture"))
    assert page.wait_for_function("window.shared").json_value() == [["image/png", True]]

    exported = saved(tmp_path / "match.json", download(page, "Match file")[1])
    assert scorer.score(exported).verdict.totals == sample_verdict("shapes").totals
    phone.new_match(page)
    same_ruling(page, [SAMPLES / "kingdom.json"])


def test_a_blank_kit_is_printed(page):
    printed = page.evaluate("""async () => {
      const file = await (await import("./link.js")).call("blank_kit", { game: "kingdom", paper: "a4" });
      return [...new Uint8Array(await file.arrayBuffer())];
    }""")
    ours, native = (pypdfium2.PdfDocument(pdf) for pdf in (bytes(printed), scorer.sheets("kingdom")))
    assert [one.get_textpage().get_text_range() for one in ours] == [
        one.get_textpage().get_text_range() for one in native
    ]


def test_grids_without_fiducials_are_read(page, tmp_path):
    photo = matches.simulate("split-fit", "drawn-plain", 0, "drawn").photos[0]
    same_ruling(page, [saved(tmp_path / "grids.jpg", photo)])
    expect(page.locator("[data-total=A]")).to_have_text(re.compile("[0-9]"))


def test_a_learned_kit_is_read(page):
    kit, photo = (ROOT / f"tests/released/2/split-fit-learned.{kind}" for kind in ("kit", "jpg"))
    keep = 'async (kit) => (await import("./link.js")).call("keep_kit", { name: "k" }, new Blob([new Uint8Array(kit)]))'
    assert "kit" in page.evaluate(keep, list(kit.read_bytes()))
    same_ruling(page, [photo], kits=kit)
    expect(page.locator("[data-total=A]")).to_have_text(re.compile("[0-9]"))
    scored = _pipeline.score(
        [Source(str(photo))], options.parse(), _pipeline.Tools(decode.photos, kits=options.kits([kit]))
    )
    ruling, views = scored.ruling, scored.views
    x, y, width, height = next(item["rect"] for item in picture.plan(ruling, views)["items"] if item["kind"] == "photo")
    painted = Image.open(io.BytesIO(phone.exported(page, "picture"))).convert("L").crop((x, y, x + width, y + height))
    shown, redrawn = (
        np.corrcoef(np.ravel(painted.resize(face.shape[::-1])), face.ravel())[0, 1]
        for face in (views["A"].shown, views["A"].rectified)
    )
    assert shown > redrawn


def test_names_are_typed_or_come_from_a_players_file(page):
    phone.add(page, [SAMPLES / "shapes.json"])
    tap(page, "Details")
    type_into(page, "Name of player A", "Ada")
    expect(page.locator(".scoreboard bdi")).to_have_text(["Ada", "B"])
    evening = """async ([match, players]) => {
      const { call } = await import("./link.js");
      await call("night_add", { evening: "n", name: "3-2.json" }, new Blob([match]));
      const { matches } = await call("night_sort", { evening: "n" });
      await call("night_players", { evening: "n", name: "p.csv" }, new Blob([new Uint8Array(players)]));
      return (await call("match", { match: matches[0] })).typed["name-A"];
    }"""
    players = list("match;A;B\n2-Mar;Zoë;Bo".encode("cp1252"))
    assert page.evaluate(evening, [json.dumps({"format": 1, "game": "shapes", "fields": {}}), players]) == "Zoë"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"\0\0\0\x18ftypheic" + bytes(100), "cannot open HEIC files. Save it as a JPEG"),
        (b"%PDF-1.4", "cannot open PDF files"),
        (b"\xff\xd8\xff and no more", "JPEG file is damaged"),
    ],
    ids=["heic", "pdf", "damaged"],
)
def test_what_the_browser_cannot_decode_is_explained(page, content, words):
    phone.add(page, [payload(content)])
    expect(page.locator(".banner.bad")).to_contain_text(words)


def test_a_jpeg_has_the_same_planes_however_it_is_stored(page, monkeypatch):
    monkeypatch.setitem(sys.modules, "browser", SimpleNamespace())
    from scorer._app.phone.decoder import photo_of

    corners = np.uint8([[(200, 60, 60), (60, 200, 60)], [(60, 60, 200), (220, 220, 220)]])
    picture = Image.fromarray(cv2.resize(corners, (97, 65)))
    turned = [("RGB", "4:2:0", orientation) for orientation in range(1, 9)]
    for mode, subsampling, orientation in [*turned, ("RGB", "4:2:2", 6), ("RGB", "4:4:4", 6), ("L", "4:4:4", 6)]:
        (exif := Image.Exif())[ExifTags.Base.Orientation] = orientation
        picture.convert(mode).save(file := io.BytesIO(), "JPEG", quality=95, subsampling=subsampling, exif=exif)
        decoded = page.evaluate(DECODE, list(file.getvalue()))
        photo = photo_of("", SimpleNamespace(**decoded | {"pixels": np.uint8(decoded["pixels"])}))
        upright = ImageOps.exif_transpose(Image.open(file)).convert("RGB")
        for ours, pillows in (photo.grey, upright.convert("L")), (photo.blue(), upright.getchannel("B")):
            assert cv2.absdiff(ours, np.asarray(pillows)).mean() < 2, (mode, subsampling, orientation)


def test_a_picture_that_could_end_the_tab_is_refused(page):
    Image.new("1", (11_000, 11_000)).save(file := io.BytesIO(), "PNG")
    phone.add(page, [payload(file.getvalue())])
    expect(page.locator(".banner.bad")).to_contain_text("limit of 120 megapixels")


def test_a_full_disk_is_told_and_loses_nothing(page):
    phone.add(page, [SAMPLES / "shapes.json"])
    kept, session, origin = page.url, page.context.new_cdp_session(page), page.evaluate("origin")
    phone.new_match(page)
    used = session.send("Storage.getUsageAndQuota", {"origin": origin})["usage"]
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": used + 100_000})
    phone.add(page, [payload((SAMPLES / "split-fit.jpg").read_bytes() + bytes(8_000_000))])
    expect(page.locator(".banner.bad")).to_contain_text("storage is full")
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    tap(page, "Try again")
    expect(page.locator("[data-total=A]")).to_have_text(str(sample_verdict("split-fit").totals["A"]), **PATIENTLY)
    page.goto(kept)
    expect_totals(page, sample_verdict("shapes").totals)


def test_the_camera_is_refused_then_warns_of_blur_then_takes_a_good_photo(page, film):
    page.context.clear_permissions()
    tap(page, "Take a photo")
    expect(page.locator(".banner.bad")).to_contain_text("may not use the camera", **PATIENTLY)
    with page.expect_file_chooser():
        tap(page, "Use the phone's camera")

    page.context.grant_permissions(["camera"])
    sharp = shrink(cv2.imread(str(SAMPLES / "split-fit.jpg")), 1600)[0]
    film.write_bytes(cv2.imencode(".jpg", cv2.blur(sharp, (8, 8)))[1].tobytes())
    tap(page, "Take a photo")
    expect(page.locator(".viewfinder")).to_contain_text("blurred", **PATIENTLY)
    expect(page.locator(".viewfinder path")).to_have_count(2)
    check_screen(page, "camera")
    tap(page, "Cancel")

    film.write_bytes(cv2.imencode(".jpg", sharp)[1].tobytes())
    tap(page, "Take a photo")
    page.wait_for_selector("[data-total=A]")
    expect_totals(page, sample_verdict("split-fit").totals)
    expect(page.locator(".viewfinder")).to_have_count(0)


def test_an_interrupted_download_goes_on_and_an_update_keeps_the_matches(tab, files):
    tab.context.set_offline(False)
    with phone.hosted(files) as host, tab.context.new_page() as page:
        host.cut.add("parts/opencv.wasm")
        page.goto(host.url)
        expect(page.locator(".banner.bad")).to_contain_text("interrupted", **PATIENTLY)
        assert page.locator("html[data-offline]").count() == 0
        host.cut.clear()
        host.asked.clear()
        tap(page, "Try again")
        phone.add(page, [SAMPLES / "shapes.json"])
        assert [name for name in host.asked if name.startswith("parts/")] == ["parts/opencv.wasm"]

        index = files["index.html"].replace(b"<body>", b'<body id="updated">')
        host.files = site.released(files | {"index.html": index})
        host.asked.clear()
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        tap(page, "Update")
        page.wait_for_selector("html[data-ready] #updated")
        assert set(host.asked) == {"service-worker.js", "index.html", "app/release.js"}
        assert json.loads(phone.exported(page))["verdict"]["totals"] == sample_verdict("shapes").totals
    tab.context.set_offline(True)


def test_the_time_that_the_camera_stamps_says_which_photo_is_the_later(page):
    """Without it, the piece that the second photo lacks would be one that is yet to come."""
    erased = {field: "" for field, value in fields_of("split-fit", 1).items() if ".g1." in field and value == "1"}
    photos = [cv2.imencode(".jpg", pictures("split-fit", 1, changes)["A"])[1].tolist() for changes in (None, erased)]
    stamp = """async (photos) => {
      const { stamped } = await import("./app/stamp.js");
      const file = (photo, n) => new Blob(stamped(new Blob([new Uint8Array(photo)]), new Date(2026, 2, 14, 19, n)));
      return Promise.all(photos.map(async (photo, n) => [...new Uint8Array(await file(photo, n).arrayBuffer())]));
    }"""
    stamped = list(map(bytes, page.evaluate(stamp, photos)))
    assert next(decode.photos(Source("photo", stamped[1]))).taken.endswith(":01:00+00:00")
    phone.add(page, [payload(photo) for photo in stamped])
    expect(page.locator(".question")).to_contain_text("has been erased", **PATIENTLY)
