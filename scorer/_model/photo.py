"""A decoded picture."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Word: TypeAlias = tuple[str, tuple[float, float, float, float]]  # with x, y, width and height as fractions of the page

WORKING_PIXELS = 25_000_000  # larger pictures are shrunk to this and no further, so a larger one never reads worse


class Photo(NamedTuple):
    """One photo or one page of a scan, upright, with 8 bits a pixel."""

    name: str
    grey: Array
    blue: Callable[[], Array]  # decodes the blue channel, in which blue ruling fades
    taken: str = ""  # the camera's time in ISO 8601, if the file has one
    words: Callable[[], Sequence[Word]] = list  # reads a PDF page's own text
