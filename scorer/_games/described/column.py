"""One player's column of the card: its numbers, its sums, and what the rules find in it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property

from scorer._games.described.description import NOT_ALLOWED, UNWORKABLE, Description
from scorer._games.described.expressions import Expression, UnworkableError, Values, points_of, value_of
from scorer._games.described.wording import allowed_words, box_words, label_of, words_of
from scorer._games.findings import Common, Issue
from scorer._games.written import TOTAL
from scorer._model.field import WHOLE_NUMBERS, FieldId, Letter, Reading
from scorer._model.words import listed, tr, tr_n, who

_MOST_NAMED = 3  # blank boxes, in a sentence
# Minus the log of how rare each is in play.
_FOUL, _WILD_NUMBER = 5.5, 3.0  # the second is on top, for more digits than any allowed number has
_UNFINISHED, _UNWORKABLE = 4.0, 8.0
_NO_TICK_BUT_SHADING = 4.0  # of each such box, which may be how this player ticks
_SLIP, _MOST_FOR_ITS_SIZE = 1.5, 2.5  # on top of what any wrong sum costs: it has to be off by just so much
_NOT_CARRIED = 1.5  # a right sum, made of the player's own wrong one


class Column:
    def __init__(self, description: Description, player: Letter, marks: Reading) -> None:
        """`marks` are the player's own, their sums too."""
        self.description, self.player, self.marks = description, player, marks
        self.ids = {key: boxes.ids(player, key) for key, boxes in description.fields.items()}
        self.written = {key: int(marks[box]) for key in description.sums if (box := self.box(key)) in marks}
        self.numbers = {box: _number(marks.get(box, "")) for ids in self.ids.values() for box in ids}
        self.failed: dict[str, str] = {}  # why each sum or foul that has no value has none
        self.values = self._worked_out(self.numbers, {}, self.failed)

    def box(self, key: str) -> FieldId:
        """For the player's own count of a sum."""
        return f"{self.player}.{key}"

    def _worked_out(self, numbers: Mapping[FieldId, int], written: Mapping[str, int], failed: dict[str, str]) -> Values:
        """With the sums. Each takes the earlier ones as they are `written`, and else as they are worked out."""
        values: dict[str, int | list[int]] = {
            key: [numbers[box] for box in ids] if self.description.fields[key].count else numbers[ids[0]]
            for key, ids in self.ids.items()
        }
        carried = dict(values)
        for key, expression in self.description.expressions.items():
            try:
                if expression.names <= carried.keys():
                    values[key] = points_of(expression.tree, carried)
                    carried[key] = written.get(key, values[key])
            except UnworkableError as error:
                failed[key] = str(error)
        return values

    def sums(self, changes: Mapping[FieldId, int] = {}, as_written: bool = False) -> dict[str, int]:
        """With some numbers changed. `as_written` gives what the player's own earlier sums lead to."""
        written = self.written if as_written and self.wrong else {}
        values = self._worked_out({**self.numbers, **changes}, written, {}) if changes or written else self.values
        return {key: value for key in self.description.sums if isinstance(value := values.get(key), int)}

    @property
    def total(self) -> int | None:
        return total if isinstance(total := self.values.get(TOTAL), int) else None

    @cached_property
    def wrong(self) -> list[str]:
        """The sums that are written otherwise than they are worked out, where the right one would fit a box."""
        counted = ((key, own, self.values.get(key)) for key, own in self.written.items())
        return [key for key, own, right in counted if isinstance(right, int) and own != right in WHOLE_NUMBERS]

    def boxes_in(self, expression: Expression) -> list[FieldId]:
        keys = self.description.sources(expression)
        return [box for key, ids in self.ids.items() if key in keys for box in ids]

    @property
    def unsummed(self) -> set[FieldId]:
        """The boxes that go into no sum that the player wrote."""
        return set(self.numbers).difference(*(self.boxes_in(self.description.expressions[key]) for key in self.written))

    @cached_property
    def findings(self) -> tuple[list[Issue], float]:
        """The issues, and their surprise."""
        found = [*self._not_allowed(), *self._fouls(), *self._unfinished(), *self._unworkable(), *self._miscounts()]
        marks = list(self.marks.values())
        surprise = sum(surprise for _, surprise in found)
        surprise += _NO_TICK_BUT_SHADING * marks.count("spent") * ("x" not in marks)
        return [issue for issue, _ in found], surprise

    def _not_allowed(self) -> Iterator[tuple[Issue, float]]:
        for key, boxes in self.description.fields.items():
            for box in (box for box in self.ids[key] if box in self.marks):
                if boxes.allowed and self.numbers[box] not in boxes.allowed:
                    text = tr(
                        "{player} has {number} for {box}, which takes only {allowed}.",
                        player=who(self.player),
                        number=self.numbers[box],
                        box=box_words(self.description, box),
                        allowed=allowed_words(boxes.allowed),
                    )
                    is_wild = len(self.marks[box]) > max(len(str(number)) for number in boxes.allowed)
                    place = box.removeprefix(f"{self.player}.")
                    yield Issue(NOT_ALLOWED, self.player, place, (box,), text), _FOUL + _WILD_NUMBER * is_wild

    def _fouls(self) -> Iterator[tuple[Issue, float]]:
        """A condition that cannot be worked out accuses nobody."""
        for key, condition in self.description.conditions.items():
            with suppress(UnworkableError):
                if condition.names <= self.values.keys() and value_of(condition.tree, self.values):
                    rule = words_of(self.description, self.description.fouls[key].rule)
                    text = tr("{player} breaks a rule: {rule}", player=who(self.player), rule=rule)
                    yield Issue(key, self.player, "", tuple(self.boxes_in(condition)), text), _FOUL

    def _unfinished(self) -> Iterator[tuple[Issue, float]]:
        needed = (
            key for key, boxes in self.description.fields.items() if boxes.kind == "number" and not boxes.optional
        )
        if not (blank := tuple(box for key in needed for box in self.ids[key] if box not in self.marks)):
            return
        if len(blank) > _MOST_NAMED:
            text = tr_n(
                "{player} has {n} blank box.", "{player} has {n} blank boxes.", len(blank), player=who(self.player)
            )
        else:
            text = tr("{player} has nothing for {boxes}.", player=who(self.player), boxes=self.in_words(blank))
        yield Issue(Common.UNFINISHED, self.player, "", blank, text), _UNFINISHED

    def _unworkable(self) -> Iterator[tuple[Issue, float]]:
        for key, cause in self.failed.items():
            label, boxes = label_of(self.description, key), self.boxes_in(self.description.expressions[key])
            text = tr(
                "{player}'s {sum} cannot be worked out: {cause}.", player=who(self.player), sum=label, cause=cause
            )
            yield Issue(UNWORKABLE, self.player, key, tuple(boxes), text), _UNWORKABLE

    def _miscounts(self) -> Iterator[tuple[Issue, float]]:
        """A sum that only carries an earlier one's slip on is no further slip. Any box in it may have been misread."""
        own_way = self.sums(as_written=True)
        for key in self.wrong:
            own, label = self.written[key], label_of(self.description, key)
            text = tr(
                "{player} wrote {own} for {sum}, and the count is {points}.",
                player=who(self.player),
                own=own,
                sum=label,
                points=self.values[key],
            )
            gap = abs(own - own_way.get(key, 0))
            dropped = [
                later for later, right in self.written.items() if self.values.get(later) == right != own_way.get(later)
            ]
            surprise = _SLIP + min(math.log(gap), _MOST_FOR_ITS_SIZE) + _NOT_CARRIED * bool(dropped) if gap else 0.0
            boxes = self.box(key), *self.boxes_in(self.description.expressions[key])
            yield Issue(Common.MISCOUNT, self.player, place_of(key), boxes, text, slips=min(gap, 1)), surprise

    def in_words(self, boxes: Sequence[FieldId]) -> str:
        return listed([box_words(self.description, box) for box in boxes])


def place_of(key: str) -> str:
    """Of a wrong sum among the findings. In every game, the total has none."""
    return "" if key == TOTAL else key


def _number(value: str) -> int:
    """A box that is scribbled out has no tick."""
    return 1 if value == "x" else 0 if value in ("", "spent") else int(value)
