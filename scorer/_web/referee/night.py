"""A club night: photos arrive one by one, and are then sorted into matches together."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from scorer._book.entry import Entry
from scorer._book.inputs import Said
from scorer._book.standings import Result
from scorer._club.arrivals import arrive, inputs_of
from scorer._club.night import Night
from scorer._club.players import load_players, match_key, undated
from scorer._club.results import Evening, as_csv
from scorer._io.options import Options
from scorer._model.errors import UsageError
from scorer._model.match import FoulPolicy
from scorer._model.words import tr
from scorer._web.referee.desk import Desk, Download, Json, MatchId
from scorer._web.referee.refusals import for_the_page
from scorer._web.referee.uploads import received

MOST_PHOTOS = 2000  # that wait to be sorted, over all phones


def add(desk: Desk, night: MatchId, name: str, data: bytes = b"", without_kits: Sequence[str] = ()) -> Json:
    if sum(map(len, list(desk.arrivals.values()))) >= MOST_PHOTOS:
        raise UsageError(tr("At most {most} photos can be sorted at a time.", most=MOST_PHOTOS))
    source = received(name, data)
    read = partial(desk.read, said=Said(), without_kits=without_kits)
    for page in inputs_of(desk.book, source, source.name, desk.tools.count_pages):
        desk.arrivals.setdefault(night, []).append(arrive(desk.book, page, read))
    return {}


def judge(desk: Desk, night: MatchId, fouls: FoulPolicy | None = None) -> Json:
    sorter = Night(desk.book, Options(fouls=fouls), partial(desk.read, said=Said()))
    sorter.arrivals = desk.arrivals.pop(night, [])
    try:
        matches = [entry.id for entry in sorter.judge()]
    finally:
        sorter.close()
    return {"matches": matches, "unplaced": [(file, for_the_page(reason)) for file, reason in sorter.unplaced]}


def _entries(desk: Desk, matches: Sequence[str]) -> list[Entry]:
    if entries := [entry for entry in map(desk.book.get, matches) if entry and entry.match]:
        return entries
    raise UsageError(tr("The matches of this evening have been deleted."))


def players(desk: Desk, matches: list[MatchId], name: str, data: bytes = b"") -> Json:
    keys = {entry.id: match_key(entry.name) for entry in _entries(desk, matches)}
    pairings, _ = undated(load_players(received(name, data)), keys.values())
    found = {match: pairings.get(key) for match, key in keys.items()}
    if not any(found.values()):
        raise UsageError(tr("The file names none of this evening's matches. Check its column “match”."))

    def with_names(entry: Entry) -> Entry:
        return desk.ruled(entry, entry.inputs.saying(names=found[entry.id]))

    for match in filter(found.get, found):
        desk.change(match, with_names)
    return {}


def results(desk: Desk, matches: list[MatchId], what: Literal["report", "csv"]) -> Download:
    entries = _entries(desk, matches)
    stem, brief = f"club-night-{entries[-1].started.date()}", list(map(Result.of, entries))
    if what == "csv":
        return Download(f"{stem}.csv", "text/csv", as_csv(brief))
    from scorer._club.report import evening_report

    evening = Evening(
        desk.book, brief, {entry.name: [file.name for file in entry.inputs.files] for entry in entries}, []
    )
    return Download(f"{stem}.html", "text/html", b"".join(evening_report(evening, partial(desk.scan, said=Said()))))
