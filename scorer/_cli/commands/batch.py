import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from scorer import _pipeline
from scorer._api import THREADS
from scorer._book.book import Book
from scorer._book.standings import Result, lookalikes
from scorer._cli import console, flags
from scorer._club.answers import gather_answers, split_fix, split_waiver
from scorer._club.arrivals import arrive, inputs_of
from scorer._club.folder import list_evening
from scorer._club.night import Night
from scorer._club.players import load_players
from scorer._club.report import evening_report
from scorer._club.results import Evening, as_csv, json_lines
from scorer._club.terminal import evening_blocks
from scorer._io import decode, options, outputs
from scorer._io.sources import Source
from scorer._locate.located import SetupError
from scorer._recognise.views import Scan

_LOGGED_STEPS = 10


@click.command("batch")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print the matches and the standings as JSON, and nothing else.")
@click.option("--players", metavar="FILE.csv", help="Who played: a table with the columns match, A and B.")
@click.option("--fix", metavar="MATCH:ID=VALUE", multiple=True, help="Set a field of one match. May be repeated.")
@click.option("--waive", metavar="MATCH:FOUL", multiple=True, help="Let a foul or doubtful-sheets stand in one match.")
@click.option("--csv", "csv_file", metavar="FILE", help="Write a row for each match.")
@click.option("--report", metavar="FILE.html", help="Write one page with the standings and each match's ruling.")
@click.option("--book", metavar="FILE", help="Keep the matches, with their photos and answers, over many evenings.")
@flags.fouls
@click.option("--final", is_flag=True, help="Every game is over, even if it looks unfinished.")
@flags.kits
@flags.offers
@flags.edition
@flags.verbose
def command(
    inputs: tuple[str, ...],
    as_json: bool,
    players: str | None,
    fix: tuple[str, ...],
    waive: tuple[str, ...],
    csv_file: str | None,
    report: str | None,
    book: str | None,
    **said: Any,
) -> int:
    """Score a club night: sort its photos into matches, and give the standings.

    Sheets are one match when they have one match number, lie in one sub-folder, or are in one photo.

    Exits with 0 when clean, 3 with fouls, 4 when something needs a look, and 5 when nothing can be scored.
    """
    parsed, fixes, waivers = options.parse(**said), list(map(split_fix, fix)), list(map(split_waiver, waive))
    pairings = {} if players is None else load_players(Source(players))
    helpers = [path for path in (players, said["edition"], *said["kits"], book) if path is not None]
    folder = list_evening(inputs, filter(None, [*helpers, csv_file, report, book and f"{book}-journal"]))
    outputs.check([(csv_file, "CSV"), (report, "HTML")], [*helpers, *(source.name for source, _ in folder.files)])
    with TemporaryDirectory(prefix="scorer-") as scratch:
        night = Night(Book(Path(scratch, "book") if book is None else book), parsed, partial(_read, parsed))
        try:
            _read_all(night, folder.files, parsed, keep_photos=book is not None)
            answers, warnings = gather_answers(night.book, night.groups, pairings, fixes, waivers)
            results: list[Result] = []
            for entry in night.judge(answers):
                results.append(Result.of(entry))
                _progress(f"Judged {len(results)} of {len(night.groups)} matches", len(results), len(night.groups))
        finally:
            night.close()
        console.complain(*night.warnings, *warnings, *lookalikes(night.book.results(), results))
        files = {group.name: group.names for group in night.groups}
        evening = Evening(night.book, results, files, folder.unplaced + night.unplaced)
        if results:
            written: dict[str, Iterable[bytes]] = {} if csv_file is None else {csv_file: [as_csv(results)]}
            outputs.write(written | ({} if report is None else {report: evening_report(evening, night.scan)}))
        _show(evening, as_json)
    return evening.exit_code


def _read(parsed: options.Options, source: Source) -> Scan:
    """Some tables may have played the house's edition, and others the one that is given."""
    tools = _pipeline.Tools(decode.photos)
    try:
        return _pipeline.scan(source, parsed, tools)
    except SetupError as error:
        try:
            return _pipeline.scan(source, replace(parsed, setups={}), tools)
        except SetupError:
            raise error from None


def _read_all(night: Night, files: Sequence[tuple[Source, str]], parsed: options.Options, keep_photos: bool) -> None:
    inputs = [page for source, name in files for page in inputs_of(night.book, source, name, decode.count_pages)]
    read = partial(arrive, night.book, read=partial(_read, parsed), keep_photo=keep_photos)
    unit = "files" if len(inputs) == len(files) else "pages"
    with ThreadPoolExecutor(THREADS) as executor:
        for arrival in executor.map(read, inputs):
            night.arrivals.append(arrival)
            _progress(f"Read {len(night.arrivals)} of {len(inputs)} {unit}", len(night.arrivals), len(inputs))


def _progress(text: str, done: int, total: int) -> None:
    """A terminal shows every step in one line. A log gets a line for each tenth of the work."""
    if sys.stderr and sys.stderr.isatty():
        console.progress(text)
    elif done * _LOGGED_STEPS // total > (done - 1) * _LOGGED_STEPS // total:
        console.complain(text)


def _show(evening: Evening, as_json: bool) -> None:
    if not evening.results:
        reasons = (f"{file}: {reason}" for file, reason in evening.unplaced)
        console.complain("scorer: No match could be scored.", *reasons)
    if as_json:
        for line in json_lines(evening):
            console.show(line)
    elif evening.results:
        console.show("\n\n".join("\n".join(block) for block in evening_blocks(evening) if block))
