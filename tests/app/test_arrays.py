"""The app runs the networks from plain arrays. They must be the networks that the command runs."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from scorer._recognise.classes import OUTPUTS
from scorer._recognise.crops import CROPS, PLANES
from scorer._recognise.networks import MODELS, run_network

SHAPES = {how.network: how.shape for how in CROPS.values()}


@pytest.mark.parametrize("name", OUTPUTS)
def test_the_arrays_give_the_scores_that_the_command_gets(name):
    planes = np.random.default_rng(0).random((1, PLANES, *SHAPES[name]), np.float32)
    arrays, pixels = np.load(MODELS / f"{name}.npz"), planes[0].transpose(1, 2, 0)
    for layer, (stride, down, across) in enumerate(arrays["steps"]):
        kernels = arrays[f"kernels{layer}"].astype(np.float32)
        padded = np.pad(np.maximum(pixels, 0), [(down, down), (across, across), (0, 0)])
        windows = sliding_window_view(padded, kernels.shape[:3])[::stride, ::stride, 0]
        pixels = np.tensordot(windows, kernels, 3) + arrays[f"biases{layer}"]
    assert pixels.reshape(-1, pixels.shape[2]) == pytest.approx(run_network(name, planes)[0], rel=1e-3, abs=1e-3)
