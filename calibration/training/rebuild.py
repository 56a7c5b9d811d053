"""The one recipe: examples, then the networks, then the calibration. A stopped run goes on from its work folder."""

import hashlib
import json
import platform
import shutil
from collections.abc import Iterable
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from calibration import sources
from calibration.training import files, store
from calibration.training.calibrate import as_content, calibrate
from calibration.training.fit import fit, trained
from calibration.training.losses import HALF
from calibration.workers import pool
from scorer._infer import fitted
from scorer._recognise.classes import OUTPUTS

RECORD = "run.json"
_LATER = "numbers was trained later, from the same digits, and its chances were fitted then"  # a key of the record


class Plan(NamedTuple):
    batches: dict[str, int]  # of `store.BATCH` sheets to train on, by their kind
    steps: dict[str, int]
    sheets: dict[str, int]  # to calibrate on
    matches: dict[str, int]  # too, for each game and condition of these groups


FULL = Plan(
    {"digits": 250, "boxes": 170, "maps": 90, "numbers": 260},
    {"digits": 16_000, "numbers": 42_000, "marks": 44_000, "owners": 11_000},
    {"digits": 600, "boxes": 500, "maps": 200, "numbers": 500},
    {"ordinary": 90, "bad": 2, "covers": 2, "grids": 10, "habits": 3, "learned": 8, "cards": 50},
)
SMOKE = Plan(
    dict.fromkeys(FULL.batches, 1),
    dict.fromkeys(FULL.steps, 10),
    dict.fromkeys(FULL.sheets, 10),
    dict.fromkeys(("ordinary", "grids", "cards"), 1),
)
_QUEUES = (("digits", "numbers"), ("marks", "owners"))  # one a core; `numbers` starts from `digits`


def _train(names: tuple[str, ...], plan: Plan, work: Path) -> None:
    for name in names:
        if not (work / f"{name}.pt").exists():
            fit(name, plan.steps[name], store.load(work / "examples", name, plan.batches), work)
        files.export(trained(name, work), work)


def _make_networks(queues: tuple[tuple[str, ...], ...], plan: Plan, work: Path, models: Path) -> None:
    names = [name for queue in queues for name in queue]
    kinds = [kind for kind in plan.batches if any(kind in store.SOURCES[name] for name in names)]
    jobs = [(kind, number) for kind in kinds for number in range(plan.batches[kind])]
    with pool() as workers:
        list(workers.map(partial(store.make_batch, work / "examples"), *zip(*jobs)))
        list(workers.map(partial(_train, plan=plan, work=work), queues))
    models.mkdir(exist_ok=True)
    for name in _files(names):
        shutil.copyfile(work / name, models / name)


def _files(networks: Iterable[str]) -> list[str]:
    return [f"{name}.{ending}" for name in networks for ending in ("onnx", "npz")]


def _software() -> dict[str, Any]:
    return {name: version(name) for name in ("torch", "numpy")} | {
        "python": platform.python_version(),
        "bfloat16": HALF,
    }


def _ship(calibration: fitted.Fitted, record: dict[str, Any], models: Path) -> None:
    """Writes the calibration, and the record with the checksum of each file."""
    (models / fitted.FILE).write_text(json.dumps(as_content(calibration)) + "\n")
    names = (*_files(OUTPUTS), fitted.FILE)
    checksums = {name: hashlib.sha256((models / name).read_bytes()).hexdigest() for name in names}
    (models / RECORD).write_text(json.dumps(record | {"files": checksums}, indent=1) + "\n")


def rebuild(plan: Plan, work: Path, models: Path) -> None:
    """Writes the networks, their calibration and the record of the run into `models`.

    The calibration runs the whole product, so it is always that of the networks in the package.
    """
    record = {"plan": plan._asdict(), "data": sources.checksums(), "software": _software()}
    _make_networks(_QUEUES, plan, work, models)
    calibration, figures = calibrate(plan.sheets, plan.matches, work)
    _ship(calibration, record | figures, models)


def rebuild_numbers(plan: Plan, work: Path, models: Path) -> None:
    """Only the steps that make `numbers` and its chances, on top of the files in `models`. No other depends on them."""
    steps = {part: getattr(plan, part)["numbers"] for part in ("batches", "steps", "sheets")}
    cards = {"cards": plan.matches["cards"]}
    later = {"plan": steps | cards, "data": sources.checksums(), "software": _software()}
    work.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(models / "digits.npz", work / "digits.npz")
    _make_networks((("numbers",),), plan, work, models)
    own, figures = calibrate({"numbers": steps["sheets"]}, cards, work)
    before, record = (json.loads((models / name).read_bytes()) for name in (fitted.FILE, RECORD))
    likeness, weights, margins = fitted.Fitted.parse(before)
    calibration = fitted.Fitted(likeness | own.likeness, weights | own.weights, margins | own.margins)
    _ship(calibration, record | {key: record[key] | figures[key] for key in figures} | {_LATER: later}, models)
