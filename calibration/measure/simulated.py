"""Measures the whole product on simulated matches."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from calibration.measure import trial
from calibration.measure.tables import Confidences, calibration_table, share, table
from calibration.measure.trial import Trial
from calibration.simulate import matches, unmarked
from calibration.workers import pool
from scorer._games.registry import GAMES
from scorer._io.sources import Source
from scorer._model.page import Kit

FIRST_SEED = 900_000  # lower ones have been looked at; move on after tuning on these
_VERSION_1_EVERY = 4  # one match in so many is played on sheets of layout version 1
_COVERS = ("thumb", "corner-out", "pencil", "sheet-on-top", "overlap", "token")  # these really hide fields


class Job(NamedTuple):
    game: str
    condition: str
    seed: int
    split: str


def run(job: Job) -> Trial:
    truth, photos = matches.simulate(*job, version=1 if (job.seed + 1) % _VERSION_1_EVERY == 0 else Kit.version)
    sources = [Source(f"photo {number}", photo) for number, photo in enumerate(photos, 1)]
    result = trial.run(trial.scan(sources, truth), truth)
    covered = job.condition in _COVERS and result.result == "asked" and result.only_hidden
    return result._replace(result="covered") if covered else result


def plan(ordinary: int, troubled: int, grids: int, split: str, habits: int = 0) -> list[Job]:
    """So many matches for each game and condition of each group."""
    counts = {"ordinary": ordinary} | dict.fromkeys(matches.TROUBLES, troubled) | dict.fromkeys(unmarked.STYLES, grids)
    counts |= dict.fromkeys((*matches.HABITS, *matches.HELD_OUT), habits)
    first = FIRST_SEED if split == "test" else 0
    return [
        Job(entry.name, condition, first + number, split)
        for condition, count in counts.items()
        for entry in GAMES
        if matches.applies(entry.name, condition)
        for number in range(count)
    ]


def measure(jobs: Sequence[Job]) -> dict[Job, Trial]:
    """Matches that are not hands-free are listed on standard error as they come."""
    trials = {}
    with pool() as workers:
        for job, result in zip(jobs, workers.map(run, jobs, chunksize=4)):
            trials[job] = result
            if result.result != "hands-free":
                print(*job[:3], result.result, result.questions, result.detail[:120], file=sys.stderr)
    return trials


def outcomes(heading: str, groups: Mapping[str, Sequence[Trial]]) -> str:
    rows = []
    for name, trials in ((name, trials) for name, trials in groups.items() if trials):
        results = Counter(t.result for t in trials)
        asked = [t.questions for t in trials if t.questions]
        rows.append(
            [
                name,
                len(trials),
                share(results["hands-free"], len(trials)),
                *(
                    f"{share(results[result], len(trials))} ({results[result]})"
                    for result in ("covered", "doubted", "wrong", "refused")
                ),
                f"{sum(asked) / len(asked):.1f}" if asked else "–",
                f"{sum(t.fouls_caught for t in trials)} of {sum(t.fouls for t in trials)}",
            ]
        )
    header = [
        heading,
        "matches",
        "hands-free",
        "covered",
        "doubted",
        "wrong",
        "refused",
        "questions, where any",
        "fouls reported or asked",
    ]
    return table(header, rows)


def confidences(trials: Mapping[Job, Trial]) -> Confidences:
    return [field for job, t in trials.items() if job.condition == "ordinary" for field in t.fields]


def describe(trials: Mapping[Job, Trial]) -> str:
    def among(conditions: Sequence[str], game: str | None = None) -> list[Trial]:
        return [t for job, t in trials.items() if job.condition in conditions and game in (None, job.game)]

    def rows_for(conditions: Sequence[str]) -> dict[str, list[Trial]]:
        return {name: among([name]) for name in conditions} | {"**all**": among(conditions)}

    games = [entry.name for entry in GAMES]
    digits = {game: [sum(column) for column in zip(*(t.digits for t in among(["ordinary"], game)))] for game in games}
    rows = [[game, n[0], *(share(right, n[0], places=2) for right in n[1:])] for game, n in digits.items() if n]
    parts = [
        "Simulated photos:",
        outcomes("ordinary photos", {game: among(["ordinary"], game) for game in games}),
        table(["digits read rightly", "digits", "unaided", "with adaptation", "with the rules too"], rows),
        calibration_table(confidences(trials)),
        outcomes("bad photos", rows_for(matches.TROUBLES)),
        outcomes("habits", rows_for(matches.HABITS)),
        outcomes("habits held out", rows_for(matches.HELD_OUT)),
        outcomes("bare grids", rows_for(unmarked.STYLES)),
    ]
    return "\n\n".join(parts)
