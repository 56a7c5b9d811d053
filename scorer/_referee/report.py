"""One page for the evening. It comes in pieces, so that only one match's pictures are in memory at a time."""

from collections.abc import Iterator
from pathlib import Path

from scorer._model.words import language
from scorer._referee.changes import ruling_on
from scorer._referee.evening import Listing
from scorer._referee.tables import match_table, standings_tables
from scorer._report import html


def evening_report(listing: Listing) -> Iterator[bytes]:
    def rulings() -> Iterator[dict[str, object]]:
        for place, (result, entry, _) in enumerate(listing.matches(), 1):
            scored = ruling_on(listing.referee, entry.inputs)
            yield {
                "name": result.name,
                "files": listing.photos(entry),
                "overruled": entry.overruled(scored.ruling.match),
                "html": html.section(scored.ruling, scored.views, f"match-{place}-"),
            }

    page = html.environment(Path(__file__).with_name("templates")).get_template("evening.html")
    pieces = page.generate(
        language=language.get(),
        evening=listing.evening,
        standings=standings_tables(listing.results),
        matches=match_table(listing.results),
        unplaced=[(file, reason.text) for file, reason, _ in listing.unplaced],
        rulings=rulings(),
    )
    return (piece.encode() for piece in pieces)
