"""Small pictures of how to mark, each on a card with its words."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from scorer._art.figures import outline, rectangle
from scorer._art.furniture import card
from scorer._art.palette import FAINT, INK, Theme
from scorer._art.pencil import mark
from scorer._model.page import WHITE, Path, Prose, Rect, Shape
from scorer._model.words import tr

PICTURE_MM = 15.0  # the side of the square that a picture may fill
_GAP_MM = 2.0


class Tip(NamedTuple):
    title: str  # this and the words are marked with `tr_later`
    words: str
    picture: Callable[[float, float], Sequence[Shape]]  # from the x and y of its middle

    def prose(self) -> str:
        return f"<b>{tr(self.title)}</b><br/>{tr(self.words)}"


def tips_across(rect: Rect, tips: Sequence[Tip], theme: Theme, size: float = 7.6) -> list[Shape]:
    """A row of cards, each with its picture to the left of its words."""
    shapes: list[Shape] = []
    for (x, y, width, height), tip in zip(_cards(rect, len(tips)), tips):
        words = (x + PICTURE_MM + 3.5, y, width - PICTURE_MM - 4.5, height)
        shapes += [card((x, y, width, height), theme), *tip.picture(x + 1.8 + PICTURE_MM / 2, y + height / 2)]
        shapes.append(Prose(words, [tip.prose()], size, colour=INK, middle=True))
    return shapes


def tips_upright(rect: Rect, tips: Sequence[Tip], theme: Theme) -> list[Shape]:
    """A row of cards, each with its picture above its words."""
    shapes: list[Shape] = []
    for (x, y, width, height), tip in zip(_cards(rect, len(tips)), tips):
        words = (x + 1, y + PICTURE_MM + 1.5, width - 2, height - PICTURE_MM - 1.5)
        shapes += [card((x, y, width, height), theme), *tip.picture(x + width / 2, y + 1.2 + PICTURE_MM / 2)]
        shapes.append(Prose(words, [tip.prose()], 7.4, "centre", INK))
    return shapes


def _cards(rect: Rect, count: int) -> list[Rect]:
    x, y, width, height = rect
    step = (width + _GAP_MM) / count
    return [(x + i * step, y, step - _GAP_MM, height) for i in range(count)]


def box(x: float, y: float, size: float, *marks: str) -> list[Path]:
    """A field centred on x, y, with pencil marks on top of each other."""
    frame = rectangle((x - size / 2, y - size / 2, size, size), WHITE, INK, 0.25)
    return [frame, *(stroke for name in marks for stroke in mark(name, x, y, size * 0.85))]


def erased(x: float, y: float, name: str = "cross") -> list[Path]:
    """An eraser at work on a mark."""
    left, top = x - 1.5, y - 7
    rubber = Path(outline("0,6.5 6.5,0 10,3.5 4.5,9 2.5,9", left, top, 9), True, 0xF9A8BC, INK, 0.25)
    sleeve = Path(outline("3,3.5 6.5,0 10,3.5 6.5,7", left, top, 9), True, 0x5FA0EE, INK, 0.25)
    return [*box(x - 2, y + 2, 9), *mark(name, x - 2, y + 2, 7.5, FAINT), rubber, sleeve]


def struck(x: float, y: float, wrong: str, right: str) -> list[Path]:
    """A number that is struck out, with the right one beside it."""
    old = [stroke for name in (wrong, "strike") for stroke in mark(name, x - 2.7, y - 1, 6)]
    return [*box(x, y, 12), *old, *mark(right, x + 2.9, y + 0.8, 7)]
