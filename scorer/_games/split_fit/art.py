"""What the pages of the Split & Fit kit share: its colours, title, pieces and credit."""

from scorer._art.figures import rectangle, rounded
from scorer._art.palette import INK, SOFT, Theme
from scorer._art.pencil import mark
from scorer._art.tips import Tip, box, erased, struck
from scorer._games.split_fit.pieces import FAMILIES
from scorer._games.split_fit.pieces import Shape as Piece
from scorer._model.page import WHITE, Path, Shape, Text
from scorer._model.words import tr, tr_later

TITLE = "Split & Fit"
THEME = Theme(strong=0x5B3AA8, tint=0xF3EFFC)
COLOURS = {"I": 0x4CC9F0, "O": 0xFFD23F, "T": 0xA074EC, "L": 0xF5822E, "S": 0x8FE39A}  # five greys too
PHOTOGRAPH = tr_later("both sheets")
CREDIT = tr_later(
    "Split &amp; Fit is a game by KitFlow Studio. These sheets, the house offers and the house rules are "
    "scorer’s own, and scorer is not affiliated with KitFlow Studio."
)


def title(x: float) -> list[Shape]:
    subtitle = tr("Take a piece, leave a piece, fill your lines.")
    return [Text(x, 8.2, TITLE, 30, True, colour=THEME.strong), Text(x, 13.2, subtitle, 8.5, colour=SOFT, room=70)]


def piece(family: str, x: float, y: float, cell: float, shape: Piece | None = None) -> list[Path]:
    """Centred on x, y."""
    shape = shape or FAMILIES[family]
    left = x - (max(c for _, c in shape) + 1) * cell / 2
    top = y - (max(r for r, _ in shape) + 1) * cell / 2
    return [rectangle((left + c * cell, top + r * cell, cell, cell), COLOURS[family], INK) for r, c in shape]


def emblem(x: float, y: float) -> list[Path]:
    """The five pieces fitted together, 31 mm wide and 13 mm high, with the top left corner at x, y."""
    cell = 4.4
    rows = ("LLLSSOO", "LTSS.OO", "TTTIIII")
    return [
        rounded((x + c * cell, y + r * cell, cell, cell), cell / 6, COLOURS[family], INK, 0.25)
        for r, row in enumerate(rows)
        for c, family in enumerate(row)
        if family in COLOURS
    ]


def _numbered(x: float, y: float) -> list[Shape]:
    cell = 5.0
    shapes: list[Shape] = [rectangle((x - 1.5 * cell, y - cell, 3 * cell, 2 * cell), WHITE, INK, 0.25)]
    for r, c in FAMILIES["T"]:
        middle = x + (c - 1) * cell, y + (r - 0.5) * cell
        shapes += [*box(*middle, cell), *mark("2", *middle, cell * 0.8)]
    return shapes


TIPS = (
    Tip(tr_later("Place"), tr_later("The round’s number goes in all four cells."), _numbered),
    Tip(tr_later("A mistake?"), tr_later("Erase well, and write the right number."), lambda x, y: erased(x, y, "5")),
    Tip(
        tr_later("No eraser?"),
        tr_later("Strike it out once, and write beside it."),
        lambda x, y: struck(x, y, "5", "6"),
    ),
)
