"""What each network's outputs mean. Training and reading share this file."""

from itertools import combinations
from typing import NamedTuple

HIDDEN = "hidden"  # something covers the field
VOID = "void"  # ink that is not meant to count: what an eraser left, a struck-out number, a dash
UNKNOWN = "unknown"  # a mark that is none of the other classes
SCRIBBLED_NUMBER = "scribbled number"
OTHER_INITIALS = "initials"
DIGITS = tuple("0123456789")
PAIRS = tuple(f"{a}+{b}" for a, b in combinations(DIGITS, 2))
TALLIES = {"||": "2", "|||": "3", "||||": "4", "||||/": "5"}  # a single stroke is a 1
NUMBERS = tuple(map(str, range(-99, 1000)))
SYMBOLS = ("", *DIGITS, "-", "x", HIDDEN, UNKNOWN)  # in which a number is spelt; the first is the gap between two
STEPS = 2  # at each place across the field, since 111 takes five and is hardly three places wide
POSES = 8  # four quarter turns, plain and mirrored


class Outputs(NamedTuple):
    """A network gives a score for each class and each pose, and then an embedding of the writing.

    One that spells gives a score for each symbol in place of the classes, at each step across the field.
    """

    classes: tuple[str, ...]
    embedding: int
    poses: int = 0
    symbols: tuple[str, ...] = ()

    @property
    def starts(self) -> list[int]:
        """Where the poses and the embedding begin."""
        scores = STEPS * len(self.symbols) or len(self.classes)
        return [scores, scores + self.poses]


OUTPUTS = {
    "digits": Outputs(("", *DIGITS, "#", SCRIBBLED_NUMBER, HIDDEN, VOID, UNKNOWN, *PAIRS, *TALLIES), 48, POSES),
    "numbers": Outputs(("", *NUMBERS, "-", "x", HIDDEN, UNKNOWN), 32, symbols=SYMBOLS),
    "marks": Outputs(("", "x", "spent", "line", HIDDEN, VOID, UNKNOWN), 24),
    "owners": Outputs(("", "x", "A", "B", OTHER_INITIALS, HIDDEN), 48),
}


def spelling(name: str) -> list[int]:
    """A class of `numbers`, as the places of its symbols."""
    return [SYMBOLS.index(symbol) for symbol in ([name] if name.isalpha() else name)]
