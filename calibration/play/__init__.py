"""Plays each game legally, and plants fouls. Nothing here asks the rules modules what is legal."""
