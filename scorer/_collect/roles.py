"""Gives each printed sheet its role in the match, and sets aside spare ones that lay on the table."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple, cast

from scorer._collect import fillings
from scorer._collect.papers import Paper, clash
from scorer._games import registry
from scorer._games.pair import OTHER, PLAYERS
from scorer._locate.located import SheetLabel
from scorer._model.errors import InputError
from scorer._model.words import listed, tr, tr_later, who
from scorer._recognise.views import View

_ABANDONED = 0.55  # of another sheet's marks; the players of one game are never this far apart
_FEW_MARKS = 6  # early in a game, a difference this small says nothing
_ONE_MATCH = tr_later("Give the photos of one match")


class Roles(NamedTuple):
    views: dict[str, View]  # by sheet
    remarks: list[str]
    doubt: str | None


def label_of(paper: Paper) -> SheetLabel:
    return cast(SheetLabel, paper.views[0].label)


def sources(papers: Sequence[Paper]) -> str:
    return listed(list(dict.fromkeys(paper.source for paper in papers)))


def without_spares(papers: Sequence[Paper]) -> tuple[list[Paper], list[str]]:
    """The sheets of the match, and remarks on the others. Raises InputError when they cannot be one match."""
    spares = [paper for paper in papers if _is_spare(paper, papers)]
    kept = [paper for paper in papers if not any(paper is spare for spare in spares)]
    check_one_kit(paper.views[0] for paper in kept)
    for paper in kept:
        _check_room(paper, kept)
    remarks = [
        tr("{file} shows a spare sheet, blank or hardly begun, which is left out.", file=source)
        for source in dict.fromkeys(paper.source for paper in spares)
    ]
    return kept, remarks


def _roles_of(paper: Paper) -> Sequence[str]:
    """Either player may use the other's page."""
    sheet = label_of(paper).sheet
    return PLAYERS if sheet in PLAYERS else (sheet,)


def _far_behind(paper: Paper, other: Paper) -> bool:
    return paper.fullness < min(_ABANDONED * other.fullness, other.fullness - _FEW_MARKS)


def _is_spare(paper: Paper, papers: Sequence[Paper]) -> bool:
    own = label_of(paper)
    others = [other for other in papers if other is not paper]
    rivals = [other for other in others if label_of(other).sheet in _roles_of(paper)]
    if not others or not paper.is_blank:
        return sum(_far_behind(paper, rival) for rival in rivals) >= len(_roles_of(paper))
    before = papers[: next(i for i, other in enumerate(papers) if other is paper)]
    written = [other for other in others if not other.is_blank]
    return (
        any(clash(own, label_of(other)) for other in written)
        or any(label_of(other)[:2] == own[:2] and not clash(own, label_of(other)) for other in (*written, *before))
        or sum(not rival.is_blank for rival in rivals) >= len(_roles_of(paper))
    )


def check_one_kit(views: Iterable[View]) -> None:
    """Raises InputError when two sheets were not printed for one match."""
    labelled = [(view.source, view.label) for view in views if isinstance(view.label, SheetLabel)]
    for (first, one), (second, other) in combinations(labelled, 2):
        if part := clash(one, other):
            raise InputError(listed(list(dict.fromkeys([first, second]))), _why_not(part, one, other), tr(_ONE_MATCH))


def _check_room(paper: Paper, papers: Sequence[Paper]) -> None:
    one = label_of(paper)
    rivals = [other for other in papers if label_of(other).sheet in _roles_of(paper)]
    if len(rivals) > len(_roles_of(paper)):
        if one.sheet in PLAYERS:
            cause = tr("these show {n} different player sheets, so they cannot be one match", n=len(rivals))
        else:
            cause = tr(
                "these show {n} different {sheet} sheets, so they cannot be one match",
                n=len(rivals),
                sheet=tr(one.sheet),
            )
        raise InputError(sources(rivals), cause, tr(_ONE_MATCH))


def _why_not(part: str, one: SheetLabel, other: SheetLabel) -> str:
    games = [registry.find(label.game) for label in (one, other)]
    if part == "game":
        return tr("the sheets are of different games, {games}", games=listed([game.title for game in games]))
    if part == "match":
        return tr("the sheets are of different matches, numbers {one} and {other}", one=one.match, other=other.match)
    if part in ("run", "numbered") or not games[0].option:
        return tr("the sheets are of different print runs, so they cannot be one match")
    return tr("the sheets differ in their {setup}, so they cannot be one match", setup=tr(games[0].option.name))


def _unnumbered(papers: Sequence[Paper]) -> str | None:
    lost = [paper for paper in papers if label_of(paper).numbered and label_of(paper).match is None]
    if not lost or len(papers) == 1:
        return None
    return tr(
        "The match number in {files} cannot be read, so these sheets may be from two matches. "
        "Take the photo again with the two blocks of small squares in view.",
        files=sources(lost),
    )


def has_copies(views: Mapping[str, View]) -> bool:
    """Whether a sheet's player was told by the order of the photos, and not by its print."""
    return any(isinstance(view.label, SheetLabel) and view.label.sheet != role for role, view in views.items())


def assign(papers: Sequence[Paper], swap: bool) -> Roles:
    """Of two copies of one player's page the first is A's, or with `swap` B's."""
    views = {label_of(paper).sheet: paper.views[0] for paper in papers}
    copies = [paper for paper in papers if label_of(paper).sheet in PLAYERS]
    if swap and len(copies) == 1:
        sheet = label_of(copies[0]).sheet
        views[OTHER[sheet]] = fillings.renamed(views.pop(sheet), f"{sheet}.", f"{OTHER[sheet]}.")
    if len({label_of(paper).sheet for paper in copies}) == len(copies):
        return Roles(views, [], _unnumbered(papers))
    (first, second), sheet = copies, label_of(copies[0]).sheet
    a, b = PLAYERS[:: -1 if swap else 1]
    views |= {
        role: fillings.renamed(paper.views[0], f"{sheet}.", f"{role}.") for role, paper in ((a, first), (b, second))
    }
    players = {"one": who(a), "other": who(b)}
    if first.photos & second.photos:
        remark = tr(
            "Both players used copies of one page. The left or upper one in the photo is taken for {one}, "
            "and the other for {other}.",
            **players,
        )
    else:
        remark = tr(
            "Both players used copies of one page. The first, in {first}, is taken for {one}, "
            "and the second, in {second}, for {other}.",
            first=first.source,
            second=second.source,
            **players,
        )
    return Roles(views, [remark], _unnumbered(papers))
