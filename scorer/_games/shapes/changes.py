"""Points, counts and choices that were changed between two photos of the record."""

from collections.abc import Iterator

from scorer._games.findings import Common, Issue
from scorer._games.pair import OTHER, PLAYERS
from scorer._games.shapes.rounds import PILES, PLURALS, SHAPES, rounds_of
from scorer._model.field import FieldId, Reading
from scorer._model.words import tr, who


def _is_lost(before: str, after: str) -> bool:
    """A withdrawn mark is a blank, and so is a count of 0."""
    return before not in ("", "spent", after) and (before, after) not in (("x", "spent"), ("0", ""))


def alterations(before: Reading, after: Reading) -> Iterator[Issue]:
    def lost(*fields: FieldId) -> tuple[FieldId, ...]:
        return tuple(field for field in fields if _is_lost(before.get(field, ""), after.get(field, "")))

    for player in PLAYERS:
        if fields := lost(*(f"{player}.{shape}" for shape in SHAPES)):
            text = tr("{player}'s points for the shapes have been changed.", player=who(player))
            void = tuple((field, after[field]) for field in fields if field in after)
            yield Issue(Common.ALTERED, player, "values", fields, f"{text} {_was(fields, before, after)}", void)
    for played in rounds_of(before):
        number, void = played.number, played.void(after)
        chooser = played.divider and OTHER[played.divider]
        if fields := lost(*played.divider_boxes):
            text = tr("Round {number}: the mark for who divided has been erased or moved.", number=number)
            yield Issue(Common.ALTERED, None, f"r{number} divider", fields, text, void)
        if fields := lost(*played.ids(*PILES)):
            text = tr("Round {number}: the counts of the piles have been changed.", number=number)
            message = f"{text} {_was(fields, before, after)}"
            yield Issue(Common.ALTERED, played.divider, f"r{number} piles", fields, message, void)
        if fields := lost(*played.taken_boxes):
            text = tr("Round {number}: the mark for the pile that was taken has been erased or moved.", number=number)
            yield Issue(Common.ALTERED, chooser, f"r{number} took", fields, text, void)


def _was(fields: tuple[FieldId, ...], before: Reading, after: Reading) -> str:
    sentences = []
    for field in fields:
        *_, owner, shape = field.split(".")
        blanks = {"shapes": tr(PLURALS[shape]), "old": before[field], "new": after.get(field, tr("blank"))}
        if owner in PLAYERS:
            sentences.append(tr("For {shapes}, {old} became {new}.", **blanks))
        else:
            sentences.append(tr("For {shapes} in pile {pile}, {old} became {new}.", pile=owner[-1], **blanks))
    return " ".join(sentences)
