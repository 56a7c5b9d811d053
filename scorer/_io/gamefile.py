"""Reads a game file, however an editor saved it."""

from scorer._games import registry
from scorer._games.contract import Game
from scorer._io.jsonfile import cause_of
from scorer._io.sources import Source
from scorer._io.text import read_text
from scorer._model.errors import InputError
from scorer._model.words import tr

MOST_BYTES = 2**17  # of the longest text, in the widest encoding


def load_game(source: Source) -> type[Game]:
    remedy = tr("Correct the game file")
    try:
        return registry.described(read_text(source, MOST_BYTES, remedy))
    except ValueError as error:
        raise InputError(source.name, cause_of(error), remedy) from None
