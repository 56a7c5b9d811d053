"""Gives what the organiser typed to the matches that it is meant for."""

from collections.abc import Iterable, Sequence

from scorer._book.book import Book
from scorer._club.groups import Group
from scorer._club.judging import Answers
from scorer._club.players import Pairings, match_key, undated
from scorer._io.typed import choose, excerpt, name_key
from scorer._model.errors import UsageError


def split_fix(text: str) -> tuple[str, tuple[str, str]]:
    """A folder's name may hold a colon or an equals sign, and a field's id and its value never do."""
    name, _, fix = text.rpartition(":")
    field, equals, value = fix.partition("=")
    if not name.strip() or not equals:
        raise UsageError(f"--fix {excerpt(text)} must name a match, a field and a value, as in --fix 3:A.g1.C4=5.")
    return name, (field, value)


def split_waiver(text: str) -> tuple[str, str]:
    name, _, foul = text.partition(":")
    if not name.strip() or not foul:
        raise UsageError(f"--waive {excerpt(text)} must name a match and a foul, as in --waive 3:doubtful-sheets.")
    return name, foul


def _spellings(group: Group) -> list[str]:
    """A match that is named after its photo may be given with the photo's ending."""
    photos = [piece.arrival.path.name for piece in group.pieces if piece.arrival.path.stem == group.name]
    return [match_key(name) for name in (group.name, *photos)]


def gather_answers(
    book: Book,
    groups: Sequence[Group],
    pairings: Pairings,
    fixes: Iterable[tuple[str, tuple[str, str]]],
    waivers: Iterable[tuple[str, str]],
) -> tuple[dict[str, Answers], list[str]]:
    """The answers by the names of the matches, and warnings about pairings that may be misplaced."""
    meant = {spelling: group for group in reversed(groups) for spelling in _spellings(group)}
    answers = {group.name: Answers() for group in groups}
    pairings, warnings = undated(pairings, meant)

    def name_of(typed: str) -> str:
        if typed not in answers and match_key(typed) in meant:
            return meant[match_key(typed)].name
        return typed if typed in answers else choose([typed], answers, "match")[0]

    for key, names in pairings.items():
        is_shared = f"{key}-2" in meant and f"{key}-2" not in pairings
        if key not in meant:
            warnings.append(f"The players file has a match {excerpt(key)}, and no photo is of it.")
        elif is_shared and _has_others(book, meant[key], names.values()):
            warnings.append(f"Match {key} keeps the players that the book has for it. Did you mean match {key}-2?")
        else:
            answers[meant[key].name] = Answers(names)
            if is_shared:
                warnings.append(
                    f"Two matches are called {key}. The players went to the one in {meant[key].names[0]}. "
                    f"If they played the other, call it {key}-2 in the players file."
                )
    for typed, fix in fixes:
        name = name_of(typed)
        answers[name] = answers[name]._replace(fixes=[*answers[name].fixes, fix])
    for typed, foul in waivers:
        name = name_of(typed)
        answers[name] = answers[name]._replace(waivers=[*answers[name].waivers, foul])
    return answers, warnings


def _has_others(book: Book, group: Group, names: Iterable[str]) -> bool:
    """When last week's photos are given with tonight's, tonight's pairings must not rename last week's players."""
    entry = book.get(group.home) if group.home else None
    known = set(map(name_key, entry.match.names.values())) if entry and entry.match else set()
    return bool(known) and known != set(map(name_key, names))
