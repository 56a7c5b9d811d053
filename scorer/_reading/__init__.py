"""Evidence and rules together: the reading, and what to ask a person."""
