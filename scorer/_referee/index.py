"""Finds the matches of the book that may show a piece of paper."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from scorer._model.fingerprint import Fingerprint
from scorer._papers.likeness import Likeness, compare
from scorer._referee.book import Book

Hint = Callable[[str, Fingerprint], Likeness]  # what the circumstances say of a view that a match has
_MOST_KEPT = 4000  # fingerprints in memory, at about 20 kB each


class Index:
    def __init__(self, book: Book) -> None:
        self._book, self._view_at = book, lru_cache(_MOST_KEPT)(book.view_at)

    def forget(self) -> None:
        self._view_at.cache_clear()

    def related(self, view: Fingerprint, hint: Hint = lambda match, other: Likeness.UNSURE) -> dict[str, Likeness]:
        """For each match that has such a sheet, how its closest view compares. Match files are never each other's."""
        found: dict[str, Likeness] = {}
        with self._book.transaction():
            for place, match in self._book.views_like(view):
                other = self._view_at(place)
                if found.get(match) != Likeness.SAME and (view.photo or other.photo):
                    likeness = compare(view, other, hint(match, other))
                    if likeness == Likeness.UNSURE and (view.is_blank or other.is_blank):
                        continue  # a blank sheet could be anybody's
                    found[match] = found.get(match, likeness) if likeness == Likeness.OTHER else likeness
        return found


def twins(related: Iterable[dict[str, Likeness]]) -> list[str]:
    """The matches that have one of these papers, or may have and show no other in any's place."""
    seen: dict[str, set[Likeness]] = {}
    for match, likeness in (item for one in related for item in one.items()):
        seen.setdefault(match, set()).add(likeness)
    return [match for match, own in seen.items() if Likeness.SAME in own or Likeness.OTHER not in own]
