"""Gives each printed sheet its role in the match."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from scorer._games import registry
from scorer._locate.located import SheetLabel
from scorer._model.errors import InputError
from scorer._model.field import FieldId
from scorer._model.said import Said
from scorer._model.words import listed, tr, who
from scorer._papers.papers import ONE_MATCH, Paper
from scorer._recognise.views import View


class Roles(NamedTuple):
    papers: dict[str, Paper]  # by sheet, or by board for bare grids
    remarks: list[str]
    question: str = ""  # what a person must say before the roles are more than a guess


def check_one_kit(views: Iterable[View]) -> None:
    """Raises InputError when two sheets were not printed for one match."""
    labelled = [(view.source, view.label) for view in views if isinstance(view.label, SheetLabel)]
    for (first, one), (second, other) in combinations(labelled, 2):
        for part in ("game", "custom", "setup", "numbered", "match", "run"):
            values = getattr(one, part), getattr(other, part)
            if None not in values and values[0] != values[1]:
                raise InputError(
                    listed(list(dict.fromkeys([first, second]))), _why_not(part, one, other), tr(ONE_MATCH)
                )


def _why_not(part: str, one: SheetLabel, other: SheetLabel) -> str:
    games = [registry.kind_of(label.game).of(label.setup) for label in (one, other)]
    if part == "game":
        return tr("the sheets are of different games, {games}", games=listed([game.title for game in games]))
    if part == "match":
        return tr("the sheets are of different matches, numbers {one} and {other}", one=one.match, other=other.match)
    if part in ("run", "numbered") or not games[0].option:
        return tr("the sheets are of different print runs, so they cannot be one match")
    return tr("the sheets differ in their {setup}, so they cannot be one match", setup=tr(games[0].option.name))


def copies_among(papers: Iterable[Paper]) -> list[Paper]:
    """The players' sheets, unless their print says whose each is."""
    own = [paper for paper in papers if len(paper.roles) > 1 and not paper.fullest.is_grid]
    return own if len({paper.fullest.sheet for paper in own}) == 1 else []


def of_sheets(papers: Sequence[Paper], said: Said) -> Roles:
    """Copies of one page go to the players in the photos' order, unless a person has said otherwise."""
    copies = copies_among(papers)
    roles = {paper.fullest.sheet: paper for paper in papers if paper not in copies}
    seats = [seat for seat in said.seats if copies and seat.role in copies[0].roles]
    typed = zip(copies, (seat.role for seat in seats if not seat.paper))
    seated = {role: paper for paper, role in typed} | {s.role: p for s in seats for p in copies if p.id == s.paper}
    guessed = [paper for paper in copies if paper not in seated.values()]
    for paper in guessed:
        free = [role for role in paper.roles if role not in seated]
        seated[paper.fullest.sheet if len(copies) == 1 else free[0]] = paper
    if len(copies) < 2:
        return Roles(roles | seated, [])
    players = {paper.id: who(role) for role, paper in seated.items()}
    (first, second), blanks = (
        (p.views[0] for p in copies[:2]),
        {"one": players[copies[0].id], "other": players[copies[1].id]},
    )
    if first.photo == second.photo:
        remark = tr(
            "Both players used copies of one page. The left or upper one in the photo is taken for {one}, "
            "and the other for {other}.",
            **blanks,
        )
    else:
        remark = tr(
            "Both players used copies of one page. The first, in {first}, is taken for {one}, "
            "and the second, in {second}, for {other}.",
            first=first.source,
            second=second.source,
            **blanks,
        )
    is_open = len(guessed) > 1 and not said.order_tells
    return Roles(roles | seated, [remark], tr("Nobody has said whose sheet is whose.") if is_open else "")


def in_role(view: View, role: str) -> View:
    """The view with the field ids of its role."""
    printed = f"{view.label.sheet}." if isinstance(view.label, SheetLabel) else ""
    if printed == f"{role}.":
        return view

    def rename(field: FieldId) -> FieldId:
        return f"{role}.{field.removeprefix(printed)}"

    return view._replace(
        places=[place._replace(id=rename(place.id)) for place in view.places],
        candidates={kind: own._replace(ids=list(map(rename, own.ids))) for kind, own in view.candidates.items()},
        off_frame=frozenset(map(rename, view.off_frame)),
    )
