import json

import click

from scorer._cli import console, flags
from scorer._games.registry import GAMES
from scorer._io import options, outputs
from scorer._model.words import printable
from scorer._print import pdf


@click.command("sheets", epilog=f"GAME is one of {', '.join(game.name for game in GAMES)}.")
@click.argument("name", metavar="GAME")
@click.option("-o", "--output", metavar="FILE.pdf", help="Where to write it. GAME.pdf by default.")
@click.option("--paper", metavar="a4|letter", default="a4", help="The paper's size.")
@click.option("--layout", metavar="FILE.json", help="Also write where each field is.")
@click.option(
    "--matches",
    type=int,
    metavar="N",
    help=f"Print N kits, numbered from 1, for a club night. At most {pdf.MOST_MATCHES}.",
)
@flags.offers
@flags.edition
def command(
    name: str,
    output: str | None,
    paper: str,
    layout: str | None,
    matches: int | None,
    offers: str | None,
    edition: str | None,
) -> None:
    """Write a game's rules and sheets as a PDF."""
    game, paper = options.game(name, offers, edition), options.paper(paper)
    output = f"{game.name}.pdf" if output is None else output
    outputs.check([(output, "PDF"), (layout, "layout")], [edition])
    files = {output: pdf.draw_kit(game, paper, matches)}
    if layout is not None:
        files[layout] = json.dumps(pdf.describe_kit(game, paper, matches)).encode()
    outputs.write(files)
    console.show(printable(f"Wrote {' and '.join(files)}."))
