"""Classifies the fields of a rectified sheet, with the shipped networks or others like them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from scorer._model.field import Kind
from scorer._model.page import Place
from scorer._model.photo import Array
from scorer._recognise import crops, doubts
from scorer._recognise.classes import HIDDEN, OUTPUTS, Form

Classifier = Callable[[str, Array], Array]  # from a network's name and its input to its scores

_IDLE: dict[str, list[cv2.dnn.Net]] = {name: [] for name in OUTPUTS}
_BATCH = 12  # keeps the layers in the processor's cache, and memory small
_DOUBT, _MOST_DOUBTFUL = 1e-3, _BATCH  # a digit this likely to be misread gets a second opinion, up to so many a sheet
_PEN_SHOWN_BY: dict[str, str] = {Kind.EDGE: Kind.OWNER, Kind.BOX: Kind.DIGIT}
_BOX_TO_DIGIT = (0.8, 1.5)  # the least and the most strength of a tick, against the lighter digits on its sheet
_LIGHTEST_PEN = 0.25  # of the other pen; more gain than this turns grain into lines


class Candidates(NamedTuple):
    """What a network saw in the fields of one kind. Each array has a row for each field."""

    ids: list[str]
    classes: tuple[str, ...]
    chances: Array
    poses: Array  # logarithms
    embeddings: Array  # unit vectors that are close for writing that looks alike
    pressure: Array  # the darkest stroke, where the sheet's usual one is 1
    forms: Array = np.zeros((0, len(Form)))  # the chance of each `Form`, if the field holds an `x` or a `#`

    @property
    def hidden(self) -> Array:
        return self.chances[:, self.classes.index(HIDDEN)]

    @property
    def looks_blank(self) -> Array:
        """Whether each field is more likely blank than not."""
        return self.chances[:, 0] > 0.5

    def form(self, form: Form) -> Array:
        return self.forms[:, list(Form).index(form)]

    def hide(self, which: Array, chance: float = 1.0) -> None:
        self.chances[which] = (1 - chance) * self.chances[which] + chance * (np.array(self.classes) == HIDDEN)


def _take(name: str) -> cv2.dnn.Net:
    """A network holds its input between two calls, so threads do not share one. Loading is quicker than waiting."""
    try:
        return _IDLE[name].pop()
    except IndexError:
        model = (Path(__file__).parent / "models" / f"{name}.onnx").read_bytes()
        return cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))


def warm_up() -> None:
    """Loads every network and runs it once, which takes longer than any later run."""
    sizes = {how.network: how.pixels for how in crops.CROPS.values()}
    for name, pixels in (sizes | {"second": sizes["digits"]}).items():
        _scores(run_network, name, np.zeros((_BATCH, pixels, pixels, crops.PLANES), np.uint8), 1.0)


def run_network(name: str, planes: Array) -> Array:
    """The `Classifier` that ships."""
    network = _take(name)
    network.setInput(planes)
    scores = network.forward().copy()
    _IDLE[name].append(network)
    return scores


def _scores(run: Classifier, name: str, cropped: Array, strength: float) -> Array:
    batches = (cropped[start : start + _BATCH] for start in range(0, len(cropped), _BATCH))
    return np.concatenate([run(name, crops.network_input(batch, strength)) for batch in batches])


def log_softmax(scores: Array) -> Array:
    scores = scores - scores.max(axis=-1, keepdims=True, initial=-np.inf)
    return scores - np.log(np.exp(scores).sum(axis=-1, keepdims=True) + 1e-30)


def _read_again(run: Classifier, scores: Array, cropped: Array, strength: float) -> Array:
    """Two networks err less than one, and the few doubtful digits hold nearly all the errors."""
    doubt = 1 - np.exp(log_softmax(scores).max(axis=1))
    rows = np.argsort(-doubt, kind="stable")[: min(_MOST_DOUBTFUL, int((doubt > _DOUBT).sum()))]
    if len(rows) and len(cropped) > _BATCH:  # a total alone is not worth loading a network for
        scores[rows] = (scores[rows] + _scores(run, "second", cropped[rows], strength)) / 2
    return scores


def _pen_strength(kind: str, peaks: Array, others: Array) -> float:
    """`others` has the strokes of the fields that show the same pens better, if there are such."""
    own = crops.pen_strength(peaks)
    if not len(others):
        return own
    lighter_pen = np.sort(others)[len(others) // 4]
    if kind == Kind.EDGE:  # two people draw on a map, and the lighter one's lines must count
        return min(own, max(lighter_pen, _LIGHTEST_PEN * own))
    if len(others) < len(peaks):
        return own
    # A few boxes among many digits may hold nothing but grain, or one dark scribble.
    return float(np.clip(own, _BOX_TO_DIGIT[0] * lighter_pen, _BOX_TO_DIGIT[1] * lighter_pen))


def _candidates(
    run: Classifier, cropped: Array, kind: str, places: Sequence[Place], others: Array
) -> tuple[Candidates, Array]:
    """Also returns how dark each field's darkest stroke is. `others` is as for `_pen_strength`."""
    name, side = crops.CROPS[kind].network, places[0].rect[2]
    classes = OUTPUTS[name].classes
    peaks = crops.ink_peaks(cropped, kind, side)
    strength = _pen_strength(kind, peaks, others)
    scores, poses, forms, embeddings = np.split(_scores(run, name, cropped, strength), OUTPUTS[name].starts, axis=1)
    embeddings = embeddings / (np.linalg.norm(embeddings, axis=1, keepdims=True) + 1e-9)
    chances = np.exp(log_softmax(_read_again(run, scores, cropped, strength) if kind == Kind.DIGIT else scores))
    if kind == Kind.DIGIT:
        doubts.about_shading(chances, classes, cropped)
        doubts.about_outlines(chances, classes, cropped, strength)
    pressure = doubts.about_pressure(
        peaks / strength / crops.clarity(cropped), crops.icon_shares(cropped, kind, side), chances
    )
    ids = [place.id for place in places]
    return Candidates(
        ids, classes, chances, log_softmax(poses), embeddings, pressure, np.exp(log_softmax(forms))
    ), peaks


def classify(
    planes: Array, places: Sequence[Place], run: Classifier, gains: Mapping[str, Array]
) -> dict[str, Candidates]:
    """`gains` names the kinds to read, each with a gain of contrast for each of its fields."""
    candidates, strokes = dict[str, Candidates](), dict[str, Array]()
    for kind in sorted(gains, key=lambda kind: kind in _PEN_SHOWN_BY):
        own = [place for place in places if place.kind == kind]
        cropped = crops.strengthened(crops.crop(planes, kind, [place.rect for place in own]), gains[kind])
        others = strokes.get(_PEN_SHOWN_BY.get(kind, kind), np.zeros(0))
        candidates[kind], peaks = _candidates(run, cropped, kind, own, others)
        strokes[kind] = peaks[candidates[kind].chances[:, 0] + candidates[kind].hidden < 0.5]
    return candidates
