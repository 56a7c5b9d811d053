"""Opens the book and the port, says where the page is, and serves it."""

import gc
import os
import secrets
import socket
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import platformdirs
import uvicorn

from scorer._io import decode
from scorer._model.errors import InputError, UsageError
from scorer._model.words import printable
from scorer._pipeline import Tools
from scorer._recognise import networks
from scorer._referee.opening import open_book
from scorer._web.address import lan_addresses, qr_lines
from scorer._web.app import create_app
from scorer._web.calls import Switchboard
from scorer._web.guard import Link

_SECRET_BYTES = 16
_SHEETS_AT_ONCE = 2
_SCANS_KEPT = 24  # a photo from each table of a large club


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn would wait for every upload, also a stalled one. What has arrived whole is in the book."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


def _new_secret() -> str:
    """In hex, so that a double click in a terminal selects all of it."""
    return secrets.token_hex(_SECRET_BYTES)


def default_book() -> str:
    folder = platformdirs.user_data_path("scorer", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(str(folder), str(error.strerror).lower(), "Name another book with --book") from None
    return str(folder / "book.sqlite")


def serve(port: int, lan: bool, book: str | None, new_link: bool, say: Callable[[str], None]) -> None:
    with _listen(port, lan) as listener, ThreadPoolExecutor(_SHEETS_AT_ONCE) as executor:
        book = default_book() if book is None else book
        opened, tools = open_book(book), Tools(decode.photos, executor=executor, count_pages=decode.count_pages)
        board, links = Switchboard(opened, tools, _SCANS_KEPT), [Link(opened.link_secret(_new_secret(), new_link))]
        if lan:
            links.append(Link(_new_secret(), is_lan=True))
        networks.warm_up()
        say(announcement(listener.getsockname()[1], links, book))
        app = create_app(board, links)
        config = uvicorn.Config(app, log_level="warning", server_header=False, proxy_headers=False, ws="none")
        gc.freeze()  # or else a tap now and then waits while all that was imported is searched for garbage
        _Server(config).run([listener])


def _listen(port: int, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        raise UsageError(
            f"Port {port} cannot be used: {os.strerror(error.errno or 0).lower()}. Choose another with --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or else small answers wait 40 ms
    return listener


def announcement(port: int, links: Sequence[Link], book: str) -> str:
    lines: list[str] = []
    for link in sorted(links, key=lambda link: not link.is_lan):
        tail = f":{port}/?key={link.secret}"
        if not link.is_lan:
            lines.append(f"On this machine, open http://127.0.0.1{tail}")
        elif urls := [f"http://{address}{tail}" for address in lan_addresses()]:
            lines += qr_lines(urls[0], "utf" in str(sys.stdout and sys.stdout.encoding).lower())
            lines.append(f"Scan the code with a phone on this network, or open {' or '.join(urls)}")
        else:
            lines.append("This machine is on no network, so a phone cannot reach it.")
    return "\n".join([*lines, f"Matches are kept in {printable(book)}. Stop with Ctrl+C."])
