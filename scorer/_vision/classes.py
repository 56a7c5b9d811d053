"""What each network's outputs mean. Training and reading share this file."""

from itertools import combinations
from typing import NamedTuple

HIDDEN = "hidden"  # something covers the field
SCRIBBLED_NUMBER = "scribbled number"
OTHER_INITIALS = "initials"
DIGITS = tuple("0123456789")
PAIRS = tuple(f"{a}+{b}" for a, b in combinations(DIGITS, 2))
POSES = 8  # four quarter turns, plain and mirrored


class Outputs(NamedTuple):
    """A network gives a score for each class, then for each pose, then a vector that describes the look."""

    classes: tuple[str, ...]
    poses: int
    look: int


OUTPUTS = {
    "digits": Outputs(("", *DIGITS, "#", SCRIBBLED_NUMBER, HIDDEN, *PAIRS), POSES, 48),
    "marks": Outputs(("", "x", "spent", "line", HIDDEN), 0, 0),
    "owners": Outputs(("", "x", "A", "B", OTHER_INITIALS, HIDDEN), 0, 48),
}
