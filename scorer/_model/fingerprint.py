"""What tells one piece of paper from another. It is small enough to keep for every sheet of a season."""

from scorer._model.said import Stored

_STRAY_MARKS = 1  # a sheet with no more is blank


class Fingerprint(Stored):
    """One view's print and marks. The bare grids of a page each have the marks of the whole page."""

    id: str = ""  # of the view
    photo: str = ""  # the same for the views of one photo; empty for a sheet of a match file
    source: str = ""  # the photo's name, for people
    game: str = ""
    sheet: str = ""  # as it is printed; for a bare grid, its place on its page
    is_grid: bool = False
    numbered: bool = False  # with no `number`, that could not be read
    run: int | None = None
    number: int | None = None
    marks: dict[str, str] = {}  # those that are read surely
    unclear: frozenset[str] = frozenset()  # all other fields are blank
    strokes: dict[str, bytes] = {}  # a thumbnail of each mark's ink
    fullness: float = 0.0  # how far play has got, in marks

    @property
    def is_blank(self) -> bool:
        return len(self.marks) <= _STRAY_MARKS

    @property
    def starts_a_page(self) -> bool:
        return not self.is_grid or self.sheet.startswith("grid 1 ")

    @property
    def kit(self) -> tuple[str, bool, int | None, int | None]:
        """What all the sheets of a match have in common."""
        return self.game, self.numbered, self.run, self.number


def view_id(photo: str, game: str, run: int | None, number: int | None, sheet: str = "") -> str:
    """Books hold these. Without `sheet`, it is how the ids of one kit's sheets in a photo begin."""
    return f"{photo}/{game}-{run}-{number}/{sheet}"
