"""Each sheet's layout in millimetres, and the PDF drawn from it."""
