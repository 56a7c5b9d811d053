"""Which readings are far from any game that people play, and which are only games with a slip."""

from importlib import import_module

import numpy as np
import pytest

from calibration.play import kingdom
from calibration.play.deal import deal
from scorer._games import registry
from scorer._infer.doubt import about_play
from scorer._model.field import Coverage
from tests.helpers import GAMES, board

PLANTED = [
    (game, foul)
    for game in GAMES
    for foul in (None, *import_module(f"calibration.play.{game.replace('-', '_')}").FOULS)
]


def house(game):
    return registry.find(game).kit.printed(None, None)


def doubt(game, fields):
    rules = registry.find(game)(house(game))
    return about_play(rules, fields, Coverage(rules.sheets, rules.boards))


def matches(game, count, foul=None):
    rng = np.random.default_rng(0)
    return [deal(game, rng, foul, house(game)).fields for _ in range(count)]


def without(fields, *prefixes):
    return {field: value for field, value in fields.items() if not field.startswith(prefixes)}


@pytest.mark.parametrize(("game", "foul"), PLANTED)
def test_a_match_with_one_foul_or_none_is_believed(game, foul):
    assert [doubt(game, fields) for fields in matches(game, 4, foul)] == [None] * 4


def test_games_in_progress_are_believed():
    rng = np.random.default_rng(0)
    assert not any(doubt("kingdom", kingdom.play(None, rng, turns=turns)) for turns in range(12))
    (boards,), (record,) = matches("split-fit", 1), matches("shapes", 1)
    for rounds in "012345678":
        begun = {f: v for f, v in without(boards, "A.g2", "B.g2").items() if ".g1." in f and v <= rounds}
        assert doubt("split-fit", begun) is None
    for missing in (["r2"], ["r2", "r1.took"], ["r2", "r1.took", "r1.divider"], ["r"], ["r", "B"]):
        assert doubt("shapes", without(record, *missing)) is None


@pytest.mark.parametrize("game", GAMES)
def test_one_players_missing_pencil_is_doubted_and_named(game):
    for fields in matches(game, 3):
        cause = doubt(game, without(fields, "B."))
        assert "<B>" in cause
        assert "lost the pencil" in cause


@pytest.mark.parametrize(("game", "share"), [("split-fit", 0.9), ("kingdom", 0.8)])
def test_sheets_from_two_matches_are_mostly_doubted(game, share):
    """Two kingdom games can leave accounts that fit each other's maps but for a slip."""
    *firsts, _ = _, *seconds = matches(game, 31)
    mixed = [without(one, "B.") | without(other, "A.", "map", "cut") for one, other in zip(firsts, seconds)]
    assert sum("match" in (doubt(game, fields) or "") for fields in mixed) >= share * len(mixed)


def test_a_grid_that_is_full_of_marks_is_no_split_fit_board():
    assert "another game" in doubt("split-fit", board("A.g1", "###### " * 6) | board("B.g1", "###### " * 6))


def test_two_wrong_numbers_on_one_board_are_still_fouls():
    pieces = board("A.g1", "1112.. 222... 2..... 3334.. 444... 4.....") | board("B.g1", "11.... 11....")
    assert doubt("split-fit", pieces) is None
