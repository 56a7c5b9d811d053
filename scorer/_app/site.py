"""Puts the app together: the page, the link to a worker in place of a server, the parts and their licences."""

import hashlib
import json
import re
from collections.abc import Mapping
from pathlib import Path

from scorer import _web
from scorer._app import parts
from scorer._app.parts import Package
from scorer._app.runtime import Files, from_npm, from_zip, read, runtime, under
from scorer._web.calls import LANGUAGES, words

_HERE = Path(__file__).parent
_SERVICE_WORKER, _RELEASE = "service-worker.js", "app/release.js"
_CAMERA_STYLE = b'<link rel="stylesheet" href="app/camera.css">\n'
_NOT_A_LICENCE = re.compile(r"(?!.*(\.dist-info/licenses/|/(OFL|LICENSE)[^/]*$))")


def site(archives: Mapping[Package, Path]) -> Files:
    files = read(Path(_web.__file__).parent / "static") | read(_HERE / "static")
    files["index.html"] = files["index.html"].replace(b"</head>", _CAMERA_STYLE + b"</head>")
    files |= {f"app/words/{language}.json": json.dumps(words(language)).encode() for language in LANGUAGES}
    files |= under("parts/", runtime(archives)) | under("licences/", _licences(archives))
    return released(files) | {".nojekyll": b""}  # or GitHub Pages would process a branch's files


def released(files: Files) -> Files:
    """With the service worker that keeps these files, and the name of this release."""
    kept = {name: content for name, content in files.items() if name not in (_SERVICE_WORKER, _RELEASE, ".nojekyll")}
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
    return files | {"README.txt": "".join(["Scorer is made with these parts.\n\n", *lines]).encode()}
