"""The address of an app, as a kit prints it."""

from urllib.parse import urlsplit

from scorer._io.typed import excerpt
from scorer._model.errors import UsageError
from scorer._model.words import tr

LONGEST = 120  # bytes; the squares of a sheet's QR code are then 0.36 mm, and smaller ones blur in print


def checked(link: str) -> str:
    """Raises UsageError unless a phone can scan it from a sheet and open it."""
    link = link.strip()
    if not _is_web_address(link):
        raise UsageError(
            tr("{link} is no web address. Give a whole one, such as https://example.org/scorer/.", link=excerpt(link))
        )
    if len(link.encode()) > LONGEST:
        raise UsageError(
            tr("The link is too long for a QR code on a sheet. Give one of up to {most} characters.", most=LONGEST)
        )
    return link


def _is_web_address(link: str) -> bool:
    try:
        parts = urlsplit(link)
        has_host = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and has_host and link.isprintable() and " " not in link
