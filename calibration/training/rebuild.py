"""The one recipe: examples, then the networks, then the calibration. A stopped run goes on from its work folder."""

import hashlib
import json
import platform
import shutil
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from calibration import sources
from calibration.training import files, store
from calibration.training.calibrate import as_content, calibrate
from calibration.training.fit import fit, trained
from calibration.training.losses import HALF
from calibration.workers import pool
from scorer._infer import fitted
from scorer._recognise.classes import OUTPUTS

RECORD = "run.json"


class Plan(NamedTuple):
    batches: dict[str, int]  # of `store.BATCH` sheets to train on, by their kind
    steps: dict[str, int]
    sheets: dict[str, int]  # to calibrate on
    matches: dict[str, int]  # too, for each game and condition of these groups


FULL = Plan(
    {"digits": 250, "boxes": 170, "maps": 90, "numbers": 120},
    {"digits": 16_000, "numbers": 9_000, "marks": 44_000, "owners": 11_000},
    {"digits": 600, "boxes": 500, "maps": 200, "numbers": 300},
    {"ordinary": 90, "bad": 2, "covers": 2, "grids": 10, "habits": 3, "learned": 8},
)
SMOKE = Plan(
    dict.fromkeys(FULL.batches, 1),
    dict.fromkeys(FULL.steps, 10),
    dict.fromkeys(FULL.sheets, 10),
    dict.fromkeys(("ordinary", "grids"), 1),
)
_QUEUES = (("digits", "numbers"), ("marks", "owners"))  # one a core; `numbers` starts from `digits`


def _train(names: tuple[str, ...], plan: Plan, work: Path) -> None:
    for name in names:
        if not (work / f"{name}.pt").exists():
            fit(name, plan.steps[name], store.load(work / "examples", name, "train", plan.batches), work)
        files.export(trained(name, work), work)


def rebuild(plan: Plan, work: Path, models: Path) -> None:
    """Writes the networks, their calibration and the record of the run into `models`.

    The calibration runs the whole product, so it is always that of the networks in the package.
    """
    data = sources.checksums()
    jobs = [(kind, "train", number) for kind, count in plan.batches.items() for number in range(count)]
    with pool() as workers:
        list(workers.map(partial(store.make_batch, work / "examples"), *zip(*jobs)))
        list(workers.map(partial(_train, plan=plan, work=work), _QUEUES))
    names = [f"{name}.{ending}" for name in OUTPUTS for ending in ("onnx", "npz")]
    models.mkdir(exist_ok=True)
    for name in names:
        shutil.copyfile(work / name, models / name)
    calibration, figures = calibrate(plan.sheets, plan.matches, work)
    (models / fitted.FILE).write_text(json.dumps(as_content(calibration)) + "\n")
    record = {
        "plan": plan._asdict(),
        "data": data,
        "software": {name: version(name) for name in ("torch", "numpy")}
        | {"python": platform.python_version(), "bfloat16": HALF},
        "files": {name: hashlib.sha256((models / name).read_bytes()).hexdigest() for name in (*names, fitted.FILE)},
    }
    (models / RECORD).write_text(json.dumps(record | figures, indent=1) + "\n")
