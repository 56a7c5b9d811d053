"""An evening and the standings as text for a terminal."""

from collections.abc import Iterable, Iterator

from scorer._cli.remedies import worded
from scorer._games.findings import Common
from scorer._referee.evening import Listing
from scorer._referee.loose import Reason
from scorer._referee.tables import Table, match_table, standings_tables
from scorer._report.terminal import columns_of, questions, quoted


def reason_text(reason: Reason) -> str:
    return worded(reason.text, reason.code, reason.values)


def evening_text(listing: Listing, has_book: bool) -> str:
    blocks = [table_lines(table) for table in (match_table(listing.results), *standings_tables(listing.results))]
    if listing.unplaced:
        blocks.append(["Not placed", *(f"  {file}: {reason_text(reason)}" for file, reason, _ in listing.unplaced)])
    if lines := list(_open_questions(listing, has_book)):
        how = f" The photos may be left out, with --evening {quoted(listing.evening)}." if has_book else ""
        blocks.append([f"Look at the sheets, and run this again with each answer that is true.{how}", *lines])
    return joined(blocks)


def joined(blocks: Iterable[list[str]]) -> str:
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _open_questions(listing: Listing, has_book: bool) -> Iterator[str]:
    for result, entry, match in listing.matches(one for one in listing.results if one.needs_a_look):
        name, waive = result.name, f"--waive {quoted(f'{result.name}:{Common.DOUBTFUL_SHEETS}')}"
        yield f"Match {name} ({'; '.join(listing.photos(entry))})"
        if result.counted_as:
            delete = f" If it is not: --delete {quoted(name)}" if has_book else ""
            yield f"  {result.why_waiting} If it is a match of its own: {waive}{delete}"
        if entry.unseated:
            yield from (f"  {remark}" for remark in match.remarks[:1])
            answers = " or ".join(f"--first {quoted(f'{name}:{player}')}" for player in match.verdict.totals)
            yield f"  Whose is the first sheet, in {entry.inputs.files[0].title}? {answers}"
        for finding in match.verdict.findings:
            if finding.code == Common.DOUBTFUL_SHEETS and not finding.waived:
                yield f"  {finding.message} To take the sheets as read: {waive}"
        yield from questions(match, f"{name}:")


def table_lines(table: Table) -> list[str]:
    rows = [table.header, *table.rows] if table.rows else []
    widths = [max(map(columns_of, column)) for column in zip(*rows)]
    lines = ["  ".join(cell + " " * (width - columns_of(cell)) for cell, width in zip(row, widths)) for row in rows]
    return lines and [table.title, *(f"  {line}".rstrip() for line in lines)]
