"""Split & Fit."""
