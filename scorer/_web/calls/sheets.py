"""The sheets as the page shows them. Each has up to two faces: its photo, and its print with the reading filled in."""

import json
import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache

from scorer._games.contract import Game
from scorer._judge.verdict import Ruling
from scorer._model.errors import UsageError
from scorer._model.field import LETTERS, Reading
from scorer._model.page import Page, Place, Point, Rect
from scorer._model.words import capitalised, named, role_name, sheet_name, tr, who
from scorer._recognise.views import View
from scorer._report import drawing, photos
from scorer._report.model import Overlay
from scorer._report.overlays import bounds, rounded
from scorer._report.room import Room
from scorer._web.calls.desk import Desk, Download, Json, MatchId
from scorer._web.calls.svg import svg

_MARGIN_MM = 15  # around the fields: room for the labels
_LABEL_SHARE = 0.043  # of the frame's width, which makes letters of 13 pixels on a phone
_LABEL_BESIDE_BOXES = 0.8  # of the smallest field: the page opens such a sheet enlarged
_MOST_TAB_LETTERS = 10  # of a name; a longer one would push the other tabs off the screen


def tab_of(sheet: str) -> str:
    player, _, game = sheet.partition(".g")
    if game:
        return tr("{player}, game {game}", player=who(player), game=game)
    return who(sheet) if sheet in LETTERS else capitalised(tr(sheet))


def checklist(ruling: Ruling) -> list[Json]:
    return [
        {"title": ruling.say(capitalised(sheet_name(sheet))), "seen": sheet in ruling.match.sheets}
        for sheet in ruling.game.sheets
    ]


def tabs(ruling: Ruling, views: Mapping[str, View], overlays: Sequence[Overlay]) -> list[Json]:
    game, reading = ruling.game, ruling.match.fields
    names = sorted(views, key=lambda name: (game.sheets.index(name.partition(".")[0]), name)) or ruling.match.sheets
    short = {player: name for player, name in ruling.match.names.items() if len(name) <= _MOST_TAB_LETTERS}
    unnamed, found = set(game.players) - set(short), []
    for name in names:
        page, view = _page(game, name.partition(".")[0]), views.get(name)
        places = [place for place in page.places if name in (game.fields[place.id].board, page.sheet)]
        found.append(
            {
                "name": name,
                "tab": tr("Sheet {player}", player=name) if name in unnamed else named(tab_of(name), short),
                "title": ruling.say(capitalised(role_name(name))),
                "photo": view
                and _face(_photo_key(view), photos.size_mm(view.rectified), view.places, overlays, reading),
                "print": _face(
                    f"print {zlib.crc32(repr((game.name, game.setup)).encode())}", page.frame, places, overlays, reading
                ),
            }
        )
    return found


def _face(key: str, size: Point, places: Sequence[Place], overlays: Sequence[Overlay], reading: Reading) -> Json:
    """`key` changes whenever the picture does."""
    rects = {place.id: rounded(place.rect) for place in places}
    own = [overlay for overlay in overlays if not rects.keys().isdisjoint(overlay["fields"])]
    own.sort(key=lambda overlay: overlay["style"] != "pointer")  # it shows only when picked, so it gets room last
    written = tuple(rect for field, rect in rects.items() if field in reading)
    return {"key": key, "size": size, "rects": rects, **_drawn(tuple(rects.items()), written, json.dumps(own))}


@lru_cache(maxsize=32)
def _drawn(rects: tuple[tuple[str, Rect], ...], written: tuple[Rect, ...], overlays: str) -> Json:
    """A tap leaves most sheets as they were, and a photo of our own print has the same fields as the print."""
    frame = bounds((rect for _, rect in rects), _MARGIN_MM)
    room = Room.around([rect for _, rect in rects], written, frame)
    least = min(side for _, rect in rects if (side := min(rect[2:])))
    height = min(_LABEL_SHARE * frame[2], _LABEL_BESIDE_BOXES * least)
    drawn = drawing.place(dict(rects), json.loads(overlays), room, height)
    return {"frame": frame, "overlays": [{**one.overlay, "shapes": one.shapes, "labels": one.labels} for one in drawn]}


def _photo_key(view: View) -> str:
    return f"photo {zlib.crc32(view.rectified.tobytes())}"


@lru_cache(maxsize=16)
def _page(game: Game, sheet: str) -> Page:
    return game.kit.sheet(sheet, game.setup, game.kit.version)


def picture(desk: Desk, match: MatchId, name: str, key: str) -> Download:
    scored = desk.rule(desk.entry(match).inputs)
    if scored and (view := scored.views.get(name)) and key == _photo_key(view):
        return Download("sheet.jpg", "image/jpeg", photos.jpeg(view.shown))
    if scored and not key.startswith("photo") and (sheet := name.partition(".")[0]) in scored.ruling.game.sheets:
        return Download("sheet.svg", "image/svg+xml", svg(_page(scored.ruling.game, sheet)))
    raise UsageError(tr("This sheet is no longer in the match."))
