"""Runs the shipped networks on the fields of a flattened sheet."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from scorer._sheets.page import Place
from scorer._vision import crops
from scorer._vision.classes import HIDDEN, OUTPUTS
from scorer._vision.images import Array

_IDLE: dict[str, list[cv2.dnn.Net]] = {name: [] for name in OUTPUTS}
_BATCH = 12  # keeps the layers in the processor's cache, and memory small
_DOUBT, _MOST_DOUBTFUL = 1e-3, _BATCH  # the digits of a sheet that get a second opinion
_LIGHTEST_PEN = 0.25  # of the other pen; more gain than this turns grain into lines


class Sights(NamedTuple):
    """What a network saw in the fields of one kind. Each array has a row for each field."""

    ids: list[str]
    classes: tuple[str, ...]
    chances: Array
    poses: Array  # logarithms
    looks: Array  # unit vectors that are close for writing that looks alike
    pressure: Array  # the darkest stroke, where the sheet's usual one is 1

    @property
    def hidden(self) -> Array:
        return self.chances[:, self.classes.index(HIDDEN)]

    def hide(self, which: Array) -> None:
        self.chances[which] = np.array(self.classes) == HIDDEN


def _take(name: str) -> cv2.dnn.Net:
    """A network holds its input between two calls, so threads do not share one. Loading is quicker than waiting."""
    try:
        return _IDLE[name].pop()
    except IndexError:
        model = (Path(__file__).parent / "models" / f"{name}.onnx").read_bytes()
        return cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))


def warm_up() -> None:
    """Loads every network and runs it once, which takes longer than any later run."""
    sizes = {how.network: how.pixels for how in crops.CUTS.values()}
    for name, pixels in (sizes | {"second": sizes["digits"]}).items():
        _scores(name, np.zeros((_BATCH, pixels, pixels, 3), np.uint8), 1.0)


def _scores(name: str, cut: Array, strength: float) -> Array:
    cut = cut[..., :2] if name in ("digits", "second") else cut  # without the blank sheet: grids have none
    network, parts = _take(name), []
    for start in range(0, len(cut), _BATCH):
        network.setInput(crops.network_input(cut[start : start + _BATCH], strength))
        parts.append(network.forward().copy())
    _IDLE[name].append(network)
    return np.concatenate(parts)


def log_softmax(scores: Array) -> Array:
    scores = scores - scores.max(axis=-1, keepdims=True, initial=-np.inf)
    return scores - np.log(np.exp(scores).sum(axis=-1, keepdims=True) + 1e-30)


def _read_again(scores: Array, cut: Array, strength: float) -> Array:
    """Two networks err less than one, and the few doubtful digits hold nearly all the errors."""
    doubt = 1 - np.exp(log_softmax(scores).max(axis=1))
    rows = np.argsort(-doubt, kind="stable")[: min(_MOST_DOUBTFUL, int((doubt > _DOUBT).sum()))]
    if len(rows) and len(cut) > _BATCH:  # a total alone is not worth loading a network for
        scores[rows] = (scores[rows] + _scores("second", cut[rows], strength)) / 2
    return scores


def _sights(planes: Array, kind: str, places: Sequence[Place], lighter_pen: float) -> tuple[Sights, Array]:
    """Also returns how dark each field's darkest stroke is."""
    cut = crops.cut(planes, kind, [place.rect for place in places])
    name = crops.CUTS[kind].network
    classes, poses, _ = OUTPUTS[name]
    peaks = crops.ink_peaks(cut, kind, places[0].rect[2])
    strength = crops.pen_strength(peaks)
    strength = min(strength, max(lighter_pen, _LIGHTEST_PEN * strength))
    scores, pose, looks = np.split(_scores(name, cut, strength), [len(classes), len(classes) + poses], axis=1)
    looks = looks / (np.linalg.norm(looks, axis=1, keepdims=True) + 1e-9)
    chances = np.exp(log_softmax(_read_again(scores, cut, strength) if kind == "digit" else scores))
    if kind == "digit":  # the network takes smooth shading for a shadow: make it nearly a toss-up
        filled = classes.index("#")
        doubt = np.maximum(0, 0.47 * chances[:, 0] - 0.53 * chances[:, filled]) * crops.evenly_shaded(cut)
        chances[:, [0, filled]] += np.c_[-doubt, doubt]
    pressure = peaks / strength / crops.clarity(cut) / crops.uncovered(cut, kind, places[0].rect[2])
    return Sights([place.id for place in places], classes, chances, log_softmax(pose), looks, pressure), peaks


def classify(planes: Array, places: Sequence[Place]) -> dict[str, Sights]:
    """Two people draw on a map. Its lines are judged by the lighter of their pens, which their initials show."""
    sights, lighter_pen = {}, np.inf
    for kind in sorted(dict.fromkeys(place.kind for place in places), key=lambda kind: kind == "edge"):
        own = [place for place in places if place.kind == kind]
        sights[kind], peaks = _sights(planes, kind, own, lighter_pen if kind == "edge" else np.inf)
        if kind == "owner" and len(written := peaks[sights[kind].chances[:, 0] + sights[kind].hidden < 0.5]):
            lighter_pen = np.sort(written)[len(written) // 4]
    return sights
