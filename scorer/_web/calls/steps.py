"""Says in words what one step changed, so that Undo and Redo can say what they will do."""

from scorer._model.words import tr, tr_later
from scorer._pipeline import Scored
from scorer._referee.changes import differing
from scorer._referee.entry import Inputs
from scorer._report.presentation import value_words

_SETTINGS = {
    "fouls": tr_later("Choosing what a foul costs"),
    "final": tr_later("Saying whether the game is over"),
    "seats": tr_later("Saying which sheet is whose"),
    "waivers": tr_later("Deciding whether to let it stand"),
}
_SETUPS = {"offers": tr_later("Changing the offers"), "edition": tr_later("Adding the edition")}


def describe(before: Inputs, after: Inputs, scored: Scored | None) -> str:
    """`scored` is the ruling on either, and gives the fields' labels."""
    old, new = ({file.id: file.name for file in (*inputs.files, *inputs.since)} for inputs in (before, after))
    if len(after.taken_out) > len(before.taken_out):
        return tr("Taking out a sheet")
    for file in differing(old, new):
        return tr("Adding {file}", file=new[file]) if file in new else tr("Taking out {file}", file=old[file])
    for setting, words in _SETTINGS.items():
        if getattr(before.said, setting) != getattr(after.said, setting):
            return tr(words)
    for setup in differing(before.said.setups, after.said.setups):
        return tr(_SETUPS[setup])
    for player in differing(before.said.claims, after.said.claims):
        return tr("Entering the count of player {player}", player=player)
    for player in differing(before.said.names, after.said.names):
        return tr("Naming player {player}", player=player)
    if scored and after.said.answers and before.said.answers != after.said.answers:
        answer, ruling = after.said.answers[-1], scored.ruling
        papers = scored.sheets.papers.items() if scored.sheets else ()
        own = [
            f"{role}.{answer.field}" for role, paper in papers if any(view.id in answer.views for view in paper.views)
        ]
        for field in (field for field in (*own, answer.field) if field in ruling.game.fields):
            label = ruling.say(ruling.game.fields[field].label)
            return tr("{field}: “{value}”", value=value_words(ruling, field, answer.value), field=label)
    return tr("A change")
