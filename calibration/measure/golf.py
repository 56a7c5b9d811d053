"""Measures the reader on real golf cards, from `scorer learn` on: their holes before any rule, and their totals."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from calibration.measure import trial
from calibration.measure.tables import share_with_counts, table
from calibration.measure.trial import Trial
from calibration.paths import SHARED
from scorer import _pipeline
from scorer._games import registry
from scorer._games.written import is_play
from scorer._infer.chances import calibrated
from scorer._infer.fitted import shipped
from scorer._io import decode
from scorer._io.kitfile import LearnedKit, load_kit
from scorer._io.sources import Source
from scorer._learn.blanks import outlines
from scorer._learn.kit import learn
from scorer._model.field import Kind
from scorer._model.match import CLEAR, Record
from scorer._model.said import Said

FOLDER = SHARED / "photos" / "score-cards"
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


def whole_cards() -> dict[str, Trial]:
    tools = trial.TOOLS._replace(kits=[kit := golf_kit()])
    return {
        photo.name.rpartition("/")[2]: trial.run([_pipeline.scan(photo, Said(), tools)], truth, Said())
        for photo, truth in golf_cards(kit)
    }


class Cell(NamedTuple):
    photo: str
    field: str
    truth: str
    reading: str
    confidence: float


def measure() -> Iterator[Cell]:
    """A card that is not found gives none."""
    tools = trial.TOOLS._replace(kits=[kit := golf_kit()])
    for photo, truth in golf_cards(kit):
        for view in _pipeline.scan(photo, Said(), tools).views:
            candidates = calibrated(view.candidates[Kind.NUMBER], Kind.NUMBER, shipped())
            for field, chances in zip(candidates.ids, candidates.chances):
                if field in truth.fields and is_play(kit.game.fields[field]):
                    reading, name = candidates.classes[chances.argmax()], photo.name.rpartition("/")[2]
                    yield Cell(name, field, truth.fields[field], reading, float(chances.max()))


def digits(cells: Sequence[Cell]) -> list[Cell]:
    """One under par is left out: it is written as -1 or as a triangle, and the labels do not say which."""
    return [cell for cell in cells if cell.truth.isdigit()]


def describe() -> str:
    cells = list(measure())
    misread = [cell for cell in digits(cells) if cell.reading != cell.truth]
    right = share_with_counts(len(digits(cells)) - len(misread), len(digits(cells)))
    row = [len({cell.photo for cell in cells}), right, sum(cell.confidence > CLEAR for cell in misread)]
    lines = [
        f"{cell.photo} {cell.field}: {cell.truth} was read as {cell.reading!r} at {cell.confidence:.2f}"
        for cell in cells
        if cell.reading != cell.truth
    ]
    lines += [f"{photo}: {one.result}, {one.questions} questions" for photo, one in whole_cards().items()]
    header = ["golf cards found", "digits right", f"wrong at a confidence over {CLEAR}"]
    return "\n\n".join([table(header, [row]), "\n".join(lines)])
