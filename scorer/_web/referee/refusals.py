"""Errors in the page's terms. The rest of scorer gives remedies for a terminal."""

from scorer._model.errors import InputError, ScorerError
from scorer._model.words import printable, tr, tr_later, without_flags

_IN_PLACE_OF = {
    "--edition": tr_later("Start a new match. If you play your own edition, add its file before the photos."),
    "--offers": tr_later("Take the photo again with the small squares in view, or enter the offers under Details."),
    "--boards": tr_later("Take a photo out under Details, or start a new match."),
    "--since": tr_later("Take the earlier photo out under Details."),
    "`scorer edition`": tr_later("Correct the edition file, and add it again."),
}


def plainly(error: ScorerError, about: str | None = None) -> str:
    """`about` is a file that the page has named already."""
    if not isinstance(error, InputError):
        return for_the_page(str(error))
    text = for_the_page(f"{error.cause}. {error.remedy}.")
    return text[:1].upper() + text[1:] if error.source == about else f"{printable(error.source)}: {text}"


def for_the_page(text: str) -> str:
    advice = [tr(remedy) for flag, remedy in _IN_PLACE_OF.items() if flag in text]
    return printable(" ".join([without_flags(text), *advice]).strip())
