"""Fits everything that turns the shipped networks' scores into chances and questions."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from calibration.kept import kept
from calibration.measure import jobs, simulated
from calibration.measure.jobs import Job, Scanned
from calibration.simulate.matches import BEGUN, COVERS
from calibration.training import labelled, margins
from calibration.training.chances import fit_likeness, fit_weights
from calibration.training.labelled import Labelled
from calibration.workers import pool
from scorer._infer.fitted import CARD, Fitted, way_of
from scorer._model.field import Kind

# With these habits a mark means something other than it looks, so the match does not say what a network should see.
_OTHER_MEANINGS = ("shaded-boxes", "ringed-labels", "tick-and-cross", "marked-leftovers", "numbered-once", "tallies")
_BEGUN = 8  # matches of each game
_CHUNK = 8  # jobs that a worker takes at a time


def kept_scan(job: Job, work: Path) -> Scanned:
    return kept(work / "scans" / f"{'.'.join(map(str, job))}.pickle", partial(jobs.scanned, job, work / "matches"))


def _of_match(job: Job, work: Path) -> list[tuple[str, Labelled]]:
    return labelled.of_match(kept_scan(job, work), is_covered=job.condition in (*COVERS, "thumb", "overlap"))


def _results(job: Job, work: Path, fitted: Fitted) -> tuple[str | None, list[str]]:
    match = kept_scan(job, work)
    ways = (CARD if job.condition == jobs.CARD else way_of(view) for scan in match.scans for view in scan.views)
    way = next(ways, None)
    return way, margins.results(match, fitted, way) if way else []


def gather(sheets: Mapping[str, int], matches: list[Job], work: Path) -> dict[str, list[Labelled]]:
    """By the kind of field."""
    seeds = [(kind, seed) for kind, count in sheets.items() for seed in range(count)]
    by_kind = defaultdict(list)
    with pool() as workers:
        found = [*workers.map(labelled.of_sheet, *zip(*seeds), chunksize=_CHUNK)]
        found += workers.map(partial(_of_match, work=work), matches, chunksize=_CHUNK)
    for kind, own in (pair for part in found for pair in part):
        by_kind[kind].append(own)
    return dict(sorted(by_kind.items()))


def fit_chances(by_kind: Mapping[str, list[Labelled]]) -> tuple[Fitted, dict[str, Any]]:
    """Segments are never grouped, and borrow the likeness of the boxes, whose network they share."""
    likeness = {kind: fit_likeness(by_kind[Kind.BOX if kind == Kind.EDGE else kind]) for kind in by_kind}
    fits = {kind: fit_weights(own, likeness[kind]) for kind, own in by_kind.items()}
    return Fitted(likeness, {kind: fit[0] for kind, fit in fits.items()}, {}), {k: fit[1] for k, fit in fits.items()}


def calibrate(sheets: Mapping[str, int], matches: Mapping[str, int], work: Path) -> tuple[Fitted, dict[str, Any]]:
    """On so many sheets of each kind, and matches of each group. Also returns the figures of the fit."""
    planned = simulated.plan(matches, "check")
    plain = [job for job in planned if job.condition not in _OTHER_MEANINGS]
    plain += jobs.plan({BEGUN: _BEGUN * ("ordinary" in matches)}, "check")
    fitted, figures = fit_chances(kept(work / "labelled.pickle", partial(gather, sheets, plain, work)))
    with pool() as workers:
        tried = list(workers.map(partial(_results, work=work, fitted=fitted), planned, chunksize=_CHUNK))
    ways = sorted({way for way, _ in tried if way})
    by_way = {way: {job: own for job, (found, own) in zip(planned, tried) if found == way} for way in ways}
    counts = {
        way: {
            margin: dict(sorted(Counter(column).items())) for margin, column in zip(margins.MARGINS, zip(*own.values()))
        }
        for way, own in by_way.items()
    }
    chosen = {way: margins.least_margin(own) for way, own in by_way.items()}
    return fitted._replace(margins=chosen), {"chances": figures, "results at each margin": counts}


def as_content(fitted: Fitted) -> dict[str, Any]:
    """What `Fitted.parse` reads."""
    return {
        "margins": fitted.margins,
        "likeness": {kind: own._asdict() for kind, own in fitted.likeness.items()},
        "weights": {kind: {k: v.tolist() for k, v in own._asdict().items()} for kind, own in fitted.weights.items()},
    }
