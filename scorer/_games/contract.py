"""What every game provides. The reading, the reports and the page know games through this alone."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, TypeAlias

from scorer._games.explanation import Explanation, Topic
from scorer._games.findings import COMMON_RULES, Common, Issue, Rule
from scorer._games.form import Form
from scorer._games.habit import Custom, Sign, Suggester
from scorer._games.written import is_play
from scorer._model.field import LETTERS, Coverage, Field, FieldId, Letter, Reading, with_changes
from scorer._model.match import Record
from scorer._model.page import Kit
from scorer._model.words import tr

ANY_TOTAL = range(-999_999, 1_000_000)  # that a player may claim

Setups: TypeAlias = Mapping[str, Any]  # what the user gave, parsed, by the name of its option


class Option(NamedTuple):
    """How a game's setup, which is what the players agree on before a match, is given and stored."""

    name: str  # of the flag, and of the key in a match file
    parse: Callable[[Any], Any]  # from what a match file holds; raises ValueError with the cause
    dump: Callable[[Any], Any]
    overrides: bool  # a given one replaces what the sheets carry; otherwise the two must agree
    form: Form | None = None  # for a setup that every sheet prints, so that none can be learned without it


class Count(NamedTuple):
    totals: dict[str, int]
    winner: str | None
    issues: list[Issue]
    surprise: float  # minus the log of how much rarer these sheets are than faultless ones, written sums aside
    assumed: str = ""  # what the winner rests on, where the sheets cannot tell
    partial: str = ""  # why this is only part of a match


class Turn(NamedTuple):
    """What the moves between two readings show."""

    remark: str  # whether they could be checked, when there is no foul
    issues: Sequence[Issue] = ()
    is_legal: bool = False  # it was checked, and has no foul


class Unchecked(NamedTuple):
    """Points of one player's that would look the same on the sheets had they not been earned."""

    points: int
    caveat: str  # to say when the result rests on them
    remedy: str  # how they can be checked next time


class Game(ABC):
    """A game's `game.py` names its subclass `GAME`, and that is made from its setup alone."""

    name: ClassVar[str]
    number: ClassVar[int]  # this and the order of `sheets` are printed in the fiducials: never change them
    sheets: ClassVar[tuple[str, ...]]  # one that is named by a player's letter is that player's own
    players: ClassVar[tuple[Letter, ...]] = LETTERS[:2]
    fewest_players: ClassVar[int] = 2
    lowest_wins: ClassVar[bool] = False
    fouls_rank_last: ClassVar[bool] = False  # where no foul can be taken out of a total
    claims: ClassVar[range] = range(1000)
    boards: ClassVar[tuple[str, ...]] = ()
    unique_sheets: ClassVar[tuple[str, ...]] = ()  # those that no two matches fill alike
    title: ClassVar[str]
    kit: ClassVar[Kit]
    option: ClassVar[Option | None] = None
    rules: ClassVar[Mapping[str, Rule]] = COMMON_RULES
    asides: ClassVar[Collection[str]] = ()  # the codes of the notes that a short ruling leaves out
    customs: ClassVar[Sequence[Custom]] = ()
    signs: ClassVar[Sequence[Sign]] = ()  # of sheets that are no believable game; the first that holds is named

    def __init__(self, setup: Any = None) -> None:
        self.setup = setup
        self.fields = {field.id: field for field in self.list_fields()}

    @classmethod
    def of(cls, setup: Any) -> type[Game]:
        """The game that has this setup. It is another only where the setup is a game file."""
        return cls

    @classmethod
    def ranking(cls, totals: Mapping[str, int], last: Collection[str] = ()) -> dict[str, int]:
        """Each player's place, the best first. Equal totals share one, and those in `last` rank below the others."""
        keys = {player: (player in last, total if cls.lowest_wins else -total) for player, total in totals.items()}
        return {p: 1 + sum(other < keys[p] for other in keys.values()) for p in sorted(keys, key=keys.__getitem__)}

    @classmethod
    def leader(cls, totals: Mapping[str, int], last: Collection[str] = ()) -> str:
        first = [player for player, place in cls.ranking(totals, last).items() if place == 1]
        return first[0] if len(first) == 1 else "tie"

    @classmethod
    def setup_in(cls, setups: Setups) -> Any:
        return setups.get(cls.option.name) if cls.option else None

    def record(self, fields: Reading, coverage: Coverage | None = None) -> Record:
        """A match of this game with this setup. By default, all its sheets were seen."""
        sheets, boards = coverage or (self.sheets, self.boards)
        setup = {self.option.name: self.option.dump(self.setup)} if self.option and self.setup else {}
        return Record(
            game=self.name,
            sheets=list(sheets),
            boards=list(boards) if self.boards else None,
            fields=dict(fields),
            **setup,
        )

    @abstractmethod
    def list_fields(self) -> Iterable[Field]:
        """In the order of the sheets."""

    @abstractmethod
    def count(self, reading: Reading, coverage: Coverage) -> Count:
        """The totals and every finding. It is called for each rival reading, so it must be quick."""

    @abstractmethod
    def explain(self, reading: Reading, coverage: Coverage) -> Explanation:
        """Where each point comes from."""

    def unsummed(self, reading: Reading) -> set[FieldId]:
        """The fields that have nothing to check them: no rule, and no sum that their player wrote."""
        return set()

    def playing(self, reading: Reading) -> Sequence[Letter]:
        """Those of the `players` who are in this match."""
        return self.players

    def lost_marks(self, before: Reading, after: Reading) -> Mapping[FieldId, Letter | None]:
        """The marks of `before` that play alone cannot have turned into `after`, each with whose it is."""
        return {field: issue.player for issue in self.alterations(before, after) for field in issue.fields}

    def alterations(self, before: Reading, after: Reading) -> list[Issue]:
        """The lost marks, as fouls. By default no move may change, and one that was scribbled out is none."""
        issues = []
        for field in (field for field in self.fields.values() if field.id in before and is_play(field)):
            if (old := before[field.id]) not in ("spent", after.get(field.id)):
                text = tr("{place}: it was {old}, and has been changed or erased.", place=field.label, old=old)
                place = field.id.removeprefix(f"{field.player}.")
                issues.append(Issue(Common.ALTERED, field.player or None, place, (field.id,), text))
        return issues

    def mended(self, before: Reading, after: Reading, coverage: Coverage) -> Reading:
        """`before`, without the marks that were their player's foul and have been taken back: that alters nothing."""
        if not (lost := self.lost_marks(before, after)):
            return before
        left = {foul.key: foul.size for foul in self.fouls(after, coverage)}

        def was_the_foul(field: FieldId) -> bool:
            """A foul can name a whole row, most of which is in order."""
            restored = self.fouls(with_changes(after, [(field, before[field])]), coverage)
            return any(foul.size > left.get(foul.key, 0) for foul in restored)

        fouls = self.fouls(before, coverage)
        named = {f for foul in fouls for f in foul.fields if f in lost and foul.player in (lost[f], None)}
        taken_back = filter(was_the_foul, named)
        return with_changes(before, [(field, after.get(field, "")) for field in taken_back])

    def stage(self, reading: Reading) -> int:
        """Grows with each round or turn that the marks of one sheet show. Optional."""
        return 0

    def check_turn(self, before: Reading, after: Reading, coverage: Coverage) -> Turn | None:
        """For a game whose sheets hide the order of its turns. Optional."""
        return None

    def conclude(self, count: Count, reading: Reading, coverage: Coverage, final: bool) -> Count:
        """Decides whether the game is over, where that is too slow for `count`. Optional."""
        return count

    def unchecked(self, reading: Reading, coverage: Coverage) -> dict[str, Unchecked]:
        """By player. Optional."""
        return {}

    def learned_remark(self) -> str:
        """For other people's sheets, whose print may differ from the setup that they are scored by. Optional."""
        return ""

    def advise(self, reading: Reading, coverage: Coverage) -> list[Topic]:
        """What players ask while the game may still go on. Optional."""
        return []

    def guesses(self, cost: Callable[[str, str], float], doubted: set[str]) -> Iterable[Reading]:
        """Legal values for whole parts of the match that hold `doubted` fields, cheap by `cost`. Optional."""
        return ()

    def habits(self) -> Iterable[Suggester]:
        """The ways to mark these sheets that put ink outside the fields. Optional."""
        return ()

    def fouls(self, reading: Reading, coverage: Coverage) -> list[Issue]:
        return [issue for issue in self.count(reading, coverage).issues if issue.code in self.rules]

    def without(self, fouls: Sequence[Issue], reading: Reading) -> Reading:
        """The reading without the marks that the fouls make void."""
        rest = dict(reading)
        for field, value in (pair for foul in fouls for pair in foul.void):
            if kept := "+".join(part for part in rest.pop(field, "").split("+") if part != value):
                rest[field] = kept
        return rest

    def totals_without(self, fouls: Sequence[Issue], reading: Reading, coverage: Coverage) -> dict[str, int]:
        """Taking out a player's foul must neither raise their total nor lower their opponent's."""
        return self.count(self.without(fouls, reading), coverage).totals
