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
from calibration.training.fit import fit
from calibration.training.losses import HALF
from calibration.workers import pool
from scorer._infer import fitted

RECORD = "run.json"


class Course(NamedTuple):
    """One stretch of training. A network ships as its last course leaves it."""

    network: str
    sheets: tuple[str, ...]  # their kinds
    after: str = ""  # the course whose weights it starts from


COURSES = {
    "digits": Course("digits", ("digits",)),
    "numbers": Course("numbers", ("numbers",), after="digits"),
    "marks": Course("marks", ("boxes", "maps")),
    "owners": Course("owners", ("maps",)),
    "own-digits": Course("digits", ("own-digits",), after="digits"),
    "own-marks": Course("marks", ("own-marks",), after="marks"),
    "own-numbers": Course("numbers", ("own-numbers",), after="numbers"),
    "quirky-digits": Course("digits", ("quirky-digits",), after="own-digits"),
}
# The queues of a stage take a core each. A course starts from one of its own queue, or of an earlier stage.
_STAGES = (
    (("digits", "numbers"), ("marks", "owners", "own-marks")),
    (("own-numbers",), ("own-digits", "quirky-digits")),
)


class Plan(NamedTuple):
    batches: dict[str, int]  # of `store.BATCH` sheets to train on, by their kind
    steps: dict[str, int]  # by course
    sheets: dict[str, int]  # to calibrate on
    matches: dict[str, int]  # too, for each game and condition of these groups


FULL = Plan(
    {"digits": 250, "boxes": 170, "maps": 90, "numbers": 260}
    | {"own-digits": 150, "own-marks": 130, "own-numbers": 300, "quirky-digits": 200},
    {"digits": 16_000, "numbers": 42_000, "marks": 44_000, "owners": 11_000}
    | {"own-digits": 9_000, "own-marks": 22_000, "own-numbers": 52_000, "quirky-digits": 16_000},
    {"quirky-digits": 600, "own-marks": 600, "maps": 200, "own-numbers": 500},
    {"ordinary": 90, "bad": 2, "covers": 2, "grids": 10, "habits": 3, "learned": 8, "cards": 50},
)
SMOKE = Plan(
    dict.fromkeys(FULL.batches, 1),
    dict.fromkeys(FULL.steps, 10),
    dict.fromkeys(FULL.sheets, 10),
    dict.fromkeys(("ordinary", "grids", "cards"), 1),
)


def _weights(name: str, work: Path) -> Path:
    """What a course leaves, beside the same as ONNX."""
    return work / name / f"{COURSES[name].network}.npz"


def _train(names: list[str], plan: Plan, work: Path) -> None:
    for name in names:
        network, kinds, after = COURSES[name]
        data = store.load(work / "examples", network, {kind: plan.batches[kind] for kind in kinds})
        (work / name).mkdir(exist_ok=True)
        start = _weights(after, work) if after else None
        files.export(fit(network, plan.steps[name], data, work / name, start), work / name)


def make_networks(plan: Plan, work: Path, models: Path) -> None:
    left = [name for name in COURSES if not _weights(name, work).exists()]
    kinds = sorted({kind for name in left for kind in COURSES[name].sheets})
    jobs = [(kind, number) for kind in kinds for number in range(plan.batches[kind])]
    with pool() as workers:
        list(workers.map(partial(store.make_batch, work / "examples"), jobs))
        for stage in _STAGES:
            queues = [[name for name in queue if name in left] for queue in stage]
            list(workers.map(partial(_train, plan=plan, work=work), queues))
    models.mkdir(exist_ok=True)
    for name in COURSES:
        for file in (_weights(name, work).with_suffix(ending) for ending in (".npz", ".onnx")):
            shutil.copyfile(file, models / file.name)


def _checksum(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def rebuild(plan: Plan, work: Path, models: Path) -> None:
    """Writes the networks, their calibration and the record of the run into `models`.

    The calibration runs the whole product, so it is always that of the networks in the package.
    """
    software = {name: version(name) for name in ("torch", "numpy")} | {"python": platform.python_version()}
    record = {"plan": plan._asdict(), "data": sources.checksums(), "software": software | {"bfloat16": HALF}}
    make_networks(plan, work, models)
    calibration, figures = calibrate(plan.sheets, plan.matches, work)
    (models / fitted.FILE).write_text(json.dumps(as_content(calibration)) + "\n")
    shipped = sorted([*models.glob("*.onnx"), *models.glob("*.npz"), models / fitted.FILE])
    checksums = {
        "courses": {name: _checksum(_weights(name, work)) for name in COURSES},
        "files": {file.name: _checksum(file) for file in shipped},
    }
    (models / RECORD).write_text(json.dumps(record | figures | checksums, indent=1) + "\n")
