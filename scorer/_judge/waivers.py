"""Which findings the players have agreed to let stand. Letter case does not matter in a waiver."""

from collections.abc import Iterable, Sequence

from scorer._games.findings import Common, Issue
from scorer._io.typed import excerpt
from scorer._model.errors import UsageError
from scorer._model.match import SEAL_MARK, Record, updated
from scorer._model.words import tr

_UNDO = "undo:"


def _folded(texts: Iterable[str]) -> list[str]:
    return [text.strip().lower() for text in texts]


def is_doubtful(record: Record) -> bool:
    return bool(record.doubt) and Common.DOUBTFUL_SHEETS not in _folded(record.waivers)


def is_waived(foul: Issue, record: Record) -> bool:
    waivers = _folded(record.waivers)
    return bool(waivers) and (foul.key.lower() in waivers or foul.handle(record.fields).lower() in waivers)


def waivers_of(record: Record) -> list[str]:
    """In the form that does no harm once a correction has removed the foul."""
    return [waiver for waiver in record.waivers if SEAL_MARK in waiver or waiver == Common.DOUBTFUL_SHEETS]


def lasting(typed: Iterable[str], record: Record) -> list[str]:
    """The typed waivers that gave this record, so that "all" or a number never takes in a foul that shows later."""
    return [waiver for waiver in dict.fromkeys(typed) if waiver.strip().lower().startswith(_UNDO)] + waivers_of(record)


def _key_in(handle: str) -> str:
    return handle.partition(SEAL_MARK)[0].strip().lower()


def with_waivers(record: Record, waivers: Iterable[str], fouls: Sequence[Issue]) -> Record:
    """In order. One that begins with `undo:` takes a waiver back."""
    for typed in waivers:
        waiver = typed.strip().lower()
        if waiver.startswith(_UNDO):
            record = _without(record, [_key_in(waiver.removeprefix(_UNDO))])
        elif waiver == Common.DOUBTFUL_SHEETS:
            if is_doubtful(record):
                record = updated(record, waivers=[*record.waivers, waiver])
        else:
            named = [foul for number, foul in enumerate(fouls, 1) if waiver in _names(foul, number, record)]
            if not named and SEAL_MARK not in waiver:  # a handle may outlive its foul
                known = tr("The fouls are {keys}.", keys=", ".join(foul.key for foul in fouls))
                cause = tr("There is no foul {waiver} to waive.", waiver=excerpt(typed))
                raise UsageError(cause + " " + (known if fouls else tr("This match has none.")))
            record = _with(record, named)
    return record


def _names(foul: Issue, number: int, record: Record) -> list[str]:
    with_player = f"{foul.code}:{foul.player}", f"{foul.player}:{foul.code}"
    return _folded(["all", str(number), foul.key, foul.handle(record.fields), foul.code, *with_player, *foul.fields])


def _with(record: Record, fouls: Sequence[Issue]) -> Record:
    others = _without(record, _folded(foul.key for foul in fouls)).waivers
    return updated(record, waivers=others + [foul.handle(record.fields) for foul in fouls])


def _without(record: Record, keys: Sequence[str]) -> Record:
    return updated(record, waivers=[waiver for waiver in record.waivers if _key_in(waiver) not in keys])
