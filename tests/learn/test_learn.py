import json

import cv2
import numpy as np
import pytest

import scorer
from calibration.designs import use
from scorer._cli.main import run
from scorer._games import registry
from scorer._io.kitfile import load_kit
from scorer._io.sources import Source
from tests.helpers import HOUSE_OFFERS, SAMPLES, save
from tests.learn.designs import agreement, design, edit_areas, first_design, on_table, save_blanks, written

WELL_READ = 0.95  # a misplaced page or box would spoil far more
PLAIN_BYTES = 30_000  # a larger PDF has a busy backdrop, in which grids are slow to find


def learned(game, drawn, folder, *more, form="pdf"):
    assert run(["learn", game, *map(str, save_blanks(drawn, folder, form)), *more]) == 0
    return folder / "x.kit"


@pytest.fixture(scope="module")
def copies(tmp_path_factory):
    """A kit with one page for both players, a match's fields, and its scans."""
    drawn = first_design("split-fit", lambda drawn: len(drawn.pages) == 1)
    return learned("split-fit", drawn, tmp_path_factory.mktemp("copies"), "--offers", HOUSE_OFFERS), *written(drawn)


@pytest.mark.parametrize("form", use.FORMS)
def test_a_blank_of_any_form_is_learned_and_found_at_any_angle(cli, tmp_path, form):
    seed = use.FORMS.index(form)
    drawn = design("shapes", seed)
    kit, (fields, scans) = learned("shapes", drawn, tmp_path, form=form), written(drawn)
    photo = on_table(scans["record"], turn=50 + 110 * seed)
    match = scorer.score(save(tmp_path / "photo.jpg", photo[:, ::-1] if form == "scan" else photo), kits=[kit])
    assert agreement(match.fields, fields) > WELL_READ - 0.05
    assert cv2.imread(f"{kit}.png").std(axis=2).max() > 50  # the boxes are drawn in colour


def test_copies_are_told_apart_by_their_order_and_can_be_swapped(cli, copies, tmp_path):
    kit, fields, scans = copies
    photo = save(tmp_path / "both.jpg", on_table(scans["B"], scans["A"]))
    swapped = cli("score", photo, "--kit", kit, "--swap", "--json").json
    assert (agreement(swapped["fields"], fields) > WELL_READ, swapped["offers"]) == (True, HOUSE_OFFERS)
    photos = [save(tmp_path / name, on_table(scans[sheet])) for name, sheet in (("z.jpg", "A"), ("a.jpg", "B"))]
    match = cli("score", *photos, "--kit", kit, "--json").json
    assert agreement(match["fields"], fields) > WELL_READ
    assert "z.jpg, is taken for A" in " ".join(match["remarks"])


def test_another_page_is_refused_and_our_own_are_still_read(cli, copies, tmp_path):
    kit = copies[0]
    other = first_design("split-fit", lambda drawn: len(drawn.pages) == 2)
    result = cli("score", save(tmp_path / "other.jpg", on_table(written(other)[1]["A"])), "--kit", kit)
    assert (result.code, "other.jpg" in result.err, "learned kit" in result.err) == (5, True, True)
    assert cli("score", SAMPLES / "shapes.jpg", "--kit", kit, "--json").json["game"] == "shapes"


def test_another_design_is_refused_though_its_grids_lie_in_the_same_places(cli, tmp_path):
    kit, other = learned("split-fit", design("split-fit", 131), tmp_path), design("split-fit", 113)
    assert cli("score", save(tmp_path / "other.jpg", on_table(written(other)[1]["A"])), "--kit", kit).code == 5


def test_pages_that_differ_in_a_letter_are_learned_unaided_and_told_apart_by_it(cli, tmp_path):
    drawn = first_design("split-fit", lambda drawn: len(drawn.pages) == 2 and len(drawn.pdf) < PLAIN_BYTES)
    (tmp_path / "blank.pdf").write_bytes(drawn.pdf)
    assert cli("learn", "split-fit", tmp_path / "blank.pdf", "-o", tmp_path / "x.kit").code == 0
    fields, scans = written(drawn)
    photo = save(tmp_path / "both.jpg", on_table(scans["B"], scans["A"]))
    match = cli("score", photo, "--kit", tmp_path / "x.kit", "--json").json
    assert agreement(match["fields"], {id: value for id, value in fields.items() if ".g" in id}) > WELL_READ
    assert match["offers"] is None


def test_a_kingdom_kit_carries_its_edition(cli, tmp_path):
    house = json.loads(cli("edition").out)
    content = house | {"map": house["map"][:5], "rows": house["rows"] | {"grain": 30}}
    for name, edition in (("house.json", house), ("small.json", content)):
        (tmp_path / name).write_text(json.dumps(edition))
    drawn = design("kingdom", setup=registry.OPTIONS["edition"].parse(content))
    unsaid = cli("learn", "kingdom", *save_blanks(drawn, tmp_path))
    assert (unsaid.code, "--edition" in unsaid.err, list(tmp_path.glob("x.kit*"))) == (2, True, [])
    refusal = cli("learn", "kingdom", *save_blanks(drawn, tmp_path), "--edition", tmp_path / "house.json")
    assert (refusal.code, "area map" in refusal.err, "35 found, 49 needed" in refusal.err) == (5, True, True)
    kit = learned("kingdom", drawn, tmp_path, "--edition", str(tmp_path / "small.json"))
    assert load_kit(Source(str(kit))).game.setup == drawn.game.setup
    fields, scans = written(drawn)
    photos = [save(tmp_path / f"{sheet}.jpg", on_table(scan)) for sheet, scan in scans.items()]
    match = scorer.score(photos, kits=[kit])
    assert agreement(match.fields, fields) > WELL_READ
    assert "the costs and stars of your own edition." in " ".join(match.remarks)
    assert "another edition" in cli("score", photos[0], "--kit", kit, "--edition", tmp_path / "house.json").err


def test_a_kit_can_be_learned_again_but_another_picture_is_kept(cli, tmp_path):
    blank = design("shapes")
    arguments, picture = save_blanks(blank, tmp_path, "scan"), tmp_path / "x.kit.png"
    arguments[0] = save(tmp_path / "blank.png", cv2.imread(str(arguments[0])))
    assert [cli("learn", "shapes", *arguments).code for _ in range(2)] == [0, 0]
    save(picture, cv2.imread(str(picture)))  # unsigned, as earlier releases wrote it
    assert cli("learn", "shapes", *arguments).code == 0
    save(picture, cv2.imread(str(picture))[1:])
    assert cli("learn", "shapes", *arguments).code == 2


def swap_two_rects(pages):
    values, _, divider, *_ = pages[0]["areas"]
    values["rect"], divider["rect"] = divider["rect"], values["rect"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (swap_two_rects, "area A has the wrong number of boxes: 2 found, 3 needed"),
        (lambda pages: pages[0]["areas"][1].update(rect=pages[0]["areas"][0]["rect"]), "B and A have a box in common"),
        (lambda pages: pages[0]["areas"].pop(1), "not outlined: B"),
        (lambda pages: pages[0]["areas"][0].update(id="g1"), "no area 'g1'"),
        (lambda pages: pages[0]["areas"][0].update(id="B"), "given twice"),
        (lambda pages: pages[0]["areas"][0].update(rect=[20, 30, 40, 10]), "areas.json: pages.0.areas.0.rect"),
        (lambda pages: pages[0]["areas"][0].update(rect=[0.5, 0.5, 0.7, 0.6]), "runs off the page"),
        (lambda pages: pages[0].update(sheet="player"), "has no sheet 'player'"),
        (lambda pages: pages.append(pages[0]), "pages is 2, and that of the blanks is 1"),
    ],
)
def test_wrong_areas_are_refused_and_nothing_is_written(cli, tmp_path, change, message):
    arguments = save_blanks(design("shapes"), tmp_path)
    edit_areas(tmp_path, change)
    result = cli("learn", "shapes", *arguments)
    assert (result.code, list(tmp_path.glob("x.kit*"))) == (5, [])
    assert message in result.err


@pytest.mark.parametrize("grids", [0, 2])
def test_a_page_with_too_little_print_is_refused(cli, tmp_path, grids):
    page = np.full((1485, 1050), 255, np.uint8)
    for top in (200, 805)[:grids]:
        for step in range(0, 481, 80):
            cv2.line(page, (285, top + step), (765, top + step), 0, 2)
            cv2.line(page, (285 + step, top), (285 + step, top + 480), 0, 2)
    areas = [{"id": f"g{n}", "rect": [0.27, top, 0.46, 0.325]} for n, top in ((1, 0.134), (2, 0.541))]
    (tmp_path / "areas.json").write_text(json.dumps({"pages": [{"sheet": "player", "areas": areas}]}))
    blank = save(tmp_path / "bare.png", page)
    result = cli("learn", "split-fit", blank, "--areas", tmp_path / "areas.json", "-o", tmp_path / "x.kit")
    cause = "the page has too little print" if grids else "area g1 has the wrong number of boxes: 0 found"
    assert (result.code, f"bare.png: on the sheet player, {cause}" in result.err) == (5, True)
