"""From the sheets of a match to its record: the reading, and what to ask."""

from __future__ import annotations

import math
from collections.abc import Hashable, Mapping

from scorer._games.contract import Game
from scorer._games.pair import OTHER, PLAYERS
from scorer._infer import evidence as weigh
from scorer._infer import habits, owners, questions
from scorer._infer.doubt import doubt
from scorer._infer.evidence import Evidence
from scorer._infer.handwriting import Handwriting
from scorer._infer.questions import Inference
from scorer._infer.search import MARGIN, MOST_MENDED, Search
from scorer._infer.weights import wary_of_crosses, weighed
from scorer._model.field import Kind
from scorer._model.match import Record, Settles, updated
from scorer._model.words import language
from scorer._papers.sheets import Sheets
from scorer._recognise.networks import Candidates

_MOST_FROM_AN_ANSWER = 8.0  # an answer about one mark settles its set, unless much else speaks against it
_SURE = 0.99  # the confidence of a blank is stored only below this


Unaided = dict[Hashable, Record]  # readings without answers, which a caller may keep from one answer to the next


def read(sheets: Sheets, fixed: Mapping[str, str], kept: Unaided) -> Record:
    """`fixed` holds what people have said. It is evidence for the other fields too, and never a patch."""
    shown = tuple((role, *(tuple(moment.ids) for moment in moments)) for role, moments in sheets.moments.items())
    key = shown, repr(sheets.game.setup), sheets.doubt, tuple(sheets.remarks), language.get()
    unaided = kept[key] = kept.get(key) or _read(sheets, {})
    if not fixed:
        return unaided
    aided = _read(sheets, fixed)
    return updated(
        aided,
        corrections={field: unaided.fields.get(field, "") for field in fixed},
        doubt=unaided.doubt and aided.doubt,  # corrections can lift a doubt; what people vouch for raises none
    )


def _read(sheets: Sheets, fixed: Mapping[str, str]) -> Record:
    candidates = by_writer(sheets)
    evidence, ways = pencil_evidence(candidates, sheets.game), _ways_to_own(candidates)
    likeliest = evidence.joined(ways[0].evidence)
    assumed = habits.weigh(sheets, likeliest, fixed)
    inference, swaps = _with_owners(sheets, assumed.applied(evidence), ways, fixed)
    inference, settles = habits.with_rivals(inference, assumed.rivals, sheets)
    return updated(
        sheets.game.record(inference.fields, sheets.coverage),
        unsure=inference.unsure,
        settles=swaps | settles,
        confidence={f: round(c, 3) for f, c in inference.confidence.items() if f in inference.fields or c < _SURE},
        doubt=sheets.doubt or doubt(sheets, inference, assumed.costs.keys() | fixed.keys(), likeliest.unseen),
        remarks=[*sheets.remarks, *assumed.remarks],
    )


def _ways_to_own(writers: Mapping[tuple[str, str], Candidates]) -> list[owners.Assignment]:
    """The likely ways to give the initials to the players. Sheets without any have one way, which says nothing."""
    marks = [candidates for (_, kind), candidates in writers.items() if kind == Kind.OWNER]
    if not marks:
        return [owners.Assignment(Evidence({}, set()), 0.0)]
    samples = {sheet: candidates for (sheet, kind), candidates in writers.items() if kind == Kind.INITIALS}
    return owners.assignments(weighed(weigh.join_candidates(marks), Kind.OWNER), samples)


def by_writer(sheets: Sheets) -> dict[tuple[str, str], Candidates]:
    """By sheet and kind. A player's two grids without marks count as one sheet."""
    parts: dict[tuple[str, str], list[Candidates]] = {}
    for view in sheets.views.values():
        for kind, candidates in wary_of_crosses(view).items():
            parts.setdefault((sheets.game.fields[candidates.ids[0]].sheet, kind), []).append(candidates)
    return {key: weigh.join_candidates(group) for key, group in parts.items()}


def pencil_evidence(writers: Mapping[tuple[str, str], Candidates], game: Game) -> Evidence:
    """For the fields that are read one by one, before the rules have a say."""
    evidence = Evidence({}, set())
    for (_, kind), candidates in writers.items():
        if kind not in (Kind.OWNER, Kind.INITIALS):
            candidates = weighed(candidates, kind)
            own = weigh.from_candidates(candidates, game.fields)
            evidence = evidence.joined(
                own._replace(handwritings=(Handwriting(candidates),)) if kind == Kind.DIGIT else own
            )
    return evidence


def _with_owners(
    sheets: Sheets, evidence: Evidence, ways: list[owners.Assignment], fixed: Mapping[str, str]
) -> tuple[Inference, Settles]:
    """The samples, the answers and the rules choose between the ways. Failing that, one space of a kind is asked."""

    def prior(way: owners.Assignment) -> float:
        answered = (costs.get(fixed[f], math.inf) for f, costs in way.evidence.costs.items() if f in fixed)
        return way.cost + sum(min(_MOST_FROM_AN_ANSWER, cost) for cost in answered)

    results: list[tuple[float, Inference]] = []
    for way in sorted(ways, key=prior):
        room = min((cost for cost, _ in results), default=math.inf) + MARGIN - prior(way)
        if room > 0:
            search = Search(sheets.game, sheets.coverage, evidence.joined(way.evidence), fixed)
            if search.best.total < room + MOST_MENDED:
                inference = questions.inference(search.run())
                results.append((prior(way) + inference.cost, inference))
    (least, best), *others = sorted(results, key=lambda result: result[0])
    rivals = [other for cost, other in others if cost < least + MARGIN and other.stake != best.stake]
    kinds: dict[tuple[bool, ...], list[str]] = {}  # spaces that the same rivals give to the other player
    for field in (f for f in ways[0].evidence.costs if best.fields.get(f) in PLAYERS and f not in fixed):
        if any(swapped := tuple(rival.fields.get(field) == OTHER[best.fields[field]] for rival in rivals)):
            kinds.setdefault(swapped, []).append(field)
    swaps: Settles = {
        clearest: {OTHER[best.fields[clearest]]: {field: OTHER[best.fields[field]] for field in rest}}
        for fields in kinds.values()
        for clearest, *rest in [sorted(fields, key=lambda f: -best.confidence[f])]
    }
    asked = {field: [best.fields[field], *answers] for field, answers in swaps.items()}
    return best._replace(unsure=best.unsure | asked), swaps
