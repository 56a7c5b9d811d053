"""Rebuilds the shipped networks from nothing, on two cores."""

from collections.abc import Sequence

from calibration.training import store
from calibration.workers import pool

# Batches of `store.BATCH` sheets, and steps.
_BATCHES = {"train": {"digits": 64, "boxes": 32, "maps": 36}, "check": {"digits": 2, "boxes": 1, "maps": 1}}
STEPS = {"digits": 24_000, "second": 16_000, "marks": 24_000, "owners": 30_000}


def _fit(name: str, effort: float) -> None:
    from calibration.training.fit import fit

    fit(name, round(STEPS[name] * effort), _batches("train", effort), _batches("check", effort))


def _batches(split: str, effort: float) -> dict[str, int]:
    return {kind: max(1, round(count * min(1, effort))) for kind, count in _BATCHES[split].items()}


def rebuild(names: Sequence[str], effort: float) -> None:
    kinds = {kind for name in names for kind in store.SOURCES[name]}
    jobs = [
        (kind, split, n) for split in _BATCHES for kind in sorted(kinds) for n in range(_batches(split, effort)[kind])
    ]
    with pool() as workers:
        list(workers.map(store.make_batch, *zip(*jobs)))
        list(workers.map(_fit, names, [effort] * len(names)))
