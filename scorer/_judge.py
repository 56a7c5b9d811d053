"""From a record to its verdict."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from scorer._games.base import PLAYERS, Issue, leader, named, who
from scorer._games.explanation import Explanation
from scorer._games.split_fit import offers
from scorer._record import Record
from scorer._typed import printable
from scorer._verdict import EXIT_CODES, FORMAT, Finding, Standing, Verdict, as_json

if TYPE_CHECKING:
    from scorer._match import Match


class Ruling(NamedTuple):
    """A judged match, with what the reports need beyond the match file."""

    record: Record
    verdict: Verdict
    issues: list[Issue]  # in the order of the findings
    explanation: Explanation

    def say(self, text: str) -> str:
        return named(text, self.record.names)

    @property
    def unsure(self) -> dict[str, list[str]]:
        """In the order of the sheets."""
        return {i: self.record.unsure[i] for i in self.record.game.fields if i in self.record.unsure}

    @property
    def offers(self) -> str | None:
        given = self.record.game.setup.offers
        return offers.as_text(given) if given else None

    @property
    def skipped(self) -> list[str]:
        return [printable(name) for name in self.record.skipped]

    @property
    def remarks(self) -> list[str]:
        return [printable(self.say(remark)) for remark in self.record.remarks]

    @property
    def exit_code(self) -> int:
        return EXIT_CODES[self.verdict.status]

    @property
    def match(self) -> Match:
        """As the Python API gives it."""
        from scorer._match import Match

        return Match.model_validate(self._content())

    def to_json(self) -> str:
        return as_json(self._content())

    def _content(self) -> dict[str, Any]:
        record, game = self.record, self.record.game
        breakdown = {
            player: [{"label": t.label, "points": t.points, "working": t.working, "counts": dict(t.counts)} for t in ts]
            for player, ts in self.explanation.terms.items()
        }
        return {
            "format": FORMAT,
            "game": record.entry.name,
            "sheets": list(record.seen.sheets),
            "boards": list(record.seen.boards) if game.boards else None,
            "offers": self.offers,
            "fields": {i: record.fields[i] for i in game.fields if i in record.fields},
            "unsure": self.unsure,
            "verdict": {**self.verdict.content(), "breakdown": breakdown, **self.explanation.extras},
            "skipped": self.skipped,
            "remarks": self.remarks,
            "names": dict(record.names),
            "claims": dict(record.claims),
            "waived": list(record.waived),
            "corrections": dict(record.corrections),
            "linked": dict(record.linked),
            "confidence": dict(record.confidence),
            "edition": game.setup.edition.content() if game.setup.edition else None,
        }


def key_of(issue: Issue) -> str:
    """Names a finding for as long as it lasts, whatever else is corrected."""
    return ":".join(filter(None, [issue.code, issue.player, issue.place.strip().replace(" ", "-")]))


def sheet_name(sheet: str) -> str:
    return f"{who(sheet)}'s sheet" if sheet in PLAYERS else f"the {sheet} sheet"


def standing_without(fouls: Iterable[Issue], record: Record, winner: str | None) -> Standing:
    totals = record.game.totals_without(fouls, record.fields, record.seen)
    return Standing(totals=totals, winner=winner and leader(totals))


def judge(record: Record) -> Ruling:
    game, seen = record.game, record.seen
    count = game.count(record.fields, seen)
    explanation = game.explain(record.fields, seen)
    missing = [
        Issue("missing-sheet", None, sheet, (), f"Photograph {sheet_name(sheet)} next: it was not seen.")
        for sheet in record.entry.sheets
        if sheet not in seen.sheets
    ]
    issues = sorted(missing + count.issues, key=lambda issue: issue.code not in game.rules)
    findings = [_finding(issue, record) for issue in issues]
    fouls = [issue for issue, finding in zip(issues, findings) if finding.severity == "foul"]
    winner = None if missing else count.winner
    verdict = Verdict(
        status="check" if record.unsure else "fouls" if fouls else "clean",
        totals=count.totals,
        winner=winner,
        without_fouls=standing_without(fouls, record, winner) if fouls else None,
        findings=findings,
    )
    return Ruling(record, verdict, issues, explanation)


def _finding(issue: Issue, record: Record) -> Finding:
    foul = issue.code in record.game.rules
    waived = foul and key_of(issue) in record.waived
    return Finding(
        code=issue.code,
        severity="foul" if foul and not waived else "note",
        player=issue.player,
        fields=list(issue.fields),
        message=named(issue.message, record.names) + (" The players agreed to let it stand." if waived else ""),
        key=key_of(issue),
        waived=waived,
    )
