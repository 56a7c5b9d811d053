"""Scores pencil-and-paper games from photos. The names here are the whole public API; docs/python.md has more."""

from importlib import import_module as _import_module

TYPE_CHECKING = False  # typing.TYPE_CHECKING, without the import
if TYPE_CHECKING:
    from scorer._api import score, sheets
    from scorer._errors import InputError, ScorerError, UsageError
    from scorer._match import Finding, Match, Verdict

__all__ = ["Finding", "InputError", "Match", "ScorerError", "UsageError", "Verdict", "score", "sheets"]


def __getattr__(name: str) -> object:
    """Loads on first use, so that the command can start on the photo before anything else."""
    if name not in __all__:
        raise AttributeError(f"module 'scorer' has no attribute {name!r}")
    module = "_errors" if name.endswith("Error") else "_api" if name.islower() else "_match"
    return getattr(_import_module(f"scorer.{module}"), name)


def __dir__() -> list[str]:
    return __all__
