"""Before a photo convicts a player, the marks that the foul rests on are plain, or a person vouches for them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from scorer._games.contract import Count, Game
from scorer._games.findings import Common, Issue
from scorer._games.written import is_play
from scorer._infer.doubt import not_understood
from scorer._model.field import FieldId, Kind, Reading

_FEW_ALIKE = 3  # marks in one foul; a longer row is not asked box by box
_SPOT_CHECKS = 2  # marks
_MOST_ASKED = 6  # marks of one foul; with more, the sheet is doubted
_QUITE_PLAIN = 0.985  # chance, of a box in a sum that is off


class Trust(NamedTuple):
    """What is known of the marks, from the photos or from a match file."""

    chances: Mapping[FieldId, float]  # of each one's likeliest value
    unclear: Set[FieldId]
    alike: Set[FieldId]  # these are read only by their likeness to others
    answered: Set[FieldId]
    mistaken: Set[FieldId]  # these are not what they look like
    quite_mistaken: Set[FieldId]  # and these of them looked plain, or were a guess that others followed


class Checks(NamedTuple):
    fields: list[FieldId]
    doubt: str | None


def for_fouls(game: Game, reading: Reading, count: Count, trust: Trust) -> Checks:
    """The less a sheet can be trusted, the more of its fouls' marks are asked: the unclear ones, a few, or all."""
    fouls, fields, doubt = [issue for issue in count.issues if issue.code in game.rules], list[FieldId](), None
    for foul in fouls:
        fields += (field for field in foul.fields if field in trust.unclear)
        if len(alike := [field for field in foul.fields if field in trust.alike]) <= _FEW_ALIKE:
            fields += alike
    fields += _spot_checks(game, fouls, trust)
    for sheet in _misread_sheets(game, reading, trust):
        for foul in (foul for foul in fouls if _depends_on(game, foul, sheet)):
            left = [field for field in foul.fields if field not in trust.answered]
            if foul.fields and len(left) <= _MOST_ASKED:
                fields += left
            else:
                doubt = doubt or not_understood(sheet)
    return Checks(list(dict.fromkeys(fields)), doubt)


def _spot_checks(game: Game, fouls: Sequence[Issue], trust: Trust) -> Iterator[FieldId]:
    """On each sheet with a mark that was quite mistaken, the least plain of those that fouls rest on."""
    resting = {field for foul in fouls for field in foul.fields}
    for sheet in sorted({game.fields[field].sheet for field in trust.quite_mistaken}):
        own = {field for field in resting if game.fields[field].sheet == sheet}
        lacking = max(0, _SPOT_CHECKS - len(own & trust.answered - trust.quite_mistaken))
        yield from _least_plain(own - trust.answered, trust)[:lacking]


def _misread_sheets(game: Game, reading: Reading, trust: Trust) -> list[str]:
    """Those with several mistaken marks. One lost line is enough, since a stroke runs along several."""
    counts = Counter[str]()
    for field in map(game.fields.__getitem__, sorted(trust.mistaken)):
        counts[field.sheet] += 1 + (field.kind == Kind.EDGE and field.id in reading)
    return [sheet for sheet, count in counts.most_common() if count > 1]


def _depends_on(game: Game, foul: Issue, sheet: str) -> bool:
    """Any foul may depend on a shared sheet."""
    return sheet not in game.players or sheet in (foul.player, *(game.fields[field].sheet for field in foul.fields))


def for_wrong_sums(game: Game, count: Count, trust: Trust) -> Iterator[FieldId]:
    """For each sum that is off, its least plain boxes: a digit written over another may look like neither."""
    for wrong in (issue for issue in count.issues if issue.code == Common.MISCOUNT and issue.slips):
        boxes = {f for f in wrong.fields if is_play(game.fields[f]) and trust.chances.get(f, 1) < _QUITE_PLAIN}
        yield from _least_plain(boxes, trust)[:_SPOT_CHECKS]


def _least_plain(fields: Set[FieldId], trust: Trust) -> list[FieldId]:
    return sorted(fields, key=lambda field: (trust.chances.get(field, 1), field))
