"""The kit of a described game: the card, and a page of rules if the file has any."""

from html import escape

from scorer._art import furniture
from scorer._art.furniture import FRAME, step
from scorer._games.described import art, layout
from scorer._games.described.description import Description
from scorer._games.described.wording import words_of
from scorer._model.page import Kit, Page, Rule
from scorer._model.words import tr, tr_n

_TOP, _BOTTOM = 35.0, 201.0  # millimetres, of the rules
_LETTERS_A_LINE, _MOST_LINE = 95, 7.0  # the second in millimetres


class Card(Kit):
    layouts = (layout, layout)  # cards came with version 2, and its frame

    def __init__(self, title: str, has_rules: bool = False) -> None:
        self.title, self.rules_pages = title, int(has_rules)

    def tag(self, setup: Description) -> int:
        return setup.fingerprint

    def rules(self, setup: Description) -> list[Rule]:
        def markup(text: str) -> str:
            return escape(words_of(setup, text), quote=False)

        own = [Rule(words_of(setup, heading), [markup(text)]) for heading, text in setup.rules.items()]
        cost = tr(
            "A number that its box does not allow is a foul. A foul leaves the totals as they are, "
            "but you rank below every player who has none."
        )
        fouls = [*(markup(foul.rule) for foul in setup.fouls.values()), cost]
        return [*(own or [Rule(tr("The goal"), [art.goal(setup)])]), Rule(tr("What a foul costs"), fouls)]

    def other_pages(self, setup: Description) -> list[Page]:
        if not self.rules_pages:
            return []
        page, theme, (fewest, most) = Page(FRAME), art.theme(setup), setup.players
        players = tr("{fewest} to {most} players", fewest=fewest, most=most)
        players = tr_n("{n} player", "{n} players", most) if fewest == most else players
        page.decorate(*art.title(setup, 0.4, 150))
        page.decorate(*furniture.facts(18, theme, players, "", tr("One card serves all the players.")))
        rules, y = self.rules(setup), _TOP
        lines = [2.5 + sum(1 + len(text) // _LETTERS_A_LINE for text in paragraphs) for _, paragraphs in rules]
        pitch = min(_MOST_LINE, (_BOTTOM - _TOP) / sum(lines))
        for number, (rule, count) in enumerate(zip(rules, lines), 1):
            page.decorate(*step((0, y, FRAME.width, count * pitch), number, rule, theme, 11))
            y += count * pitch
        page.decorate(*art.tips(setup, (0, 204, FRAME.width, 19), 9))
        furniture.scoring_card(page, 225, theme, tr("the card"), art.credit(setup))
        return [page]
