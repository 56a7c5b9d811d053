from functools import partial
from typing import Annotated

from typer import Option, echo

from scorer._cli import flags
from scorer._web import server

app = flags.subcommand()


@app.command("serve")
def command(
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8765,
    lan: Annotated[bool, Option("--lan", help="Let phones on this network in, by a QR code.")] = False,
    book: Annotated[
        str | None, Option(metavar="FILE", help="Where matches are kept. By default, in your data folder.")
    ] = None,
    new_link: Annotated[
        bool, Option("--new-link", help="Make a new link for this book, and stop the old one from working.")
    ] = False,
    verbose: flags.Verbose = False,
) -> None:
    """Serve the page that scores photos from a phone. Only the link that is printed leads in."""
    say = partial(echo, color=True)  # the QR code needs its colours in a pipe too
    server.serve(port, lan, book, new_link, say)
