"""What else the marks for the choices may mean, and when a record sheet is no believable game."""

from __future__ import annotations

from collections.abc import Iterator

from scorer._games.findings import Common
from scorer._games.habit import Habit, Pencil, Sign, shading_as_a_cross
from scorer._games.shapes.rules import Code
from scorer._model.words import tr, tr_later

_CHOICES = [
    (f"r{number}.{one}", f"r{number}.{other}")
    for number in (1, 2)
    for one, other in (("divider.A", "divider.B"), ("took.pile1", "took.pile2"))
]
# Costs.
_RINGED = -5.0  # the ring itself speaks for the habit
_MISSED_RING = 5.0  # less than a foul, so that a choice without any ring is asked about
_MOST_FOULS = 2
_OWN_NUMBERS = tr_later("Many of the numbers do not add up. The players may have their own way to write them.")

CUSTOMS = (
    shading_as_a_cross(tr_later("The players seem to choose by shading a box, so shaded boxes were read as ticked.")),
)
SIGNS = (
    Sign(
        [Code.BAD_VALUES],
        _MOST_FOULS,
        tr_later("None of {player}'s points show. The photo may have lost the pencil."),
        by_size=True,
    ),
    Sign(
        [Code.NO_CHOICE],
        _MOST_FOULS,
        tr_later("The sheet hardly shows who divided and who took what. The choices may be marked in an unknown way."),
        by_size=True,
    ),
    Sign([Common.UNFINISHED], 3, _OWN_NUMBERS, by_size=True),  # a pile is taken in both rounds, and none has a card
    Sign(  # an empty pile is left out, since a bad split can bring one with it
        [Code.BAD_VALUES, Code.BAD_SPLIT, Code.NO_SWAP, Code.NO_CHOICE],
        _MOST_FOULS,
        _OWN_NUMBERS,
    ),
)


def ringed_labels(pencil: Pencil) -> Iterator[Habit]:
    open_choices = [pair for pair in _CHOICES if not any(map(pencil.value, pair))]
    odds = {box: pencil.odds_of_ring(box) for pair in open_choices for box in pair}
    bare = [pair for pair in open_choices if max(odds[box] for box in pair) < 0]
    if len(bare) < len(open_choices) and len(bare) <= _MOST_FOULS:
        odds |= {box: max(odds[box], -_MISSED_RING) for pair in bare for box in pair}
        costs = {box: {"x": max(0.0, -ring), "": max(0.0, ring)} for box, ring in odds.items()}
        yield Habit(tr("The players seem to choose by ringing a label, so its box was read as ticked."), _RINGED, costs)
