"""Scores one match whose truth is known, and answers its questions truly."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from scorer import _pipeline
from scorer._games.registry import game_of
from scorer._infer.read import by_writer, pencil_evidence
from scorer._io import decode
from scorer._io.sources import Source
from scorer._judge.verdict import judge
from scorer._locate.located import GridLabel
from scorer._model.errors import ScorerError
from scorer._model.match import Match, Record, coverage_of
from scorer._model.said import Answer, Said
from scorer._papers.sheets import Sheets, collect
from scorer._recognise.views import Scan

TOOLS = _pipeline.Tools(decode.photos)
_HIDDEN = 0.4  # chance


class Trial(NamedTuple):
    result: str  # hands-free, asked, doubted, wrong or refused
    questions: int = 0
    fouls: int = 0  # true ones
    fouls_caught: int = 0  # reported, or among the questions
    fields: tuple[tuple[float, bool], ...] = ()  # for each written field, the confidence and whether it is right
    digits: tuple[int, int, int, int] = (0, 0, 0, 0)  # written; right unaided; with adaptation; with the rules too
    detail: str = ""
    only_hidden: bool = False  # every question is about a field that the reader could not see


def fouls_of(match: Match) -> set[tuple[str, str | None, str]]:
    return {(f.code, f.player, f.key) for f in match.verdict.findings if f.severity == "foul"}


def _stake(match: Match) -> object:
    return (
        match.verdict.totals,
        match.verdict.winner,
        sorted((code, str(player)) for code, player, _ in fouls_of(match)),
    )


def said_of(truth: Record, scans: Sequence[Scan] = ()) -> Said:
    """What the players would give: their edition, and the offers for bare grids if they know them."""
    game = game_of(truth)
    bare = any(isinstance(view.label, GridLabel) for scan in scans for view in scan.views)
    needed = game.option and game.setup and (bare or not game.option.overrides)
    return Said(setups={game.option.name: game.option.dump(game.setup)} if game.option and needed else {})


def scan(sources: Sequence[Source], truth: Record) -> list[Scan]:
    return list(_pipeline.scan_all(sources, said_of(truth), TOOLS))


def run(scans: Sequence[Scan], truth: Record, said: Said | None = None) -> Trial:
    """The answers go into the match file, without the photos: all questions must have been listed at once."""
    said, true_match = said or said_of(truth, scans), judge(truth).match
    try:
        match = _pipeline.rule(scans, said).ruling.match
    except ScorerError as error:
        return Trial("refused", detail=str(error))
    if coverage_of(match) != coverage_of(truth):
        return Trial("refused", detail=f"only {coverage_of(match)} was seen")
    saved = _pipeline.scan(Source("match.json", match.to_json().encode()), said, TOOLS)
    answers = Said(answers=[Answer(field=field, value=truth.fields.get(field, "")) for field in match.unsure])
    answered = _pipeline.rule([saved], answers).ruling.match
    right = _stake(answered) == _stake(true_match)
    caught = {foul[:2] for foul in fouls_of(match) | fouls_of(answered)}
    misread = [f for f in game_of(truth).fields if truth.fields.get(f) != match.fields.get(f)]
    sheets = collect(scans, said)
    kinds = (candidates for view in sheets.views.values() for candidates in view.candidates.values())
    hidden = {candidates.ids[row] for candidates in kinds for row in np.flatnonzero(candidates.hidden > _HIDDEN)}
    return Trial(
        "doubted" if answered.doubt else "wrong" if not right else "asked" if match.unsure else "hands-free",
        len(match.unsure),
        len(fouls_of(true_match)),
        sum(foul[:2] in caught for foul in fouls_of(true_match)),
        tuple((sure, field not in misread) for field, sure in match.confidence.items()),
        _digit_counts(sheets, match, truth),
        " ".join(f"{f}={truth.fields.get(f, '')}>{match.fields.get(f, '')}" for f in misread),
        bool(match.unsure) and match.unsure.keys() <= hidden,
    )


def adapted_reading(sheets: Sheets) -> dict[str, str]:
    """Each field by itself and the writer's other digits, without the rules."""
    evidence = pencil_evidence(by_writer(sheets), sheets.game)

    def cost(field: str, value: str) -> float:
        return evidence.costs[field][value] + sum(
            handwriting.correction([(field, value)]) for handwriting in evidence.handwritings
        )

    return {field: min(values, key=partial(cost, field)) for field, values in evidence.costs.items()}


def _digit_counts(sheets: Sheets, record: Record, truth: Record) -> tuple[int, int, int, int]:
    written = {f: v for f, v in truth.fields.items() if sheets.game.fields[f].kind == "digit" and v.isdigit()}
    candidates = [view.candidates["digit"] for view in sheets.views.values() if "digit" in view.candidates]
    unaided = {field: s.classes[best] for s in candidates for field, best in zip(s.ids, np.argmax(s.chances, axis=1))}
    adapted = adapted_reading(sheets)
    counts = (sum(reading.get(f) == v for f, v in written.items()) for reading in (unaided, adapted, record.fields))
    return len(written), next(counts), next(counts), next(counts)
