import json
from typing import Annotated

from typer import Option

from scorer._cli import console, flags
from scorer._cli.evening import joined, table_lines
from scorer._io import outputs
from scorer._referee.exports import standings_csv, standings_json
from scorer._referee.opening import open_book
from scorer._referee.standings import lookalikes, series
from scorer._referee.tables import series_table, standings_tables

app = flags.subcommand()


@app.command("standings")
def command(
    book: Annotated[str, Option(metavar="FILE", help="A book that `scorer batch` or `scorer serve` has kept.")],
    as_json: Annotated[bool, Option("--json", help="Print the standings as JSON, and nothing else.")] = False,
    csv_file: Annotated[
        str | None, Option("--csv", metavar="FILE", help="Write a row for each game and player.")
    ] = None,
) -> None:
    """Give the standings and the best-of-three series over a whole book."""
    outputs.check([(csv_file, "CSV")], [book])
    results = open_book(book, create=False).results()
    console.complain(*lookalikes(results))
    outputs.write({} if csv_file is None else {csv_file: standings_csv(results)})
    if as_json:
        played = [one._asdict() | {"winner": one.winner} for one in series(results)]
        console.show(json.dumps(standings_json(results) | {"series": played}, indent=1))
    else:
        tables = *standings_tables(results), series_table(results)
        console.show(joined(map(table_lines, tables)) or "The book has no match yet.")
