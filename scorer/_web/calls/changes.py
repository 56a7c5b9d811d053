"""The calls that change one match. Each answers with its new state."""

import re
import unicodedata
from collections.abc import Sequence

from scorer._model.errors import UsageError
from scorer._model.match import FoulPolicy
from scorer._model.words import tr
from scorer._referee import changes, offers, uploads
from scorer._web.calls.desk import Desk, Json, MatchId, received
from scorer._web.calls.remedies import worded
from scorer._web.calls.state import state

_DASHES = str.maketrans("–—−", "---")


def upload(desk: Desk, match: MatchId, name: str, data: bytes = b"", earlier: bool = False, first: bool = True) -> Json:
    entry, file = uploads.upload(desk, match, received(name, data), earlier, first)
    return state(desk, entry) | {"uploaded": file.id}


def read(desk: Desk, match: MatchId, without_kits: Sequence[str] = ()) -> Json:
    """The answer says `busy` while another call is reading a file of this match."""
    mine = object()
    if desk.reading.setdefault(match, mine) is not mine:
        return state(desk, desk.entry(match)) | {"busy": True}
    try:
        return state(desk, uploads.read_next(desk, match, desk.tools_without(without_kits), worded))
    finally:
        del desk.reading[match]


def cancel(desk: Desk, match: MatchId, file: str) -> Json:
    return state(desk, uploads.cancel(desk, match, file))


def dismiss(desk: Desk, match: MatchId, receipt: str) -> Json:
    return state(desk, uploads.dismiss(desk, match, receipt))


def fix(desk: Desk, match: MatchId, fixes: dict[str, str]) -> Json:
    return state(desk, changes.answer(desk, match, list(fixes.items())))


def waive(desk: Desk, match: MatchId, handle: str, value: bool) -> Json:
    return state(desk, changes.waive(desk, match, [handle if value else f"undo:{handle}"]))


def name(desk: Desk, match: MatchId, player: str, value: str) -> Json:
    return state(desk, changes.name(desk, match, player, value))


def claim(desk: Desk, match: MatchId, player: str, value: str) -> Json:
    text = unicodedata.normalize("NFKC", value).strip().translate(_DASHES)
    if text and not re.fullmatch(r"[+-]?\d{1,9}", text):
        raise UsageError(tr("A claimed total is a whole number."))
    return state(desk, changes.claim(desk, match, player, int(text) if text else None))


def type_offers(desk: Desk, match: MatchId, value: str) -> Json:
    return state(desk, offers.type_in(desk, match, value))


def choose_offers(desk: Desk, match: MatchId, keep: bool) -> Json:
    return state(desk, offers.choose(desk, match, keep))


def fouls(desk: Desk, match: MatchId, value: FoulPolicy) -> Json:
    return state(desk, changes.say(desk, match, fouls=value))


def final(desk: Desk, match: MatchId, value: bool) -> Json:
    return state(desk, changes.say(desk, match, final=value))


def seat_first(desk: Desk, match: MatchId, player: str) -> Json:
    return state(desk, changes.seat_first(desk, match, player))


def move_grid(desk: Desk, match: MatchId, board: str, to: str) -> Json:
    return state(desk, changes.move_grid(desk, match, board, to))


def take_out(desk: Desk, match: MatchId, paper: str) -> Json:
    return state(desk, changes.take_out(desk, match, paper))


def remove(desk: Desk, match: MatchId, file: str) -> Json:
    return state(desk, changes.remove_file(desk, match, file))


def undo(desk: Desk, match: MatchId, revision: int) -> Json:
    return state(desk, changes.travel(desk, match, revision, is_back=True))


def redo(desk: Desk, match: MatchId, revision: int) -> Json:
    return state(desk, changes.travel(desk, match, revision, is_back=False))


def forget_photos(desk: Desk, match: MatchId) -> Json:
    return state(desk, desk.forget_photos(match))
