"""From a file to the likely values of each field. Nothing here names a game."""
