"""The kingdom kit: the rules, an example, the shared map and a resource sheet for each player."""

from scorer._games.kingdom import art, layout1, layout2
from scorer._games.kingdom.edition import Edition
from scorer._games.kingdom.house import HOUSE
from scorer._games.kingdom.layout_example import example_page
from scorer._games.kingdom.layout_rules import rules, rules_page
from scorer._model.codes import setup_name
from scorer._model.errors import Remedy
from scorer._model.page import Kit, Page, Rule
from scorer._model.words import tr


class KingdomKit(Kit):
    title = art.TITLE
    layouts = (layout1, layout2)
    rules_pages = 2

    def rules(self, setup: Edition | None) -> list[Rule]:
        return rules(setup or HOUSE)

    def other_pages(self, setup: Edition | None) -> list[Page]:
        return [rules_page(setup or HOUSE), example_page(setup or HOUSE)]

    def tag(self, setup: Edition | None) -> int | None:
        return None if setup is None or art.is_house(setup) else setup.fingerprint

    def printed(self, tag: int | None, given: Edition | None) -> Edition:
        if tag == self.tag(given):
            return given or HOUSE
        if tag is None:
            cause = tr("the sheet is of the house edition, not of the one given")
            raise ValueError(cause, tr("Leave out the one that was given"), Remedy.DROP_SETUP)
        if given:
            cause = tr(
                "the sheet was printed from edition {printed}, not {given} as given (its name is under the title)",
                printed=setup_name(tag),
                given=setup_name(given.fingerprint),
            )
        else:
            cause = tr(
                "the sheet was printed from edition {printed} (its name is under the title)", printed=setup_name(tag)
            )
        raise ValueError(cause, tr("Give that edition's file"), Remedy.GIVE_SETUP)


KIT = KingdomKit()
