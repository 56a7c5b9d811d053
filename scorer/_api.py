"""The Python API: what the command does, without the printing."""

import os
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

from scorer import _pipeline
from scorer._io import decode, options
from scorer._io.options import Path
from scorer._io.sources import Source, gather
from scorer._model.match import Match
from scorer._model.words import speaking

THREADS = 2  # each holds a photo in memory
_SHEETS_AT_ONCE = 3  # of one photo; with fewer threads, a third sheet would leave a core idle


def score(
    inputs: Path | Iterable[Path],
    *,
    fix: Mapping[str, str] | None = None,
    offers: str | None = None,
    boards: Sequence[str] | None = None,
    edition: Path | None = None,
    names: Sequence[str] | None = None,
    claims: Mapping[str, int] | None = None,
    waive: Iterable[str] = (),
    fouls: str | None = None,
    final: bool = False,
    swap: bool = False,
    since: Path | Iterable[Path] | None = None,
    kits: Path | Iterable[Path] | None = None,
    games: Path | Iterable[Path] | None = None,
) -> Match:
    """Scores the photos, scans or folders of one match, or one match file, as `scorer score` does.

    Raises InputError or ScorerError where the command exits with 5, and UsageError where it exits with 2.
    """
    said = options.parse(
        fix=(fix or {}).items(),
        offers=offers,
        boards=boards,
        edition=edition,
        names=names,
        claims=(claims or {}).items(),
        waive=waive,
        fouls=fouls,
        final=final,
        swap=swap,
    )
    learned, earlier, sources = options.kits(_paths(kits or ())), gather(_paths(since or ())), gather(_paths(inputs))
    with executor_for(sources) as executor:
        tools = _pipeline.Tools(
            decode.photos, executor=executor, kits=learned, games=options.games(_paths(games or ()))
        )
        return _pipeline.score(sources, said, tools, earlier).ruling.match


def sheets(
    game: Path,
    *,
    paper: str = "a4",
    offers: str | None = None,
    edition: Path | None = None,
    matches: int | None = None,
    link: str | None = None,
    language: str = "en",
) -> bytes:
    """The PDF of a game's kit, as `scorer sheets` writes it. `game` is a name or a game file."""
    from scorer._print.pdf import draw_kit

    with speaking(options.language(language)):
        return draw_kit(options.game(game, offers=offers, edition=edition), options.paper(paper), matches, link)


def executor_for(sources: Sequence[Source]) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(THREADS if len(sources) > 1 else _SHEETS_AT_ONCE)


def _paths(given: Path | Iterable[Path]) -> list[str]:
    return [os.fspath(path) for path in ([given] if isinstance(given, str | os.PathLike) else given)]
