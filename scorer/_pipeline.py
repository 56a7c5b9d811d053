"""The whole path, from files to a ruling. The command, the Python API and the page all take it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from scorer import _amend, _registry
from scorer._errors import InputError, ScorerError, UsageError
from scorer._games.setup import Setup
from scorer._inputs import Source
from scorer._judge import Ruling, judge
from scorer._record import Record
from scorer._typed import choose

if TYPE_CHECKING:
    from scorer._reading.collect import Collection, Sheets
    from scorer._vision.look import Looked
    from scorer._vision.views import View


class Options(NamedTuple):
    setup: Setup = Setup()
    boards: Sequence[str] | None = None
    fixes: Sequence[tuple[str, str]] = ()
    names: Mapping[str, str] | None = None
    claims: Sequence[tuple[str, int]] = ()
    waivers: Sequence[str] = ()


class Scored(NamedTuple):
    ruling: Ruling
    views: Mapping[str, View]  # empty for a match file
    problems: Sequence[InputError]  # inputs that were left out


def score(
    sources: Sequence[Source],
    options: Options,
    looked: Iterable[Looked] | None = None,
    progress: Callable[[int], None] = lambda done: None,
) -> Scored:
    """`looked` is what the sources show, when the caller has already started on that."""
    if not sources:
        raise UsageError("There is nothing to score. Give photos, a folder or a match file.")
    if len(sources) == 1 and sources[0].is_match_file():
        from scorer._matchfile import load_match

        if options.boards is not None:
            raise UsageError("--boards names the grids in photos. In a match file, edit `boards` and the field ids.")
        record = load_match(sources[0], options.setup)
        record = _amend.with_fixes(record, _amend.tidy_fixes(options.fixes, record.game, record.seen))
        return Scored(_finish(record, options), {}, ())
    import scorer._reading.read  # noqa: F401  (now, while a head start may still be at work)
    from scorer._reading.collect import Collection

    collection, problems = Collection(), []
    for done, result in enumerate(_look(sources, options) if looked is None else looked, 1):
        collection = add_file(collection, result)
        problems += result.problems
        progress(done)
    return score_collection(collection, options, problems)


def _look(sources: Sequence[Source], options: Options) -> Iterator[Looked]:
    from scorer._vision.look import look

    return (look(source, options.setup, options.boards is None) for source in sources)


def add_file(collection: Collection, looked: Looked) -> Collection:
    for sighting in looked.sightings:
        collection = collection.add(sighting)
    return collection


def assemble(
    collection: Collection, options: Options, problems: Sequence[InputError] = (), more_to_come: bool = False
) -> Sheets:
    """With `more_to_come`, three grids are taken in order, as the first three of four."""
    boards = None
    if options.boards is not None:
        boards = choose(options.boards, _registry.GRID_GAME.game(Setup()).boards, "board")
        if len(set(boards)) < len(boards):
            raise UsageError("--boards names a board twice. Name each once.")
    sheets = collection.assemble(options.setup, boards, more_to_come)
    if not sheets.views:
        errors = [*problems, *sheets.rejected]
        raise errors[0] if len(errors) == 1 else ScorerError("\n".join(map(str, errors)))
    return sheets


def score_collection(collection: Collection, options: Options, problems: Sequence[InputError] = ()) -> Scored:
    from scorer._reading.read import read

    sheets = assemble(collection, options, problems)
    fixes = _amend.tidy_fixes(options.fixes, sheets.game, sheets.seen)
    record = read(sheets, fixes)
    if fixes:
        unaided = read(sheets, {}).fields
        record = replace(record, corrections={field: unaided.get(field, "") for field in fixes})
    problems = [*problems, *sheets.rejected]
    record = replace(record, skipped=tuple(dict.fromkeys(problem.source for problem in problems)))
    return Scored(_finish(record, options), sheets.views, problems)


def _finish(record: Record, options: Options) -> Ruling:
    for option, value in options.setup._asdict().items():
        if value and not getattr(record.game.setup, option):
            raise UsageError(f"{record.game.title} has no {option}. Leave out --{option}.")
    record = _amend.with_people(record, options.names, options.claims)
    return judge(_amend.with_waivers(record, options.waivers))
