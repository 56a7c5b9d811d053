from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from scorer import _pipeline
from scorer._api import executor_for
from scorer._cli import asking, console, flags
from scorer._io import decode, options, outputs
from scorer._io.sources import Source, gather
from scorer._recognise.views import Scan
from scorer._report import debug, terminal

_FEW_FILES = 3  # these are read too quickly to show progress


@click.command("score")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print the match file, and nothing else.")
@click.option("--details", is_flag=True, help="Also print the boards, every table and every note.")
@click.option("--no-input", is_flag=True, help="List the questions, even on a terminal, where they would be asked.")
@click.option("--fix", metavar="ID=VALUE", multiple=True, help="Set a field. ID= blanks it. May be repeated.")
@flags.offers
@click.option("--boards", metavar="LIST", help="Which board each bare grid is: A.g1,B.g1.")
@flags.edition
@click.option("--names", metavar="NAME,NAME", help="The names of players A and B.")
@click.option("--swap", is_flag=True, help="Both players used copies of one page: take the first for B, not A.")
@click.option("--claim", metavar="A=41", multiple=True, help="A player's own count, to be explained.")
@click.option(
    "--waive", metavar="FOUL", multiple=True, help="Let a foul stand: its number, key, code or field, or all."
)
@flags.fouls
@click.option("--final", is_flag=True, help="The game is over, even if it looks unfinished.")
@click.option(
    "--since", metavar="EARLIER", multiple=True, help="An earlier photo or match file, to rule on the changes."
)
@flags.kits
@click.option("--report", metavar="FILE.html", help="Write a page that shows the count on the photos.")
@click.option("--image", metavar="FILE.png", help="Write the ruling and the sheets as one picture.")
@click.option("--debug", "debug_folder", metavar="DIR", help="Write the fiducials, sheets and crops as pictures.")
@flags.verbose
def command(
    inputs: tuple[str, ...],
    as_json: bool,
    details: bool,
    no_input: bool,
    fix: tuple[str, ...],
    claim: tuple[str, ...],
    report: str | None,
    image: str | None,
    debug_folder: str | None,
    **said: Any,
) -> int:
    """Score a match, from its photos, scans or folders, or from its match file.

    Exits with 0 when clean, 3 with fouls, 4 with questions, and 5 when nothing can be scored.
    """
    parsed = options.parse(fix=map(options.fix, fix), claims=options.claims(claim), **said)
    sources = gather(inputs)
    used = [said["edition"], *said["kits"], *(source.name for source in (*sources, *parsed.since))]
    outputs.check([(report, "HTML"), (image, "PNG")], used)
    dump = None if debug_folder is None else debug.Dump(Path(debug_folder))
    with executor_for(sources) as executor:
        tools = _pipeline.Tools(decode.photos, executor=executor, debug=dump)
        scans, earlier = (_scans(files, parsed, tools) for files in (sources, parsed.since))
    parsed = replace(parsed, remembered=[])
    rule = partial(_pipeline.rule, scans, earlier=earlier)
    scored, answers = rule(parsed), dict[str, str]()
    for problem in scored.problems:
        console.complain(f"Skipped {problem}")
    if console.can_ask() and not (as_json or no_input):
        scored, answers = asking.settle(scored, parsed, rule)
    outputs.write(_files(scored, report, image))
    match = scored.ruling.match
    if as_json:
        console.show(match.to_json())
    else:
        console.show_prose(terminal.render(scored.ruling, console.wants_colour(), details))
    if answers:
        console.show(f"\nTo give these answers again, add: {terminal.as_flags(answers)}")
    return match.exit_code


def _scans(sources: Sequence[Source], parsed: options.Options, tools: _pipeline.Tools) -> list[Scan]:
    scans = []
    for scan in _pipeline.scan_all(sources, parsed, tools):
        scans.append(scan)
        if len(sources) > _FEW_FILES:
            console.progress(f"Read {len(scans)} of {len(sources)} files" * (len(scans) < len(sources)))
    return scans


def _files(scored: _pipeline.Scored, report: str | None, image: str | None) -> dict[str, bytes]:
    ruling, views, _ = scored
    files = {}
    if report is not None:
        from scorer._report import html

        files[report] = html.report(ruling, views).encode()
    if image is not None:
        from scorer._report import painter

        files[image] = painter.png(ruling, views)
    return files
