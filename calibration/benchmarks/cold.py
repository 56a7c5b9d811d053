"""Measures time and memory of cold runs, against the floor in the same run. It needs Linux or macOS."""

from __future__ import annotations

import compileall
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from calibration.measure.tables import table
from calibration.paths import ROOT
from calibration.workers import pool
from scorer._games.registry import GAMES, find

_MATCHES = 5
_EIGHT_PLAYERS = "rounds"  # the card that has so many
SCORE = [sys.executable, "-m", "scorer", "score"]


class Run(NamedTuple):
    seconds: float
    mib: float


def run_once(command: Sequence[object]) -> Run:
    """The memory is that of the largest process."""
    started = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 3, 4):
        raise RuntimeError(f"{command} exited with {process.returncode}")
    return Run(time.perf_counter() - started, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def _against_floor(photos: Sequence[Path], repeats: int) -> tuple[Run, float]:
    """The median time with the highest peak, and the floor's median time."""
    pairs = [
        (run_once([*SCORE, photo]), run_once([sys.executable, "-c", f"import cv2; cv2.imread({str(photo)!r})"]))
        for _ in range(repeats)
        for photo in photos
    ]
    ours = Run(median(run.seconds for run, _ in pairs), max(run.mib for run, _ in pairs))
    return ours, median(floor.seconds for _, floor in pairs)


def make_photos(game: str, folder: Path) -> None:
    """In a process of its own, because a child's peak memory starts at its parent's."""
    import cv2
    import numpy as np

    from calibration.simulate import cards, matches

    for seed in range(_MATCHES):
        if game == _EIGHT_PLAYERS:
            (photo,) = cards.simulate(find(game)(), 8, seed, "drawn", large=True).photos
        else:
            (photo,) = matches.simulate(game, "ordinary", seed, "drawn", together=True).photos
        (folder / f"{game}-{seed}.jpg").write_bytes(photo)
    picture = np.asarray(cv2.imdecode(np.frombuffer(photo, np.uint8), cv2.IMREAD_COLOR))
    cv2.imwrite(str(folder / f"{game}.48.jpg"), cv2.resize(picture, None, fx=2, fy=2), [cv2.IMWRITE_JPEG_QUALITY, 90])


def measure(repeats: int) -> str:
    compileall.compile_dir(ROOT / "scorer", quiet=1)  # as pip does when it installs
    cold = []
    with tempfile.TemporaryDirectory() as name:
        folder, games = Path(name), [*(entry.name for entry in GAMES), _EIGHT_PLAYERS]
        with pool() as workers:
            list(workers.map(make_photos, games, [folder] * len(games)))
        for game in games:
            photos = sorted(folder.glob(f"{game}-*.jpg"))
            for size, group in (("12 MP", photos), ("48 MP", [folder / f"{game}.48.jpg"])):
                ours, floor = _against_floor(group, repeats)
                ratio = f"{ours.seconds / floor:.2f}"
                cold.append([f"{game}, {size}", ms(ours.seconds), ms(floor), ratio, f"{ours.mib:.0f} MiB"])
        photo = (folder / f"{games[0]}-0.jpg").read_bytes()
        copies = [folder / f"copy-{number}.jpg" for number in range(30)]
        for copy in copies:
            copy.write_bytes(photo)
        many = [
            [count, ms(run.seconds), f"{run.mib:.0f} MiB"]
            for count in (3, 30)
            for run in [run_once([*SCORE, *copies[:count]])]
        ]
    return "\n\n".join(
        [
            table(["cold run", "time", "floor", "times the floor", "peak memory"], cold),
            table(["photos in one run", "time", "peak memory"], many),
        ]
    )


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms"
