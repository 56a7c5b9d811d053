"""What a network is trained to do with one batch of examples."""

from __future__ import annotations

import numpy as np
import torch
from torch.nn import functional

from calibration.training.examples import Examples
from calibration.training.network import Network
from scorer._model.photo import Array
from scorer._recognise.classes import DIGITS, HIDDEN, OUTPUTS, POSES, spelling
from scorer._recognise.crops import network_input

HALF = torch.cpu._is_avx512_bf16_supported()  # 16-bit sums are slower than 32-bit ones elsewhere
_SHARPNESS = 10.0  # log odds for each unit of likeness between two embeddings
_HOPELESS = 0.01  # chance. A number whose truth gets less is mostly illegible, and its gradient only noise
_POSED = 8  # crops of each digit batch that are turned or mirrored, to learn which way is up
# The weight of each side task, where telling the classes apart has 1.
_POSE_WEIGHT, _LETTER_WEIGHT = 0.1, 0.2
_LIKENESS_WEIGHT = {"digits": 0.15, "numbers": 0.15, "marks": 0.1, "owners": 0.7}
# The deviations of a random affine map. A number's close-up is twice as wide as it is high, and the writing fills it.
_SPREAD = torch.tensor([0.04, 0.04, 0.028])
_CLOSE_UP_SPREAD = torch.tensor([[0.08, 0.055, 0.035], [0.08, 0.06, 0.04]])


def _varied(crops: torch.Tensor, name: str) -> torch.Tensor:
    """No crop is seen the same way twice."""
    if name == "marks":
        # Printers differ in how dark they make greys and hairlines, so the blank tells where print is, not how dark.
        crops[:, 2] **= torch.empty(len(crops), 1, 1).uniform_(0.85, 1.6)
        return crops.flip([d for d in (2, 3) if torch.rand(()) < 0.3])
    matrix = torch.eye(2, 3) + torch.randn(len(crops), 2, 3) * (_CLOSE_UP_SPREAD if name == "numbers" else _SPREAD)
    grid = functional.affine_grid(matrix, list(crops.shape), align_corners=False)
    if torch.rand(()) < 0.5:  # bent as well
        aspect = crops.shape[3] // crops.shape[2]
        bends = torch.randn(len(crops), 2, 5, 4 * aspect + 1) * torch.rand(len(crops), 1, 1, 1)
        bends *= torch.tensor([0.05, 0.1] if name == "numbers" else [0.06, 0.06])[:, None, None]
        grid += functional.interpolate(bends, crops.shape[2:], mode="bilinear", align_corners=True).permute(0, 2, 3, 1)
    crops = functional.grid_sample(crops, grid, padding_mode="border", align_corners=False)
    return crops.rot90(int(torch.randint(4, ())), (2, 3)) if name == "owners" else crops


def _likeness_loss(embeddings: torch.Tensor, data: Examples, batch: Array) -> torch.Tensor:
    """Draws together what one writer wrote alike, and pushes different texts apart."""
    sheet, alike, text = (torch.from_numpy(c[batch]) for c in (data.sheet, data.alike, data.text))
    likeness = embeddings @ embeddings.T * _SHARPNESS
    same = (sheet[:, None] == sheet) & (alike[:, None] == alike) & ~torch.eye(len(sheet), dtype=torch.bool)
    rivals = (likeness - 3.0 * (sheet[:, None] != sheet) + 1.5).masked_fill(text[:, None] == text, -1e4)
    losses = functional.softplus(rivals.logsumexp(1, keepdim=True) - likeness)[same]
    return losses.sum() / max(1, len(losses))


def _letter_loss(letters: torch.nn.Module, embeddings: torch.Tensor, data: Examples, batch: Array) -> torch.Tensor:
    """An embedding must tell which letters were written, so that a writer's two forms of R are closer than R and A."""
    codes = torch.from_numpy(data.text[batch, None] >> np.array([0, 8, 16]) & 127)
    scores = letters(embeddings * _SHARPNESS)
    target = torch.zeros_like(scores).scatter(1, codes, 1.0)
    return functional.binary_cross_entropy_with_logits(scores, target, reduction="sum") / max(1, len(scores))


def _class_loss(scores: torch.Tensor, name: str, data: Examples, batch: Array) -> torch.Tensor:
    classes, hidden = OUTPUTS[name].classes, torch.from_numpy(data.hidden[batch])
    target = functional.one_hot(torch.from_numpy(data.label[batch]), len(classes)) * (1 - hidden[:, None])
    target[:, classes.index(HIDDEN)] = hidden
    return functional.cross_entropy(scores.mean(dim=1), target)


def _spelling_loss(scores: torch.Tensor, name: str, data: Examples, batch: Array, giving_up: bool) -> torch.Tensor:
    """Connectionist temporal classification: the symbols may stand at any steps, in their order."""
    names = np.where(data.hidden[batch] > 0.5, HIDDEN, [OUTPUTS[name].classes[i] for i in data.label[batch]])
    spelt = [spelling(text) for text in names.tolist()]
    scores = scores.reshape(len(batch), -1, len(OUTPUTS[name].symbols))
    symbols = torch.tensor([symbol for text in spelt for symbol in text])
    steps, lengths = [scores.shape[1]] * len(batch), list(map(len, spelt))
    costs = functional.ctc_loss(scores.log_softmax(2).transpose(0, 1), symbols, steps, lengths, reduction="none")
    return (-((-costs).exp() + _HOPELESS).log() if giving_up else costs).mean()


def loss_of(network: Network, data: Examples, batch: Array, rng: np.random.Generator, giving_up: bool) -> torch.Tensor:
    name, outputs = network.name, OUTPUTS[network.name]
    poses_at, embedding_at = outputs.starts
    strength = data.strength[batch] * np.exp(rng.normal(0, 0.12, len(batch)))
    crops = _varied(torch.from_numpy(network_input(data.crops[batch], strength)), name)
    if outputs.poses:
        digits = np.flatnonzero(np.isin(data.label[batch], [outputs.classes.index(d) for d in DIGITS]))
        groups = crops[torch.from_numpy(rng.choice(digits, _POSED))].chunk(POSES)
        posed = [(g.flip(3) if pose >= 4 else g).rot90(pose % 4, (2, 3)) for pose, g in enumerate(groups)]
        crops = torch.cat([crops, *posed])
    with torch.autocast("cpu", torch.bfloat16, enabled=HALF):
        scores = network(crops.contiguous(memory_format=torch.channels_last))
    own = scores[: len(batch), :, :poses_at]
    loss = _spelling_loss(own, name, data, batch, giving_up) if outputs.symbols else _class_loss(own, name, data, batch)
    scores = scores.mean(dim=1)
    if outputs.poses:
        poses = scores[len(batch) :, poses_at:embedding_at]
        loss += _POSE_WEIGHT * functional.cross_entropy(poses, torch.arange(POSES).repeat_interleave(_POSED // POSES))
    written = np.flatnonzero((data.alike[batch] > 0) & (data.hidden[batch] == 0))
    embeddings = functional.normalize(scores[torch.from_numpy(written), embedding_at:], dim=1)
    loss += _LIKENESS_WEIGHT[name] * _likeness_loss(embeddings, data, batch[written])
    if network.letters:
        loss += _LETTER_WEIGHT * _letter_loss(network.letters, embeddings, data, batch[written])
    return loss
