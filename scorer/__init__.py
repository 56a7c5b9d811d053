"""Scores pencil-and-paper games from photos. The names here are the whole public API; docs/reference.md has more."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scorer._api import score, sheets
    from scorer._model.errors import InputError, ScorerError, UsageError
    from scorer._model.match import Finding, Match, Verdict

__all__ = ["Finding", "InputError", "Match", "ScorerError", "UsageError", "Verdict", "score", "sheets"]


def __getattr__(name: str) -> object:
    """The API loads on first use, since the phone app imports this package where there is no Pillow."""
    if name not in __all__:
        raise AttributeError(f"module 'scorer' has no attribute {name!r}")
    module = "_model.errors" if name.endswith("Error") else "_api" if name.islower() else "_model.match"
    return getattr(_import_module(f"scorer.{module}"), name)


def __dir__() -> list[str]:
    return __all__
