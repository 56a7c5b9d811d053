"""Says in words what one step changed, so that Undo and Redo can say what they will do."""

from collections.abc import Mapping

from scorer._book.inputs import Inputs
from scorer._games.pair import PLAYERS
from scorer._judge.verdict import Ruling
from scorer._model.words import tr, tr_later
from scorer._report.presentation import value_words

_SETTINGS = {
    "fouls": tr_later("Choosing what a foul costs"),
    "final": tr_later("Saying whether the game is over"),
    "offers": tr_later("Changing the offers"),
    "edition": tr_later("Adding the edition"),
    "swap": tr_later("Swapping the sheets"),
    "boards": tr_later("Saying which grid is which"),
}


def describe(before: Inputs, after: Inputs, ruling: Ruling | None) -> str:
    """`ruling` is that of either, and gives the fields' labels."""
    old, new = ([*inputs.files, *inputs.since] for inputs in (before, after))
    added, removed = [file for file in new if file not in old], [file for file in old if file not in new]
    if added and removed:
        return tr("Playing on")
    if added or removed:
        return tr("Adding {file}", file=added[0].name) if added else tr("Taking out {file}", file=removed[0].name)
    for setting, words in _SETTINGS.items():
        if getattr(before.said, setting) != getattr(after.said, setting):
            return tr(words)
    if ruling and (fields := _differing(before.said.fixes, after.said.fixes)):
        value = value_words(ruling, fields[0], after.said.fixes.get(fields[0], ""))
        return tr("{field}: “{value}”", value=value, field=ruling.say(ruling.game.fields[fields[0]].label))
    if players := _differing(before.said.claims, after.said.claims):
        return tr("Entering the count of player {player}", player=players[0])
    if players := _differing(before.said.names or {}, after.said.names or {}):
        return tr("Naming player {player}", player=players[0])
    return tr("Deciding whether to let it stand") if before.said.waivers != after.said.waivers else tr("A change")


def typed_field(before: Inputs, after: Inputs) -> tuple[str, str] | None:
    """The text field in which the two differ, if they differ in nothing else."""
    for part in ("names", "claims"):
        old, new = (getattr(inputs.said, part) for inputs in (before, after))
        players = [player for player in PLAYERS if player in _differing(old or {}, new or {})]
        if len(players) == 1 and before.saying(**{part: new}) == after:
            return part, players[0]
    return None


def _differing(before: Mapping[str, object], after: Mapping[str, object]) -> list[str]:
    return [key for key in {**after, **before} if before.get(key) != after.get(key)]
