from typing import Annotated

from typer import Argument, Option

from scorer._cli import console, flags
from scorer._games.registry import GAMES
from scorer._io import decode, options, outputs
from scorer._io.sources import Source, gather
from scorer._learn.blanks import outlines
from scorer._learn.check import is_check_picture
from scorer._learn.kit import learn
from scorer._model.errors import UsageError
from scorer._model.words import printable

app = flags.subcommand()


@app.command("learn", epilog=f"GAME is one of {', '.join(game.name for game in GAMES)}.")
def command(
    name: Annotated[str, Argument(metavar="GAME")],
    blanks: Annotated[list[str], Argument(metavar="BLANK...")],
    output: Annotated[str, Option("--output", "-o", metavar="FILE.kit", help="Where to write the kit.")],
    areas: Annotated[
        str | None, Option(metavar="FILE.json", help="A rough rectangle around each area. Grids are found without.")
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
    outputs.check([(output, "kit"), (picture, "PNG")], [*(file.name for file in files), areas, edition], ours)
    learned = learn(game, outlines(game, files, None if areas is None else Source(areas), decode.photos))
    outputs.write({output: learned.kit, picture: learned.picture})
    console.show(printable(f"Wrote {output}. Look at {picture} to check that each box was found and rightly named."))
    console.show(printable(f"Then score with: scorer score PHOTO... --kit {output}"))
