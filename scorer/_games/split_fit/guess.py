"""The legal board that the pencil fits best. It gives the reading a start where single changes find no way."""

from collections.abc import Callable, Sequence
from functools import cache

from scorer._games.split_fit.board import FIRST_PASS_SURPRISE
from scorer._games.split_fit.offers import ROUNDS, Offers
from scorer._games.split_fit.pieces import FAMILIES, SIZE, placements

_WIDTH = 10  # boards kept after each round, and places tried for each piece


@cache
def _places(families: str) -> list[tuple[int, ...]]:
    return [tuple(r * SIZE + c for r, c in cells) for family in families for cells in placements(family)]


def best_fit(ids: Sequence[str], cost: Callable[[str, str], float], offers: Offers | None) -> dict[str, str]:
    """A value for each cell, of which `ids` lists the fields row by row."""
    empty = [min(cost(field, ""), cost(field, "#")) for field in ids]
    beam: list[tuple[float, dict[int, str]]] = [(0.0, {})]
    extras = [[cost(f, str(number)) - blank for f, blank in zip(ids, empty)] for number in range(1, ROUNDS + 1)]
    for number, extra in enumerate(extras, 1):
        later = [min(column) for column in zip([0.0] * len(ids), *extras[number:])]  # what later rounds could gain
        places = _places(offers[number - 1].families if offers else "".join(FAMILIES))
        fits = sorted((extra[a] + extra[b] + extra[c] + extra[d], (a, b, c, d)) for a, b, c, d in places)[:_WIDTH]
        gain = 2 * FIRST_PASS_SURPRISE * (number == 1)  # twice, so that a near rival is proposed too
        beam += [
            (total + more - gain, board | dict.fromkeys(cells, str(number)))
            for total, board in beam
            for more, cells in fits
            if more < gain and board.keys().isdisjoint(cells)
        ]
        beam = sorted(beam, key=lambda entry: entry[0] - sum(map(later.__getitem__, entry[1])))[:_WIDTH]
    return {
        field: beam[0][1].get(i) or min("", "#", key=lambda value: cost(field, value)) for i, field in enumerate(ids)
    }
