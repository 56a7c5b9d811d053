"""Finds our own sheets, by their fiducials and tags."""
