"""Gathers what the photos show into the sheets of one match."""

import logging
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from scorer._collect import retakes, roles
from scorer._collect.boards import name_grids
from scorer._collect.papers import Paper, each_once
from scorer._games import registry
from scorer._games.contract import Game
from scorer._io.options import Options
from scorer._locate.located import GridLabel, SheetLabel
from scorer._model.errors import InputError
from scorer._model.field import Coverage
from scorer._model.words import tr
from scorer._recognise.views import Scan, View

_log = logging.getLogger(__name__)


class Sheets(NamedTuple):
    """The sheets of one match."""

    game: Game
    coverage: Coverage
    views: dict[str, View]  # by sheet, or by board for bare grids
    remarks: list[str]
    problems: list[InputError]  # files and sheets that were left out
    doubt: str | None = None  # why these may not be one match
    unseen: Mapping[str, str] = {}  # by sheet, which part of it is hidden


def collect(scans: Sequence[Scan], options: Options) -> Sheets:
    problems = [problem for scan in scans for problem in scan.problems]
    cause, remedy = tr("this is a match file, and one is judged on its own"), tr("Give it as the only input")
    problems += [InputError(scan.name, cause, remedy) for scan in scans if scan.match_file]
    printed = each_once([[view] for scan in scans for view in scan.views if isinstance(view.label, SheetLabel)])
    printed, remarks = roles.without_spares(printed)
    game = _game(printed, options)
    views, how, doubt = roles.assign(printed, options.swap)
    pages = each_once([page for scan in scans for page in _grid_pages(scan)])
    remarks += [remark for paper in (*printed, *pages) for remark in paper.remarks] + how
    if pages and (free := [board for board in game.boards if board[0] not in views]):
        grids, how = name_grids(pages, free, game, options)
        views, remarks = views | grids, remarks + how
    else:
        cause, remedy = tr("its grid has no place beside the printed sheets"), tr("Leave it out")
        problems += [InputError(source, cause, remedy) for source in dict.fromkeys(page.source for page in pages)]
    unseen = {}
    for name, view in list(views.items()):
        sheet = name.partition(".")[0]
        if error := retakes.refusal(sheet, view):
            problems.append(error)
            del views[name]
        elif name == sheet and (advice := retakes.advice(sheet, view)):
            unseen[sheet] = f"{advice[0].upper()}{advice[1:]}."
    if any(view.is_learned for view in views.values()) and (remark := game.learned_remark()):
        remarks.append(remark)
    boards = tuple(board for board in game.boards if board in views or board[0] in views)
    shown = tuple(sheet for sheet in game.sheets if sheet in views or any(board[0] == sheet for board in boards))
    _log.info("%s: %s", game.name, {name: view.source for name, view in views.items()})
    return Sheets(game, Coverage(shown, boards), views, list(dict.fromkeys(remarks)), problems, doubt, unseen)


def _grid_pages(scan: Scan) -> list[list[View]]:
    grids = [(view.photo, view.label.page, view) for view in scan.views if isinstance(view.label, GridLabel)]
    return [[view for _, _, view in page] for _, page in groupby(grids, lambda grid: grid[:2])]


def _game(papers: Sequence[Paper], options: Options) -> Game:
    labels = list(map(roles.label_of, papers))
    game = registry.find(labels[0].game) if labels else registry.GRID_GAME
    given = game.setup_in(options.setups)
    if not labels or not game.option or (given and game.option.overrides):
        return game(given)
    printed = next((label.setup for label in labels if label.setup is not None), None)
    if printed is None and labels[0].custom:
        cause = tr(
            "the sheets have their own {setup}, and the code for that cannot be read", setup=tr(game.option.name)
        )
        remedy = tr("Take the photo again with the two blocks of small squares in view")
        raise InputError(
            roles.sources(papers), cause, remedy + f", or give --{game.option.name}" * game.option.overrides
        )
    return game(printed)
