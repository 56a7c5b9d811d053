"""Pairs the pages of some files with the entries of an areas file, or without one, with what they seem to be."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

import numpy as np

from scorer._games.areas import Area, areas_of, missing, pages_of
from scorer._games.contract import Game
from scorer._io.sources import Source
from scorer._learn.areasfile import load_areas
from scorer._learn.outline import Outline, check_pages
from scorer._learn.proposal import Blank, Proposal, propose
from scorer._model.errors import InputError, UsageError
from scorer._model.field import PLAYER_PAGE
from scorer._model.photo import Photo
from scorer._model.words import printable

MOST_BLANKS = 12  # pages, counting those of rules and cards


class UnnamedError(UsageError):
    """Some areas could not be proposed. It has a proposal for each blank."""

    def __init__(self, text: str, proposals: Sequence[Proposal]) -> None:
        super().__init__(text)
        self.proposals = proposals


def outlines(
    game: Game, files: Sequence[Source], areas: Source | None, decode: Callable[[Source], Iterable[Photo | InputError]]
) -> list[Outline]:
    entries = load_areas(areas) if areas else None
    photos = []
    for photo in islice((photo for file in files for photo in decode(file)), MOST_BLANKS + 1):
        if isinstance(photo, InputError):
            raise photo
        photos.append(photo)
    if len(photos) > MOST_BLANKS:
        raise InputError(
            photos[-1].name, f"there are more than {MOST_BLANKS} pages", "Give only those that are written on"
        )
    if not areas or entries is None:
        return _proposed(game, photos)
    if len(entries) != len(photos):
        cause = f"its number of pages is {len(entries)}, and that of the blanks is {len(photos)}"
        raise InputError(areas.name, cause, 'Give one entry for each page, with "sheet": null for a page of rules')
    given = [entry.outline(photo) for photo, entry in zip(photos, entries) if entry.sheet is not None]
    check_pages(game, given)
    return [one if one.areas else propose(game, one.page, Blank(one.photo)).outline for one in given]


def _proposed(game: Game, photos: Sequence[Photo]) -> list[Outline]:
    """Pages that are no sheet, such as the rules, are passed over. Two with a player's sheet are A's and B's."""
    blanks = [Blank(photo) for photo in photos]
    whole: dict[str, list[Proposal]] = {}
    partial: dict[str, list[Proposal]] = {}
    left = [
        blank for i, blank in enumerate(blanks) if not any(np.array_equal(blank.photo.grey, p.grey) for p in photos[:i])
    ]
    for page in reversed(pages_of(game)):
        partial[page] = [propose(game, page, blank) for blank in left]
        whole[page] = [proposal for proposal in partial[page] if not proposal.missing]
        left = [blank for blank in left if all(blank is not proposal.blank for proposal in whole[page])]
    if not all(whole.values()):
        raise _unnamed(game, blanks, whole, partial)
    return [proposal.outline for page in pages_of(game) for proposal in _each_players(game, whole[page])]


def _each_players(game: Game, proposals: list[Proposal]) -> list[Proposal]:
    """Two pages of a player's sheet are one each: as they say, or else in their order."""
    if proposals[0].page != PLAYER_PAGE or len(proposals) != len(game.players):
        return proposals
    if proposals[0].player == 2 or proposals[1].player == 1:
        proposals = proposals[::-1] if proposals[0].player != proposals[1].player else proposals
    return [
        proposal._replace(
            page=player,
            named={
                f"{player}.{area}": {player + field[1:]: box for field, box in fields.items()}
                for area, fields in proposal.named.items()
            },
        )
        for player, proposal in zip(game.players, proposals)
    ]


def _with_its_count(area: Area) -> str:
    return f"{area.id} ({len(area.fields)} {'box' if len(area.fields) == 1 else 'boxes'})"


def _unnamed(
    game: Game, blanks: Sequence[Blank], whole: dict[str, list[Proposal]], partial: dict[str, list[Proposal]]
) -> UnnamedError:
    """A sheet that no page shows wholly gets the page that comes nearest to it, by its names and then its boxes."""
    chosen = {one.blank: one for found in whole.values() if found for one in _each_players(game, found)}
    lines = []
    for page in (page for page in whole if not whole[page]):
        free = [one for one in partial[page] if one.blank not in chosen]
        if free:
            best = max(free, key=lambda one: (len(one.named), len(one.blank.boxes.rects)))
            chosen[best.blank] = best
            lacking = ", ".join(map(_with_its_count, best.missing))
            lines.append(f"{best.blank.photo.name}: these areas of the {page} sheet were not found: {lacking}.")
        else:
            lacking = ", ".join(area.id for area in missing(areas_of(game, page), ()))
            lines.append(f"No blank is left for the {page} sheet ({lacking}), so give that page too.")
    proposals = [chosen.get(blank) or Proposal(blank, None, {}) for blank in blanks]
    return UnnamedError(printable(" ".join(lines)), proposals)
