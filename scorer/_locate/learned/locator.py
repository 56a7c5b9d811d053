"""Locates the pages of learned kits, by their print alone."""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from scorer._games.contract import Setups
from scorer._io.kitfile import LearnedKit, LearnedPage, sheet_of
from scorer._locate.align import MATCHED, Alignment
from scorer._locate.images import PPM
from scorer._locate.learned.fit import WELL_MATCHED, beyond
from scorer._locate.learned.redraw import plain_blank, redrawn
from scorer._locate.learned.search import Find, Pattern, search
from scorer._locate.learned.twins import are_twins, which_twin
from scorer._locate.located import Aligned, Each, Located, SetupError, SheetLabel, rectify
from scorer._locate.printed.locator import LEAST_PPM
from scorer._locate.template import Template
from scorer._model.errors import InputError
from scorer._model.page import PAPERS
from scorer._model.photo import Array, Photo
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
    return list(
        each(lambda index: redrawn_sheet(photo.grey, pages[index].page, aligned[index], aligned), range(len(finds)))
    )


def template_of(page: LearnedPage) -> Template:
    return Template(page.places, plain_blank(page.picture.shape, page.places), exact=False)


def redrawn_sheet(photo: Array, page: LearnedPage, aligned: Aligned, in_photo: Sequence[Aligned]) -> Located:
    """As `rectify`, but with plain boxes in place of the page's print."""
    sheet = rectify(photo, aligned, in_photo)
    plain, removed = redrawn(sheet.rectified, page.picture, sheet.template)
    overlapped = sheet.overlapped | _beyond_the_match(sheet.template.rects, aligned.alignment)
    return sheet._replace(rectified=plain, original=sheet.rectified, removed=removed, overlapped=overlapped)


def _beyond_the_match(rects: Array, alignment: Alignment) -> Array:
    """Fields at an end of the page whose print was lost, as on a flap that stands up. Others' marks may lie there."""
    middles, matched = rects[:, :2] + rects[:, 2:] / 2, alignment.patches[alignment.scores > WELL_MATCHED]
    nearest = np.linalg.norm(middles[:, None] - alignment.patches, axis=2).argmin(axis=1)
    return beyond(middles, matched) & (alignment.scores[nearest] < MATCHED)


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
    return Aligned(label, template_of(page), find.alignment)


def _which(photo: Photo, find: Find, twins: Sequence[_Page]) -> _Page:
    if len(twins) == 1:
        return twins[0]
    rectified = find.alignment.warp.rectify(photo.grey, find.pattern.patches.frame, PPM)
    if (index := which_twin(rectified, [entry.page for entry in twins])) is None:
        cause = tr("it does not show clearly which of two like pages this is")
        raise InputError(photo.name, cause, tr("Take the photo again, in focus and with the heading in view"))
    return twins[index]
