"""The colours of the kits. None carries a meaning alone, so a mono printer loses nothing."""

from typing import NamedTuple

from scorer._model.field import LETTERS
from scorer._model.page import Colour

INK = 0x000000  # words and the lines of fields: a printer would break any other colour into dots
SOFT = 0x555E70  # captions
FAINT = 0xA9B0BD  # lines that only divide
GRAPHITE = 0x3C3C44  # pencil, in the pictures of how to mark
GOLD = 0xFFD23F
HOUSE = 0x9C3D00  # the label on what this project decided
PLAYER = dict(zip(LETTERS, (0x1668B8, 0xCF4420, 0x25803A, 0x7A3FB0, 0x9A6700, 0xC2277E, 0x0B7A85, 0x4A5568)))


class Theme(NamedTuple):
    strong: Colour  # takes white words
    tint: Colour  # takes dark words; it stays clear of the fields, where it could pass for shading
