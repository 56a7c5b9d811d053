"""Finds bare 6×6 grids, printed or drawn by hand."""
