"""Matches over time: the book, evenings, undo and standings. The command and the page both call this."""
