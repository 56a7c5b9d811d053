"""Measures the time to learn a page with no area given, and cold runs with a kit against those on our own sheets."""

from __future__ import annotations

import compileall
import json
import sys
import tempfile
from pathlib import Path
from statistics import median

from calibration.benchmarks.cold import SCORE, ms, run_once
from calibration.measure.tables import table
from calibration.paths import ROOT
from calibration.workers import pool
from scorer._games.registry import GAMES

_DESIGNS = 3  # one for each form of blank


def prepare(game: str, seed: int, folder: Path) -> tuple[list[object], int]:
    """Writes blanks and two photos. Returns the arguments of `scorer learn`, and the number of pages."""
    import numpy as np

    from calibration.designs import pages, use, worded
    from calibration.simulate import matches
    from scorer._games import registry

    design = (pages if game == registry.GRID_GAME.name else worded).design(registry.find(game)(), seed)
    files = use.blanks(design, use.FORMS[seed % len(use.FORMS)], np.random.default_rng(seed)).files
    (photo,) = use.play(design, "ordinary", seed, "drawn", together=True)[1]
    (own,) = matches.simulate(game, "ordinary", seed, "drawn", together=True).photos
    folder.mkdir()
    for file in (*files, photo._replace(name="learned.jpg"), photo._replace(name="own.jpg", data=own)):
        (folder / file.name).write_bytes(file.data or b"")
    arguments: list[object] = [game, *(folder / file.name for file in files)]
    if (option := design.game.option) and option.form:
        (folder / "edition.json").write_text(json.dumps(option.dump(design.game.setup)))
        arguments += ["--edition", folder / "edition.json"]
    return arguments, len(design.pages)


def measure(repeats: int) -> str:
    compileall.compile_dir(ROOT / "scorer", quiet=1)  # as pip does when it installs
    rows = []
    with tempfile.TemporaryDirectory() as name:
        for game in (entry.name for entry in GAMES):
            folders = [Path(name, f"{game}-{seed}") for seed in range(_DESIGNS)]
            with pool() as workers:  # a child's peak memory starts at its parent's
                prepared = list(workers.map(prepare, [game] * _DESIGNS, range(_DESIGNS), folders))
            learning = max(
                run_once([sys.executable, "-m", "scorer", "learn", *arguments, "-o", folder / "x.kit"]).seconds / count
                for folder, (arguments, count) in zip(folders, prepared)
            )
            pairs = [
                (
                    run_once([*SCORE, folder / "learned.jpg", "--kit", folder / "x.kit"]),
                    run_once([*SCORE, folder / "own.jpg"]),
                )
                for _ in range(repeats)
                for folder in folders
            ]
            learned, own = (median(run.seconds for run in runs) for runs in zip(*pairs))
            peak = max(run.mib for run, _ in pairs)
            rows.append([game, f"{learning:.1f} s", ms(learned), ms(own), f"{learned / own:.2f}", f"{peak:.0f} MiB"])
    header = ["learned kit, 12 MP", "learning a page, slowest", "scoring", "own sheets", "times those", "peak memory"]
    return table(header, rows)
