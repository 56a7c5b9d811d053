"""Answers and corrections for a match file. Its photos are gone, so it says itself what else an answer settles."""

from collections.abc import Mapping

from scorer._games.pair import OTHER, PLAYERS
from scorer._model.field import FieldId
from scorer._model.match import Record, updated


def answered(record: Record, fixes: Mapping[FieldId, str]) -> Record:
    fields, unsure = dict(record.fields), dict(record.unsure)
    for field, others in record.linked.items():
        if fixes.get(field) in PLAYERS and fixes[field] != fields.get(field):
            fields |= {other: str(OTHER.get(fields[other], fields[other])) for other in others if other in fields}
            unsure |= {other: [OTHER.get(v, v) for v in unsure[other]] for other in others if other in unsure}
    for field in record.settles.keys() & fixes.keys():
        like_marks = record.settles[field].get(fixes[field], {})
        fields |= {other: value for other, value in like_marks.items() if other not in record.corrections}
    return updated(
        record,
        fields={field: value for field, value in (fields | dict(fixes)).items() if value},
        unsure={field: values for field, values in unsure.items() if field not in fixes},
        linked={f: [o for o in others if o not in fixes] for f, others in record.linked.items() if f not in fixes},
        settles={field: answers for field, answers in record.settles.items() if field not in fixes},
        confidence={field: value for field, value in record.confidence.items() if field not in fixes},
        corrections={field: record.fields.get(field, "") for field in fixes} | record.corrections,
    )
