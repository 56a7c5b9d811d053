"""How to put an error right on the page."""

from scorer._model.errors import Remedy
from scorer._model.words import tr, tr_later
from scorer._referee.loose import Reason

_BY_OPTION = {
    "edition": tr_later("Start a new match. If you play your own edition, add its file before the photos."),
    "offers": tr_later("You can enter the offers under Details."),
}


def worded(reason: Reason) -> str:
    if reason.code in (Remedy.GIVE_SETUP, Remedy.DROP_SETUP):
        return f"{reason.text} {tr(_BY_OPTION[reason.values['option']])}"
    if reason.code == Remedy.NAME_BOARDS:
        return f"{reason.text} " + tr("Take a photo out under Details, or start a new match.")
    if reason.code == Remedy.GIVE_GAME:
        return f"{reason.text} " + tr("Choose it as you would a photo, and then add this photo again.")
    if reason.code == Remedy.DROP_KITS:
        return f"{reason.text} " + tr("For hand-drawn grids, switch off the learned sheets under Sheets.")
    return reason.text
