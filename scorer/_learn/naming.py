"""Names groups of boxes from the print beside them, their counts and their places, where these leave no doubt."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, combinations
from typing import NamedTuple

import numpy as np

from scorer._games.areas import Area
from scorer._learn.buildings import name_parts
from scorer._learn.groups import ONE_SIZE, Group, Layout
from scorer._learn.labels import Side, box_order, labels_in, orders, placings
from scorer._learn.phrases import Phrase
from scorer._learn.survey import Boxes, alike
from scorer._learn.tracing import ends, holds, middles
from scorer._model.photo import Array

_SIDE_COSTS = {Side.LEFT: 0.3, Side.ABOVE: 0.5, Side.RIGHT: 1.2, Side.BELOW: 1.2}  # once a page: a design keeps to few
_AFTER_COST, _CUT_COST, _UNEVEN_COST, _FIGURE_COST = 0.3, 0.3, 0.6, 0.5
_ACROSS_COST = 1.0  # for a column that is cut out of rows
_UNNAMED_COST, _OPTIONAL_COST = 5.0, 2.5  # for each area; no worse label is believed
_MARGIN = 0.6  # a naming that costs so little more is as likely
_WEAK = 2.4  # a dearer label is believed only where nearly all the others are found
_MOST_CLAIMS, _MOST_STEPS = 8, 200_000
_MOSTLY = 0.6  # share of the areas that must be named by labels before one is named as the last that is left
_IN_STEP_MM = 6
_OWN_LABEL_MM, _TAB_ASPECT = 45, 1.5


class _Claim(NamedTuple):
    cost: float
    group: Group
    side: Side


_Role = tuple[Area, ...]  # areas that have the same label, in the order of their numbers
_Choice = tuple[_Claim, ...]  # for one role


def labels_of(areas: Sequence[Area]) -> list[str]:
    return [text for area in areas for text in (area.wording.label, area.wording.heading, *area.wording.boxes)]


def name_groups(areas: Sequence[Area], boxes: Boxes, phrases: Sequence[Phrase]) -> dict[str, Array]:
    """The boxes of each area that can be told, in the order of its fields."""
    labelled = [area for area in areas if area.wording.label and not area.wording.by_place]
    layout = Layout(boxes.where(~_label_cells(boxes, phrases, labelled)))
    hashable = [area._replace(fields=tuple(area.fields)) for area in labelled]
    roles = [tuple(role) for role in _gathered(hashable, lambda area: area.wording.label)]
    found = _by_labels(roles, layout, phrases)
    named: dict[str, Group] = {}

    def taken() -> set[int]:
        return {box for group in chain(named.values(), *found.values()) for box in group.boxes}

    kinds = _gathered([area for area in areas if area.wording.by_place], lambda area: area.wording.heading)
    for parts in sorted(kinds, key=lambda parts: -len(parts)):
        named |= name_parts(parts, layout, phrases, taken())
    _add_the_last(found, layout, taken())
    for role, groups in found.items():
        if len(groups) == len(role):
            order = orders(np.array([group.rect for group in groups]), phrases, role[0].wording.heading)
            named |= {area.id: groups[i] for area, i in zip(role, order[0] if order else ())}
    for like in _gathered([area for area in hashable if area.wording.heading], lambda area: area.wording.heading):
        for area in _out_of_step(like, named):
            del named[area.id]
    result, used = {}, taken()
    for area in (area for area in areas if area.id in named):
        group = named[area.id]
        in_order = box_order(group, layout, phrases, area.wording.boxes)
        if in_order or not _runs_on(area, group, layout, phrases, used):
            result[area.id] = layout.rects[in_order or list(group.boxes)]
    return result


def _out_of_step(areas: Sequence[Area], named: Mapping[str, Group]) -> list[Area]:
    """All parts of round 2 lie equally far from their like in round 1. Otherwise any label may have been misread."""
    pairs = [pair for pair in _gathered(areas, lambda area: area.wording.label) if len(pair) == 2]
    pairs = [pair for pair in pairs if pair[0].id in named and pair[1].id in named]
    steps = np.array([named[second.id].rect[:2] - named[first.id].rect[:2] for first, second in pairs]).reshape(-1, 2)
    return [] if (abs(steps[:, None] - steps) < _IN_STEP_MM).all() else list(chain(*pairs))


def _gathered(areas: Sequence[Area], key: Callable[[Area], str]) -> list[list[Area]]:
    return [[area for area in areas if key(area) == value] for value in dict.fromkeys(map(key, areas))]


def _label_cells(boxes: Boxes, phrases: Sequence[Phrase], areas: Sequence[Area]) -> Array:
    """The tabs and cells that hold labels. A box to write in has its label in a corner, if it is within at all."""
    is_label, (widths, heights) = np.zeros(len(boxes.rects), bool), boxes.rects[:, 2:].T
    is_common = alike(boxes.rects[:, None, 2:], boxes.rects[:, 2:]).sum(axis=1) > len(areas)
    for phrase in phrases:
        rect, is_long = phrase.rect, len("".join(phrase.tokens)) > 2
        is_within = holds(boxes.rects, rect) & (abs(middles(boxes.rects) - middles(rect))[:, 1] < heights / 4)
        if is_within.any() and any(phrase.find(area.wording.label) for area in areas):
            is_label |= is_within & (is_long or (rect[3] < heights / 3) & ~is_common)  # or an icon, misread as a letter
        is_label |= is_within & is_long & (widths > _TAB_ASPECT * heights)
    return is_label


def _claims(role: _Role, roles: Sequence[_Role], layout: Layout, phrases: Sequence[Phrase]) -> list[_Claim]:
    area, best = role[0], dict[tuple[tuple[int, ...], Side], _Claim]()
    labels = labels_in(phrases, area.wording.label, [other[0].wording.label for other in roles])
    for group in layout.groups(len(area.fields), bool(area.wording.boxes)) if labels else ():
        own = _CUT_COST * len(group.onward) + _FIGURE_COST * (not layout.neat[group.boxes[0]])
        own += _ACROSS_COST * bool(group.stacked and layout.is_column(group))
        if area.wording.boxes:
            steps = abs(np.diff(middles(layout.rects[list(group.boxes)]), axis=0)).max(axis=1)
            own += _UNEVEN_COST * (np.ptp(steps) > steps.min() / 4) + steps.max() / 100
        for label in labels:
            for side, cost in placings(label, group, layout, len(role) > 1):
                claim = _Claim(own + label.cost + cost + _AFTER_COST * (not side.value[1]), group, side)
                if claim.cost < best.get((group.boxes, side), claim._replace(cost=_unnamed_cost(area))).cost:
                    best[group.boxes, side] = claim
    return sorted(best.values(), key=lambda claim: claim.cost)[: _MOST_CLAIMS * len(role)]


def _unnamed_cost(area: Area) -> float:
    return _OPTIONAL_COST if area.optional else _UNNAMED_COST


def _choices(role: _Role, claims: Sequence[_Claim], rects: Array) -> Iterator[tuple[float, int, _Choice]]:
    """Each way to give the role's areas, or some of them, their groups. The integer has a bit for each box."""
    for count in range(min(len(role), 2) + 1):
        for choice in combinations(claims, count):
            boxes = [box for claim in choice for box in claim.group.boxes]
            is_one_design = len({claim.side for claim in choice}) <= 1 and (
                count < 2 or alike(rects[boxes[0], 2:], rects[boxes[-1], 2:], ONE_SIZE)
            )
            if is_one_design and len(set(boxes)) == len(boxes):
                cost = sum(claim.cost for claim in choice) + (len(role) - count) * _unnamed_cost(role[0])
                yield cost, sum(1 << box for box in boxes), choice


def _by_labels(roles: Sequence[_Role], layout: Layout, phrases: Sequence[Phrase]) -> dict[_Role, list[Group]]:
    """The groups that each role has in all the namings that are about as cheap as the cheapest."""
    claims = [_claims(role, roles, layout, phrases) for role in roles]
    choices = [sorted(_choices(*pair, layout.rects), key=lambda choice: choice[0]) for pair in zip(roles, claims)]
    to_come = np.cumsum([0, *(options[0][0] for options in choices[::-1])])[::-1]
    namings: list[tuple[float, tuple[_Choice, ...]]] = []
    least, stack = np.inf, [(0.0, 0, tuple[_Choice, ...]())]
    for _ in range(_MOST_STEPS):
        if not stack:
            break
        cost, used, chosen = stack.pop()
        total = cost + sum(_SIDE_COSTS[side] for side in {claim.side for choice in chosen for claim in choice})
        if total + to_come[len(chosen)] > least + _MARGIN:
            continue
        if len(chosen) == len(roles):
            namings.append((total, chosen))
            least = min(least, total)
        else:
            options = choices[len(chosen)][::-1]
            stack += [(cost + more, used | bits, (*chosen, one)) for more, bits, one in options if not used & bits]
    likely = [] if stack else [naming for cost, naming in namings if cost < least + _MARGIN]
    found: dict[_Role, list[Group]] = {role: [] for role in roles}
    lacking = sum(len(role) - len(own) for role, own in zip(roles, next(iter(likely), ())) if not role[0].optional)
    is_whole = lacking <= 1
    for role, (first, *others) in zip(roles, zip(*likely)):
        groups = (claim.group for claim in first if is_whole or claim.cost < _WEAK)
        found[role] = [g for g in groups if all(any(g.boxes == c.group.boxes for c in other) for other in others)]
    return found


def _add_the_last(found: Mapping[_Role, list[Group]], layout: Layout, taken: set[int]) -> None:
    """Where one label could not be read, and just one group with its count is left, that is the one."""
    required = {role: groups for role, groups in found.items() if not role[0].optional}
    if sum(map(len, required.values())) < _MOSTLY * sum(map(len, required)):
        return
    lacking = [role for role, groups in required.items() for _ in role[len(groups) :]]
    for role in lacking:
        count = len(role[0].fields)
        left = [
            group
            for group in layout.groups(count, bool(role[0].wording.boxes))
            if taken.isdisjoint(group.boxes) and taken.issuperset(group.onward) and layout.neat[group.boxes[0]]
        ]
        if len(left) == 1 == sum(len(other[0].fields) == count for other in lacking):
            found[role].append(left[0])
            taken.update(left[0].boxes)


def _runs_on(area: Area, group: Group, layout: Layout, phrases: Sequence[Phrase], used: set[int]) -> bool:
    """Whether the sheet has more boxes there than the area: they go on evenly, and belong to nothing else."""
    if not used.issuperset(group.onward):
        return True
    if area.wording.boxes or area.optional:
        return False

    def has_label(box: Array) -> bool:
        before = np.r_[box[0] - _OWN_LABEL_MM, box[1], _OWN_LABEL_MM, box[3]]
        own = (p for p in phrases if len(p.tokens[0]) > 2 and not p.find(area.wording.label))
        return any(holds(before, np.r_[ends(phrase.rect) - [1, phrase.rect[3]], 0, phrase.rect[3]]) for phrase in own)

    return any(box not in used and not has_label(layout.rects[box]) for box in group.stacked)
