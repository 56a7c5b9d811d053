"""The one path from files to a ruling. The command, the Python API, the page and the measurements all take it.

`scan` does the slow part, once for each file. `rule` does the rest, again after each answer or correction.
"""

import hashlib
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from scorer._collect.roles import check_one_kit, has_copies
from scorer._collect.sheets import collect
from scorer._games.registry import game_of
from scorer._infer.answers import answered
from scorer._infer.read import read
from scorer._io.matchfile import load_match
from scorer._io.options import Options, check_setups
from scorer._io.sources import Source
from scorer._io.typed import tidy_fixes
from scorer._judge import since
from scorer._judge.amend import amended
from scorer._judge.verdict import Ruling, judge
from scorer._locate.located import Each, Located, Locator, SetupError
from scorer._locate.printed import locator as printed
from scorer._model.errors import InputError, ScorerError, UsageError
from scorer._model.match import Record, coverage_of, updated
from scorer._model.photo import Photo
from scorer._model.words import printable, tr
from scorer._recognise.networks import Classifier, run_network
from scorer._recognise.sheet import poses, recognise
from scorer._recognise.views import Scan, View

_log = logging.getLogger(__name__)
_Recorded = tuple[Record, Mapping[str, View], Sequence[InputError]]  # as `Scored`, before the ruling


class Tools(NamedTuple):
    """The parts that differ between a computer and a browser. Nothing here starts a thread: the caller brings them."""

    decode: Callable[[Source], Iterable[Photo | InputError]]
    classify: Classifier = run_network
    executor: Executor | None = None
    debug: Callable[[Photo, Sequence[Located], Sequence[View]], None] | None = None
    count_pages: Callable[[Source], int] = lambda source: 1  # for a decoder that can give one page alone

    @property
    def each(self) -> Each:
        return self.executor.map if self.executor else map


class Scored(NamedTuple):
    ruling: Ruling
    views: Mapping[str, View]  # by sheet, or by board for bare grids; empty for a match file
    problems: Sequence[InputError]  # inputs that were left out


def score(sources: Sequence[Source], options: Options, tools: Tools) -> Scored:
    scans, earlier = (list(scan_all(files, options, tools)) for files in (sources, options.since))
    return rule(scans, options, earlier)


def scan_all(sources: Sequence[Source], options: Options, tools: Tools) -> Iterable[Scan]:
    """The executor takes the files, or the sheets of the one file. With both, workers would wait for each other."""
    if len(sources) == 1:
        return [scan(sources[0], options, tools)]
    return tools.each(partial(scan, options=options, tools=tools._replace(executor=None)), sources)


def scan(source: Source, options: Options, tools: Tools) -> Scan:
    """Pages without a board, such as the rules, are no problem when another page has one."""
    if source.is_match_file():
        return Scan(source.name, match_file=source)
    views, problems = list[View](), list[InputError]()
    for photo in tools.decode(source):
        if isinstance(photo, InputError):
            problems.append(photo)
            continue
        try:
            views += _views(photo, options, tools)
        except SetupError:
            raise
        except InputError as error:
            problems.append(InputError(*error.args))  # a traceback would keep the photo in memory
    return Scan(source.name, views, problems if views or problems or source.page else [no_board(source.name, options)])


def no_board(name: str, options: Options) -> InputError:
    if options.kits:
        cause = tr("no board was found: there is no scorer sheet and no page of the learned kit")
        return InputError(
            name, cause, tr("Photograph the whole page from above, in focus. Another page needs a kit of its own")
        )
    return InputError(name, tr("no board was found: there is no scorer sheet and no 6×6 grid"), tr(printed.RETAKE))


def locate(photo: Photo, options: Options, tools: Tools) -> Sequence[Located]:
    """The sheets of the first locator that finds any."""
    return next(filter(None, (locator(photo) for locator in _locators(options, tools))), [])


def _locators(options: Options, tools: Tools) -> Iterator[Locator]:
    """The optional parts load when their turn comes."""
    by_fiducials = partial(printed.locate, setups=options.setups, each=tools.each)
    if options.kits:
        yield partial(by_fiducials, glance=True)  # the full search takes longest where there is nothing to find
        from scorer._locate.learned import locator as learned

        yield partial(learned.locate, kits=options.kits, setups=options.setups, each=tools.each)
    yield by_fiducials
    if options.boards or not options.kits:  # beside a kit, the grids of another page must not pass for a board
        from scorer._locate.grids import locator as grids

        by_digits = partial(poses, run=tools.classify)
        yield partial(grids.locate, poses=by_digits, with_headings=not options.boards, each=tools.each)


def _views(photo: Photo, options: Options, tools: Tools) -> list[View]:
    sheets: Sequence[Located] = []
    views: list[View] = []
    try:
        sheets = locate(photo, options, tools)
        _log.info("%r, %d×%d: %s", photo.name, *photo.grey.shape[::-1], [sheet.label[:2] for sheet in sheets])
        content = hashlib.sha256(b"".join(sheet.rectified.tobytes() for sheet in sheets)).hexdigest()
        views = list(tools.each(partial(recognise, photo.name, content, run=tools.classify), sheets))
    finally:  # a photo that is refused needs explaining most
        if tools.debug:
            tools.debug(photo, sheets, views)
    return views


def rule(scans: Sequence[Scan], options: Options, earlier: Sequence[Scan] = ()) -> Scored:
    record, views, problems = _record(scans, options)
    check_setups(game_of(record), options.setups)
    readings = []
    for together in _readings(earlier):
        before, shown, unusable = _earlier_record(together, options, record, has_copies(views))
        check_one_kit([*shown.values(), *views.values()])
        since.check(before, record, ", ".join(one.name for one in together))
        readings.append(before)
        problems = [*problems, *unusable]
    if readings:
        record = updated(record, since=since.merged(readings))
    return Scored(judge(amended(record, options)), views, problems)


def _readings(scans: Sequence[Scan]) -> list[Sequence[Scan]]:
    """Photos make one reading together, and match files one each."""
    photos = [one for one in scans if not one.match_file]
    files: list[Sequence[Scan]] = [[one] for one in scans if one.match_file]
    return [*files, photos] if photos else files


def _earlier_record(scans: Sequence[Scan], options: Options, later: Record, on_copies: bool) -> _Recorded:
    """Copies of one page may have been photographed in another order, so their marks tell whose they are."""
    said = Options(options.setups, kits=options.kits, swap=options.swap, later=later.fields)
    _, views, _ = as_given = _record(scans, said)
    if not on_copies and not has_copies(views):
        return as_given
    swapped = _record(scans, replace(said, swap=not said.swap))
    return min(as_given, swapped, key=lambda recorded: since.marks_lost(recorded[0], later))


def _record(scans: Sequence[Scan], options: Options) -> _Recorded:
    if not scans:
        raise UsageError("There is nothing to score. Give photos, a folder or a match file.")
    if len(scans) == 1 and (match_file := scans[0].match_file):
        if options.boards is not None:
            raise UsageError("--boards names the grids in photos. In a match file, edit `boards` and the field ids.")
        record = load_match(match_file, options.setups)
        return answered(record, tidy_fixes(options.fixes, game_of(record), coverage_of(record))), {}, ()
    sheets = collect(scans, options)
    if not sheets.views:
        raise sheets.problems[0] if len(sheets.problems) == 1 else ScorerError("\n".join(map(str, sheets.problems)))
    record = read(sheets, tidy_fixes(options.fixes, sheets.game, sheets.coverage), options.remembered)
    skipped = dict.fromkeys(printable(problem.source) for problem in sheets.problems)
    asked = {sheets.game.fields[field].sheet for field in record.unsure}
    remarks = [*record.remarks, *(text for sheet, text in sheets.unseen.items() if sheet in asked)]
    return updated(record, skipped=list(skipped), remarks=remarks), sheets.views, sheets.problems
