from itertools import product

import numpy as np
import pytest

from scorer._games.kingdom.house import HOUSE
from scorer._games.split_fit import offers
from scorer._locate.printed import fiducials
from scorer._model import codes
from scorer._model.codes import Identity, Tag

TAGS = [
    (Identity(1, 0, 1, 1, 1), Tag(12345)),
    (Identity(1, 0, 0, 1, 2), Tag(12345)),
    (Identity(1, 0, 1, 0, 2), Tag(None, 1000, 0)),
    (Identity(1, 0, 1, 1, 2), Tag(0, 7, 0xFFFFF)),
]


def test_the_printed_codes_never_change():
    house = offers.as_number(offers.HOUSE)
    assert codes.fiducial_word(Identity(2, 1, 1, 0, 1), 3) == 0x3BB5ED79D
    assert codes.fiducial_word(Identity(2, 1, 1, 0, 2), 3) == 0xA4126E218
    assert codes.tag_word(Identity(1, 0, 0, 1, 1), Tag(house)).hex() == "47f6f567a9fdc0b391"
    assert codes.tag_word(Identity(1, 0, 1, 1, 2), Tag(house, 3, 0x7F3A2)).hex() == "47f6f567a9fddaf9b62e4d253557"
    assert HOUSE.fingerprint == 0x602FBE1718C7


def test_fiducials_differ_in_many_bits_however_they_are_turned():
    squares = np.asarray(fiducials.detector().bits, bool)
    poses = np.array([np.rot90(view, turns, (1, 2)) for view in (squares, squares[:, ::-1]) for turns in range(4)])
    distances = (poses[:, :, None] != squares).sum(axis=(3, 4))
    np.fill_diagonal(distances[0], 36)
    assert distances.min() >= 7


@pytest.mark.parametrize(("identity", "tag"), TAGS)
def test_a_tag_with_a_wrong_bit_is_rejected(identity, tag):
    word, (rows, columns) = codes.tag_word(identity, tag), codes.tag_shape(identity)
    assert (codes.tag_of(identity, word), 8 * len(word)) == (tag, rows * columns)
    flawed = ((int.from_bytes(word) ^ 1 << bit).to_bytes(len(word)) for bit in range(rows * columns))
    assert {codes.tag_of(identity, other) for other in flawed} == {None}


@pytest.mark.parametrize(("identity", "byte"), list(product([identity for identity, _ in TAGS], [b"\x00", b"\xff"])))
def test_a_tag_that_is_all_black_or_all_white_is_rejected(identity, byte):
    rows, columns = codes.tag_shape(identity)
    assert codes.tag_of(identity, byte * (rows * columns // 8)) is None


def test_letter_paper_in_version_1_is_no_match_number():
    assert [Identity(1, 0, 1, 0, version).numbered for version in (1, 2)] == [False, True]
