"""Judges one match of the evening, with what the book and the organiser say about it, and saves it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from scorer._book.book import Book
from scorer._book.entry import Entry
from scorer._book.inputs import Inputs
from scorer._club.arrivals import Unplaced, reason_of
from scorer._club.groups import Group, Scanner
from scorer._games import registry
from scorer._io.options import Options
from scorer._io.typed import tidy_values
from scorer._judge.waivers import lasting
from scorer._locate.located import SheetLabel
from scorer._model.errors import InputError, ScorerError, UsageError
from scorer._model.match import Match
from scorer._model.words import printable, tr


class Answers(NamedTuple):
    """What the organiser says about one match. It is added to what the book has."""

    names: Mapping[str, str] | None = None
    fixes: Sequence[tuple[str, str]] = ()
    waivers: Sequence[str] = ()


class Judged(NamedTuple):
    entry: Entry | None  # None when nothing can be scored
    unplaced: list[Unplaced]


def judge(book: Book, group: Group, answers: Answers, options: Options, scan: Scanner) -> Judged:
    """A match that the book has is ruled on again only if something about it is new."""
    stored = book.get(group.home) if group.home else None
    entry, unplaced = stored or Entry(), []
    try:
        said = _settings(answers, options) | _setup(group, options, scan)
        entry = _ruled(entry, entry.inputs.but(files=group.files).saying(**said), scan).but(shots=group.shots)
    except ScorerError as error:
        new = [piece for piece in group.pieces if piece.home is None]
        unplaced = [piece.arrival.unplaced(_reason(error)) for piece in new or group.pieces]
    if entry.match is None:
        return Judged(None, unplaced)
    try:
        entry = _ruled(entry, _answered(entry.inputs, entry.match, answers, scan), scan).but(name=group.name)
    except UsageError as error:
        raise UsageError(tr("Match {name}: {error}", name=group.name, error=error)) from None
    unplaced += [one for one in map(Unplaced._make, entry.left_out) if one.file in group.names]
    return Judged(entry if entry == stored else book.save(entry), unplaced)


def _ruled(entry: Entry, inputs: Inputs, scan: Scanner) -> Entry:
    if inputs == entry.inputs:
        return entry
    scored = inputs.rule(scan)
    # The sheets that only this ruling refuses. What was wrong with a file itself is listed as it arrives.
    left_out = [
        (file.name, reason_of(problem, seen.name))
        for file in inputs.files * bool(scored.problems)
        for seen in [scan(file)]
        for problem in scored.problems
        if any(view.source == problem.source for view in seen.views)
    ]
    entry = entry if entry.match else entry.but(inputs=inputs)  # there is no earlier state to undo to
    return entry.changed(inputs, scored.ruling.match).but(left_out=left_out)


def _settings(answers: Answers, options: Options) -> dict[str, Any]:
    given = {"names": answers.names, "fouls": options.fouls, "final": options.final}
    return {key: value for key, value in given.items() if value is not None}


def _setup(group: Group, options: Options, scan: Scanner) -> dict[str, Any]:
    """The evening's offers or edition, unless the sheets of the match show other ones."""
    option = registry.find(group.part.game).option
    if option is None or option.name not in options.setups or group.is_match_file:
        return {}
    given = option.dump(options.setups[option.name])
    labels = [view.label for file in group.files for view in file.own(scan(file)).views]
    printed = [label.setup for label in labels if isinstance(label, SheetLabel) and label.setup is not None]
    return {option.name: given} if all(option.dump(setup) == given for setup in printed) else {}


def _answered(inputs: Inputs, match: Match, answers: Answers, scan: Scanner) -> Inputs:
    inputs = inputs.saying(fixes=inputs.said.fixes | tidy_values(answers.fixes, registry.game_of(match)))
    if not answers.waivers:
        return inputs
    typed = [*inputs.said.waivers, *answers.waivers]
    return inputs.saying(waivers=lasting(typed, inputs.saying(waivers=typed).rule(scan).ruling.match))


def _reason(error: ScorerError) -> str:
    return reason_of(error, error.source) if isinstance(error, InputError) else printable(" ".join(str(error).split()))
