"""Who may use the server: whoever holds a link, and never another site."""

from __future__ import annotations

import hashlib
import ipaddress
import re
import secrets
from collections.abc import Sequence
from typing import NamedTuple

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_YEAR_SECONDS = 365 * 24 * 3600
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Link(NamedTuple):
    """One way in. Its secret is in the address, and is then swapped for a cookie."""

    secret: str
    is_lan: bool = False  # otherwise it works only from this machine

    @property
    def cookie(self) -> str:
        """Cookies ignore the port, so two servers on one machine need two names."""
        return "scorer-" + hashlib.sha256(self.secret.encode()).hexdigest()[:8]

    def fits(self, text: str) -> bool:
        return secrets.compare_digest(text.encode(errors="replace"), self.secret.encode())


class Guard:
    def __init__(self, app: ASGIApp, links: Sequence[Link]) -> None:
        self.app, self.links = app, links

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        answer = self._stop(Request(scope)) if scope["type"] == "http" else None
        await (answer or self.app)(scope, receive, send_with_headers)

    def _stop(self, request: Request) -> Response | None:
        host = request.headers.get("host", "")
        if not self._is_ours(host):
            return PlainTextResponse("Open the page by the address that `scorer serve` printed.", 403)
        foreign = request.headers.get("origin", f"http://{host}") != f"http://{host}"
        if foreign or (
            request.method != "GET" and request.headers.get("sec-fetch-site", "same-origin") != "same-origin"
        ):
            return PlainTextResponse("Other sites cannot use this page.", 403)
        is_local = bool(request.client and _is_loopback(request.client.host))
        links = [link for link in self.links if link.is_lan or is_local]
        for link in links:
            if request.method == "GET" and link.fits(request.query_params.get("key", "")):
                response = RedirectResponse("/", 303)  # takes the secret out of the address bar
                lasts = None if link.is_lan else _YEAR_SECONDS
                response.set_cookie(link.cookie, link.secret, lasts, httponly=True, samesite="lax")
                return response
        if any(link.fits(request.cookies.get(link.cookie, "")) for link in links):
            return None
        return PlainTextResponse("Open the link that `scorer serve` printed, or scan its QR code.", 403)

    def _is_ours(self, host: str) -> bool:
        """Names are refused, because any site can point its own name at this machine."""
        name = re.sub(r":[0-9]+\Z", "", host).strip("[]")
        is_address = _address(name) is not None
        return name == "localhost" or _is_loopback(name) or (is_address and any(link.is_lan for link in self.links))


def _address(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(text)
    except ValueError:
        return None


def _is_loopback(text: str) -> bool:
    address = _address(text)
    return address is not None and address.is_loopback
