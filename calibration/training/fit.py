"""Trains one network on one core."""

from __future__ import annotations

import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch

from calibration.training.examples import Examples
from calibration.training.losses import HALF, loss_of
from calibration.training.network import Network
from scorer._model.photo import Array
from scorer._recognise.crops import network_input

# The size of a batch, and of the runs of neighbours that it is made of: embeddings are compared within a sheet.
_BATCHES = {"digits": (144, 9), "numbers": (96, 8), "marks": (160, 8), "owners": (120, 24)}
_KERNEL_RATE, _OTHER_RATE = 0.02, 0.003  # at their peak
_GENTLER = {"numbers": 0.5, "digits": 0.2, "marks": 0.2}  # of the first, for a network that starts from trained layers
_SAMPLE = 512  # crops by which those layers are set up
# For this share of its steps, `numbers` learns at the peak rates. Then it settles: the rates fall, fast at first, it
# gives up on what is illegible, and each batch has twice as many sheets.
_BEFORE_SETTLING = 0.25
_WARM_UP = 100  # steps
_SAVE_EVERY = 250  # steps


def _share_of_peak(name: str, step: int, steps: int) -> float:
    if name != "numbers":
        return min(step / _WARM_UP, 1.005 - step / steps)
    settled = max(0, step / steps - _BEFORE_SETTLING) / (1 - _BEFORE_SETTLING)
    return min(step / _WARM_UP, 1, 1.005 - settled**0.5)


def _batches(data: Examples, size: int, run: int, rng: np.random.Generator) -> Iterator[Array]:
    while True:
        starts = rng.permutation(np.arange(rng.integers(run), len(data.label) - run, run))
        for chosen in np.array_split(starts, max(1, len(starts) * run // size)):
            yield (chosen[: size // run, None] + np.arange(run)).ravel()


class _Orthogonal(torch.optim.Optimizer):
    """Momentum whose step is orthogonalised (Muon), for convolutions: PyTorch's own takes matrices only."""

    def __init__(self, weights: list[torch.Tensor]) -> None:
        super().__init__(weights, {"lr": 0.0})

    @torch.no_grad()
    def step(self) -> None:
        rate = self.param_groups[0]["lr"]
        for weight in self.param_groups[0]["params"]:
            speed = self.state[weight].setdefault("speed", torch.zeros_like(weight)).lerp_(weight.grad, 0.1)
            step = weight.grad.lerp(speed, 0.9).reshape(len(weight), -1)
            step = (step / (step.norm() + 1e-7)).to(torch.bfloat16 if HALF else torch.float32)
            for _ in range(4):
                square = step @ step.T
                step = 3.4445 * step + (2.0315 * square @ square - 4.775 * square) @ step
            weight.mul_(1 - rate * 0.04).sub_(step.view(weight.shape), alpha=rate)


def fit(name: str, steps: int, data: Examples, work: Path, start: Path | None) -> Network:
    """From nothing, or from the exported network `start`. A checkpoint in `work` lets a stopped run go on."""
    torch.set_num_threads(1)
    torch.manual_seed(0)
    network = Network(name).to(memory_format=torch.channels_last)
    if start:
        some = np.s_[:: -(-len(data.label) // _SAMPLE)]
        network.take(start, torch.from_numpy(network_input(data.crops[some], data.strength[some])))
    kernels = _Orthogonal([p for p in network.parameters() if p.ndim == 4])
    others = torch.optim.AdamW([p for p in network.parameters() if p.ndim < 4], weight_decay=0.01)
    share = _GENTLER[name] if start else 1
    peaks = {kernels: _KERNEL_RATE * share, others: _OTHER_RATE}
    parts, checkpoint, done = (network, kernels, others), work / "checkpoint", 0
    if checkpoint.exists():
        done, *states = torch.load(checkpoint)
        for part, state in zip(parts, states):
            part.load_state_dict(state)
    rng, started, recent = np.random.default_rng(done), time.monotonic(), 0.0
    size, run = _BATCHES[name]
    usual, mixed = _batches(data, size, run, rng), _batches(data, size, run // 2, rng)
    for step in range(done + 1, steps + 1):
        settling = name == "numbers" and step > _BEFORE_SETTLING * steps
        loss = loss_of(network, data, next(mixed if settling else usual), rng, settling)
        network.zero_grad()
        loss.backward()
        for optimiser, peak in peaks.items():
            optimiser.param_groups[0]["lr"] = peak * _share_of_peak(name, step, steps)
            optimiser.step()
        recent += loss.item() / _SAVE_EVERY
        if step % _SAVE_EVERY == 0:
            torch.save([step, *(part.state_dict() for part in parts)], work / "partial")
            (work / "partial").replace(checkpoint)
            print(f"{name}: step {step} of {steps}, loss {recent:.3f}, {time.monotonic() - started:.0f} s", flush=True)
            recent = 0.0
    return network
