import json
from typing import Annotated

from typer import Argument, Option

from scorer._cli import console, flags
from scorer._games.registry import NAMES
from scorer._io import options, outputs
from scorer._model.words import LANGUAGES, printable, speaking
from scorer._print import pdf

app = flags.subcommand()


@app.command("sheets", epilog=f"GAME is a game file, or one of {', '.join(NAMES)}.")
def command(
    name: Annotated[str, Argument(metavar="GAME")],
    output: Annotated[
        str | None, Option("--output", "-o", metavar="FILE.pdf", help="Where to write it. GAME.pdf by default.")
    ] = None,
    paper: Annotated[str, Option(metavar="a4|letter", help="The paper's size.")] = "a4",
    language: Annotated[str, Option(metavar="|".join(LANGUAGES), help="The language of rules and sheets.")] = "en",
    layout: Annotated[str | None, Option(metavar="FILE.json", help="Also write where each field is.")] = None,
    matches: Annotated[
        int | None,
        Option(
            metavar="N",
            help=f"Print the rules once, and the sheets of N matches, numbered from 1. At most {pdf.MOST_MATCHES}.",
        ),
    ] = None,
    link: Annotated[
        str | None, Option(metavar="URL", help="Print this address of the app, with a QR code, in place of a command.")
    ] = None,
    offers: flags.Offers = None,
    edition: flags.Edition = None,
) -> None:
    """Write a game's rules and sheets as a PDF."""
    game, paper = options.game(name, offers, edition), options.paper(paper)
    output = f"{game.name}.pdf" if output is None else output
    outputs.check([(output, "PDF"), (layout, "layout")], [None if name == game.name else name, edition])
    with speaking(options.language(language)):
        files = {output: pdf.draw_kit(game, paper, matches, link)}
    if layout is not None:
        files[layout] = json.dumps(pdf.describe_kit(game, paper, matches)).encode()
    outputs.write(files)
    console.show(printable(f"Wrote {' and '.join(files)}."))
