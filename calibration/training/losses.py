"""What a network is trained to do with one batch of examples."""

from __future__ import annotations

import numpy as np
import torch
from torch.nn import functional

from calibration.training.examples import Examples
from calibration.training.network import Network
from scorer._model.photo import Array
from scorer._recognise.classes import DIGITS, HIDDEN, OUTPUTS, POSES
from scorer._recognise.crops import network_input

HALF = torch.cpu._is_avx512_bf16_supported()  # 16-bit sums are slower than 32-bit ones elsewhere
_SHARPNESS = 10.0  # log odds for each unit of likeness between two embeddings
_POSED = 16  # crops of each digit batch that are turned or mirrored, to learn which way is up
# The weight of each side task, where telling the classes apart has 1.
_POSE_WEIGHT, _FORM_WEIGHT, _LETTER_WEIGHT = 0.1, 0.5, 0.2
_LIKENESS_WEIGHT = {"digits": 0.15, "owners": 0.7}


def _varied(crops: torch.Tensor, name: str) -> torch.Tensor:
    """No crop is seen the same way twice."""
    if name == "marks":
        # Printers differ in how dark they make greys and hairlines, so the blank tells where print is, not how dark.
        crops[:, 2] **= torch.empty(len(crops), 1, 1).uniform_(0.85, 1.6)
        return crops.flip([d for d in (2, 3) if torch.rand(()) < 0.3])
    matrix = torch.eye(2, 3) + torch.randn(len(crops), 2, 3) * torch.tensor([0.04, 0.04, 0.028])
    grid = functional.affine_grid(matrix, list(crops.shape), align_corners=False)
    if name == "second":  # it is bent as well, so that its mistakes are not those of the first
        bends = torch.randn(len(crops), 2, 5, 5) * torch.rand(len(crops), 1, 1, 1) * 0.06
        grid += functional.interpolate(bends, crops.shape[2:], mode="bilinear", align_corners=True).permute(0, 2, 3, 1)
    crops = functional.grid_sample(crops, grid, padding_mode="border", align_corners=False)
    return crops.rot90(int(torch.randint(4, ())), (2, 3)) if name == "owners" else crops


def _likeness_loss(embeddings: torch.Tensor, data: Examples, batch: Array) -> torch.Tensor:
    """Draws together what one writer wrote alike, and pushes different texts apart."""
    sheet, writer, text = (torch.from_numpy(c[batch]) for c in (data.sheet, data.writer, data.text))
    likeness = embeddings @ embeddings.T * _SHARPNESS
    same = (sheet[:, None] == sheet) & (writer[:, None] == writer) & ~torch.eye(len(sheet), dtype=torch.bool)
    rivals = (likeness - 3.0 * (sheet[:, None] != sheet) + 1.5).masked_fill(text[:, None] == text, -1e4)
    losses = functional.softplus(rivals.logsumexp(1, keepdim=True) - likeness)[same]
    return losses.sum() / max(1, len(losses))


def _letter_loss(letters: torch.nn.Module, embeddings: torch.Tensor, data: Examples, batch: Array) -> torch.Tensor:
    """An embedding must tell which letters were written, so that a writer's two forms of R are closer than R and A."""
    codes = torch.from_numpy(data.text[batch, None] >> np.array([0, 8, 16]) & 127)
    scores = letters(embeddings * _SHARPNESS)
    target = torch.zeros_like(scores).scatter(1, codes, 1.0)
    return functional.binary_cross_entropy_with_logits(scores, target, reduction="sum") / max(1, len(scores))


def loss_of(network: Network, data: Examples, batch: Array, rng: np.random.Generator) -> torch.Tensor:
    name = network.name
    classes, (poses_at, forms_at, embedding_at) = OUTPUTS[name].classes, OUTPUTS[name].starts
    strength = data.strength[batch] * np.exp(rng.normal(0, 0.12, len(batch)))
    crops = _varied(torch.from_numpy(network_input(data.crops[batch], strength)), name)
    if name == "digits":
        digits = np.flatnonzero(np.isin(data.label[batch], [classes.index(d) for d in DIGITS]))
        groups = crops[torch.from_numpy(rng.choice(digits, _POSED))].chunk(POSES)
        posed = [(g.flip(3) if pose >= 4 else g).rot90(pose % 4, (2, 3)) for pose, g in enumerate(groups)]
        crops = torch.cat([crops, *posed])
    with torch.autocast("cpu", torch.bfloat16, enabled=HALF):
        scores = network(crops.contiguous(memory_format=torch.channels_last))
    hidden = torch.from_numpy(data.hidden[batch])
    target = functional.one_hot(torch.from_numpy(data.label[batch]), len(classes)) * (1 - hidden[:, None])
    target[:, classes.index(HIDDEN)] = hidden
    loss = functional.cross_entropy(scores[: len(batch), : len(classes)], target)
    if name == "digits":
        poses = scores[len(batch) :, poses_at:forms_at]
        loss += _POSE_WEIGHT * functional.cross_entropy(poses, torch.arange(POSES).repeat_interleave(_POSED // POSES))
    if OUTPUTS[name].forms:
        forms = torch.from_numpy(np.where(data.hidden[batch] == 0, data.form[batch], -1))
        misses = functional.cross_entropy(
            scores[: len(batch), forms_at:embedding_at], forms, ignore_index=-1, reduction="sum"
        )
        loss += _FORM_WEIGHT * misses / len(batch)
    if OUTPUTS[name].embedding:
        written = np.flatnonzero((data.writer[batch] > 0) & (data.hidden[batch] == 0))
        embeddings = functional.normalize(scores[torch.from_numpy(written), embedding_at:], dim=1)
        loss += _LIKENESS_WEIGHT[name] * _likeness_loss(embeddings, data, batch[written])
        if network.letters:
            loss += _LETTER_WEIGHT * _letter_loss(network.letters, embeddings, data, batch[written])
    return loss
