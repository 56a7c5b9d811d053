"""Puts the app together: the page, the link to a worker in place of a server, the parts and their licences."""

import hashlib
import json
import re
from collections.abc import Mapping
from pathlib import Path

from scorer import _web
from scorer._app import parts
from scorer._app.first_screen import first_screen
from scorer._app.parts import Package
from scorer._app.runtime import Files, from_npm, from_zip, read, runtime, under
from scorer._games import registry
from scorer._model.words import LANGUAGES, speaking
from scorer._print.pdf import draw_kit

_HERE = Path(__file__).parent
_SERVICE_WORKER, _RELEASE, _KITS = "service-worker.js", "app/release.js", "kits/"
_PARTS_HEADING = "Scorer is made with these parts. Their unused files and their docstrings are left out.\n\n"
_NOT_A_LICENCE = re.compile(r"(?!.*(\.dist-info/licenses/|/(OFL|LICENSE)[^/]*$))")


def site(archives: Mapping[Package, Path], link: str | None = None) -> Files:
    """`link` is the address at which it will be published, for its ready kits."""
    files = read(Path(_web.__file__).parent / "static") | read(_HERE / "static")
    others = under("parts/", runtime(archives)) | under("licences/", _licences(archives))
    files |= first_screen(files, others, link) | others | under(_KITS, _ready_kits(link))
    return released(files) | {".nojekyll": b""}  # or GitHub Pages would process a branch's files


def _ready_kits(link: str | None) -> Files:
    """On A4 alone: the print fits on Letter too."""
    kits = Files()
    for language in LANGUAGES:
        with speaking(language):
            kits |= {f"{game.name}-{language}.pdf": draw_kit(game(), "a4", link=link) for game in registry.every()}
    return kits


def released(files: Files) -> Files:
    """With the service worker that keeps these files, and the name of this release."""
    others = (_SERVICE_WORKER, _RELEASE, ".nojekyll", _KITS)  # on the phone, the referee draws the kits
    kept = {name: content for name, content in files.items() if not name.startswith(others)}
    release = f'const RELEASE = "{hashlib.sha256(_listing(kept).encode()).hexdigest()}";\n'
    kept[_RELEASE] = f"export {release}".encode()
    worker = f"{release}const FILES = {_listing(kept)};\n".encode() + (_HERE / "static" / _SERVICE_WORKER).read_bytes()
    return files | kept | {_SERVICE_WORKER: worker}


def _listing(files: Files) -> str:
    return json.dumps({name: (hashlib.sha256(content).hexdigest(), len(content)) for name, content in files.items()})


def _licences(archives: Mapping[Package, Path]) -> Files:
    """Those that a part's archive lacks are in the folder `licences` here."""
    files = read(_HERE / "licences") | {"opencv.txt": from_npm(archives[parts.OPENCV], ["LICENSE"])["LICENSE"]}
    for part in (part for part in archives if part.platform):
        texts = from_zip(archives[part], _NOT_A_LICENCE)
        files[f"{part.name}.txt"] = b"\n\n".join(f"== {name}\n\n".encode() + text for name, text in texts.items())
    lines = [f"{part}: {part.licence}. Source: {part.source}\n" for part in archives]
    return files | {"README.txt": "".join([_PARTS_HEADING, *lines]).encode()}
