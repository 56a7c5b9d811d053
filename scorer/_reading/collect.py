"""Gathers what the photos show into the sheets of one match."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from scorer import _registry
from scorer._errors import InputError, UsageError
from scorer._games.base import PLAYERS, Game, Seen, listed
from scorer._games.setup import Setup
from scorer._reading import fillings, retakes
from scorer._reading.boards import name_grids
from scorer._vision.views import GridView, SheetView, Sighting, View

_MOST_GRIDS = 16


class Sheets(NamedTuple):
    """The sheets of one match."""

    entry: _registry.Entry
    game: Game
    seen: Seen
    views: dict[str, View]  # by sheet, or by board for grids without marks
    remarks: list[str]
    rejected: list[InputError]


class Collection(NamedTuple):
    """Each filled-in sheet once, however many photos show it. Adding gives a new collection."""

    sheets: tuple[SheetView, ...] = ()
    pages: tuple[list[GridView], ...] = ()
    headings_read: bool = True

    @property
    def grids(self) -> int:
        return sum(map(len, self.pages))

    def add(self, sighting: Sighting) -> Collection:
        sheets, pages = list(self.sheets), list(self.pages)
        earlier = set(range(len(sheets)))  # two sheets in one photo are never the same sheet
        for new in sighting.sheets:
            for old in sheets:
                _check_one_match(old, new)
            kin = {i: fillings.compare(sheets[i].view, new.view) for i in earlier if sheets[i].sheet == new.sheet}
            if same := [i for i, agreement in kin.items() if agreement.same and _same_layout(sheets[i], new)]:
                index = max(same, key=kin.__getitem__)
                earlier.remove(index)
                old = sheets[index]
                sheets[index] = old._replace(
                    view=fillings.merge(old.view, new.view), tag=new.tag if old.tag is None else old.tag
                )
            else:
                sheets.append(new)
                _check_room(sheets, [sheets[i] for i, agreement in kin.items() if agreement.two_stages])
        for page in sighting.pages:
            twin = next((i for i, old_page in enumerate(self.pages) if _same_page(old_page, page)), None)
            if twin is None:
                pages.append(page)
            else:
                pages[twin] = [a._replace(view=fillings.merge(a.view, b.view)) for a, b in zip(pages[twin], page)]
        if sum(map(len, pages)) > _MOST_GRIDS:
            raise UsageError(f"There are more than {_MOST_GRIDS} grids. Give the photos of one match, with --boards.")
        return Collection(tuple(sheets), tuple(pages), self.headings_read and sighting.headings_read)

    def assemble(self, given: Setup, boards: Sequence[str] | None = None, more_to_come: bool = False) -> Sheets:
        entry = _registry.find(self.sheets[0].game) if self.sheets else _registry.GRID_GAME
        game = entry.game(self._setup(entry, given))
        views, remarks = self._roles()
        refused = {name: error for name, view in views.items() if (error := retakes.refusal(name, view))}
        rejected = list(refused.values())
        views = {name: view for name, view in views.items() if name not in refused}
        remarks += [
            f"{advice[0].upper()}{advice[1:]}."
            for name, view in views.items()
            if (advice := retakes.advice(name, view))
        ]
        shown = [board for board in game.boards if board[0] in views]
        free = [board for board in game.boards if board not in shown]
        grids = [grid.view for page in self.pages for grid in page]
        if grids and free:
            names, reason = name_grids(self.pages, free, boards, more_to_come)
            for name, view in zip(names, grids):
                if error := retakes.refusal(name[0], view):
                    rejected.append(error)
                else:
                    views[name] = fillings.renamed(view, "", f"{name}.")
                    shown.append(name)
            remarks += _grid_remarks(names, grids, reason, self.headings_read or boards is not None)
        else:
            cause, remedy = "its grid has no place beside the marked sheets", "Leave it out"
            rejected += [InputError(source, cause, remedy) for source in dict.fromkeys(view.source for view in grids)]
        sheets = tuple(sheet for sheet in entry.sheets if sheet in views or any(board[0] == sheet for board in shown))
        return Sheets(entry, game, Seen(sheets, tuple(sorted(shown))), views, remarks, rejected)

    def _setup(self, entry: _registry.Entry, given: Setup) -> Setup:
        if not self.sheets or (given.offers and entry.kit().option == "offers"):
            return given
        tags = [sheet.tag for sheet in self.sheets if sheet.tag is not None]
        if self.sheets[0].tagged and not tags:
            option = entry.kit().option
            remedy = "Take the photo again with the two blocks of small squares in view" + (
                ", or give --offers" * (option == "offers")
            )
            raise InputError(
                _sources(self.sheets),
                f"the sheets have their own {option}, and the code for that cannot be read",
                remedy,
            )
        return entry.kit().printed(tags[0] if tags else None, given)

    def _roles(self) -> tuple[dict[str, View], list[str]]:
        views: dict[str, View] = {}
        remarks = []
        for sheet in self.sheets:
            if sheet.sheet not in views:
                views[sheet.sheet] = sheet.view
                continue
            for player, view in zip(PLAYERS, (views[sheet.sheet], sheet.view)):
                views[player] = fillings.renamed(view, f"{sheet.sheet}.", f"{player}.")
            first, second = views["A"].source, views["B"].source
            where = f"The one in {first} is taken for A, and the one in {second} for B."
            if first == second:
                where = "The left or upper one in the photo is taken for A, and the other for B."
            remarks.append(f"Both players used sheet {sheet.sheet}. {where}")
        return views, remarks


def _sources(sheets: Sequence[SheetView]) -> str:
    return listed(list(dict.fromkeys(sheet.view.source for sheet in sheets)))


def _same_layout(one: SheetView, other: SheetView) -> bool:
    return one.view.places == other.view.places


def _same_page(one: list[GridView], other: list[GridView]) -> bool:
    agreements = [fillings.compare(a.view, b.view) for a, b in zip(one, other)]
    return (
        len(one) == len(other)
        and all(a.same for a in agreements)
        and sum(a.alike for a in agreements) >= fillings.TELLING
    )


def _check_one_match(old: SheetView, new: SheetView) -> None:
    if old.game != new.game:
        cause = f"the sheets are of different games, {old.game} and {new.game}"
    elif old.tagged != new.tagged or (old.tag != new.tag and None not in (old.tag, new.tag)):
        cause = f"the sheets differ in their {_registry.find(old.game).kit().option}"
    else:
        return
    raise InputError(_sources([old, new]), f"{cause}, so they cannot be one match", "Give the photos of one match")


def _check_room(sheets: list[SheetView], other_stages: list[SheetView]) -> None:
    new = sheets[-1]
    if other_stages:
        cause = f"these show sheet {new.sheet} at two stages of the game"
        raise InputError(_sources([*other_stages, new]), cause, "Leave out the earlier photo")
    roles = PLAYERS if new.sheet in PLAYERS else (new.sheet,)
    if len(rivals := [sheet for sheet in sheets if sheet.sheet in roles]) > len(roles):
        cause = f"these show {len(rivals)} different {'player' if new.sheet in PLAYERS else new.sheet} sheets"
        raise InputError(_sources(rivals), f"{cause}, so they cannot be one match", "Give the photos of one match")


def _grid_remarks(names: list[str], grids: list[View], reason: str, headings_read: bool) -> list[str]:
    sources = [view.source for view in grids]
    parts = [f"grid {sources[: i + 1].count(source)} of {source} is {names[i]}" for i, source in enumerate(sources)]
    remarks = [f"Grids without marks, {reason}: {'; '.join(parts)}. Change this with --boards."]
    return remarks + ["Tesseract is not installed, so printed headings were not read."] * (not headings_read)
