"""From the sheets of a match to its record: the reading, and what to ask."""

from __future__ import annotations

from collections.abc import Hashable, Mapping

from scorer._games.habit import Habit
from scorer._infer import doubt, owners, questions
from scorer._infer.answers import like_marks, mistaken_in
from scorer._infer.chances import calibrated
from scorer._infer.evidence import Evidence, from_candidates, join_candidates
from scorer._infer.fitted import CARD, Fitted, shipped, way_of
from scorer._infer.groups import Group, groups_of, with_fellows
from scorer._infer.habits import Answers, Explanations
from scorer._infer.pencil import SeenPencil
from scorer._model.field import FieldId, Kind
from scorer._model.match import Record, updated
from scorer._model.words import language
from scorer._papers.sheets import Sheets
from scorer._recognise.networks import Candidates

_SURE = 0.99  # the confidence of a blank is stored only below this
# Each misread beyond a few shows a harder hand than the margin was fitted on, so it widens by this cost.
_FEW_MISREAD, _WIDER, _MOST_WIDER = 2, 1.0, 3.0

Unaided = dict[Hashable, Record]  # readings without answers, which a caller may keep from one answer to the next


def read(sheets: Sheets, fixed: Mapping[FieldId, str], kept: Unaided) -> Record:
    """`fixed` holds what people have said. It is evidence for the other fields too, and never a patch."""
    fitted = shipped()
    shown = tuple((role, *(tuple(moment.ids) for moment in moments)) for role, moments in sheets.moments.items())
    key = shown, repr(sheets.game.setup), sheets.doubt, tuple(sheets.remarks), language.get()
    unaided = aided = kept[key] = kept.get(key) or _read(sheets, Answers({}), fitted)
    asked, mistaken = set[FieldId](), set[FieldId]()
    while more := (fixed.keys() & _open(aided)) - asked:  # an answer can bring up the next question
        asked |= more
        mistaken |= mistaken_in(aided, {field: fixed[field] for field in more})
        aided = _read(sheets, Answers({f: fixed[f] for f in fixed if f in asked}, asked, mistaken=mistaken), fitted)
    has_doubt = unaided.doubt or aided.doubt  # corrections can lift a doubt; what people vouch for raises none
    if unasked := fixed.keys() - asked:
        against = {field for field in unasked if fixed[field] != aided.fields.get(field, "")}
        aided = _read(sheets, Answers(fixed, asked, against, mistaken), fitted)
    corrections = {field: unaided.fields.get(field, "") for field in fixed}
    return updated(aided, corrections=corrections, doubt=has_doubt and aided.doubt) if fixed else unaided


def _open(record: Record) -> set[FieldId]:
    """The fields that are asked about, and those that follow an answer."""
    return {*record.unsure, *(like for field in record.settles for like in like_marks(record, field))}


def _read(sheets: Sheets, answers: Answers, fitted: Fitted) -> Record:
    game, margin = sheets.game, max(fitted.margins[way_of(view)] for view in sheets.views.values())
    evidence, groups, suggested = pencil_evidence(sheets, fitted)
    unsummed = game.unsummed(evidence.reading)
    wider = dict.fromkeys(unsummed, max(0, fitted.margins[CARD] - margin))
    replies = {field: answers.values[field] for field in answers.asked}
    seen = replies.keys() - evidence.unseen - evidence.unknown
    mistaken = answers.mistaken | {field for field in seen if replies[field] != next(iter(evidence.costs[field]))}
    answers = answers._replace(mistaken=mistaken)
    margin += min(_MOST_WIDER, _WIDER * max(0, len(mistaken) - _FEW_MISREAD))
    evidence = with_fellows(evidence, groups, game)
    pencil = SeenPencil(sheets.views.values(), evidence)
    suggested += [habit.ranked() for suggest in game.habits() for habit in suggest(pencil)]
    reach = margin + max(wider.values(), default=0) + questions.ONCE_ASKING
    found = Explanations(game, sheets.coverage, evidence, answers, reach).find(suggested, groups)
    fields, unsure, settles, confidence, unvouched = questions.inference(found, evidence, answers, margin, wider)
    habits = found.rivals[0].habits
    explained = {*answers.values, *(field for habit in habits for field in habit.explained)}
    # No rule ties the other numbers to those that were answered, so a hard hand stays in doubt.
    puzzling = {*unsure, *mistaken, *(field for field in replies if game.fields[field].kind == Kind.NUMBER)}
    guessed = [field for field, sure in confidence.items() if sure <= questions.EVEN_CHANCE and unsure]
    return updated(
        game.record(fields, sheets.coverage),
        unsure=unsure,
        settles=settles,
        confidence={f: round(c, 3) for f, c in confidence.items() if f in fields or c < _SURE},
        doubt=sheets.doubt
        or doubt.about_marks(game, sheets.views, evidence, puzzling, {*fields, *explained})
        or doubt.about_play(game, fields, sheets.coverage, guessed)
        or unvouched,
        remarks=list(dict.fromkeys([*sheets.remarks, *(habit.remark for habit in habits if habit.remark)])),
    )


def by_writer(sheets: Sheets) -> dict[tuple[str, str], Candidates]:
    """By sheet and kind. A player's two bare grids count as one sheet."""
    parts: dict[tuple[str, str], list[Candidates]] = {}
    for view in sheets.views.values():
        for kind, candidates in view.candidates.items():
            parts.setdefault((sheets.game.fields[candidates.ids[0]].sheet, kind), []).append(candidates)
    return {key: join_candidates(group) for key, group in parts.items()}


def pencil_evidence(sheets: Sheets, fitted: Fitted) -> tuple[Evidence, list[Group], list[Habit]]:
    """Without the rules: each field's values, the groups of like marks, and the other ways to own the initials."""
    evidence, groups, ways, writers = Evidence({}, set(), set()), list[Group](), list[Habit](), by_writer(sheets)
    samples = {sheet: candidates for (sheet, kind), candidates in writers.items() if kind == Kind.INITIALS}
    for (_, kind), seen in writers.items():
        if kind == Kind.INITIALS:
            continue
        candidates = calibrated(seen, kind, fitted)
        if kind == Kind.OWNER:
            (own, least), *others = owners.assignments(candidates, samples)
            ways += [Habit("", cost - least, other.costs) for other, cost in others]
        else:
            own = from_candidates(candidates, sheets.game.fields)
        if kind != Kind.EDGE:
            groups += groups_of(candidates, own, fitted.likeness[kind], sheets.game)
        evidence = evidence.joined(own)
    return evidence, groups, ways
