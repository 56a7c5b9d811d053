"""Says how well a label suits a group of boxes by where it stands, and reads the numbers that order like groups."""

from collections.abc import Collection, Iterator, Sequence
from enum import Enum
from typing import NamedTuple

import numpy as np

from scorer._learn.boxes import reading_order
from scorer._learn.groups import Group, Layout
from scorer._learn.phrases import Phrase
from scorer._learn.tracing import ends, holds, middles
from scorer._model.field import LETTERS
from scorer._model.photo import Array

_MOST_BEFORE = 4  # words of its phrase that precede a label
_WORD_COST, _MOST_WORD_COST, _LETTER_COST = 0.08, 0.8, 0.8  # for what else the phrase says, and for a mere letter
_USUAL_GAP_MM, _MOST_GAP_MM, _MOST_SHARED_GAP_MM = (40, 8), (75, 24), (190, 80)  # across and down
_OVERLAP_MM, _SLACK_MM = 1.5, 1.5
_INDENT_MM = 45  # by which a heading may begin before its boxes
_ICON = 0.65  # what has less than this share of a box's side does not part it from its label
_SHARED_COST = 0.8  # for a label that serves a further group, beyond the nearest
_BOX_LABEL_MM = (14, 9)  # from its box, across and down
_NUMBER_MM = (150, 90)  # from what it numbers
_SAME_PLACE_MM, _BARE_NUMBER_MM = (6, 2.5), 25


class Side(Enum):
    """On which a label stands. Its value is the axis, and whether the label comes first."""

    LEFT = 0, True
    ABOVE = 1, True
    RIGHT = 0, False
    BELOW = 1, False


class Label(NamedTuple):
    rect: Array
    cost: float  # how unlike a label its phrase is
    is_letter: bool  # which may be an icon that was misread, such as a triangle


def labels_in(phrases: Sequence[Phrase], wanted: str, others: Collection[str]) -> list[Label]:
    """In "Horses cost 1 grain", only the first of two words is a label."""
    found = []
    for phrase in phrases:
        if (at := phrase.find(wanted)) and at.start <= _MOST_BEFORE:
            earlier = (phrase.find(other) for other in others if other != wanted)
            if not any(other and other.start < at.start and not _is_letter(phrase, other) for other in earlier):
                cost = min(_WORD_COST * (len(phrase.tokens) - at.stop + 2 * at.start), _MOST_WORD_COST)
                found.append(
                    Label(
                        phrase.rect,
                        cost + _LETTER_COST * _is_letter(phrase, at),
                        _is_letter(phrase, at) and len(phrase.tokens) == 1,
                    )
                )
    return found


def _is_letter(phrase: Phrase, at: slice) -> bool:
    return len("".join(phrase.tokens[at])) == 1


def placings(placed: Label, group: Group, layout: Layout, shared: bool = False) -> Iterator[tuple[Side, float]]:
    """With the cost of each. A `shared` label may head several groups, as in a table."""
    label, rect, first = placed.rect, group.rect, layout.rects[group.boxes[0]]
    if len(group.boxes) == 1 and holds(rect, label):
        yield Side.ABOVE, 0.0
    for side in Side:
        axis, is_before = side.value
        if placed.is_letter and not (is_before and rect[2 + axis] > rect[3 - axis]):
            continue
        start, end = (ends(label)[axis], rect[axis]) if is_before else (ends(rect)[axis], label[axis])
        if not -_OVERLAP_MM < end - start < (_MOST_SHARED_GAP_MM if shared else _MOST_GAP_MM)[axis]:
            continue
        if (askew := _askew(label, rect, first, axis)) is None:
            continue
        between = rect.copy()
        between[[axis, 2 + axis]] = start, end - start
        is_blocked = bool(
            (
                holds(between, layout.rects) & layout.neat & (layout.rects[:, 2:].min(axis=1) > _ICON * first[2:].min())
            ).any()
        )
        if (shared and is_before) or not is_blocked:
            yield side, askew + np.sqrt(max(end - start, 0) / _USUAL_GAP_MM[axis]) + _SHARED_COST * is_blocked


def _askew(label: Array, rect: Array, first: Array, axis: int) -> float | None:
    """The cost of a label's not being in line with a group's beginning or middle. None when it is far out of line."""
    if axis == 0:
        y = middles(label)[1]
        if not rect[1] - _SLACK_MM < y < ends(rect)[1] + _SLACK_MM:
            return None
        return float(1.5 * min(abs(y - middles(first)[1]), abs(y - middles(rect)[1])) / first[3])
    if not (rect[0] - _INDENT_MM < label[0] < ends(rect)[0]):
        return None
    short = max(0, rect[0] - ends(label)[0])
    return float(np.sqrt(min(abs(label[0] - rect[0]), abs(middles(label) - middles(rect))[0]) / 20) + short / 20)


def box_order(group: Group, layout: Layout, phrases: Sequence[Phrase], wanted: Sequence[str]) -> list[int] | None:
    """The group's boxes in the order of the wanted words, if one of these stands at the same side of each."""
    marks = [(i, p.rects[at.start]) for p in phrases for i, labels in enumerate(wanted) if (at := p.find(labels))]
    if not marks:
        return None
    rects, words = layout.rects[list(group.boxes), None], np.array([rect for _, rect in marks])
    before, after = rects[..., :2] - ends(words), words[:, :2] - ends(rects)
    in_line = np.maximum(before, after) < 0
    gaps = [np.where(holds(rects, words), 0, np.inf)]
    for axis, is_before in (side.value for side in Side):
        gap = (before if is_before else after)[..., axis]
        gaps.append(np.where(in_line[..., 1 - axis] & (gap > -_OVERLAP_MM) & (gap < _BOX_LABEL_MM[axis]), gap, np.inf))
    for gap in sorted(gaps, key=lambda gap: gap.min(axis=1).sum()):
        named = [marks[nearest][0] for nearest in gap.argmin(axis=1)]
        if np.isfinite(gap.min(axis=1)).all() and sorted(named) == list(range(len(wanted))):
            return [group.boxes[named.index(i)] for i in range(len(wanted))]
    return None


def numbers_in(phrases: Sequence[Phrase], heading: str) -> tuple[list[tuple[int, Array]], list[tuple[int, Array]]]:
    """Those that stand with the heading, as in "Round 2", and those that stand alone. A is 1. Each has its place."""
    headed, bare = [], []
    for phrase in phrases:
        numbers = [LETTERS.index(t) + 1 if t in LETTERS else int(t[:3]) if t.isdecimal() else 0 for t in phrase.tokens]
        at = phrase.find(heading)
        beside = [i for i in ((at.stop, at.start - 1) if at else ()) if 0 <= i < len(numbers) and numbers[i]]
        if at and beside and at.start <= _MOST_BEFORE:
            headed.append((numbers[beside[0]], phrase.rects[at.start]))
        elif any(numbers) and len(numbers) <= 2:
            bare.append((max(numbers), phrase.rect))
    return headed, bare


def orders(rects: Array, phrases: Sequence[Phrase], heading: str) -> list[list[int]]:
    """The orders that like things may have, the likeliest first: by their printed numbers, or else by their places."""
    by_place = [reading_order(rects).tolist(), reading_order(rects[:, [1, 0, 3, 2]]).tolist()]
    headed, bare = numbers_in(phrases, heading)
    readings = list(_readings(rects, headed, _NUMBER_MM)) or list(_readings(rects, bare, (_BARE_NUMBER_MM,) * 2))
    if complete := [reading for reading in readings if len(set(reading.values())) == len(rects)]:
        return [sorted(complete[0], key=complete[0].__getitem__)]
    agreeing = [max((sum(order[n] == i for i, n in one.items()) for one in readings), default=0) for order in by_place]
    # Roman numerals are often misread, so half of the numbers will do.
    if len(headed) > 1 and 2 * max(agreeing) < max((len(set(one.values())) for one in readings), default=0):
        return []
    return [order for order, count in zip(by_place, agreeing) if count == max(agreeing)]


def _readings(rects: Array, numbers: list[tuple[int, Array]], reach: tuple[int, int]) -> Iterator[dict[int, int]]:
    """Each way to find numbers at the same place beside two or more of the things, the nearest first."""
    numbers = [(number - 1, rect) for number, rect in numbers if number <= len(rects)]
    places = np.array([(rect[0], middles(rect)[1]) for _, rect in numbers]).reshape(-1, 2)
    offsets = places - rects[:, None, :2]
    tried = offsets[(abs(offsets) < reach).all(axis=2)]
    for offset in tried[np.argsort(abs(tried).sum(axis=1))]:
        pairs = np.argwhere((abs(offsets - offset) < _SAME_PLACE_MM).all(axis=2)).tolist()
        reading = {thing: numbers[mark][0] for thing, mark in pairs}
        if len(set(reading.values())) > 1:
            yield reading
