"""Measures how often other people's pages are learned from their print alone, with no area given."""

from __future__ import annotations

from collections import Counter

import numpy as np

from calibration.designs import pages, use, worded
from calibration.measure.tables import table
from calibration.play.deal import player_of
from calibration.workers import pool
from scorer._games import registry
from scorer._io import decode
from scorer._io.kitfile import load_kit
from scorer._io.sources import Source
from scorer._learn.blanks import UnnamedError, outlines
from scorer._learn.kit import learn
from scorer._model.errors import ScorerError

RESULTS = ("learned", "left to name", "refused", "wrong")


def design_of(name: str, seed: int) -> pages.Design:
    game = registry.find(name)(player_of(name).random_setup(np.random.default_rng(seed)))
    return (pages if name == registry.GRID_GAME.name else worded).design(game, seed)


def form_of(seed: int) -> str:
    return use.FORMS[seed % len(use.FORMS)]


def result(name: str, seed: int) -> str:
    design = design_of(name, seed)
    files = use.blanks(design, form_of(seed), np.random.default_rng(seed)).files
    try:
        learned = learn(design.game, outlines(design.game, files, None, decode.photos))
    except UnnamedError:
        return "left to name"
    except ScorerError:
        return "refused"
    return "wrong" if use.misplaced(design, load_kit(Source("learned.kit", learned.kit))) else "learned"


def describe(count: int, first_seed: int) -> str:
    """On so many designs of each game."""
    seeds, rows = range(first_seed, first_seed + count), []
    with pool() as workers:
        for name in (game.name for game in registry.GAMES):
            results = Counter(zip(map(form_of, seeds), workers.map(result, [name] * count, seeds)))
            rows += [[f"{name}, {form}", *(results[form, one] for one in RESULTS)] for form in use.FORMS]
    return table(["designs with no area given", *RESULTS], rows)
