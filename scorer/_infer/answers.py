"""Answers and corrections for a match file. Its photos are gone, so it says itself what else an answer settles."""

from collections.abc import Mapping, Set

from scorer._games.registry import game_of
from scorer._infer import vouching
from scorer._infer.doubt import about_play
from scorer._infer.evidence import likely
from scorer._infer.questions import EVEN_CHANCE, UNSEEN
from scorer._model.field import FieldId, Kind, with_changes
from scorer._model.match import CLEAR, Record, coverage_of, updated


def like_marks(record: Record, field: FieldId) -> list[FieldId]:
    """Those that some answer about this field settles."""
    return list(dict.fromkeys(other for fields in record.settles.get(field, {}).values() for other in fields))


def mistaken_in(record: Record, replies: Mapping[FieldId, str]) -> set[FieldId]:
    """The marks in plain view that these replies show to be misread."""
    in_view = (field for field in replies if record.confidence.get(field) != UNSEEN)
    return {field for field in in_view if replies[field] != record.fields.get(field, "")}


def _settled(record: Record, field: FieldId, answer: str) -> Mapping[FieldId, str]:
    """The file lists only the likely answers. The like of an unknown mark, or of a number, follow any other too."""
    ways, is_plain = record.settles[field], record.confidence.get(field, 1) > EVEN_CHANCE
    if answer in ways or (is_plain and game_of(record).fields[field].kind != Kind.NUMBER):
        return ways.get(answer, {})
    read = record.fields.get(field, "")
    return {other: answer for other, value in ways.get(read, {}).items() if value == read}


def answered(record: Record, fixes: Mapping[FieldId, str]) -> Record:
    fields, unsure = dict(record.fields), dict(record.unsure)
    for field in (field for field in record.settles if field in fixes):
        for other, value in _settled(record, field, fixes[field]).items():
            if other not in record.corrections and value != record.fields.get(other, ""):
                fields[other] = value
                unsure |= {other: list(dict.fromkeys([value, *unsure[other]]))} if other in unsure else {}
    return updated(
        record,
        fields=with_changes(fields, fixes.items()),
        unsure={field: values for field, values in unsure.items() if field not in fixes},
        settles={field: answers for field, answers in record.settles.items() if field not in fixes},
        confidence={field: value for field, value in record.confidence.items() if field not in fixes},
        corrections={field: record.fields.get(field, "") for field in fixes} | record.corrections,
    )


def checked(record: Record, fixes: Mapping[FieldId, str]) -> Record:
    """With the answers, and with the doubt or the questions that they bring up, which may be answered too."""
    mistaken: set[FieldId] = set()
    while not record.doubt and (replies := {field: fixes[field] for field in record.unsure if field in fixes}):
        mistaken |= mistaken_in(record, replies)
        record = _followed_up(record, replies, mistaken)
    return answered(record, fixes)


def _followed_up(record: Record, replies: Mapping[FieldId, str], mistaken: Set[FieldId]) -> Record:
    game, coverage, replied = game_of(record), coverage_of(record), answered(record, replies)
    guessed = {field for field, sure in replied.confidence.items() if sure <= EVEN_CHANCE}
    settled = guessed.intersection(other for field in replies for other in like_marks(record, field))
    unclear = {field for field, sure in replied.confidence.items() if sure < CLEAR and mistaken} - guessed
    guessed_wrongly = {field for field in mistaken if settled.intersection(like_marks(record, field))}
    vouched = replied.corrections.keys() | replied.unsure.keys()
    trust = vouching.Trust(replied.confidence, unclear, settled, vouched, mistaken, guessed_wrongly)
    checks = vouching.for_fouls(game, replied.fields, game.count(replied.fields, coverage), trust)
    unsure = replied.unsure | {
        field: list(dict.fromkeys([replied.fields.get(field, ""), *likely(game.fields[field])]))
        for field in checks.fields
    }
    doubt = about_play(game, replied.fields, coverage, guessed - settled if replied.unsure else ())
    return updated(replied, unsure=unsure, doubt=doubt or checks.doubt)
