"""The Split & Fit kit: the rules, and a sheet for each player."""

from scorer._games.split_fit import art, layout1, layout2, offers
from scorer._games.split_fit.layout_rules import rules, rules_page
from scorer._model.page import Kit, Page, Rule
from scorer._model.words import tr


class SplitFitKit(Kit):
    title = art.TITLE
    layouts = (layout1, layout2)

    def rules(self, setup: offers.Offers | None) -> list[Rule]:
        return rules()

    def other_pages(self, setup: offers.Offers | None) -> list[Page]:
        return [rules_page()]

    def tag(self, setup: offers.Offers | None) -> int | None:
        return None if setup is None or setup == offers.HOUSE else offers.as_number(setup)

    def printed(self, tag: int | None, given: offers.Offers | None) -> offers.Offers:
        printed = offers.HOUSE if tag is None else offers.from_number(tag)
        if printed is None:
            raise ValueError(tr("the sheet's offers are of an unknown kind"), tr("Upgrade scorer"))
        return printed


KIT = SplitFitKit()
