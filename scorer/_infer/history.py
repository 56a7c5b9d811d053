"""Reads sheets that were photographed more than once: which photo is the later, and what it has lost.

An earlier moment is not read by itself. It is the last reading, changed where its pencil plainly differs.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cmp_to_key
from typing import NamedTuple

import numpy as np

from scorer._games.contract import Game
from scorer._games.findings import Issue
from scorer._games.written import is_play
from scorer._infer import evidence
from scorer._infer.questions import EVEN_CHANCE
from scorer._infer.read import Unaided, read
from scorer._model.field import Coverage, FieldId, Kind, Reading, with_changes
from scorer._model.match import Record, updated
from scorer._model.said import Said
from scorer._model.taken import seconds_between
from scorer._model.words import tr
from scorer._papers import legibility
from scorer._papers.answers import answers_about, standing
from scorer._papers.fingerprints import marks_of
from scorer._papers.moments import Moment, changes
from scorer._papers.sheets import Sheets, coverage_of
from scorer._recognise.classes import HIDDEN, OTHER_INITIALS
from scorer._recognise.views import View


class _State(NamedTuple):
    """The whole match, with one paper as it was at one moment."""

    moment: Moment
    fields: Reading
    unclear: list[FieldId]
    stages: Mapping[str, int] = {}  # how far this paper had got, and those in the same photos, by role


def read_over_time(sheets: Sheets, said: Said, unaided: Unaided) -> tuple[Sheets, Record]:
    """The sheets with each paper's last moment, and their record. Its `since` has the marks that must have lasted."""
    if any(len(moments) > 1 for moments in sheets.moments.values()):
        states = _states(sheets, read(sheets, {}, unaided), said)
        sheets = sheets.in_order({role: _in_order(own, role, sheets) for role, own in states.items()})
    fixes, contradicted = standing(said, sheets)
    record = _asking(read(sheets, fixes, unaided), contradicted.items())
    histories, remarks = {}, []
    for role, (*others, last) in _states(sheets, record, said).items():
        rivals = [other for other in others if not _is_later(last, other, role, sheets)]
        for rival in rivals:
            differing = _differing(rival.fields, last.fields, sheets.game) - fixes.keys() - set(rival.unclear)
            record = _asking(record, [(field, rival.fields.get(field, "")) for field in sorted(differing)])
        if earlier := [other for other in others if not any(other is rival for rival in rivals)]:
            histories[role] = earlier
        if others:
            remarks.append(_remark(last.moment, (rivals or others)[-1].moment, is_known=not rivals))
    asked = {sheets.game.fields[field].sheet for field in record.unsure}
    remarks += [legibility.remark(role, view) for role, view in sheets.views.items() if role in asked]
    record = updated(record, remarks=list(dict.fromkeys([*record.remarks, *filter(None, remarks)])))
    return sheets, _compared(record, histories, sheets, said, fixes) if histories else record


def _remark(later: Moment, earlier: Moment, is_known: bool) -> str:
    files = {"earlier": earlier.merged.source, "later": later.merged.source}
    if is_known:
        return tr("{later} shows a sheet later than {earlier} does, so it counts.", **files)
    return tr("{earlier} and {later} show one sheet with other marks, and nothing tells which is the later.", **files)


def _asking(record: Record, rivals: Iterable[tuple[FieldId, str]]) -> Record:
    unsure, confidence = dict(record.unsure), dict(record.confidence)
    for field, value in rivals:
        if value != record.fields.get(field, ""):
            unsure[field] = list(dict.fromkeys([record.fields.get(field, ""), value, *unsure.get(field, ())]))
            confidence[field] = min(EVEN_CHANCE, confidence.get(field, 1))
    return updated(record, unsure=unsure, confidence=confidence)


def _states(sheets: Sheets, record: Record, said: Said) -> dict[str, list[_State]]:
    game, by_photo = sheets.game, dict[str, dict[str, int]]()
    states = {
        role: [*(_state(moment, role, sheets, record, said) for moment in earlier), _State(last, record.fields, [])]
        for role, (*earlier, last) in sheets.moments.items()
    }
    for role, state in ((role, state) for role, own in states.items() if len(own) > 1 for state in own):
        coverage = coverage_of(game, [role])
        stage = game.stage(
            {field: value for field, value in state.fields.items() if coverage.shows(game.fields[field])}
        )
        for view in state.moment.views:
            by_photo.setdefault(view.fingerprint.photo, {})[role] = stage

    def staged(state: _State) -> _State:
        """A moment lasts for as long as the sheet is unchanged, so the furthest of its photos counts."""
        stages = (item for view in state.moment.views for item in by_photo.get(view.fingerprint.photo, {}).items())
        return state._replace(stages=dict(sorted(stages)))

    return {role: list(map(staged, own)) for role, own in states.items()}


def _state(moment: Moment, role: str, sheets: Sheets, record: Record, said: Said) -> _State:
    view, now = moment.merged, sheets.views[role]
    changed, marks, marks_now = changes(view, now), marks_of(view, 0), marks_of(now, 0)
    differing = [
        f for f, mark in marks.items() if sheets.game.fields[f].values and (f in changed or mark != marks_now.get(f))
    ]
    values = _values(view, now, record, sheets.game)
    answers = {f: answer.value for f, answer in answers_about(moment, role, said, sheets.game) if f in differing}
    fields = with_changes(record.fields, [*((f, values[f]) for f in differing if marks[f] != HIDDEN), *answers.items()])
    return _State(moment, fields, [field for field in differing if field not in (*changed, *answers)])


def _values(view: View, now: View, record: Record, game: Game) -> dict[FieldId, str]:
    """The likeliest value of each field. Initials are those of the most like ones that the last reading has."""
    values: dict[FieldId, str] = {}
    for kind, candidates in view.candidates.items():
        if kind == Kind.OWNER:
            later, marks = now.candidates[kind], marks_of(view, 0)
            owners = [record.fields.get(field, "") for field in later.ids]
            likeness = np.where(np.isin(owners, game.players), candidates.embeddings @ later.embeddings.T, -np.inf)
            for field, nearest in zip(candidates.ids, likeness.argmax(axis=1)):
                values[field] = owners[nearest] if marks[field] == OTHER_INITIALS else marks[field]
        elif kind != Kind.INITIALS:
            values |= evidence.from_candidates(candidates, game.fields).reading
    return values


def _differing(one: Reading, other: Reading, game: Game) -> set[FieldId]:
    return {field for field, _ in one.items() ^ other.items() if is_play(game.fields[field])}


def _in_order(states: Sequence[_State], role: str, sheets: Sheets) -> list[Moment]:
    def order(one: _State, other: _State) -> int:
        return 1 if _is_later(one, other, role, sheets) else -_is_later(other, one, role, sheets)

    return [state.moment for state in sorted(states, key=cmp_to_key(order))]


def _is_later(one: _State, other: _State, role: str, sheets: Sheets) -> bool:
    """By the cameras' times. Without them: it has reached a later round, only mends a foul, or has played on."""
    if seconds := seconds_between(other.moment.taken, one.moment.taken):
        return seconds > 0
    for shown in (role, *sorted(one.stages.keys() & other.stages.keys())):
        if one.stages[shown] != other.stages[shown]:
            return one.stages[shown] > other.stages[shown]
    if (mended := _mends(one.fields, other.fields, sheets)) != _mends(other.fields, one.fields, sheets):
        return mended
    ours, theirs = (with_changes(s.fields, [(f, "") for f in (*one.unclear, *other.unclear)]) for s in (one, other))
    gained, lost = len(sheets.game.lost_marks(ours, theirs)), len(sheets.game.lost_marks(theirs, ours))
    if not gained and not lost:  # only a count that a player wrote differs, or a mark that was withdrawn
        first, second = (state.moment.merged.fingerprint for state in (one, other))
        return (first.fullness, first.id) > (second.fullness, second.id)
    return not lost or gained > 2 * lost + 1  # far more new marks than a moved one makes are a later turn


def _mends(after: Reading, before: Reading, sheets: Sheets) -> bool:
    """Whether it has fewer fouls and no new one, and has lost only marks that were fouls."""
    game = sheets.game
    now, then = ({foul.key for foul in game.fouls(reading, sheets.coverage)} for reading in (after, before))
    return now < then and not game.lost_marks(game.mended(before, after, sheets.coverage), after)


def _compared(
    record: Record, histories: Mapping[str, Sequence[_State]], sheets: Sheets, said: Said, fixes: Reading
) -> Record:
    game, coverage = sheets.game, coverage_of(sheets.game, list(histories))

    def is_settled(issue: Issue, reading: Reading) -> bool:
        """A waived one stays in the ruling, until its fields change again."""
        own = [waiver for waiver in said.waivers if waiver.endswith(issue.handle(reading))]
        return own[-1:] == [issue.handle(reading)] and issue.handle(reading) != issue.handle(record.fields)

    fields, unclear = dict(record.fields), []
    for states in histories.values():
        lasting = _lasting(states, game, sheets.coverage, is_settled)
        fields = with_changes(fields, [(f, lasting.get(f, "")) for f, _ in lasting.items() ^ record.fields.items()])
        unclear += [field for field in states[-1].unclear if lasting.get(field) == states[-1].fields.get(field)]
    since = updated(
        game.record(
            {f: fields[f] for f, field in game.fields.items() if f in fields and coverage.shows(field)}, coverage
        ),
        confidence=dict.fromkeys(unclear, EVEN_CHANCE),
        one_moment=len(set(map(len, sheets.moments.values()))) == 1 and _agrees(fields, record.fields, sheets),
    )
    clear = _binding(fields, record.fields, unclear, game, coverage)
    lost = sorted(game.lost_marks(clear, record.fields).keys() - record.unsure.keys())
    confidence = {field: sure for field, sure in record.confidence.items() if field not in lost}
    asked = {field: [record.fields.get(field, ""), fields.get(field, "")] for field in lost if field not in fixes}
    return updated(record, since=since, lost=lost, unsure=record.unsure | asked, confidence=confidence)


def _binding(before: Reading, after: Reading, unclear: Iterable[FieldId], game: Game, coverage: Coverage) -> Reading:
    """`before`, as far as a player can be held to it: not in a foul that was taken back, nor where it is unclear."""
    return with_changes(game.mended(before, after, coverage), [(field, after.get(field, "")) for field in unclear])


def _lasting(
    states: Sequence[_State], game: Game, coverage: Coverage, is_settled: Callable[[Issue, Reading], bool]
) -> Reading:
    """The last of the earlier moments, with every alteration before it undone that is not settled."""
    lasting, unclear = states[0].fields, states[0].unclear
    for _, fields, unclear_now, _ in states[1:]:
        before = _binding(lasting, fields, [*unclear, *unclear_now], game, coverage)
        altered = [issue for issue in game.alterations(before, fields) if not is_settled(issue, fields)]
        undone = {field: before.get(field, "") for issue in altered for field in issue.fields}
        lasting, unclear = with_changes(fields, undone.items()), unclear_now
    return lasting


def _agrees(before: Reading, after: Reading, sheets: Sheets) -> bool:
    """Sheets that were photographed in different turns have findings that go once all are up to date."""
    then, now = (
        {(i.code, i.player) for i in sheets.game.count(r, sheets.coverage).issues if i.player} for r in (before, after)
    )
    return then <= now
