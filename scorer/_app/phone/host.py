"""What static/app/worker.js calls: the page's referee with the browser's tools, and the viewfinder."""

import json
import os
import sqlite3
from contextlib import closing, suppress
from functools import cached_property, lru_cache
from typing import Any

from pyodide.ffi import to_js  # type: ignore[import-not-found]

from scorer import _pipeline
from scorer._app.phone import decoder, viewfinder
from scorer._app.phone.errands import Unfinished
from scorer._app.phone.networks import run_network
from scorer._io.kitfile import load_kit
from scorer._model.errors import ScorerError
from scorer._model.said import Said
from scorer._model.words import speaking
from scorer._referee.book import Book
from scorer._referee.opening import open_book
from scorer._web.calls import Download, Switchboard

_TOOLS = _pipeline.Tools(decoder.photos, run_network)
_SCANS_KEPT = 1  # or all those of the open match: Python's memory never shrinks in a browser
_PAGE_BYTES = 2**16  # SQLite's largest, because each read or write of a private file is slow, whatever its size
_kept_kit = lru_cache(maxsize=8)(load_kit)  # or each look would load them again


class Host:
    def __init__(self, book: str) -> None:
        self._path, self._match = book, None

    @cached_property
    def _book(self) -> Book:
        is_new = not (os.path.exists(self._path) and os.path.getsize(self._path))
        book = open_book(self._path)
        if is_new:
            with suppress(sqlite3.Error), closing(sqlite3.connect(self._path)) as db:  # it is only for speed
                db.executescript(f"PRAGMA page_size = {_PAGE_BYTES}; VACUUM")
        return book

    @cached_property
    def _board(self) -> Switchboard:
        return Switchboard(self._book, _TOOLS, _SCANS_KEPT)

    def call(self, name: str, arguments: str, data: Any) -> Any:
        """JSON, or a file's name, type and content, or None when an errand must be done first."""
        given = json.loads(arguments)
        try:
            if (match := given.get("match", self._match)) != self._match:  # its photos need the last one's room
                self._match = match
                self._board.forget()
            answer = self._board.call(name, given, None if data is None else data.to_bytes())
        except Unfinished:
            return None
        except ScorerError as error:  # the book cannot be opened
            answer = {"refused": str(error)}
        return to_js(list(answer)) if isinstance(answer, Download) else json.dumps(answer)

    def look(self, frame: Any, language: str, zoom: float, thorough: bool) -> str:
        """Each sheet's outline and trouble, as JSON. Only a `thorough` look finds sheets that have no fiducials."""
        photo = decoder.photo_of("", frame)
        sheets = viewfinder.by_fiducials(photo.grey)
        if thorough and not sheets:
            with suppress(ScorerError):
                tools = _TOOLS._replace(kits=[_kept_kit(kit) for kit in self._book.kits().values()])
                sheets = viewfinder.as_sheets(_pipeline.locate(photo, Said(), tools))
        with speaking(language):
            seen = [{"outline": s.outline.tolist(), "trouble": viewfinder.trouble(photo.grey, s, zoom)} for s in sheets]
        return json.dumps(seen)
