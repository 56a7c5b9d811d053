from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from scorer._app import fetch, folder, parts, site
from scorer._cli import console, flags
from scorer._model.errors import UsageError
from scorer._model.words import printable
from scorer._print import links

app = flags.subcommand()


@app.command("app")
def command(
    directory: Annotated[str, Argument(metavar="DIR")],
    cache: Annotated[
        str | None, Option(metavar="DIR", help="Where fetched parts are kept. Your cache folder by default.")
    ] = None,
    link: Annotated[
        str | None, Option(metavar="URL", help="The address at which you publish it. Its ready PDFs then carry that.")
    ] = None,
) -> None:
    """Write the app that runs on a phone, as a folder for any static host."""
    if not directory:
        raise UsageError("DIR is empty. Name a new or empty folder.")
    address = None if link is None else links.checked(link)
    folder.check(Path(directory))
    kept = Path(cache) if cache else fetch.default_cache()
    archives = fetch.fetch(parts.PARTS, kept, lambda part: console.complain(f"Fetching {part}"))
    folder.write(Path(directory), site.site(archives, address))
    console.show(printable(f"Wrote the app to {directory}. Put it on any host that has https."))
