"""Rules on what changed since an earlier reading of the match. Whatever may be misread in either accuses nobody."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import product
from typing import NamedTuple

from scorer._games.contract import Game, Turn
from scorer._games.explanation import Line
from scorer._games.findings import Issue
from scorer._games.registry import game_of
from scorer._games.written import is_play
from scorer._judge.waivers import is_doubtful
from scorer._model.errors import InputError
from scorer._model.field import Coverage, FieldId, Reading, with_changes
from scorer._model.match import CLEAR, Record, coverage_of, updated
from scorer._model.words import tr, tr_n

_MOST_READINGS = 64  # of unclear fields, each a turn to check; this keeps judging quick
_MOST_NAMED = 3  # fields, in a sentence
# Cheats change a mark or two. Sheets are of another match when they lost this many in all, and both players many.
_MANY_LOST = 10
_MANY_OF_ONE_PLAYER = 9  # or half of their marks, if that is fewer


class Comparison(NamedTuple):
    issues: list[Issue]
    remarks: list[Line]
    is_legal_turn: bool = False  # one turn lies between the two, and it was checked


class _Value(NamedTuple):
    is_earlier: bool
    field: FieldId
    value: str


class _Pair:
    """The marks that both readings can show."""

    def __init__(self, earlier: Record, later: Record) -> None:
        self.game: Game = game_of(later)
        self.records = earlier, later
        then, now = coverage_of(earlier), coverage_of(later)
        self.coverage = Coverage(*(tuple(part for part in a if part in b) for a, b in zip(now, then)))
        self.fields = {f.id: f for f in self.game.fields.values() if is_play(f) and self.coverage.shows(f)}
        self.before, self.after = ({f: v for f, v in r.fields.items() if f in self.fields} for r in self.records)
        self.before = dict(self.game.mended(self.before, self.after, self.coverage))
        unclear = [field for record in self.records for field in (*_asked(record), *_faint(record))]
        # The earlier reading, made to agree with the later wherever either is unclear.
        unclear = [field for field in unclear if field in self.fields]
        self.clear_before = with_changes(self.before, [(f, self.after.get(f, "")) for f in unclear])

    def rivals(self) -> list[tuple[Reading, Reading]] | None:
        """The other ways to read both: any answers, with at most one faint field misread. None if too many."""
        asked, faint = self._options(_asked), self._options(_faint)
        misreads = [(), *((option,) for options in faint for option in options[1:])]
        if math.prod(map(len, asked)) * len(misreads) > _MOST_READINGS:
            return None
        ways = ((*answers, *misread) for answers in product(*asked) for misread in misreads)
        return [self._read_as(way) for way in ways]

    def _options(self, unclear: Callable[[Record], list[FieldId]]) -> list[list[_Value]]:
        """For each such field, its value as read and then the others. An earlier one cannot be a mark since lost."""
        options = []
        for is_earlier, record in zip((True, False), self.records):
            for field in (field for field in unclear(record) if field in self.fields):
                read = record.fields.get(field, "")
                others = [value for value in self.fields[field].values if value != read]
                if is_earlier and field not in _asked(self.records[1]):
                    others = [value for value in others if not value or self._lasts(field, value)]
                options.append([_Value(is_earlier, field, value) for value in (read, *others)])
        return options

    def _lasts(self, field: FieldId, value: str) -> bool:
        """Whether the value is a mark at all, and the later reading still has it."""
        return bool(self.game.lost_marks({field: value}, {})) and not self.game.lost_marks({field: value}, self.after)

    def _read_as(self, values: Sequence[_Value]) -> tuple[Reading, Reading]:
        before = with_changes(self.before, [(field, value) for is_earlier, field, value in values if is_earlier])
        after = with_changes(self.after, [(field, value) for is_earlier, field, value in values if not is_earlier])
        return before, after


def _asked(record: Record) -> list[FieldId]:
    """The fields that are hard to read, and those that follow their answers."""
    settled = [field for answers in record.settles.values() for fields in answers.values() for field in fields]
    return [field for field in dict.fromkeys([*record.unsure, *settled]) if field not in record.lost]


def _faint(record: Record) -> list[FieldId]:
    """Fields that were not asked about only because they change no total or foul by themselves."""
    asked = _asked(record)
    return [field for field, sure in record.confidence.items() if sure < CLEAR and field not in asked]


def check(earlier: Record, later: Record, source: str) -> None:
    """Raises InputError when `earlier`, which came from `source`, cannot be this match at an earlier time."""
    game, other = game_of(later), game_of(earlier)
    remedy = tr("Give an earlier photo of the same match")
    if other.name != game.name:
        raise InputError(
            source, tr("it shows {other}, and this match is {game}", other=other.title, game=game.title), remedy
        )
    if earlier.description and game.setup != other.setup:
        raise InputError(source, tr("it was played by another game file"), remedy)
    if game.setup and other.setup and game.kit.tag(game.setup) != game.kit.tag(other.setup):
        raise InputError(source, tr("it was played with other offers or another edition"), remedy)
    if is_doubtful(earlier) or is_doubtful(later):
        return
    pair = _Pair(earlier, later)
    lost = Counter(game.lost_marks(pair.clear_before, pair.after).values())
    gained = Counter(game.lost_marks(pair.after, pair.clear_before).values())
    had = Counter(game.lost_marks(pair.clear_before, {}).values())
    players = game.playing(earlier.fields)
    both_lost_many = all(lost[p] and lost[p] >= min(_MANY_OF_ONE_PLAYER, had[p] / 2) for p in players)
    if players and all(lost[player] > gained[player] for player in players):
        cause = tr("it is the later of the two, because both players are further on in it")
        raise InputError(source, cause, tr("Score it, and give the other as the earlier one"))
    if lost.total() >= _MANY_LOST and both_lost_many:
        raise InputError(source, tr("it shows another match, because many marks of both players differ"), remedy)


def marks_lost(earlier: Record, later: Record) -> int:
    pair = _Pair(earlier, later)
    return len(pair.game.lost_marks(pair.before, pair.after))


def merged(readings: Sequence[Record]) -> Record:
    """Several earlier readings as one. A mark in any of them must last, and the fuller is taken for the later."""
    usable = [reading for reading in readings if not is_doubtful(reading)] or readings
    return reduce(_overlaid, sorted(usable, key=lambda reading: len(reading.fields)))


def _overlaid(under: Record, over: Record) -> Record:
    game = game_of(over)
    seen = {*under.sheets, *over.sheets, *(under.boards or ()), *(over.boards or ())}
    return updated(
        over,
        sheets=[sheet for sheet in game.sheets if sheet in seen],
        boards=[board for board in game.boards if board in seen] or None,
        fields=under.fields | over.fields,
        unsure=under.unsure | over.unsure,
        settles=under.settles | over.settles,
        confidence=under.confidence | over.confidence,
        one_moment=under.one_moment and over.one_moment,
    )


def compare(record: Record) -> Comparison:
    if record.since is None:
        return Comparison([], [])
    if is_doubtful(record.since):
        return Comparison([], [Line(tr("The earlier sheets are doubtful as read, so nothing was compared."))])
    pair = _Pair(record.since, record)
    if not pair.fields:
        return Comparison([], [Line(tr("The earlier photos show none of these sheets, so nothing was compared."))])
    issues = pair.game.alterations(pair.clear_before, pair.after)
    remarks = list(_remarks(pair, issues))
    if turn := _turn(pair):
        issues += turn.issues
        remarks += [Line(turn.remark)] if turn.remark else []
    return Comparison(issues, remarks, bool(turn and turn.is_legal))


def _remarks(pair: _Pair, altered: list[Issue]) -> Iterator[Line]:
    lost = pair.game.lost_marks(pair.before, pair.after)
    if unclear := [field for field in lost if pair.clear_before.get(field) != pair.before[field]]:
        text = tr_n(
            "{n} mark may have changed, but the photos are too unclear there to tell. Look at: {places}.",
            "{n} marks may have changed, but the photos are too unclear there to tell. Look at: {places}.",
            len(unclear),
            places="; ".join(pair.fields[field].label for field in unclear[:_MOST_NAMED]),
        )
        yield Line(text, unclear)
    elif not altered:
        yield Line(tr("No mark on the earlier sheets has been erased or moved."))
    if any(set(now) - set(both) for now, both in zip(coverage_of(pair.records[1]), pair.coverage)):
        yield Line(tr("Only what the earlier photos show was compared."))


def _turn(pair: _Pair) -> Turn | None:
    """A foul stands only if every way to read the unclear fields gives it."""
    turn = pair.game.check_turn(pair.before, pair.after, pair.coverage)
    if turn and not pair.records[0].one_moment:
        return Turn(tr("To check a turn, photograph all three sheets before it and after it."))
    if not turn or not turn.issues:
        return turn
    rivals = pair.rivals()
    issues = [] if rivals is None else list(turn.issues)
    for before, after in rivals or ():
        rival = pair.game.check_turn(before, after, pair.coverage)
        issues = [issue for issue in issues if rival and issue.player in [other.player for other in rival.issues]]
        if not issues:
            break
    return Turn("", issues) if issues else Turn(tr("The photos are too unclear to check the turn between them."))
