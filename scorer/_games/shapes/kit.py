"""The shapes kit: the rules, the cards and the record sheet."""

from scorer._games.shapes import art, layout1, layout2
from scorer._games.shapes.layout_rules import cards_page, rules, rules_page
from scorer._model.page import Kit, Page, Rule


class ShapesKit(Kit):
    title = art.TITLE
    layouts = (layout1, layout2)

    def rules(self, setup: None) -> list[Rule]:
        return rules()

    def other_pages(self, setup: None) -> list[Page]:
        return [rules_page(), cards_page()]


KIT = ShapesKit()
