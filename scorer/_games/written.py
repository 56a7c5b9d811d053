"""What players write beside the play, in every game: their names, the date and their own counts."""

from collections.abc import Mapping

from scorer._games.findings import Common, Issue
from scorer._model.field import LETTERS, NUMERALS, Field, FieldId, Kind, Letter, Reading
from scorer._model.words import tr, who

TOTAL = "total"  # the boxes for the whole match
SUMS = ("sum1", "sum2")  # the boxes for each game or round
COUNT = "own count"  # the use of both


def name_field(player: Letter, sheet: str) -> Field:
    return Field(f"{player}.name", Kind.TEXT, sheet, tr("{player}'s name", player=who(player)), ())


def date_field(sheet: str) -> Field:
    return Field(f"{sheet}.date" if sheet in LETTERS else "date", Kind.TEXT, sheet, tr("The date"), ())


def boxes(player: Letter, count: str) -> tuple[FieldId, FieldId]:
    """The tens and the ones of one of a player's own counts."""
    return f"{player}.{count}.1", f"{player}.{count}.2"


def count_fields(player: Letter, sheet: str, count: str, label: str) -> list[Field]:
    labels = tr("{count}, tens", count=label), tr("{count}, ones", count=label)
    return [Field(box, Kind.DIGIT, sheet, text, NUMERALS, use=COUNT) for box, text in zip(boxes(player, count), labels)]


def total_fields(player: Letter, sheet: str) -> list[Field]:
    return count_fields(player, sheet, TOTAL, tr("{player}'s total", player=who(player)))


def is_play(field: Field) -> bool:
    """Whether a mark in the field is a move. Players may rewrite the others as they like."""
    return bool(field.values) and field.use != COUNT


def own_count(reading: Reading, player: Letter, count: str = TOTAL) -> int | None:
    """From its one box, or from the two for its tens and ones."""
    tens, ones = boxes(player, count)
    digits = reading.get(f"{player}.{count}") or reading.get(tens, "") + reading.get(ones, "")
    return int(digits) if digits else None


def miscounts(reading: Reading, totals: Mapping[str, int]) -> list[Issue]:
    issues = []
    for player, total in totals.items():
        if (own := own_count(reading, player)) not in (None, total):
            text = tr("{player} wrote {own}, and the count is {total}.", player=who(player), own=own, total=total)
            issues.append(Issue(Common.MISCOUNT, player, "", boxes(player, TOTAL), text))
    return issues


def wrong_sum(reading: Reading, player: Letter, number: int, points: int, message: str) -> list[Issue]:
    """For one game or round. `message` is untranslated, with the blanks `player`, `own`, `number` and `points`."""
    count = f"sum{number}"
    if (own := own_count(reading, player, count)) in (None, points):
        return []
    text = tr(message, player=who(player), own=own, number=number, points=points)
    return [Issue(Common.MISCOUNT, player, count, boxes(player, count), text)]
