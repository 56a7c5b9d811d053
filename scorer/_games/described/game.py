"""A score card that a game file describes. Each file makes a subclass, so that it is a game like any other."""

from collections.abc import Iterator
from functools import lru_cache
from typing import ClassVar

from scorer._games import contract, written
from scorer._games.contract import Count
from scorer._games.described import layout, showing
from scorer._games.described.column import Column
from scorer._games.described.description import NOT_ALLOWED, UNWORKABLE, Description
from scorer._games.described.kit import Card
from scorer._games.described.wording import box_words, title_of
from scorer._games.explanation import Explanation
from scorer._games.findings import COMMON_RULES, Common, Issue, Rule
from scorer._games.habit import Sign, shading_as_a_cross
from scorer._model.field import BOX, CARD, LETTERS, NUMBERS, Coverage, Field, FieldId, Kind, Letter, Reading
from scorer._model.words import tr, tr_later, tr_n, who

_COLUMNS_KEPT = 1024  # about as many as one search tries
_USUAL_NUMBERS = range(-3, 13)  # what a mark of the players' own may stand for, where the file does not say
_MOST_USUAL = 32
_MOST_NOT_ALLOWED = 4
# Minus the log of how rare each is in play.
_TOO_FEW_PLAYERS = 4.0
_STRAY_MARK, _FAR_BEHIND = 5.0, 4  # where another has so many times the marks, one is likelier a speck or a spill
_A_SLIP = tr_later("A number was written in the wrong box.")


@lru_cache(maxsize=32)
def _parsed(text: str) -> Description:
    description = Description.parse(text)
    layout.plan(description)
    return description


def _parse(text: object) -> Description:
    return _parsed(text) if isinstance(text, str) else Description.parse(text)


class Described(contract.Game):
    number = 8  # with 4 to 7, a fiducial that is turned would come too near to another game's
    sheets, unique_sheets, kit = (tr_later("card"),), (CARD,), Card("")
    name, title, players = "", "", LETTERS
    option = contract.Option("description", _parse, Description.dump, overrides=False)
    fouls_rank_last, claims = True, contract.ANY_TOTAL
    customs = (shading_as_a_cross(tr_later("The players seem to tick by shading a box, so such boxes count.")),)
    signs = (
        Sign(
            [NOT_ALLOWED],
            _MOST_NOT_ALLOWED,
            tr_later("Many of {player}'s numbers are not allowed. The card may have been used for another game."),
        ),
    )

    description: ClassVar[Description]

    @classmethod
    def of(cls, setup: Description | None) -> type[contract.Game]:
        return cls if setup is None else _subclass(setup.dump())

    def __init__(self, setup: Description | None = None) -> None:
        super().__init__(self.description)
        self._boxes = {
            player: [field.id for field in self.fields.values() if field.values and field.player == player]
            for player in self.players
        }
        # A rival reading differs in one column, so the work on the others is kept.
        self._column = lru_cache(_COLUMNS_KEPT)(self._column_of)

    def list_fields(self) -> Iterator[Field]:
        description = self.description
        for player in self.players:
            for key, boxes in description.fields.items():
                kind, values = (Kind.NUMBER, NUMBERS) if boxes.kind == "number" else (Kind.BOX, BOX)
                numbers = boxes.allowed if boxes.allowed and len(boxes.allowed) <= _MOST_USUAL else _USUAL_NUMBERS
                usual = ("", *map(str, sorted(set(numbers)))) if kind == Kind.NUMBER else ()
                for box in boxes.ids(player, key):
                    yield Field(box, kind, CARD, self._label(box), values, usual=usual, player=player)
            for box in (f"{player}.{key}" for key in description.sums):
                yield Field(
                    box,
                    Kind.NUMBER,
                    CARD,
                    self._label(box),
                    NUMBERS,
                    use=written.COUNT,
                    usual=("",),
                    player=player,
                )
            yield written.name_field(player, CARD)
        yield written.date_field(CARD)

    def _label(self, box: FieldId) -> str:
        return f"{who(box[0])}, {box_words(self.description, box)}"

    def _column_of(self, player: Letter, values: tuple[str | None, ...]) -> Column:
        return Column(
            self.description, player, {box: value for box, value in zip(self._boxes[player], values) if value}
        )

    def _columns(self, reading: Reading) -> list[Column]:
        """Of the players who wrote something."""
        own = ((player, tuple(map(reading.get, boxes))) for player, boxes in self._boxes.items())
        return [self._column(player, values) for player, values in own if any(values)]

    def unsummed(self, reading: Reading) -> set[FieldId]:
        return {box for column in self._columns(reading) for box in column.unsummed}

    def playing(self, reading: Reading) -> list[Letter]:
        return [column.player for column in self._columns(reading)]

    def count(self, reading: Reading, coverage: Coverage) -> Count:
        columns = self._columns(reading)
        issues = [issue for column in columns for issue in column.findings[0]]
        surprise = sum(column.findings[1] for column in columns)
        sizes = [len(column.marks) for column in columns]
        surprise += _STRAY_MARK * sum(size for size in sizes if _FAR_BEHIND * size <= max(sizes))
        if len(columns) < self.fewest_players:
            text = tr_n("The game needs {n} player.", "The game needs {n} players.", self.fewest_players)
            issues.append(Issue(Common.UNFINISHED, None, "", (), text if columns else tr("The card is blank.")))
            surprise += _TOO_FEW_PLAYERS * bool(columns)
        totals = {column.player: column.total for column in columns if column.total is not None}
        is_open = any(issue.code in (Common.UNFINISHED, UNWORKABLE) for issue in issues)
        return Count(totals, None if is_open else self.leader(totals), issues, surprise)

    def conclude(self, count: Count, reading: Reading, coverage: Coverage, final: bool) -> Count:
        """A wrong sum keeps only its own box, and the one that explains it."""
        columns = {column.player: column for column in self._columns(reading)}
        issues = [_located(i, columns[str(i.player)]) if i.code == Common.MISCOUNT else i for i in count.issues]
        if final and count.totals and all(issue.code != UNWORKABLE for issue in issues):
            issues = [issue for issue in issues if issue.code != Common.UNFINISHED]
            return count._replace(issues=issues, winner=self.leader(count.totals))
        return count._replace(issues=issues)

    def explain(self, reading: Reading, coverage: Coverage) -> Explanation:
        return showing.explain(self.description, self._columns(reading))


def _located(miscount: Issue, column: Column) -> Issue:
    slips = showing.causes(column, miscount.place or written.TOTAL)
    boxes = {box for slip in slips for spot in slip.spots or () for box in spot.fields}
    return miscount._replace(fields=(miscount.fields[0], *(boxes if len(boxes) == 1 else ())))


@lru_cache(maxsize=32)
def _subclass(text: str) -> type[Described]:
    own = _parsed(text)

    class Own(Described):
        description = own
        name, title, kit = own.name, title_of(own), Card(title_of(own), bool(own.rules or own.fouls))
        fewest_players, players = own.players[0], LETTERS[: own.players[1]]
        lowest_wins = own.wins == "lowest"
        rules = {
            NOT_ALLOWED: Rule(tr_later("Each box takes only the numbers that the game allows there."), _A_SLIP),
            **{key: Rule(foul.rule, _A_SLIP) for key, foul in own.fouls.items()},
            **COMMON_RULES,
        }

    return Own


GAME = Described
