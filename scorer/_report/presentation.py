"""A ruling as plain data, with every sentence. The terminal, the report, the picture and the page all show this."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from scorer._games import explanation
from scorer._games.findings import Common, Issue
from scorer._infer.answers import like_marks
from scorer._judge.certainty import open_question
from scorer._judge.outcome import outcome_of, standing_without
from scorer._judge.verdict import Ruling
from scorer._model.field import FieldId, Kind
from scorer._model.match import Finding, Passage, updated
from scorer._model.words import listed, tr, tr_later, tr_n, translated, who
from scorer._recognise.views import View
from scorer._report import model, overlays
from scorer._report.model import Presentation

_VALUES = {"": tr_later("blank"), "#": tr_later("filled in"), "spent": tr_later("scribbled out")}
_VALUES |= {"line": tr_later("a line"), "x": tr_later("a cross")}
_SHOWN_ELSEWHERE = (Common.MISCOUNT, Common.DOUBTFUL_SHEETS)


_LIKE_SHOWN = 4  # marks


def settling(marks: int) -> str:
    if not marks:
        return ""
    return tr_n("The answer also settles {n} other mark.", "The answer also settles {n} other marks.", marks)


def placed(player: model.Player) -> str:
    """The name, after the place if there is one."""
    return f"{player['place']}. {player['name']}" if player["place"] else player["name"]


def present(ruling: Ruling, views: Mapping[str, View] | None = None) -> Presentation:
    return _Presenter(ruling, views or {}).whole()


def value_words(ruling: Ruling, field: FieldId, value: str) -> str:
    if value and ruling.game.fields[field].kind == Kind.OWNER:
        return ruling.say(tr("{player}'s", player=who(value))) if value in ruling.game.players else tr("a large X")
    return tr(_VALUES[value]) if value in _VALUES else listed(value.split("+"))


class _Presenter:
    def __init__(self, ruling: Ruling, views: Mapping[str, View]) -> None:
        self.ruling, self.views, self.sheets = ruling, views, overlays.sheets(ruling, views)
        self.match, self.verdict, self.game, self.say = ruling.match, ruling.verdict, ruling.game, ruling.say

    def whole(self) -> Presentation:
        verdict = self.verdict
        found = [(f, issue) for f, issue in zip(verdict.findings, self.ruling.issues) if f.code in self.game.rules]
        fouls = [self.foul(number, *pair) for number, pair in enumerate(found, 1)]
        changes = [self.change(finding, issue) for finding, issue in found if open_question(issue, self.match)]
        lost = {field for change in changes for field in change["fixes"]}
        drawn = overlays.overlays(self.ruling, fouls)
        other = verdict.without_fouls if self.match.fouls == "count" else None
        without = self.standing(other.totals, other.winner) if other else ""
        doubt = next((f for f in verdict.findings if f.code == Common.DOUBTFUL_SHEETS), None)
        return {
            "game": self.game.name,
            "title": self.game.title,
            "status": verdict.status,
            "result": self.ruling.result,
            "reasons": verdict.headline.removeprefix(self.ruling.result).strip(),
            "can_end": self.can_end(),
            "as_written": self.standing(verdict.totals, None),
            "without_fouls": without and tr("Without the fouls: {standing}.", standing=without),
            "players": [self.player(player) for player in self.players()],
            "date": overlays.handwriting(self.sheets, self.views, ["date", *(f"{p}.date" for p in self.game.players)]),
            "doubt": {"message": doubt.message, "waived": doubt.waived, "handle": doubt.key} if doubt else None,
            "questions": [
                self.question(field, values) for field, values in self.match.unsure.items() if field not in lost
            ],
            "changes": changes,
            "fouls": fouls,
            "differences": [self.topic(passage) for passage in verdict.differences],
            "advice": [self.topic(passage) for passage in verdict.advice],
            "notes": list(self.notes()),
            "corrections": [self.correction(field, old) for field, old in self.match.corrections.items()],
            "overlays": drawn,
            "legend": overlays.legend(drawn, self.sheets),
            "sheets": self.sheets,
            "panels": [self.panel(panel) for panel in self.ruling.explanation.panels],
            "tables": [self.table(table) for table in self.ruling.explanation.tables],
        }

    def can_end(self) -> bool:
        return not self.verdict.winner and bool(outcome_of(updated(self.match, final=True), ()).judged.winner)

    def crops(self, fields: Iterable[FieldId]) -> list[model.CloseUp]:
        return overlays.crops(self.sheets, list(fields), overlays.AROUND_MM)

    def line(self, text: str, fields: Sequence[FieldId] = ()) -> model.Line:
        return {"text": text, "fields": list(fields), "crops": self.crops(fields)}

    def topic(self, passage: Passage) -> model.Topic:
        return {"heading": passage.heading, "lines": [self.line(line.text, line.fields) for line in passage.lines]}

    def standing(self, totals: Mapping[str, int], winner: str | None) -> str:
        scores = ", ".join(f"{who(player)} {total}" for player, total in totals.items())
        if winner == "tie":
            return self.say(tr("{scores} (a tie)", scores=scores))
        return self.say(tr("{scores} ({player} wins)", scores=scores, player=who(winner)) if winner else scores)

    def players(self) -> list[str]:
        """Two stand as they sit, and more by their places."""
        playing, ranking = self.game.playing(self.match.fields), self.verdict.ranking
        return list(ranking if len(ranking) > 2 else playing or self.game.players[: self.game.fewest_players])

    def player(self, player: str) -> model.Player:
        terms = self.ruling.explanation.terms.get(player, ())
        total, written = self.verdict.deciding.get(player), self.verdict.totals.get(player)
        return {
            "id": str(player),
            "name": self.say(who(player)),
            "total": total,
            "written": None if written == total else written,
            "wins": self.verdict.winner == player,
            "place": self.verdict.ranking.get(player) if len(self.verdict.ranking) > 2 else None,
            "terms": [{"label": t.label, "working": t.working, "points": t.points, "text": t.text} for t in terms],
            "handwriting": overlays.handwriting(self.sheets, self.views, [f"{player}.name"]),
        }

    def question(self, field: FieldId, values: Sequence[str]) -> model.Question:
        order = self.game.fields[field].values or values
        like = like_marks(self.match, field)
        return {
            "field": field,
            "label": self.say(self.game.fields[field].label),
            "crops": self.crops([field]),
            "settles": settling(len(like)),
            "like": [crop for other in like[:_LIKE_SHOWN] for crop in overlays.crops(self.sheets, [other], margin=0)],
            "choices": [{"value": str(v), "words": value_words(self.ruling, field, v)} for v in order if v in values],
        }

    def change(self, finding: Finding, issue: Issue) -> model.Change:
        return {
            "message": finding.message,
            "crops": self.crops(finding.fields),
            "handle": issue.handle(self.match.fields),
            "fixes": {field: self.match.fields.get(field, "") for field in open_question(issue, self.match)},
        }

    def foul(self, number: int, finding: Finding, issue: Issue) -> model.Foul:
        rule = self.game.rules[issue.code]
        label = tr("Possible foul {number}", number=number) if finding.possible else tr("Foul {number}", number=number)
        without = standing_without([issue], self.match, self.verdict.winner)
        return {
            "key": finding.key,
            "handle": issue.handle(self.match.fields),
            "label": tr("Waived foul {number}", number=number) if finding.waived else label,
            "message": finding.message,
            "rule": translated(rule.text),
            "house": rule.house and tr(rule.house),
            "slip": tr(rule.slip),
            "without": self.standing(without.totals, without.winner),
            "waived": finding.waived,
            "waivable": finding.waived or not issue.prompts,  # an answer is the way on, and a waiver is none
            "possible": finding.possible,
            "fields": finding.fields,
            "crops": self.crops(finding.fields),
            "offers": [
                {"text": p.text, "choices": [{"words": self.say(c.words), "fixes": dict(c.fixes)} for c in p.choices]}
                for p in issue.prompts
            ],
        }

    def notes(self) -> Iterator[model.Note]:
        def note(code: str, text: str, fields: Sequence[FieldId] = ()) -> model.Note:
            return {"code": code, "aside": code in self.game.asides, **self.line(text, fields)}

        yield from (note("comparison", line.text, line.fields) for line in self.verdict.comparison)
        for finding in self.verdict.findings:
            if (
                finding.code not in (*self.game.rules, *_SHOWN_ELSEWHERE)
                and finding.message not in self.verdict.headline
            ):
                yield note(finding.code, finding.message, finding.fields)
        yield from (note("remark", remark) for remark in self.match.remarks)

    def correction(self, field: FieldId, old: str) -> model.Line:
        new = self.match.fields.get(field, "")
        was, now = (value_words(self.ruling, field, value) for value in (old, new))
        place = self.say(self.game.fields[field].label)
        if old == new:
            return self.line(tr("{place}: read as {was}, and a person confirmed that.", place=place, was=was), [field])
        return self.line(
            tr("{place}: read as {was}, and a person set it to {now}.", place=place, was=was, now=now), [field]
        )

    def panel(self, panel: explanation.Panel) -> model.Panel:
        walls = panel.walls or frozenset()

        def cell(r: int, c: int, cell: explanation.Cell) -> model.Cell:
            return {
                "text": cell.text,
                "group": cell.group,
                "field": cell.field,
                "right": (r, c, "right") in walls,
                "below": (r, c, "below") in walls,
                "unsure": cell.field in self.match.unsure,
            }

        rows = [[cell(r, c, one) for c, one in enumerate(row)] for r, row in enumerate(panel.rows)]
        return {"title": self.say(panel.title), "has_walls": panel.walls is not None, "rows": rows}

    def table(self, table: explanation.Table) -> model.Table:
        rows = [[self.say(cell) for cell in row] for row in table.rows]
        return {"title": self.say(table.title), "header": list(map(self.say, table.header)), "rows": rows}
