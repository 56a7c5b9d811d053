import io
import json
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, pairwise

import pypdfium2
import pytest
from reportlab.pdfgen.canvas import Canvas

import scorer
from scorer._games import registry
from scorer._games.kingdom import edition_file, layout_example
from scorer._games.kingdom.house import HOUSE
from scorer._games.split_fit import layout_rules
from scorer._model.page import FIDUCIAL_MM, PAPERS, Prose, lightness
from scorer._model.words import LANGUAGES, speaking
from scorer._print import links, pdf
from scorer._print.shapes import draw_shapes
from tests.helpers import GAMES, HOUSE_OFFERS, board, fouls, notes, verdict

PPM = 3
LINK = "https://example.org/scorer/"
LONGEST_LINK = (LINK + "Thursday_club/" * 9)[: links.LONGEST]
INKJET_MARGIN_MM = 12.7
WIDEST_CITY = {"cost": {"grain": 9, "wood": 9, "stone": 9}, "shields": [1, 2, 3, 4, 9], "stars": [9] * 6}


def edition(row_lines, fortresses, cities, side=7, name="Isle"):
    """The content of an edition file whose lines are all as wide as they can be."""
    extra = row_lines - 7
    rows = dict.fromkeys(HOUSE.rows._fields, 20) | {"grain": 20 + 20 * min(extra, 3), "wood": 20 + 20 * (extra > 3)}
    forts = {"count": fortresses, "built_shields": 9, "shields": [3, 3, 9]}
    return {
        "name": name,
        "map": ["C" * side] * side,
        "rows": rows,
        "fortresses": forts,
        "cities": [WIDEST_CITY] * cities,
    }


def pictures(kit):
    with pypdfium2.PdfDocument(kit) as document:
        return [page.render(scale=PPM * 25.4 / 72, grayscale=True).to_numpy().squeeze().copy() for page in document]


def texts(kit):
    with pypdfium2.PdfDocument(kit) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def pixels(picture, rect, margin=0.0):
    x, y, w, h = rect
    left, top, right, bottom = (round(v * PPM) for v in (x - margin, y - margin, x + w + margin, y + h + margin))
    return picture[top:bottom, left:right]


def check_fit(game, paper, matches=None, link=None):
    """All print is inside the margins, fiducials have clear paper round them, and fields have room."""
    width, height = PAPERS[paper]
    for picture, page in zip(
        pictures(pdf.draw_kit(game, paper, matches, link)), pdf.describe_kit(game, paper)["pages"]
    ):
        inside = pixels(picture, (0, 0, width, height), -INKJET_MARGIN_MM)
        assert (picture < 255).sum() == (inside < 255).sum() > 0
        for mark in page["marks_mm"]:
            assert (pixels(picture, mark, 2) < 255).sum() == (pixels(picture, mark, 0.5) < 255).sum()
        areas = page["marks_mm"] + [field["rect_mm"] for field in page["fields"] if field["kind"] != "edge"]
        assert all(min(rect[2:]) >= 7 for rect in areas)
        for a, b in combinations(areas, 2):
            assert any(min(a[i] + a[i + 2], b[i] + b[i + 2]) - max(a[i], b[i]) < 0.01 for i in (0, 1)), (a, b)
        for x, y, w, h in (field["rect_mm"] for field in page["fields"] if field["kind"] not in ("edge", "text")):
            lower_half = (x + 1, y + h / 2 + 0.5, w - 2, h / 2 - 1.5)
            assert pixels(picture, lower_half).min() == 255


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("game", GAMES)
def test_a_kit_is_vector_and_its_layout_has_every_field(cli, tmp_path, game, paper):
    outputs = "-o", tmp_path / "kit.pdf", "--layout", tmp_path / "kit.json"
    assert cli("sheets", game, "--paper", paper, *outputs).code == 0
    pages = json.loads((tmp_path / "kit.json").read_text())["pages"]
    with pypdfium2.PdfDocument(tmp_path / "kit.pdf") as document:
        assert len(document) == len(pages)
        for page, layout in zip(document, pages):
            assert [side * 25.4 / 72 for side in page.get_size()] == pytest.approx(layout["size_mm"], abs=0.1)
            assert not list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
            assert layout["size_mm"] == {"a4": [210, 297], "letter": [215.9, 279.4]}[paper] and "match" not in layout
            assert [mark[2:] for mark in layout["marks_mm"]] == [[FIDUCIAL_MM] * 2] * (6 if layout["sheet"] else 0)
    placed = {field["id"]: (field["kind"], page["sheet"]) for page in pages for field in page["fields"]}
    assert placed == {f.id: (f.kind, f.sheet) for f in registry.find(game)().fields.values()}


@pytest.mark.parametrize(
    ("language", "paper", "matches", "link"),
    [("en", "a4", 1, None), ("en", "letter", None, LONGEST_LINK), ("de", "a4", None, None), ("es", "letter", 1, LINK)],
)
@pytest.mark.parametrize("game", GAMES)
def test_a_kit_fits_an_inkjet(game, language, paper, matches, link):
    with speaking(language):
        check_fit(registry.find(game)(), paper, matches, link)


@pytest.mark.parametrize(
    "content",
    [edition(11, 6, 5, side=9, name="W" * 40), edition(7, 9, 8), edition(11, 0, 0, side=2), edition(11, 9, 1)],
    ids=["largest", "most cities", "only rows", "lowest rows"],
)
def test_the_extreme_editions_fit(content):
    check_fit(registry.find("kingdom")(edition_file.parse(content)), "letter", 1)


@pytest.mark.parametrize("game", GAMES)
def test_a_blank_kit_reads_as_unfinished(tmp_path, game):
    """Nor do the pictures on its rules page pass for a board."""
    (tmp_path / "kit.pdf").write_bytes(scorer.sheets(game, paper="letter"))
    match = scorer.score(tmp_path / "kit.pdf")
    assert (match.game, match.fields, match.unsure, match.skipped) == (game, {}, {}, [])
    assert [finding.code for finding in match.verdict.findings] == ["unfinished"]


@pytest.mark.parametrize(
    ("game", "rules", "every_page"),
    [
        ("split-fit", ["20–30 minutes"], ["KitFlow Studio", "not affiliated", "house offers"]),
        ("kingdom", [], ["posted for playtesting", "House edition"]),
        ("shapes", ["10–15 minutes"], ["Cut and choose shapes: rules and printable materials"]),
    ],
)
def test_a_kit_says_what_is_ours_and_how_to_get_it_scored(game, rules, every_page):
    first, *others = texts(scorer.sheets(game))
    assert all(words in first for words in [*rules, "House rule:", "Worked example"])
    for page in [first, *others[-len(registry.find(game).sheets) :]]:
        assert all(words in page for words in [*every_page, "scorer score photo.jpg"])
    assert "The goal" in first and "What a foul costs" in " ".join([first, *others])


def test_only_the_houses_offers_and_map_are_labelled_as_the_houses(tmp_path):
    (tmp_path / "isle.json").write_text(json.dumps(edition(7, 3, 1)))
    assert "House offers" in texts(scorer.sheets("split-fit"))[1]
    assert "House offers" not in texts(scorer.sheets("split-fit", offers="IO " * 8))[1]
    assert "House map" in texts(scorer.sheets("kingdom"))[2]
    assert "House map" not in texts(scorer.sheets("kingdom", edition=tmp_path / "isle.json"))[2]


def test_the_worked_board_is_legal_and_rightly_counted():
    result = verdict("split-fit", board("A.g1", " ".join(layout_rules.EXAMPLE)), offers=HOUSE_OFFERS)
    assert fouls(result) == []
    assert f"Points in this game {result.totals['A']}" in texts(scorer.sheets("split-fit"))[0]


def example_reading(turns):
    """The kingdom's worked example after these turns."""
    fields = board("map", " ".join(turns[-1].owners))
    for (r, c), (_, across) in (sorted(step) for turn in turns for step in pairwise(turn.cut)):
        fields[f"cut.{'AB'[r]}{c}-{'AB'[r]}{c + 1}" if c == across else f"cut.A{across}-B{across}"] = "line"
    for player, rows in turns[-1].sheets.items():
        for row, marks in rows.items():
            for i, mark in enumerate(marks, 1):
                fields[f"{player}.{row}" + f".{i}" * ("built" not in row)] = {"x": "x", "#": "spent"}[mark]
    return fields


def test_the_kingdoms_example_is_legal_turn_by_turn_and_rightly_counted():
    small = layout_example.SMALL
    keys = {"edition": small._replace(rows=HOUSE.rows).content()}
    first, last = (example_reading(layout_example.TURNS[:turns]) for turns in (1, 2))
    assert [finding.code for finding in verdict("kingdom", first, **keys).findings] == ["unfinished"]
    result = verdict("kingdom", last, since={"format": 1, "game": "kingdom", "fields": first, **keys}, **keys)
    assert (fouls(result), notes(result), result.totals) == ([], [], {"A": 3, "B": 5})
    assert all(f"{total} points" in texts(scorer.sheets("kingdom"))[1] for total in result.totals.values())


@pytest.mark.parametrize("language", LANGUAGES[1:])
@pytest.mark.parametrize("game", GAMES)
def test_a_translated_kit_has_no_english_and_the_same_template(game, language):
    english = pdf.pages(registry.find(game)())
    with speaking(language):
        translated = pdf.pages(registry.find(game)())
    assert [(page.places, page.landmarks) for page in translated] == [(page.places, page.landmarks) for page in english]
    words = set(" ".join(texts(scorer.sheets(game, language=language, matches=1, link=LINK))).lower().split())
    assert words.isdisjoint({"the", "your", "of", "is", "to", "match", "points", "round", "date", "house", "grain"})


def test_numbered_sheets_are_kept_in_every_language(cli, tmp_path):
    arguments = "sheets", "shapes", "--language", "de", "-o", tmp_path / "kit.pdf"
    assert [cli(*arguments, *more).code for more in ((), ("--matches", 2), ())] == [0, 0, 2]
    assert "Partie 2" in texts(tmp_path / "kit.pdf")[-1]


def test_the_kingdoms_rules_and_example_come_once_in_a_run():
    pages = pdf.describe_kit(registry.find("kingdom")(), "a4", 2)["pages"]
    assert [page["sheet"] for page in pages] == [None, None, *["map", "A", "B"] * 2]


def test_prose_prints_in_any_script():
    canvas = Canvas(file := io.BytesIO())
    draw_shapes(canvas, [Prose((10, 100, 100, 30), ["<b>Ελλάδα 王国</b> &lt;の島&gt; 🏰"])])
    canvas.save()
    assert texts(file.getvalue()) == ["Ελλάδα 王国 <の島> …"]


@pytest.mark.parametrize("game", GAMES)
def test_the_lines_of_fields_stay_dark_without_colour(game):
    for page in pdf.pages(registry.find(game)()):
        bold = [shape.stroke for shape in page.landmarks if getattr(shape, "width", 0) >= 0.3 and shape.stroke]
        assert all(lightness(colour) < 0.45 for colour in bold)


def test_a_run_has_the_rules_once_and_each_number_in_print_and_in_the_layout(cli, tmp_path):
    outputs = "-o", tmp_path / "kits.pdf", "--layout", tmp_path / "kits.json"
    assert cli("sheets", "shapes", "--matches", 3, *outputs).code == 0
    pages = json.loads((tmp_path / "kits.json").read_text())["pages"]
    assert [(page["match"], page["sheet"]) for page in pages] == [
        (n, s) for n in (1, 2, 3) for s in (None, None, "record")[n > 1 :]
    ]
    for page, text in zip(pages, texts(tmp_path / "kits.pdf"), strict=True):
        assert f"Match {page['match']} print run" in text


@pytest.mark.parametrize("matches", ["0", "-1", "1001", "three"])
def test_a_run_past_the_limit_is_refused(cli, tmp_path, matches):
    result = cli("sheets", "shapes", "--matches", matches, "-o", tmp_path / "kits.pdf")
    assert result.code == 2 and ("--matches" if matches.isalpha() else matches) in result.err
    assert not list(tmp_path.iterdir())


def test_a_plain_kit_is_the_same_every_time_and_in_every_thread():
    with ThreadPoolExecutor(4) as executor:
        assert len(set(executor.map(scorer.sheets, ["shapes"] * 4))) == 1


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        *(
            (name, name)
            for name in ("Ελλάδα", "Остров", "Zażółć gęślą", "王国の島", "简体中文", "繁體中文", "한국", "<b>&")
        ),
        ("Zoe\u0308\nIsle", "Zoë Isle"),
        ("Isle 🏰", "Isle …"),
    ],
)
def test_an_editions_name_prints_in_its_script(tmp_path, name, printed):
    (tmp_path / "isle.json").write_text(json.dumps(edition(7, 0, 0, side=2, name=name)))
    assert f"{printed} edition" in texts(scorer.sheets("kingdom", edition=tmp_path / "isle.json"))[-1]
