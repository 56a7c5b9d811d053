"""Marks that were erased or moved between two photos of the map and the resource sheets."""

from collections.abc import Iterator, Mapping

from scorer._games.findings import Common, Issue
from scorer._games.kingdom import naming
from scorer._games.kingdom.holdings import ResourceSheet, void
from scorer._games.kingdom.land import YIELDING, Geography
from scorer._games.pair import PLAYERS, Player
from scorer._model.field import FieldId, Reading
from scorer._model.words import tr, tr_n, who


def alterations(
    geography: Geography, sheets: Mapping[Player, ResourceSheet], before: Reading, after: Reading
) -> Iterator[Issue]:
    for line in geography.lines([cut for cut in geography.cuts if cut in before and cut not in after]):
        text = tr("A cut has been erased {segment}.", segment=naming.segment(line[0]))
        yield Issue(Common.ALTERED, None, line[0], tuple(line), text)
    changed = [field for field in geography.space_ids if before.get(field) not in (None, after.get(field))]
    for owner in sorted({before[field] for field in changed}):
        fields = tuple(field for field in changed if before[field] == owner)
        spaces = naming.spaces(fields)
        if owner in PLAYERS:
            text = tr(
                "{player}'s initials stood in {spaces}, and are no longer there.", player=who(owner), spaces=spaces
            )
            yield Issue(Common.ALTERED, Player(owner), "map", fields, text)
        else:
            text = tr("A large X stood in {spaces}, and is no longer there.", spaces=spaces)
            yield Issue(Common.ALTERED, None, "map", fields, text)
    for sheet in sheets.values():
        yield from _on_sheet(sheet, before, after)


def _on_sheet(sheet: ResourceSheet, before: Reading, after: Reading) -> Iterator[Issue]:
    player = sheet.player
    for row, boxes in sheet.rows.items():
        if lost := [box for box in boxes if _is_lost(before.get(box), after.get(box), row in YIELDING)]:
            text = tr_n(
                "In {player}'s {row} row, {n} mark or payment has been erased.",
                "In {player}'s {row} row, {n} marks or payments have been erased.",
                len(lost),
                player=who(player),
                row=naming.kind(row),
            )
            yield Issue(Common.ALTERED, player, row, tuple(lost), text)
    crossed = [box for box in sheet.field_ids if after.get(box) == "x" and before.get(box) != "x"]
    for building in sheet.buildings:
        if lost := [box for box in building.boxes if _is_lost(before.get(box), after.get(box), False)]:
            text = tr_n(
                "In {player}'s {building}, {n} cross has been erased or moved.",
                "In {player}'s {building}, {n} crosses have been erased or moved.",
                len(lost),
                player=who(player),
                building=building.title,
            )
            yield Issue(Common.ALTERED, player, building.name, tuple(lost), text, void(_moved_to(sheet, lost, crossed)))


def _is_lost(before: str | None, after: str | None, is_resource: bool) -> bool:
    """A scribble is a payment in a resource row. Elsewhere it withdraws a mark, and the box counts as blank."""
    if before == "spent":
        return is_resource and after != "spent"
    return before == "x" and not after


def _moved_to(sheet: ResourceSheet, lost: list[FieldId], crossed: list[FieldId]) -> Iterator[FieldId]:
    """As many newly crossed horse and gem boxes as were erased. The last on the sheet stand for them."""
    horses = {box for building in sheet.buildings for box in building.horses}
    gems = {box for building in sheet.buildings for box in building.gems}
    for boxes in (horses, gems):
        if number := len(boxes.intersection(lost)):
            yield from [box for box in crossed if box in boxes][-number:]
