"""Builds the app, serves it from a sub-path on loopback, and drives it in headless Chromium."""

from __future__ import annotations

import gzip
import shutil
import threading
import time
from base64 import b64decode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from playwright.sync_api import BrowserContext, FilePayload, Page, sync_playwright

from scorer._app import fetch, parts, site
from scorer._app.runtime import Files

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
# Left alone, Chromium calls its maker's autofill and update hosts. With no name to be found, it has only loopback.
FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
PATIENCE_MS = 180_000
_HOSTS_LEVEL = 6  # gzip's usual setting on web servers
_PACKET_BYTES = 4096
_PATH = "/club/referee/"
_PLAIN_TYPES = ("text/html", "text/css", "text/javascript")  # all that the plainest host knows
_EXPORT = """async (what) => {
  const { call } = await import("./link.js");
  const file = await call("download", { match: location.hash.split("/")[2], what });
  if (file.refused) return null;
  const reader = new FileReader();
  reader.readAsDataURL(file);
  return new Promise((resolve) => (reader.onload = () => resolve(reader.result)));
}"""


def build(link: str | None = None) -> Files:
    return site.site(fetch.fetch(parts.PARTS, fetch.default_cache()), link)


def gzipped_bytes(files: Files) -> int:
    return sum(len(gzip.compress(content, _HOSTS_LEVEL)) for content in files.values())


class Line(NamedTuple):
    """A slow connection, which all requests share."""

    bytes_a_second: float
    round_trip: float = 0.15  # seconds


class Host(ThreadingHTTPServer):
    """A static host that compresses nothing. `files` can be changed, and those in `cut` break off half way."""

    request_queue_size = 64  # with Python's 5, some of a browser's connections wait for a second

    def __init__(self, files: Files) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files, self.cut, self.asked = dict(files), set[str](), list[str]()
        self.url = f"http://127.0.0.1:{self.server_port}{_PATH}"
        self.line: Line | None = None
        self._line_free_at, self._turn = 0.0, threading.Lock()

    def packets(self, content: bytes) -> Iterator[bytes]:
        """Each when the line has carried it."""
        for start in range(0, len(content), _PACKET_BYTES):
            if not (line := self.line):
                yield content[start:]
                return
            packet = content[start : start + _PACKET_BYTES]
            with self._turn:
                self._line_free_at = due = max(self._line_free_at, time.monotonic()) + len(packet) / line.bytes_a_second
            time.sleep(max(due - time.monotonic(), 0))
            yield packet


class _Handler(BaseHTTPRequestHandler):
    server: Host

    def do_GET(self) -> None:
        name = urlsplit(self.path).path.removeprefix(_PATH) or "index.html"
        self.server.asked.append(name)
        if line := self.server.line:
            time.sleep(line.round_trip)
        if (content := self.server.files.get(name)) is None:
            return self.send_error(404)
        kind = guess_type(name)[0] if not name.endswith(".mjs") else None
        self.send_response(200)
        self.send_header("Content-Type", kind if kind in _PLAIN_TYPES else "application/octet-stream")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        with suppress(ConnectionError):  # the browser has gone
            for packet in self.server.packets(content[: len(content) // 2] if name in self.server.cut else content):
                self.wfile.write(packet)

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def hosted(files: Files) -> Iterator[Host]:
    with Host(files) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


@contextmanager
def phone(
    profile: Path, flags: Sequence[str] = (), motion: Literal["reduce"] | None = None
) -> Iterator[BrowserContext]:
    """A browser at phone size, which keeps its storage in `profile`."""
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch_persistent_context(
            profile,
            executable_path=CHROMIUM,
            args=[*FLAGS, *flags],
            viewport={"width": 390, "height": 844},
            is_mobile=True,
            has_touch=True,
            locale="en",
            reduced_motion=motion,
        ) as context,
    ):
        context.set_default_timeout(PATIENCE_MS)
        yield context


def visit(page: Page, url: str) -> None:
    """Returns once the referee has started."""
    page.goto(url)
    outcome = page.wait_for_selector("html[data-ready], .notices .banner.bad")
    if outcome and outcome.get_attribute("data-ready") is None:
        raise RuntimeError(outcome.inner_text())


def new_match(page: Page) -> None:
    page.evaluate("location.hash = `#/m/${crypto.randomUUID()}`")
    page.wait_for_selector("[data-total=A]", state="detached")


def add(page: Page, files: Sequence[Path] | Sequence[FilePayload]) -> None:
    """Returns once every file has been read or refused."""
    page.locator("input[type=file]").first.set_input_files(files)
    page.wait_for_selector(".uploads .banner")
    page.wait_for_selector(".uploads .spinner", state="detached")


def exported(page: Page, what: str = "match") -> bytes | None:
    """The open match's file, report or picture, or None when it has no ruling."""
    content = page.evaluate(_EXPORT, what)
    return None if content is None else b64decode(content.partition("base64,")[2])
