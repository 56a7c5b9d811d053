import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Argument, Option

from scorer._api import THREADS
from scorer._cli import console, flags
from scorer._cli.evening import evening_text, reason_text
from scorer._io import decode, options, outputs
from scorer._io.sources import Source
from scorer._io.typed import excerpt
from scorer._model.errors import ScorerError, UsageError
from scorer._model.match import EXIT_CODES
from scorer._pipeline import Tools
from scorer._referee.evening import Evening, Given, Listing
from scorer._referee.exports import json_lines, matches_csv
from scorer._referee.folder import Folder, list_evening
from scorer._referee.opening import open_book
from scorer._referee.orders import Orders, carry_out
from scorer._referee.placing import Terms
from scorer._referee.players import load_players
from scorer._referee.referee import Referee
from scorer._referee.report import evening_report
from scorer._referee.standings import lookalikes

_LOGGED_STEPS = 10
_SCANS_KEPT = 3  # those of one match

app = flags.subcommand()


@app.command("batch")
def command(
    inputs: Annotated[list[str] | None, Argument(metavar="[INPUT]...")] = None,
    as_json: Annotated[
        bool, Option("--json", help="Print the matches and standings as JSON, and nothing else.")
    ] = False,
    players: Annotated[
        str | None, Option(metavar="FILE.csv", help="Who played: the columns match, A, B and so on.")
    ] = None,
    fix: Annotated[list[str] | None, Option(metavar="MATCH:ID=VALUE", help="Set a field. May be repeated.")] = None,
    waive: Annotated[
        list[str] | None, Option(metavar="MATCH:FOUL", help="Let a foul or doubtful-sheets stand.")
    ] = None,
    first: Annotated[list[str] | None, Option(metavar="MATCH:A", help="Say whose the first of two copies is.")] = None,
    delete: Annotated[
        list[str] | None, Option(metavar="MATCH", help="Delete a match, or a file that has none.")
    ] = None,
    csv_file: Annotated[str | None, Option("--csv", metavar="FILE", help="Write a row for each match.")] = None,
    report: Annotated[str | None, Option(metavar="FILE.html", help="Write the standings and every ruling.")] = None,
    book: Annotated[str | None, Option(metavar="FILE", help="Keep the matches, photos and answers here.")] = None,
    evening: Annotated[
        str | None, Option(metavar="NAME", help="By default today's date; with no inputs, the latest.")
    ] = None,
    fouls: flags.Fouls = None,
    final: Annotated[bool, Option("--final", help="Every game is over, even if it looks unfinished.")] = False,
    games: flags.Games = None,
    kits: flags.Kits = None,
    offers: flags.Offers = None,
    edition: flags.Edition = None,
    verbose: flags.Verbose = False,
) -> int:
    """Score a club night: sort its photos into matches, and give the standings.

    Sheets are one match when they have one match number, lie in one sub-folder, or are in one photo. With a book and
    no inputs, the options apply to an evening that the book has.

    Exits with 0 when clean, 3 with fouls, 4 when something needs a look, and 5 when nothing can be scored.
    """
    if not inputs and book is None:
        raise UsageError("Give the photos of an evening, or --book to work on an evening that a book has.")
    said = options.parse(fouls=fouls, final=final, offers=offers, edition=edition)
    orders = Orders(
        Terms(said, {} if players is None else load_players(Source(players))),
        [_split_fix(text) for text in fix or ()],
        [_split(text.partition(":"), "--waive", "3:doubtful-sheets") for text in waive or ()],
        [_split(text.rpartition(":"), "--first", "3:A") for text in first or ()],
        delete or (),
    )
    tools = Tools(decode.photos, count_pages=decode.count_pages, kits=options.kits(kits or ()))
    tools = tools._replace(games=options.games(games or ()))
    helpers = [path for path in (players, edition, *(kits or ()), *(games or ()), book) if path is not None]
    folder = list_evening(inputs or (), filter(None, [*helpers, csv_file, report, book and f"{book}-journal"]))
    outputs.check([(csv_file, "CSV"), (report, "HTML")], [*helpers, *(source.name for source, _ in folder.files)])
    with TemporaryDirectory(prefix="scorer-") as scratch:
        opened = open_book(Path(scratch, "book") if book is None else book, create=bool(inputs))
        if evening is None and not inputs:
            evening = next(reversed(opened.evenings()), None)
        for game in tools.games:
            opened.add_game(game)
        night = Evening(Referee(opened, tools, _SCANS_KEPT), evening)
        given = _sort(night, folder, orders.terms, keep_photos=book is not None) if inputs else None
        listing, warnings = carry_out(night, orders, given)
        console.complain(*warnings, *lookalikes(opened.results(), listing.results))
        if listing.results or not inputs:
            written: dict[str, Iterable[bytes]] = {} if csv_file is None else {csv_file: [matches_csv(listing.results)]}
            outputs.write(written | ({} if report is None else {report: evening_report(listing)}))
        return _show(listing, as_json, has_book=book is not None, has_inputs=bool(inputs))


def _split(parts: tuple[str, str, str], flag: str, example: str) -> tuple[str, str]:
    if not parts[0].strip() or not parts[2]:
        raise UsageError(f"{flag} {excerpt(''.join(parts))} must begin with a match, as in {flag} {example}.")
    return parts[0], parts[2]


def _split_fix(text: str) -> tuple[str, tuple[str, str]]:
    """A folder's name may hold a colon or an equals sign, and a field's id and its value never do."""
    match, rest = _split(text.rpartition(":"), "--fix", "3:A.g1.C4=5")
    return match, options.fix(rest)


def _sort(night: Evening, folder: Folder, terms: Terms, keep_photos: bool) -> Given:
    tools, files = night.referee.tools, []
    pages = [page for source, name in folder.files for page in night.pages(source, name, tools)]
    unit = "files" if len(pages) == len(folder.files) else "pages"
    with ThreadPoolExecutor(THREADS) as executor:
        for loose in executor.map(partial(night.add, terms=terms, tools=tools, keep_photo=keep_photos), pages):
            files.append(loose)
            _progress(f"Read {len(files)} of {len(pages)} {unit}", len(files), len(pages))
    return night.sort([*folder.unlisted, *files], terms, tools, lambda n: console.progress(f"Judged {n} matches"))


def _progress(text: str, done: int, total: int) -> None:
    """A terminal shows every step in one line. A log gets a line for each tenth of the work."""
    if sys.stderr and sys.stderr.isatty():
        console.progress(text)
    elif done * _LOGGED_STEPS // total > (done - 1) * _LOGGED_STEPS // total:
        console.complain(text)


def _show(listing: Listing, as_json: bool, has_book: bool, has_inputs: bool) -> int:
    """Gives the exit code."""
    is_gone = not (listing.results or listing.unplaced or has_inputs)
    if is_gone:
        console.complain(f"The book has nothing of the evening {listing.evening}.")
    elif not listing.results:
        console.complain(
            "scorer: No match could be scored.", *(f"{f}: {reason_text(r)}" for f, r, _ in listing.unplaced)
        )
    lines: Iterable[str] = [evening_text(listing, has_book)] if listing.results else []
    for line in json_lines(listing, reason_text) if as_json else lines:
        console.show(line)
    if not listing.results:
        return 0 if is_gone else ScorerError.exit_code
    return max(
        EXIT_CODES["check" if listing.unplaced or one.needs_a_look else str(one.status)] for one in listing.results
    )
