from functools import partial

import click

from scorer._cli import flags
from scorer._web import server


@click.command("serve")
@click.option("--port", type=click.IntRange(0, 65535), default=8765, metavar="N", help="0 takes any free port.")
@click.option("--lan", is_flag=True, help="Let phones on this network in, by a QR code.")
@click.option("--book", metavar="FILE", help="Where matches are kept. By default, in your data folder.")
@click.option("--new-link", is_flag=True, help="Make a new link for this book, and stop the old one from working.")
@flags.verbose
def command(port: int, lan: bool, book: str | None, new_link: bool) -> None:
    """Serve the page that scores photos from a phone. Only the link that is printed leads in."""
    say = partial(click.echo, color=True)  # the QR code needs its colours in a pipe too
    server.serve(port, lan, book, new_link, say)
