"""Finds the fiducials in a photo, and gathers them into sheets."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, filterfalse, product, starmap
from typing import NamedTuple

import cv2
import numpy as np

from scorer._games.contract import Game
from scorer._games.registry import DESCRIBED, PRINTED
from scorer._locate.images import project, shrink
from scorer._locate.printed.aruco import Detector, Hit
from scorer._model import codes
from scorer._model.codes import Identity
from scorer._model.page import FIDUCIAL_MM, Point
from scorer._model.photo import Array

_SEARCH_SIDES = (1400, 2100, 4200)  # pixels, of the copies that are searched in turn; most photos need only the first
_WRONG_BITS = 3  # that are corrected: any two words differ in 7 or more
_COMFORTABLE_SIDE = 26  # pixels; with smaller fiducials, a whole sheet may have been missed
_MOST_HITS = 24  # of one identity
_MOST_SHIFT_MM, _MOST_STRAIN_MM = 9.0, 2.3  # how far curl may move a fiducial, and bend it
_MOST_LIFT_MM = 45.0  # from where the other fiducials of a sheet put a fiducial
_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
_ENOUGH = 4  # fiducials of a sheet, to stop searching; the first pass is quick to follow up, so it needs one more
_LATER_GAMES, _VERSIONS = (4, 5), 16  # the games and layout versions of later releases that are told from other squares
_DOWN_TO_ACROSS = 0.6  # the weight of height in the order of sheets, which goes mainly from left to right
_TIGHT_FIT = 0.5  # a whole sheet with less misfit than this ends the search


class FiducialSet(NamedTuple):
    game: type[Game]
    identity: Identity
    on_paper: Array  # fiducials × corners × (x, y)
    in_photo: Array

    @property
    def sheet(self) -> str:
        return self.game.sheets[self.identity.sheet]


class Fiducials(NamedTuple):
    sheets: list[FiducialSet]
    strays: list[Hit]  # fiducials that belong to no sheet found


def game_of(identity: Identity) -> type[Game] | None:
    """None when the fiducial is from a later release."""
    for game in PRINTED:
        if game.number == identity.game and identity.sheet < len(game.sheets):
            if game is DESCRIBED and not (identity.tagged and identity.version > 1):
                return None
            printed = 1 <= identity.version <= game.kit.version and (game.option or not identity.tagged)
            return game if printed else None
    return None


def _identities(later_games: Sequence[int], versions: int) -> Iterator[Identity]:
    games, sheets = [*(game.number for game in PRINTED), *later_games], max(len(game.sheets) for game in PRINTED)
    return starmap(Identity, product(games, range(sheets), (0, 1), (0, 1), range(1, versions + 1)))


@cache
def detector() -> Detector:
    known = filter(game_of, _identities((), max(game.kit.version for game in PRINTED)))
    return Detector(list(product(known, range(codes.MOST_FIDUCIALS))), _WRONG_BITS)


@cache
def _later_detector() -> Detector:
    """Any two fiducials of a sheet tell, so the first three positions are enough."""
    later = filterfalse(game_of, _identities(_LATER_GAMES, _VERSIONS - 1))
    return Detector(list(product(later, range(3))), wrong_bits=0)


def find_fiducials(photo: Array, glance: bool = False) -> Fiducials:
    """A glance ends at once when the first pass shows no fiducial at all."""
    hits: list[Hit] = []
    for longest in _SEARCH_SIDES:
        small, scale = shrink(photo, longest)
        for hit in _in_photo(detector().find(small), scale):
            hits = [old for old in hits if not _same(old, hit)] + [hit]
        found = _gather(hits)
        if glance and not hits:
            return found
        if scale == 1 or _is_all(found, scale, first=longest == _SEARCH_SIDES[0]):
            break
    if not found.sheets:
        small, scale = shrink(photo, _SEARCH_SIDES[0])
        found.strays.extend(_in_photo(_later_detector().find(small), scale))
    return found


def _in_photo(hits: list[Hit], scale: float) -> list[Hit]:
    return [hit._replace(corners=(hit.corners + 0.5) / scale - 0.5) for hit in hits]


def _same(one: Hit, other: Hit) -> bool:
    return one[:2] == other[:2] and abs(one.corners - other.corners).max() <= _side(other.corners)


def _is_all(found: Fiducials, scale: float, first: bool) -> bool:
    """Whether another pass is unlikely to add anything."""
    if not found.sheets or found.strays or min(len(sheet.in_photo) for sheet in found.sheets) < _ENOUGH + first:
        return False
    whole_match = len(found.sheets) == len(found.sheets[0].game.sheets)
    return whole_match or min(_side(sheet.in_photo[0]) for sheet in found.sheets) * scale >= _COMFORTABLE_SIDE


def _side(corners: Array) -> float:
    return float(np.linalg.norm(corners[0] - corners[2]) / np.sqrt(2))


def _gather(hits: list[Hit]) -> Fiducials:
    groups: dict[Identity, list[Hit]] = defaultdict(list)
    for hit in hits:
        groups[hit.identity].append(hit)
    found = Fiducials([], [])
    for identity, group in groups.items():
        game = game_of(identity)
        if game and len(group) > 1:
            places = game.kit.fiducials(game.sheets[identity.sheet], identity.version)
            group = [hit for hit in group if hit.position < len(places)][:_MOST_HITS]
            while chosen := _largest_sheet(group, places):
                chosen = _with_lifted(chosen, group, places)
                found.sheets.append(FiducialSet(game, identity, *_points(chosen, places)))
                group = [hit for hit in group if all(hit is not other for other in chosen)]
        found.strays.extend(group)
    found.sheets.sort(key=lambda sheet: float(sheet.in_photo.mean(axis=(0, 1)) @ [1, _DOWN_TO_ACROSS]))
    return found


def _points(hits: Sequence[Hit], places: Sequence[Point]) -> tuple[Array, Array]:
    return np.array([_SQUARE * FIDUCIAL_MM + places[hit.position] for hit in hits]), np.array(
        [hit.corners for hit in hits]
    )


def _with_lifted(chosen: list[Hit], hits: list[Hit], places: Sequence[Point]) -> list[Hit]:
    """Adds the fiducials on a lifted corner. They fit badly, but left over they would pass for a second sheet."""
    on_paper, in_photo = _points(chosen, places)
    matrix = cv2.findHomography(in_photo.reshape(-1, 2), on_paper.reshape(-1, 2))[0]
    by_position = {hit.position: hit for hit in chosen}
    for hit in hits:
        if abs(project(matrix, hit.corners) - _SQUARE * FIDUCIAL_MM - places[hit.position]).max() < _MOST_LIFT_MM:
            by_position.setdefault(hit.position, hit)
    return list(by_position.values())


def _misfit(hits: Sequence[Hit], places: Sequence[Point]) -> float:
    """At most 1 when these fiducials can lie on one sheet."""
    if len({hit.position for hit in hits}) < len(hits):
        return np.inf
    on_paper, in_photo = _points(hits, places)
    matrix = cv2.findHomography(in_photo.reshape(-1, 2), on_paper.reshape(-1, 2))[0]
    if matrix is None:
        return np.inf
    errors = project(matrix, in_photo) - on_paper
    shifts = errors.mean(axis=1, keepdims=True)
    return max(abs(shifts).max() / _MOST_SHIFT_MM, abs(errors - shifts).max() / _MOST_STRAIN_MM)


def _largest_sheet(hits: list[Hit], places: Sequence[Point]) -> list[Hit]:
    """Two players may have printed the same page, so equal fiducials need not be on one sheet."""
    if len(hits) > 1 and _misfit(hits, places) <= 1:
        return hits
    best: list[Hit] = []
    best_rank = (0, 0.0)
    for pair in combinations(hits, 2):
        if (misfit := _misfit(pair, places)) > 1:
            continue
        chosen = list(pair)
        while (step := min(((_misfit([*chosen, hit], places), i) for i, hit in enumerate(hits))))[0] <= 1:
            misfit = step[0]
            chosen.append(hits[step[1]])
        if (len(chosen), -misfit) > best_rank:
            best, best_rank = chosen, (len(chosen), -misfit)
        if len(best) == len(places) and misfit < _TIGHT_FIT:
            break
    return best
