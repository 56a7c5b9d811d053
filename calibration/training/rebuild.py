"""The one recipe: examples, then the networks, then the calibration. A stopped run goes on from its work folder."""

import hashlib
import json
import platform
import shutil
from collections.abc import Iterable, Sequence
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
from scorer._recognise.networks import MODELS

RECORD = "run.json"


class Plan(NamedTuple):
    batches: dict[str, int]  # of `store.BATCH` sheets to train on, by their kind
    steps: dict[str, int]
    sheets: dict[str, int]  # to calibrate on
    matches: dict[str, int]  # too, for each game and condition of these groups


FULL = Plan(
    {"digits": 320, "boxes": 170, "maps": 90, "numbers": 260},
    {"digits": 34_000, "numbers": 34_000, "marks": 44_000, "owners": 11_000},
    {"digits": 600, "boxes": 500, "maps": 200, "numbers": 500},
    {"ordinary": 90, "bad": 2, "covers": 2, "grids": 10, "habits": 3, "learned": 8, "cards": 50},
)
SMOKE = Plan(
    dict.fromkeys(FULL.batches, 1),
    dict.fromkeys(FULL.steps, 10),
    dict.fromkeys(FULL.sheets, 10),
    dict.fromkeys(("ordinary", "grids", "cards"), 1),
)
# One for each core. They share nothing, but `numbers` starts from `digits`.
QUEUES = {"digits": ("digits", "numbers"), "marks": ("marks", "owners")}


def _train(names: tuple[str, ...], plan: Plan, work: Path) -> None:
    for name in names:
        if not (work / f"{name}.pt").exists():
            fit(name, plan.steps[name], store.load(work / "examples", name, plan.batches), work)
        files.export(trained(name, work), work)


def _make_networks(queues: Sequence[tuple[str, ...]], plan: Plan, work: Path, models: Path) -> None:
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


def _made_by(plan: Plan, name: str) -> dict[str, Any]:
    """The part of a plan that makes this network."""
    return {"batches": {kind: plan.batches[kind] for kind in store.SOURCES[name]}, "steps": plan.steps[name]}


def rebuild(plan: Plan, queues: Sequence[tuple[str, ...]], work: Path, models: Path) -> None:
    """Writes the networks of these queues, the calibration of all, and the record of both into `models`.

    The calibration runs the whole product, so it is always that of the networks in the package.
    """
    software = {name: version(name) for name in ("torch", "numpy")}
    software |= {"python": platform.python_version(), "sums": "bfloat16" if HALF else "float32"}
    networks = json.loads((MODELS / RECORD).read_bytes())["networks"] if len(queues) < len(QUEUES) else {}
    networks |= {name: _made_by(plan, name) | {"software": software} for queue in queues for name in queue}
    record = {"data": sources.checksums(), "networks": networks, "sheets": plan.sheets, "matches": plan.matches}
    _make_networks(queues, plan, work, models)
    calibration, figures = calibrate(plan.sheets, plan.matches, work)
    (models / fitted.FILE).write_text(json.dumps(as_content(calibration)) + "\n")
    names = (*_files(OUTPUTS), fitted.FILE)
    checksums = {name: hashlib.sha256((models / name).read_bytes()).hexdigest() for name in names}
    (models / RECORD).write_text(json.dumps(record | {"files": checksums} | figures, indent=1) + "\n")
