"""What differs between two positions."""

from collections.abc import Sequence

from scorer._games.findings import Issue
from scorer._games.kingdom.holdings import void
from scorer._games.kingdom.position import Position
from scorer._games.kingdom.rules import Code
from scorer._games.pair import PLAYERS, Player
from scorer._model.field import FieldId


class Step:
    """Two positions, of which the later has every mark of the earlier. `changed` lists the boxes that differ."""

    def __init__(self, before: Position, after: Position, changed: Sequence[FieldId]) -> None:
        self.before, self.after, self.changed = before, after, changed
        self.marked = {space: owner for space, owner in after.owners.items() if space not in before.owners}
        earlier = before.sections
        self.turns = len(after.sections) - len(earlier)
        self.parts = [section for section in after.sections if section not in earlier]

    def boxes(self, player: Player, *rows: str) -> list[FieldId]:
        """Those that changed, in rows of the resource sheet or of its buildings."""
        return [box for box in self.changed if box[0] == player and not set(rows).isdisjoint(box.split("."))]

    def new_stars(self, player: Player) -> list[FieldId]:
        return self.boxes(player, "control")

    def fault(self, player: Player | None, phase: str, fields: Sequence[FieldId], text: str) -> Issue:
        """It puts in doubt all that the player scored in this turn."""
        doubted = [box for p in ([player] if player else PLAYERS) for box in self.new_stars(p)]
        if player:
            doubted += sorted(self.after.estates[player].crossed - self.before.estates[player].crossed)
        return Issue(Code.ILLEGAL_TURN, player, phase, tuple(fields), text, void(doubted))
