"""Keeps each answer with its paper, for as long as the photos show what it was about."""

from collections.abc import Iterable, Iterator, Mapping

from scorer._games.contract import Game
from scorer._io.typed import tidy_fixes
from scorer._model.field import Coverage, FieldId
from scorer._model.said import Answer, Said, Seat
from scorer._papers.fingerprints import marks_of
from scorer._papers.moments import Moment, has_same_strokes
from scorer._papers.sheets import Sheets
from scorer._recognise.classes import HIDDEN, OTHER_INITIALS

Fixes = dict[FieldId, str]


def typed_fixes(said: Said, game: Game, coverage: Coverage) -> Fixes:
    """The answers that belong to no photo."""
    return tidy_fixes([(answer.field, answer.value) for answer in said.answers if not answer.views], game, coverage)


def answering(
    said: Said, fixes: Iterable[tuple[str, str]], game: Game, coverage: Coverage, sheets: Sheets | None
) -> Said:
    """With these answers too, and with every answer and seat tied to the paper that it is about now."""
    answers = [answer for answer in said.answers if answer.views]
    for field, value in (typed_fixes(said, game, coverage) | tidy_fixes(fixes, game, coverage)).items():
        new = Answer(field=field, value=value)
        for role, moments in sheets.moments.items() if sheets else ():
            if role in (game.fields[field].board, game.fields[field].sheet):
                new = Answer(field=field.removeprefix(f"{role}."), value=value, views=moments[-1].ids)
        answers = [*(old for old in answers if (old.field, old.views) != (new.field, new.views)), new]
    if sheets and not all(seat.paper for seat in said.seats):
        said = seating(said, sheets, {})
    return said.but(answers=answers)


def seating(said: Said, sheets: Sheets, moves: Mapping[str, str]) -> Said:
    """A person vouches for the roles as they are, but for those that `moves` changes."""
    return said.but(seats=[Seat(role=moves.get(role, role), paper=paper.id) for role, paper in sheets.movable.items()])


def answers_about(moment: Moment, role: str, said: Said, game: Game) -> Iterator[tuple[FieldId, Answer]]:
    for answer in (answer for answer in said.answers if set(answer.views) & set(moment.ids)):
        field = f"{role}.{answer.field}"
        yield field if field in game.fields else answer.field, answer


def standing(said: Said, sheets: Sheets) -> tuple[Fixes, Fixes]:
    """The answers that hold for the sheets as they are now, and those that a newer photo plainly contradicts."""
    fixes, contradicted = Fixes(), Fixes()
    for role, moments in sheets.moments.items():
        for moment in moments:
            for field, answer in answers_about(moment, role, said, sheets.game):
                if moment is moments[-1] and _is_contradicted(field, answer, moment):
                    contradicted[field] = answer.value
                elif moment is moments[-1] or _outlasts(field, answer, moment, moments[-1]):
                    fixes[field] = answer.value
    fixes |= typed_fixes(said, sheets.game, sheets.coverage)
    return fixes, {field: value for field, value in contradicted.items() if field not in fixes}


def _outlasts(field: FieldId, answer: Answer, then: Moment, now: Moment) -> bool:
    """A new mark in the field ends an answer. So may one that cannot be seen, where play could have put one."""
    before, after = (marks_of(moment.merged, 0).get(field, HIDDEN) for moment in (then, now))
    if after == HIDDEN:
        return answer.value not in ("", "x")
    return after == answer.value or has_same_strokes(then.merged, now.merged, field) or after == before == ""


def _is_contradicted(field: FieldId, answer: Answer, moment: Moment) -> bool:
    """By a photo that the person had not seen, which may show a mark that was hidden, or made since."""
    seen = [marks_of(view, 0).get(field) for view in moment.views if view.fingerprint.id in answer.views]
    new = [marks_of(view).get(field, HIDDEN) for view in moment.views if view.fingerprint.id not in answer.views]
    said = OTHER_INITIALS if answer.value.isupper() else answer.value
    return any(mark not in (said, HIDDEN, *seen) for mark in new)
