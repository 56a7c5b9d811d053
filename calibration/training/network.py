"""The small networks. Each is a chain of convolutions, and one linear layer at each place that is left."""

from pathlib import Path

import numpy as np
import torch
from torch import nn

from scorer._recognise.classes import DIGITS, OUTPUTS, PAIRS
from scorer._recognise.crops import PLANES

# (width, kernel, stride) for each convolution. A kernel of two numbers is not padded along its rows.
_STROKES = [(16, 5, 2), (48, 3, 2), (48, 3, 1), (80, 3, 2), (80, 3, 1), (80, 3, 1)]
_PLANS: dict[str, list[tuple[int, int | tuple[int, int], int]]] = {
    "digits": [*_STROKES, (96, 3, 2), (160, (3, 3), 1)],
    "numbers": [*_STROKES, (96, (4, 3), 1), (128, (1, 3), 1), (112, (1, 3), 1)],
    "marks": [(16, 5, 2), (32, 3, 2), (32, 3, 1), (64, 3, 2), (64, 3, 1), (80, 3, 2), (96, (2, 2), 1)],
    "owners": [(16, 5, 2), (32, 3, 2), (32, 3, 1), (64, 3, 2), (64, 3, 1), (96, 3, 2), (96, 3, 1), (160, 1, 1)],
}


class Network(nn.Module):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name, before, layers = name, PLANES, []
        for width, kernel, stride in _PLANS[name]:
            along = bool(OUTPUTS[name].symbols)  # a network that spells keeps its steps across the field
            padding = kernel // 2 if isinstance(kernel, int) else (0, kernel[1] // 2 if along else 0)
            convolution = nn.Conv2d(before, width, kernel, stride, padding, bias=False)
            layers.append(nn.Sequential(convolution, nn.BatchNorm2d(width), nn.ReLU(inplace=True)))
            before = width
        self.body = nn.Sequential(*layers)
        self.register_buffer("tie", _tie(name))
        self.head = nn.Linear(before, self.tie.shape[1])
        self.letters = nn.Linear(OUTPUTS[name].embedding, 128) if name == "owners" else None  # for training only

    def forward(self, crops: torch.Tensor) -> torch.Tensor:
        """As fields × places × outputs."""
        features = self.body(crops).flatten(2).transpose(1, 2)
        with torch.autocast("cpu", enabled=False):
            return self.head(features.float()) @ self.tie.T

    @torch.no_grad()
    def take(self, exported: Path, crops: torch.Tensor) -> None:
        """Starts from an exported network: from all of it, or for `numbers` from the first layers of `digits`.

        Its batch norm is folded in. Each is set up again so that the layer gives the same for these crops.
        """
        is_whole = exported.stem == self.name
        with np.load(exported) as arrays:
            for index, layer in enumerate(self.body if is_whole else self.body[: len(_STROKES)]):
                convolution, norm, _ = layer
                kernels = torch.from_numpy(arrays[f"kernels{index}"]).float().permute(3, 2, 0, 1)
                lengths = kernels.flatten(1).norm(dim=1) + 1e-6  # the optimiser's steps suit kernels of length 1
                convolution.weight.copy_(kernels / lengths[:, None, None, None])
                variance, mean = torch.var_mean(convolution(crops), dim=(0, 2, 3))
                norm.weight.copy_(lengths * (variance + norm.eps).sqrt())
                norm.bias.copy_(lengths * mean + torch.from_numpy(arrays[f"biases{index}"]))
                crops = layer(crops)
            if is_whole:
                untie, last = torch.linalg.pinv(self.tie), len(self.body)
                self.head.weight.copy_(untie @ torch.from_numpy(arrays[f"kernels{last}"]).float()[0, 0].T)
                self.head.bias.copy_(untie @ torch.from_numpy(arrays[f"biases{last}"]).float())


def _tie(name: str) -> torch.Tensor:
    """Scores a pair of digits as the sum of its two, so that 45 rare classes share their examples."""
    outputs = OUTPUTS[name]
    size = outputs.starts[-1] + outputs.embedding
    tie = torch.cat([torch.eye(size), torch.zeros(size, len(DIGITS))], dim=1)
    for row, pair in enumerate(outputs.classes):
        if pair in PAIRS:
            tie[row] = 0
            tie[row, size + int(pair[0])] = tie[row, size + int(pair[2])] = 1
    return tie[:, tie.any(dim=0)]
