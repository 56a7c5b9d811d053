"""Locates our own printed sheets, by their fiducials."""

import logging
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

import cv2
import numpy as np

from scorer._games import registry
from scorer._games.contract import Game, Setups
from scorer._games.shipped import NAMES
from scorer._locate import align
from scorer._locate.located import Aligned, Each, Located, SetupError, SheetLabel, rectify
from scorer._locate.printed.fiducials import Fiducials, FiducialSet, find_fiducials, game_of
from scorer._locate.printed.tags import read_tag
from scorer._locate.template import Template, draw_blank
from scorer._model.codes import Tag, setup_name
from scorer._model.errors import InputError, Remedy
from scorer._model.page import FIDUCIAL_MM
from scorer._model.photo import Photo
from scorer._model.words import tr, tr_later

RETAKE = tr_later("Photograph the whole sheet from above, in focus, with its black squares in view")
LEAST_PPM = 1.6  # below this a pencil line is lost, and a field would pass for blank
_log = logging.getLogger(__name__)


def locate(
    photo: Photo, setups: Setups, games: Sequence[Game] = (), each: Each = map, glance: bool = False
) -> list[Located]:
    """`games` are those of game files, whose cards are looked for beside the shipped ones'."""
    found = find_fiducials(photo.grey, glance)
    _log.debug("%r: %d sheets by fiducials, and %d strays", photo.name, len(found.sheets), len(found.strays))
    aligned = list(each(lambda fiducials: _align(photo, fiducials, setups, games), found.sheets))
    for fiducials, sheet in zip(found.sheets, aligned):
        if sheet.matches:
            _check_size(photo.name, fiducials)
    if not (aligned := [sheet for sheet in aligned if sheet.matches]):
        _check_strays(photo.name, found)
    return list(each(lambda sheet: rectify(photo.grey, sheet, aligned), aligned))


@lru_cache(maxsize=8)
def _template(game: type[Game], sheet: str, setup: Any, version: int) -> Template:
    page = game.kit.sheet(sheet, setup, version)
    return Template(page.places, draw_blank(page))


def _described(name: str, tag: Tag, games: Sequence[Game]) -> Game:
    """Only its tag says where the boxes of a card are."""
    if tag.setup is None:
        cause = tr("the code that says which game this card is for cannot be read")
        raise InputError(name, cause, tr("Take the photo again with the two blocks of small squares in view"))
    for game in chain(games, (registry.find(shipped)() for shipped in NAMES)):
        if game.kit.tag(game.setup) == tag.setup:
            return game
    cause = tr(
        "the card was printed from a game file that is not at hand (its code is {code})", code=setup_name(tag.setup)
    )
    raise InputError(name, cause, tr("Give the file that it was printed from"), Remedy.GIVE_GAME)


def _align(photo: Photo, fiducials: FiducialSet, setups: Setups, games: Sequence[Game]) -> Aligned:
    game, identity, given = fiducials.game, fiducials.identity, fiducials.game.setup_in(setups)
    tag = read_tag(photo.grey, fiducials) or Tag()
    if game is registry.DESCRIBED:
        described = _described(photo.name, tag, games)
        game, given = type(described), described.setup
    custom = bool(identity.tagged)
    try:
        setup = None if custom and tag.setup is None else game.kit.printed(tag.setup, given)
    except ValueError as error:
        raise SetupError(photo.name, *error.args, option=game.option.name if game.option else "") from None
    template = _template(game, fiducials.sheet, setup or given, identity.version)
    alignment = align.align(photo.grey, template, fiducials.on_paper, fiducials.in_photo)
    label = SheetLabel(game.name, fiducials.sheet, setup, custom, tag.match, tag.run, numbered=identity.numbered)
    return Aligned(label, template, alignment)


def _check_size(name: str, fiducials: FiducialSet) -> None:
    area = np.mean([cv2.contourArea(corners.astype(np.float32)) for corners in fiducials.in_photo])
    if np.sqrt(area) / FIDUCIAL_MM < LEAST_PPM:
        cause = tr("a sheet is too small in the picture to be read")
        raise InputError(name, cause, tr("Move closer, or send the photo at full size"))


def _check_strays(name: str, found: Fiducials) -> None:
    """A photo with fiducials in it is of our sheets, so no other locator should make something else of it."""
    later = [hit.identity for hit in found.strays if not game_of(hit.identity)]
    if len(set(later)) < len(later):
        raise InputError(name, tr("the sheet was printed by a later release of scorer"), tr("Upgrade scorer"))
    if len(found.strays) > len(later) or found.sheets:
        raise InputError(name, tr("no board was found: too little of the sheet can be seen"), tr(RETAKE))
