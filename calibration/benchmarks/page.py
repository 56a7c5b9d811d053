"""Times a real `scorer serve` on loopback, with 20 phones connected, and checks that nothing is lost."""

import json
import secrets
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import httpx

from calibration.measure.tables import table
from calibration.simulate import matches
from scorer._games.registry import GAMES

PHONES = 20
_POLL_SECONDS = 1.5  # as in the page's session.js


class Server(NamedTuple):
    link: str
    process: "subprocess.Popen[str]"

    @property
    def url(self) -> str:
        """Of the page, for a browser that has followed the link."""
        return self.link.partition("?")[0]


@contextmanager
def server(book: Path, *options: str) -> Iterator[Server]:
    """It ends by a kill, so whatever is in the book afterwards was safe at once."""
    command = [sys.executable, "-m", "scorer", "serve", "--port", "0", "--book", str(book), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield Server(process.stdout.readline().split()[-1], process)
        finally:
            process.kill()


class Phone:
    """Makes the calls that the page makes."""

    def __init__(self, server: Server, match: str | None = None) -> None:
        self.client = httpx.Client(base_url=server.url, timeout=300, trust_env=False)
        self.client.get(server.link)
        self.match = match or secrets.token_hex(12)
        self.revision = 0

    def call(self, call: str, /, data: bytes | None = None, **arguments: Any) -> dict[str, Any]:
        query = {"with": json.dumps({"match": self.match} | arguments)}
        state = self.client.post(f"call/{call}", params=query, content=data).raise_for_status().json()
        self.revision = state["revision"]
        return dict(state)

    def photograph(self, photo: bytes) -> dict[str, Any]:
        """Bytes after a JPEG's end make it another file, so that the book cannot know its reading."""
        self.call("upload", photo + secrets.token_bytes(8), name="image.jpg")
        return self.call("read")

    def close(self) -> None:
        self.client.close()


@contextmanager
def _polling(phones: Sequence[Phone]) -> Iterator[None]:
    stop = threading.Event()

    def poll(phone: Phone) -> None:
        while not stop.wait(_POLL_SECONDS):
            phone.call("match", known=phone.revision)

    with ThreadPoolExecutor(len(phones)) as threads:
        polls = threads.map(poll, phones)
        try:
            yield
        finally:
            stop.set()
        list(polls)


def _seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def _one_at_a_time(phones: Sequence[Phone], photos: Sequence[bytes]) -> tuple[list[float], list[float]]:
    """Seconds from each upload to its ruling, and from each correction to its ruling. The phones take turns."""
    uploads = [_seconds(partial(phone.photograph, photo)) for phone, photo in zip(phones, photos)]
    fields = [next(iter(phone.call("match")["ruling"]["fields"])) for phone in phones]
    return uploads, [_seconds(partial(phone.call, "fix", fixes={field: ""})) for phone, field in zip(phones, fields)]


def all_at_once(book: Path, photos: Sequence[bytes]) -> tuple[list[dict[str, Any]], int]:
    """Each phone uploads to its own match, and then all correct the first one's, each another field.

    Gives each phone's ruling, and how many of the photos and corrections the book lacks after a kill.
    """
    with server(book) as running, ExitStack() as stack, ThreadPoolExecutor(len(photos)) as threads:
        phones = [stack.enter_context(closing(Phone(running))) for _ in photos]
        states = list(threads.map(Phone.photograph, phones, photos))
        fields = list(states[0]["ruling"]["fields"])[: len(phones)]
        list(threads.map(lambda one, field: one.call("fix", match=phones[0].match, fixes={field: ""}), phones, fields))
    with server(book) as running, closing(Phone(running)) as later:
        kept = [later.call("match", match=phone.match) for phone in phones]
    lost = sum(len(state["files"]) != 1 for state in kept) + len(fields) - len(kept[0]["ruling"]["corrections"])
    return [state["ruling"] for state in states], lost


def measure(repeats: int) -> str:
    games = [GAMES[index % len(GAMES)].name for index in range(PHONES)]
    photos = [matches.simulate(game, "ordinary", i, "drawn", together=True).photos[0] for i, game in enumerate(games)]
    times: dict[str, list[tuple[float, float]]] = {game: [] for game in games}
    with tempfile.TemporaryDirectory() as folder:
        for repeat in range(repeats):
            with server(Path(folder, f"book-{repeat}")) as running, ExitStack() as stack:
                phones = [stack.enter_context(closing(Phone(running))) for _ in photos]
                with _polling(phones):
                    for game, *pair in zip(games, *_one_at_a_time(phones, photos)):
                        times[game].append((pair[0], pair[1]))
        _, lost = all_at_once(Path(folder, "crowd"), photos)
    rows = []
    for game, pairs in times.items():
        uploads, taps = zip(*pairs)
        seconds = [f"{measure(uploads):.2f} s" for measure in (median, max)]
        rows.append([game, len(pairs), *seconds, *(f"{1000 * measure(taps):.0f} ms" for measure in (median, max))])
    header = ["game", "simulated 12 MP photos", "photo, median", "slowest", "tap, median", "slowest"]
    return (
        f"{table(header, rows)}\n\nThe times are the server's answers on loopback, with {PHONES} phones connected. "
        f"Of {PHONES} uploads at once and {PHONES} corrections at once to one match, a kill of the server lost {lost}."
    )
