"""Gathers the views of one match by the piece of paper that they show, and says whether those can be one match."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from scorer._games import registry
from scorer._model.errors import InputError
from scorer._model.fingerprint import Fingerprint
from scorer._model.words import listed, tr, tr_later
from scorer._papers.likeness import Likeness, compare, conflicts

MOST_VIEWS = 90  # that a stored match has: all three sheets of the kingdom, after each of thirty turns
ONE_MATCH = tr_later("Give the photos of one match")
_ABANDONED = 0.55  # of another sheet's marks; the players of one game are never this far apart
_FEW_MARKS = 6  # early in a game, a difference this small says nothing


class Paper(NamedTuple):
    """One sheet or bare grid. Its id is that of its first view, and lasts when that view is taken out."""

    id: str
    views: list[Fingerprint]

    @property
    def fullest(self) -> Fingerprint:
        return max(self.views, key=lambda view: view.fullness)

    @property
    def roles(self) -> Sequence[str]:
        """What it can be in a match. Each player may use any player's page."""
        game, view = registry.kind_of(self.views[0].game), self.views[0]
        return game.boards if view.is_grid else game.players if view.sheet in game.players else (view.sheet,)


def papers_of(views: Iterable[Fingerprint], known: Mapping[str, str] | None = None) -> list[Paper]:
    """In the order in which the photos first show them. `known` has the paper of each view that was placed before."""
    given, known = list({view.id: view for view in views}.values()), known or {}
    heaps: dict[str, list[Fingerprint]] = {}
    for view in sorted(given, key=lambda view: (view.id not in known, -view.fullness, view.id)):
        heaps.setdefault(known.get(view.id) or _paper_for(view, heaps) or view.id, []).append(view)
    order = {view.id: (view.is_blank, place) for place, view in enumerate(given)}
    papers = [Paper(paper, sorted(own, key=lambda view: order[view.id])) for paper, own in heaps.items()]
    papers = [paper if paper.id in known.values() else paper._replace(id=paper.views[0].id) for paper in papers]
    return sorted(papers, key=lambda paper: order[paper.views[0].id][1])


def _paper_for(view: Fingerprint, papers: Mapping[str, Sequence[Fingerprint]]) -> str | None:
    """That these photos are of one match is the hint, where the marks say too little."""
    free = {paper: own for paper, own in papers.items() if all(other.photo != view.photo for other in own)}
    plain = (paper for paper, own in free.items() if any(compare(view, other) == Likeness.SAME for other in own))
    hinted = (
        paper
        for paper, own in free.items()
        if all(compare(view, other, Likeness.SAME) == Likeness.SAME for other in own)
    )
    return next(plain, None) or next(hinted, None)


def sources(papers: Iterable[Paper]) -> str:
    return listed(list(dict.fromkeys(paper.fullest.source for paper in papers)))


def without_spares(papers: Sequence[Paper]) -> list[Paper]:
    """Without the sheets that only lay on the table: blank, hardly begun, or given up for a fair copy."""
    return [paper for paper in papers if not _is_spare(paper, papers)]


def _is_spare(paper: Paper, papers: Sequence[Paper]) -> bool:
    own = paper.fullest
    rivals = [other.fullest for other in papers if other is not paper and other.roles == paper.roles]
    if not own.is_blank:
        far_behind = sum(own.fullness < min(_ABANDONED * one.fullness, one.fullness - _FEW_MARKS) for one in rivals)
        copied = any(
            own.fullness < one.fullness and own.sheet == one.sheet and not conflicts(own, one) for one in rivals
        )
        return not own.is_grid and len(rivals) >= len(paper.roles) and (copied or far_behind >= len(paper.roles))
    written = [other.fullest for other in papers if not other.fullest.is_blank]
    if own.is_grid:
        return bool(written) and len(rivals) >= len(paper.roles)
    before = [other.fullest for other in papers[: papers.index(paper)]]
    return (
        any(other.kit != own.kit for other in written)
        or any((other.kit, other.sheet) == (own.kit, own.sheet) for other in (*written, *before))
        or sum(not rival.is_blank for rival in rivals) >= len(paper.roles)
    )


def check_room(papers: Sequence[Paper]) -> None:
    """Raises InputError when there is a printed sheet too many."""
    for paper in (paper for paper in papers if not paper.fullest.is_grid):
        if len(rivals := [other for other in papers if other.roles == paper.roles]) <= len(paper.roles):
            continue
        if len(paper.roles) > 1:
            cause = tr("these show {n} different player sheets, so they cannot be one match", n=len(rivals))
        else:
            cause = tr(
                "these show {n} different {sheet} sheets, so they cannot be one match",
                n=len(rivals),
                sheet=tr(paper.fullest.sheet),
            )
        raise InputError(sources(rivals), cause, tr(ONE_MATCH))


def can_be_one_match(views: Iterable[Fingerprint]) -> bool:
    """Two copies of a numbered page are from a kit that was printed twice, and so from two matches.

    So are spare sheets that make a whole match by themselves.
    """
    papers = without_spares(every := papers_of(views))
    begun = [view for paper in every if paper not in papers and not paper.fullest.is_blank for view in paper.views]
    numbered = [paper.fullest for paper in papers if paper.fullest.number]
    return (
        len({paper.fullest.kit[:2] for paper in papers}) == 1
        and not (begun and is_whole(begun))
        and len({view.kit for view in numbered}) <= 1
        and len({view.sheet for view in numbered}) == len(numbered)
        and all(sum(other.roles == paper.roles for other in papers) <= len(paper.roles) for paper in papers)
    )


def is_whole(views: Iterable[Fingerprint]) -> bool:
    """Whether no sheet is missing. A page of bare grids is a player's sheet, and four grids are two."""
    papers = without_spares(papers_of(views))
    pages = max(sum(paper.fullest.starts_a_page for paper in papers), len(papers) // 2)
    return pages >= len(registry.kind_of(papers[0].fullest.game).sheets)
