"""Names the parts of numbered things, such as the boxes of five cities, by their counts and by their lying alike."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import compress, permutations, product
from typing import NamedTuple

import numpy as np

from scorer._games.areas import Area
from scorer._learn.groups import ONE_SIZE, Group, Layout
from scorer._learn.labels import Side, labels_in, numbers_in, orders, placings
from scorer._learn.phrases import Phrase
from scorer._learn.survey import alike
from scorer._learn.tracing import bounds, ends, holds, middles, shared
from scorer._model.photo import Array

_REACH_MM = np.array([130, 40])  # from a thing's first box to its other parts, across and down
_NEAREST, _MOST_PATTERNS = 5, 24
_MOST_COST = 1.5  # for each further part of a thing
_IN_LINE_MM, _SHIFT_MM = 1.5, 30  # a part lies as in the pattern, but may be shifted along itself
_UPRIGHT = 1.5  # aspect of a column
_HEADING_MM = np.array([45, 22])  # from the things, across and down
_MOST_STRAY = 0.15  # share of other like boxes among the things
_USUAL_GAP_MM = np.array([40, 10])
_CUT_COST, _SHIFT_COST, _BACKWARD_COST, _LABEL_GAIN = 0.4, 0.8, 0.6, 0.8
_COLUMN_COST = 0.7
_MARGIN = 1.0  # a pattern that costs so little more is as likely
_AS_GOOD = 0.3

_Counts = tuple[int, ...]  # of boxes in each part; 0 for one that the thing lacks


class _Thing(NamedTuple):
    cost: float
    counts: _Counts
    parts: dict[int, Group]

    @property
    def boxes(self) -> set[int]:
        return {box for group in self.parts.values() for box in group.boxes}


def name_parts(
    areas: Sequence[Area], layout: Layout, phrases: Sequence[Phrase], taken: Collection[int]
) -> dict[str, Group]:
    """The areas are the parts of all the things under one heading. Either each thing is found, or none."""
    heading, labels = areas[0].wording.heading, list(dict.fromkeys(area.wording.label for area in areas))
    parts = {(area.wording.number, labels.index(area.wording.label)): area for area in areas}
    wanted = [
        tuple(len(parts[n, part].fields) if (n, part) in parts else 0 for part in range(len(labels)))
        for n in sorted({n for n, _ in parts})
    ]
    if [number for number, _ in numbers_in(phrases, heading)[0]].count(len(wanted) + 1):
        return {}  # the sheet has more of them than the edition
    groups = _free_groups(
        layout, {count for counts in wanted for count in counts if count}, taken, max(map(sum, wanted))
    )
    headings, rated = np.array([label.rect for label in labels_in(phrases, heading, ())]).reshape(-1, 4), []
    for pattern in _patterns(max(wanted, key=lambda counts: (np.count_nonzero(counts), sum(counts))), groups, layout):
        things = _things_like(pattern, wanted, groups, layout)
        if things and _belong_together(things, headings, layout, taken):
            rated.append((sum(thing.cost for thing in things), things))
    namings = []
    for cost, things in sorted(rated, key=lambda pair: pair[0])[:_NEAREST]:
        agreeing = _agreeing(things, labels, layout, phrases)
        if ordered := _in_order(things, wanted, phrases, heading):
            named = {parts[n, i].id: group for n, thing in enumerate(ordered, 1) for i, group in thing.parts.items()}
        # The likeliest pattern counts even when the print contradicts it, so that no worse one is taken instead.
        namings.append((cost - _LABEL_GAIN * max(agreeing), named if ordered and agreeing[0] == max(agreeing) else {}))
    return _undisputed(namings)


def _belong_together(things: Sequence[_Thing], headings: Array, layout: Layout, taken: Collection[int]) -> bool:
    """Whether each has a heading, or they fill one part of the page. With no heading there, no row may be cut up."""
    hulls = np.array([bounds(np.array([group.rect for group in thing.parts.values()])) for thing in things])
    is_beside = np.asarray((_gaps(hulls[:, None], headings) < _HEADING_MM).all(axis=2))
    own = [box for thing in things for box in thing.boxes]
    is_stray = holds(bounds(hulls), layout.rects) & alike(layout.rects[:, 2:], np.median(layout.rects[own, 2:], axis=0))
    is_stray[[*own, *taken]] = False
    if is_stray.sum() > _MOST_STRAY * len(own):
        return bool(is_beside.any(axis=1).all() and is_beside.any(axis=0).sum() >= len(things))
    return bool(is_beside.any()) or not any(group.onward for thing in things for group in thing.parts.values())


def _undisputed(namings: list[tuple[float, dict[str, Group]]]) -> dict[str, Group]:
    least = min((cost for cost, _ in namings), default=0)
    likely = [named for cost, named in namings if cost < least + _MARGIN and named] or [{}]
    return {area: group for area, group in likely[0].items() if all(one[area].boxes == group.boxes for one in likely)}


def _free_groups(layout: Layout, counts: Collection[int], taken: Collection[int], most: int) -> dict[int, list[Group]]:
    """A long even row is no line of things, however it could be cut up."""
    used = {*taken, *(box for group in layout.groups(2 * most + 4) if _is_even(group, layout) for box in group.boxes)}

    def is_free(group: Group) -> bool:
        """Nor is the middle of a row a part, or a column or block whose boxes are in longer rows."""
        if not _is_row(group, layout):
            return used.isdisjoint(group.boxes) and not group.cuts
        is_even = not 2 < len(group.boxes) <= 5 or _is_even(group, layout)  # more may be counted off in fives
        return used.isdisjoint(group.boxes) and len(group.onward) < 2 and is_even

    return {count: list(filter(is_free, layout.groups(count))) for count in counts}


def _is_row(group: Group, layout: Layout) -> bool:
    return bool(group.rect[3] < _UPRIGHT * layout.rects[group.boxes[0], 3])


def _is_even(group: Group, layout: Layout) -> bool:
    steps = np.diff(layout.rects[list(group.boxes), :2], axis=0)
    return bool(np.ptp(steps, axis=0).max() < _IN_LINE_MM)


def _gaps(rect: Array, others: Array) -> Array:
    return np.maximum(0, -shared(rect, others))


def _costs(things: Sequence[Sequence[Group]], layout: Layout) -> Array:
    """A thing's parts lie together with no like box among them, its first comes first, and no row runs on beyond it."""
    rects = np.array([[group.rect for group in thing] for thing in things])
    first, others = rects[:, :1], rects[:, 1:]
    apart = (_gaps(rects[:, :, None], rects[:, None]) / _USUAL_GAP_MM).sum(axis=3)
    costs = (apart + np.diag([np.inf] * rects.shape[1])).min(axis=2)[:, 1:].sum(axis=1) + apart[:, 0].sum(axis=1) / 4
    costs += abs(middles(others) - middles(first)).min(axis=2).sum(axis=1) / _USUAL_GAP_MM[0]
    is_left = (middles(others)[..., 0] < first[..., 0]) & (middles(others)[..., 1] < ends(first)[..., 1])
    costs += _BACKWARD_COST * (is_left | (ends(others)[..., 1] < first[..., 1] - first[..., 3] / 2)).any(axis=1)
    costs[costs > _MOST_COST * others.shape[1] + _BACKWARD_COST] = np.inf
    corners = rects[..., :2].min(axis=1)
    within = holds(np.c_[corners, ends(rects).max(axis=1) - corners][:, None], layout.rects) & layout.neat
    for i, thing in enumerate(things):
        own, onward = [box for group in thing for box in group.boxes], [box for group in thing for box in group.onward]
        within[i, own] = False
        costs[i] += _CUT_COST * len(onward) if set(onward) <= set(own) else np.inf
        costs[i] += _COLUMN_COST * sum(not _is_row(group, layout) for group in thing)
    sizes = layout.rects[[thing[-1].boxes[0] for thing in things], None, 2:]
    return np.where((within & alike(sizes, layout.rects[:, 2:])).any(axis=1), np.inf, costs)


def _patterns(counts: _Counts, groups: dict[int, list[Group]], layout: Layout) -> Iterator[dict[int, Group]]:
    """The ways in which the largest thing might lie on the page."""
    parts, found = [part for part, count in enumerate(counts) if count], []
    rects = {count: np.array([group.rect for group in groups[count]]).reshape(-1, 4) for count in groups}
    cuts = {
        count: np.array([len(group.onward) + 2 * (not _is_row(group, layout)) for group in groups[count]])
        for count in groups
    }
    for first in groups[counts[0]]:
        choices = []
        for count in (counts[part] for part in parts[1:]):
            gaps = _gaps(first.rect, rects[count])
            nearest = np.argsort((gaps / _USUAL_GAP_MM).sum(axis=1) + cuts[count])[:_NEAREST]
            choices.append([groups[count][i] for i in nearest if (gaps[i] < _REACH_MM).all()])
        things = product([first], *choices)
        found += [thing for thing in things if len({box for group in thing for box in group.boxes}) == sum(counts)]
    costs, seen = _costs(found, layout) if found else np.zeros(0), list[Array]()
    for thing in (found[i] for i in np.argsort(costs) if np.isfinite(costs[i])):
        shape = np.array([group.rect - np.r_[thing[0].rect[:2], 0, 0] for group in thing])
        if all(abs(shape - other).max() > _IN_LINE_MM for other in seen):
            seen.append(shape)
            yield dict(zip(parts, thing))
        if len(seen) == _MOST_PATTERNS:
            return


def _things_like(
    pattern: dict[int, Group], wanted: Sequence[_Counts], groups: dict[int, list[Group]], layout: Layout
) -> list[_Thing]:
    """One for each that is wanted, or else none. None too if there is a further one that looks just as good."""
    needed, found = Counter(wanted), []
    for counts in needed:
        if len(like := list(_like(pattern, counts, groups, layout))) < needed[counts]:
            return []
        found += like
    things: list[_Thing] = []
    spare, used = [], set[int]()
    # Larger things choose first, since a smaller one can be cut out of them.
    for thing in sorted(found, key=lambda thing: (-sum(thing.counts), thing.cost)):
        if needed[thing.counts] and used.isdisjoint(thing.boxes):
            needed[thing.counts] -= 1
            things.append(thing)
            used |= thing.boxes
        else:
            spare.append(thing)
    worst = max((thing.cost for thing in things), default=0)
    is_disputed = any(thing.cost < worst + _AS_GOOD and used.isdisjoint(thing.boxes) for thing in spare)
    return [] if needed.total() or is_disputed else things


def _like(
    pattern: dict[int, Group], counts: _Counts, groups: dict[int, list[Group]], layout: Layout
) -> Iterator[_Thing]:
    """Parts of different lengths may be lined up by their beginnings, middles or ends, or each follow the last."""
    firsts = groups[counts[0]]
    anchors = lasts = np.array([group.rect for group in firsts])[:, None]
    chosen, shifts, last = {}, np.zeros(len(firsts)), pattern[0].rect
    parts = [part for part, count in enumerate(counts) if part and count]
    if not all(part in pattern and groups[counts[part]] for part in parts):
        return
    for part in sorted(parts, key=lambda part: pattern[part].rect[:2].sum()):
        options, own, anchor = groups[counts[part]], pattern[part].rect, pattern[0].rect
        rects = np.array([group.rect for group in options])
        misses = np.min(
            [
                abs(rects[:, :2] - anchors[..., :2] - (own[:2] - anchor[:2])),
                abs(middles(rects) - middles(anchors) - (middles(own) - middles(anchor))),
                abs(ends(rects) - ends(anchors) - (ends(own) - ends(anchor))),
                abs(rects[:, :2] - ends(lasts) - (own[:2] - ends(last))),
            ],
            axis=0,
        )
        along = int(own[3] > _UPRIGHT * own[2])
        fits = (misses[..., along] < _SHIFT_MM) & (misses[..., 1 - along] < _IN_LINE_MM)
        sizes = layout.rects[[group.boxes[0] for group in options], 2:]
        fits &= alike(sizes, layout.rects[pattern[part].boxes[0], 2:], ONE_SIZE)
        fits &= layout.neat[[group.boxes[0] for group in options]] == layout.neat[pattern[part].boxes[0]]
        fits &= rects[:, 3 - along] < own[3 - along] + _IN_LINE_MM
        fits &= alike(anchors[..., 2:], anchor[2:], ONE_SIZE)
        fits &= (_gaps(anchors, rects) > 0).any(axis=2) | (
            abs(middles(rects) - middles(anchors)) > rects[:, 2:] / 2
        ).any(axis=2)
        shift = np.where(fits, np.sqrt(np.maximum(0, misses.max(axis=2) - _IN_LINE_MM) / 10) * _SHIFT_COST, np.inf)
        chosen[part] = (shift + [_CUT_COST * len(group.onward) for group in options]).argmin(axis=1)
        shifts += shift[np.arange(len(firsts)), chosen[part]]
        lasts, last = rects[chosen[part], None], own
    fitting = np.flatnonzero(np.isfinite(shifts))
    things = [[firsts[i], *(groups[counts[part]][best[i]] for part, best in chosen.items())] for i in fitting]
    for cost, members in zip(_costs(things, layout) + shifts[fitting] if things else (), things):
        if np.isfinite(cost) and len((thing := _Thing(cost, counts, dict(zip((0, *chosen), members)))).boxes) == sum(
            counts
        ):
            yield thing


def _agreeing(things: Sequence[_Thing], labels: Sequence[str], layout: Layout, phrases: Sequence[Phrase]) -> list[int]:
    """How many labels stand at one side of their own parts: first as they are, then for each exchange of parts."""
    votes = {side: np.zeros((len(labels),) * 2, int) for side in Side}
    groups = [(part, group) for thing in things for part, group in thing.parts.items()]
    rects = np.array([group.rect for _, group in groups])
    for said, wanted in enumerate(labels):
        for label in labels_in(phrases, wanted, labels):
            placed = sorted(
                (cost, part, side.name)
                for part, group in compress(groups, (_gaps(label.rect, rects) < _USUAL_GAP_MM * 0.7).all(axis=1))
                for side, cost in placings(label, group, layout)
            )
            for side in Side:
                for part in [part for cost, part, name in placed if name == side.name and cost < 2][:1]:
                    votes[side][said, part] += 1
    exchanges = [(0, *rest) for rest in permutations(range(1, len(labels)))]
    return [max(int(one[range(len(labels)), exchange].sum()) for one in votes.values()) for exchange in exchanges]


def _in_order(things: list[_Thing], wanted: Sequence[_Counts], phrases: Sequence[Phrase], heading: str) -> list[_Thing]:
    """Empty if their numbers or places are not those that their counts have in the edition."""
    firsts = np.array([thing.parts[0].rect for thing in things])
    for order in orders(firsts, phrases, heading):
        if [things[i].counts for i in order] == list(wanted):
            return [things[i] for i in order]
    if len(set(wanted)) == len(wanted) and len(numbers_in(phrases, heading)[0]) < 2:
        return sorted(things, key=lambda thing: wanted.index(thing.counts))
    return []
