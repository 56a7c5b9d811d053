"""Sheets for training: full of every kind of mark, whether or not a game could leave them."""

from calibration.training.sheets import boxes, cells, maps, numbers

SHEETS = {"digits": cells.sheet, "boxes": boxes.sheet, "maps": maps.sheet, "numbers": numbers.sheet}
