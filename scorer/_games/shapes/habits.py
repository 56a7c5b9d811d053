"""What else the marks for the choices may mean, and when a record sheet is no believable game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from math import exp, log1p
from statistics import fmean

from scorer._games.contract import Issue
from scorer._games.habit import Habit, Pencil, Suggester, cost_of, shaded_for_crossed
from scorer._games.pair import PLAYERS
from scorer._games.shapes.rules import Code
from scorer._model.field import FieldId, Reading
from scorer._model.words import tr, who

_CHOICES = [
    (f"r{number}.{one}", f"r{number}.{other}")
    for number in (1, 2)
    for one, other in (("divider.A", "divider.B"), ("took.pile1", "took.pile2"))
]
# Costs: of each habit, and of each choice on the sheet that is marked the usual way in spite of it.
_SHADED, _CROSSED_AMONG_SHADED = 2.0, 1.8
_TICK_AND_CROSS, _SINGLE_AMONG_DOUBLED = 1.5, 0.3
_RINGED = -5.0  # the ring itself speaks for it
_MISSED_RING = 5.0  # less than a foul, so that a choice without any ring is asked about
_MOST_UNLIKE = 0.15  # on average; marks that are less like ticks and crosses are others, and either may mean yes
_MOST_FOULS = 2  # slips, not counting the empty pile that a bad split can bring with it


def _marked(pencil: Pencil, value: str) -> list[list[FieldId]]:
    """For each choice, its boxes that are read so."""
    return [[box for box in pair if pencil.value(box) == value] for pair in _CHOICES]


def _shaded(pencil: Pencil) -> Iterator[Habit]:
    """Beside a crossed box, a shaded one is a withdrawn mark whatever the habit."""
    crossed = _marked(pencil, "x")
    boxes = [box for shaded, chosen in zip(_marked(pencil, "spent"), crossed) if not chosen for box in shaded]
    if boxes:
        yield Habit(
            tr("The players seem to choose by shading a box, so shaded boxes were read as ticked."),
            _SHADED + _CROSSED_AMONG_SHADED * sum(map(bool, crossed)),
            {box: shaded_for_crossed(pencil, box) for box in boxes},
        )


def _ringed(pencil: Pencil) -> Iterator[Habit]:
    open_choices = [pair for pair, crossed in zip(_CHOICES, _marked(pencil, "x")) if not crossed]
    odds = {box: pencil.odds_of_ring(box) for pair in open_choices for box in pair}
    bare = [pair for pair in open_choices if max(odds[box] for box in pair) < 0]
    if len(bare) < len(open_choices) and len(bare) <= _MOST_FOULS:
        odds |= {box: max(odds[box], -_MISSED_RING) for pair in bare for box in pair}
        costs = {box: {"x": max(0.0, -ring), "": max(0.0, ring)} for box, ring in odds.items()}
        yield Habit(tr("The players seem to choose by ringing a label, so its box was read as ticked."), _RINGED, costs)


def _unlike_tick_or_cross(pencil: Pencil, box: FieldId) -> float:
    return cost_of(pencil, box, "x") + log1p(exp(-max(pencil.odds_of_tick(box), pencil.odds_of_cross(box))))


def _tick_and_cross(pencil: Pencil) -> Iterator[Habit]:
    """Two crosses say nothing, so the habit is only as likely as a tick beside a cross is."""
    crossed = _marked(pencil, "x")
    if not (doubled := [pair for pair in crossed if len(pair) > 1]):
        return
    full = [pair for pair in _CHOICES if all(map(pencil.value, pair))]
    unlike = fmean(_unlike_tick_or_cross(pencil, box) for pair in doubled for box in pair)
    if len(full) > _MOST_FOULS and unlike > _MOST_UNLIKE:
        return
    costs = {
        box: {
            "x": max(0.0, -pencil.odds_of_tick(box)),
            "": max(0.0, -pencil.odds_of_cross(box), pencil.odds_of_tick(box)),
        }
        for pair in doubled
        for box in pair
    }
    misfit = fmean(min(costs[a]["x"] + costs[b][""], costs[a][""] + costs[b]["x"]) for a, b in doubled)
    yield Habit(
        tr("The players seem to put a tick for yes and a cross for no, so those crosses were read as blank."),
        _TICK_AND_CROSS + misfit + _SINGLE_AMONG_DOUBLED * sum(len(boxes) == 1 for boxes in crossed),
        costs,
    )


SUGGESTERS: Sequence[Suggester] = (_shaded, _ringed, _tick_and_cross)


def doubt(reading: Reading, fouls: Sequence[Issue]) -> str | None:
    codes = Counter(foul.code for foul in fouls)
    for player in PLAYERS:
        own = any(f"{player}.{shape}" in reading for shape in ("circle", "triangle", "square"))
        if not own and any(".pile" in field and ".took" not in field for field in reading):
            return tr("None of {player}'s points show. The photo may have lost the pencil.", player=who(player))
    unclear = [[reading.get(box) for box in pair].count("x") != 1 for pair in _CHOICES]
    crowded = sum(all(box in reading for box in pair) for pair in _CHOICES) > _MOST_FOULS
    if (codes[Code.NO_CHOICE] > 1 and sum(unclear) > _MOST_FOULS) or (codes[Code.NO_CHOICE] and crowded):
        return tr("The sheet hardly shows who divided and who took what. The choices may be marked in an unknown way.")
    if len(fouls) - min(codes[Code.EMPTY_PILE], codes[Code.BAD_SPLIT]) > _MOST_FOULS:
        return tr("Many of the numbers do not add up. The players may have their own way to write them.")
    return None
