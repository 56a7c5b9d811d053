"""The machine-readable print: fiducials and tags. docs/design.md gives the reasons.

Paper outlives software, so nothing in this file may change its output.
"""

import zlib
from typing import NamedTuple

from scorer._model.page import Point

MODULES = 8  # a black border around 6×6 bits
MOST_FIDUCIALS = 6  # of a sheet
_POSITIONS = 8  # that the code has room for
_PARITY = 18
_GENERATOR = 0o1701317  # BCH(63, 45) shortened to 36 bits: any two words differ in 7 or more
_WHITENING = 0x33771E6EE  # chosen so that turned and mirrored words stay as far apart
# Does the same for the words of version 2. It is itself a word of the code, with 0 for the version,
# so a release that knows only version 1 still sees that the sheet is from a later one.
_LATER_WHITENING = 0x9FA199086

TAG_MODULE = 2.0  # millimetres
RUN_BITS = 20  # two print runs are alike once in a million times
_MATCH_BITS = 12
_SETUP_BYTES, _NUMBER_BYTES = 6, (RUN_BITS + _MATCH_BITS) // 8


class Identity(NamedTuple):
    """What every fiducial of a sheet says."""

    game: int
    sheet: int
    variant: int  # 1 for a sheet with a match number; in version 1, for Letter paper
    tagged: int  # 0 for the house's offers or edition
    version: int

    @property
    def numbered(self) -> bool:
        return self.version > 1 and bool(self.variant)


_WIDTHS = Identity(game=6, sheet=3, variant=1, tagged=1, version=4)


def fiducial_word(identity: Identity, position: int) -> int:
    """The 36 bits of a fiducial, row by row from the highest bit; 1 is white."""
    payload = 0
    for value, width in zip(identity, _WIDTHS):
        payload = payload << width | value
    word = rest = (payload * _POSITIONS + position) << _PARITY
    while rest.bit_length() > _PARITY:
        rest ^= _GENERATOR << (rest.bit_length() - _PARITY - 1)
    return (word | rest) ^ _WHITENING ^ (_LATER_WHITENING if identity.version > 1 else 0)


class Tag(NamedTuple):
    """What a sheet says beyond its identity. A part that it does not have is None."""

    setup: int | None = None  # 48 bits for the offers or the edition
    match: int | None = None
    run: int | None = None


class TagFormat(NamedTuple):
    columns: int
    check_bytes: int  # the low bytes of a CRC-32
    whitening: bytes  # breaks up long runs of black or white
    corners: tuple[Point, Point]  # of its two copies: each beside a fiducial, at opposite ends of the sheet


TAG_FORMATS = {
    1: TagFormat(18, 3, bytes.fromhex("9a6c53b2d469a5c396"), ((140.0, 3.0), (18.0, 248.0))),
    2: TagFormat(16, 4, bytes.fromhex("9a6c53b2d469a5c3962d4b3569ca"), ((134.0, 0.0), (18.0, 239.0))),
}


def tag_shape(identity: Identity) -> tuple[int, int]:
    """The rows and columns of a sheet's tag. The fiducials say which parts it has, and so how long it is."""
    form = TAG_FORMATS[identity.version]
    length = _SETUP_BYTES * identity.tagged + _NUMBER_BYTES * identity.numbered + form.check_bytes
    return 8 * length // form.columns, form.columns


def tag_word(identity: Identity, tag: Tag) -> bytes:
    """The setup, the number and their checksum, row by row from the highest bit; 1 is white."""
    form = TAG_FORMATS[identity.version]
    content = b"" if tag.setup is None else tag.setup.to_bytes(_SETUP_BYTES)
    if tag.match is not None and tag.run is not None:
        content += (tag.run << _MATCH_BITS | tag.match).to_bytes(_NUMBER_BYTES)
    return _whitened(content + zlib.crc32(content).to_bytes(4)[-form.check_bytes :], form)


def tag_of(identity: Identity, word: bytes) -> Tag | None:
    """None unless the word is flawless."""
    form = TAG_FORMATS[identity.version]
    content = _whitened(word, form)[: -form.check_bytes]
    tag = Tag(int.from_bytes(content[:_SETUP_BYTES]) if identity.tagged else None)
    if identity.numbered:
        run, match = divmod(int.from_bytes(content[-_NUMBER_BYTES:]), 2**_MATCH_BITS)
        tag = tag._replace(match=match, run=run)
    return tag if tag_word(identity, tag) == word else None


def _whitened(word: bytes, form: TagFormat) -> bytes:
    return bytes(a ^ b for a, b in zip(word, form.whitening))


def setup_name(setup: int) -> str:
    """A setup's tag as people read it on a sheet."""
    return f"{setup:012X}"[:6]


def run_name(run: int) -> str:
    """A print run as people read it on a sheet."""
    return f"{run:05X}"


def bits(word: int, rows: int, columns: int) -> list[list[int]]:
    last = rows * columns - 1
    return [[word >> (last - r * columns - c) & 1 for c in range(columns)] for r in range(rows)]
