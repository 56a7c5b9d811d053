"""A page as plain data: what is drawn, and where the fields are.

One description draws the PDF and guides the reader. Lengths are millimetres from the top left of a
frame that fits both A4 and Letter, so a sheet is the same on either paper and survives the wrong one.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from scorer._model.field import FieldId, Kind

Point = tuple[float, float]
Rect = tuple[float, float, float, float]  # x, y, width, height
Colour: TypeAlias = int  # 0xRRGGBB

BLACK, WHITE = 0x000000, 0xFFFFFF
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
NUMBERED = "numbered sheets"  # the subject of a print run's PDF in every language; no output replaces such a file
FIDUCIAL_MM = 14.0  # 1.75 mm a module: five pixels at 3 pixels a millimetre


class Frame(NamedTuple):
    """The part of the paper that is printed on."""

    width: float
    height: float

    def origin(self, paper: str) -> Point:
        """Where it lies on the paper."""
        width, height = PAPERS[paper]
        return (width - self.width) / 2, (height - self.height) / 2

    def fiducials(self, side_y: float) -> tuple[Point, ...]:
        """The top left corner of each: one in every corner of the frame, and one on either side at `side_y`."""
        right, bottom = self.width - FIDUCIAL_MM, self.height - FIDUCIAL_MM
        return (0.0, 0.0), (right, 0.0), (0.0, bottom), (right, bottom), (0.0, side_y), (right, side_y)


# By layout version. Many inkjets clip at 12.7 mm, and version 2 leaves 13 mm on both papers.
FRAMES = {1: Frame(194.0, 259.0), 2: Frame(184.0, 253.0)}


class Path(NamedTuple):
    """None leaves the fill or the stroke out."""

    points: Sequence[Point]
    closed: bool = False
    fill: Colour | None = None
    stroke: Colour | None = BLACK
    width: float = 0.3


class Dots(NamedTuple):
    centres: Sequence[Point]
    radius: float
    fill: Colour = BLACK


class Text(NamedTuple):
    """One line of plain text on the baseline `y`. Sizes are points."""

    x: float
    y: float
    text: str
    size: float = 9.0
    bold: bool = False
    align: Literal["left", "centre", "right"] = "left"
    colour: Colour = BLACK
    room: float | None = None  # the width that it shrinks to fit


class Prose(NamedTuple):
    """Paragraphs that shrink to fit `rect`. They are in ReportLab's markup, so users' text must be escaped."""

    rect: Rect
    paragraphs: Sequence[str]
    size: float = 9.0
    align: Literal["left", "centre"] = "left"
    colour: Colour = BLACK
    middle: bool = False  # centres them in the height of `rect`


class QrCode(NamedTuple):
    """It needs 2 mm of bare paper all round."""

    corner: Point
    side: float
    text: str


class Place(NamedTuple):
    """Where a field is."""

    id: FieldId
    kind: Kind
    rect: Rect


Shape = Path | Dots | Text | Prose | QrCode


class Page:
    """A page under construction. `sheet` is None for one that is not scored."""

    def __init__(self, frame: Frame, sheet: str | None = None, fiducials: Sequence[Point] = ()) -> None:
        self.frame = frame
        self.sheet = sheet
        self.fiducials = fiducials
        self.places: list[Place] = []
        self.shapes: list[Shape] = []  # all that is printed, from back to front
        self.landmarks: list[Path | Dots] = []  # those that the reader looks for
        self.tag_fillers: list[Shape] = []  # artwork for the places of the tags, on a sheet that has none
        self.advice: Callable[[str | None], list[Shape]] = lambda link: []  # how to get it scored, by an app's address

    def add(self, *landmarks: Path | Dots) -> None:
        """Print that the reader aligns a photo by. Once it is released, it must never move."""
        self.shapes.extend(landmarks)
        self.landmarks.extend(landmarks)

    def decorate(self, *shapes: Shape) -> None:
        """Words and artwork, which the reader ignores."""
        self.shapes.extend(shapes)

    def field(self, field_id: FieldId, kind: Kind, rect: Rect) -> None:
        self.places.append(Place(field_id, kind, rect))


class Rule(NamedTuple):
    """A part of a game's rules. The paragraphs are in the markup of `Prose`."""

    title: str
    paragraphs: Sequence[str]


class Layout(Protocol):
    """One version of a game's scored sheets: a module with these two functions."""

    def fiducials(self, name: str) -> Sequence[Point]:
        """The top left corner of each fiducial of a sheet. They do not depend on the setup."""

    def sheet(self, name: str, setup: Any) -> Page: ...


class Kit(ABC):
    """A game's printed matter. A game's `kit.py` names its instance `KIT`."""

    title: str
    layouts: Sequence[Layout]  # every version that was ever released, from 1 up
    version = 2  # the one that is printed today
    rules_pages = 1  # a print run has these only once

    def fiducials(self, sheet: str, version: int) -> Sequence[Point]:
        return self.layouts[version - 1].fiducials(sheet)

    def sheet(self, sheet: str, setup: Any, version: int) -> Page:
        return self.layouts[version - 1].sheet(sheet, setup)

    @abstractmethod
    def rules(self, setup: Any) -> list[Rule]:
        """In the language being spoken, for the rules page and the app. The first paragraph of all is the goal."""

    @abstractmethod
    def other_pages(self, setup: Any) -> list[Page]:
        """The rules, and then anything else that is not scored."""

    def tag(self, setup: Any) -> int | None:
        """48 bits that stand for a setup that is not the house's."""
        return None

    def printed(self, tag: int | None, given: Any) -> Any:
        """The setup that a sheet was printed with. `tag` is None for the house's.

        Raises ValueError(cause, remedy, code) when `given` lacks what is needed.
        """
        return given


def lightness(colour: Colour) -> float:
    """The grey that a mono printer or a grey photo makes of it, from 0 for black to 1 for white (ITU-R BT.601)."""
    red, green, blue = colour.to_bytes(3)
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255
