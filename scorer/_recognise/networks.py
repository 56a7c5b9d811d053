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
from scorer._recognise import crops, spelling
from scorer._recognise.classes import HIDDEN, OUTPUTS, SYMBOLS, UNKNOWN, VOID
from scorer._recognise.looks import other_looks

Classifier = Callable[[str, Array], Array]  # from a network's name and its input to fields × places × scores
MODELS = Path(__file__).parent / "models"

_IDLE: dict[str, list[cv2.dnn.Net]] = {name: [] for name in OUTPUTS}
_COVERED = 0.4  # chance
_MAYBE_SHADED: dict[str, float] = {Kind.BOX: _COVERED, Kind.DIGIT: 0.05}  # of a cover, where it may be a solid mark
_ONE_LOOK = 0.95  # a field whose likeliest class has this chance gets no other look
FIRM, BARE = 0.7, 0.25  # pressures
_BATCH = 12  # keeps the layers in the processor's cache, and memory small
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

    def chance(self, *names: str) -> Array:
        return self.chances @ np.isin(self.classes, names)

    @property
    def hidden(self) -> Array:
        return self.chances[:, self.classes.index(HIDDEN)]

    @property
    def is_covered(self) -> Array:
        """Whether something may lie on each field."""
        return self.hidden > _COVERED

    @property
    def inked(self) -> Array:
        """The chance that each field shows some ink, meant or not."""
        return 1 - self.chances[:, 0] - self.hidden

    @property
    def blank(self) -> Array:
        """The chance that it holds nothing that counts."""
        return self.chance("", VOID)

    @property
    def looks_blank(self) -> Array:
        return self.blank > 0.5

    def hide(self, which: Array, chance: float = 1.0) -> None:
        self.take_for(HIDDEN, which, chance)

    def take_for(self, name: str, which: Array, chance: float = 1.0) -> None:
        self.chances[which] = (1 - chance) * self.chances[which] + chance * (np.array(self.classes) == name)


def _take(name: str) -> cv2.dnn.Net:
    """A network holds its input between two calls, so threads do not share one. Loading is quicker than waiting."""
    try:
        return _IDLE[name].pop()
    except IndexError:
        model = (MODELS / f"{name}.onnx").read_bytes()
        return cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))


def warm_up() -> None:
    """Loads every network and runs it once, which takes longer than any later run."""
    for name, shape in {how.network: how.shape for how in crops.CROPS.values()}.items():
        _scores(run_network, name, np.zeros((_BATCH, *shape, crops.PLANES), np.uint8), 1.0)


def run_network(name: str, planes: Array) -> Array:
    """The `Classifier` that ships."""
    network = _take(name)
    network.setInput(planes)
    scores = network.forward().copy()
    _IDLE[name].append(network)
    return scores.reshape(*scores.shape[:2], -1).transpose(0, 2, 1)


def _scores(run: Classifier, name: str, cropped: Array, strength: float) -> Array:
    batches = (cropped[start : start + _BATCH] for start in range(0, len(cropped), _BATCH))
    return np.concatenate([run(name, crops.network_input(batch, strength)) for batch in batches])


def log_softmax(scores: Array) -> Array:
    scores = scores - scores.max(axis=-1, keepdims=True, initial=-np.inf)
    return scores - np.log(np.exp(scores).sum(axis=-1, keepdims=True) + 1e-30)


def _chances(name: str, scores: Array) -> Array:
    scores = scores[..., : OUTPUTS[name].starts[0]]
    if OUTPUTS[name].symbols:
        return spelling.chances(np.exp(log_softmax(scores.reshape(len(scores), -1, len(SYMBOLS)))))
    return np.exp(log_softmax(scores.mean(axis=1)))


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
    scores, poses, embeddings = np.split(_scores(run, name, cropped, strength), OUTPUTS[name].starts, axis=2)
    chances = _chances(name, scores)
    if len(unsure := np.flatnonzero(chances.max(axis=1) < _ONE_LOOK)):
        again = (_chances(name, _scores(run, name, look, strength)) for look in other_looks(name, cropped[unsure]))
        chances[unsure] = np.mean([chances[unsure], *again], axis=0)
    embeddings = embeddings.mean(axis=1)
    embeddings /= np.linalg.norm(embeddings, axis=1, keepdims=True) + 1e-9
    clarity = 1.0 if kind == Kind.NUMBER else crops.clarity(cropped)  # a close-up may show no print to go by
    ids, pressure = [place.id for place in places], peaks / strength / clarity
    candidates = Candidates(ids, classes, chances, log_softmax(poses.mean(axis=1)), embeddings, pressure)
    if kind == Kind.DIGIT:  # the network takes several such cells side by side for a shadow
        candidates.hide(crops.evenly_shaded(cropped) & candidates.looks_blank)
    if kind in _MAYBE_SHADED:
        covered = np.flatnonzero(candidates.hidden > _MAYBE_SHADED[kind])
        candidates.take_for(UNKNOWN, covered[crops.shaded_alike(cropped[covered])])
    return candidates, peaks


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
        strokes[kind] = peaks[candidates[kind].blank + candidates[kind].hidden < 0.5]
    return candidates
