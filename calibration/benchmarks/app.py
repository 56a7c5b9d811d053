"""Measures the app in headless Chromium: its size, its first screen, its start, a 12 MP photo, and memory.

No debugger is attached, because one keeps a copy of all that a page loads. player.js drives the page. It needs Linux.
"""

from __future__ import annotations

import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.parse import urlencode

import scorer
from calibration import phone
from calibration.benchmarks.cold import SCORE, ms, run_once
from calibration.measure.tables import table
from calibration.simulate import matches
from scorer._app import site
from scorer._app.runtime import Files
from scorer._games.registry import GAMES
from scorer._model.words import LANGUAGES

_MEGABYTE = 10**6
_POLL_SECONDS = 0.2
_PATIENCE_SECONDS = 900
_MOBILE, _POOR = phone.Line(1.6e6 / 8), phone.Line(75_000)
_FLAGS = (*phone.FLAGS, "--headless", "--no-first-run", "--disable-extensions", "--window-size=390,844")
_PLAYER = b'<script type="module" src="player.js"></script></head>'
# The browser's own start is over before the app's begins.
_LOBBY = b"<script>setTimeout(() => location.replace(`./${location.search}#/m/${Date.now()}`), 3000)</script>"


class Visit(NamedTuple):
    seconds: list[float]  # until it is ready or, if that is all that was asked, shown; and then for each photo
    megabytes: float


def _seconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def _peaks(group: int) -> Iterator[float]:
    """The most resident memory that each renderer of a process group has had, with Chromium's own code."""
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if os.getpgid(int(folder.name)) == group and b"--type=renderer" in (folder / "cmdline").read_bytes():
                for kib in re.findall(r"VmHWM:\s*([0-9]+)", (folder / "status").read_text()):
                    yield int(kib) * 1024 / _MEGABYTE


def _visit(
    profile: Path, host: phone.Host, photos: Sequence[Path] = (), language: str = "en", until: str = "ready"
) -> Visit:
    """In a browser that was started anew. The memory is that of the tab's process, which holds the workers too."""
    host.files |= {photo.name: photo.read_bytes() for photo in photos}
    host.asked.clear()
    url = f"{host.url}lobby.html?{urlencode({'until': until, 'photo': [photo.name for photo in photos]}, doseq=True)}"
    as_root = ["--no-sandbox"] * (os.geteuid() == 0)
    command = [str(phone.CHROMIUM), *_FLAGS, *as_root, f"--accept-lang={language}", f"--user-data-dir={profile}", url]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True) as browser:
        try:
            milliseconds = _report(host)
            return Visit([float(one) / 1000 for one in milliseconds.split(",")], max(_peaks(browser.pid)))
        finally:
            browser.terminate()


def _report(host: phone.Host) -> str:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        for name in host.asked:
            if name.startswith("done/"):
                return name.removeprefix("done/")
        time.sleep(_POLL_SECONDS)
    raise TimeoutError("the app gave no ruling")


def _photos(game: str, folder: Path, seeds: range) -> list[Path]:
    photos = [folder / f"{game}-{seed}.jpg" for seed in seeds]
    for seed, photo in zip(seeds, photos):
        photo.write_bytes(matches.simulate(game, "ordinary", seed, "drawn", together=True).photos[0])
    return photos


def _row(game: str, folder: Path, host: phone.Host, repeats: int) -> list[str]:
    """Each visit has its own photos, because the book knows a photo that it has read."""
    pairs = [_photos(game, folder, range(2 * repeat, 2 * repeat + 2)) for repeat in range(repeats)]
    visits, commands, calls = [], [], []
    for first, second in pairs:
        visits.append(_visit(folder / "profile", host, [first, second]))
        commands.append(run_once([*SCORE, first]).seconds)
        scorer.score(first)
        calls.append(_seconds(scorer.score, second))
    ready, cold, warm = map(median, zip(*(visit.seconds for visit in visits)))
    against = (cold, median(commands)), (warm, median(calls))
    times = [f"{ms(app)}, {app / own:.1f} × {ms(own)}" for app, own in against]
    return [game, ms(ready), *times, f"{max(visit.megabytes for visit in visits):.0f} MB"]


def _first_screen(files: Files, repeats: int) -> str:
    """Each visit has a browser that has never seen the app."""
    with tempfile.TemporaryDirectory() as folder, phone.hosted(files) as host:

        def seconds(**wishes: str) -> float:
            return _visit(Path(tempfile.mkdtemp(dir=folder)), host, (), **wishes).seconds[0]

        host.line = _MOBILE
        shown = {code: median(seconds(language=code, until="shown") for _ in range(repeats)) for code in LANGUAGES}
        host.line = _POOR
        return (
            f"At 1.6 Mbit/s, with round trips of {ms(_MOBILE.round_trip)} and a host that compresses nothing, the first"
            f" screen shows in {', '.join(f'{ms(took)} ({code})' for code, took in shown.items())}."
            f" At 75 kB/s a first visit is ready in {seconds():.0f} s."
        )


def measure(repeats: int) -> str:
    files = phone.build()
    player = {"player.js": Path(__file__).with_name("player.js").read_bytes()}
    played = site.released(files | player | {"index.html": files["index.html"].replace(b"</head>", _PLAYER)})
    pages = {"lobby.html": _LOBBY}
    with tempfile.TemporaryDirectory() as name, phone.hosted(played | pages) as host:
        folder = Path(name)
        first = _visit(folder / "profile", host, _photos(GAMES[0].name, folder, range(2 * repeats, 2 * repeats + 1)))
        host.files = pages  # from here on, the app must come from the browser's own copy
        rows = [_row(game.name, folder, host, repeats) for game in GAMES]
    header = ["app", "ready again", "first photo, against the command", "next photo, against the API", "peak memory"]
    return (
        f"The app is {phone.gzipped_bytes(files) / _MEGABYTE:.1f} MB gzipped. A first visit on loopback is ready in"
        f" {ms(first.seconds[0])}, reads a photo in {ms(first.seconds[1])} and peaks at {first.megabytes:.0f} MB."
        f" {_first_screen(played | pages, repeats)}\n\n{table(header, rows)}"
    )
