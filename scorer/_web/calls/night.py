"""The calls about one evening. Its photos arrive one by one, and are then sorted into matches together."""

import re
from collections.abc import Sequence
from typing import Literal

from scorer._io import options
from scorer._model.errors import UsageError
from scorer._model.match import DEFAULT_FOULS, FoulPolicy
from scorer._model.words import tr
from scorer._referee.evening import Evening
from scorer._referee.exports import matches_csv
from scorer._referee.orders import Orders, carry_out
from scorer._referee.placing import Terms
from scorer._referee.players import load_players
from scorer._referee.uploads import is_game_file
from scorer._report import photos
from scorer._web.calls.desk import Desk, Download, Json, received
from scorer._web.calls.remedies import worded

MOST_PHOTOS = 2000  # of one evening that wait to be sorted


def look(desk: Desk, evening: str | None = None) -> Json:
    night = Evening(desk, evening)
    listing, evenings = night.listing(), desk.book.evenings()
    unplaced = [one for one in listing.unplaced if not one.loose or one.loose.is_sorted]
    return {
        "name": night.name,
        "fouls": evenings.get(night.name) or DEFAULT_FOULS,
        "matches": [result.id for result in listing.results],
        "unplaced": [
            (
                file,
                worded(reason),
                loose and (loose.file.id or file),
                bool(loose and loose.views and loose.views[0].photo),
            )
            for file, reason, loose in unplaced
        ],
        "unsorted": len(listing.unplaced) - len(unplaced),
        "others": [name for name in reversed(evenings) if name != night.name],
    }


def picture(desk: Desk, evening: str, file: str) -> Download:
    """The first sheet of a photo that has no match."""
    for loose in (loose for loose in desk.book.loose_files(evening) if loose.file.id == file and loose.views):
        for view in (one for one in desk.scan(loose.file, {}).views if one.fingerprint.id == loose.views[0].id):
            return Download("sheet.jpg", "image/jpeg", photos.jpeg(view.shown))
    raise UsageError(tr("the photo is no longer in the book"))


def add(desk: Desk, evening: str, name: str, data: bytes = b"", without_kits: Sequence[str] = ()) -> Json:
    night, source, tools = Evening(desk, evening), received(name, data), desk.tools_without(without_kits)
    if is_game_file(source):
        desk.book.add_game(options.game(source))
        return {}
    if desk.book.count_loose(night.name) >= MOST_PHOTOS:
        raise UsageError(tr("At most {most} photos can be sorted at a time.", most=MOST_PHOTOS))
    for page in night.pages(source, source.name, tools):
        night.add(page, Terms(), tools)
    return {}


def sort(desk: Desk, evening: str, fouls: FoulPolicy | None = None, name: str = "", data: bytes | None = None) -> Json:
    """`data` is a players file that came with the photos."""
    night = Evening(desk, evening)
    terms = Terms(pairings={} if data is None else load_players(received(name, data)), fouls=fouls)
    _, warnings = carry_out(night, Orders(terms), night.sort(night.unsorted(), terms, desk.tools))
    return look(desk, evening) | {"warnings": warnings}


def players(desk: Desk, evening: str, name: str, data: bytes = b"") -> Json:
    _, warnings = carry_out(Evening(desk, evening), Orders(Terms(pairings=load_players(received(name, data)))))
    return look(desk, evening) | {"warnings": warnings}


def drop(desk: Desk, evening: str, file: str) -> Json:
    Evening(desk, evening).drop(file)
    return look(desk, evening)


def delete(desk: Desk, evening: str) -> Json:
    Evening(desk, evening).delete()
    return look(desk, evening)


def results(desk: Desk, evening: str, what: Literal["report", "csv"]) -> Download:
    listing = Evening(desk, evening).listing()
    if not listing.results:
        raise UsageError(tr("The matches of this evening have been deleted."))
    stem = re.sub(r"\W+", "-", f"club night {listing.evening}").strip("-")
    if what == "csv":
        return Download(f"{stem}.csv", "text/csv", matches_csv(listing.results))
    from scorer._referee.report import evening_report

    return Download(f"{stem}.html", "text/html", b"".join(evening_report(listing)))
