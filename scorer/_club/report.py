"""One page for the evening. It comes in pieces, so that only one match's pictures are in memory at a time."""

from collections.abc import Iterator
from pathlib import Path

from scorer._club.groups import Scanner
from scorer._club.results import Evening
from scorer._club.tables import match_table, standings_table
from scorer._model.words import language, without_flags
from scorer._report import html


def evening_report(evening: Evening, scan: Scanner) -> Iterator[bytes]:
    def rulings() -> Iterator[dict[str, object]]:
        for place, (entry, _) in enumerate(evening.matches(), 1):
            ruling, views, _ = entry.inputs.rule(scan)
            section = html.section(ruling, views, f"match-{place}-")
            yield {
                "name": entry.name,
                "files": evening.photos(entry),
                "overruled": entry.overruled(ruling.match),
                "html": section,
            }

    page = html.environment(Path(__file__).with_name("templates")).get_template("evening.html")
    pieces = page.generate(
        language=language.get(),
        standings=standings_table(evening.results),
        matches=match_table(evening.results),
        unplaced=[(file, without_flags(reason)) for file, reason in evening.unplaced],
        rulings=rulings(),
    )
    return (piece.encode() for piece in pieces)
