"""Properties of `without_fouls`, over seeded matches of every game."""

import random
from collections import Counter
from functools import cache

import numpy as np
import pytest

from calibration.play.deal import deal, player_of
from scorer._games.pair import OTHER, PLAYERS
from scorer._games.registry import game_of
from scorer._judge import since
from scorer._judge.outcome import outcome_of, standing_without
from scorer._model.field import with_changes
from scorer._model.match import updated
from tests.helpers import GAMES

SEEDS = range(12)
TRIES = 25  # for each seed


@cache
def legal(game, seed):
    return deal(game, np.random.default_rng(seed))


def outcome(record, changes=None, **keys):
    record = updated(record, fields=with_changes(record.fields, (changes or {}).items()), final=True, **keys)
    return record, outcome_of(record, since.compare(record).issues)


def lead(totals, player):
    return totals[player] - totals[OTHER[player]]


def fouled(game):
    """Each kind of foul, and legal matches with a few fields changed at random, with and without an earlier photo."""
    yield from (outcome(deal(game, np.random.default_rng(0), foul)) for foul in player_of(game).FOULS)
    for seed in SEEDS:
        record, rng = legal(game, seed), random.Random(seed)
        fields = [field for field in game_of(record).fields.values() if field.values]
        for _ in range(TRIES):
            changes = {field.id: rng.choice(field.values[:14]) for field in rng.sample(fields, rng.randint(1, 5))}
            yield outcome(record, changes, since=rng.choice([None, record]))


@pytest.mark.parametrize("game", GAMES)
def test_taking_out_a_foul_never_helps_the_player_who_made_it(game):
    checked = 0
    for record, (_, fouls, *_) in fouled(game):
        for foul in (foul for foul in fouls if foul.player):
            for others in ([], [other for other in fouls if other is not foul]):
                kept, out = (standing_without(taken, record, None).totals for taken in (others, [*others, foul]))
                assert out[foul.player] <= kept[foul.player], foul
                assert out[OTHER[foul.player]] >= kept[OTHER[foul.player]], foul
                checked += 1
    assert checked > 200


def extra_cells(record, player, rng):
    empty = [f for f in game_of(record).fields if f.startswith(f"{player}.g") and f not in record.fields]
    return {field: rng.choice("0123456789#") for field in rng.sample(empty, rng.randint(1, 3))}


def unearned(record, player, rng):
    """A star, or a gem or a horse in a building, or a whole city, that is not paid for."""
    estate = game_of(record).position(record.fields).estates[player]
    building = rng.choice(estate.sheet.buildings)
    row = rng.choice([estate.sheet.rows["control"], building.gems, building.horses])
    boxes = [box for box in row if box not in record.fields][: rng.randint(1, 2)]
    if building.is_city and rng.random() < 0.3:
        boxes.append(building.built)
    return dict.fromkeys(boxes, "x")


def more_points(record, player, rng):
    """Higher values, or cards more in the pile that the divider keeps."""
    number = 1 if record.fields.get(f"r1.divider.{player}") or record.fields.get(f"r2.divider.{OTHER[player]}") else 2
    prefix = rng.choice([player, f"r{number}.pile{2 if record.fields.get(f'r{number}.took.pile1') else 1}"])
    field = f"{prefix}.{rng.choice(['circle', 'triangle', 'square'])}"
    return {field: str(int(record.fields.get(field, 0)) + rng.randint(1, 3))}


@pytest.mark.parametrize(("game", "cheat"), list(zip(GAMES, (extra_cells, unearned, more_points))))
def test_a_cheat_who_is_caught_does_no_better_than_by_fair_play(game, cheat):
    caught = Counter()
    for seed in SEEDS:
        record, rng = legal(game, seed), random.Random(seed)
        fair = outcome(record)[1].judged.totals
        for player in (rng.choice(PLAYERS) for _ in range(TRIES)):
            changes = cheat(record, player, rng)
            _, result = outcome(record, changes)
            if result.fouls:
                assert lead(result.deciding, player) <= lead(fair, player), (seed, changes)
                caught.update(foul.code for foul in result.fouls)
    assert len(caught) > 1 and caught.total() > 100
