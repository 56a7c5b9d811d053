"""The ruling as a referee would announce it: the result, the fouls, and what the result rests on."""

from collections.abc import Iterator, Mapping, Sequence

from scorer._games.findings import Common
from scorer._games.registry import game_of
from scorer._judge.certainty import Certainty
from scorer._judge.outcome import Outcome
from scorer._judge.waivers import is_doubtful
from scorer._model.field import LETTERS
from scorer._model.match import Record
from scorer._model.words import listed, tr, tr_n, who


def headline(record: Record, outcome: Outcome, certainty: Certainty, caveats: Sequence[str]) -> list[str]:
    """The first sentence is the result."""
    if is_doubtful(record):
        return [
            tr("No winner can be named: as read, these sheets are no believable game."),
            *_fouls(outcome, certainty),
        ]
    if not outcome.judged.winner:
        return [*_undecided(outcome), *_fouls(outcome, certainty), *_taken_out(outcome)]
    sentences = [_result(record, outcome, certainty), *_questions(len(record.unsure), certainty)]
    sentences += [*_fouls(outcome, certainty), *_taken_out(outcome), *_otherwise(record, outcome)]
    rules = game_of(record).rules
    if waived := sum(issue.code in rules for issue in outcome.judged.issues) - len(outcome.fouls):
        sentences.append(tr_n("The players let {n} foul stand.", "The players let {n} fouls stand.", waived))
    elif not outcome.fouls and not record.unsure and not caveats:
        sentences.append(tr("A clean game: no foul can be shown."))
    return list(filter(None, [*sentences, *caveats, outcome.judged.partial, outcome.judged.assumed]))


def progress(outcome: Outcome) -> str:
    """How far the game is. It is empty when the game is plainly over."""
    unfinished = [issue.message for issue in outcome.judged.issues if issue.code == Common.UNFINISHED]
    return " ".join(unfinished) or outcome.judged.assumed


def _score(totals: Mapping[str, int], ranking: Mapping[str, int]) -> str:
    """Of the best two. Where some players share the lead and others do not, it says which."""
    best, second, *_ = (totals[player] for player in ranking)
    first = [who(player) for player, place in ranking.items() if place == 1]
    if len(first) == 1:
        return tr("{high} to {low}", high=best, low=second)
    if len(first) == len(ranking):
        return tr("{points} each", points=best)
    return tr("{points} each for {players}", points=best, players=listed(first))


def _lead(outcome: Outcome) -> str:
    (ahead, *others), score = outcome.ranking, _score(outcome.deciding, outcome.ranking)
    if outcome.ranking[others[0]] == 1:
        return tr("It is level, {score}.", score=score)
    return tr("{player} leads, {score}.", player=who(ahead), score=score)


def _undecided(outcome: Outcome) -> Iterator[str]:
    totals = outcome.deciding
    if outcome.has_lead and len(totals) > 1:
        yield f"{_lead(outcome)} " + tr("No winner yet.")
    elif any(totals.values()):
        scores = listed([tr("{player} has {total}", player=who(player), total=n) for player, n in totals.items()])
        yield tr("No winner yet: {scores} so far.", scores=scores)
    else:
        yield tr("No winner yet.")
    for code in (Common.MISSING_SHEET, Common.UNFINISHED):
        yield from (issue.message for issue in outcome.judged.issues if issue.code == code)
    if outcome.judged.partial:
        yield outcome.judged.partial
    yield from (prompt.text for issue in outcome.judged.issues for prompt in issue.prompts)


def _result(record: Record, outcome: Outcome, certainty: Certainty) -> str:
    totals, winner = outcome.deciding, str(outcome.winner)
    if len(totals) == 1:
        return tr("{player} scores {total}.", player=who(winner), total=totals[winner])
    is_forfeit = outcome.last and record.fouls == "forfeit" and len(totals) == 2
    if not is_forfeit and winner not in ("tie", game_of(record).leader(totals)):
        blanks = {"player": who(winner), "total": str(totals[winner])}
        if certainty.winner_stands:
            return tr("{player} wins with {total}, the best total without a foul.", **blanks)
        return tr("{player} is ahead with {total}, the best total without a foul.", **blanks)
    if is_forfeit:
        blanks = {"player": who(winner), "loser": who(outcome.last[0])}
        if certainty.winner_stands:
            return tr("{player} wins, because {loser} forfeits by a foul.", **blanks)
        return tr("{player} is ahead, because {loser} would forfeit by a foul.", **blanks)
    if not certainty.winner_stands:
        return _lead(outcome)
    if winner == "tie":
        return tr("It is a tie, {score}.", score=_score(totals, outcome.ranking))
    return tr("{player} wins, {score}.", player=who(winner), score=_score(totals, outcome.ranking))


def _questions(number: int, certainty: Certainty) -> Iterator[str]:
    if number and certainty.winner_stands:
        yield tr_n(
            "{n} open question cannot change the winner.", "{n} open questions cannot change the winner.", number
        )
    elif certainty.winner_can_fall:
        yield tr_n("{n} open question could change the winner.", "{n} open questions could change the winner.", number)
    elif number:
        yield tr_n("{n} question is open.", "{n} questions are open.", number)


def _taken_out(outcome: Outcome) -> Iterator[str]:
    if outcome.deciding != outcome.judged.totals and not outcome.last:
        yield tr_n("The score leaves out that foul.", "The score leaves out those fouls.", len(outcome.fouls))


def _fouls(outcome: Outcome, certainty: Certainty) -> Iterator[str]:
    for player in (*LETTERS, None):
        own = [foul for foul in outcome.fouls if foul.player == player]
        sure = sum(foul.key in certainty.fouls for foul in own)
        possible = len(own) - sure
        kinds = [tr_n("{n} foul", "{n} fouls", sure)] if sure else []
        kinds += [tr_n("{n} possible foul", "{n} possible fouls", possible)] if possible else []
        if kinds and player:
            yield tr("{player} has {fouls}.", player=who(player), fouls=listed(kinds))
        elif kinds:
            yield tr("The sheets show {fouls}, charged to neither player.", fouls=listed(kinds))


def _otherwise(record: Record, outcome: Outcome) -> Iterator[str]:
    """The result with the fouls or without them, where that has another winner."""
    if not outcome.without_fouls:
        return
    game, totals = game_of(record), outcome.judged.totals
    without, other = outcome.without_fouls.totals, outcome.without_fouls.winner
    if (written := game.leader(totals)) != outcome.winner:
        score = _score(totals, game.ranking(totals))
        if written == "tie":
            yield tr("As written, it would be a tie, {score}.", score=score)
        else:
            yield tr("As written, {player} would win, {score}.", player=who(written), score=score)
    if record.fouls == "count" and other != outcome.winner and not game.fouls_rank_last:
        score = _score(without, game.ranking(without))
        if other == "tie":
            yield tr("Without the fouls it would be a tie, {score}.", score=score)
        else:
            yield tr("Without the fouls {player} would win, {score}.", player=who(str(other)), score=score)
