"""The server's routes: the static page, and the referee's calls. They serve the page alone, and are no API."""

import asyncio
import json
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote
from weakref import WeakValueDictionary

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from scorer._web.calls import Download, Switchboard, desk
from scorer._web.calls.switchboard import SLOW_CALLS
from scorer._web.guard import Guard, Link

STATIC = Path(__file__).with_name("static")
MOST_WAITING = 24  # uploads in progress; they wait on disk, not in memory
_AT_ONCE = 2  # slow calls, and also uploads in memory
_STALLED_SECONDS = 60
# Not Python's `mimetypes`: on Windows it asks the registry, where a script can be text/plain, which no browser runs.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
_FILES = {path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*") if path.suffix in _TYPES}


class _Calls:
    def __init__(self, board: Switchboard) -> None:
        self.board = board
        self.waiting = 0
        self.slow, self.in_memory = asyncio.Semaphore(_AT_ONCE), asyncio.Semaphore(_AT_ONCE)
        self.turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def answer(self, request: Request) -> Response:
        name, arguments = request.path_params["name"], _arguments(request)
        # Phones that change one match take turns here, and so leave the threads free for other matches.
        gate = self.slow if name in SLOW_CALLS else self.turns.setdefault(str(arguments.get("match")), asyncio.Lock())
        async with self._body(request) as data, gate:
            if data is None and await request.is_disconnected():  # the phone has gone, or the server is stopping
                return Response(status_code=408)
            answer = await run_in_threadpool(self.board.call, name, arguments, data)
        if isinstance(answer, Download):
            headers = {"X-File-Name": quote(answer.name), "Content-Type": answer.kind}
            return Response(answer.data, headers=headers)
        return JSONResponse(answer, 422 if "refused" in answer else 200)

    @asynccontextmanager
    async def _body(self, request: Request) -> AsyncIterator[bytes | None]:
        if request.headers.get("content-length", "0") == "0" and "transfer-encoding" not in request.headers:
            yield None
            return
        if self.waiting >= MOST_WAITING:
            await _receive(request, None)  # or else the browser sees a broken connection
            raise HTTPException(503, "The server is busy with other photos. Wait a moment.", {"Retry-After": "2"})
        self.waiting += 1
        try:
            with tempfile.TemporaryFile() as file:
                await _receive(request, file)
                async with self.in_memory:
                    file.seek(0)
                    yield file.read()
        finally:
            self.waiting -= 1


def _arguments(request: Request) -> dict[str, Any]:
    try:
        return dict(json.loads(request.query_params.get("with", "{}")))
    except (ValueError, TypeError, RecursionError):
        raise HTTPException(400, "The arguments are not a JSON object.") from None


async def _receive(request: Request, into: IO[bytes] | None) -> None:
    room, too_large = desk.MOST_BYTES, HTTPException(413, str(desk.too_large()))
    if int(request.headers.get("content-length", 0)) > room:
        raise too_large
    chunks = request.stream()
    try:
        while chunk := await asyncio.wait_for(anext(chunks), _STALLED_SECONDS):
            if (room := room - len(chunk)) < 0:
                raise too_large
            if into:
                into.write(chunk)
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The file did not arrive whole. Send it again.") from None


def _static(request: Request) -> Response:
    if not (path := _FILES.get(request.path_params["path"] or "index.html")):
        raise HTTPException(404, "There is no such page.")
    return FileResponse(path, media_type=_TYPES[path.suffix])


def create_app(board: Switchboard, links: Sequence[Link]) -> Starlette:
    routes = [
        Route("/call/{name}", _Calls(board).answer, methods=["POST"]),
        Route("/{path:path}", _static),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Guard, links=links)])
