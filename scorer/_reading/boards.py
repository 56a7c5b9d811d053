"""Decides which board each grid without marks is."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations

from scorer._errors import UsageError
from scorer._games.base import counted
from scorer._vision.views import GridView


def name_grids(
    pages: Sequence[Sequence[GridView]], free: Sequence[str], asked: Sequence[str] | None, more_to_come: bool
) -> tuple[list[str], str]:
    """The board of each grid, out of the `free` ones, and the reason for the choice."""
    grids = [grid for page in pages for grid in page]
    sources = ", ".join(dict.fromkeys(grid.view.source for grid in grids))
    found = f"{counted(len(grids), 'grid')} without marks found, in {sources}"
    if len(grids) > len(free):
        raise UsageError(
            f"{found}, and the match has room for {len(free)}. Leave some out, and name the rest with --boards."
        )
    if asked is not None:
        if len(asked) != len(grids):
            raise UsageError(f"{found}, and --boards names {len(asked)}. Name one board for each grid.")
        if taken := [board for board in asked if board not in free]:
            raise UsageError(f"--boards names {taken[0]}, which a marked sheet already shows. Name another board.")
        return list(asked), "by --boards"
    usual = _by_order(pages, free)
    ways = _ways(grids, free) or _ways(
        [grid._replace(player=None) for grid in grids], free
    )  # both may use one player's page
    if len(grids) == 3 and not more_to_come and not (ways and all(grid.game for grid in grids)):
        raise UsageError(
            f"{found}. Say which board each is, by photo, then top to bottom, then left to right: "
            f"--boards {','.join(free[: len(grids)])}"
        )
    if not ways or not any(grid.game or grid.player for grid in grids):
        return usual, "by their order"

    def changes(way: tuple[str, ...]) -> float:
        return sum(1.1 * (new[0] != old[0]) + (new[-1] != old[-1]) for new, old in zip(way, usual))

    return list(min(ways, key=changes)), "by their headings and order"


def _ways(grids: Sequence[GridView], free: Sequence[str]) -> list[tuple[str, ...]]:
    return [way for way in permutations(free, len(grids)) if all(map(_fits, grids, way))]


def _fits(grid: GridView, board: str) -> bool:
    return grid.player in (None, board[0]) and grid.game in (None, board[-1])


def _by_order(pages: Sequence[Sequence[GridView]], free: Sequence[str]) -> list[str]:
    sizes = [len(page) for page in pages]
    if sizes in ([1, 1], [1, 2]) and len(free) == 4:  # the second page is the second player's
        return [free[0], *free[2 : 2 + sizes[1]]]
    return list(free[: sum(sizes)])
