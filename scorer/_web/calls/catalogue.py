"""The message catalogue, as the page's words.js takes it."""

from typing import Any

from scorer._model.words import LANGUAGES, _catalogue

__all__ = ["LANGUAGES", "words"]


def words(language: str) -> dict[str, Any]:
    """A message with a plural is listed under its singular, with its forms in order."""
    messages: dict[str, Any] = {}
    for key, text in getattr(_catalogue(language), "_catalog", {}).items():  # gettext has no public way to list them
        if isinstance(key, tuple):
            messages.setdefault(key[0], []).append(text)
        elif key:
            messages[key] = text
    return {"language": language, "messages": messages}
