"""A judged match as terminal text, as a picture and as a page."""
