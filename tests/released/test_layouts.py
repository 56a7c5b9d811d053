"""Printed sheets rely on all that is checked here. To move a field or a landmark, add a layout version."""

import json
import zlib
from pathlib import Path

import numpy as np
import pypdfium2
import pytest

from scorer._games import registry
from scorer._games.split_fit import offers
from scorer._io import options
from scorer._locate.printed.locator import locate
from scorer._model import codes
from scorer._model.page import Dots
from scorer._model.photo import Photo
from scorer._print import pdf

FOLDER = Path(__file__).parent
ISLE = options.game("kingdom", None, FOLDER / "1" / "isle.edition.json")
LARGEST = options.game("kingdom", None, FOLDER / "1" / "largest.edition.json")
OTHER_OFFERS = registry.find("split-fit")(offers.parse("B:IO A:LT B:IS A:LO B:ST A:IL B:OT LS"))
GAMES = {game.name: game() for game in registry.GAMES} | {"largest": LARGEST}


@pytest.mark.parametrize(
    ("name", "version", "fields", "landmarks"),
    [
        ("split-fit", 1, 0x9E3D85D1, 311364.800),
        ("kingdom", 1, 0xE94AC773, 1343860.274),
        ("shapes", 1, 0x0FA50ECB, 69846.250),
        ("largest", 1, 0x968F9A36, 2249360.406),
        ("split-fit", 2, 0x5F8BC06F, 299894.800),
        ("kingdom", 2, 0xC80D021F, 2045168.565),
        ("shapes", 2, 0x5CA56B68, 101191.800),
        ("largest", 2, 0x050FB538, 3477953.338),
    ],
)
def test_the_geometry_never_changes(name, version, fields, landmarks):
    game = GAMES[name]
    pages = [game.kit.sheet(sheet, game.setup, version) for sheet in game.sheets]
    assert zlib.crc32(json.dumps([pdf.describe_page(page, "a4") for page in pages]).encode()) == fields
    points = [shape.centres if isinstance(shape, Dots) else shape.points for page in pages for shape in page.landmarks]
    assert np.vstack(points).sum() == pytest.approx(landmarks, abs=0.01)


@pytest.mark.parametrize(
    ("file", "game", "match", "run"),
    [
        *((name, GAMES[name], None, None) for name in ("split-fit", "kingdom", "shapes")),
        ("kingdom-isle", ISLE, None, None),
        ("split-fit-offers-numbered", OTHER_OFFERS, 2, "8D27F"),
        ("shapes-numbered", GAMES["shapes"], 2, "F24C0"),
    ],
)
def test_the_sheets_of_version_2_are_known_and_match_their_template(file, game, match, run):
    with pypdfium2.PdfDocument(FOLDER / "2" / f"{file}.pdf") as document:
        for index, sheet in enumerate(game.sheets, len(document) - len(game.sheets)):
            picture = document[index].render(scale=1.5, grayscale=True).to_numpy().squeeze().copy()
            (located,) = locate(Photo(file, picture, picture.copy), {"edition": ISLE.setup} if game is ISLE else {})
            label = located.label
            assert (label.game, label.sheet, label.match) == (game.name, sheet, match)
            assert (label.run and codes.run_name(label.run)) == run
            assert game.kit.tag(label.setup) == game.kit.tag(game.setup)
            assert located.support[[place.kind != "text" for place in located.template.places]].min() > 0.4


def test_a_layout_file_keeps_its_form():
    then = json.loads((FOLDER / "2" / "shapes-numbered.layout.json").read_text())
    del then["pages"][3]  # the rules of match 2
    assert pdf.describe_kit(GAMES["shapes"], "letter", 2) == then
