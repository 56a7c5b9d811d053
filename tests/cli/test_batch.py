import csv
import json
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest

from calibration.paths import ROOT
from calibration.play.deal import deal
from calibration.simulate.filling import Players
from calibration.simulate.kits import sheets_of
from calibration.simulate.paper import Paper
from scorer import _pipeline
from scorer._games import registry
from scorer._io import options
from scorer._print import pdf
from scorer._referee.book import Book
from tests.helpers import HOUSE_OFFERS, save, scans, stored

PPM = 4
RELEASED = ROOT / "tests" / "released"


def numbered_scan(game, number, seed):
    """The sheets of the last kit of a new print run, filled in."""
    rng, rules = np.random.default_rng(seed), registry.find(game)()
    fields, players = deal(game, rng).fields, Players("drawn", rng, "ballpoint", False)
    for blank in sheets_of(pdf.draw_kit(rules, "a4", number), rules, "a4", PPM).values():
        page = Paper(blank.picture / np.float32(255), PPM, rng)
        players.fill(page, blank.places, fields)
        yield np.uint8(page.picture[:, :, 0].clip(0, 1) * 235)


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    """Match 3 in two photos, one of which shows match 2 as well."""
    folder = tmp_path_factory.mktemp("photos")
    a, b = numbered_scan("split-fit", 3, 1)
    save(folder / "IMG_1.png", np.hstack([a, *numbered_scan("shapes", 2, 2)]))
    save(folder / "IMG_2.png", b)
    return folder


@pytest.fixture
def night(photos, tmp_path):
    return shutil.copytree(photos, tmp_path / "night")


def write_match(folder, name, **keys):
    folder.mkdir(exist_ok=True)
    (folder / f"{name}.json").write_text(json.dumps(stored("shapes") | {"remarks": [name]} | keys))


def test_an_evening_with_all_its_outputs(cli, night):
    (night / "broken.jpg").write_bytes(b"\xff\xd8\xff")
    (night / "players.csv").write_text("match;A;B\n3;=1+1;<b>Zoë</b>\n2;Ada;Bo\n9;Cy;Di", encoding="utf-8")
    flags = ["--players", night / "players.csv", "--csv", night / "r.csv", "--report", night / "r.html"]
    flags += ["--book", night / "club.book"]
    result = cli("batch", night, "--json", *flags)
    assert result.code == 4
    matches = result.json["matches"]
    assert [(m["name"], m["files"]) for m in matches] == [("2", ["IMG_1.png"]), ("3", ["IMG_1.png", "IMG_2.png"])]
    assert [one["file"] for one in result.json["unplaced"]] == ["broken.jpg"]
    assert "Read 3 of 3 files" in result.err and "match '9'" in result.err
    with open(night / "r.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    verdict = matches[1]["match"]["verdict"]
    totals = map(str, verdict["deciding"].values())
    assert rows[2] == ["3", "split-fit", "'=1+1", "<b>Zoë</b>", *totals, verdict["winner"], verdict["status"]]
    report = (night / "r.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;Zoë" in report and "<b>Zoë" not in report and report.count("data:image/jpeg") >= 3
    ids = re.findall(r' id="([^"]+)"', report)
    assert len(ids) == len(set(ids)) and set(re.findall(r'href="#([^"]+)"', report)) <= set(ids)
    assert cli("batch", night, "--json", *flags).out == result.out  # its own files are not taken for photos
    assert cli("standings", "--book", night / "club.book", "--json").json["standings"] == result.json["standings"]


def test_an_answer_reads_no_photo_and_judges_one_match(cli, night, tmp_path, monkeypatch):
    book = ["--book", tmp_path / "book", "--json"]
    before = cli("batch", night, *book).json["matches"]
    ruled, rule = [], _pipeline.rule
    monkeypatch.setattr(_pipeline, "scan", None)
    monkeypatch.setattr(
        _pipeline, "rule", lambda *given: ruled.append(given[0][0].views[0].label.match) or rule(*given)
    )
    after = cli("batch", night, *book, "--fix", "3:a.G1.c4=9").json["matches"]
    assert (after[0], after[1]["match"]["fields"]["A.g1.C4"], set(ruled)) == (before[0], "9", {3})
    assert cli("batch", night, *book).json["matches"] == after


def test_questions_are_listed_with_answers_that_work(cli, tmp_path):
    write_match(tmp_path, "table 1", unsure={"A.circle": [stored("shapes")["fields"]["A.circle"], "7"]})
    write_match(tmp_path, "table 2", doubt="The sheets look odd.")
    asked = cli("batch", tmp_path)
    assert asked.code == 4 and asked.out.count("It needs a look.") == 2
    answers = [re.search(f'({flag}) "(.*?)"', asked.out).groups() for flag in ("--fix", "--waive")]
    assert cli("batch", tmp_path, *answers[0], *answers[1]).code == 0


@pytest.mark.parametrize("fix", ["A.circle=1", "7:A.circle=1", "a:A.nothing=1", "a:A.circle=x", "a:A.circle"])
def test_a_wrong_answer_is_a_wrong_use(cli, tmp_path, fix):
    write_match(tmp_path, "a")
    result = cli("batch", tmp_path, "--fix", fix)
    assert (result.code, result.out) == (2, "")


def test_fouls_set_the_exit_code_and_may_forfeit(cli, tmp_path):
    write_match(tmp_path, "clean")
    write_match(tmp_path, "foul", fields=stored("shapes")["fields"] | {"A.circle": "9"})
    counted, forfeited = (cli("batch", tmp_path, "--json", "--fouls", how) for how in ("count", "forfeit"))
    assert (counted.code, forfeited.code) == (3, 3)
    assert [r.json["matches"][1]["match"]["verdict"]["winner"] for r in (counted, forfeited)] == ["A", "B"]


def test_a_waiver_in_the_book_is_for_the_fouls_that_it_was_given_for(cli, tmp_path):
    write_match(tmp_path, "a", fields=stored("shapes")["fields"] | {"A.circle": "9"})
    steps = [["--waive", "a:all"], [], ["--fix", "a:B.circle=9"], ["--fix", "a:A.circle=8"]]
    results = [cli("batch", tmp_path, "--book", tmp_path / "book", *step) for step in steps]
    assert [result.code for result in results] == [0, 0, 3, 3]


def test_nothing_to_score(cli, tmp_path):
    (tmp_path / "other.json").write_text("{}")
    result = cli("batch", tmp_path, tmp_path / "missing.jpg", "--json", "--csv", tmp_path / "r.csv")
    assert (result.code, result.json["matches"], len(result.json["unplaced"])) == (5, [], 2)
    assert "missing.jpg: No such file" in result.err
    assert not (tmp_path / "r.csv").exists()


def test_offers_are_only_for_sheets_that_do_not_show_their_own(cli, night):
    other = " ".join(HOUSE_OFFERS.split()[2:] + HOUSE_OFFERS.split()[:2])
    matches = cli("batch", night, "--json", "--offers", other).json["matches"]
    assert [match["match"]["offers"] for match in matches] == [None, HOUSE_OFFERS]


def test_an_edition_is_only_for_the_sheets_that_were_printed_from_it(cli, tmp_path):
    edition = RELEASED / "1" / "isle.edition.json"
    for name, setup in (("house", None), ("own", options.setups(edition=edition)["edition"])):
        save(tmp_path / f"{name}.png", np.hstack([page for page, _ in scans("kingdom", {}, setup, ppm=PPM).values()]))
    matches = cli("batch", tmp_path, "--json", "--edition", edition).json["matches"]
    house, own = (match["match"]["edition"] for match in matches)
    assert own == registry.OPTIONS["edition"].dump(setup) != house


def test_series_run_over_evenings(cli, tmp_path):
    for evening in ("may", "june"):
        write_match(tmp_path / evening, "1", remarks=[evening], names={"A": "Ada", "B": "Bo"})
        assert cli("batch", tmp_path / evening, "--book", tmp_path / "book", "--evening", evening).code == 0
    result = cli("standings", "--book", tmp_path / "book")
    assert re.search(r"Ada +2 +2 +0 +0", result.out) and re.search(r"Ada 2, Bo 0 +Ada wins", result.out)


def test_last_weeks_players_keep_their_match(cli, tmp_path):
    night, players = tmp_path / "night", tmp_path / "players.csv"
    night.mkdir()
    for evening, row in (("may", "1,Ada,Bo"), ("june", "1,Cy,Di")):
        write_match(night / evening, "1", remarks=[evening])
        players.write_text(f"match,A,B\n{row}")
        result = cli("batch", night, "--book", tmp_path / "book", "--players", players, "--json")
    assert [match["match"]["names"] for match in result.json["matches"]] == [{"A": "Ada", "B": "Bo"}, {}]
    assert "1-2" in result.err


def test_no_file_is_overwritten_or_made_by_mistake(cli, night, tmp_path):
    photo = (night / "IMG_1.png").read_bytes()
    assert [cli("batch", night, flag, night / "IMG_1.png").code for flag in ("--csv", "--report", "--book")] == [
        2,
        2,
        5,
    ]
    assert (night / "IMG_1.png").read_bytes() == photo
    assert cli("standings", "--book", tmp_path / "typo").code == 5
    assert not (tmp_path / "typo").exists()


def test_a_row_that_fits_two_matches_gives_a_warning(cli, tmp_path):
    for folder in ("one", "other"):
        write_match(tmp_path / folder, "1", remarks=[folder])
    (tmp_path / "players.csv").write_text("match,A,B\n1,Ada,Bo")
    result = cli("batch", tmp_path / "one", tmp_path / "other", "--players", tmp_path / "players.csv")
    assert "write 1-2 in the players file" in result.err


def test_the_same_command_runs_twice_whatever_the_name_of_its_table(cli, tmp_path):
    write_match(tmp_path, "1")
    assert [cli("batch", tmp_path / "1.json", "--csv", tmp_path / "results.txt").code for _ in range(2)] == [0, 0]


def test_a_layout_replaces_a_layout_and_no_match_or_edition_file(cli, tmp_path):
    write_match(tmp_path, "match")
    (tmp_path / "edition.json").write_text(cli("edition").out)
    names = ("match.json", "edition.json", "layout.json", "layout.json")
    codes = [cli("sheets", "shapes", "-o", tmp_path / "kit.pdf", "--layout", tmp_path / name).code for name in names]
    assert codes == [2, 2, 0, 0]


def test_standings_follow_the_totals_that_decide_and_leave_out_half_a_match(cli, tmp_path):
    half = {field: value for field, value in stored("split-fit")["fields"].items() if ".g1." in field}
    cheat = stored("shapes")["fields"] | {"B.circle": "9", "B.triangle": "9", "B.square": "9"}
    write_match(tmp_path / "night", "1", fields=cheat, names={"A": "Zoë", "B": "Bo"})
    write_match(tmp_path / "night", "2", game="split-fit", fields=half, names={"A": "Zoe", "B": "Bo"})
    result = cli("batch", tmp_path / "night", "--final", "--json", "--book", tmp_path / "book", "--csv", tmp_path / "r")
    assert [one["match"]["verdict"]["winner"] for one in result.json["matches"]] == ["A", "B"]
    assert [list(row.values()) for row in result.json["standings"]] == [["Zoë", 1, 1, 0, 0, 33], ["Bo", 1, 0, 0, 1, 13]]
    assert "1,shapes,Zoë,Bo,33,13,A,fouls" in (tmp_path / "r").read_text(encoding="utf-8")
    whole_book = cli("standings", "--book", tmp_path / "book")
    assert "Zoë and Zoe differ only by an accent" in result.err and "accent" in whole_book.err
    assert "Part of the match is missing" in whole_book.out and "Best of three" not in whole_book.out


def test_an_organiser_answers_names_and_deletes_without_the_photos(cli, night, tmp_path):
    book = ["--book", tmp_path / "book", "--json"]
    before = cli("batch", night, *book, "--evening", "Round 1").json
    write_match(tmp_path / "next", "3")
    cli("batch", tmp_path / "next", *book, "--evening", "Round 2")
    shutil.rmtree(night)
    assert [(one["name"], one["files"]) for one in cli("batch", *book).json["matches"]] == [("3", ["3.json"])]
    book += ["--evening", "round 1"]
    assert cli("batch", *book).json == before
    for names in (["Ada", "Bo"], ["Cy", "Di"]):
        (tmp_path / "p.csv").write_text("match,A,B\n3,{},{}".format(*names))
        match = cli("batch", *book, "--players", tmp_path / "p.csv", "--fix", "3:A.total.1=1").json["matches"][1][
            "match"
        ]
        assert (list(match["names"].values()), match["fields"]["A.total.1"]) == (names, "1")
    whole = cli("standings", *book[:3], "--csv", tmp_path / "table.csv").json
    assert [(one["name"], one["evening"]) for one in whole["waiting"]] == [("2", "Round 1"), ("3", "Round 2")]
    with open(tmp_path / "table.csv", newline="") as file:
        rows = [
            {"game": "split-fit"} | {key: str(n) for key, n in row.items()} for row in whole["by_game"]["split-fit"]
        ]
        assert list(csv.DictReader(file)) == rows and len(rows) == 2
    assert cli("batch", *book, "--delete", "3", "--delete", "9").code == 2
    assert len(cli("batch", *book).json["matches"]) == 2
    gone = cli("batch", *book, "--delete", "3", "--delete", "2")
    assert (gone.code, gone.json["matches"], cli("batch", "--json").code) == (0, [], 2)


def test_a_match_file_is_known_by_its_name(cli, tmp_path):
    def totals(*names):
        result = cli("batch", *(tmp_path / f"{name}.json" for name in names), "--book", tmp_path / "book", "--json")
        assert result.code in (0, 3)
        return {
            m["name"]: m["match"]["verdict"]["totals"]["A"]
            for m in cli("batch", "--book", tmp_path / "book", "--json").json["matches"]
        }

    for name in ("one", "copy"):
        write_match(tmp_path, name, remarks=[])
    assert totals("one") == {"one": 33}
    assert totals("copy", "one") == {"one": 33, "copy": 33}
    write_match(tmp_path, "one", fields=stored("shapes")["fields"] | {"A.circle": "0"})
    assert (after := totals("one")).keys() == {"one", "copy"} and after["one"] < 33


def test_the_same_batch_twice_at_once_counts_once(night, tmp_path):
    command = [sys.executable, "-m", "scorer", "batch", night, "--book", tmp_path / "book", "--json"]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) for _ in range(2)]
    one, other = (json.loads(run.communicate()[0])["matches"] for run in runs)
    assert one == other and sorted(result.name for result in Book(tmp_path / "book").results()) == ["2", "3"]
