"""Why a player's own count is not the referee's: the simplest slips that fit, and where to look."""

from collections.abc import Callable, Iterator, Sequence

from scorer._games import written
from scorer._games.explanation import Explanation, Line, Slip, Term, Topic
from scorer._games.findings import Common, Issue
from scorer._games.registry import game_of
from scorer._judge.outcome import Outcome, standing_without
from scorer._judge.waivers import is_doubtful
from scorer._model.field import FieldId, Letter
from scorer._model.match import CLEAR, Record, coverage_of
from scorer._model.words import listed, tr, who

_MOST_REASONS = 3
_MOST_SPOTS = 3  # named in a sentence; the photo shows them all
_TEN = 10  # what a forgotten or a doubled carry is worth


def differences(record: Record, outcome: Outcome, explanation: Explanation) -> Iterator[Topic]:
    """One for each wrong count on the sheets, and one for each claim, right or wrong."""
    issues = [] if is_doubtful(record) else outcome.judged.issues
    miscounts = {(issue.player, issue.place): issue for issue in issues if issue.code == Common.MISCOUNT}
    for player in game_of(record).players:
        for (whose, place), slips in explanation.causes.items():
            if whose == player and (issue := miscounts.pop((player, place), None)):
                yield _if_legible(Topic(issue.message, _causes(slips)), issue.fields[:1], record)
        for term in explanation.terms.get(player, ()):
            if term.boxes and (issue := miscounts.get((player, term.boxes))):
                lines = _of_sum(player, term, record, outcome, explanation)
                yield _if_legible(Topic(issue.message, lines), issue.fields, record)
        if issue := miscounts.get((player, "")):
            own = written.own_count(record.fields, player) or 0
            lines = _of_total(player, own, record, outcome, explanation)
            yield _if_legible(Topic(issue.message, lines), issue.fields, record)
        if player in record.claims:
            yield _of_claim(player, record, outcome, explanation)


def _if_legible(topic: Topic, boxes: Sequence[FieldId], record: Record) -> Topic:
    """A player's own count is never asked about, so the likeliest slip can be the referee's."""
    if all(record.confidence.get(box, 1) >= CLEAR for box in boxes):
        return topic
    return Topic(topic.heading, [Line(tr("That number is hard to read, so check it first."), boxes), *topic.lines])


def _of_claim(player: Letter, record: Record, outcome: Outcome, explanation: Explanation) -> Topic:
    own, total = record.claims[player], outcome.judged.totals.get(player)
    deciding = outcome.deciding.get(player)
    blanks = {"player": who(player), "own": own, "total": deciding}
    if player not in game_of(record).playing(record.fields):
        return Topic(tr("{player} claims {own}, and has written nothing.", **blanks), [])
    if total is None:
        return Topic(tr("{player} claims {own}, which cannot be checked while a sheet is missing.", **blanks), [])
    if own == deciding and (record.unsure or is_doubtful(record)):
        return Topic(tr("{player} claims {own}, and that is right as the sheets are read so far.", **blanks), [])
    if own == deciding:
        return Topic(tr("{player} claims {own}, and that is right.", **blanks), [])
    heading = tr("{player} claims {own}, and the count is {total}.", **blanks)
    if own == total:
        fouls = [field for foul in outcome.fouls for field in foul.fields]
        return Topic(heading, [Line(tr("That is the total as written, with the fouls still in it."), fouls)])
    return Topic(heading, _of_total(player, own, record, outcome, explanation))


def _without_a_foul(record: Record, outcome: Outcome, explains: Callable[[list[Issue]], bool]) -> list[Line]:
    """The likeliest cause of all: the player left out one foul, or every foul. That may be a waived one."""
    fouls = [issue for issue in outcome.judged.issues if issue.code in game_of(record).rules]
    for number, foul in enumerate(fouls, 1):
        if explains([foul]):
            return [Line(tr("That is the count without foul {number}.", number=number), foul.fields)]
    fields = [field for foul in fouls for field in foul.fields]
    return [Line(tr("That is the count without the fouls."), fields)] if fouls and explains(fouls) else []


def _of_sum(player: Letter, term: Term, record: Record, outcome: Outcome, explanation: Explanation) -> list[Line]:
    game, own = game_of(record), written.own_count(record.fields, player, term.boxes) or 0

    def explains(fouls: list[Issue]) -> bool:
        rest = game.without([foul for foul in fouls if foul.player in (player, None)], record.fields)
        terms = game.explain(rest, coverage_of(record)).terms[player]
        return own == sum(other.points for other in terms if other.boxes == term.boxes)

    slips = [slip for slip in explanation.slips[player] if slip.part == term.boxes]
    return _without_a_foul(record, outcome, explains) or _explained(own - term.points, slips)


def _of_total(player: Letter, own: int, record: Record, outcome: Outcome, explanation: Explanation) -> list[Line]:
    totals = outcome.judged.totals
    gap = own - totals[player]
    if lines := _without_a_foul(record, outcome, lambda out: standing_without(out, record, None).totals[player] == own):
        return lines
    if gap > 0 and (gaps := [foul for foul in outcome.judged.issues if foul.prompts]):
        text = tr("Part of the match is not scored yet. Settle that first, and then compare.")
        return [Line(text, [field for foul in gaps for field in foul.fields])]
    if line := _shown_by_sums(player, own, record, explanation.terms[player]):
        return [line]
    whole = []  # slips of the total alone
    if abs(gap) == _TEN and totals[player] >= 2 * _TEN:
        whole.append(Slip(gap, tr("A ten went astray in the adding.")))
    if str(own) == str(totals[player])[::-1]:
        whole.append(Slip(gap, tr("The two digits were swapped.")))
    for other in (other for other, total in totals.items() if other != player and total == own):
        whole.append(Slip(gap, tr("{player}'s total was taken.", player=who(other))))
    return _explained(gap, [*explanation.slips.get(player, ()), *whole])


def _shown_by_sums(player: Letter, own: int, record: Record, terms: Sequence[Term]) -> Line | None:
    """The counts that a player wrote for each game or round show where their total went wrong."""
    sums = [written.own_count(record.fields, player, term.boxes) if term.boxes else None for term in terms]
    if not sums or None in sums:
        return None
    boxes = [box for term in terms for box in written.boxes(player, term.boxes)]
    addition = " + ".join(map(str, sums))
    if sum(filter(None, sums)) == own:
        wrong = [term for term, own_sum in zip(terms, sums) if own_sum != term.points]
        boxes = [box for term in wrong for box in written.boxes(player, term.boxes)]
        return Line(tr("That is their own {addition}, so the slip lies in those counts.", addition=addition), boxes)
    if sums == [term.points for term in terms] and own == written.own_count(record.fields, player):
        return Line(tr("Their own {addition} is right, so the slip lies in the adding.", addition=addition), boxes)
    return None


def _explained(gap: int, slips: Sequence[Slip]) -> list[Line]:
    """Only single slips are offered: some pair of them fits almost any gap."""
    return _causes([slip for slip in slips if slip.change == gap and slip.spots != []])


def _causes(fitting: Sequence[Slip]) -> list[Line]:
    none = Line(tr("No simple slip explains that. Go through the count together."))
    return [_line(slip) for slip in _merged(fitting)[:_MOST_REASONS]] or [none]


def _merged(slips: Sequence[Slip]) -> list[Slip]:
    """The same slip in two games or rounds is one slip with more spots."""
    merged: dict[tuple[int, str], Slip] = {}
    for slip in slips:
        first = merged.get((slip.change, slip.what))
        spots = [*(first.spots or ()), *(slip.spots or ())] if first else slip.spots
        merged[slip.change, slip.what] = slip._replace(spots=spots)
    return list(merged.values())


def _told(slip: Slip) -> str:
    spots = [spot.words for spot in slip.spots or ()]
    if len(spots) > _MOST_SPOTS:
        first = listed(spots[: _MOST_SPOTS - 1], "or")
        return slip.what + " " + tr("There are {many} such places, such as {places}.", many=len(spots), places=first)
    return slip.what + " " + tr("Look at {places}.", places=listed(spots, "or")) if spots else slip.what


def _line(slip: Slip) -> Line:
    fields = dict.fromkeys(field for spot in slip.spots or () for field in spot.fields)
    return Line(tr("Possibly: {slip}", slip=_told(slip)), list(fields))
