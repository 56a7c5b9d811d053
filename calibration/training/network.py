"""The small networks. Each is a chain of convolutions, and one linear layer at each place that is left."""

import torch
from torch import nn

from scorer._recognise.classes import DIGITS, OUTPUTS, PAIRS
from scorer._recognise.crops import PLANES

# (width, kernel, stride) for each convolution. A kernel of two numbers is not padded along its rows.
_STROKES = [(16, 5, 2), (48, 3, 2), (48, 3, 1), (80, 3, 2), (80, 3, 1), (80, 3, 1)]
_PLANS: dict[str, list[tuple[int, int | tuple[int, int], int]]] = {
    "digits": [*_STROKES, (96, 3, 2), (160, (3, 3), 1)],
    "numbers": [*_STROKES, (80, (6, 1), 1), (128, (1, 3), 1), (96, (1, 3), 1)],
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

    def take_strokes(self, other: "Network") -> None:
        """Starts from the first layers of a network that has learned the digits."""
        self.body[: len(_STROKES)].load_state_dict(other.body[: len(_STROKES)].state_dict())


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
