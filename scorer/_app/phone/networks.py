"""The browser's `Classifier`: the shipped networks, whose convolutions static/app/networks.js runs."""

from collections.abc import Callable
from functools import cache
from typing import Any

import browser
import numpy as np

from scorer._app.phone.opencv import address
from scorer._model.photo import Array
from scorer._recognise.networks import MODELS


@cache
def _network(name: str) -> tuple[Callable[..., Any], int]:
    """What runs it, and how many scores it gives."""
    chain = browser.networks.chain()
    with np.load(MODELS / f"{name}.npz") as arrays:
        for layer, steps in enumerate(arrays["steps"].tolist()):
            kernels, biases = (
                np.ascontiguousarray(arrays[f"{part}{layer}"], np.float32) for part in ("kernels", "biases")
            )
            chain.add(address(kernels), address(biases), *kernels.shape, *steps)
    return chain.run, len(biases)


def run_network(name: str, planes: Array) -> Array:
    convolve, scores = _network(name)
    pixels = np.ascontiguousarray(planes.transpose(0, 2, 3, 1), np.float32)
    result = convolve(address(pixels), *pixels.shape[:3]).to_memoryview()
    return np.frombuffer(result, np.float32).reshape(len(planes), -1, scores)
