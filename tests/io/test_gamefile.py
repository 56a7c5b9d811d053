import json

import pytest

from scorer._games import registry
from scorer._io import options
from scorer._io.sources import Source
from scorer._model.errors import InputError
from tests.cards import CROQUET, column, game
from tests.helpers import verdict

TOTAL = '"strokes + 2 * sum(hedge) - gift"'


def refusal(text):
    with pytest.raises(InputError) as caught:
        game(text)
    assert caught.value.source == "game.toml"
    return caught.value.cause


def total(expression):
    return CROQUET.replace(TOTAL, json.dumps(expression))


@pytest.mark.parametrize(
    ("old", "new", "key", "cause"),
    [
        ("format = 1", "format = 2", "format", "later release"),
        ("format = 1", "", "format", ""),
        ('"croquet"', '"kingdom"', "name", "taken"),
        ('"croquet"', '"../up"', "name", "letters"),
        ("[1, 5]", "[5, 1]", "players", "fewest first"),
        ("[1, 5]", "[1, 9]", "players.1", "8"),
        ('"lowest"', '"low"', "wins", "lowest"),
        ('kind = "tick"', 'kind = "cross"', "fields.hedge.kind", "tick"),
        ('kind = "tick"', 'kind = "tick"\nallowed = [1]', "fields.hedge", "no `allowed`"),
        ("allowed =", "alowed =", "fields.hoop.alowed", ""),
        ("to = 7", "to = 0", "fields.hoop.allowed", "larger"),
        ("to = 7", "to = 99999999999", "fields.hoop.allowed", "-99 to 999"),
        ("count = 4", "count = 0", "fields.hoop.count", "1"),
        ("count = 4", "count = 99", "fields", "at most 100 boxes"),
        ("count = 4", "count = 90", "fields", "does not fit a page"),
        ("fields.gift", "fields.name", "fields.name", "taken"),
        ("sums.strokes", "sums.Hoop", "sums.Hoop", "taken"),
        ("fouls.dry-ace", "fouls.miscount", "fouls.miscount", "taken"),
        ("sums.total", "sums.all", "sums.total", "missing"),
        ('"sum(hoop)"', '"total"', "sums.strokes.value", "no earlier sum"),
        ("any(hedge)", "any(hedges)", "fouls.dry-ace.when", "but hedge is"),
        ("any(hedge)", "hedge[2]", "fouls.dry-ace.when", "past the end"),
        ('"Hoop"', "“Hoop”", "it is no valid TOML", "line 8"),
    ],
)
def test_a_mistake_is_reported_with_its_key_and_cause(old, new, key, cause):
    said = refusal(CROQUET.replace(old, new))
    assert said.startswith(f"{key}: ") and cause in said


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("strokes +", "no expression"),
        ("strokes; 1", "no expression"),
        ("hoop", "gives a list"),
        ("hoop + 1", "a list where a number belongs"),
        ("sum(gift) if strokes > 900 else 1", "a list where a number belongs"),
        ("hoop[4]", "past the end"),
        ("strokes // 0", "divides by zero"),
        ("strokes / 2", "fraction"),
        ("'a'", "no number"),
        ("hoop.__class__", "only arithmetic"),
        ("hoop.count(1)", "only functions"),
        ("__import__('os')", "only functions"),
        ("max(hoop, key=abs)", "no field"),
        ("(lambda: 1)()", "only functions"),
        ("sum([n for n in hoop])", "only arithmetic"),
        ("1 << 99", "only arithmetic"),
        ("9 ** 9 ** 9", "over the limit"),
        ("10 ** 10", "over the limit"),
        ("len(hoop * 99999999)", "steps"),
        ("len([hoop * 100] * 100)", "steps"),
        ("1" + " + 1" * 200, "nested"),
        ("1" + " " * 2000, "1000 characters"),
    ],
)
def test_an_expression_reaches_only_numbers_and_does_little_work(expression, cause):
    said = refusal(total(expression))
    assert said.startswith("sums.total.value: ") and cause in said


@pytest.mark.parametrize(
    ("expression", "points"),
    [
        ("sum(sorted(hoop)[:-1]) + sorted(hoop, reverse=True)[0] * 10", 56),
        ("max(hoop) - min(hoop) + len(hedge) + abs(-2)", 8),
        ("35 if 10 <= strokes < 12 and not all(hedge) else -1", 35),
        ("[0, 1, 3][sum(hedge)] + (hoop[0] in (2, 3)) + any(hedge)", 3),
        ("strokes // 2 + strokes % 3 + 2 ** hedge[0] + hoop[-1] * 4 / 2", 11),
        ("strokes > 5", 1),
        ("strokes\n  + gift", 11),
    ],
)
def test_expressions_are_pythons(expression, points):
    fields = column("A", "3 2 5 1", hedge_1="x")
    assert verdict("croquet", fields, description=total(expression)).totals == {"A": points}


def test_a_file_past_the_limit_is_refused():
    assert "limit" in refusal(CROQUET + "#" * 2**15) and "128 KiB" in refusal(CROQUET + "#" * 2**17)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_file_is_the_same_however_it_is_saved(encoding, newline):
    text = CROQUET.replace("Garden", "Crème")
    saved = f"# By Zoë\n{text}".replace(" = ", "=").replace("lowest", "Lowest").replace("\n", newline)
    assert options.game(Source("game.toml", saved.encode(encoding))).setup == game(text).setup


def test_only_words_for_people_may_change_without_making_another_game():
    helped = CROQUET.replace("count = 4", 'count = 4\nhint = "Strokes"') + '[rules]\nPlay = "Hit it."'
    assert game(helped).setup == game().setup != game(CROQUET.replace("to = 7", "to = 8")).setup


def test_the_match_file_carries_the_description(cli, match_file, tmp_path):
    (path := tmp_path / "croquet.toml").write_text(CROQUET)
    bare = match_file("croquet", column("A", "1 2 3 4"))
    assert cli("score", bare).code == 5
    first = cli("score", bare, "--game", path, "--json", "--names", "Ada").json
    bare.write_text(json.dumps(first, sort_keys=True))
    assert cli("score", bare, "--json").json == first and first["verdict"]["totals"] == {"A": 10}
    path.write_text(CROQUET.replace("lowest", "highest"))
    refused = cli("score", bare, "--game", path)
    assert (refused.code, "another game file" in refused.err) == (5, True)


def test_a_users_file_may_have_the_name_of_a_shipped_one():
    own = game(CROQUET.replace('"croquet"', '"yatzy"'))
    assert "A.hoop.1" in registry.game_of(own.record({})).fields and "A.ones" in registry.find("yatzy")().fields
