"""Gathers what the photos show into the sheets of one match."""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorer._games import registry
from scorer._games.contract import Game
from scorer._locate.located import SheetLabel
from scorer._model.errors import InputError, Remedy, UsageError
from scorer._model.field import Coverage, Reading
from scorer._model.said import Said
from scorer._model.words import listed, tr
from scorer._papers import grids, legibility, roles
from scorer._papers.moments import Moment, last_view, moments_of
from scorer._papers.papers import Paper, check_room, papers_of, sources, without_spares
from scorer._recognise.views import Scan, View

_log = logging.getLogger(__name__)


class Sheets(NamedTuple):
    """The sheets of one match. The keys are roles: sheets, or boards for bare grids."""

    game: Game
    coverage: Coverage
    papers: dict[str, Paper]
    moments: dict[str, list[Moment]]  # the one that counts is last
    views: dict[str, View]  # of that one
    remarks: list[str]
    problems: list[InputError]  # files and sheets that were left out
    doubt: str | None = None  # why these may not be one match
    unseated: UsageError | None = None  # nothing says well enough which paper has which role

    def in_order(self, moments: dict[str, list[Moment]]) -> Sheets:
        return self._replace(moments=moments, views={role: last_view(own) for role, own in moments.items()})

    @property
    def movable(self) -> dict[str, Paper]:
        """The papers whose print does not say what role they have, in the photos' order."""
        copies = roles.copies_among(self.papers.values())
        return {role: paper for role, paper in self.papers.items() if paper.fullest.is_grid or paper in copies}


def collect(
    scans: Sequence[Scan], said: Said, known: Mapping[str, str] | None = None, later: Reading | None = None
) -> Sheets:
    """`known` is as for `papers_of`. For earlier photos, `later` is what their boards have grown into."""
    problems = [problem for scan in scans for problem in scan.problems]
    cause, remedy = tr("this is a match file, and one is judged on its own"), tr("Give it as the only input")
    problems += [InputError(scan.name, cause, remedy) for scan in scans if scan.match_file]
    seen = {view.fingerprint.id: view for scan in scans for view in scan.views}
    every = papers_of((view.fingerprint for view in seen.values()), known)
    kept = without_spares(every)
    printed, bare = ([paper for paper in kept if paper.fullest.is_grid == is_grid] for is_grid in (False, True))
    # A tag may be legible in only one of the photos.
    labelled = [seen[view.id] for paper in printed for view in paper.views if view.is_blank == paper.fullest.is_blank]
    roles.check_one_kit(labelled)
    check_room(printed)
    game = _game(labelled, said)
    papers, remarks, question = roles.of_sheets(printed, said)
    unseated = UsageError(question) if question else None
    if bare and (free := [board for board in game.boards if board[0] not in papers]):
        pictures = [last_view(moments_of([seen[view.id] for view in paper.views])) for paper in bare]
        boards, how, unseated = grids.of_grids(list(zip(bare, pictures)), free, game, said, later)
        papers, remarks = papers | boards, remarks + how
    else:
        cause, remedy = tr("its grid has no place beside the printed sheets"), tr("Leave it out")
        problems += [InputError(source, cause, remedy) for source in dict.fromkeys(p.fullest.source for p in bare)]
    papers, moments = dict(sorted(papers.items(), key=lambda item: kept.index(item[1]))), {}
    for role, paper in list(papers.items()):
        own = moments_of([roles.in_role(seen[view.id], role) for view in paper.views])
        moments[role], refused = _legible(role, own)
        problems += refused
        if not moments[role]:
            del moments[role], papers[role]
    remarks += [
        tr("{file} shows a spare sheet, blank or hardly begun, which is left out.", file=paper.fullest.source)
        for paper in every
        if paper not in kept
    ]
    if any(view.is_learned for view in labelled) and (remark := game.learned_remark()):
        remarks.append(remark)
    _log.info("%s: %s", game.name, {role: paper.fullest.source for role, paper in papers.items()})
    remarks, doubt = list(dict.fromkeys(remarks)), _unnumbered(printed)
    return Sheets(game, coverage_of(game, list(papers)), papers, {}, {}, remarks, problems, doubt, unseated).in_order(
        moments
    )


def coverage_of(game: Game, shown: Sequence[str]) -> Coverage:
    """Of the papers in these roles."""
    boards = tuple(board for board in game.boards if board in shown or board[0] in shown)
    return Coverage(tuple(s for s in game.sheets if s in shown or any(board[0] == s for board in boards)), boards)


def _legible(role: str, moments: Sequence[Moment]) -> tuple[list[Moment], list[InputError]]:
    """One that is refused by itself is judged again, with what the others can add to it."""
    name, errors = role.partition(".")[0], []
    for place, moment in enumerate(moments):
        others = [*moments[:place], *moments[place + 1 :]]
        errors.append(
            legibility.refusal(name, moment.merged) and legibility.refusal(name, last_view([*others, moment]))
        )
    return [moment for moment, error in zip(moments, errors) if not error], list(filter(None, errors))


def _unnumbered(papers: Sequence[Paper]) -> str | None:
    lost = [paper for paper in papers if paper.fullest.numbered and not any(view.number for view in paper.views)]
    if not lost or len(papers) == 1:
        return None
    return tr(
        "The match number in {files} cannot be read, so these sheets may be from two matches. "
        "Take the photo again with the two blocks of small squares in view.",
        files=sources(lost),
    )


def _game(views: Sequence[View], said: Said) -> Game:
    labels = [view.label for view in views if isinstance(view.label, SheetLabel)]
    game = registry.kind_of(labels[0].game).of(labels[0].setup) if labels else registry.GRID_GAME
    given = game.setup_in(registry.parsed(said.setups))
    if not labels or not game.option or (given and game.option.overrides):
        return game(given)
    printed = next((label.setup for label in labels if label.setup is not None), None)
    if printed is None and labels[0].custom:
        raise InputError(
            listed(list(dict.fromkeys(view.source for view in views))),
            tr("the sheets have their own {setup}, and the code for that cannot be read", setup=tr(game.option.name)),
            tr("Take the photo again with the two blocks of small squares in view"),
            Remedy.GIVE_SETUP if game.option.overrides else None,
            option=game.option.name,
        )
    return game(printed)
