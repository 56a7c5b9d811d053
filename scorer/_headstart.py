"""Puts the second core to work before the command line is even parsed.

Imports are half of a run. The first photo is decoded while OpenCV loads. Then a forked helper reads
the photos while this process loads the rest. It is only a guess at what the command will want: when
the guess is wrong or the helper dies, the command does the work itself.
"""

from __future__ import annotations

import os
import pickle
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import TYPE_CHECKING, BinaryIO

from scorer._errors import InputError
from scorer._games.setup import Setup
from scorer._inputs import Source, gather

if TYPE_CHECKING:
    from PIL.Image import Image

    from scorer._vision.look import Looked

_CHANGE_THE_LOOK = ("--edition", "--boards", "--help", "-h")
_TAKE_NO_VALUE = ("--json", "--")


class HeadStart:
    """The helper reads every other file, and this process those between."""

    def __init__(self, sources: list[Source], helper: int, pipe: BinaryIO) -> None:
        self._sources, self._helper, self._pipe = sources, helper, pipe

    def results(self, sources: Sequence[Source]) -> Iterator[Looked] | None:
        return self._results() if list(sources) == self._sources else None

    def _results(self) -> Iterator[Looked]:
        from scorer._vision.look import look

        for index in range(0, len(self._sources), 2):
            own = [look(source, Setup(), True) for source in self._sources[index + 1 : index + 2]]
            try:
                yield pickle.load(self._pipe)
            except (EOFError, pickle.UnpicklingError):
                yield look(self._sources[index], Setup(), True)
            yield from own

    def stop(self) -> None:
        with suppress(OSError):
            os.kill(self._helper, signal.SIGKILL)
            os.waitpid(self._helper, 0)


def begin(arguments: Sequence[str]) -> HeadStart | None:
    """Linux only: elsewhere, forking after native libraries have loaded is not safe."""
    if (
        sys.platform != "linux"
        or list(arguments[:1]) != ["score"]
        or any(a.startswith(_CHANGE_THE_LOOK) for a in arguments)
    ):
        return None
    paths = [
        word
        for before, word in pairwise(arguments)
        if not word.startswith("-") and (not before.startswith("-") or "=" in before or before in _TAKE_NO_VALUE)
    ]
    try:
        sources = gather(paths)
        if not sources or (kind := sources[0].kind()) == "JSON":
            return None
        pages = _decode_while_importing(sources[0], kind)
        reading, writing = os.pipe()
        helper = os.fork()
    except (InputError, OSError):
        return None
    if not helper:
        os.close(reading)
        _help(sources[::2], pages, writing)
    os.close(writing)
    return HeadStart(sources, helper, open(reading, "rb"))


def _decode_while_importing(source: Source, kind: str) -> list[tuple[str, Image]]:
    from scorer._vision import decode

    pages: list[tuple[str, Image]] = []

    def load() -> None:
        with suppress(InputError):  # it is met again, and reported
            if kind in ("JPEG", "PNG"):  # other decoders start threads, which a fork would lose
                pages.extend(decode.pictures(source))

    usual = sys.getswitchinterval()
    sys.setswitchinterval(0.0003)  # or else the thread waits 5 ms for each of its few Python steps
    thread = threading.Thread(target=load, daemon=True)
    thread.start()
    import scorer._vision.look  # noqa: F401

    thread.join()
    sys.setswitchinterval(usual)
    return pages


def _help(sources: list[Source], pages: list[tuple[str, Image]], pipe: int) -> None:
    from scorer._vision.look import look

    try:
        with open(pipe, "wb") as out:
            for source in sources:
                pickle.dump(look(source, Setup(), True, pages), out, pickle.HIGHEST_PROTOCOL)
                out.flush()
                pages.clear()  # they were the first file's
    finally:  # on an error, the command meets it again and reports it
        os._exit(0)
