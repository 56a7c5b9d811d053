"""Looks at a blank page unaided: finds its groups of boxes, and proposes which are a sheet's areas."""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from scorer._games.areas import PLAYER_HEADING, Area, areas_of, missing
from scorer._games.contract import Game
from scorer._learn.boxes import reading_order
from scorer._learn.groups import Layout
from scorer._learn.labels import numbers_in, orders
from scorer._learn.lost import with_lost_boxes
from scorer._learn.naming import labels_of, name_groups
from scorer._learn.outline import Outline
from scorer._learn.phrases import Phrase, phrases_of
from scorer._learn.places import WIDEST, CountError, fields_in, propose_grids
from scorer._learn.straighten import rect_in_mm, straight_blank
from scorer._learn.survey import Boxes, boxes_among
from scorer._learn.tracing import bounds, holds, shapes_in, whole
from scorer._locate.grids.headings import available as has_tesseract
from scorer._model.field import FieldId
from scorer._model.page import Rect
from scorer._model.photo import Array, Photo

_ENOUGH_BOXES = 0.5  # share of a sheet's boxes that a page must have for its words to be read
_MOST_CHOICES = 300
_SHARPER, _SOFT_PIXELS, _DARKER = 1.5, 3, 2.2
_GAINS = (1.0, 2.0)  # of contrast, for one look at the words after another


class Blank:
    """A blank page, with what is found on it whichever sheet it may be."""

    def __init__(self, photo: Photo) -> None:
        self.photo, self.straight = photo, straight_blank(photo)
        self._survey(self.straight.picture)
        self._read = cache(self._words)

    def _survey(self, picture: Array) -> None:
        self.shapes = shapes_in(picture, whole(picture), every=2)
        boxes = boxes_among(self.shapes.no_longer_than(WIDEST))
        self.boxes = with_lost_boxes(self.straight.picture, boxes, self.shapes.rects)

    def other_tracings(self) -> Iterator["Blank"]:
        """The page traced again: sharper, which parts icons from outlines, and darker, which shows pale tints."""
        picture = self.straight.picture
        sharper = cv2.addWeighted(picture, 1 + _SHARPER, cv2.GaussianBlur(picture, (0, 0), _SOFT_PIXELS), -_SHARPER, 0)
        for changed in (sharper, 255 - cv2.convertScaleAbs(255 - picture, alpha=_DARKER)):
            other = copy(self)
            other._survey(changed)
            yield other

    def fractions(self, rect: Array) -> Rect:
        x, y, w, h = np.round(rect_in_mm(np.linalg.inv(self.straight.from_picture), rect), 4).tolist()
        return x, y, w, h

    def readings(self, labels: Sequence[str]) -> Iterator[list[Phrase]]:
        """A PDF's own text, and then Tesseract's, since the labels may be pictures. There may be neither."""
        own = [(text, rect_in_mm(self.straight.from_picture, np.array(rect))) for text, rect in self.photo.words()]
        if own or not has_tesseract():
            yield phrases_of(own, labels, exact=True)
        for gain in _GAINS if has_tesseract() else ():
            yield phrases_of(self._read(gain), labels, exact=False)

    def _words(self, gain: float) -> list[tuple[str, Array]]:
        from scorer._learn.lettering import read_words

        return read_words(self.photo.grey, self.straight, self.boxes.rects[self.boxes.neat], gain)


class Proposal(NamedTuple):
    blank: Blank
    page: str | None  # None when it seems to be no sheet of the game
    named: dict[str, dict[FieldId, Array]]  # the places of each area's fields
    missing: Sequence[Area] = ()
    player: int = 0  # the number of the one whose sheet it says it is

    @property
    def outline(self) -> Outline:
        """With the fields listed where the print has them in another order than the game."""
        areas, listed = {}, {}
        for area, boxes in self.named.items():
            rects = np.array(list(boxes.values()))
            areas[area] = self.blank.fractions(bounds(rects))
            if (order := [list(boxes)[i] for i in reading_order(rects)]) != list(boxes):
                listed[area] = order
        return Outline(self.blank.photo, self.page or "", areas, listed)

    @property
    def unnamed(self) -> list[Array]:
        """The boxes of each other group. A lone figure is most likely a letter or an icon."""
        boxes = _apart_from(self.blank.boxes, [box for fields in self.named.values() for box in fields.values()])
        groups = (list(group.boxes) for group in Layout(boxes).likely_groups(list(map(_kind, self.missing))))
        return [boxes.rects[group] for group in groups if boxes.neat[group[0]] or len(group) > 2]


def _apart_from(boxes: Boxes, rects: Sequence[Array]) -> Boxes:
    return boxes.where(holds(np.array(rects).reshape(-1, 1, 4), boxes.rects).sum(axis=0) == 0)


def propose(game: Game, page: str, blank: Blank) -> Proposal:
    """A page that is named in part is looked at again. Only a look that names all of it counts."""
    first = _at_one_look(game, page, blank)
    tracings = blank.other_tracings() if first.named and first.missing else ()
    others = (_at_one_look(game, page, tracing) for tracing in tracings)
    return next((other._replace(blank=blank) for other in others if not other.missing), first)


def _at_one_look(game: Game, page: str, blank: Blank) -> Proposal:
    areas = areas_of(game, page)
    grids = propose_grids(blank.straight.picture, blank.shapes, areas)
    best = Proposal(blank, page, {}, missing(areas, ()))
    if not grids and len(blank.boxes.rects) < _ENOUGH_BOXES * sum(len(area.fields) for area in best.missing):
        return best
    if not grids and all(area.columns for area in best.missing):
        return best
    labels = labels_of(areas)
    for phrases in blank.readings([*labels, PLAYER_HEADING]) if any(labels) else [[]]:
        named = _in_numbered_order(grids, areas, phrases)
        groups = name_groups(
            areas, _apart_from(blank.boxes, [bounds(np.array(list(f.values()))) for f in named.values()]), phrases
        )
        named |= _confirmed(game, blank, areas, groups)
        lacking = missing(areas, {field for area in areas if area.id in named for field in area.all_fields})
        if len(lacking) < len(best.missing):
            players = {number for number, _ in numbers_in(phrases, PLAYER_HEADING)[0]}
            best = Proposal(blank, page, named, lacking, players.pop() if len(players) == 1 else 0)
        if not best.missing:
            break
    return best


def _in_numbered_order(
    grids: Sequence[Array], areas: Sequence[Area], phrases: Sequence[Phrase]
) -> dict[str, dict[FieldId, Array]]:
    if not grids:
        return {}
    wanted = [area for area in areas if area.columns]
    likeliest = orders(np.array([bounds(cells) for cells in grids]), phrases, wanted[0].wording.heading)[:1]
    return {area.id: dict(zip(area.fields, grids[i])) for order in likeliest for area, i in zip(wanted, order)}


def _confirmed(
    game: Game, blank: Blank, areas: Sequence[Area], groups: dict[str, Array]
) -> dict[str, dict[FieldId, Array]]:
    """The groups whose boxes are found again within a rectangle around them, as they will be when the kit is made."""
    named = {}
    for area in (area for area in areas if area.id in groups):
        boxes, kinds = groups[area.id], [game.fields[field].kind for field in area.fields]
        try:
            again = fields_in(blank.straight.picture, bounds(boxes), area, kinds)
        except CountError:
            continue
        if holds(np.array(list(again.values())), boxes[reading_order(boxes)]).all():
            named[area.id] = dict(zip(area.fields, boxes))
    return named


def _kind(area: Area) -> tuple[int, bool]:
    """Its number of boxes, and whether each has a label."""
    return len(area.fields), bool(area.wording.boxes)


def choices(blank: Blank, areas: Sequence[Area]) -> dict[str, list[Rect]]:
    """For each area, the groups that have its number of boxes, the plainest first."""
    layout = Layout(blank.boxes)
    groups = {kind: layout.plainest_groups(*kind)[:_MOST_CHOICES] for kind in set(map(_kind, areas))}
    rects = {kind: [blank.fractions(group.rect) for group in some] for kind, some in groups.items()}
    return {area.id: rects[_kind(area)] for area in areas}
