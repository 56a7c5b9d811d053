"""What all calls share."""

from collections.abc import Collection
from typing import Annotated, Any, NamedTuple, TypeAlias

from pydantic import StringConstraints

from scorer._io import options
from scorer._io.sources import Source
from scorer._model.errors import UsageError
from scorer._model.words import printable, tr
from scorer._pipeline import Tools
from scorer._referee.referee import Referee

Json: TypeAlias = dict[str, Any]
MatchId: TypeAlias = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,64}$")]

MOST_BYTES = 100 * 2**20
_MOST_NAME_LENGTH = 120


class Download(NamedTuple):
    name: str
    kind: str  # its media type
    data: bytes


class Desk(Referee):
    """The referee, with what the page has in hand and the book need not keep."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.reading: dict[str, object] = {}  # the matches whose next file some call is reading
        self.drafts: dict[str, Source] = {}  # see learning.py

    def tools_without(self, kits: Collection[str]) -> Tools:
        """With the book's learned kits, but for those that this browser has switched off."""
        return self.tools._replace(kits=options.kits(kit for key, kit in self.book.kits().items() if key not in kits))


def too_large() -> UsageError:
    return UsageError(tr("It is over the limit of {most} MiB. Send a smaller one.", most=MOST_BYTES >> 20))


def received(name: str, data: bytes) -> Source:
    if len(data) > MOST_BYTES:
        raise too_large()
    return Source(printable(name)[-_MOST_NAME_LENGTH:] or tr("photo"), data)
