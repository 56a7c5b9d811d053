"""What release 23acfe1 wrote and printed, and programs that were written against it."""

import json
from pathlib import Path

import pytest

import scorer
from tests.helpers import SAMPLES

FOLDER = Path(__file__).parent / "1"
KITS = sorted(path.stem for path in FOLDER.glob("*.pdf"))
STORED = ("format", "game", "sheets", "boards", "offers", "edition", "fields", "unsure", "linked", "confidence")
SAID = ("corrections", "names", "claims", "waived", "skipped", "remarks")


def edition_of(name):
    return FOLDER / "isle.edition.json" if "isle" in name else None


def ruled(match):
    """A spoilt round of shapes is now lost to its divider alone, so its `without_fouls` is left out."""
    verdict = match["verdict"] | ({"without_fouls": None} if match["game"] == "shapes" else {})
    findings = [[f[key] for key in ("code", "severity", "player", "key", "waived")] for f in verdict["findings"]]
    return findings, [verdict.get(key) for key in ("status", "totals", "winner", "without_fouls", "regions")]


@pytest.mark.parametrize("name", [*KITS, "question"])
def test_a_match_file_opens_whole(name):
    then = json.loads((FOLDER / f"{name}.match.json").read_text())
    now = json.loads(scorer.score(FOLDER / f"{name}.match.json", fouls="count").to_json())
    assert [now[key] for key in STORED + SAID] == [then[key] for key in STORED + SAID]
    assert ruled(now) == ruled(then)
    assert scorer.Match.model_validate(then).verdict.totals == then["verdict"]["totals"]


@pytest.mark.parametrize("name", KITS)
def test_filled_sheets_get_the_same_ruling(name):
    then = json.loads((FOLDER / f"{name}.match.json").read_text())
    photos = sorted(FOLDER.glob(f"{name}.*.jpg"))
    said = {"edition": edition_of(name), "fix": {"A.total.1": "9"}, "waive": then["waived"], "fouls": "count"}
    now = scorer.score(photos, **said)
    assert len(now.unsure) <= 1  # the mark that a foul rests on may be asked
    if now.unsure:
        assert now.fields == then["fields"]
        said["fix"] |= {field: then["fields"].get(field, "") for field in now.unsure}
        now = scorer.score(photos, **said)
    assert (now.fields, now.offers) == (then["fields"], then["offers"])
    assert ruled(json.loads(now.to_json())) == ruled(then)


@pytest.mark.parametrize("name", KITS)
def test_a_blank_kit_is_read(name):
    then = json.loads((FOLDER / f"{name}.match.json").read_text())
    now = scorer.score(FOLDER / f"{name}.pdf", edition=edition_of(name))
    assert (now.sheets, now.offers, now.fields, now.unsure) == (then["sheets"], then["offers"], {}, {})


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("name", ["isle", "largest"])
def test_an_edition_still_prints(name, paper):
    assert scorer.sheets("kingdom", paper=paper, edition=FOLDER / f"{name}.edition.json").startswith(b"%PDF")


def test_the_python_api_returns_plain_values_in_pydantic_models():
    match = scorer.score([SAMPLES / "shapes.json"], fix={"A.circle": 9}, names=("Al", "Bo"), claims={"A": 1}, waive=())
    assert isinstance(match.verdict, scorer.Verdict) and isinstance(match.verdict.findings[0], scorer.Finding)
    assert repr(match.model_dump()) == repr(json.loads(match.to_json()))
    assert scorer.Match.model_validate_json(match.to_json()) == match
    with pytest.raises(scorer.InputError) as raised:
        scorer.score("missing.jpg")
    assert (raised.value.source, raised.value.exit_code, scorer.UsageError.exit_code) == ("missing.jpg", 5, 2)
