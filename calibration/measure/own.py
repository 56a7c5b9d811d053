"""Measures the product on a folder of photos with corrected match files."""

from __future__ import annotations

import re
from pathlib import Path

from calibration.measure import trial
from calibration.measure.simulated import outcomes
from calibration.measure.tables import calibration_table
from calibration.measure.trial import Trial
from scorer._io.matchfile import load_match
from scorer._io.sources import Source
from scorer._model.errors import InputError


def _photos(match_file: Path) -> list[Path]:
    """Those named after the match file, or else all in its folder when it is the only one there."""
    files = sorted(path for path in match_file.parent.iterdir() if path.is_file() and path.name[0] != ".")
    photos = [path for path in files if path.suffix.lower() not in (".json", ".md", ".txt")]
    named = [path for path in photos if re.fullmatch(re.escape(match_file.stem) + r"([-_ ].*)?", path.stem)]
    alone = sum(path.suffix.lower() == ".json" for path in files) == 1
    if not named and not (alone and photos):
        raise InputError(
            str(match_file), "no photo belongs to it", f"Name its photos {match_file.stem}-1.jpg and so on"
        )
    return named or photos


def measure(folder: Path) -> dict[Path, tuple[str, Trial]]:
    """For each match file, its game and how its photos were read."""
    trials = {}
    for path in sorted(folder.rglob("*.[jJ][sS][oO][nN]")):
        truth = load_match(Source(str(path)), {})
        if truth.unsure:
            raise InputError(str(path), "it still has unsure fields", "Settle them with --fix, and save it again")
        sources = [Source(str(photo)) for photo in _photos(path)]
        trials[path] = truth.game, trial.run(trial.scan(sources, truth), truth)
    if not trials:
        raise InputError(str(folder), "it holds no match file", "Save one for each match with `scorer score --json`")
    return trials


def describe(trials: dict[Path, tuple[str, Trial]]) -> str:
    games = {game: [t for other, t in trials.values() if other == game] for game, _ in trials.values()}
    details = [
        f"{path}: {t.result}. {t.detail}" for path, (_, t) in trials.items() if t.result != "hands-free" or t.detail
    ]
    fields = [field for _, t in trials.values() for field in t.fields]
    return "\n\n".join([outcomes("your photos", games), calibration_table(fields), *details])
