"""Carries out what an organiser says about the matches of an evening, each of which they call by its name."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from scorer._model.errors import UsageError
from scorer._model.words import tr
from scorer._referee import changes
from scorer._referee.evening import Evening, Given, Listing
from scorer._referee.naming import find, paired
from scorer._referee.placing import Terms, agreed
from scorer._referee.standings import Result


class Orders(NamedTuple):
    terms: Terms = Terms()
    fixes: Sequence[tuple[str, tuple[str, str]]] = ()
    waivers: Sequence[tuple[str, str]] = ()
    firsts: Sequence[tuple[str, str]] = ()
    deletions: Sequence[str] = ()  # of matches, or of files that have none


def carry_out(evening: Evening, orders: Orders, given: Given | None = None) -> tuple[Listing, list[str]]:
    """On the matches of the files that were `given`, or else on the whole evening. Also gives warnings.

    A wrong name stops all orders before any is carried out.
    """
    listing, referee = evening.listing(given), evening.referee
    files = {one.file for one in listing.unplaced if one.loose}.intersection(orders.deletions)
    deleted = [find(name, listing.results).id for name in orders.deletions if name not in files]
    fixes = [(find(name, listing.results).id, fix) for name, fix in orders.fixes]
    waivers, firsts = (
        [(find(n, listing.results).id, text) for n, text in own] for own in (orders.waivers, orders.firsts)
    )
    open_to_names = {one.id for one in listing.results if not given or one.id in given.new or not one.names}
    names, warnings = paired(orders.terms.pairings, listing.results, open_to_names)
    for result in listing.results:
        with _about(result):
            if names.get(result.id, result.names) != result.names:
                changes.say(referee, result.id, names=names[result.id])
            if not given and orders.terms.said != Terms().said:
                changes.step(referee, result.id, lambda entry: agreed(entry.inputs, orders.terms.said, referee))
            for player in (player for match, player in firsts if match == result.id):
                changes.seat_first(referee, result.id, player)
            if own := [fix for match, fix in fixes if match == result.id]:
                changes.answer(referee, result.id, own)
            if typed := [waiver for match, waiver in waivers if match == result.id]:
                changes.waive(referee, result.id, typed)
    for file in files:
        evening.drop(file)
    for match in deleted:
        referee.delete(match)
    if given:
        given = given._replace(unplaced=[one for one in given.unplaced if one.file not in files])
    return evening.listing(given), [*(given.warnings if given else ()), *warnings]


@contextmanager
def _about(result: Result) -> Iterator[None]:
    try:
        yield
    except UsageError as error:
        text = tr("Match {name}: {error}", name=result.name, error=error)
        raise UsageError(text, code=error.code, **error.values) from None
