"""Calibrates a network's chances, by what held-out writers and the rest of the sheet say about each mark."""

from functools import cache

import numpy as np

from scorer._infer.fitted import Fitted, Likeness
from scorer._model.field import Kind
from scorer._model.photo import Array
from scorer._recognise.classes import HIDDEN, PAIRS, SCRIBBLED_NUMBER, TALLIES, UNKNOWN, VOID
from scorer._recognise.networks import FIRM, Candidates, log_softmax

_LIKELIEST = 10  # classes of a field; the others follow the one of these that loses most
_FAMILIES = (("",), (VOID,), (HIDDEN,), (UNKNOWN,), ("#", "spent"), (SCRIBBLED_NUMBER,), PAIRS, TALLIES, ("x",))
# A cost. The fit learns that stray marks are rare, which the rules count too: together they would rub out a plain one.
_AGAINST_FIRM_INK = 3.0
_NO_MARK = 0.8  # chance
_FEW_COVERS = 2
# On a sheet unlike all that it was fitted on, a perceptron gives anything. So no class gains or loses more than this
# against the network's likeliest.
MOST_SHIFT = 2.0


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


def least_shifts(candidates: Candidates) -> Array:
    """By class. Covers and unknown marks may lose any amount: training sheets are full of them, and play is not."""
    return np.where(np.isin(candidates.classes, (HIDDEN, UNKNOWN)), -np.inf, -MOST_SHIFT)


def calibrated(candidates: Candidates, kind: str, fitted: Fitted) -> Candidates:
    """`candidates` are all those of one kind by one writer."""
    ranked, found = signs(candidates, fitted.likeness[kind])
    direct, inner, outer = fitted.weights[kind]
    shift, stretch = np.moveaxis(found @ direct + np.tanh(found @ inner) @ outer, 2, 0)
    logs = logs_of(candidates)
    added = shift + np.expm1(stretch) * np.take_along_axis(logs, ranked, axis=1)
    added -= added[:, :1]
    shifts = np.repeat(added.min(axis=1, keepdims=True), len(candidates.classes), axis=1)
    np.put_along_axis(shifts, ranked, added, axis=1)
    shifts = np.clip(shifts, least_shifts(candidates), MOST_SHIFT)
    if kind != Kind.EDGE:  # the side of a large X is firm ink, and no cut
        is_firm = ~candidates.looks_blank & (candidates.pressure > FIRM)
        shifts -= _AGAINST_FIRM_INK * np.outer(is_firm, np.isin(candidates.classes, ("", VOID)))
    result = candidates._replace(chances=np.exp(log_softmax(logs + shifts)))
    # The writer's other scribbles can show that many dark patches are more of them. Nothing makes a cover bare paper.
    is_lone = (candidates.hidden > 0.5) & (candidates.is_covered.sum() <= _FEW_COVERS)
    result.hide(is_lone | (candidates.is_covered & (candidates.hidden + candidates.blank > _NO_MARK)))
    return result
