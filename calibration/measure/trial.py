"""Scores one match whose truth is known, and answers its questions truly."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from scorer import _pipeline
from scorer._games.registry import game_of
from scorer._io import decode
from scorer._io.sources import Source
from scorer._judge.verdict import judge
from scorer._locate.located import GridLabel
from scorer._model.errors import ScorerError
from scorer._model.match import Match, Record, coverage_of
from scorer._model.said import Answer, Said
from scorer._recognise.views import Scan

TOOLS = _pipeline.Tools(decode.photos)
_MOST_ROUNDS = 4  # of questions that answers bring up


class Trial(NamedTuple):
    result: str  # hands-free, asked, doubted, wrong or refused
    questions: int = 0
    fields: tuple[tuple[float, bool], ...] = ()  # for each written field, the confidence and whether it is right
    detail: str = ""


def _stake(match: Match) -> object:
    fouls = sorted((f.code, str(f.player)) for f in match.verdict.findings if f.severity == "foul")
    return match.verdict.totals, match.verdict.winner, fouls


def said_of(truth: Record, scans: Sequence[Scan] = ()) -> Said:
    """What the players would give: their edition, and the offers for bare grids if they know them."""
    game = game_of(truth)
    bare = any(isinstance(view.label, GridLabel) for scan in scans for view in scan.views)
    needed = game.option and game.setup and (bare or not game.option.overrides)
    return Said(setups={game.option.name: game.option.dump(game.setup)} if game.option and needed else {})


def scan(sources: Sequence[Source], truth: Record) -> list[Scan]:
    return list(_pipeline.scan_all(sources, said_of(truth), TOOLS))


def _answered(
    scans: Sequence[Scan], match: Match, truth: Record, said: Said, kept: _pipeline.Kept
) -> tuple[Match, int]:
    """The ruling once all is answered, and how many questions that took."""
    answers: list[Answer] = []
    for _ in range(_MOST_ROUNDS):
        if match.unsure:
            answers += [Answer(field=field, value=truth.fields.get(field, "")) for field in match.unsure]
            match = _pipeline.rule(scans, said.but(answers=list(answers)), kept=kept).ruling.match
    return match, len(answers)


def run(scans: Sequence[Scan], truth: Record, said: Said | None = None) -> Trial:
    """The questions are answered twice: with the photos, and in the match file alone. Both must come out right."""
    said, right, kept = said or said_of(truth, scans), _stake(judge(truth).match), _pipeline.Kept({})
    try:
        match = _pipeline.rule(scans, said, kept=kept).ruling.match
    except ScorerError as error:
        return Trial("refused", detail=str(error))
    if coverage_of(match) != coverage_of(truth):
        return Trial("refused", detail=f"only {coverage_of(match)} was seen")
    saved = _pipeline.scan(Source("match.json", match.to_json().encode()), said, TOOLS)
    (last, questions), (filed, _) = (
        _answered(scans, match, truth, said, kept),
        _answered([saved], match, truth, Said(), kept),
    )
    ruled = [one for one in (last, filed) if one.verdict.status != "check"]
    misread = [f for f in game_of(truth).fields if truth.fields.get(f) != match.fields.get(f)]
    if any(_stake(one) != right for one in ruled):
        result = "wrong"
    else:
        result = "doubted" if last.verdict.status == "check" else "asked" if questions else "hands-free"
    return Trial(
        result,
        questions,
        tuple((sure, field not in misread) for field, sure in match.confidence.items()),
        " ".join(f"{f}={truth.fields.get(f, '')}>{match.fields.get(f, '')}" for f in misread),
    )
