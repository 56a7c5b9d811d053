"""What people say about a match, and what the book keeps of it."""

import json
import subprocess
import sys
from datetime import date

import pytest

import scorer
from scorer._model import words
from scorer._web import calls
from tests.helpers import HOUSE_OFFERS, sample_verdict, save, scans, stored
from tests.web.helpers import COVERED, FIELDS, Caller, new_referee, sample, sheet, totals

OTHER_OFFERS = HOUSE_OFFERS.replace("A:IO", "A:ST")


def never(source):
    raise AssertionError("a photo was decoded again")


def test_the_page_and_the_api_agree_on_whose_initials_are_whose(phone, tmp_path):
    fields = {field: value for field, value in stored("kingdom")["fields"].items() if not field.endswith("initials")}
    paths = [save(tmp_path / f"{name}.png", picture) for name, (picture, _) in scans("kingdom", fields).items()]
    for path in paths:
        phone.add(path.read_bytes(), name=path.name)
    before = phone.match_file()
    space = next(f for f in (*before["unsure"], *before["fields"]) if before["fields"].get(f) in ("A", "B"))
    for answer in "AB":
        phone("fix", fixes={space: answer})
        on_page, by_api = phone.match_file(), json.loads(scorer.score(paths, fix={space: answer}).to_json())
        assert on_page["fields"][space] == answer
        for key in ("fields", "unsure", "corrections", "verdict"):
            assert on_page[key] == by_api[key]


def test_undo_and_redo_say_what_they_do_and_do_nothing_else(phone):
    assert phone.add(sheet("A"), name="a.png")["undo"] == "Adding a.png"
    stale = phone("fix", fixes={COVERED[0]: ""})
    assert stale["undo"].startswith("A, game 1, row") and stale["undo"].endswith(": “blank”")
    for typed in ("A", "Ad", "Ada"):
        assert phone("name", player="B" if typed == "A" else "A", value=f"{typed}x")["undo"].startswith("Naming")
    assert "has just changed" in phone("undo", revision=stale["revision"])["refused"]
    assert phone.step("undo")["typed"]["name-A"] == ""
    phone.step("undo"), phone.step("undo")
    empty = phone.step("undo")
    assert (empty["ruling"], empty["undo"], empty["redo"]) == (None, None, "Adding a.png")
    phone.step("redo")
    assert totals(phone.step("redo")) == totals(stale)


def test_two_phones_keep_each_others_names_and_claims(phone):
    other = Caller(phone.referee, phone.match)
    phone("name", player="A", value="  Zoë ")
    phone.add(json.dumps(stored("shapes") | {"names": {"B": "Bo"}}).encode())
    other("claim", player="B", value="12"), phone("claim", player="A", value=" 7")
    assert [other.match_file()[key] for key in ("names", "claims")] == [{"A": "Zoë", "B": "Bo"}, {"A": 7, "B": 12}]
    assert other("claim", player="B", value="")["typed"]["claim-B"] == ""
    assert phone("download", what="report").name == f"Zoë-Bo-shapes-{date.today()}.html"


def test_a_name_cannot_steer_a_download(phone):
    phone.add(sample("shapes", "json")), phone("name", player="A", value='../"a"\\:b')
    assert phone("download", what="match").name == f"a-b-B-shapes-{date.today()}.json"


@pytest.mark.parametrize("content", [sheet("A"), sample("split-fit", "json")], ids=["photo", "match file"])
@pytest.mark.parametrize("typed_first", [False, True])
def test_conflicting_offers_wait_for_a_choice(phone, content, typed_first):
    steps = [lambda: phone.add(content), lambda: phone("offers", value=OTHER_OFFERS.lower())]
    *_, state = (step() for step in steps[:: -1 if typed_first else 1])
    assert [state["offers_choice"][key] for key in ("own", "typed")] == [HOUSE_OFFERS, OTHER_OFFERS]
    assert phone.match_file()["offers"] == HOUSE_OFFERS
    assert phone("choose_offers", keep=typed_first)["offers_choice"] is None
    assert phone.match_file()["offers"] == (OTHER_OFFERS if typed_first else HOUSE_OFFERS)


def test_waivers_and_the_cost_of_a_foul_reach_the_match_file(phone):
    phone.add(sample("split-fit", "json"))
    (foul,) = phone("fix", fixes={COVERED[0]: ""})["ruling"]["fouls"]
    for value in (True, False, True):
        assert phone("waive", handle=foul["handle"], value=value)["ruling"]["fouls"][0]["waived"] == value
    phone("fouls", value="forfeit"), phone("final", value=True)
    assert [phone.match_file()[key] for key in ("waived", "fouls", "final")] == [[foul["key"]], "forfeit", True]


@pytest.mark.parametrize(
    ("call", "arguments"),
    [
        ("no such call", {}),
        ("fix", {}),
        ("fix", {"fixes": {"A.total.1": "q"}}),
        ("fix", {"fixes": {"nowhere": "1"}}),
        ("claim", {"player": "A", "value": "x"}),
        ("name", {"player": "C", "value": "x"}),
        ("name", {"player": "A", "value": "x" * 41}),
        ("offers", {"value": "A:IO"}),
        ("fouls", {"value": "ignore"}),
        ("sheet", {"name": "nowhere", "key": "print"}),
        ("match", {"match": "../x"}),
    ],
)
def test_a_bad_call_is_refused_and_changes_nothing(phone, call, arguments):
    before = phone.add(sample("shapes", "json"))
    assert "--" not in phone(call, **arguments)["refused"]
    assert phone("match") == before


@pytest.mark.parametrize("photos", ["kept", "deleted"])
def test_a_match_outlasts_the_server_and_can_be_corrected(phone, tmp_path, photos):
    phone.add(sheet("A", covered=True)), phone.add(sheet("B"))
    phone("name", player="A", value="Ada"), phone("name", player="B", value="Ben")
    if photos == "deleted":
        phone("forget_photos")
    later = Caller(new_referee(tmp_path, never), phone.match)
    state = later("match")
    asked = [question["field"] for question in state["ruling"]["questions"]]
    assert set(COVERED) <= set(asked)
    assert [bool(tab["photo"]) for tab in state["ruling"]["sheets"]] == [photos == "kept"] * 2
    assert [one["why"] for one in later.referee.call("library", {})["waiting"]] == ["It needs a look."]
    points = totals(later("fix", fixes={field: FIELDS.get(field, "") for field in asked}))
    assert points == sample_verdict("split-fit").totals
    (table,) = later.referee.call("library", {})["standings"]
    assert {row[0]: int(row[-1]) for row in table["rows"]} == {"Ada": points["A"], "Ben": points["B"]}
    later("delete")
    assert later.referee.call("library", {})["matches"] == [] and later("match")["ruling"] is None


def test_an_evening_is_in_the_book_at_every_step(tmp_path):
    def call(name, data=None, /, **arguments):
        """Each time on a server that has just started."""
        return new_referee(tmp_path).call(name, {"evening": "Cup", **arguments}, data)

    files = {"7/a.png": sheet("A"), "7/b.png": sheet("B"), "8.jpg": sample("shapes"), "notes.txt": b"no photo"}
    for name, data in files.items():
        assert call("night_add", data, name=name) == {}
    assert call("evening")["unsorted"] == 4
    night = call("night_sort", fouls="forfeit")
    assert [file for file, *_ in night["unplaced"]] == ["notes.txt"] and night["unsorted"] == 0
    assert new_referee(tmp_path).call("evening", {})["others"] == ["Cup"]
    (warning,) = call("night_players", b"match;A;B\n7;Ada;Ben\n9;Cy;Di", name="p.csv")["warnings"]
    assert "match '9'" in warning
    first = Caller(new_referee(tmp_path), night["matches"][0])
    assert totals(first("match")) == sample_verdict("split-fit").totals and first("match")["fouls"] == "forfeit"
    assert b"7,split-fit,Ada,Ben" in call("night_file", what="csv").data
    assert all(text in call("night_file", what="report").data for text in (b"Ada", b"notes.txt"))

    first("fouls", value="count")
    for name, data in files.items():
        call("night_add", data, name=name)
    again = call("night_sort", b"match,A,B\n7,Ed,Flo\n8,Gus,Hal", name="p.csv", fouls="forfeit")
    assert again["matches"] == night["matches"] and "keeps the players" in again["warnings"][0]
    assert (first("match")["fouls"], first("match")["typed"]["name-A"]) == ("count", "Ada")
    assert b"shapes,Gus," in new_referee(tmp_path).call("standings_file", {}).data
    assert call("evening_drop", file="notes.txt")["unplaced"] == []
    assert call("evening_delete")["matches"] == [] and sheet("A") not in (tmp_path / "book").read_bytes()


def test_sheets_that_are_photographed_into_a_second_match_count_once(phone):
    again = Caller(phone.referee)
    for one, names in ((phone, "Ada Ben"), (again, "Ada Bo")):
        one.add(sample("shapes") + names.encode())
        for player, name in zip("AB", names.split()):
            state = one("name", player=player, value=name)

    def played():
        return {row[0]: row[1] for row in phone.referee.call("library", {})["standings"][0]["rows"]}

    assert (state["twin"], state["ruling"]["decided"], played()) == ("image", True, {"Ada": "1", "Ben": "1"})
    assert again("waive", handle="doubtful-sheets", value=True)["twin"] == "" and played()["Ada"] == "2"


def test_the_page_gets_the_catalogue_that_the_ruling_uses(phone, tmp_path, monkeypatch):
    from babel.messages import Catalog, mofile
    from babel.support import Translations

    catalog = Catalog("de")
    catalog.add("Adding {file}", "{file} hinzufügen")
    catalog.add(("{n} photo", "{n} photos"), ("{n} Foto", "{n} Fotos"))
    with open(tmp_path / "de.mo", "w+b") as file:
        mofile.write_mo(file, catalog)
        file.seek(0)
        german = Translations(file)
    for module in (words, calls.catalogue):
        monkeypatch.setattr(module, "_catalogue", lambda code: german)
    assert phone("words", language="de")["messages"] == {
        "Adding {file}": "{file} hinzufügen",
        "{n} photo": ["{n} Foto", "{n} Fotos"],
    }
    phone.add(sample("shapes", "json"), name="a.json")
    assert phone("match", language="de")["undo"] == "a.json hinzufügen"
    assert phone("words", language="xx")["language"] == "en"


def test_the_referee_needs_nothing_that_a_phone_lacks():
    code = "import sys, scorer._web.calls; print(*{'starlette', 'uvicorn', 'platformdirs'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def test_no_kingdom_kit_is_learned_without_its_values(tmp_path):
    answer = new_referee(tmp_path).call("learn", {"game": "kingdom", "setup": None, "outlines": []})
    assert "Check the values" in answer["refused"]
