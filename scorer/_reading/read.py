"""From the sheets of a match to its record: the reading, and what to ask."""

from __future__ import annotations

import math
from collections.abc import Mapping

from scorer._games.base import OTHER, PLAYERS, Game
from scorer._reading import evidence as weigh
from scorer._reading import owners, questions
from scorer._reading.collect import Sheets
from scorer._reading.evidence import Evidence
from scorer._reading.habits import Habits
from scorer._reading.questions import Outcome
from scorer._reading.search import MARGIN, Search
from scorer._reading.weights import wary_of_crosses, weighed
from scorer._record import Record
from scorer._vision.networks import Sights

_MOST_FROM_AN_ANSWER = 8.0  # an answer about one mark settles its set, unless much else speaks against it
_MOST_MENDED = 10.0  # a way that starts this much worse than another is not worth searching


def read(sheets: Sheets, fixed: Mapping[str, str]) -> Record:
    """`fixed` holds what people have said. It is evidence for the other fields too."""
    sights = by_writer(sheets)
    evidence = pencil_evidence(sights, sheets.game)
    marks = [s for (_, kind), s in sights.items() if kind == "owner"]
    linked: dict[str, list[str]] = {}
    if marks:
        samples = {sheet: s for (sheet, kind), s in sights.items() if kind == "initials"}
        outcome, linked = _with_owners(
            sheets, evidence, owners.assignments(weighed(weigh.join_sights(marks), "owner"), samples), fixed
        )
    else:
        outcome = questions.outcome(Search(sheets.game, sheets.seen, evidence, fixed).run())
    return Record(
        sheets.entry,
        sheets.game,
        sheets.seen,
        outcome.fields,
        outcome.unsure,
        linked,
        {f: round(c, 3) for f, c in outcome.confidence.items() if f in outcome.fields or c < 0.99},
        remarks=tuple(sheets.remarks),
    )


def by_writer(sheets: Sheets) -> dict[tuple[str, str], Sights]:
    """By sheet and kind. A player's two grids without marks count as one sheet."""
    parts: dict[tuple[str, str], list[Sights]] = {}
    for view in sheets.views.values():
        for kind, sights in wary_of_crosses(view).items():
            parts.setdefault((sheets.game.fields[sights.ids[0]].sheet, kind), []).append(sights)
    return {key: weigh.join_sights(group) for key, group in parts.items()}


def pencil_evidence(writers: Mapping[tuple[str, str], Sights], game: Game) -> Evidence:
    """For the fields that are read one by one, before the rules have a say."""
    evidence = Evidence({}, set())
    for (_, kind), sights in writers.items():
        if kind not in ("owner", "initials"):
            sights = weighed(sights, kind)
            own = weigh.from_sights(sights, game.fields)
            evidence = evidence.joined(own._replace(habits=(Habits(sights),)) if kind == "digit" else own)
    return evidence


def _with_owners(
    sheets: Sheets, evidence: Evidence, ways: list[owners.Assignment], fixed: Mapping[str, str]
) -> tuple[Outcome, dict[str, list[str]]]:
    """The samples, the answers and the rules choose between the ways. Failing that, one space of a kind is asked."""

    def prior(way: owners.Assignment) -> float:
        answered = (costs.get(fixed[f], math.inf) for f, costs in way.evidence.costs.items() if f in fixed)
        return way.cost + sum(min(_MOST_FROM_AN_ANSWER, cost) for cost in answered)

    results: list[tuple[float, Outcome]] = []
    for way in sorted(ways, key=prior):
        room = min((cost for cost, _ in results), default=math.inf) + MARGIN - prior(way)
        if room > 0:
            search = Search(sheets.game, sheets.seen, evidence.joined(way.evidence), fixed)
            if search.best.total < room + _MOST_MENDED:
                outcome = questions.outcome(search.run())
                results.append((prior(way) + outcome.cost, outcome))
    (least, best), *others = sorted(results, key=lambda result: result[0])
    rivals = [other for cost, other in others if cost < least + MARGIN and other.stake != best.stake]
    kinds: dict[tuple[bool, ...], list[str]] = {}  # spaces that the same rivals give to the other player
    for field in (f for f in ways[0].evidence.costs if best.fields.get(f) in PLAYERS and f not in fixed):
        if any(swaps := tuple(rival.fields.get(field) == OTHER[best.fields[field]] for rival in rivals)):
            kinds.setdefault(swaps, []).append(field)
    linked = {
        clearest: rest
        for fields in kinds.values()
        for clearest, *rest in [sorted(fields, key=lambda f: -best.confidence[f])]
    }
    asked = {field: [best.fields[field], OTHER[best.fields[field]]] for field in linked}
    return best._replace(unsure=best.unsure | asked), linked
