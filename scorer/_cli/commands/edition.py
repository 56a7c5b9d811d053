from scorer._cli import console, flags
from scorer._games.kingdom.house import HOUSE_TEXT

app = flags.subcommand()


@app.command("edition")
def command() -> None:
    """Print the kingdom game's house edition, to copy and change."""
    console.show(HOUSE_TEXT.rstrip())
