"""The eight offers of a match: as text, and as the number that a sheet carries."""

import re
from itertools import permutations
from typing import NamedTuple

from scorer._games.pair import OTHER
from scorer._model.words import tr

ROUNDS = 8
_HOUSE = "A:IO B:LT A:IS B:LO A:ST B:IL A:OT B:LS"


class Offer(NamedTuple):
    first: str | None  # who picks first in game 1
    families: str

    def first_in(self, game: int) -> str | None:
        return OTHER[self.first] if self.first and game == 2 else self.first


Offers = tuple[Offer, ...]

# The position in this list is printed on sheets: never reorder it.
_ALL = [Offer(first, a + b) for first in (None, "A", "B") for a, b in permutations("IOTLS", 2)]
_BITS = 6


def parse(text: str) -> Offers:
    """Reads offers as people type them. Raises ValueError with the cause."""
    words = re.sub(r"\s*:\s*", ":", text.upper()).replace(",", " ").replace(";", " ").split()
    if len(words) != ROUNDS:
        raise ValueError(
            tr(
                'a match has {needed} offers, not {given}. Write them as in "{example}"',
                needed=ROUNDS,
                given=len(words),
                example=_HOUSE,
            )
        )
    offers = []
    for word in words:
        first, _, families = word.rpartition(":")
        offer = Offer(first or None, families.replace("J", "L").replace("Z", "S"))
        if offer not in _ALL:
            raise ValueError(
                tr(
                    '{word} is no offer: write A or B, a colon and two different letters of IOTLS, as in "{example}"',
                    word=repr(word),
                    example=_HOUSE,
                )
            )
        offers.append(offer)
    return tuple(offers)


def as_text(offers: Offers) -> str:
    return " ".join(f"{o.first}:{o.families}" if o.first else o.families for o in offers)


def as_number(offers: Offers) -> int:
    return sum(_ALL.index(offer) << (_BITS * i) for i, offer in enumerate(offers))


def from_number(number: int) -> Offers | None:
    indices = [(number >> (_BITS * i)) % 2**_BITS for i in range(ROUNDS)]
    return tuple(_ALL[i] for i in indices) if max(indices) < len(_ALL) else None


HOUSE = parse(_HOUSE)
