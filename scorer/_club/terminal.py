"""An evening as text for a terminal."""

from collections.abc import Iterator

from scorer._club.results import Evening
from scorer._club.tables import Table, match_table, standings_table
from scorer._games.findings import Common
from scorer._report.terminal import columns_of, questions, quoted


def evening_blocks(evening: Evening) -> Iterator[list[str]]:
    yield table_lines(match_table(evening.results))
    yield table_lines(standings_table(evening.results))
    if evening.unplaced:
        yield ["Not placed", *(f"  {file}: {reason}" for file, reason in evening.unplaced)]
    if lines := list(_open_questions(evening)):
        yield ["Look at the sheets, and run this again with each answer that is true:", *lines]


def _open_questions(evening: Evening) -> Iterator[str]:
    for entry, match in evening.matches(result for result in evening.results if result.status == "check"):
        yield f"Match {entry.name} ({'; '.join(evening.photos(entry))})"
        for finding in match.verdict.findings:
            if finding.code == Common.DOUBTFUL_SHEETS and not finding.waived:
                waiver = quoted(f"{entry.name}:{finding.code}")
                yield f"  {finding.message} To take the sheets as read: --waive {waiver}"
        yield from questions(match, f"{entry.name}:")


def table_lines(table: Table) -> list[str]:
    rows = [table.header, *table.rows] if table.rows else []
    widths = [max(map(columns_of, column)) for column in zip(*rows)]
    lines = ["  ".join(cell + " " * (width - columns_of(cell)) for cell, width in zip(row, widths)) for row in rows]
    if table.note:
        lines.append(table.note)
    return lines and [table.title, *(f"  {line}".rstrip() for line in lines)]
