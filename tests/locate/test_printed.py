import json

import cv2
import numpy as np
import pytest

import scorer
from calibration.play.deal import deal
from calibration.simulate.kits import blank_sheets
from scorer._games import registry
from scorer._games.kingdom.edition import from_content
from scorer._games.kingdom.house import HOUSE
from scorer._games.split_fit import offers
from scorer._judge.verdict import judge
from scorer._locate.align import MATCHED, align
from scorer._locate.printed.fiducials import find_fiducials
from scorer._locate.template import Template, draw_blank
from scorer._model import codes
from scorer._model.page import FRAMES
from tests.helpers import SAMPLES, sample_verdict, save, save_scans, scans, stored

OTHER_OFFERS = "B:IO A:LT B:IS A:LO B:ST A:IL B:OT LS"
FIELDS = stored("split-fit")["fields"]


def cover(picture, rect, grey=228):
    x, y, w, h = (round(length * 6) for length in rect)
    picture = picture.copy()
    picture[y : y + h, x : x + w] = grey
    return picture


def test_one_sheet_is_scored_and_the_other_asked_for(cli, tmp_path):
    result = cli("score", save_scans(tmp_path, scans("split-fit", FIELDS))[0])
    assert result.code == 0
    assert f"A has {sample_verdict('split-fit').totals['A']} so far. Photograph B's sheet next" in result.out


def test_a_sheet_carries_its_offers_twice(cli, tmp_path):
    picture, _ = scans("split-fit", FIELDS, offers.parse(OTHER_OFFERS))["A"]
    left, top = FRAMES[2].origin("a4")
    for corner in codes.TAG_FORMATS[2].corners:
        assert scorer.score(save(tmp_path / "a.png", picture)).offers == OTHER_OFFERS
        picture = cover(picture, (left + corner[0], top + corner[1], 20, 9))
    result = cli("score", save(tmp_path / "a.png", picture))
    assert result.code == 5 and "--offers" in result.err
    assert scorer.score(tmp_path / "a.png", offers=OTHER_OFFERS).offers == OTHER_OFFERS


def test_sheets_that_cannot_be_one_match_are_refused_by_name(cli, tmp_path):
    house = save(tmp_path / "house.png", scans("split-fit", FIELDS)["A"][0])
    other = save(tmp_path / "other.png", scans("split-fit", FIELDS, offers.parse(OTHER_OFFERS))["B"][0])
    second = save(
        tmp_path / "second.png", scans("shapes", deal("shapes", np.random.default_rng(5)).fields)["record"][0]
    )
    shapes = SAMPLES / "shapes.jpg"
    for pair, cause in (
        ((house, other), "offers"),
        ((house, shapes), "different games"),
        ((second, shapes), "different record"),
    ):
        result = cli("score", *pair)
        assert result.code == 5
        assert all(text in result.err for text in (cause, pair[0].name, pair[1].name))


@pytest.mark.parametrize("grey", [228, 90])
def test_a_covered_field_is_unsure_until_another_photo_shows_it(tmp_path, grey):
    picture, rects = scans("split-fit", FIELDS)["A"]
    x, y, w, h = rects["A.g1.A1"]
    covered = save(tmp_path / "covered.png", cover(picture, (x - 8, y - 8, 2 * w + 10, 2 * h + 10), grey))
    assert {"A.g1.A1", "A.g1.B2"} <= scorer.score(covered).unsure.keys()
    both = scorer.score([covered, save(tmp_path / "other.png", cover(picture, (x - 3, y + 140, 40, 40), grey))])
    assert (both.sheets, both.unsure, both.verdict.totals["A"]) == (["A"], {}, sample_verdict("split-fit").totals["A"])


@pytest.mark.parametrize("light", [0.8, 0.6, 0.35])
def test_a_smoothly_shaded_piece_is_never_passed_over(tmp_path, light):
    cells = [field for field, value in FIELDS.items() if field.startswith("A.g1") and value == "7"]
    picture, rects = scans("split-fit", {f: v for f, v in FIELDS.items() if f not in cells})["A"]
    for x, y, w, h in (np.round(np.array(rects[cell]) * 6).astype(int) for cell in cells):
        picture[y : y + h, x : x + w] = picture[y : y + h, x : x + w] * light
    match = scorer.score(save(tmp_path / "a.png", picture))
    assert all(match.fields.get(cell) == "#" or cell in match.unsure for cell in cells)


def test_pencil_that_glare_has_burnt_out_is_unsure_not_blank(tmp_path):
    cells = [field for field, value in FIELDS.items() if field.startswith("A.g1") and value == "7"]
    (written, rects), (blank, _) = (scans("split-fit", fields)["A"] for fields in (FIELDS, {}))
    x, y = (np.mean([rects[cell][:2] for cell in cells], axis=0) + 7.5) * 6
    rows, columns = np.indices(blank.shape)
    glare = 150 * np.exp(-((((columns - x) ** 2 + (rows - y) ** 2) / 150**2) ** 2))
    match = scorer.score(save(tmp_path / "a.png", cv2.convertScaleAbs(0.45 * written + 0.45 * blank + glare)))
    assert all(match.fields.get(cell) == "7" or cell in match.unsure for cell in cells)
    assert "glare" in match.remarks[0]


def test_a_corner_out_of_the_frame_is_named(tmp_path):
    picture, _ = scans("split-fit", FIELDS)["B"]
    moved = cv2.warpAffine(picture, cv2.getRotationMatrix2D((300, 1400), -40, 1), (1900, 1950))
    match = scorer.score(save(tmp_path / "cut.png", moved[:, 260:]))
    assert "B.g2.F1" in match.unsure
    assert match.remarks == ["The lower left corner of B's sheet is out of the frame."]


def test_two_fillings_of_sheet_a_are_two_players(tmp_path):
    as_a = {"A" + field[1:]: value for field, value in FIELDS.items() if field[0] == "B"}
    paths = [
        save(tmp_path / f"{i}.png", scans("split-fit", fields, seed=i)["A"][0])
        for i, fields in enumerate((FIELDS, as_a))
    ]
    match = scorer.score(paths)
    assert match.verdict.totals == sample_verdict("split-fit").totals
    assert "Both players used copies of one page" in match.remarks[0]


def test_another_edition_needs_its_file_and_then_travels_in_the_match_file(cli, tmp_path):
    content = HOUSE.content() | {
        "name": "Isle",
        "map": ["g w s g m", "V g C w h", "s F g m s", "w g s h g"],
        "horse_bonus": 5,
    }
    (tmp_path / "isle.json").write_text(json.dumps(content))
    truth = deal("kingdom", np.random.default_rng(3), setup=from_content(content))
    paths = save_scans(tmp_path, scans("kingdom", truth.fields, from_content(content)))
    refused = cli("score", *paths)
    assert refused.code == 5 and "--edition" in refused.err
    assert cli("score", SAMPLES / "kingdom.jpg", "--edition", tmp_path / "isle.json").code == 5
    result = cli("score", *paths, "--edition", tmp_path / "isle.json", "--json")
    assert result.json["verdict"]["totals"] == judge(truth).match.verdict.totals
    assert result.json["verdict"]["regions"] == judge(truth).match.verdict.regions
    (tmp_path / "match.json").write_text(result.out)
    assert cli("score", tmp_path / "match.json", "--json") == result


def test_a_sheet_from_a_later_release_is_not_guessed_at(cli, tmp_path, monkeypatch):
    today = codes.fiducial_word
    with monkeypatch.context() as later:
        later.setattr(codes, "fiducial_word", lambda identity, position: today(identity._replace(version=9), position))
        (tmp_path / "kit.pdf").write_bytes(scorer.sheets("shapes"))
    result = cli("score", tmp_path / "kit.pdf")
    assert result.code == 5 and "Upgrade" in result.err


def test_a_sheet_too_small_to_read_is_refused(cli, tmp_path):
    tiny = blank_sheets("shapes", None, "a4", 1.4)["record"].picture
    assert cli("score", save(tmp_path / "tiny.png", tiny)).code == 5


def test_a_sheet_with_two_curled_corners_is_one_sheet(tmp_path):
    picture = np.pad(scans("split-fit", FIELDS)["A"][0], 120, constant_values=120)
    y, x = np.indices(picture.shape, np.float32)
    u, v = 2 * x / x.max() - 1, 2 * y / y.max() - 1
    lift = 220 * np.maximum(0, u + abs(v) - 1.1) ** 2
    curled = cv2.remap(picture, x - lift, y, cv2.INTER_LINEAR)
    assert [len(sheet.in_photo) for sheet in find_fiducials(curled).sheets] == [6]
    match = scorer.score(save(tmp_path / "a.png", curled))
    assert (match.sheets, match.verdict.totals) == (["A"], {"A": sample_verdict("split-fit").totals["A"]})


def test_a_curled_sheet_with_fiducials_on_one_side_only_is_aligned_on_the_other():
    picture, _ = scans("split-fit", FIELDS)["A"]
    page = registry.find("split-fit").kit.sheet("A", None, 2)
    left, top = page.frame.origin("a4")
    for x, y in page.fiducials[::2]:
        picture = cover(picture, (left + x - 1, top + y - 1, 16, 16))

    def uncurled(x):
        """The left edge is a whole cell out of place."""
        return x + 14 * 6 * (1 - x / picture.shape[1]) ** 2

    y, x = np.indices(picture.shape, np.float32)
    curled = cv2.remap(picture, uncurled(x), y, cv2.INTER_LINEAR, borderValue=(235,))
    (sheet,) = find_fiducials(curled).sheets
    template = Template(page.places, draw_blank(page))
    corners = template.rects[:, :2]
    found = align(curled, template, sheet.on_paper, sheet.in_photo).warp.to_photo(corners)
    assert len(sheet.in_photo) == 3
    assert abs(uncurled(found[:, 0]) / 6 - left - corners[:, 0]).max() < 2


def test_rows_of_heavy_scribbles_do_not_drown_the_print_under_them():
    page = registry.find("kingdom").kit.sheet("A", None, 2)
    picture = 235 - (255 - blank_sheets("kingdom", None, "a4", 6)["A"].picture) // 2
    template, origin = Template(page.places, draw_blank(page)), np.array(page.frame.origin("a4"))
    paid = np.array([p.rect for p in page.places if p.kind == "box" and p.id.count(".") == 2 and p.rect[0] < 90])
    centres = paid[:, :2] + paid[:, 2:] / 2
    for centre in (centres + origin) * 6:
        cv2.circle(picture, centre.astype(int).tolist(), 8, 10, -1)
    (sheet,) = find_fiducials(picture).sheets
    assert align(picture, template, sheet.on_paper, sheet.in_photo).support(centres).min() > MATCHED
