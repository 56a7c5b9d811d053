"""Finds the pages of learned kits, by their print."""
