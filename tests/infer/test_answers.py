"""Answers to a match file, whose photos are gone."""

import json

import scorer
from tests.helpers import board, stored


def answered(tmp_path, content, fix):
    (tmp_path / "match.json").write_text(json.dumps({"format": 1} | content))
    return scorer.score(tmp_path / "match.json", fix=fix)


def test_the_like_of_an_unknown_mark_follow_an_answer_that_the_file_does_not_list(tmp_path):
    fields = stored("shapes")["fields"]
    asked, like = (field for field in fields if ".took." in field)
    content = {"game": "shapes", "fields": fields, "unsure": {asked: ["x", ""]}, "settles": {asked: {"x": {like: "x"}}}}
    assert like not in answered(tmp_path, content | {"confidence": {asked: 0.5}}, {asked: ""}).fields
    assert like in answered(tmp_path, content | {"confidence": {asked: 0.8}}, {asked: ""}).fields


def test_after_a_wrong_guess_a_foul_on_that_sheet_is_checked_and_falls_with_the_check(tmp_path):
    fields = board("A.g1", "1111.. 222... 2..... ..77.. ..777.") | board("A.g2", "##11..")
    content = {
        "game": "split-fit",
        "fields": fields,
        "unsure": {"A.g2.A1": ["#", "1"]},
        "settles": {"A.g2.A1": {value: {"A.g2.A2": value} for value in "#1"}},
        "confidence": {"A.g1.E5": 0.95, "A.g1.E4": 0.97, "A.g2.A1": 0.5, "A.g2.A2": 0.5},
    }
    assert list(answered(tmp_path, content, {"A.g2.A1": "1"}).unsure) == ["A.g1.E5", "A.g1.E4"]
    assert answered(tmp_path, content, {"A.g2.A1": "1", "A.g1.E5": "7", "A.g1.E4": "7"}).verdict.status == "fouls"
    shaken = answered(tmp_path, content, {"A.g2.A1": "1", "A.g1.E5": "7", "A.g1.E4": "1"})
    assert shaken.verdict.status == "check"
    assert {"A.g1.D3", "A.g1.D4", "A.g1.E3", "A.g1.A1", "A.g1.A4"} <= shaken.unsure.keys()
