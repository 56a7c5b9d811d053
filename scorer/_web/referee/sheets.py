"""The sheets as the page shows them. Each has up to two faces: its photo, and its print with the reading filled in."""

import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache

from scorer._games.contract import Game
from scorer._games.pair import PLAYERS
from scorer._judge.verdict import Ruling
from scorer._model.errors import UsageError
from scorer._model.page import Page, Place, Point
from scorer._model.words import sheet_name, tr, who
from scorer._recognise.views import View
from scorer._report import photos
from scorer._web.referee.desk import Desk, Download, Json, MatchId
from scorer._web.referee.svg import svg


def name_of(sheet: str) -> str:
    """A sheet or a board, in a sentence."""
    player, _, game = sheet.partition(".g")
    return tr("{player}'s game {game}", player=who(player), game=game) if game else sheet_name(sheet)


def tab_of(sheet: str) -> str:
    player, _, game = sheet.partition(".g")
    if game:
        return tr("{player}, game {game}", player=who(player), game=game)
    return who(sheet) if sheet in PLAYERS else _capitalised(tr(sheet))


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def checklist(ruling: Ruling) -> list[Json]:
    return [
        {"title": ruling.say(_capitalised(sheet_name(sheet))), "seen": sheet in ruling.match.sheets}
        for sheet in ruling.game.sheets
    ]


def tabs(ruling: Ruling, views: Mapping[str, View]) -> list[Json]:
    game = ruling.game
    names = sorted(views, key=lambda name: (game.sheets.index(name.partition(".")[0]), name)) or ruling.match.sheets
    unnamed, found = set(PLAYERS) - set(ruling.match.names), []
    for name in names:
        page, view = _page(game, name.partition(".")[0]), views.get(name)
        places = [place for place in page.places if name in (game.fields[place.id].board, page.sheet)]
        found.append(
            {
                "name": name,
                "tab": ruling.say(tr("Sheet {player}", player=name) if name in unnamed else tab_of(name)),
                "title": ruling.say(_capitalised(name_of(name))),
                "photo": view and _face(_photo_key(view), photos.size_mm(view.rectified), view.places),
                "print": _face(f"print {zlib.crc32(repr((game.name, game.setup)).encode())}", page.frame, places),
            }
        )
    return found


def _face(key: str, size: Point, places: Sequence[Place]) -> Json:
    """`key` changes whenever the picture does."""
    return {"key": key, "size": size, "rects": {p.id: [round(float(length), 2) for length in p.rect] for p in places}}


def _photo_key(view: View) -> str:
    return f"photo {zlib.crc32(view.rectified.tobytes())}"


@lru_cache(maxsize=16)
def _page(game: Game, sheet: str) -> Page:
    return game.kit.sheet(sheet, game.setup, game.kit.version)


def picture(desk: Desk, match: MatchId, name: str, key: str) -> Download:
    inputs = desk.entry(match).inputs
    if key.startswith("photo"):
        if (view := desk.sheets(inputs).views.get(name)) and key == _photo_key(view):
            return Download("sheet.jpg", "image/jpeg", photos.jpeg(view.shown))
    elif (scored := desk.rule(inputs)) and (sheet := name.partition(".")[0]) in scored.ruling.game.sheets:
        return Download("sheet.svg", "image/svg+xml", svg(_page(scored.ruling.game, sheet)))
    raise UsageError(tr("This sheet is no longer in the match."))
