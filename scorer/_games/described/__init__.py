"""Score cards that a game file describes."""
