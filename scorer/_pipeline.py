"""The one path from files to a ruling. The command, the Python API, the page and the measurements all take it.

`scan` does the slow part, once for each file. `rule` does the rest, again after each answer or correction.
"""

import hashlib
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from copy import copy
from functools import partial
from typing import NamedTuple

from scorer._games import registry
from scorer._games.contract import Game
from scorer._infer.answers import checked
from scorer._infer.history import read_over_time
from scorer._infer.read import Unaided
from scorer._io.kitfile import LearnedKit
from scorer._io.matchfile import load_match, with_description
from scorer._io.options import check_given, check_setups
from scorer._io.sources import Source
from scorer._judge import since
from scorer._judge.amend import amended
from scorer._judge.verdict import Ruling, judge
from scorer._locate.located import Each, Located, Locator, SetupError
from scorer._locate.printed import locator as printed
from scorer._model.errors import InputError, Remedy, ScorerError, UsageError
from scorer._model.field import Reading
from scorer._model.match import Record, coverage_of, updated
from scorer._model.photo import Photo
from scorer._model.said import Said, Seat
from scorer._model.words import printable, tr
from scorer._papers.answers import answering, typed_fixes
from scorer._papers.fingerprints import fingerprinted
from scorer._papers.roles import check_one_kit
from scorer._papers.sheets import Sheets, collect
from scorer._recognise.networks import Classifier, run_network
from scorer._recognise.sheet import poses, recognise
from scorer._recognise.views import Scan, View

_log = logging.getLogger(__name__)


class Tools(NamedTuple):
    """What files are read with. Nothing here starts a thread: the caller brings them."""

    decode: Callable[[Source], Iterable[Photo | InputError]]
    classify: Classifier = run_network
    executor: Executor | None = None
    debug: Callable[[Photo, Sequence[Located], Sequence[View]], None] | None = None
    count_pages: Callable[[Source], int] = lambda source: 1  # for a decoder that can give one page alone
    kits: Sequence[LearnedKit] = ()  # the newest last
    games: Sequence[Game] = ()  # from game files; the shipped ones are known without

    @property
    def each(self) -> Each:
        return self.executor.map if self.executor else map


class Kept(NamedTuple):
    """What a caller that rules on a match again and again keeps of it."""

    unaided: Unaided
    papers: Mapping[str, str] = {}  # the lasting id of each view's paper
    doubt: str = ""  # why the caller doubts that these sheets are one match
    can_wait: bool = False  # for a person to say which paper is whose; otherwise that is an error


class Scored(NamedTuple):
    ruling: Ruling
    sheets: Sheets | None  # None for a match file
    problems: Sequence[InputError]  # inputs that were left out

    @property
    def views(self) -> Mapping[str, View]:
        return self.sheets.views if self.sheets else {}

    def answering(self, said: Said, fixes: Iterable[tuple[str, str]] = ()) -> Said:
        """With these answers too, each about the paper that this ruling shows."""
        return answering(said, fixes, self.ruling.game, coverage_of(self.ruling.match), self.sheets)


def score(sources: Sequence[Source], said: Said, tools: Tools, earlier: Sequence[Source] = ()) -> Scored:
    scans, earlier_scans = (list(scan_all(files, said, tools)) for files in (sources, earlier))
    scored = rule(scans, said, earlier_scans)
    check_given(scored.ruling.game, tools.games, said.names, sources[0].name)
    return scored


def scan_all(sources: Sequence[Source], said: Said, tools: Tools) -> Iterable[Scan]:
    """The executor takes the files, or the sheets of the one file. With both, workers would wait for each other."""
    if len(sources) == 1:
        return [scan(sources[0], said, tools)]
    return tools.each(partial(scan, said=said, tools=tools._replace(executor=None)), sources)


def scan(source: Source, said: Said, tools: Tools) -> Scan:
    """Pages without a board, such as the rules, are no problem when another page has one."""
    if source.is_match_file():
        return Scan(source.name, match_file=with_description(source, tools.games))
    views, problems = list[View](), list[InputError]()
    for photo in tools.decode(source):
        if isinstance(photo, InputError):
            problems.append(photo)
            continue
        try:
            views += [view._replace(taken=photo.taken) for view in _views(photo, said, tools)]
        except SetupError:
            raise
        except InputError as error:
            problems.append(copy(error))  # a traceback would keep the photo in memory
    if not views:
        return Scan(source.name, problems=problems if problems or source.page else [no_board(source.name, tools)])
    found = Scan(source.name, views, problems)
    return fingerprinted(found if found.is_ours else found._replace(kits=[kit.id for kit in tools.kits]))


def no_board(name: str, tools: Tools) -> InputError:
    if tools.kits:
        cause = tr("no board was found: there is no scorer sheet and no page of the learned kit")
        remedy = tr("Photograph the whole page from above, in focus. Another page needs a kit of its own")
        return InputError(name, cause, remedy, Remedy.DROP_KITS)
    return InputError(name, tr("no board was found: there is no scorer sheet and no 6×6 grid"), tr(printed.RETAKE))


def locate(photo: Photo, said: Said, tools: Tools) -> Sequence[Located]:
    """The sheets of the first locator that finds any."""
    return next(filter(None, (locator(photo) for locator in _locators(said, tools))), [])


def _locators(said: Said, tools: Tools) -> Iterator[Locator]:
    """The optional parts load when their turn comes."""
    setups = registry.parsed(said.setups)
    by_fiducials = partial(printed.locate, setups=setups, games=tools.games, each=tools.each)
    if tools.kits:
        yield partial(by_fiducials, glance=True)  # the full search takes longest where there is nothing to find
        from scorer._locate.learned import locator as learned

        yield partial(learned.locate, kits=tools.kits, setups=setups, each=tools.each)
    yield by_fiducials
    if said.names_boards or not tools.kits:  # beside a kit, the grids of another page must not pass for a board
        from scorer._locate.grids import locator as grids

        by_digits = partial(poses, run=tools.classify)
        yield partial(grids.locate, poses=by_digits, with_headings=not said.names_boards, each=tools.each)


def _views(photo: Photo, said: Said, tools: Tools) -> list[View]:
    sheets: Sequence[Located] = []
    views: list[View] = []
    try:
        sheets = locate(photo, said, tools)
        _log.info("%r, %d×%d: %s", photo.name, *photo.grey.shape[::-1], [sheet.label[:2] for sheet in sheets])
        content = hashlib.sha256(b"".join(sheet.rectified.tobytes() for sheet in sheets)).hexdigest()
        views = list(tools.each(partial(recognise, photo.name, content, run=tools.classify), sheets))
    finally:  # a photo that is refused needs explaining most
        if tools.debug:
            tools.debug(photo, sheets, views)
    return views


def rule(scans: Sequence[Scan], said: Said, earlier: Sequence[Scan] = (), kept: Kept | None = None) -> Scored:
    """`earlier` are the files that a person has called earlier. What they have and `scans` lack is a foul at once."""
    kept = kept or Kept({})
    record, sheets = _record(scans, said, kept)
    check_setups(registry.game_of(record), said.setups)
    problems, readings = list(sheets.problems) if sheets else [], []
    for together in _readings(earlier):
        before, shown = _earlier_record(together, said, kept, record, sheets)
        if shown:
            check_one_kit([*shown.views.values(), *(sheets.views.values() if sheets else ())])
            problems += shown.problems
        since.check(before, record, ", ".join(one.name for one in together))
        readings.append(before)
    if readings:
        readings += [record.since] if sheets and record.since and record.lost else []
        unsure = {field: values for field, values in record.unsure.items() if field not in record.lost}
        record = updated(record, since=since.merged(readings), unsure=unsure)
    elif record.since and not sheets and not record.lost:
        since.check(record.since, record, tr("The earlier reading"))
    doubts = [kept.doubt, str(sheets.unseated) if sheets and sheets.unseated else "", record.doubt]
    record = updated(record, doubt=" ".join(filter(None, doubts)) or None)
    return Scored(judge(amended(record, said)), sheets, problems)


def _readings(scans: Sequence[Scan]) -> list[Sequence[Scan]]:
    """Photos make one reading together, and match files one each."""
    photos = [one for one in scans if not one.match_file]
    files: list[Sequence[Scan]] = [[one] for one in scans if one.match_file]
    return [*files, photos] if photos else files


def _earlier_record(
    scans: Sequence[Scan], said: Said, kept: Kept, later: Record, now: Sheets | None
) -> tuple[Record, Sheets | None]:
    """Copies of one page may have been photographed in another order, so their marks tell whose they are."""
    plain, kept = Said(setups=said.setups), Kept(kept.unaided)
    _, then = as_given = _record(scans, plain, kept, later.fields)
    papers = [item for sheets in (then, now) if sheets for item in sheets.papers.items()]
    if all(paper.fullest.is_grid or paper.fullest.sheet == role for role, paper in papers):
        return as_given
    players = registry.game_of(later).players
    ways = [_record(scans, plain.but(seats=[Seat(role=first)]), kept, later.fields) for first in players]
    return min(ways, key=lambda way: since.marks_lost(way[0], later))


def _record(
    scans: Sequence[Scan], said: Said, kept: Kept, later: Reading | None = None
) -> tuple[Record, Sheets | None]:
    if not scans:
        raise UsageError("There is nothing to score. Give photos, a folder or a match file.")
    if len(scans) == 1 and (match_file := scans[0].match_file):
        if said.names_boards:
            raise UsageError("Boards are named for the grids in photos. In a match file, edit `boards` and the ids.")
        record = load_match(match_file, registry.parsed(said.setups))
        return checked(record, typed_fixes(said, registry.game_of(record), coverage_of(record))), None
    sheets = collect(scans, said, kept.papers, later)
    if not sheets.views:
        raise sheets.problems[0] if len(sheets.problems) == 1 else ScorerError("\n".join(map(str, sheets.problems)))
    if sheets.unseated and not kept.can_wait:
        raise sheets.unseated
    sheets, record = read_over_time(sheets, said, kept.unaided)
    return updated(record, skipped=list(dict.fromkeys(printable(one.source) for one in sheets.problems))), sheets
