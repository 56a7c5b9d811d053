"""The options that several subcommands share."""

from typing import Annotated

from typer import Option, Typer

from scorer._cli import console


def subcommand() -> Typer:
    """Plain help and plain errors, which need no further library to load."""
    return Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)


Offers = Annotated[str | None, Option(metavar="TEXT", help='Split & Fit\'s eight offers, such as "A:IO B:LT ...".')]
Edition = Annotated[str | None, Option(metavar="FILE", help="An edition file for the kingdom game.")]
Fouls = Annotated[
    str | None,
    Option(
        metavar="remove|count|forfeit",
        help="Who wins after a foul: by the totals without it (the default), by those as written, or the other player.",
    ),
]
Games = Annotated[
    list[str] | None,
    Option("--game", metavar="FILE.toml", help="Also look for the printed card of this game file. May be repeated."),
]
Kits = Annotated[
    list[str] | None,
    Option(
        "--kit",
        metavar="FILE.kit",
        help="Also look for the pages of a learned kit. May be repeated; of two for one page, the last counts.",
    ),
]
Verbose = Annotated[
    bool, Option("--verbose", "-v", callback=console.log_steps, help="Log each step on standard error.")
]
