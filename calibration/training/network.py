"""The small networks."""

import torch
from torch import nn

from scorer._recognise.classes import DIGITS, OUTPUTS, PAIRS, Form
from scorer._recognise.crops import PLANES

# (width, kernel, stride) for each convolution. A stride of 0 spans what is left of the crop.
_PLANS = {
    "digits": [(16, 5, 2), (48, 3, 2), (48, 3, 1), (80, 3, 2), (80, 3, 1), (80, 3, 1), (112, 3, 2), (160, 3, 0)],
    "second": [(16, 5, 2), (48, 3, 2), (48, 3, 1), (96, 3, 2), (96, 3, 1), (112, 3, 2), (160, 3, 0)],
    "marks": [(16, 5, 2), (32, 3, 2), (32, 3, 1), (48, 3, 2), (48, 3, 1), (64, 3, 2), (64, 2, 0)],
    "owners": [(16, 5, 2), (32, 3, 2), (32, 3, 1), (64, 3, 2), (64, 3, 1), (96, 3, 2), (96, 3, 1), (160, 1, 1)],
}


def output_names(name: str) -> list[str]:
    """They are stored with a network, so that one with more outputs can start from it."""
    outputs = OUTPUTS[name]
    return [
        *outputs.classes,
        *(f"pose {i}" for i in range(outputs.poses)),
        *(f"form {form}" for form in list(Form)[: outputs.forms]),
        *(f"embedding {i}" for i in range(outputs.embedding)),
    ]


class Network(nn.Module):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name, before, layers = name, PLANES, []
        for width, kernel, stride in _PLANS[name]:
            convolution = nn.Conv2d(before, width, kernel, stride or 1, kernel // 2 if stride else 0, bias=False)
            layers.append(nn.Sequential(convolution, nn.BatchNorm2d(width), nn.ReLU(inplace=True)))
            before = width
        self.body = nn.Sequential(*layers)
        self.register_buffer("tie", _tie(output_names(name)))
        self.head = nn.Linear(before, self.tie.shape[1])
        self.letters = nn.Linear(OUTPUTS[name].embedding, 128) if name == "owners" else None  # for training only

    def forward(self, crops: torch.Tensor) -> torch.Tensor:
        features = self.body(crops).mean((2, 3))
        with torch.autocast("cpu", enabled=False):
            return self.head(features.float()) @ self.tie.T


def _tie(outputs: list[str]) -> torch.Tensor:
    """Scores a pair of digits as the sum of its two, so that 45 rare classes share their examples."""
    size = len(outputs)
    tie = torch.cat([torch.eye(size), torch.zeros(size, len(DIGITS))], dim=1)
    for row, name in enumerate(outputs):
        if name in PAIRS:
            tie[row] = 0
            tie[row, size + int(name[0])] = tie[row, size + int(name[2])] = 1
    return tie[:, tie.any(dim=0)]
