"""Offers that were typed, against those that the sheets or a match file carry.

Typed offers that differ wait beside the match until the players choose, so that neither wins unnoticed.
"""

from collections.abc import Sequence
from typing import Any

from scorer._games.contract import Option
from scorer._games.registry import OPTIONS, kind_of
from scorer._io import options
from scorer._io.matchfile import load_match
from scorer._locate.located import SheetLabel
from scorer._recognise.views import Scan
from scorer._referee.changes import stepped
from scorer._referee.entry import Entry, Inputs
from scorer._referee.referee import Referee

OFFERS = OPTIONS["offers"]


def carried(scans: Sequence[Scan], option: Option = OFFERS) -> Any:
    """The setup that these files show themselves, as a match file holds it, or None."""
    if scans and scans[0].match_file:
        return getattr(load_match(scans[0].match_file, {}), option.name)
    labels = (view.label for scan in scans for view in scan.views if isinstance(view.label, SheetLabel))
    return next((option.dump(one.setup) for one in labels if one.setup and kind_of(one.game).option is option), None)


def with_offers(inputs: Inputs, offers: str | None) -> Inputs:
    others = {name: content for name, content in inputs.said.setups.items() if name != OFFERS.name}
    return inputs.saying(setups=others | ({OFFERS.name: offers} if offers else {}))


def type_in(referee: Referee, match: str, text: str) -> Entry:
    typed = OFFERS.dump(options.setups(text)[OFFERS.name]) if text.strip() else None

    def offered(entry: Entry) -> Entry:
        is_new = typed not in (None, entry.inputs.said.setups.get(OFFERS.name))
        if is_new and carried(referee.scans(entry.inputs, entry.inputs.files)) not in (None, typed):
            return entry.but(held_offers=typed)
        return stepped(referee, entry.but(held_offers=None), with_offers(entry.inputs, typed))

    return referee.change(match, offered)


def choose(referee: Referee, match: str, keep: bool) -> Entry:
    """`keep` takes the typed offers over those that the match carries."""

    def chosen(entry: Entry) -> Entry:
        if not (typed := entry.held_offers):  # another phone has chosen
            return entry
        return stepped(referee, entry.but(held_offers=None), with_offers(entry.inputs, typed if keep else None))

    return referee.change(match, chosen)
