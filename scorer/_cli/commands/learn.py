import os
from itertools import count
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from scorer._cli import console, flags
from scorer._games.registry import NAMES
from scorer._io import decode, options, outputs
from scorer._io.sources import Source, gather
from scorer._learn.areasfile import dump_areas
from scorer._learn.blanks import UnnamedError, outlines
from scorer._learn.check import is_check_picture, proposal_picture
from scorer._learn.kit import AreaError, learn
from scorer._locate.grids.headings import available as has_tesseract
from scorer._model.errors import InputError, UsageError
from scorer._model.words import printable

app = flags.subcommand()


@app.command("learn", epilog=f"GAME is one of {', '.join(NAMES)}, or a game file.")
def command(
    name: Annotated[str, Argument(metavar="GAME")],
    blanks: Annotated[list[str], Argument(metavar="BLANK...")],
    output: Annotated[str, Option("--output", "-o", metavar="FILE.kit", help="Where to write the kit.")],
    areas: Annotated[
        str | None, Option(metavar="FILE.json", help="A rough rectangle around each area, if the labels do not do.")
    ] = None,
    offers: flags.Offers = None,
    edition: flags.Edition = None,
    verbose: flags.Verbose = False,
) -> None:
    """Learn other people's sheets from their blank pages: PDFs, scans or straight photos.

    The kingdom game needs --edition, with the map, costs and stars that the sheets print.
    """
    game, files = options.game(name, offers, edition), gather(blanks)
    if game.option and game.option.form and edition is None:
        raise UsageError(
            "Your sheets have their own costs and stars, and they decide who wins. Run `scorer edition > mine.json`, "
            "change that file to what your sheets print, and add --edition mine.json."
        )
    picture = f"{output}.png"
    ours = [picture] if is_check_picture(Source(picture), Source(output)) else []
    inputs = [*(file.name for file in files), name, areas, edition]
    outputs.check([(output, "kit"), (picture, "PNG")], inputs, ours)
    stem = output.removesuffix(".kit")
    try:
        learned = learn(game, outlines(game, files, None if areas is None else Source(areas), decode.photos))
    except UnnamedError as error:
        raise _to_complete(error, stem, picture) from None
    except AreaError as error:
        raise _shown(error, f"{stem}.found.png", inputs) from None
    outputs.write({output: learned.kit, picture: learned.picture})
    console.show(printable(f"Wrote {output}. Look at {picture} to check that each box was found and rightly named."))
    console.show(printable(f"Then score with: scorer score PHOTO... --kit {output}"))


def _to_complete(error: UnnamedError, stem: str, picture: str) -> UsageError:
    """An areas file is never replaced, since somebody may have begun to complete it."""
    content = dump_areas(error.proposals)
    paths = (f"{stem}.areas{f'-{n}' * (n > 1)}.json" for n in count(1))
    path = next(path for path in paths if not os.path.lexists(path) or _holds(path, content))
    outputs.write({path: content, picture: proposal_picture(error.proposals)})
    is_unread = not has_tesseract() and not all(proposal.blank.photo.words() for proposal in error.proposals)
    return UsageError(
        f"{error}{' Tesseract would read the labels, but it is not installed.' * is_unread} "
        + printable(
            f"{picture} shows what was found, and {path} lists it. Give each unnamed group that you need its id "
        )
        + printable(f"there, and add --areas {path}. Or tap the groups on the page that `scorer serve` shows.")
    )


def _holds(path: str, content: bytes) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) == len(content) and Path(path).read_bytes() == content


def _shown(error: AreaError, path: str, inputs: list[str | None]) -> InputError:
    """The refusal matters more than its picture, so a name that is taken only costs the picture."""
    if not error.picture:
        return error
    try:
        outputs.check([(path, "PNG")], inputs)
    except UsageError:
        return error
    outputs.write({path: error.picture})
    return InputError(error.source, error.cause, f"{error.remedy}. {path} shows what was found")
