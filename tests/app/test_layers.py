"""The app reads the networks' files itself, so a network of a new form must fail here and not on a phone."""

from importlib.resources import files

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from scorer._app.phone.layers import layers
from scorer._recognise.classes import OUTPUTS
from scorer._recognise.crops import CROPS, PLANES
from scorer._recognise.networks import run_network

PIXELS = {how.network: how.pixels for how in CROPS.values()}


def model(name):
    return files("scorer._recognise").joinpath("models", f"{name}.onnx").read_bytes()


@pytest.mark.parametrize("name", OUTPUTS)
def test_the_layers_give_the_scores_that_the_command_gets(name):
    side = PIXELS.get(name, PIXELS["digits"])
    planes = np.random.default_rng(0).random((1, PLANES, side, side), np.float32)
    convolutions, weights, last_biases = layers(model(name))
    pixels = planes[0].transpose(1, 2, 0)
    for kernels, biases, stride, padding in convolutions:
        padded = np.pad(pixels, [(padding, padding), (padding, padding), (0, 0)])
        windows = sliding_window_view(padded, kernels.shape[:3])[::stride, ::stride, 0]
        pixels = np.maximum(np.tensordot(windows, kernels, 3) + biases, 0)
    scores = pixels.mean(axis=(0, 1)) @ weights + last_biases
    assert scores == pytest.approx(run_network(name, planes)[0], rel=1e-3, abs=1e-3)


def test_a_network_of_another_form_is_refused():
    with pytest.raises(ValueError, match="only a chain of convolutions"):
        layers(model("marks").replace(b"Relu", b"Tanh"))
