"""Game files of format 1, and the cards, match files, kits and books that were made with them."""

import json
import shutil
import zlib
from pathlib import Path

import numpy as np
import pytest

import scorer
from scorer._io import options
from scorer._io.kitfile import load_kit
from scorer._io.sources import Source
from scorer._print import pdf

FOLDER = Path(__file__).parent / "4"
FILE = FOLDER / "croquet.toml"
TOTALS = {"A": 12, "B": 11, "C": 8}


@pytest.mark.parametrize(
    ("name", "fields", "landmarks"),
    [
        ("yatzy", 0x71C110EB, 13769.000),
        ("mini-golf", 0x857A70FA, 14673.000),
        ("rounds", 0x1E983F5A, 11751.000),
        (FILE, 0x7BBBEED4, 16390.000),
    ],
)
def test_a_cards_geometry_never_changes(name, fields, landmarks):
    game = options.game(name)
    page = game.kit.sheet("card", game.setup, 2)
    assert zlib.crc32(json.dumps(pdf.describe_page(page, "a4")).encode()) == fields
    assert np.vstack([shape.points for shape in page.landmarks]).sum() == pytest.approx(landmarks, abs=0.01)


@pytest.mark.parametrize("name", ["yatzy", "mini-golf", "rounds", "croquet"])
def test_a_printed_card_is_known_and_blank(name):
    match = scorer.score(FOLDER / f"{name}.pdf", games=FILE if name == "croquet" else None)
    assert (match.game, match.fields, match.unsure, match.verdict.winner) == (name, {}, {}, None)


def test_a_photo_is_scored_by_its_game_file_and_its_match_file_without():
    stored = json.loads((FOLDER / "croquet.match.json").read_text())
    assert scorer.score(FOLDER / "croquet.jpg", games=FILE).fields == stored["fields"]
    verdict = scorer.score(FOLDER / "croquet.match.json").verdict
    assert (verdict.totals, verdict.ranking) == (TOTALS, stored["verdict"]["ranking"])


def test_a_kit_keeps_its_game_file():
    kit = load_kit(Source(str(FOLDER / "croquet.kit")))
    assert kit.game.setup == options.game(FILE).setup
    assert {"A.hoop.1", "B.hedge.2", "B.total"} < {place.id for place in kit.pages[0].places}


def test_a_book_keeps_its_game_file_and_its_match_can_be_corrected(cli, tmp_path):
    book = shutil.copy(FOLDER / "cards.book", tmp_path)
    (entry,) = cli("batch", "--book", book, "--json", "--fix", "croquet:C.gift=1").json["matches"]
    assert entry["match"]["verdict"]["totals"] == TOTALS | {"C": 19}
