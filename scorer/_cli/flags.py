"""The options that several subcommands share."""

import click

from scorer._cli import console

offers = click.option("--offers", metavar="TEXT", help='Split & Fit\'s eight offers, such as "A:IO B:LT ...".')
edition = click.option("--edition", metavar="FILE", help="An edition file for the kingdom game.")
fouls = click.option(
    "--fouls",
    metavar="remove|count|forfeit",
    help="Who wins after a foul: by the totals without it (the default), by those as written, or the other player.",
)
kits = click.option(
    "--kit",
    "kits",
    metavar="FILE.kit",
    multiple=True,
    help="Also look for the pages of a learned kit. May be repeated.",
)
verbose = click.option(
    "-v",
    "--verbose",
    is_flag=True,
    expose_value=False,
    callback=lambda _context, _option, on: console.log_steps(on),
    help="Log each step on standard error.",
)
