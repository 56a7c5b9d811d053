"""Measures the processor time that judging and wording add to a run, and checks simulated turns of the kingdom."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice, pairwise

import numpy as np

from calibration.measure.tables import table
from calibration.play import kingdom
from calibration.play.deal import deal, player_of
from scorer._games import registry
from scorer._games.kingdom.game import Kingdom
from scorer._games.kingdom.position import Position
from scorer._games.pair import OTHER, PLAYERS, Player
from scorer._judge.amend import amended
from scorer._judge.verdict import judge
from scorer._model.match import Record, updated
from scorer._model.said import Said
from scorer._report import terminal

_MATCHES_A_REPEAT = 4
_TURNS = 2000
_QUESTIONS = 6  # of two candidates each: about the most for which every way to answer is tried
_UNCLEAR = 6  # earlier fields: about the most for which a turn is still checked


def _with_everything(game: str, seed: int) -> Record:
    """A foul, two wrong claims, open questions, and fouls that decide."""
    rng = np.random.default_rng(seed)
    record = deal(game, rng, str(rng.choice(player_of(game).FOULS)))
    unsure = {field: [value, ""] for field, value in islice(record.fields.items(), _QUESTIONS)}
    return updated(record, unsure=unsure, claims=dict.fromkeys(PLAYERS, 20), fouls="remove")


def _in_round_four(seed: int) -> Record:
    record = deal("split-fit", np.random.default_rng(seed))
    until = {n: {f: v for f, v in record.fields.items() if ".g1." in f and v <= n} for n in "34"}
    return updated(record, fields=until["4"], since=updated(record, fields=until["3"]))


def _with_star(position: Position, player: Player) -> dict[str, str]:
    return position.reading() | position.estates[player].gained(["control"]).reading()


def _false_star(seed: int) -> Record:
    """The slowest check: an illegal turn, for which each way to read the unclear fields is tried in vain."""
    *_, before, after = kingdom.positions(None, np.random.default_rng(seed))
    earlier, later = Kingdom().record(before.reading()), _with_star(after, Player.A)
    unsure = {
        field: [value, ""]
        for field, value in earlier.fields.items()
        if field[0] == "B" and value == "x" == later[field]
    }
    earlier = updated(earlier, unsure=dict(islice(unsure.items(), _UNCLEAR)))
    return updated(Kingdom().record(later), since=earlier)


def _seconds(record: Record) -> float:
    registry._game.cache_clear()  # a run starts with nothing worked out
    started = time.process_time()
    terminal.render(judge(amended(record, Said())), colour=False)
    return time.process_time() - started


def _turns() -> Iterator[tuple[Position, Position]]:
    return (turn for seed in count() for turn in pairwise(kingdom.positions(None, np.random.default_rng(seed))))


def _is_false(before: Position, after: Position, player: Player) -> bool:
    """Whether one more star is more than the turn's regions give, even with every horse moved to suit the player."""
    own, other = after.estates[player], after.estates[OTHER[player]]
    moved = other.crossed - before.estates[OTHER[player]].crossed
    weakest = other.strength - sum(other.sheet.shields[box] for box in moved if ".horse." in box)
    regions = [after.region(s) for s in after.sections if before.open_in(s) and not after.open_in(s)]
    won = sum(region.control({player: own.strength, OTHER[player]: weakest}) == player for region in regions)
    return own.marks["control"] - before.estates[player].marks["control"] >= won


def _turn_checks() -> str:
    game, accused, stars, caught = Kingdom(), 0, 0, 0
    for number, (before, after) in enumerate(islice(_turns(), _TURNS)):
        earlier, player = game.record(before.reading()), PLAYERS[number % len(PLAYERS)]
        accused += judge(updated(game.record(after.reading()), since=earlier)).verdict.status != "clean"
        own = after.estates[player]
        if own.stock["grain"] and own.has_room("control") and _is_false(before, after, player):
            findings = judge(updated(game.record(_with_star(after, player)), since=earlier)).verdict.findings
            stars += 1
            caught += f"illegal-turn:{player}:star" in [finding.key for finding in findings]
    return f"Simulated readings: {accused} of {_TURNS} legal turns accused; {caught} of {stars} false stars caught."


def measure(repeats: int) -> str:
    cases: dict[str, Callable[[int], Record]] = {
        f"{game.name}, with a foul, claims and questions": partial(_with_everything, game.name)
        for game in registry.GAMES
    }
    cases |= {"split-fit in progress, with --since": _in_round_four, "kingdom, a false star, with --since": _false_star}
    rows = []
    for name, make in cases.items():
        seconds = [_seconds(make(seed)) for seed in range(repeats * _MATCHES_A_REPEAT)]
        rows.append([name, f"{np.median(seconds):.3f}", f"{max(seconds):.3f}"])
    return table(["judging", "median, s", "most, s"], rows) + "\n\n" + _turn_checks()
