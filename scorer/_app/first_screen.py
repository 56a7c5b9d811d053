"""What lets the app show its first screen at once: a page that needs few round trips, and answers written ahead."""

import gzip
import json
import posixpath
import re

from scorer._app.runtime import Files
from scorer._model.words import LANGUAGES, speaking
from scorer._web.calls import words
from scorer._web.calls.games import with_rules

_STYLE_LINK = re.compile(r'<link rel="stylesheet" href="([^"]+)">\n')
_IMPORT = re.compile(r'^(?:import|export|\}) .*?from "([^"]+)";', re.MULTILINE)
_MEGABYTE = 10**6


def first_screen(files: Files, others: Files, link: str | None) -> Files:
    """`files` are the page's, and the phone downloads the `others` too. `link` is the address on the ready kits."""
    scripts = b"".join(content for name, content in files.items() if name.endswith(".js"))
    size = sum(len(gzip.compress(content, compresslevel=1)) for content in (files | others).values())
    ahead = {"index.html": _page(files)}
    for language in LANGUAGES:
        with speaking(language):
            games = {"games": with_rules(), "megabytes": round(size / _MEGABYTE), "ready": {"address": link}}
        ahead[f"app/games/{language}.json"] = _json(games)
        ahead[f"app/words/{language}.json"] = _json(_words_in(scripts, language))
    return ahead


def _page(files: Files) -> bytes:
    """With its styles in it, and with every script named, or the browser would find them one import at a time."""
    page = files["index.html"].decode()
    styles = "".join(files[name].decode() for name in [*_STYLE_LINK.findall(page), "app/camera.css"])
    preloads = "".join(f'<link rel="modulepreload" href="{name}">\n' for name in _imported(files, "main.js"))
    return _STYLE_LINK.sub("", page).replace("</head>", f"{preloads}<style>\n{styles}</style>\n</head>").encode()


def _imported(files: Files, entry: str) -> list[str]:
    """The module, and all that it needs."""
    names = [entry]
    for name in names:
        paths = (posixpath.join(posixpath.dirname(name), path) for path in _IMPORT.findall(files[name].decode()))
        names += sorted(set(map(posixpath.normpath, paths)) - set(names))
    return names


def _words_in(scripts: bytes, language: str) -> dict[str, object]:
    """Most of the catalogue is the referee's, who has its own copy."""
    catalogue = words(language)
    used = {message: text for message, text in catalogue["messages"].items() if _json(message) in scripts}
    return catalogue | {"messages": used}


def _json(content: object) -> bytes:
    return json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode()
