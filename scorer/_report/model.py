"""The shape of a presentation. It is plain JSON, and its sentences are translated and hold the players' names.

Lengths are millimetres on a rectified sheet.
"""

from typing import TypedDict

from scorer._model.field import FieldId
from scorer._model.page import Rect


class Sheet(TypedDict):
    """A sheet or a bare grid that a photo shows."""

    name: str  # its key among the views
    title: str
    size_mm: tuple[float, float]
    rects: dict[FieldId, Rect]


class CloseUp(TypedDict):
    sheet: str
    frame: Rect
    rects: list[Rect]  # to outline within it


class Line(TypedDict):
    text: str
    fields: list[FieldId]
    crops: list[CloseUp]


class Note(Line):
    code: str  # a finding's, or "comparison" or "remark"
    aside: bool  # a short ruling leaves it out


class Topic(TypedDict):
    heading: str
    lines: list[Line]


class Term(TypedDict):
    label: str
    working: str
    points: int
    text: str  # the three in one line


class Player(TypedDict):
    id: str
    name: str
    total: int | None  # the one that decides
    written: int | None  # what the terms add up to, where that is another
    wins: bool
    place: int | None  # in the ranking of a decided match of more than two
    terms: list[Term]
    handwriting: list[CloseUp]  # the box for their name


class Doubt(TypedDict):
    message: str
    waived: bool
    handle: str  # the waiver that takes the sheets as read


class Candidate(TypedDict):
    value: str
    words: str


class Question(TypedDict):
    field: FieldId
    label: str
    crops: list[CloseUp]
    settles: str  # says how many other marks the answer settles, if any
    like: list[CloseUp]  # a few of those
    choices: list[Candidate]  # in the field's own order, so that a button does not move about


class Change(TypedDict):
    """A mark that a later photo has lost. It is an agreed correction, or a foul."""

    message: str
    crops: list[CloseUp]
    handle: str  # the waiver that says it was agreed
    fixes: dict[FieldId, str]  # the answers that say it was not


class Choice(TypedDict):
    words: str
    fixes: dict[FieldId, str]


class WayOut(TypedDict):
    """Something to say that would clear a foul."""

    text: str
    choices: list[Choice]


class Foul(TypedDict):
    key: str
    handle: str  # the waiver for this very foul
    label: str
    message: str
    rule: str
    house: str
    slip: str
    without: str  # the totals without it
    waived: bool
    waivable: bool
    possible: bool
    fields: list[FieldId]
    crops: list[CloseUp]
    offers: list[WayOut]


class Overlay(TypedDict):
    style: str  # area, line or badge for the count; foul, unsure, corrected or pointer for an outline
    fields: list[FieldId]
    text: str
    group: int
    legend: str
    colour: str


class Key(TypedDict):
    """One line of the legend."""

    sample: str
    colour: str
    text: str


class Cell(TypedDict):
    text: str
    group: int | None  # cells of a group share a colour
    field: FieldId
    right: bool  # a wall is drawn on that side
    below: bool
    unsure: bool


class Panel(TypedDict):
    title: str
    has_walls: bool
    rows: list[list[Cell]]


class Table(TypedDict):
    title: str
    header: list[str]
    rows: list[list[str]]


class Presentation(TypedDict):
    game: str
    title: str
    status: str
    result: str  # the headline's beginning
    reasons: str  # and its rest
    can_end: bool  # it would have a winner if the players said that the game is over
    as_written: str  # the totals
    without_fouls: str  # a sentence, where the fouls count
    players: list[Player]
    date: list[CloseUp]
    doubt: Doubt | None
    questions: list[Question]
    changes: list[Change]
    fouls: list[Foul]  # waived ones too
    differences: list[Topic]
    advice: list[Topic]
    notes: list[Note]
    corrections: list[Line]
    overlays: list[Overlay]
    legend: list[Key]
    sheets: list[Sheet]
    panels: list[Panel]
    tables: list[Table]
