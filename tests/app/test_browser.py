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
from calibration import catalogues, phone
from calibration.measure.app import ruling_of
from calibration.paths import ROOT
from calibration.simulate import matches
from scorer import _pipeline
from scorer._games import registry
from scorer._io import decode, options
from scorer._io.sources import Source
from scorer._locate.images import shrink
from scorer._model.words import LANGUAGES, speaking
from scorer._print.pdf import draw_kit
from scorer._report import picture
from scorer._web.calls import words
from tests.evenings import fields_of, pictures
from tests.helpers import GAMES, SAMPLES, needs, png, sample_verdict
from tests.locate import forms
from tests.web.helpers import check_screen, download, expect_totals, payload, tap, type_into

pytestmark = needs(phone.CHROMIUM, "Chromium")
PATIENTLY = {"timeout": phone.PATIENCE_MS}
PUBLISHED = "https://example.org/scorer/"
# In the referee's worker: Chromium gives its number for a full disk as the count.
SHORT_WRITES = """() => {
  const handle = FileSystemSyncAccessHandle.prototype, { write } = handle;
  handle.write = () => 2 ** 32 - 8;
  self.mend = () => (handle.write = write);
}"""
CAMERAS = """() => {
  const open = MediaDevices.prototype.getUserMedia;
  window.cameras = [];
  navigator.mediaDevices.getUserMedia = async (wishes) => {
    await window.permission;
    cameras.push(await open.call(navigator.mediaDevices, wishes));
    return cameras.at(-1);
  };
}"""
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
    return phone.build(PUBLISHED)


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


def text_of(pdf):
    return "\n".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))


def kit_text(game, language, link):
    with speaking(language):
        return text_of(draw_kit(options.game(game), "a4", link=link))


def same_ruling(page, photos, **options):
    phone.add(page, photos)
    assert ruling_of(phone.exported(page)) == ruling_of(scorer.score(photos, **options).to_json())


def test_the_folder_is_small_and_has_every_licence(files):
    assert phone.gzipped_bytes(files) <= 17_400_000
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


def test_the_page_has_every_word_that_its_scripts_use(files):
    scripts = {
        message.id if isinstance(message.id, str) else message.id[0]
        for message in catalogues.extracted()
        if any(name.endswith(".js") and name != "_web/static/link.js" for name, _ in message.locations)
    }
    shipped, known = json.loads(files["app/words/de.json"])["messages"], words("de")["messages"]
    assert "Take a photo" in shipped and scripts & known.keys() <= shipped.keys()


def test_the_site_has_each_kit_ready_in_each_language(files):
    assert {name for name in files if name.endswith(".pdf")} == {
        f"kits/{game}-{language}.pdf" for game in registry.NAMES for language in LANGUAGES
    }
    assert text_of(files["kits/yatzy-de.pdf"]) == kit_text("yatzy", "de", PUBLISHED)
    assert b".pdf" not in files["service-worker.js"]


@pytest.mark.parametrize(("game", "title"), [("kingdom", "I Cut You Choose"), ("mini-golf", "Mini golf")])
def test_a_kit_from_the_app_has_its_address_and_no_command(page, host, game, title):
    page.goto(f"{host.url}#/sheets")
    printed = text_of(download(page, title)[1])
    assert printed == kit_text(game, "en", host.url)
    assert f"{host.server_port}/club/referee" in "".join(printed.split()) and "scorer score" not in printed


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


def test_a_sheet_is_learned_from_a_picture(page):
    learn = """async ([picture]) => {
      const { call } = await import("./link.js");
      const { blank } = await call("learn_blank", { name: "card.png" }, new Blob([new Uint8Array(picture)]));
      const [game, outline] = [{ game: "rounds", setup: null }, { page: "card", blank, index: 0, areas: {} }];
      const { choices } = await call("learn_propose", { ...game, outline });
      outline.areas["A.round"] = choices["A.round"][0];
      const learned = await call("learn", { ...game, outlines: [outline] });
      return Object.keys(learned);
    }"""
    form = forms.Form(150, 130)
    form.text(40, 14, "Harbour dues of 1875", 6)
    form.text(15, 60, "Salt, timber and wool, by the barrel", 4)
    for column in range(12):
        form.box((9 + 11 * column, 28, 10, 10), "number")
    assert page.evaluate(learn, [list(png(form.page().picture))]) == ["kit", "check"]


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
    ("content", "explanation"),
    [
        (b"\0\0\0\x18ftypheic" + bytes(100), "cannot open HEIC files. Save it as a JPEG"),
        (b"%PDF-1.4", "cannot open PDF files"),
        (b"\xff\xd8\xff and no more", "JPEG file is damaged"),
    ],
    ids=["heic", "pdf", "damaged"],
)
def test_what_the_browser_cannot_decode_is_explained(page, content, explanation):
    phone.add(page, [payload(content)])
    expect(page.locator(".banner.bad")).to_contain_text(explanation)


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


def test_a_match_is_deleted_on_a_full_disk(page):
    phone.add(page, [payload((SAMPLES / "shapes.jpg").read_bytes() + bytes(3_000_000))])
    doomed = page.url
    phone.new_match(page)
    phone.add(page, [payload((SAMPLES / "shapes.json").read_bytes() + b" " * 200_000)])
    kept, session, origin = page.url, page.context.new_cdp_session(page), {"origin": page.evaluate("origin")}
    used = session.send("Storage.getUsageAndQuota", origin)["usage"]
    phone.new_match(page)  # both matches have the same totals, which could not show that the screen has changed
    page.goto(doomed)
    expect_totals(page, sample_verdict("shapes").totals)
    session.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": used // 2})
    try:
        tap(page, "Details")
        tap(page, "Delete this match")
        page.locator("dialog").get_by_role("button", name="Delete").tap()
        expect(page.get_by_role("heading", name="Matches", exact=True)).to_be_visible(**PATIENTLY)
        assert session.send("Storage.getUsageAndQuota", origin)["usage"] < used - 3_000_000
    finally:
        session.send("Storage.overrideQuotaForOrigin", origin)
    page.goto(kept)
    expect_totals(page, sample_verdict("shapes").totals)


def test_a_write_that_fails_without_throwing_is_told(page):
    worker = page.workers[-1]
    worker.evaluate(SHORT_WRITES)
    try:
        phone.add(page, [SAMPLES / "shapes.json"])
        expect(page.locator(".banner.bad")).to_contain_text("storage is full")
    finally:
        worker.evaluate("void mend()")
    tap(page, "Try again")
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


def test_a_double_tap_opens_one_camera_and_back_stops_it_even_before_it_has_started(page, film):
    film.write_bytes(cv2.imencode(".jpg", np.full((240, 320), 128, np.uint8))[1].tobytes())
    page.context.grant_permissions(["camera"])
    page.evaluate(CAMERAS)
    match = page.url
    page.get_by_role("button", name="Take a photo").dblclick(delay=60)
    expect(page.get_by_role("button", name="Take it now")).to_be_enabled(**PATIENTLY)
    assert page.evaluate("cameras.map((camera) => camera.active)") == [True]
    page.go_back()
    expect(page.locator(".viewfinder")).to_have_count(0)

    page.evaluate("void (window.permission = new Promise((resolve) => (window.allow = resolve)))")
    tap(page, "Take a photo")
    page.go_back()
    expect(page.locator(".viewfinder")).to_have_count(0)
    page.evaluate("allow()")
    page.wait_for_function("cameras.length === 2 && cameras.every((camera) => !camera.active)")
    assert page.url == match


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
