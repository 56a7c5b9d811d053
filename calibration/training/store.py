"""Makes training examples in batches and keeps them on disk, so that a run can be resumed."""

from pathlib import Path

import numpy as np

from calibration.training.examples import Examples, examples

BATCH = 50  # sheets a file


def make_batch(folder: Path, batch: tuple[str, int]) -> None:
    kind, number = batch
    folder.mkdir(parents=True, exist_ok=True)
    done = folder / f"{kind}-{number}.done"
    if done.exists():
        return
    sheets = [examples(kind, number * BATCH + i) for i in range(BATCH)]
    for network in {network for sheet in sheets for network in sheet}:
        joined = _join([sheet[network] for sheet in sheets if network in sheet])
        np.savez(folder / f"{kind}-{number}.{network}.npz", *joined)
    done.touch()


def _join(parts: list[Examples]) -> Examples:
    return Examples(*(np.concatenate(column) for column in zip(*parts)))


def load(folder: Path, network: str, batches: dict[str, int]) -> Examples:
    files = [folder / f"{kind}-{number}.{network}.npz" for kind, count in batches.items() for number in range(count)]
    return _join([Examples(*np.load(file).values()) for file in files])
