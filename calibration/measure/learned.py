"""Measures learning and scoring on designs of other people's making."""

from __future__ import annotations

import sys
from typing import NamedTuple

import numpy as np

from calibration.designs import pages, use
from calibration.measure import trial
from calibration.measure.simulated import outcomes
from calibration.measure.trial import Trial
from calibration.play.deal import player_of
from calibration.workers import pool
from scorer import _pipeline
from scorer._games import registry
from scorer._io import decode
from scorer._io.kitfile import load_kit
from scorer._io.sources import Source
from scorer._learn.blanks import outlines
from scorer._learn.kit import learn
from scorer._model.errors import ScorerError
from scorer._model.said import Said

FIRST_SEED = 3000  # lower ones have been tuned on


class Job(NamedTuple):
    """One design, with an ordinary match and a troubled one."""

    game: str
    seed: int
    split: str


def design_of(game: str, seed: int) -> pages.Design:
    return pages.design(registry.find(game)(player_of(game).random_setup(np.random.default_rng(seed))), seed)


def kit_of(design: pages.Design, seed: int) -> Source:
    files, areas = use.blanks(design, use.FORMS[seed % len(use.FORMS)], np.random.default_rng(seed))
    return Source("learned.kit", learn(design.game, outlines(design.game, files, areas, decode.photos)).kit)


def run(job: Job) -> dict[str, Trial]:
    """By condition. When the design cannot be learned, its matches count as refused."""
    design, conditions = design_of(job.game, job.seed), ("ordinary", use.TROUBLES[job.seed % len(use.TROUBLES)])
    try:
        tools = trial.TOOLS._replace(kits=[load_kit(kit_of(design, job.seed))])
    except ScorerError as error:
        return dict.fromkeys(conditions, Trial("refused", detail=str(error)))
    trials = {}
    for condition in conditions:
        truth, photos = use.play(design, condition, job.seed, job.split)
        trials[condition] = trial.run(list(_pipeline.scan_all(photos, Said(), tools)), truth, Said())
    return trials


def measure(designs: int, split: str) -> str:
    """So many designs for each game. Matches that are not hands-free are listed on standard error as they come."""
    first = FIRST_SEED if split == "test" else 0
    jobs = [Job(game.name, first + number, split) for number in range(designs) for game in registry.GAMES]
    groups: dict[str, list[Trial]] = {}
    with pool() as workers:
        for job, trials in zip(jobs, workers.map(run, jobs)):
            for condition, result in trials.items():
                groups.setdefault(f"{job.game}, {'ordinary' if condition == 'ordinary' else 'bad'}", []).append(result)
                if result.result != "hands-free":
                    print(*job[:2], condition, result.result, result.questions, result.detail[:120], file=sys.stderr)
    return outcomes("learned kits, simulated photos", dict(sorted(groups.items())))
