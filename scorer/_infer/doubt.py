"""Knows when a reading cannot be trusted as a whole, and says why."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Set

from scorer._games.contract import Game
from scorer._games.written import is_play, own_count
from scorer._infer.evidence import Evidence
from scorer._model.field import NUMERALS, Coverage, FieldId, Kind, Reading
from scorer._model.words import sheet_name, tr, who
from scorer._recognise.networks import FIRM
from scorer._recognise.quality import is_clear
from scorer._recognise.views import View

MOST_QUESTIONS = 10
_FEW_PASSED_OVER = 0.12  # share of a sheet's cells or spaces; an untidy board has nearly as many struck out
_FEW_COVERED = 4  # fields
_FAR_BEHIND, _LEAD = 3, 14  # no player has so many times the marks of another, and so many more


def not_understood(sheet: str) -> str:
    return tr(
        "Many marks on {sheet} could not be understood. The players may have their own way to mark it.",
        sheet=sheet_name(sheet),
    )


def about_marks(
    game: Game, views: Mapping[str, View], evidence: Evidence, asked: Collection[FieldId], counted: Set[FieldId]
) -> str | None:
    """Too many marks are `asked` or were misread, or too much ink is not `counted` as a value or by a habit."""
    puzzling = set(asked) - evidence.unseen
    counts = {name: sum(place.id in puzzling for place in view.places) for name, view in views.items()}
    worst = [max(counts, key=counts.__getitem__)] if len(puzzling) > MOST_QUESTIONS else []
    worst += [name for name, view in views.items() if _is_passed_over(game, view, {*counted, *asked})]
    if not worst:
        return None
    sheet = worst[0].partition(".")[0]
    if is_clear(views[worst[0]]):
        return not_understood(sheet)
    return tr(
        "Many marks on {sheet} are too faint or blurred to read. Take the photo again, closer and in more light.",
        sheet=sheet_name(sheet),
    )


def _is_passed_over(game: Game, view: View, accounted: Set[FieldId]) -> bool:
    """On a board or a map. Neighbours' marks reach into boxes and segments, and a dash for a count means none."""
    for own in (view.candidates[kind] for kind in (Kind.DIGIT, Kind.OWNER) if kind in view.candidates):
        firm = {field for field, pressure in zip(own.ids, own.pressure) if pressure > FIRM}
        left = [field for field in firm - accounted if game.fields[field].values != NUMERALS]
        if len(left) > max(_FEW_COVERED, _FEW_PASSED_OVER * len(own.ids)):
            return True
    return False


def about_play(game: Game, reading: Reading, coverage: Coverage, guessed: Collection[FieldId] = ()) -> str | None:
    """The reading is far from any game. While much is only `guessed`, the rules wait for the answers."""
    if len(guessed) > _FEW_COVERED:
        return None
    if player := _far_behind(game, reading, coverage):
        return tr(
            "Far fewer of {player}'s marks show than of the other player's. "
            "The photo may have lost the pencil, or it may show a spare sheet or an earlier move.",
            player=who(player),
        )
    issues = game.count(reading, coverage).issues
    if not any(is_play(game.fields[field]) for field in reading) and any(own_count(reading, p) for p in game.players):
        return tr("Totals are written, but no move shows. The players may have their own way to mark the sheets.")
    for sign in game.signs:
        slips = Counter[str | None]()
        for issue in (issue for issue in issues if issue.code in sign.codes):
            slips[issue.player if "{player}" in sign.cause else None] += issue.slips if sign.by_size else 1
        for player, count in slips.most_common(1):
            if count > sign.most:
                return tr(sign.cause, player=who(player or ""))
    return None


def _far_behind(game: Game, reading: Reading, coverage: Coverage) -> str | None:
    """On their own sheet or board, against the other players' like ones, or in initials on a shared sheet."""
    marks: dict[str, dict[str, int]] = {}
    for field in (field for field in game.fields.values() if is_play(field) and coverage.shows(field)):
        if field.kind == Kind.OWNER:
            counts = marks.setdefault(field.part, dict.fromkeys(game.players, 0))
            if (owner := reading.get(field.id, "")) in counts:
                counts[owner] += 1
        elif field.sheet in game.players:
            counts = marks.setdefault(field.part.removeprefix(field.sheet), {})
            counts[field.sheet] = counts.get(field.sheet, 0) + (field.id in reading)
    for counts in marks.values():
        last, most = min(counts, key=counts.__getitem__), max(counts.values())
        if most > max(_FAR_BEHIND * counts[last], counts[last] + _LEAD):
            return last
    return None
