"""Cut and choose shapes: two rounds of dividing twelve cards."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations

from scorer._games import contract, written
from scorer._games.contract import Count
from scorer._games.explanation import Explanation
from scorer._games.findings import Common, Issue
from scorer._games.habit import Suggester
from scorer._games.pair import PLAYERS, Player
from scorer._games.shapes import changes, habits, rounds, showing
from scorer._games.shapes.kit import KIT
from scorer._games.shapes.rounds import CARDS_A_SHAPE, PILES, PLURALS, ROUNDS, SHAPES, numbers, rounds_of, worth
from scorer._games.shapes.rules import RULES, Code
from scorer._model.field import BOX, NUMERALS, Coverage, Field, FieldId, Kind, Reading
from scorer._model.words import listed, tr, tr_later, who

_SHEET = tr_later("record")
_VALUES = [1, 2, 3]  # a player gives each to one shape
_WRONG_SUM = tr_later("{player} wrote {own} for round {number}, and the count is {points}.")

# Minus the log of how rare each is in play.
_SURPRISE: dict[str, float] = {Common.UNFINISHED: 3.0, Common.MISCOUNT: 0.0, Code.WORSE_PILE: 0.3}
_FOUL_SURPRISE = 5.5
_WITHDRAWN_SURPRISE = 2.5
_WILD_DIGIT_SURPRISE = 3.5  # a player's slip is one card out, so a number past 4 is more likely misread


class Shapes(contract.Game):
    name, number, sheets, kit = "shapes", 3, (_SHEET,), KIT
    title = "Cut and choose shapes"
    rules = RULES
    asides = (Code.WORSE_PILE,)
    customs, signs = habits.CUSTOMS, habits.SIGNS

    def list_fields(self) -> Iterator[Field]:
        yield from (Field(field, Kind.DIGIT, _SHEET, label, NUMERALS) for field, label in _digit_labels())
        yield from (Field(field, Kind.BOX, _SHEET, label, BOX) for field, label in _box_labels())
        for player in PLAYERS:
            yield from written.total_fields(player, _SHEET)
            for number, count in zip(ROUNDS, written.SUMS):
                label = tr("{player}'s count for round {number}", player=who(player), number=number)
                yield from written.count_fields(player, _SHEET, count, label)
            yield written.name_field(player, _SHEET)
        yield written.date_field(_SHEET)

    def count(self, reading: Reading, coverage: Coverage) -> Count:
        totals: dict[str, int] = dict.fromkeys(PLAYERS, 0)
        if all(value == "spent" for value in reading.values()):
            text = tr("The record sheet is blank: both players' points and both rounds are missing.")
            return Count(totals, None, [Issue(Common.UNFINISHED, None, "", (), text)], 0.0)
        values = {player: numbers(reading, player) for player in PLAYERS}
        both = rounds_of(reading)
        issues = [_bad_values(reading, p) for p in PLAYERS if sorted(values[p]) != _VALUES]
        for played in both:
            issues += rounds.check(played, reading, values)
            for player, pile in played.received.items():
                points = worth(played.piles[pile], values[player])
                totals[player] += points
                issues += written.wrong_sum(reading, player, played.number, points, _WRONG_SUM)
        if len(both[0].marked) == 1 and both[0].marked == both[1].marked:
            divider = both[0].marked[0]
            text = tr("{player} is marked as the divider in both rounds.", player=who(divider))
            issues.append(Issue(Code.NO_SWAP, None, "", (f"r1.divider.{divider}", f"r2.divider.{divider}"), text))
        issues += written.miscounts(reading, totals)
        digits = (
            values[Player.A] + values[Player.B] + [n for played in both for pile in played.piles.values() for n in pile]
        )
        surprise = sum(_SURPRISE.get(issue.code, _FOUL_SURPRISE) * issue.slips for issue in issues)
        surprise += _WITHDRAWN_SURPRISE * sum(value == "spent" for value in reading.values())
        surprise += _WILD_DIGIT_SURPRISE * sum(n > CARDS_A_SHAPE for n in digits)
        return Count(totals, self.leader(totals) if all(r.received for r in both) else None, issues, surprise)

    def totals_without(self, fouls: Sequence[Issue], reading: Reading, coverage: Coverage) -> dict[str, int]:
        """A spoilt round is lost only to the player who spoilt it. Bad values give the least that any could."""
        totals: dict[str, int] = {}
        for player in PLAYERS:
            own = [foul for foul in fouls if foul.player in (player, None)]
            rest = self.without(own, reading)
            piles = [played.piles[played.received[player]] for played in rounds_of(rest) if played.received]
            legal = permutations(_VALUES) if any(foul.code == Code.BAD_VALUES for foul in own) else ()
            values = [numbers(rest, player), *legal]
            totals[player] = min(sum(worth(pile, each) for pile in piles) for each in values)
        return totals

    def explain(self, reading: Reading, coverage: Coverage) -> Explanation:
        return showing.explain(reading)

    def habits(self) -> Iterable[Suggester]:
        return [habits.ringed_labels]

    def stage(self, reading: Reading) -> int:
        return sum(played.played for played in rounds_of(reading))

    def alterations(self, before: Reading, after: Reading) -> list[Issue]:
        return list(changes.alterations(before, after))


def _digit_labels() -> Iterator[tuple[FieldId, str]]:
    for player in PLAYERS:
        for shape in SHAPES:
            yield (
                f"{player}.{shape}",
                tr("{player}'s points for {shapes}", player=who(player), shapes=tr(PLURALS[shape])),
            )
    for number in ROUNDS:
        for pile in PILES:
            for shape in SHAPES:
                label = tr(
                    "Round {number}, {shapes} in pile {pile}", number=number, shapes=tr(PLURALS[shape]), pile=pile
                )
                yield f"r{number}.pile{pile}.{shape}", label


def _box_labels() -> Iterator[tuple[FieldId, str]]:
    for number in ROUNDS:
        for player in PLAYERS:
            yield (
                f"r{number}.divider.{player}",
                tr("Round {number}, {player} divided", number=number, player=who(player)),
            )
        for pile in PILES:
            yield f"r{number}.took.pile{pile}", tr("Round {number}, pile {pile} was taken", number=number, pile=pile)


def _bad_values(reading: Reading, player: Player) -> Issue:
    fields = tuple(f"{player}.{shape}" for shape in SHAPES)
    given = listed([f"{tr(shape)} {reading.get(field, tr('blank'))}" for shape, field in zip(SHAPES, fields)])
    text = tr("{player}'s points are {given}, not 1, 2 and 3 once each.", player=who(player), given=given)
    is_lost = not any(map(reading.get, fields)) and any(played.played for played in rounds_of(reading))
    return Issue(Code.BAD_VALUES, player, "", fields, text, slips=len(fields) if is_lost else 1)


GAME = Shapes
