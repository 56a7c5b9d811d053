"""Cards from game files, from the print to the standings."""

import csv
import json
from itertools import combinations, pairwise

import numpy as np
import pytest

import scorer
from calibration.simulate.paper import pick_pen
from scorer._games import registry, shipped
from scorer._io import options
from scorer._referee.opening import open_book
from tests.cards import CROQUET, card, column, game
from tests.helpers import save

FIELDS = (
    column("A", "3 2 4 1", hedge_1="x", strokes=10, total=12)
    | column("B", "2 2 2 5", strokes=11, total=11)
    | column("C", "6 7 3 4", gift=12, strokes=20, total=8)
)
TOTALS = {"A": 12, "B": 11, "C": 8}


@pytest.fixture
def file(tmp_path):
    (tmp_path / "croquet.toml").write_text(CROQUET)
    return tmp_path / "croquet.toml"


@pytest.fixture(scope="module")
def photo(tmp_path_factory):
    return save(tmp_path_factory.mktemp("card") / "card.png", card(game(), FIELDS))


def overlap(one, other):
    return all(one[i] + one[i + 2] > other[i] + 0.01 and other[i] + other[i + 2] > one[i] + 0.01 for i in (0, 1))


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("name", [*shipped.NAMES, "crowded"])
def test_every_field_has_a_box_of_its_own_that_is_wide_enough(cli, tmp_path, file, name, paper):
    file.write_text(CROQUET.replace("count = 4", "count = 40").replace("count = 2", "count = 9"))
    name = file if name == "crowded" else name
    assert cli("sheets", name, "-o", tmp_path / "k.pdf", "--paper", paper, "--layout", tmp_path / "l.json").code == 0
    (page,) = (page for page in json.loads((tmp_path / "l.json").read_text())["pages"] if page["sheet"])
    rules, rects = options.game(name), {field["id"]: field["rect_mm"] for field in page["fields"]}
    assert (page["sheet"], sorted(rects)) == ("card", sorted(rules.fields))
    assert not any(overlap(*pair) for pair in combinations([*rects.values(), *page["marks_mm"]], 2))
    for field in (field for field in page["fields"] if field["kind"] == "number"):
        boxes = rules.setup.fields.get(field["id"].split(".")[1])
        assert field["rect_mm"][2] >= 4 + 4 * len(str(max(boxes.allowed) if boxes and boxes.allowed else 999))


def test_the_card_never_replaces_its_file(cli, file):
    assert (cli("sheets", file, "-o", file).code, file.read_text()) == (2, CROQUET)


def test_a_card_is_scored_by_its_file(cli, photo, file, tmp_path):
    outputs = "--report", tmp_path / "r.html", "--image", tmp_path / "r.png"
    result = cli("score", photo, "--game", file, "--json", "--names", "Ada,Ben,Cy", *outputs)
    assert (result.code, result.json["fields"], result.json["verdict"]["totals"]) == (0, FIELDS, TOTALS)
    assert "1. <bdi>Cy</bdi>" in (tmp_path / "r.html").read_text()


def test_a_card_of_another_file_is_refused(cli, photo, file):
    file.write_text(CROQUET.replace("2 * sum", "3 * sum"))
    for result in (cli("score", photo), cli("score", photo, "--game", file)):
        assert (result.code, "card.png" in result.err, "--game FILE.toml" in result.err) == (5, True, True)


def test_a_shipped_card_needs_no_file_and_no_other_file_scores_it(tmp_path, file):
    fields = {f"{player}.round.{n}": str(n * place) for place, player in enumerate("ABCDEFGH", 1) for n in (1, 2, 3)}
    fields |= {f"{player}.total": str(6 * place) for place, player in enumerate("ABCDEFGH", 1)}
    path = save(tmp_path / "pad.png", np.rot90(card(registry.find("rounds")(), fields, paper="letter")))
    assert list(scorer.score(path).verdict.ranking) == list("HGFEDCBA")
    file.write_text(CROQUET.replace('"croquet"', '"rounds"'))
    with pytest.raises(scorer.InputError, match="another game file"):
        scorer.score(path, games=file)


@pytest.fixture
def pad_with_triangles(tmp_path):
    marked = ["A.round.2", "B.round.1", "B.round.4"]

    def triangles(page, rects):
        pen = pick_pen(page.rng, "ballpoint")
        for x, y, w, h in map(rects.get, marked):
            corners = np.array([[0, -3.5], [3.8, 3], [-3.8, 3], [0, -3.5]]) + page.rng.normal(0, 0.15, (4, 2))
            page.stroke([np.linspace(a, b, 9) + np.array([x + w / 2, y + h / 2]) for a, b in pairwise(corners)], pen)

    fields = {f"{p}.round.{n}": "2" for p in "AB" for n in range(1, 5) if f"{p}.round.{n}" not in marked}
    return save(tmp_path / "pad.png", card(registry.find("rounds")(), fields, more=triangles)), fields, marked


def test_a_card_that_took_too_many_questions_stays_doubtful_until_it_is_waived(cli, pad_with_triangles, monkeypatch):
    monkeypatch.setattr("scorer._infer.doubt.MOST_QUESTIONS", 0)
    path, *_ = pad_with_triangles
    ((asked, (as_read, *_)),) = cli("score", path, "--json").json["unsure"].items()
    answered = cli("score", path, "--json", "--fix", f"{asked}={as_read}")
    assert (answered.code, answered.json["unsure"], answered.json["verdict"]["winner"]) == (4, {}, None)
    assert cli("score", path, "--fix", f"{asked}={as_read}", "--waive", "doubtful-sheets").code == 0


@pytest.mark.parametrize("meaning", ["-1", "250"])
def test_a_mark_of_the_players_own_is_one_question(cli, tmp_path, pad_with_triangles, meaning):
    path, fields, marked = pad_with_triangles
    first = cli("score", path, "--json")
    (asked,) = first.json["unsure"]
    (tmp_path / "match.json").write_text(first.out)
    for source in (path, tmp_path / "match.json"):
        answered = cli("score", source, "--json", "--fix", f"{asked}={meaning}")
        assert (answered.code, answered.json["fields"]) == (0, fields | dict.fromkeys(marked, meaning))


def test_a_club_night_ranks_all_players_and_the_book_keeps_the_file(cli, tmp_path, file):
    tie = column("A", "3 2 4 2", total=11) | column("B", "2 2 2 5", total=11) | column("C", "6 7 3 4", total=20)
    first, second = (
        save(tmp_path / f"{n}.png", card(game(), fields, seed=n, matches=n)) for n, fields in ((1, FIELDS), (2, tie))
    )
    (players := tmp_path / "players.csv").write_text("match,A,B,C,D\n1,Ada,Ben,Cy,\n2,Ada,Ben,Cy,Di\n")
    book = "--book", tmp_path / "club.book", "--players", players
    assert cli("batch", first, "--game", file, *book).code == 0
    file.unlink()
    assert cli("batch", second, *book).code == 0
    result = cli("batch", *book, "--json", "--csv", tmp_path / "night.csv")
    rows = [(row["name"], row["won"], row["tied"], row["lost"], row["points"]) for row in result.json["standings"]]
    assert rows == [("Cy", 1, 0, 1, 28), ("Ben", 0, 1, 1, 22), ("Ada", 0, 1, 1, 23)]
    row = next(csv.DictReader((tmp_path / "night.csv").read_text().splitlines()))
    assert (row["C"], row["total C"], row["winner"]) == ("Cy", "8", "C")
    assert "Standings: Garden croquet" in cli("standings", *book[:2]).out

    opened = open_book(tmp_path / "club.book")
    with opened.transaction(writing=True) as db:  # as after a change of networks, with the file deleted
        db.execute("UPDATE files SET scan = NULL")
        db.execute("DELETE FROM uses WHERE owner = 'game files'")
    fixed = cli("batch", *book[:2], "--json", "--fix", "1:C.gift=1")
    assert fixed.json["matches"][0]["match"]["verdict"]["totals"] == TOTALS | {"C": 19}


@pytest.mark.parametrize("fields", [{}, column("B", "1 2 3 4")])
def test_a_card_that_is_mostly_unused_is_read(tmp_path, file, fields):
    match = scorer.score(save(tmp_path / "card.png", card(game(), fields)), games=file)
    assert (match.fields, match.unsure) == (fields, {})
