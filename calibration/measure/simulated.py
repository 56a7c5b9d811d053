"""Measures the whole product on simulated matches."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from calibration.measure import jobs, trial
from calibration.measure.jobs import CARD, LEARNED, LEARNED_BAD, Job
from calibration.measure.tables import Confidences, calibration_table, share, table
from calibration.measure.trial import Trial
from calibration.simulate import matches, unmarked
from calibration.workers import pool

FEW_QUESTIONS = 4
GROUPS: dict[str, Sequence[str]] = {
    "ordinary": ["ordinary"],
    "bad": [condition for condition in matches.TROUBLES if condition not in matches.COVERS],
    "covers": matches.COVERS,
    "grids": unmarked.STYLES,
    "habits": matches.HABITS,
    "strange": matches.STRANGE_HABITS,
    "held-out": matches.HELD_OUT_HABITS,
    "learned": [LEARNED, LEARNED_BAD],
    "cards": [CARD],
}
_BY_GAME = ("ordinary", "learned", "cards")


def run(job: Job, folder: Path | None = None) -> Trial:
    return trial.run(*jobs.scanned(job, folder))


def plan(counts: Mapping[str, int], split: str) -> list[Job]:
    """So many matches for each game and each condition of these `GROUPS`."""
    return jobs.plan({condition: count for group, count in counts.items() for condition in GROUPS[group]}, split)


def measure(planned: Sequence[Job], folder: Path | None = None) -> dict[Job, Trial]:
    """Matches that are not hands-free are listed on standard error as they come, except the held-out ones."""
    trials = {}
    with pool() as workers:
        for job, result in zip(planned, workers.map(partial(run, folder=folder), planned, chunksize=4)):
            trials[job] = result
            if result.result != "hands-free" and job.condition not in GROUPS["held-out"]:
                print(*job[:3], result.result, result.questions, result.detail[:120], file=sys.stderr)
    return trials


def is_right_soon(one: Trial) -> bool:
    return one.result in ("hands-free", "asked") and one.questions <= FEW_QUESTIONS


def outcomes(heading: str, groups: Mapping[str, Sequence[Trial]]) -> str:
    rows = []
    for name, trials in ((name, trials) for name, trials in groups.items() if trials):
        results, soon = Counter(one.result for one in trials), sum(map(is_right_soon, trials))
        shares = [share(count, len(trials)) for count in (results["hands-free"], soon)]
        later = results["hands-free"] + results["asked"] - soon
        rows.append([name, len(trials), *shares, later, results["doubted"] + results["refused"], results["wrong"]])
    header = [heading, "matches", "no question", f"within {FEW_QUESTIONS}", "after more", "no ruling", "wrong"]
    return table(header, rows)


def confidences(trials: Mapping[Job, Trial]) -> Confidences:
    return [field for job, one in trials.items() if job.condition == "ordinary" for field in one.fields]


def describe(trials: Mapping[Job, Trial]) -> str:
    """The held-out habits get one row, so that the figures do not give them away."""

    def among(conditions: Sequence[str], game: str | None = None) -> list[Trial]:
        return [one for job, one in trials.items() if job.condition in conditions and game in (None, job.game)]

    by_game = {
        f"{condition}, {game}": among([condition], game)
        for group in _BY_GAME
        for condition in GROUPS[group]
        for game in jobs.games_of(condition)
    }
    rest = {group: conditions for group, conditions in GROUPS.items() if group not in _BY_GAME}
    each = {name: among([name]) for group, conditions in rest.items() if group != "held-out" for name in conditions}
    summary = by_game | {group: among(conditions) for group, conditions in rest.items()}
    parts = [outcomes("simulated", summary), calibration_table(confidences(trials)), outcomes("condition", each)]
    return "\n\n".join(parts)
