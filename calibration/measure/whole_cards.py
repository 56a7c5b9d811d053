"""Measures whole matches on score cards: our printed ones, simulated, and real golf cards from `scorer learn` on."""

from __future__ import annotations

import json
from collections.abc import Iterator

from calibration.measure import trial
from calibration.measure.simulated import outcomes
from calibration.measure.trial import Trial
from calibration.paths import SHARED
from calibration.simulate import cards
from calibration.workers import pool
from scorer import _pipeline
from scorer._games import registry, shipped
from scorer._io import decode
from scorer._io.kitfile import LearnedKit, load_kit
from scorer._io.sources import Source
from scorer._learn.blanks import outlines
from scorer._learn.kit import learn
from scorer._model.match import Record
from scorer._model.said import Said

FOLDER = SHARED / "photos" / "score-cards"
_PLAYERS = 4
_GOLF = """
format = 1
name = "golf"
players = [1, 4]
wins = "lowest"
fields.front = { kind = "number", count = 9, allowed = { from = -3, to = 9 } }
fields.back = { kind = "number", count = 9, allowed = { from = -3, to = 9 } }
sums.outward.value = "sum(front)"
sums.inward.value = "sum(back)"
sums.total.value = "outward + inward"
"""
# Each player's row of each half of the blank card: where it lies, its holes, and the sums after them.
_HALVES = (
    ((0.166, 0.482, 0.350, 0.197), "front", ["outward"]),
    ((0.528, 0.484, 0.449, 0.199), "back", ["inward", "total"]),
)


def simulated(name: str, seed: int, split: str) -> Trial:
    truth, (photo,) = cards.simulate(registry.find(name)(), _PLAYERS, seed, split)
    return trial.run([_pipeline.scan(Source("photo", photo), Said(), trial.TOOLS)], truth, Said())


def golf_kit() -> LearnedKit:
    game = registry.described(_GOLF)()
    areas = [
        {
            "rect": rect,
            "fields": [f"{p}.{box}" for p in game.players for box in [*(f"{half}.{n}" for n in range(1, 10)), *sums]],
        }
        for rect, half, sums in _HALVES
    ]
    file = Source("areas.json", json.dumps({"pages": [{"sheet": "card", "areas": areas}]}).encode())
    learned = learn(game, outlines(game, [Source(str(FOLDER / "blank.jpg"))], file, decode.photos))
    return load_kit(Source("golf.kit", learned.kit))


def golf_cards(kit: LearnedKit) -> Iterator[tuple[Source, Record]]:
    """The sums are taken to be right. They are notes, and decide nothing."""
    for name, players in json.loads((FOLDER / "truth.json").read_text()).items():
        fields = dict[str, int]()
        for player, halves in players.items():
            fields |= {f"{player}.{half}.{n}": v for half, holes in halves.items() for n, v in enumerate(holes, 1)}
            outward, inward = sum(halves["front"]), sum(halves["back"])
            fields |= {f"{player}.outward": outward, f"{player}.inward": inward, f"{player}.total": outward + inward}
        yield Source(str(FOLDER / name)), kit.game.record({field: str(value) for field, value in fields.items()})


def real() -> dict[str, list[Trial]]:
    tools = trial.TOOLS._replace(kits=[kit := golf_kit()])
    return {
        photo.name.rpartition("/")[2]: [trial.run([_pipeline.scan(photo, Said(), tools)], truth, Said())]
        for photo, truth in golf_cards(kit)
    }


def describe(count: int, split: str, first_seed: int) -> str:
    """On so many simulated cards of each shipped game."""
    seeds = range(first_seed, first_seed + count)
    with pool() as workers:
        ours = {name: list(workers.map(simulated, [name] * count, seeds, [split] * count)) for name in shipped.NAMES}
    parts = [outcomes(f"simulated cards of {_PLAYERS} players", ours)]
    if FOLDER.is_dir():
        parts += [f"real golf card {name}: {one.result}, {one.questions} questions" for name, (one,) in real().items()]
    return "\n\n".join(parts)
