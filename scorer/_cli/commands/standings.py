import json

import click

from scorer._book.book import Book
from scorer._book.standings import lookalikes, series, standings
from scorer._cli import console
from scorer._club.tables import series_table, standings_table
from scorer._club.terminal import table_lines


@click.command("standings")
@click.option("--book", metavar="FILE", required=True, help="A book that `scorer batch` or `scorer serve` has kept.")
@click.option("--json", "as_json", is_flag=True, help="Print the standings and the series as JSON, and nothing else.")
def command(book: str, as_json: bool) -> None:
    """Give the standings and the best-of-three series over a whole book."""
    results = Book(book, create=False).results()
    console.complain(*lookalikes(results))
    if as_json:
        rows = [row._asdict() for row in standings(results)]
        played = [one._asdict() | {"winner": one.winner} for one in series(results)]
        console.show(json.dumps({"standings": rows, "series": played}, indent=1))
    else:
        blocks = map(table_lines, (standings_table(results), series_table(series(results))))
        console.show("\n\n".join("\n".join(block) for block in blocks if block) or "The book has no match yet.")
