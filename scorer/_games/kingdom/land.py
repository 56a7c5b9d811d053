"""The map: its spaces, the sections that the cuts make, and the fouls that it shows alone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from scorer._games.findings import Issue
from scorer._games.kingdom import naming
from scorer._games.kingdom.edition import ROW_NAMES, Edition
from scorer._games.kingdom.rules import Code
from scorer._games.pair import PLAYERS, Player
from scorer._model.words import tr, who

YIELDING = ("grain", "wood", "stone", "horse", "gem")
READINGS_KEPT = 64  # of each sheet. A rival reading differs on one sheet, so the work on the other two is kept.


class Region(NamedTuple):
    """A section with no open space, or one that is taken to have none."""

    spaces: list[str]
    owned: dict[Player, int]

    def sums(self, strength: Mapping[Player, int]) -> dict[Player, int]:
        """Strength counts only for a player who owns a space here."""
        return {p: self.owned[p] + strength[p] if self.owned[p] else 0 for p in PLAYERS}

    def control(self, strength: Mapping[Player, int]) -> Player | None:
        sums = self.sums(strength)
        return None if sums[Player.A] == sums[Player.B] else max(PLAYERS, key=sums.__getitem__)


class Land(NamedTuple):
    sections: list[list[str]]
    regions: list[Region]
    open_spaces: list[str]
    owned: dict[Player, Counter[str]]  # each player's spaces, by kind
    yields: dict[Player, list[Counter[str]]]  # what a village collect and a city collect give each player
    loose: bool
    issues: list[Issue]
    claims: dict[str, tuple[str | None, str]]  # each space's owner and kind

    def ids(self, player: Player, kind: str) -> tuple[str, ...]:
        return map_ids(space for space, claim in self.claims.items() if claim == (player, kind))


class Geography:
    """What an edition fixes about the map."""

    def __init__(self, edition: Edition) -> None:
        grid = edition.grid
        self.places = {f"{ROW_NAMES[r]}{c + 1}": (r, c) for r in range(len(grid)) for c in range(len(grid[0]))}
        self.kinds = {space: grid[r][c] for space, (r, c) in self.places.items()}
        at = {place: space for space, place in self.places.items()}
        self.cuts: dict[str, tuple[str, str]] = {}
        self.neighbours: dict[str, list[tuple[str, str]]] = {space: [] for space in self.places}
        for space, (r, c) in self.places.items():
            for other in filter(None, (at.get((r, c + 1)), at.get((r + 1, c)))):
                cut = f"cut.{space}-{other}"
                self.cuts[cut] = space, other
                self.neighbours[space].append((other, cut))
                self.neighbours[other].append((space, cut))
        self.space_ids = map_ids(self.places)
        self.field_ids = [*self.space_ids, *self.cuts]
        self.survey = lru_cache(READINGS_KEPT)(self._survey)

    def sections(self, drawn: Collection[str]) -> list[list[str]]:
        sections, reached = [], set()
        for start in self.places:
            if start not in reached:
                section = [start]
                reached.add(start)
                for space in section:
                    for other, cut in self.neighbours[space]:
                        if cut not in drawn and other not in reached:
                            reached.add(other)
                            section.append(other)
                sections.append(sorted(section))
        return sections

    def border(self, one: Collection[str], other: Collection[str]) -> set[str]:
        """The segments between two sets of spaces."""
        return {cut for space in one for neighbour, cut in self.neighbours[space] if neighbour in other}

    def is_joined(self, spaces: frozenset[str]) -> bool:
        return sorted(spaces) in self.sections(self.border(spaces, self.places.keys() - spaces))

    def parts_of(self, section: frozenset[str]) -> Iterator[frozenset[str]]:
        """Every joined set of the section's spaces that holds its first, smallest first."""
        parts = {frozenset([min(section)])}
        while parts:
            yield from sorted(parts, key=sorted)
            parts = {part | {other} for part in parts for other in self.beside(part) & section}

    def beside(self, spaces: Collection[str]) -> set[str]:
        return {other for space in spaces for other, _ in self.neighbours[space] if other not in spaces}

    def yield_of(self, spaces: set[str], hub: str) -> Counter[str]:
        near = {other for s in spaces if self.kinds[s] == hub for other, _ in self.neighbours[s] if other in spaces}
        return Counter(self.kinds[space] for space in near if self.kinds[space] in YIELDING)

    def _survey(self, values: tuple[str | None, ...]) -> Land:
        """`values` follows `field_ids`, with None for a blank."""
        owners = dict(zip(self.places, values))
        drawn = {cut for cut, value in zip(self.cuts, values[len(owners) :]) if value}
        sections = self.sections(drawn)
        index = {space: i for i, section in enumerate(sections) for space in section}
        loose = [cut for cut, (a, b) in self.cuts.items() if cut in drawn and index[a] == index[b]]
        issues = [_loose_cut(line) for line in self.lines(loose)]
        issues = issues or [issue for section in sections for issue in self._check(section, owners)]
        spaces = {p: {space for space, owner in owners.items() if owner == p} for p in PLAYERS}
        return Land(
            sections,
            [
                Region(s, {p: len(spaces[p].intersection(s)) for p in PLAYERS})
                for s in sections
                if all(map(owners.get, s))
            ],
            [space for space, owner in owners.items() if not owner],
            {p: Counter(self.kinds[space] for space in spaces[p]) for p in PLAYERS},
            {p: [self.yield_of(spaces[p], hub) for hub in ("village", "city")] for p in PLAYERS},
            bool(loose),
            issues,
            {space: (owner, self.kinds[space]) for space, owner in owners.items()},
        )

    def _ends(self, cut: str) -> set[tuple[int, int]]:
        (r, c), (r2, c2) = (self.places[space] for space in self.cuts[cut])
        return {(r2, c2), (r + 1, c + 1)}

    def lines(self, segments: list[str]) -> Iterator[list[str]]:
        """Segments that meet are one line, and one finding."""
        while segments:
            line = [segments[0]]
            for cut in line:
                line += [other for other in segments if other not in line and self._ends(other) & self._ends(cut)]
            segments = [cut for cut in segments if cut not in line]
            yield sorted(line)

    def _check(self, section: list[str], owners: dict[str, str | None]) -> Iterator[Issue]:
        still_open = [space for space in section if not owners[space]]
        if len(still_open) == 1:
            text = tr("On the map, {space} is the only open space of its section.", space=naming.spaces(still_open))
            yield Issue(Code.LONE_SPACE, None, still_open[0], map_ids(still_open), text)
        kinds = [{self.kinds[space] for space in section if owners[space] == p} for p in PLAYERS]
        for kind in sorted(kinds[0] & kinds[1]):
            shared = [space for space in section if self.kinds[space] == kind and owners[space] in PLAYERS]
            of_a, of_b = (naming.spaces(space for space in shared if owners[space] == p) for p in PLAYERS)
            text = tr(
                "Both players own {kind} spaces in one section: {a} has {of_a}, and {b} has {of_b}.",
                kind=naming.kind(kind),
                a=who("A"),
                b=who("B"),
                of_a=of_a,
                of_b=of_b,
            )
            yield Issue(Code.SPLIT_CLAIM, None, shared[0], map_ids(shared), text)


def _loose_cut(line: list[str]) -> Issue:
    text = tr("On the map, the line {segment} has the same section on both sides.", segment=naming.segment(line[0]))
    return Issue(Code.LOOSE_CUT, None, line[0], tuple(line), text)


def map_ids(spaces: Iterable[str]) -> tuple[str, ...]:
    return tuple(f"map.{space}" for space in spaces)
