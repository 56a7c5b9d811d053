"""Which piece of paper each view shows, whose it is, and which papers can be one match."""
