"""What people say about a match: one model for the command, the Python API, the page and the book."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict

from scorer._model.match import FoulPolicy


class Stored(BaseModel):
    """Plain data that the book can keep."""

    model_config = ConfigDict(frozen=True, defer_build=True, ser_json_bytes="base64", val_json_bytes="base64")

    def but(self, **changes: Any) -> Self:
        """A changed copy. It is validated, so that nothing is saved that cannot be loaded."""
        return self.model_validate(dict(self) | changes)


class Answer(Stored):
    """What a field of a paper holds, as some photos showed it. `field` then lacks the role, which can change.

    Without `views` it is as it was typed, and is about whichever sheet has that field.
    """

    field: str
    value: str
    views: list[str] = []


class Seat(Stored):
    """Whose a copy of a page is, or which board a bare grid is. Without `paper`, of the next in the photos' order."""

    role: str
    paper: str = ""


class Said(Stored):
    """None leaves it to the sheets, or to the match file."""

    answers: list[Answer] = []
    seats: list[Seat] = []
    order_tells: bool = True  # the first copy photographed is A's; at a club night nobody chose that order
    setups: dict[str, Any] = {}  # by option, as a match file holds them
    names: dict[str, str] | None = None
    claims: dict[str, int] = {}
    waivers: list[str] = []
    fouls: FoulPolicy | None = None
    final: bool | None = None

    @property
    def names_boards(self) -> bool:
        return any("." in seat.role for seat in self.seats)
