"""What the pages of the shapes kit share: its colours, title, symbols and credit."""

from scorer._art.figures import circle, rounded
from scorer._art.palette import INK, SOFT, Theme
from scorer._art.tips import Tip, box, struck
from scorer._model.page import Path, Shape, Text
from scorer._model.words import tr, tr_later

TITLE = "Cut and choose shapes"
THEME = Theme(strong=0x0B7A75, tint=0xE9F7F5)
COLOURS = {"circle": 0xFFD23F, "triangle": 0xF9806B, "square": 0x3F86D9}  # light, middling and dark in grey
PHOTOGRAPH = tr_later("the record sheet")
CREDIT = tr_later(
    "The game is published as “Cut and choose shapes: rules and printable materials”. "
    "These pages are scorer’s own, and one record sheet for both players is a house choice."
)


def title(x: float) -> list[Shape]:
    subtitle = tr("One of you divides the cards. The other chooses a pile.")
    return [Text(x, 7.6, TITLE, 23, True, colour=THEME.strong), Text(x, 13.2, subtitle, 8.5, colour=SOFT, room=88)]


def symbol(shape: str, x: float, y: float, size: float) -> Path:
    """Centred on x, y."""
    half, fill, width = size / 2, COLOURS[shape], 0.25 + size * 0.02
    if shape == "circle":
        return circle(x, y, half, fill, INK, width)
    if shape == "square":
        half *= 0.92  # so that it looks as large as the others
        return rounded((x - half, y - half, 2 * half, 2 * half), size * 0.06, fill, INK, width)
    return Path(((x, y - half), (x + half * 1.1, y + half), (x - half * 1.1, y + half)), True, fill, INK, width)


def emblem(x: float, y: float) -> list[Path]:
    """The three shapes, 30 mm wide and 14 mm high, with the top left corner at x, y."""
    return [symbol(shape, x + 5.5 + i * 9.5, y + (8.3 if i % 2 else 5.5), 10) for i, shape in enumerate(COLOURS)]


TIPS = (
    Tip(tr_later("Choose"), tr_later("Mark one box with a tick or a cross."), lambda x, y: box(x, y, 10, "tick")),
    Tip(
        tr_later("Wrong box?"),
        tr_later("Scribble it out, and tick the other."),
        lambda x, y: box(x, y, 10, "tick", "scribble"),
    ),
    Tip(
        tr_later("Wrong number?"),
        tr_later("Erase it, or strike it out and write beside it."),
        lambda x, y: struck(x, y, "2", "3"),
    ),
)
