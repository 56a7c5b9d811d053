"""The rules of each game: pure code over a reading, with no pixels and no I/O."""
