"""What people say about a match. Each call changes one thing, so that two phones do not undo each other's work."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from scorer._games.findings import Common
from scorer._io.typed import checked_claims, choose, tidy_names
from scorer._judge.waivers import lasting
from scorer._model.errors import UsageError
from scorer._model.words import tr
from scorer._papers.answers import seating
from scorer._papers.sheets import Sheets
from scorer._pipeline import Scored
from scorer._referee.entry import Entry, Inputs
from scorer._referee.referee import Referee

_NEED_NO_ACTION = ("taken", "retake", "duplicate")  # receipts


def step(referee: Referee, match: str, change: Callable[[Entry], Inputs]) -> Entry:
    return referee.change(match, lambda entry: stepped(referee, entry, change(entry)))


def stepped(referee: Referee, entry: Entry, inputs: Inputs) -> Entry:
    """Text is saved as it is typed, and all of one field's typing is undone at once."""
    changed = referee.ruled(entry, inputs)
    field = _typed_field(entry.inputs, inputs)
    if field and entry.undo and field == _typed_field(entry.undo[-1], entry.inputs):
        changed = changed.but(undo=entry.undo[:-1] if entry.undo[-1] == inputs else entry.undo)
    kept = changed.receipts if inputs.files == entry.inputs.files else []  # a refusal was about the files as they were
    return changed.but(receipts=[one for one in kept if one.outcome not in _NEED_NO_ACTION])


def differing(before: Mapping[str, object] | None, after: Mapping[str, object] | None) -> list[str]:
    before, after = before or {}, after or {}
    return [key for key in {**after, **before} if before.get(key) != after.get(key)]


def _typed_field(before: Inputs, after: Inputs) -> tuple[str, str] | None:
    """The text field in which the two differ, if they differ in nothing else."""
    for part in ("names", "claims"):
        players = differing(getattr(before.said, part), new := getattr(after.said, part))
        if len(players) == 1 and before.saying(**{part: new}).but(papers=after.papers) == after:
            return part, players[0]
    return None


def ruling_on(referee: Referee, inputs: Inputs) -> Scored:
    if not (scored := referee.rule(inputs)):
        raise UsageError(tr("This match has no sheets now. Take a photo first."))
    return scored


def _sheets(referee: Referee, entry: Entry) -> Sheets:
    if not (sheets := ruling_on(referee, entry.inputs).sheets):
        raise UsageError(tr("This sheet is no longer in the match."))
    return sheets


def say(referee: Referee, match: str, **said: object) -> Entry:
    """Sets parts of `Said`."""
    return step(referee, match, lambda entry: entry.inputs.saying(**said))


def answer(referee: Referee, match: str, fixes: Iterable[tuple[str, str]]) -> Entry:
    def answered(entry: Entry) -> Inputs:
        return entry.inputs.but(said=ruling_on(referee, entry.inputs).answering(entry.inputs.said, fixes))

    return step(referee, match, answered)


def waive(referee: Referee, match: str, typed: Sequence[str]) -> Entry:
    """Taking the sheets as read also says that they are a match of their own."""

    def waived(entry: Entry) -> Entry:
        handles = {waiver.removeprefix("undo:") for waiver in typed}
        waivers = [*(old for old in entry.inputs.said.waivers if old.removeprefix("undo:") not in handles), *typed]
        now = lasting(waivers, ruling_on(referee, entry.inputs.saying(waivers=waivers)).ruling.match)
        # An alteration that was let stand leaves the ruling when its fields change again, and must not come back.
        settled = [old for old in entry.inputs.said.waivers if old.startswith(Common.ALTERED) and old in waivers]
        entry = stepped(referee, entry, entry.inputs.saying(waivers=list(dict.fromkeys([*settled, *now]))))
        return entry.but(twins=[]) if Common.DOUBTFUL_SHEETS in map(str.lower, typed) else entry

    return referee.change(match, waived)


def name(referee: Referee, match: str, player: str, text: str) -> Entry:
    return step(referee, match, lambda entry: entry.inputs.saying(names=tidy_names(entry.names | {player: text})))


def claim(referee: Referee, match: str, player: str, total: int | None) -> Entry:
    def claimed(entry: Entry) -> Inputs:
        others = [(other, own) for other, own in entry.inputs.said.claims.items() if other != player]
        inputs = entry.inputs.saying(claims=checked_claims(others if total is None else [*others, (player, total)]))
        if total is None and (scored := referee.rule(inputs)) and player in scored.ruling.match.claims:
            raise UsageError(tr("The match file holds a total here. You can change it, but not leave it empty."))
        return inputs

    return step(referee, match, claimed)


def seat_first(referee: Referee, match: str, player: str) -> Entry:
    """Says whose the first of the copies, or of the bare grids, is. That player changes places with its owner."""

    def seated(entry: Entry) -> Inputs:
        scored = ruling_on(referee, entry.inputs)
        (wanted,) = choose([player], scored.ruling.game.players, "player")
        if not scored.sheets or not scored.sheets.movable:
            raise UsageError(tr("The sheets of this match say themselves whose they are."))
        owner = next(iter(scored.sheets.movable))[0]
        swap = {owner: wanted, wanted: owner}
        return _moved(referee, entry, {role: swap.get(role[0], role[0]) + role[1:] for role in scored.sheets.movable})

    return step(referee, match, seated)


def move_grid(referee: Referee, match: str, board: str, to: str) -> Entry:
    """The grid that was there takes the place of the one that moves."""
    return step(referee, match, lambda entry: _moved(referee, entry, {board: to, to: board}))


def _moved(referee: Referee, entry: Entry, moves: Mapping[str, str]) -> Inputs:
    inputs = referee.tied(entry.inputs)
    return inputs.but(said=seating(inputs.said, _sheets(referee, entry), moves))


def take_out(referee: Referee, match: str, paper: str) -> Entry:
    """Every view of one paper. A photo goes with its last sheet."""

    def without(entry: Entry) -> Inputs:
        views = [view.id for own in _sheets(referee, entry).papers.values() if own.id == paper for view in own.views]
        inputs = referee.tied(entry.inputs).but(taken_out=[*entry.inputs.taken_out, *views], by_number_alone=False)
        files = [file for file, scan in zip(inputs.files, referee.scans(inputs, inputs.files)) if scan.views]
        return _emptied(inputs.but(files=files))

    return step(referee, match, without)


def remove_file(referee: Referee, match: str, file_id: str) -> Entry:
    return step(referee, match, lambda entry: _emptied(referee.tied(entry.inputs).without(file_id)))


def _emptied(inputs: Inputs) -> Inputs:
    return inputs if inputs.files else inputs.but(by_number_alone=False).saying(answers=[], seats=[])


def travel(referee: Referee, match: str, revision: int, is_back: bool) -> Entry:
    """Undo or redo. `revision` is the one that the person saw, so that the button does just what it said."""

    def moved(entry: Entry) -> Entry:
        behind, ahead = (entry.undo, entry.redo) if is_back else (entry.redo, entry.undo)
        if entry.revision != revision or not behind:
            raise UsageError(tr("The match has just changed. See what the button says now, and tap it again."))
        steps = behind[:-1], [*ahead, entry.inputs]
        undo, redo = steps if is_back else steps[::-1]
        return referee.showing(entry, behind[-1]).but(undo=undo, redo=redo, receipts=[])

    return referee.change(match, moved)
