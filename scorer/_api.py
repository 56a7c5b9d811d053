"""The Python API: what the command does, without the printing."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence

from scorer import _options, _pipeline, _registry
from scorer._inputs import gather
from scorer._match import Match

Path = str | os.PathLike[str]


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
) -> Match:
    """Scores the photos, scans or folders of one match, or one match file, as `scorer score` does.

    Raises InputError or ScorerError where the command exits with 5, and UsageError where it exits with 2.
    """
    paths = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
    options = _pipeline.Options(
        _options.setup(offers, edition),
        None if boards is None else _options.words(boards),
        [(field, str(value)) for field, value in (fix or {}).items()],
        None if names is None else _options.names(names),
        list((claims or {}).items()),
        _options.words(waive),
    )
    return _pipeline.score(gather(os.fspath(path) for path in paths), options).ruling.match


def sheets(game: str, *, paper: str = "a4", offers: str | None = None, edition: Path | None = None) -> bytes:
    """The PDF of a game's kit, as `scorer sheets` writes it."""
    from scorer._sheets.pdf import draw_kit

    entry = _registry.find(game)
    return draw_kit(entry, _options.kit_setup(entry, offers, edition), _options.paper(paper))
