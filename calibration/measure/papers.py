"""Measures the comparison of papers, with nothing but the sheets to go by.

One sheet is photographed twice, the second time badly. Its play is then written again, by the same and other people.
"""

from collections import Counter
from itertools import cycle

import numpy as np

from calibration.measure import trial
from calibration.measure.tables import table
from calibration.play.deal import deal
from calibration.simulate import matches
from calibration.simulate.camera import photograph
from calibration.simulate.filling import Players
from calibration.simulate.paper import Paper
from calibration.workers import pool
from scorer._games.registry import GAMES
from scorer._io.sources import Source
from scorer._model.page import Kit
from scorer._papers.fingerprints import fingerprinted
from scorer._papers.likeness import Likeness, compare, likeness_of_hands
from scorer._recognise.views import Scan

_TROUBLES = ("ordinary", "shadow", "dim", "glare", "shake", "tilt", "messenger", "folded", "faint", "felt")
_MISFIT_PIXELS = 2  # half a millimetre: real paper lies less flat than the simulator's
_PAIRS = ("a retake", "a retake, misfitted", "the same play by the same people", "the same play by others")


def _pairs(game: str, trouble: str, seed: int, split: str) -> dict[str, tuple[Likeness, float]]:
    rng = np.random.default_rng([seed, 23])
    truth = deal(game, rng)
    ours, others = (Players(split, rng, trouble, game == "kingdom") for _ in range(2))

    def written(players: Players) -> Paper:
        paper, places = matches.print_sheets(truth, "ordinary", Kit.version, rng)[seed % len(truth.sheets)]
        players.fill(paper, places, truth.fields)
        return paper

    def seen(paper: Paper, condition: str = "ordinary") -> Scan:
        return trial.scan([Source("photo", photograph([paper], rng, condition))], truth)[0]

    first = seen(paper := written(ours))
    retake = seen(paper, trouble)
    shifted = [view._replace(rectified=np.roll(view.rectified, _MISFIT_PIXELS, seed % 2)) for view in retake.views]
    scans = retake, fingerprinted(retake._replace(views=shifted)), seen(written(ours)), seen(written(others))
    return {
        name: (compare(one.fingerprint, other.fingerprint), likeness_of_hands(one.fingerprint, other.fingerprint)[0])
        for name, scan in zip(_PAIRS, scans)
        for one, other in zip(first.views, scan.views)
    }


def measure(sheets: int, split: str) -> str:
    jobs = [
        (game.name, trouble, seed, split) for game in GAMES for seed, trouble in zip(range(sheets), cycle(_TROUBLES))
    ]
    with pool() as workers:
        found = list(workers.map(_pairs, *zip(*jobs)))
    rows = []
    for name in _PAIRS:
        verdicts, strokes = zip(*(one[name] for one in found if name in one))
        counts, spread = Counter(verdicts), np.percentile(strokes, [0, 5, 50, 95, 100])
        rows.append([name, *(counts[verdict] for verdict in Likeness), " / ".join(f"{value:.2f}" for value in spread)])
    return table(["pair", *(verdict.value for verdict in Likeness), "strokes: least / 5% / median / 95% / most"], rows)
