"""Makes examples, trains networks on them, and ships those that pass the gate."""

import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from calibration.paths import MODELS
from calibration.training import files, gate, store
from calibration.training.fit import fit
from calibration.workers import pool


class Plan(NamedTuple):
    """`train` and `check` count batches of `store.BATCH` sheets, by their kind."""

    name: str
    train: dict[str, int]
    check: dict[str, int]
    steps: dict[str, int]
    from_shipped: bool = False
    ships: bool = True


_CHECK = {"digits": 10, "boxes": 5, "maps": 5}
_ONE_EACH = dict.fromkeys(_CHECK, 1)
FULL = Plan(
    "full",
    {"digits": 320, "boxes": 160, "maps": 180},
    _CHECK,
    {"digits": 24_000, "second": 16_000, "marks": 24_000, "owners": 30_000},
)
FROM_SHIPPED = Plan(
    "from-shipped",
    {"digits": 100, "boxes": 150, "maps": 60},
    _CHECK,
    {"digits": 5_000, "second": 2_500, "marks": 40_000, "owners": 4_000},
    from_shipped=True,
)
SMOKE = Plan("smoke", _ONE_EACH, _ONE_EACH, dict.fromkeys(FULL.steps, 10), from_shipped=True, ships=False)


def train_one(name: str, plan: Plan, work: Path) -> bool:
    """Whether the new network is no worse than the shipped one. It stays in `work` either way."""
    shipped, new = MODELS / f"{name}.onnx", work / f"{name}.{plan.name}.onnx"
    held_out = store.load(work / "examples", name, "check", plan.check)
    if not new.exists():
        data = store.load(work / "examples", name, "train", plan.train)
        fit(name, plan.steps[name], data, held_out, shipped if plan.from_shipped else None, new)
    before, now = ((gate.scores_of(path, held_out), files.stored_outputs(path)) for path in (shipped, new))
    comparisons = gate.compare(name, before, now, held_out)
    passed = not any(comparison.worse for comparison in comparisons)
    if passed and plan.ships:
        shutil.copyfile(new, shipped)
    outcome = "not shipped, as this is a smoke run" if not plan.ships else "shipped" if passed else "refused as worse"
    print(f"{name}: {outcome}", *comparisons, sep="\n", flush=True)
    return passed


def rebuild(names: Sequence[str], plan: Plan, work: Path) -> bool:
    """Whether every network passed the gate. Run again, it goes on from what it finds in `work`."""
    jobs = [
        (kind, split, number)
        for kind in sorted({kind for name in names for kind in store.SOURCES[name]})
        for split, batches in (("train", plan.train), ("check", plan.check))
        for number in range(batches[kind])
    ]
    with pool() as workers:
        list(workers.map(partial(store.make_batch, work / "examples"), *zip(*jobs)))
        return all(list(workers.map(partial(train_one, plan=plan, work=work), names)))
