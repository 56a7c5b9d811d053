"""Locates the pages of learned kits, by their print alone."""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from scorer._games.contract import Setups
from scorer._io.kitfile import LearnedKit, LearnedPage, sheet_of
from scorer._locate.images import PPM
from scorer._locate.learned.redraw import plain_blank, redrawn
from scorer._locate.learned.search import Find, Pattern, search
from scorer._locate.learned.twins import are_twins, which_twin
from scorer._locate.located import Aligned, Each, Located, SetupError, SheetLabel, rectify
from scorer._locate.printed.locator import LEAST_PPM
from scorer._locate.template import Template
from scorer._model.errors import InputError
from scorer._model.page import PAPERS
from scorer._model.photo import Photo
from scorer._model.words import tr


class _Page(NamedTuple):
    kit: LearnedKit
    page: LearnedPage


_patterns: WeakKeyDictionary[LearnedPage, Pattern] = WeakKeyDictionary()


def locate(photo: Photo, kits: Sequence[LearnedKit], setups: Setups, each: Each = map) -> list[Located]:
    """Of two kits for one page, the later in `kits` counts."""
    twins = _twins([_Page(kit, page) for kit in reversed(kits) for page in kit.pages])
    whole_match = max(len(kit.game.sheets) for kit in kits)
    finds = _in_reading_order(search(photo.grey, list(twins), whole_match, each))
    pages = [_which(photo, find, twins[find.pattern]) for find in finds]
    aligned = [_aligned(photo, find, page, setups) for find, page in zip(finds, pages)]

    def located(index: int) -> Located:
        sheet = rectify(photo.grey, aligned[index], aligned)
        plain, removed = redrawn(sheet.rectified, pages[index].page.picture, sheet.template)
        return sheet._replace(rectified=plain, original=sheet.rectified, removed=removed)

    return list(each(located, range(len(finds))))


def _twins(pages: Sequence[_Page]) -> dict[Pattern, list[_Page]]:
    """Pages that are nearly the same are looked for as one."""
    twins: dict[Pattern, list[_Page]] = {}
    for entry in pages:
        if not (pattern := _patterns.get(entry.page)):
            pattern = _patterns[entry.page] = Pattern(entry.page.picture)
        first = next((other for other in twins if are_twins(twins[other][0].page, entry.page)), pattern)
        twins.setdefault(first, []).append(entry)
    return twins


def _in_reading_order(finds: list[Find]) -> list[Find]:
    """From the left, or from the top if the copies of a page lie one above the other."""

    def position(find: Find) -> float:
        copies = [other.middle for other in finds if other.pattern is find.pattern]
        return float(find.middle[np.ptp(copies, axis=0).argmax()])

    return sorted(finds, key=position)


def _aligned(photo: Photo, find: Find, entry: _Page, setups: Setups) -> Aligned:
    kit, page = entry
    if find.ppm * max(find.pattern.patches.frame) / max(PAPERS["a4"]) < LEAST_PPM:  # the kit's millimetres are scaled
        cause = tr("a sheet is too small in the picture to be read")
        raise InputError(photo.name, cause, tr("Move closer, or send the photo at full size"))
    game, given = kit.game, kit.game.setup_in(setups)
    tag = game.kit.tag(game.setup)
    if given and game.option and not game.option.overrides and game.kit.tag(given) != tag:
        cause = tr("the page was learned with another {option} than the one given", option=tr(game.option.name))
        raise SetupError(photo.name, cause, tr("Leave that out, or learn the kit again with it"))
    label = SheetLabel(game.name, sheet_of(page.sheet), game.setup, custom=tag is not None)
    return Aligned(
        label, Template(page.places, plain_blank(page.picture.shape, page.places), exact=False), find.alignment
    )


def _which(photo: Photo, find: Find, twins: Sequence[_Page]) -> _Page:
    if len(twins) == 1:
        return twins[0]
    rectified = find.alignment.warp.rectify(photo.grey, find.pattern.patches.frame, PPM)
    if (index := which_twin(rectified, [entry.page for entry in twins])) is None:
        cause = tr("it does not show clearly which of two like pages this is")
        raise InputError(photo.name, cause, tr("Take the photo again, in focus and with the heading in view"))
    return twins[index]
