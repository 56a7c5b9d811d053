"""Decides which of the traced shapes are boxes, without knowing how many there should be."""

from typing import NamedTuple

import numpy as np

from scorer._learn.tracing import Shapes, encloses, ends, middles, shared
from scorer._model.photo import Array

_SAME_MM = 0.9  # tracings of one shape have their edges so near each other
_ALIKE, _ALIKE_MM = 0.09, 0.6  # sides that differ by no more than this share and this length are the same
_LEAST_VOTES = 2
_IN_LINE_MM = 0.35  # boxes of one row differ by less in size and place
_FIRM = 0.3  # share of the votes of its like, or of what it lies in, that a real box gets
_LEAST_FIGURE_MM, _FIGURE_ASPECT, _LEAST_FIGURES = 4.2, 1.6, 3
_BACKDROP, _FAINT = 500, 8  # so many like shapes, each traced no more often than this, are squared paper
_PALE_BACKDROP = 150  # and so many that were traced only once
_MOST_SHAPES = 1200  # each is compared with each
_MOST_ICONS = 4  # in one box
_AS_COMMON = 0.6  # boxes are at least this share as many as the icons in them
_RIM_MM, _AS_SURE = 2.6, 0.8  # of two outlines that differ by no more, the outer needs this share of the votes
OVERLAP_MM = 1.6  # boxes that touch share their line


class Boxes(NamedTuple):
    rects: Array
    neat: Array  # otherwise it is a figure, which may be there to be crossed

    def where(self, chosen: Array) -> "Boxes":
        return Boxes(self.rects[chosen], self.neat[chosen])


def alike(sizes: Array, others: Array, share: float = _ALIKE) -> Array:
    return np.asarray((abs(sizes - others) < share * np.minimum(sizes, others) + _ALIKE_MM).all(axis=-1))


def boxes_among(shapes: Shapes) -> Boxes:
    """They lie clear of each other: panels around boxes and icons within them are left out."""
    rects, neat, votes = _believable(*_without_backdrop(*_distinct(shapes)))
    if not len(rects):
        return Boxes(rects, neat)
    like = alike(rects[:, None, 2:], rects[:, 2:]) & (neat[:, None] == neat)
    usual = np.array([np.percentile(votes[others], 75) for others in like])
    common = (like & (votes > _FIRM * usual)).sum(axis=1)
    short, long = np.sort(rects[:, 2:], axis=1).T
    is_figure = (short > _LEAST_FIGURE_MM) & (long < _FIGURE_ASPECT * short) & (common >= _LEAST_FIGURES)
    kept = neat & (votes > _FIRM * usual) | is_figure
    for outer in np.argsort(rects[:, 2:].prod(axis=1), kind="stable"):
        inner = kept & encloses(rects[outer], rects)
        inner[outer] = False
        if kept[outer] and inner.any():
            kept[inner if _is_the_box(outer, np.flatnonzero(inner), rects, neat, votes, common) else outer] = False
    for box in np.lexsort((-votes, ~neat)):
        if kept[box]:
            kept &= (shared(rects[box], rects) < OVERLAP_MM).any(axis=1)
            kept[box] = True
    return Boxes(rects[kept], neat[kept])


def _without_backdrop(rects: Array, neat: Array, votes: Array, sharp: Array) -> tuple[Array, Array, Array, Array]:
    usual = np.median(rects[:, 2:], axis=0) if len(rects) else np.zeros(2)
    is_square = alike(rects[:, 2:], usual) & (votes <= _FAINT)
    is_faint = (votes <= _FAINT) & (rects[:, 2:].min(axis=1) < usual.max() + _SAME_MM)  # other print cuts many short
    is_squared = is_square.sum() >= _BACKDROP or (votes[is_square] == 1).sum() >= _PALE_BACKDROP
    kept = np.flatnonzero(~(is_faint & is_squared))
    kept = kept[np.argsort(-votes[kept], kind="stable")[:_MOST_SHAPES]]
    return rects[kept], neat[kept], votes[kept], sharp[kept]


def _believable(rects: Array, neat: Array, votes: Array, sharp: Array) -> tuple[Array, Array, Array]:
    """Without the gaps beside boxes, which close when print is widened, and the faint blots of a backdrop."""
    gaps = -shared(rects[:, None], rects)
    adjoin = (abs(gaps.max(axis=2)) < _SAME_MM) & (gaps.min(axis=2) < -2 * _SAME_MM)
    same = abs(rects[:, None] - rects) < _IN_LINE_MM
    in_line = same[..., 2:].all(axis=2) & same[..., :2].any(axis=2) & (neat[:, None] == neat)
    common = same[..., 2:].all(axis=2).sum(axis=1)
    is_lesser = (sharp[:, None] < _FIRM * sharp) | (
        (sharp < _LEAST_VOTES)[:, None] & (common[:, None] < _FIRM * common)
    )
    is_gap = (adjoin & ~in_line & neat & is_lesser & (votes > _FIRM * votes[:, None])).any(axis=1)
    usual = np.median(np.repeat(votes[neat], votes[neat].astype(int))) if neat.any() else 0
    kept = ~is_gap & ((votes >= max(_LEAST_VOTES, _FIRM * usual)) | (in_line.sum(axis=1) > 2))
    return rects[kept], neat[kept], votes[kept]


def _distinct(shapes: Shapes) -> tuple[Array, Array, Array, Array]:
    """Each shape once, whether it is neat, how often it was traced so, and how often as it is printed."""
    shapes = shapes.where(shapes.neat | shapes.sharp)
    edges = np.c_[shapes.rects[:, :2], ends(shapes.rects)]
    _, index, counts = np.unique(np.round(edges / _SAME_MM), axis=0, return_inverse=True, return_counts=True)
    left, found = np.lexsort((-counts[index.ravel()], ~shapes.neat)), []
    while len(left):
        is_same = (abs(edges[left] - edges[left[0]]) < _SAME_MM).all(axis=1)
        same, left = left[is_same], left[~is_same]
        is_neat = shapes.neat[same].sum() > len(same) // 5
        if is_neat or len(same) >= _LEAST_VOTES:
            voters = same[shapes.neat[same]] if is_neat else same
            found.append((*np.median(shapes.rects[voters], axis=0), is_neat, len(voters), shapes.sharp[voters].sum()))
    table = np.array(found).reshape(-1, 7)
    return table[:, :4], table[:, 4] > 0, table[:, 5], table[:, 6]


def _is_the_box(outer: int, inner: Array, rects: Array, neat: Array, votes: Array, common: Array) -> bool:
    """Otherwise the shapes within it are, and it is a panel, a cell of a table or a chance outline."""
    boxes = inner[neat[inner] & (votes[inner] > _FIRM * votes[outer] / 2)]
    if not neat[outer]:
        return not len(boxes) and len(inner) == 1
    is_panel = (neat[inner] & (common[inner] * _FIRM > common[outer])).sum() > 1  # though its boxes may be paler
    if len(inner) > _MOST_ICONS or is_panel:
        return False
    if len(boxes) == 1 and (rects[outer, 2:] - rects[boxes[0], 2:] < _RIM_MM).all():
        is_around = abs(middles(rects[outer]) - middles(rects[boxes[0]])).max() < _SAME_MM
        return bool(is_around and common[outer] * votes[outer] > _AS_SURE * common[boxes[0]] * votes[boxes[0]])
    if len(boxes) > 1 and rects[boxes, 2:].prod(axis=1).sum() > rects[outer, 2:].prod() / 2:
        return False
    return not len(boxes) or bool(common[outer] >= _AS_COMMON * common[boxes].max())
