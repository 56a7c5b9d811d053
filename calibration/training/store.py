"""Makes training examples in batches and keeps them on disk, so that a run can be resumed."""

import cv2
import numpy as np

from calibration.paths import WORK
from calibration.training.examples import Examples, examples

BATCH = 250  # sheets a file
SOURCES = {"digits": ("digits",), "second": ("digits",), "marks": ("boxes", "maps"), "owners": ("maps",)}


def make_batch(kind: str, split: str, number: int) -> None:
    folder = WORK / "examples"
    folder.mkdir(parents=True, exist_ok=True)
    done = folder / f"{kind}-{split}-{number}.done"
    if done.exists():
        return
    cv2.setNumThreads(1)
    sheets = [examples(kind, split, number * BATCH + i) for i in range(BATCH)]
    for network in sheets[0]:
        joined = _join([sheet[network] for sheet in sheets])
        if network == "digits":  # it does not use the blank sheet
            joined = joined._replace(crops=joined.crops[..., :2])
        np.savez(folder / f"{kind}-{split}-{number}.{network}.npz", *joined)
    done.touch()


def _join(parts: list[Examples]) -> Examples:
    return Examples(*(np.concatenate(column) for column in zip(*parts)))


def load(network: str, split: str, batches: dict[str, int]) -> Examples:
    network = "digits" if network == "second" else network
    files = [
        WORK / "examples" / f"{kind}-{split}-{number}.{network}.npz"
        for kind in SOURCES[network]
        for number in range(batches[kind])
    ]
    return _join([Examples(*np.load(file).values()) for file in files])
