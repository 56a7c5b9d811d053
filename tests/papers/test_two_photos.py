"""Which of two photos of one sheet counts, and what is asked about the other."""

import io
import json

import numpy as np
import pillow_heif
import pytest
from PIL import Image

import scorer
from calibration.play import kingdom
from calibration.simulate import matches
from calibration.simulate.filling import Players
from calibration.simulate.kits import blank_sheets
from calibration.simulate.paper import Paper
from scorer import _pipeline
from scorer._io import decode, options
from scorer._io.sources import Source
from scorer._judge.verdict import judge
from scorer._model.taken import seconds_between
from scorer._papers.likeness import Likeness, compare
from tests.evenings import fields_of, photo, pictures, played, read
from tests.helpers import GAMES, fouls, png

FINAL = fields_of("split-fit", 1)
EMPTY_CELL = next(f for f in (f"A.g1.{r}{c}" for r in "ABCDEF" for c in range(1, 7)) if f not in FINAL)


def piece(board, *rounds):
    return {field: "" for field, value in FINAL.items() if field.startswith(board) and value in rounds}


ERASED, EARLY = piece("A.g1", "2"), piece("A.g2", *"45678")


def sheet_a(changes=None, taken=""):
    return photo(f"{sorted((changes or {}).items())} {taken}", played("split-fit", 1, changes)[:1], taken=taken)[1]


def ruled(*scans, earlier=(), **said):
    """In both orders, which must make no difference."""
    b = photo("b", played("split-fit", 1)[1:])[1]
    one, other = (
        _pipeline.rule([*way, b], options.parse(**said), earlier).ruling.match for way in (scans, scans[::-1])
    )
    assert one == other
    return one


@pytest.mark.parametrize("other", [EARLY, {EMPTY_CELL: "3"}, {EMPTY_CELL: "9"}], ids=["round", "stray", "no round"])
def test_without_times_the_later_has_played_on_or_mended_a_foul(other):
    match = ruled(sheet_a(other), sheet_a())
    assert (match.fields, match.exit_code) == (FINAL, 0)


def test_an_illegal_last_piece_is_not_mended_by_a_photo_from_before_it():
    last = piece("A.g2", max(value for field, value in FINAL.items() if field.startswith("A.g2")))
    left_out = next(iter(last))
    scans = sheet_a(last), sheet_a({left_out: ""})
    assert ruled(*scans).unsure.keys() <= {left_out}
    assert ("wrong-count", "A") in fouls(ruled(*scans, fix=[(left_out, "")]).verdict)


def test_another_sheet_in_the_same_photos_can_say_which_is_later():
    early = photo("early", played("split-fit", 1, piece("B.g2", *"45678")))[1]
    late = photo("late", played("split-fit", 1, {EMPTY_CELL: "3"}))[1]
    assert fouls(_pipeline.rule([late, early], options.parse()).ruling.match.verdict) == [("wrong-count", "A")]


def test_the_cameras_times_say_which_is_later():
    match = ruled(sheet_a(taken="19:00:00"), sheet_a({EMPTY_CELL: "3"}, taken="19:00:01"))
    assert (fouls(match.verdict), match.lost) == ([("wrong-count", "A")], [])
    assert ruled(sheet_a(taken="19:00:02"), sheet_a({EMPTY_CELL: "3"}, taken="19:00:01")).exit_code == 0


def test_when_neither_is_the_later_the_fields_that_differ_are_asked():
    other = piece("A.g1", "3")
    match = ruled(sheet_a(ERASED), sheet_a(other))
    assert (match.unsure.keys(), fouls(match.verdict)) == (ERASED.keys() | other.keys(), [])
    assert ruled(sheet_a(ERASED), sheet_a(other), fix=[(f, FINAL[f]) for f in match.unsure]).exit_code == 0


@pytest.mark.parametrize("has_times", [True, False])
def test_a_lost_mark_is_a_question_with_and_without_the_photos(tmp_path, has_times):
    both = (sheet_a(taken="19:00:00"), sheet_a(ERASED, "19:05:00")) if has_times else (sheet_a(EARLY), sheet_a(ERASED))
    match = ruled(*both)
    assert match.unsure == {field: ["", "2"] for field in ERASED} and match.exit_code == 4
    assert [finding.possible for finding in match.verdict.findings if finding.severity == "foul"] == [True]
    (saved := tmp_path / "match.json").write_text(match.to_json())
    assert scorer.score(saved).to_json() == match.to_json()
    for said, code, found in (
        ({"waive": ["altered"]}, 0, []),
        ({"fix": ERASED}, 3, [("altered", "A")]),
        ({"fix": dict.fromkeys(ERASED, "2")}, 0, []),
    ):
        typed = {key: list(own.items()) if key == "fix" else own for key, own in said.items()}
        for answered in (scorer.score(saved, **said), ruled(*both, **typed)):
            assert (answered.exit_code, fouls(answered.verdict)) == (code, found)


def test_with_since_a_lost_mark_is_altered_at_once_and_a_foul_taken_back_is_not():
    assert ruled(sheet_a(ERASED), earlier=[sheet_a()]).exit_code == 3
    assert ruled(sheet_a(), earlier=[sheet_a({EMPTY_CELL: "3"})]).exit_code == 0
    assert ruled(sheet_a(), sheet_a({EMPTY_CELL: "3"}), earlier=[sheet_a(EARLY)]).fields == FINAL


def test_a_correction_that_was_agreed_is_not_asked_again_when_its_cells_are_played_in():
    scans = [sheet_a(EARLY, "19:00:00"), sheet_a(EARLY | ERASED, "19:01:00")]
    agreed = ruled(*scans, waive=["altered"]).waived_fouls
    renumbered = dict.fromkeys(ERASED, "9")
    assert ("altered", "A") not in fouls(ruled(*scans, sheet_a(renumbered, "19:02:00"), waive=agreed).verdict)
    assert ("altered", "A") in fouls(ruled(*scans, sheet_a(renumbered, "19:02:00")).verdict)


def saved_as(kind, picture, **tags):
    exif = Image.Exif()
    exif[0x0132] = "2030:01:01 00:00:00"  # when it was last edited
    exif.get_ifd(0x8769).update({{"time": 0x9003, "zone": 0x9011, "fraction": 0x9291}[k]: v for k, v in tags.items()})
    pillow_heif.register_heif_opener()
    Image.fromarray(picture).convert("RGB").save(file := io.BytesIO(), kind, exif=exif.tobytes())
    return file.getvalue()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF"])
def test_the_time_is_the_exposures_in_every_format(kind):
    def taken(content):
        return next(decode.photos(Source("photo", content))).taken

    picture = pictures("shapes", 1)["record"][:64, :64]
    given = saved_as(kind, picture, time="2026:03:14 19:00:05", zone="+01:00", fraction="25")
    assert taken(given) == "2026-03-14T19:00:05.250000+01:00"
    for tags in ({}, {"time": "0000:00:00 00:00:00"}, {"time": "    :  :     :  :  "}):
        assert taken(saved_as(kind, picture, **tags)) == ""


def test_times_are_compared_across_zones():
    assert seconds_between("2026-03-14T19:00:00+01:00", "2026-03-14T18:00:30+00:00") == 30
    assert seconds_between("2026-03-14T19:00:00+01:00", "2026-03-14T19:00:30") == 30


def test_the_command_takes_the_times_from_the_files_and_prints_answers_that_work(cli, tmp_path):
    for name, changes, time in (("1.jpg", ERASED, "19:05:00"), ("2.jpg", None, "19:00:00")):
        (tmp_path / name).write_bytes(
            saved_as("JPEG", pictures("split-fit", 1, changes)["A"], time=f"2026:03:14 {time}")
        )
    asked = cli("score", tmp_path)
    agreed, refused = (line.partition(": ")[2].split() for line in asked.out.splitlines() if line.startswith("    If "))
    assert [asked.code, cli("score", tmp_path, *agreed).code, cli("score", tmp_path, *refused).code] == [4, 0, 3]
    assert json.loads(cli("score", tmp_path, "--json").out)["lost"] == sorted(ERASED)


@pytest.mark.parametrize("game", GAMES)
def test_one_comparison_says_same_other_or_unsure(game):
    one, retake, copy, other = (
        photo(name, views)[1].views[-1].fingerprint
        for name, views in zip("abcd", (played(game, 1), played(game, 1), played(game, 1, hand=7), played(game, 2)))
    )
    assert [compare(one, retake, hint) for hint in Likeness] == [Likeness.SAME, Likeness.UNSURE, Likeness.SAME]
    assert {compare(one, other, hint) for hint in Likeness} == {Likeness.OTHER}
    # Nobody plays Split & Fit alike by chance, so that may be a fair copy.
    assert compare(one, copy) == (Likeness.UNSURE if game == "split-fit" else Likeness.OTHER)


def kingdom_turns(false_star):
    """The three sheets after each of three turns in a row, written on and on, and the last reading."""
    rng = np.random.default_rng(3)
    readings = [position.reading() for position in kingdom.positions(None, rng)][1:4]
    if false_star:
        readings[2] = readings[2] | {next(f for n in range(1, 9) if (f := f"A.control.{n}") not in readings[2]): "x"}
    players, turns, before = Players("drawn", rng, "ballpoint", True), [], {}
    pages = [
        (Paper(b.picture / np.float32(255), 4, rng), b.places) for b in blank_sheets("kingdom", None, "a4", 4).values()
    ]
    for reading in readings:
        for paper, places in pages:
            for field, _, rect in (
                place for place in places if before.get(place.id, "") not in ("", reading.get(place.id))
            ):
                players.writers[field[0]].scribble(paper, rect, 1.0)
            new = [place for place in places if not turns or (place.id in reading and place.id not in before)]
            players.fill(paper, new, {place.id: reading[place.id] for place in new if place.id in reading})
        turns.append(
            [read(Source("a.png", png(np.uint8(paper.picture[:, :, 0].clip(0, 1) * 235)))) for paper, _ in pages]
        )
        before = reading
    return turns, reading


@pytest.mark.parametrize("false_star", [False, True])
def test_a_kingdom_turn_is_checked_once_all_three_sheets_are_photographed_again(false_star):
    (first, second, third), truth = kingdom_turns(false_star)
    for taken in (1, 2, 3):
        scans = [*first, *second, *third[:taken]]
        asked = _pipeline.rule(scans, options.parse()).ruling.match.unsure
        found = _pipeline.rule(scans, options.parse(fix=[(f, truth.get(f, "")) for f in asked])).ruling.match.verdict
        assert (("illegal-turn", "A") in fouls(found)) == (false_star and taken == 3)
        assert not {code for code, _ in fouls(found)} & ({"altered"} if false_star else {"altered", "illegal-turn"})
        assert any("photograph all three" in line.text for line in found.comparison) == (taken < 3)


def test_the_edge_of_a_sheet_that_lies_on_a_retake_is_no_change():
    truth, photos = matches.simulate("kingdom", "twice", 2, "drawn", together=False)
    match = _pipeline.rule([read(Source("photo", data)) for data in photos], options.parse()).ruling.match
    assert (match.since, match.unsure, match.remarks) == (None, {}, [])
    assert match.verdict.totals == judge(truth).verdict.totals
