"""Scores one match whose truth is known, and answers its questions truly."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from scorer import _amend, _pipeline
from scorer._errors import ScorerError
from scorer._games.setup import Setup
from scorer._inputs import Source
from scorer._judge import judge
from scorer._reading.collect import Collection, Sheets
from scorer._reading.read import by_writer, pencil_evidence, read
from scorer._record import Record
from scorer._vision.look import Looked, look


class Trial(NamedTuple):
    result: str  # hands-free, asked, wrong or refused
    questions: int = 0
    fouls: int = 0  # true ones
    fouls_caught: int = 0  # reported, or among the questions
    fields: tuple[tuple[float, bool], ...] = ()  # for each written field, the confidence and whether it is right
    digits: tuple[int, int, int, int] = (0, 0, 0, 0)  # written; right unaided; with adaptation; with the rules too
    detail: str = ""


def fouls_of(record: Record) -> set[tuple[str, str | None, str]]:
    return {issue[:3] for issue in judge(record).issues if issue.code in record.game.rules}


def _stake(record: Record) -> object:
    verdict = judge(record).verdict
    return verdict.totals, verdict.winner, sorted((code, str(player)) for code, player, _ in fouls_of(record))


def look_at(sources: Sequence[Source], truth: Record) -> list[Looked]:
    return [look(source, Setup(edition=truth.game.setup.edition), True) for source in sources]


def run(looked: Sequence[Looked], truth: Record) -> Trial:
    """The answers go into the match file, without the photos: all questions must have been listed at once."""
    try:
        collection = Collection()
        for file in looked:
            collection = _pipeline.add_file(collection, file)
        options = _pipeline.Options(Setup(edition=truth.game.setup.edition))
        sheets = _pipeline.assemble(collection, options, [p for file in looked for p in file.problems])
    except ScorerError as error:
        return Trial("refused", detail=str(error))
    if sheets.seen != truth.seen:
        return Trial("refused", detail=f"only {sheets.seen} was seen")
    if sheets.game.setup.offers is None:  # the players would give them, if they know them
        sheets = sheets._replace(game=truth.game)
    record = read(sheets, {})
    answered = _amend.with_fixes(record, {field: truth.fields.get(field, "") for field in record.unsure})
    right = _stake(answered) == _stake(truth)
    true_fouls = fouls_of(truth)
    caught = {foul[:2] for foul in fouls_of(record) | fouls_of(answered)}
    misread = [f for f in truth.game.fields if truth.fields.get(f) != record.fields.get(f)]
    return Trial(
        "wrong" if not right else "asked" if record.unsure else "hands-free",
        len(record.unsure),
        len(true_fouls),
        sum(foul[:2] in caught for foul in true_fouls),
        tuple((sure, field not in misread) for field, sure in record.confidence.items()),
        _digit_counts(sheets, record, truth),
        " ".join(f"{f}={truth.fields.get(f, '')}>{record.fields.get(f, '')}" for f in misread),
    )


def adapted_reading(sheets: Sheets) -> dict[str, str]:
    """Each field by itself and the writer's other digits, without the rules."""
    evidence = pencil_evidence(by_writer(sheets), sheets.game)

    def cost(field: str, value: str) -> float:
        return evidence.costs[field][value] + sum(habit.correction([(field, value)]) for habit in evidence.habits)

    return {field: min(values, key=partial(cost, field)) for field, values in evidence.costs.items()}


def _digit_counts(sheets: Sheets, record: Record, truth: Record) -> tuple[int, int, int, int]:
    written = {f: v for f, v in truth.fields.items() if truth.game.fields[f].kind == "digit" and v.isdigit()}
    sights = [view.sights["digit"] for view in sheets.views.values() if "digit" in view.sights]
    unaided = {field: s.classes[best] for s in sights for field, best in zip(s.ids, np.argmax(s.chances, axis=1))}
    adapted = adapted_reading(sheets)
    counts = (sum(reading.get(f) == v for f, v in written.items()) for reading in (unaided, adapted, record.fields))
    return len(written), next(counts), next(counts), next(counts)
