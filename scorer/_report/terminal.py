"""The ruling as text for a terminal. Only here do players meet field ids: in the flags to type."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import zip_longest
from unicodedata import east_asian_width

from scorer._games.places import row_name
from scorer._games.registry import game_of
from scorer._infer.answers import like_marks
from scorer._judge.certainty import open_question
from scorer._judge.verdict import Ruling
from scorer._model.field import FieldId
from scorer._model.match import Match
from scorer._model.words import listed, named, tr
from scorer._report.model import Cell, Foul, Panel, Presentation, Table
from scorer._report.presentation import placed, present, settling

Paint = Callable[[str, str], str]

BOLD, _PLAIN, _RED, _UNSURE = "1", "0", "1;31", "1;30;43"
_GROUP_COLOURS = (250, 117, 216, 151, 183, 229, 211, 80, 180, 147)  # light backgrounds, for black text
_PANEL_WIDTH = 30  # characters
_MOST_ANSWERS = 4  # up to this many are each given as a flag
_LIKELIEST = 2  # causes of a miscount, in a short ruling
_FEW_CORRECTIONS = 3  # up to this many are listed in a short ruling


def painter(colour: bool) -> Paint:
    return lambda text, style: f"\033[{style}m{text}\033[0m" if colour and text else text


def render(ruling: Ruling, colour: bool, details: bool = False) -> str:
    """The result, the questions, the fouls and the totals. With `details`, every board, table and note too."""
    shown, paint = present(ruling), painter(colour)
    blocks = [opening(shown, paint)]
    if lines := questions(ruling.match):
        blocks.append([paint(tr("Look at the sheet, and run this again with each answer that is true:"), BOLD), *lines])
    if details or not shown["doubt"] or shown["doubt"]["waived"]:  # doubtful sheets show dozens
        blocks.append(list(_fouls(shown["fouls"], paint)))
    blocks.append([shown["title"], *_totals(shown, paint), *filter(None, [shown["without_fouls"]])])
    for topic in shown["differences"]:
        causes = topic["lines"] if details else topic["lines"][:_LIKELIEST]
        blocks.append([paint(topic["heading"], BOLD), *(f"  {line['text']}" for line in causes)])
    for topic in shown["advice"] if details or not ruling.verdict.winner else ():
        blocks.append([paint(topic["heading"], BOLD), *(f"  {line['text']}" for line in topic["lines"])])
    if details:
        blocks += _boards_and_tables(shown, paint)
    blocks += [list(_notes(shown, details)), list(_ways_on(ruling, shown))]
    return "\n\n".join("\n".join(line.rstrip() for line in block) for block in blocks if block)


def opening(shown: Presentation, paint: Paint) -> list[str]:
    headline = f"{paint(shown['result'], BOLD)} {shown['reasons']}".rstrip()
    return [headline, shown["doubt"]["message"]] if shown["doubt"] else [headline]


def columns_of(text: str) -> int:
    """A Chinese or Japanese character takes two."""
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


def quoted(argument: str) -> str:
    """Double quotes are the only ones that sh, cmd and PowerShell all understand."""
    return argument if re.fullmatch(r"[\w.:=+-]*", argument) else f'"{argument}"'


def as_flags(fixes: Mapping[FieldId, str], prefix: str = "") -> str:
    return " ".join(f"--fix {quoted(f'{prefix}{field}={value}')}" for field, value in fixes.items())


def questions(match: Match, prefix: str = "") -> list[str]:
    """Each question, with the flags that answer it. `prefix` goes before each field id."""
    lines, unsure = [], dict(match.unsure)
    for finding in match.verdict.findings:
        if lost := open_question(finding, match):
            fixes = as_flags({field: unsure.pop(field)[0] for field in lost if field in unsure}, prefix)
            lines.append(f"  {finding.message}")
            waiver = f"--waive {quoted(prefix + finding.key)}"
            lines.append("    " + tr("If both players agreed to that: {flags}", flags=waiver))
            lines.append("    " + tr("If not: {flags}", flags=fixes))
    for field, values in unsure.items():
        flags = [as_flags({field: value}, prefix) for value in values]
        answers = listed([f if v else tr("{flag} (blank)", flag=f) for f, v in zip(flags, values)], "or")
        if len(values) > _MOST_ANSWERS or len(values) == 1:
            answers = tr("{flag}, with what is there, or nothing for a blank", flag=as_flags({field: "VALUE"}, prefix))
        lines.append(f"  {named(game_of(match).fields[field].label, match.names)}: {answers}")
        lines += [f"    {settling(len(like))}"] if (like := like_marks(match, field)) else []
    return lines


def _totals(shown: Presentation, paint: Paint) -> Iterator[str]:
    """At most two lines a player: the total on the left, and where it comes from on the right."""
    rows = []
    for player in (player for player in shown["players"] if player["total"] is not None):
        terms = [term["text"] for term in player["terms"]]
        half = len(terms) if player["place"] else (len(terms) + 1) // 2
        written = "" if player["written"] is None else tr("{total} as written", total=player["written"])
        rows += [
            (f"{placed(player)}: {player['total']}", BOLD, terms[:half]),
            (written and f"({written})", _PLAIN, terms[half:]),
        ]
    width = max((columns_of(left) for left, _, _ in rows), default=0)
    for left, style, terms in rows:
        if left or terms:
            yield f"  {paint(left, style)}{' ' * (width - columns_of(left))}   {'; '.join(terms)}"


def _notes(shown: Presentation, details: bool) -> Iterator[str]:
    corrections = [line["text"] for line in shown["corrections"]]
    if details or len(corrections) <= _FEW_CORRECTIONS:
        yield from corrections
    else:
        yield tr("A person has set {many} fields.", many=len(corrections))
    yield from (tr("Note: {note}", note=note["text"]) for note in shown["notes"] if details or not note["aside"])


def _ways_on(ruling: Ruling, shown: Presentation) -> Iterator[str]:
    if (doubt := shown["doubt"]) and not doubt["waived"]:
        yield tr("If the sheets were read rightly, run this again with --waive {waiver}.", waiver=doubt["handle"])
    elif any(foul["waivable"] and not foul["waived"] for foul in shown["fouls"]):
        yield tr("To let a foul stand, add --waive and its number.")
    if shown["can_end"]:
        yield tr("If you play no further, add --final to name a winner.")
    if ruling.verdict.unchecked:
        yield tr("To check a turn, score its photos with --since and those of the turn before.")


def _fouls(fouls: Sequence[Foul], paint: Paint) -> Iterator[str]:
    """Each rule is given once."""
    for place, foul in enumerate(fouls):
        yield f"{paint(foul['label'] + ':', _RED)} {foul['message']}"
        if foul["rule"] not in foul["message"] and all(earlier["rule"] != foul["rule"] for earlier in fouls[:place]):
            yield "  " + tr("The rule: {rule}", rule=foul["rule"])
        for offer in foul["offers"]:
            yield "  " + paint(offer["text"], BOLD)
            yield from (f"    {choice['words']}: {as_flags(choice['fixes'])}" for choice in offer["choices"])


def _boards_and_tables(shown: Presentation, paint: Paint) -> Iterator[list[str]]:
    panels = [_panel(panel, paint) for panel in shown["panels"]]
    yield from (_side_by_side(panels[i : i + 2]) for i in range(0, len(panels), 2))
    yield from (_table(table, paint) for table in shown["tables"])


def _panel(panel: Panel, paint: Paint) -> list[str]:
    rows, gap = panel["rows"], " " if panel["has_walls"] else ""
    lines = [paint(panel["title"], BOLD), "  " + gap.join(f"{c + 1:^3}" for c in range(len(rows[0])))]
    for r, row in enumerate(rows):
        lines.append(f"{row_name(r)} " + "".join(_cell(cell, paint) + ("|" if cell["right"] else gap) for cell in row))
        if panel["has_walls"] and r + 1 < len(rows):
            lines.append("  " + " ".join("---" if cell["below"] else "   " for cell in row))
    return lines


def _cell(cell: Cell, paint: Paint) -> str:
    if cell["unsure"]:
        return paint(f" {cell['text']}?" if len(cell["text"]) == 1 else cell["text"], _UNSURE)
    text = f"{cell['text']:^3}"
    return text if cell["group"] is None else paint(text, f"30;48;5;{_GROUP_COLOURS[cell['group']]}")


def _side_by_side(panels: list[list[str]]) -> list[str]:
    def padded(line: str) -> str:
        return line + " " * max(2, _PANEL_WIDTH - len(re.sub("\033\\[[0-9;]*m", "", line)))

    return ["".join(map(padded, lines)) for lines in zip_longest(*panels, fillvalue="")]


def _table(table: Table, paint: Paint) -> list[str]:
    rows = [table["header"], *table["rows"]]
    widths = [max(map(len, column)) for column in zip(*rows)]
    return [paint(table["title"], BOLD), *("  " + "  ".join(map(str.ljust, row, widths)) for row in rows)]
