"""Runs the shipped networks on the fields of a flattened sheet."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from scorer._sheets.page import Place
from scorer._vision import crops
from scorer._vision.classes import HIDDEN, OUTPUTS
from scorer._vision.images import Array

_LOCKS = {name: threading.Lock() for name in OUTPUTS}  # a network holds its input between two calls
_BATCH = 12  # keeps the layers in the processor's cache, and memory small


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


@cache
def _network(name: str) -> cv2.dnn.Net:
    model = (Path(__file__).parent / "models" / f"{name}.onnx").read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))


def warm_up() -> None:
    """Loads every network and runs it once, which takes longer than any later run."""
    for how in crops.CUTS.values():
        _scores(how.network, np.zeros((_BATCH, how.pixels, how.pixels, 3), np.uint8), 1.0)


def _scores(name: str, cut: Array, strength: float) -> Array:
    cut = cut[..., :2] if name == "digits" else cut  # digits are read without the blank sheet: grids have none
    parts = []
    with _LOCKS[name]:
        for start in range(0, len(cut), _BATCH):
            _network(name).setInput(crops.network_input(cut[start : start + _BATCH], strength))
            parts.append(_network(name).forward().copy())
    return np.concatenate(parts)


def log_softmax(scores: Array) -> Array:
    scores = scores - scores.max(axis=-1, keepdims=True, initial=-np.inf)
    return scores - np.log(np.exp(scores).sum(axis=-1, keepdims=True) + 1e-30)


def classify(planes: Array, places: Sequence[Place]) -> dict[str, Sights]:
    sights = {}
    for kind in dict.fromkeys(place.kind for place in places):
        own = [place for place in places if place.kind == kind]
        cut = crops.cut(planes, kind, [place.rect for place in own])
        name = crops.CUTS[kind].network
        classes, poses, _ = OUTPUTS[name]
        peaks = crops.ink_peaks(cut, kind, own[0].rect[2])
        scores = _scores(name, cut, strength := crops.pen_strength(peaks))
        chances, pose, looks = np.split(scores, [len(classes), len(classes) + poses], axis=1)
        looks = looks / (np.linalg.norm(looks, axis=1, keepdims=True) + 1e-9)
        chances = np.exp(log_softmax(chances))
        if kind == "digit":  # the network takes smooth shading for a shadow: make it nearly a toss-up
            filled = classes.index("#")
            doubt = np.maximum(0, 0.47 * chances[:, 0] - 0.53 * chances[:, filled]) * crops.evenly_shaded(cut)
            chances[:, [0, filled]] += np.c_[-doubt, doubt]
        pressure = peaks / strength / crops.clarity(cut)
        sights[kind] = Sights([place.id for place in own], classes, chances, log_softmax(pose), looks, pressure)
    return sights
