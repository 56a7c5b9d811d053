"""Lists the ways in which a page's boxes can be taken together: as rows, as columns, and as rows that wrap."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, groupby, pairwise
from typing import NamedTuple

import numpy as np

from scorer._learn.survey import Boxes, alike
from scorer._learn.tracing import bounds, ends, middles
from scorer._model.photo import Array

ONE_SIZE = 0.18  # share by which like boxes may differ: a double or shadowed outline is traced inside or outside
_IN_LINE = 0.3  # of a side, by which the middles of neighbours may be out of line
_CLOSE, _CLOSE_MM = 1.0, 3.0  # the widest gap in a group: this share of a side, and this length
_LOOSE_MM = 45  # the same, where each box has a label of its own
_EVEN, _EVEN_MM = 1.15, 0.6  # a gap is no wider than another unless by this factor and this length
_TOUCHING, _WRAPPED = 0.3, 0.45  # of a side: the gap to a box that continues a lone box, or a lone line


class Group(NamedTuple):
    boxes: tuple[int, ...]  # in reading order
    rect: Array
    onward: tuple[int, ...]  # the boxes that continue its line evenly
    stacked: tuple[int, ...] = ()  # those that begin a further line of it, above or below

    @property
    def cuts(self) -> int:
        return len(self.onward) + len(self.stacked)


class Layout:
    """A page's boxes, and which of them are neighbours."""

    def __init__(self, boxes: Boxes) -> None:
        self.rects, self.neat = boxes
        self._after = [self._neighbours(axis) for axis in (0, 1)]
        self._before = [{other: box for box, other in after.items()} for after in self._after]

    def _neighbours(self, axis: int) -> dict[int, int]:
        """For each box, the next one to its right (0) or below it (1), if that is like it."""
        rects, centres, found = self.rects, middles(self.rects), {}
        for box, rect in enumerate(rects):
            aside = abs(centres[:, 1 - axis] - centres[box, 1 - axis])
            ahead = (
                (centres[:, axis] > ends(rect)[axis]) & (aside < rects[:, 3 - axis] / 2) & (self.neat == self.neat[box])
            )
            if ahead.any():
                other = int(np.where(ahead, centres[:, axis], np.inf).argmin())
                if alike(rect[2:], rects[other, 2:], ONE_SIZE) and aside[other] < _IN_LINE * rect[3 - axis]:
                    found[box] = other
        return found

    def _gap(self, box: int, other: int, axis: int) -> float:
        return float(abs(self.rects[other, axis] - self.rects[box, axis]) - self.rects[box, 2 + axis])

    def _is_close(self, box: int, other: int, axis: int) -> bool:
        return bool(self._gap(box, other, axis) < _CLOSE * self.rects[box, 2:].min() + _CLOSE_MM)

    def _lines(self, axis: int, loose: bool) -> Iterator[list[int]]:
        after = {
            box: other
            for box, other in self._after[axis].items()
            if self._is_close(box, other, axis) or (loose and self._gap(box, other, axis) < _LOOSE_MM)
        }
        for first in sorted(set(range(len(self.rects))) - set(after.values())):
            line = [first]
            while line[-1] in after:
                line.append(after[line[-1]])
            yield line

    def _beyond(self, line: Sequence[int], axis: int, alone: float) -> tuple[int, ...]:
        """The boxes at its ends that are no farther off than its own are apart, or than `alone` for a single one."""
        widest = max((self._gap(*pair, axis) for pair in pairwise(line)), default=alone)
        pairs = ((line[0], self._before[axis].get(line[0])), (line[-1], self._after[axis].get(line[-1])))
        limit = _EVEN * max(widest, 0) + _EVEN_MM
        return tuple(other for box, other in pairs if other is not None and self._gap(box, other, axis) < limit)

    def _group(self, lines: Sequence[Sequence[int]], axis: int = 0) -> Group:
        boxes = tuple(box for line in lines for box in line)
        side = self.rects[boxes[0], 2:].min()
        onward = self._beyond(lines[0], axis, _TOUCHING * side)
        if len(boxes) == 1:
            return Group(boxes, self.rects[boxes[0]], onward, self._beyond(boxes, 1, _TOUCHING * side))
        stacked = self._beyond([line[0] for line in lines], 1 - axis, _WRAPPED * side)
        return Group(boxes, bounds(self.rects[list(boxes)]), onward, stacked)

    def is_column(self, group: Group) -> bool:
        across, down = group.rect[2:] / self.rects[group.boxes[0], 2:]
        return bool(across < 1 + _IN_LINE < down)

    def groups(self, count: int, loose: bool = False) -> list[Group]:
        """Every way to take so many like boxes together. `loose` ones have room for a label at each box."""
        found = [
            self._group([line[start : start + count]], axis)
            for axis in range(min(count, 2))
            for line in self._lines(axis, loose)
            for start in range(len(line) - count + 1)
        ]
        for first in (piece for piece in self._pieces() if 1 < len(piece) < count and not loose):
            lines = self._wrapped(first, count)
            found += [self._group(lines)] * (sum(map(len, lines)) == count)
        return found

    def _pieces(self) -> Iterator[list[int]]:
        """The lines, and their parts that begin and end at wider gaps."""
        for line in self._lines(0, False):
            gaps = np.array([self._gap(*pair, 0) for pair in pairwise(line)])
            breaks = np.flatnonzero(gaps > _EVEN * max(gaps.min(initial=np.inf), 0) + _EVEN_MM) + 1
            yield from (line[start:end] for start, end in combinations([0, *breaks, len(line)], 2))

    def _wrapped(self, first: list[int], count: int) -> list[list[int]]:
        """With the lines below it, until there are enough boxes or a line ends short."""
        lines = [first]
        while len(lines[-1]) == len(first) and len(lines) * len(first) < count:
            pairs = ((box, self._after[1].get(box)) for box in lines[-1])
            below = [other for box, other in pairs if other is not None and self._is_close(box, other, 1)]
            rest = count - len(lines) * len(first)
            if len(below) > rest and self._after[0].get(below[rest - 1]) != below[rest]:
                below = below[:rest]
            if not below:
                break
            lines.append(below)
        return lines

    def likely_groups(self, wanted: Sequence[tuple[int, bool]]) -> list[Group]:
        """Each box once: in the plainest groups that have the wanted counts, and otherwise in its line."""
        found: list[Group] = []
        taken = set[int]()
        for (count, loose), needed in sorted(Counter(wanted).items(), key=lambda item: (-item[0][0], item[0][1])):
            for group in self.plainest_groups(count, loose):
                if (
                    needed
                    and self.neat[group.boxes[0]]
                    and taken.isdisjoint(group.boxes)
                    and taken.issuperset(group.onward)
                ):
                    found.append(group)
                    taken.update(group.boxes)
                    needed -= 1
        for line in self._lines(0, False):
            found += [self._group([list(part)]) for is_taken, part in groupby(line, taken.__contains__) if not is_taken]
        return sorted(found, key=lambda group: (round(group.rect[1] / _CLOSE_MM), group.rect[0]))

    def plainest_groups(self, count: int, loose: bool) -> list[Group]:
        """Rows before columns, and those that stand clear before those that are cut out of others."""
        return sorted(
            self.groups(count, loose), key=lambda g: (len(g.onward), g.rect[3] > g.rect[2] + 1, g.cuts, g.rect[1])
        )
