from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from scorer import _pipeline
from scorer._api import executor_for
from scorer._cli import asking, console, flags
from scorer._io import decode, options, outputs
from scorer._io.sources import Source, gather
from scorer._model.said import Said
from scorer._recognise.views import Scan
from scorer._report import debug, terminal

_FEW_FILES = 3  # these are read too quickly to show progress

app = flags.subcommand()


@app.command("score")
def command(
    inputs: Annotated[list[str], Argument(metavar="INPUT...")],
    as_json: Annotated[bool, Option("--json", help="Print the match file, and nothing else.")] = False,
    details: Annotated[bool, Option("--details", help="Also print the boards, every table and every note.")] = False,
    no_input: Annotated[bool, Option("--no-input", help="List the questions on a terminal too.")] = False,
    fix: Annotated[
        list[str] | None, Option(metavar="ID=VALUE", help="Set a field; ID= blanks it. May be repeated.")
    ] = None,
    offers: flags.Offers = None,
    edition: flags.Edition = None,
    boards: Annotated[str | None, Option(metavar="LIST", help="Which board each bare grid is: A.g1,B.g1.")] = None,
    names: Annotated[str | None, Option(metavar="NAME,NAME", help="The players' names, A's first.")] = None,
    swap: Annotated[bool, Option("--swap", help="Of two copies of one page, take the first for B.")] = False,
    claim: Annotated[list[str] | None, Option(metavar="A=41", help="A player's own count, to be explained.")] = None,
    waive: Annotated[
        list[str] | None, Option(metavar="FOUL", help="Let a foul stand: its number, key, code or field, or all.")
    ] = None,
    fouls: flags.Fouls = None,
    final: Annotated[bool, Option("--final", help="The game is over, even if it looks unfinished.")] = False,
    since: Annotated[
        list[str] | None, Option(metavar="EARLIER", help="An earlier photo or match file, to rule on the changes.")
    ] = None,
    games: flags.Games = None,
    kits: flags.Kits = None,
    report: Annotated[
        str | None, Option(metavar="FILE.html", help="Write a page with the count on the photos.")
    ] = None,
    image: Annotated[str | None, Option(metavar="FILE.png", help="Write the ruling as one picture.")] = None,
    debug_folder: Annotated[
        str | None, Option("--debug", metavar="DIR", help="Write the fiducials, sheets and crops as pictures.")
    ] = None,
    verbose: flags.Verbose = False,
) -> int:
    """Score a match, from its photos, scans or folders, or from its match file.

    Exits with 0 when clean, 3 with fouls, 4 with questions, and 5 when nothing can be scored.
    """
    said = options.parse(
        fix=map(options.fix, fix or ()),
        offers=offers,
        boards=boards,
        edition=edition,
        names=names,
        claims=options.claims(claim or ()),
        waive=waive or (),
        fouls=fouls,
        final=final,
        swap=swap,
    )
    learned, earlier_sources, sources = options.kits(kits or ()), gather(since or ()), gather(inputs)
    used = [edition, *(kits or ()), *(games or ()), *(source.name for source in (*sources, *earlier_sources))]
    outputs.check([(report, "HTML"), (image, "PNG")], used)
    dump = None if debug_folder is None else debug.Dump(Path(debug_folder))
    with executor_for(sources) as executor:
        tools = _pipeline.Tools(
            decode.photos, executor=executor, debug=dump, kits=learned, games=options.games(games or ())
        )
        scans, earlier = (_scans(files, said, tools) for files in (sources, earlier_sources))
    rule = partial(_pipeline.rule, scans, earlier=earlier, kept=_pipeline.Kept({}))
    scored, answers = rule(said), ""
    options.check_given(scored.ruling.game, tools.games, said.names, sources[0].name)
    for problem in scored.problems:
        console.complain(f"Skipped {problem}")
    if console.can_ask() and not (as_json or no_input):
        scored, answers = asking.settle(scored, said, rule)
    outputs.write(_files(scored, report, image))
    match = scored.ruling.match
    if as_json:
        console.show(match.to_json())
    else:
        console.show_prose(terminal.render(scored.ruling, console.wants_colour(), details))
    if answers:
        console.show(f"\nTo give these answers again, add: {answers}")
    return match.exit_code


def _scans(sources: Sequence[Source], said: Said, tools: _pipeline.Tools) -> list[Scan]:
    scans = []
    for scan in _pipeline.scan_all(sources, said, tools):
        scans.append(scan)
        if len(sources) > _FEW_FILES:
            console.progress(f"Read {len(scans)} of {len(sources)} files" * (len(scans) < len(sources)))
    return scans


def _files(scored: _pipeline.Scored, report: str | None, image: str | None) -> dict[str, bytes]:
    ruling, views = scored.ruling, scored.views
    files = {}
    if report is not None:
        from scorer._report import html

        files[report] = html.report(ruling, views).encode()
    if image is not None:
        from scorer._report import painter

        files[image] = painter.png(ruling, views)
    return files
