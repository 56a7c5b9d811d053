"""Sheets for training: full of every kind of mark, whether or not a game could leave them."""

from collections.abc import Callable

from calibration.simulate.hands import Rng
from calibration.training.sheets import boxes, cells, maps, numbers, own_ways
from calibration.training.sheets.common import Sheet

SHEETS: dict[str, Callable[[str, Rng], Sheet]] = {
    "digits": cells.sheet,
    "boxes": boxes.sheet,
    "maps": maps.sheet,
    "numbers": numbers.sheet,
    "own-digits": own_ways.cell_sheet,
    "own-numbers": own_ways.number_sheet,
    "quirky-digits": own_ways.quirky_sheet,
    "own-marks": own_ways.mark_sheet,
}
