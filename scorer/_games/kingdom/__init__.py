"""The I Cut You Choose kingdom game."""
