"""The command: arguments in, exit code out. Each command imports only what it needs."""

import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer
from typer import Argument, Option

from scorer import _options, _outputs, _registry
from scorer._errors import InputError, ScorerError
from scorer._headstart import HeadStart
from scorer._typed import printable

app = typer.Typer(
    help="Scores pencil-and-paper games from a photo, and prints their sheets.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_Offers = Annotated[str | None, Option(metavar="TEXT", help='Split & Fit\'s eight offers, such as "A:IO B:LT ...".')]
_Edition = Annotated[str | None, Option(metavar="FILE", help="An edition file for the kingdom game.")]


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"scorer {version('scorer')}")
        raise typer.Exit


@app.callback()
def _common(
    version: Annotated[
        bool, Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """Holds the options that belong to no command."""


@app.command()
def score(
    context: typer.Context,
    inputs: Annotated[
        list[str], Argument(metavar="INPUT", help="Photos, scans or folders of one match, or one match file.")
    ],
    json: Annotated[bool, Option("--json", help="Print the match file, and nothing else.")] = False,
    fix: Annotated[
        list[str] | None, Option(metavar="ID=VALUE", help="Set a field. ID= blanks it. May be repeated.")
    ] = None,
    offers: _Offers = None,
    boards: Annotated[
        str | None, Option(metavar="LIST", help="Which board each grid without marks is: A.g1,B.g1.")
    ] = None,
    edition: _Edition = None,
    names: Annotated[str | None, Option(metavar="NAME,NAME", help="The names of players A and B.")] = None,
    claim: Annotated[list[str] | None, Option(metavar="A=41", help="A player's own count, to be explained.")] = None,
    waive: Annotated[
        list[str] | None, Option(metavar="FOUL", help="Let a foul stand: its key, its code, one of its fields, or all.")
    ] = None,
    report: Annotated[
        str | None, Option(metavar="FILE.html", help="Write a page that shows the count on the photos.")
    ] = None,
    image: Annotated[
        str | None, Option(metavar="FILE.png", help="Write the ruling and the sheets as one picture.")
    ] = None,
) -> None:
    """Score a match. Exits with 0 when clean, 3 with fouls, 4 with questions, and 5 when nothing can be scored."""
    from scorer import _pipeline
    from scorer._inputs import gather
    from scorer._report import terminal

    options = _pipeline.Options(
        _options.setup(offers, edition),
        None if boards is None else _options.words(boards),
        [_options.fix(text) for text in fix or ()],
        None if names is None else _options.names(names),
        _options.claims(claim or ()),
        _options.words(waive or ()),
    )
    sources = gather(inputs)
    _outputs.check([report, image], [edition, *(source.name for source in sources)])
    looked = context.obj.results(sources) if context.obj else None
    ruling, views, problems = _pipeline.score(sources, options, looked, lambda done: _progress(done, len(sources)))
    for problem in problems:
        _complain(f"Skipped {problem}")
    files = {}
    if report is not None:
        from scorer._report import html

        files[report] = html.report(ruling, views).encode()
    if image is not None:
        from scorer._report import picture

        files[image] = picture.png(ruling, views)
    _outputs.write(files)
    if json:
        _show(ruling.to_json())
    else:
        _show(terminal.render(ruling, colour=sys.stdout.isatty() and not os.environ.get("NO_COLOR")))
    raise typer.Exit(ruling.exit_code)


@app.command()
def sheets(
    game: Annotated[str, Argument(metavar="GAME", help=", ".join(entry.name for entry in _registry.GAMES))],
    output: Annotated[
        str | None, Option("-o", "--output", metavar="FILE.pdf", help="Where to write it. GAME.pdf by default.")
    ] = None,
    paper: Annotated[str, Option(metavar="a4|letter", help="The paper's size.")] = "a4",
    layout: Annotated[str | None, Option(metavar="FILE.json", help="Also write where each field is.")] = None,
    offers: _Offers = None,
    edition: _Edition = None,
) -> None:
    """Write a game's rules and sheets as a PDF."""
    import json

    from scorer._sheets import pdf

    entry = _registry.find(game)
    kit = entry, _options.kit_setup(entry, offers, edition), _options.paper(paper)
    output = f"{entry.name}.pdf" if output is None else output
    _outputs.check([output, layout], [edition])
    files = {output: pdf.draw_kit(*kit)}
    if layout is not None:
        files[layout] = json.dumps(pdf.describe_kit(*kit)).encode()
    _outputs.write(files)
    _show(printable(f"Wrote {' and '.join(files)}."))


@app.command()
def edition() -> None:
    """Print the kingdom game's house edition, to copy and change."""
    from scorer._games.kingdom.house import HOUSE_TEXT

    _show(HOUSE_TEXT.rstrip())


@app.command()
def serve(
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8765,
    lan: Annotated[bool, Option("--lan", help="Let phones on this network in, by a QR code.")] = False,
) -> None:
    """Serve the page that scores photos from a phone."""
    from scorer._web import server

    server.serve(port, lan)


def _show(text: str) -> None:
    """A reader that stops early, such as `head`, does not change the exit code."""
    try:
        print(text if "×".encode(sys.stdout.encoding or "utf-8", "ignore") else text.replace("×", "x"), flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            raise InputError("standard output", str(error.strerror).lower(), "Send it somewhere else") from None


def _progress(done: int, total: int) -> None:
    if total > 3 and sys.stderr.isatty():
        print(
            f"\r\033[KRead {done} of {total} files" if done < total else "\r\033[K", end="", file=sys.stderr, flush=True
        )


def _complain(text: str) -> None:
    print("\r\033[K" * sys.stderr.isatty() + "\n".join(map(printable, text.split("\n"))), file=sys.stderr)


def run(arguments: Sequence[str], head_start: HeadStart | None = None) -> int:
    """The one place where an error becomes a message and an exit code."""
    try:
        app(list(arguments), prog_name="scorer", obj=head_start)
    except ScorerError as error:
        _complain(f"scorer: {error}")
        return error.exit_code
    except SystemExit as stop:
        return int(stop.code or 0)
    return 0
