"""Other looks at a field that a network is unsure of. Its errors differ between them, so together they err less."""

from collections.abc import Iterator
from functools import cache

import cv2
import numpy as np

from scorer._model.photo import Array

# Stretches and slants, and then a shift in heights of the crop.
_BENDS = (
    (0.94, -0.07, 0.94, -0.03, -0.02),
    (1.06, 0.09, 1.06, 0.03, -0.02),
    (1.06, -0.08, 0.94, -0.02, 0.03),
    (0.94, 0.08, 1.05, 0.02, 0.02),
)


@cache
def _maps(rows: int, columns: int) -> list[tuple[Array, Array]]:
    middle = (columns - 1) / 2, (rows - 1) / 2
    xs, ys = np.meshgrid(np.arange(columns) - middle[0], np.arange(rows) - middle[1])
    return [
        (
            (wide * xs + slant * ys + across * rows + middle[0]).astype(np.float32),
            (high * ys + down * rows + middle[1]).astype(np.float32),
        )
        for wide, slant, high, across, down in _BENDS
    ]


def other_looks(network: str, crops: Array) -> Iterator[Array]:
    """Writing is bent a little, and a mark in a box is mirrored. Initials gain nothing by either."""
    if network == "marks":
        yield from (crops[:, ::-1], crops[:, :, ::-1])
    elif network != "owners":
        for xs, ys in _maps(*crops.shape[1:3]):
            yield np.array([cv2.remap(one, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE) for one in crops])
