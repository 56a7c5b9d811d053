"""Answers and corrections for a match file. Its photos are gone, so it says itself what else an answer settles."""

from collections.abc import Mapping

from scorer._model.field import FieldId, with_changes
from scorer._model.match import Record, updated


def answered(record: Record, fixes: Mapping[FieldId, str]) -> Record:
    fields, unsure = dict(record.fields), dict(record.unsure)
    for field in record.settles.keys() & fixes.keys():
        for other, value in record.settles[field].get(fixes[field], {}).items():
            if other not in record.corrections:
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
