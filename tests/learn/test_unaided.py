"""Learning with no areas given, the areas file that is left to complete, and areas that list their fields."""

import io
import json
import shutil

import numpy as np
import pypdfium2
import pytest
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from calibration.designs import use, worded
from calibration.measure import learning
from scorer._games import registry
from scorer._io import decode
from scorer._io.kitfile import load_kit
from scorer._io.sources import Source
from scorer._learn import proposal
from scorer._learn.lost import with_lost_boxes
from scorer._learn.survey import Boxes

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")


def write_blanks(drawn, folder, form):
    files = use.blanks(drawn, form, np.random.default_rng(0)).files
    for name, data, _ in files:
        (folder / name).write_bytes(data)
    return [folder / file.name for file in files]


def proposed(game, seed, page):
    drawn = learning.design_of(game, seed)
    (photo,) = decode.photos(use.blanks(drawn, learning.form_of(seed), np.random.default_rng(seed)).files[page])
    return proposal.propose(drawn.game, drawn.pages[page].sheet, proposal.Blank(photo))


def test_a_kingdom_is_learned_from_the_text_of_its_pdf(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(proposal, "has_tesseract", lambda: False)
    drawn = worded.design(registry.find("kingdom")(), 0)
    (tmp_path / "mine.json").write_text(cli("edition").out)
    blanks = write_blanks(drawn, tmp_path, "pdf")
    assert cli("learn", "kingdom", *blanks, "--edition", tmp_path / "mine.json", "-o", tmp_path / "x.kit").code == 0
    assert use.misplaced(drawn, load_kit(Source(str(tmp_path / "x.kit")))) == []


@needs_tesseract
def test_a_scan_is_read_by_tesseract(cli, tmp_path):
    drawn = worded.design(registry.find("shapes")(), 2)
    assert cli("learn", "shapes", *write_blanks(drawn, tmp_path, "scan"), "-o", tmp_path / "x.kit").code == 0
    assert use.misplaced(drawn, load_kit(Source(str(tmp_path / "x.kit")))) == []


@needs_tesseract
@pytest.mark.parametrize(
    ("game", "seed", "page"),
    [
        pytest.param("kingdom", 101, 1, id="boxes of two sizes"),
        pytest.param("kingdom", 127, 1, id="icons before the labels"),
        pytest.param("kingdom", 119, 1, id="icons that touch their boxes"),
        pytest.param("kingdom", 4_000_018, 0, id="a light map on a dark page"),
        pytest.param("shapes", 115, 0, id="icons that read as letters"),
        pytest.param("shapes", 4_000_027, 0, id="pale boxes with no outline"),
    ],
)
def test_a_page_is_named_from_a_picture(game, seed, page):
    assert proposed(game, seed, page).missing == []


@needs_tesseract
def test_a_far_fetched_label_names_nothing_where_others_are_missing():
    assert "A" not in proposed("shapes", 4_000_012, 0).named


@needs_tesseract
@pytest.mark.parametrize("seed", [4_000_013, 4_000_040])
def test_a_misread_label_puts_no_pile_into_the_other_round(seed):
    assert learning.result("shapes", seed) in ("learned", "left to name")


def test_a_box_that_was_hardly_traced_counts_only_where_it_goes_on_with_a_row():
    row = np.array([(10 + 8 * place, 10, 7, 7) for place in range(9)], float)
    traced = np.vstack([row, (10, 40, 7, 7), (86, 10, 7, 7)])
    found = with_lost_boxes(np.full((400, 800), 255, np.uint8), Boxes(row[:7], np.ones(7, bool)), traced)
    assert found.rects.tolist() == row.tolist()


def test_groups_without_words_are_left_to_name_and_that_work_is_never_lost(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(proposal, "has_tesseract", lambda: False)
    drawn, areas = worded.design(registry.find("shapes")(), 2), tmp_path / "x.areas.json"
    command = ["learn", "shapes", *write_blanks(drawn, tmp_path, "scan"), "-o", tmp_path / "x.kit"]
    result = cli(*command)
    assert (result.code, "blank1.jpg" in result.err, "r1.divider (2 boxes)" in result.err) == (2, True, True)
    assert (str(areas) in result.err, [path.name for path in tmp_path.glob("x.kit*")]) == (True, ["x.kit.png"])
    (page,) = (content := json.loads(areas.read_text()))["pages"]
    assert (page["areas"], page["missing"]["r2.pile1"]) == ([], 3)
    for name, boxes in drawn.pages[0].areas.items():
        corner = np.divide(boxes[0][:2], drawn.size)
        for group in page["unnamed"]:
            if group["boxes"] == len(boxes) and abs(group["rect"][:2] - corner).max() < 0.015:
                group["id"] = name
    areas.write_text(completed := json.dumps(content))
    assert ("x.areas-2.json" in cli(*command).err, areas.read_text()) == (True, completed)
    assert cli(*command, "--areas", areas).code == 0
    assert use.misplaced(drawn, load_kit(Source(str(tmp_path / "x.kit")))) == []


def test_a_pdf_page_that_is_turned_has_its_words_where_they_show():
    file = io.BytesIO()
    canvas = Canvas(file, (200 * mm, 100 * mm))
    canvas.drawString(20 * mm, 80 * mm, "Pile 1")
    canvas.save()
    turned = io.BytesIO()
    with pypdfium2.PdfDocument(file.getvalue()) as document:
        document[0].set_rotation(180)
        document.save(turned)
    for data, corner in ((file, (0.1, 0.16)), (turned, (0.865, 0.79))):
        (text, rect), (number, _) = next(decode.photos(Source("a.pdf", data.getvalue()))).words()
        assert (text, number, rect[:2]) == ("Pile", "1", pytest.approx(corner, abs=0.02))


@pytest.fixture
def card(tmp_path):
    """The command for a golf card with room for two players: three holes, a column for the par, and the total."""
    game = 'format = 1\nname = "golf"\nplayers = [1, 4]\nfields.hole = { kind = "number", count = 3 }\n'
    (tmp_path / "golf.toml").write_text(game + 'sums.total.value = "sum(hole)"')
    canvas = Canvas(str(tmp_path / "card.pdf"), (200 * mm, 100 * mm))
    canvas.grid([x * mm for x in (10, 60, 80, 100, 120, 140, 180)], [y * mm for y in (40, 52, 64, 76)])
    for x, y, text in (
        (10, 85, "Windmill Park, the little course by the lake. Open daily from 9 to 6, but never when it rains"),
        *((x, 68, text) for x, text in zip((12, 62, 82, 102, 122, 142), ("Name", "One", "Two", "Three", "Par", "Sum"))),
        (10, 28, "Six strokes at most. Please keep off the flower beds, and let quicker groups play through."),
        (10, 18, "Give back your club and your ball at the kiosk. Lost balls cost 2 coins."),
    ):
        canvas.drawString(x * mm, y * mm, text)
    canvas.save()

    def command(*areas):
        (tmp_path / "areas.json").write_text(json.dumps({"pages": [{"sheet": "card", "areas": areas}]}))
        return (
            "learn",
            tmp_path / "golf.toml",
            tmp_path / "card.pdf",
            "--areas",
            tmp_path / "areas.json",
            "-o",
            tmp_path / "x.kit",
        )

    return command


A_ROW = {"fields": ["A.hole.1", "A.hole.2", "A.hole.3", None, "A.total"], "rect": [0.3, 0.36, 0.6, 0.12]}
B_HOLES = {"fields": ["B.hole.3", "B.hole.2", "B.hole.1"], "rect": [0.3, 0.48, 0.3, 0.12]}


def test_areas_list_their_fields_and_leave_out_sums_and_players(cli, card, tmp_path):
    assert cli(*card(A_ROW, B_HOLES)).code == 0
    (page,) = load_kit(Source(str(tmp_path / "x.kit"))).pages
    lefts = {place.id: round(place.rect[0] / page.picture.shape[1] * 80) * 10 for place in page.places}
    assert lefts == dict(zip(A_ROW["fields"][:3] + B_HOLES["fields"], [60, 80, 100] * 2)) | {"A.total": 140}


@pytest.mark.parametrize(
    ("area", "message"),
    [
        (B_HOLES | {"fields": ["B.hole.1", "B.hole.2"]}, "not outlined: B.hole (B.hole.3)"),
        (B_HOLES | {"fields": ["C.hole.1", "C.hole.2", "C.hole.3"]}, "not outlined: B.hole"),
        (B_HOLES | {"fields": ["B.hole.1", "B.hole.2", "A.hole.3"]}, "A.hole.3 of the sheet card is given twice"),
        (B_HOLES | {"fields": ["B.hole.1", "B.hole.2", "B.hole.4"]}, "has no field 'B.hole.4'"),
        ({"rect": B_HOLES["rect"]}, 'it needs an "id", or its "fields" (page 1)'),
        ({"id": "B.hole", "rect": [0.3, 0.48, 3, 1]}, "(page 1, area 'B.hole')"),
    ],
)
def test_wrong_lists_of_fields_are_refused(cli, card, tmp_path, area, message):
    result = cli(*card(A_ROW, area))
    assert (result.code, list(tmp_path.glob("x.*"))) == (5, [])
    assert message in result.err


def test_a_frame_around_words_is_refused_with_a_picture(cli, card, tmp_path):
    result = cli(*card(A_ROW, {"id": "B.hole", "rect": [0.2, 0.66, 0.3, 0.2]}))
    assert (result.code, [path.name for path in tmp_path.glob("x.*")]) == (5, ["x.found.png"])
    assert "card.pdf: on the sheet card, area B.hole has the wrong number of boxes: 0 found, 3 needed" in result.err
