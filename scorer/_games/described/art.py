"""What the pages of a described game share: its colours, title, tips and credit."""

from scorer._art.figures import line
from scorer._art.palette import GRAPHITE, SOFT, Theme
from scorer._art.pencil import written
from scorer._art.tips import Tip, box, struck, tips_across
from scorer._games.described.description import Description
from scorer._games.described.wording import title_of, words_of
from scorer._model.codes import setup_name
from scorer._model.page import Rect, Shape, Text
from scorer._model.words import tr, tr_later

_THEMES = (
    Theme(strong=0x6A3FA0, tint=0xF3EEFA),
    Theme(strong=0xB3261E, tint=0xFDEFEC),
    Theme(strong=0x1F7A3D, tint=0xEBF6EC),
    Theme(strong=0x1D5FAD, tint=0xEBF2FB),
)
_NUMBER = Tip(
    tr_later("One number a box"),
    tr_later("A minus goes in front."),
    lambda x, y: [*box(x, y, 12), *written("24", x, y, 7)],
)
_NOTHING = Tip(
    tr_later("No points?"),
    tr_later("Write 0, a dash or an X."),
    lambda x, y: [*box(x, y, 12), line(x - 2.6, y + 0.2, x + 2.6, y - 0.2, 0.45, GRAPHITE)],
)
_TICK = Tip(tr_later("Small boxes"), tr_later("Mark one with a tick or a cross."), lambda x, y: box(x, y, 8, "tick"))
_WRONG = Tip(
    tr_later("Wrong number?"),
    tr_later("Erase it, or strike it out and write beside it."),
    lambda x, y: struck(x, y, "2", "3"),
)


def theme(description: Description) -> Theme:
    return _THEMES[sum(description.name.encode()) % len(_THEMES)]


def goal(description: Description) -> str:
    return tr("The lowest total wins.") if description.wins == "lowest" else tr("The highest total wins.")


def title(description: Description, x: float, room: float) -> list[Shape]:
    words = words_of(description, title_of(description))
    return [
        Text(x, 7.6, words, 23, True, colour=theme(description).strong, room=room),
        Text(x, 13.2, goal(description), 8.5, colour=SOFT, room=room),
    ]


def tips(description: Description, rect: Rect, size: float = 7.6) -> list[Shape]:
    has_ticks = any(boxes.kind == "tick" for boxes in description.fields.values())
    return tips_across(rect, (_TICK if has_ticks else _NUMBER, _NOTHING, _WRONG), theme(description), size)


def reminder() -> str:
    return tr("A dash or an X is 0. Your own sums are optional. After a foul, you rank below all who have none.")


def credit(description: Description) -> str:
    """With the code that tells two files of one name apart."""
    return tr("Printed by scorer from game file {code}.", code=setup_name(description.fingerprint))
