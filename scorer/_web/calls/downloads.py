"""The files that people take away. What draws them is imported late: the phone fetches those parts on demand."""

import re
from typing import Literal

from scorer._games import registry
from scorer._io import options
from scorer._judge.verdict import Ruling
from scorer._referee.book import id_of
from scorer._referee.changes import ruling_on
from scorer._referee.entry import Entry
from scorer._web.calls.desk import Desk, Download, MatchId

_MOST_NAMES, _MOST_NAME_LETTERS = 2, 24  # in a file's name, which must fit 255 bytes in any script


def of_match(desk: Desk, match: MatchId, what: Literal["report", "picture", "match"]) -> Download:
    entry = desk.entry(match)
    scored = ruling_on(desk, entry.inputs)
    ruling, stem = scored.ruling, _stem(entry, scored.ruling)
    if what == "report":
        from scorer._report.html import report

        return Download(f"{stem}.html", "text/html", report(ruling, scored.views).encode())
    if what == "picture":
        from scorer._report.painter import png

        return Download(f"{stem}.png", "image/png", png(ruling, scored.views))
    return Download(f"{stem}.json", "application/json", f"{ruling.match.to_json()}\n".encode())


def _stem(entry: Entry, ruling: Ruling) -> str:
    """Such as Ada-Ben-shapes-2026-03-14, without what a file system might refuse."""
    match = ruling.match
    players = ruling.game.playing(match.fields)[:_MOST_NAMES]
    names = [match.names.get(player, player)[:_MOST_NAME_LETTERS] for player in players]
    return re.sub(r'[\s<>:"/\\|?*.-]+', "-", f"{' '.join(names)} {match.game} {entry.started.date()}").strip("-")


def blank_kit(
    desk: Desk, game: str, paper: str, match: MatchId | None = None, copies: int | None = None, link: str | None = None
) -> Download:
    """With the offers or the edition of `match`, and the app's `link`. Several `copies` are numbered."""
    from scorer._print.pdf import draw_kit

    own = {id_of(one): type(one) for one in desk.book.games()}
    rules, paper = own.get(game) or registry.find(game), options.paper(paper)
    setups = registry.parsed(desk.entry(match).inputs.said.setups) if match else {}
    kit = draw_kit(rules(rules.setup_in(setups)), paper, copies, link)
    return Download(f"{rules.name}-{paper}.pdf", "application/pdf", kit)
