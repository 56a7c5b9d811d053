"""The calls that the page can make. Each is a function of the desk and the call's arguments."""

from collections import deque
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from pydantic import ConfigDict, ValidationError, validate_call

from scorer._model.errors import ScorerError
from scorer._model.words import speaking, tr
from scorer._pipeline import Tools
from scorer._referee.book import Book
from scorer._referee.loose import Reason
from scorer._web.calls import changes, downloads, games, learning, library, night, sheets, state
from scorer._web.calls.catalogue import LANGUAGES, words
from scorer._web.calls.desk import Desk, Download, Json
from scorer._web.calls.remedies import worded

_CALLS: dict[str, Callable[..., Json | Download]] = {
    "match": state.look,
    "sheet": sheets.picture,
    "upload": changes.upload,
    "read": changes.read,
    "cancel": changes.cancel,
    "dismiss": changes.dismiss,
    "fix": changes.fix,
    "waive": changes.waive,
    "name": changes.name,
    "claim": changes.claim,
    "offers": changes.type_offers,
    "choose_offers": changes.choose_offers,
    "fouls": changes.fouls,
    "final": changes.final,
    "seat_first": changes.seat_first,
    "move_grid": changes.move_grid,
    "remove": changes.remove,
    "take_out": changes.take_out,
    "undo": changes.undo,
    "redo": changes.redo,
    "forget_photos": changes.forget_photos,
    "download": downloads.of_match,
    "blank_kit": downloads.blank_kit,
    "games": games.overview,
    "library": library.overview,
    "delete": library.delete,
    "keep_game": library.keep_game,
    "delete_game": library.delete_game,
    "standings_file": library.standings_file,
    "evening": night.look,
    "evening_picture": night.picture,
    "evening_drop": night.drop,
    "evening_delete": night.delete,
    "night_add": night.add,
    "night_sort": night.sort,
    "night_players": night.players,
    "night_file": night.results,
    "learn_plan": learning.plan,
    "learn_values": learning.values,
    "learn_blank": learning.blank,
    "learn_preview": learning.preview,
    "learn_propose": learning.propose,
    "learn": learning.learn,
    "learn_check": learning.check,
    "keep_kit": learning.keep_kit,
    "kit_file": learning.kit_file,
    "rename_kit": learning.rename_kit,
    "delete_kit": learning.delete_kit,
}
# These take a core for about a second, and much memory.
SLOW_CALLS = {"read", "download", "blank_kit", *(name for name in _CALLS if name.startswith(("night", "learn")))}
_MOST_REMEMBERED = 1000  # changes


class Switchboard:
    def __init__(self, book: Book, tools: Tools, scans_kept: int = 8) -> None:
        self._desk = Desk(book, tools, scans_kept)
        self._done: deque[object] = deque(maxlen=_MOST_REMEMBERED)

    def forget(self) -> None:
        """Frees the memory of the latest scans and rulings. They are in the book too."""
        self._desk.forget()

    def call(self, name: str, arguments: Mapping[str, Any], data: bytes | None = None) -> Json | Download:
        """What cannot be done gives `{"refused": reason}` and changes nothing. Threads may call at the same time.

        A change may carry an id, `once`. The page sends it again when no answer came, and it is still made only once.
        """
        given = dict(arguments) | ({} if data is None else {"data": data})
        if (once := given.pop("once", None)) in self._done.copy():
            name, given = "match", {key: given[key] for key in ("match", "language") if key in given}
        answer = self._answer(name, given)
        if once and isinstance(answer, dict) and "refused" not in answer:
            self._done.append(once)
        return answer

    def _answer(self, name: str, given: dict[str, Any]) -> Json | Download:
        language = str(given.pop("language", LANGUAGES[0]))
        language = language if language in LANGUAGES else LANGUAGES[0]
        with speaking(language):
            out_of_date = {"refused": tr("The referee did not understand the page. Reload it, and try again.")}
            try:
                if name == "words":
                    return words(language)
                return _checked(name)(self._desk, **given) if name in _CALLS else out_of_date
            except ValidationError as error:
                if error.title != _CALLS[name].__name__:  # not about the arguments, so a fault of ours
                    raise
                return out_of_date
            except ScorerError as error:
                return {"refused": worded(Reason.of(error))}


@cache
def _checked(name: str) -> Callable[..., Json | Download]:
    return validate_call(config=ConfigDict(arbitrary_types_allowed=True))(_CALLS[name])
