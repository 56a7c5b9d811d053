"""Calibrates a network's chances, by what held-out writers and the rest of the sheet say about each mark."""

from functools import cache

import numpy as np

from scorer._infer.fitted import Fitted, Likeness
from scorer._model.field import Kind
from scorer._model.photo import Array
from scorer._recognise.classes import HIDDEN, PAIRS, SCRIBBLED_NUMBER, TALLIES, UNKNOWN, VOID
from scorer._recognise.networks import BARE, FIRM, Candidates, log_softmax

_LIKELIEST = 10  # classes of a field; the others follow the one of these that loses most
_FAMILIES = (("",), (VOID,), (HIDDEN,), (UNKNOWN,), ("#", "spent"), (SCRIBBLED_NUMBER,), PAIRS, TALLIES, ("x",))
_AGAINST_THE_INK = 3.0  # a cost
_NO_MARK = 0.8  # chance
_FEW_COVERS = 2
_A_MARK, _ODD = 0.6, 0.02  # ink this dark, with this chance of being unknown, is no speck
# On a sheet unlike all that it was fitted on, a perceptron gives anything. So no class gains more than this on the
# network's likeliest.
MOST_GAIN = 2.0


@cache
def _families(classes: tuple[str, ...]) -> Array:
    return np.array([[name in family for family in _FAMILIES] for name in classes], np.float32)


def logs_of(candidates: Candidates) -> Array:
    return np.log(candidates.chances + 1e-11)


def signs(candidates: Candidates, likeness: Likeness) -> tuple[Array, Array]:
    """Each field's likeliest classes, and the signs for each, as fields × classes × signs.

    The small numbers only keep logarithms and means finite: the weights were fitted with them.
    """
    chances, logs, inked = candidates.chances, logs_of(candidates), candidates.inked
    others = 1 - np.eye(len(chances), dtype=np.float32)
    alike = likeness.chance(candidates.embeddings @ candidates.embeddings.T) * np.outer(inked, inked) * others
    darkness = np.log(candidates.pressure + 0.05)[:, None]
    company, fellows = alike.sum(axis=1, keepdims=True), others @ chances
    darker = (darkness * fellows - others @ (chances * darkness)) / (fellows + 1)
    written = darkness[~candidates.looks_blank & (inked > 0.5)]
    columns = (
        logs / 10,
        chances,
        np.log((alike @ chances + 0.01) / (company + 0.1)) / 3,  # what the like marks are read as
        np.log1p(company),
        np.log(fellows / len(chances) + 0.002) / 3,  # how common the class is on this sheet
        (others @ chances**2 + 0.5) / (fellows + 0.5),  # and how plain it is there
        darkness,
        darker,  # than the writer's other marks of that class
        np.abs(darker),
        np.std(written) if len(written) else 0.0,  # two pens
        np.log((1 - chances.max(axis=1)).mean() + 0.001) / 3,  # how hard the whole sheet is
        1.0,
    )
    ranked = np.argsort(-logs, axis=1, kind="stable")[:, :_LIKELIEST]
    own = [np.take_along_axis(np.broadcast_to(column, logs.shape), ranked, axis=1) for column in columns]
    return ranked, np.dstack([*own, _families(candidates.classes)[ranked]])


def _by_the_ink(candidates: Candidates) -> Array:
    """A firm mark is no blank, and bare paper no mark. The fit has too few fouls to show how much that matters."""
    is_blank = np.isin(candidates.classes, ("", VOID))
    firm = ~candidates.looks_blank & (candidates.pressure > FIRM)
    bare = (candidates.chances[:, 0] > _NO_MARK) & (candidates.pressure < BARE)
    return -_AGAINST_THE_INK * (np.outer(firm, is_blank) + np.outer(bare, ~is_blank))


def calibrated(candidates: Candidates, kind: str, fitted: Fitted) -> Candidates:
    """`candidates` are all those of one kind by one writer."""
    ranked, found = signs(candidates, fitted.likeness[kind])
    direct, inner, outer = fitted.weights[kind]
    shift, stretch = np.moveaxis(found @ direct + np.tanh(found @ inner) @ outer, 2, 0)
    logs = logs_of(candidates)
    added = shift + np.expm1(stretch) * np.take_along_axis(logs, ranked, axis=1)
    added = np.minimum(added - added[:, :1], MOST_GAIN)
    shifts = np.repeat(added.min(axis=1, keepdims=True), len(candidates.classes), axis=1)
    np.put_along_axis(shifts, ranked, added, axis=1)
    if kind != Kind.EDGE:  # the side of a large X is firm ink, and no cut
        shifts += _by_the_ink(candidates)
    result = candidates._replace(chances=np.exp(log_softmax(logs + shifts)))
    if kind in (Kind.BOX, Kind.DIGIT):  # blank means bare paper, but the networks take a dot or a dash for dirt
        is_odd = (candidates.pressure > _A_MARK) & (candidates.chance(UNKNOWN) > _ODD)
        result.take_for(UNKNOWN, result.looks_blank & is_odd)
    # The writer's other scribbles can show that many dark patches are more of them. Nothing makes a cover bare paper.
    is_lone = (candidates.hidden > 0.5) & (candidates.is_covered.sum() <= _FEW_COVERS)
    result.hide(is_lone | (candidates.is_covered & (candidates.hidden + candidates.blank > _NO_MARK)))
    return result
