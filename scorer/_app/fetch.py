"""Fetches the parts with npm and pip, so that their mirrors, proxies and logins apply, and keeps them in a cache."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from scorer._app.parts import PYTHON, Package
from scorer._model.errors import InputError

_MOST_DETAIL = 200  # characters of the client's own message


def default_cache() -> Path:
    return user_cache_path("scorer") / "app"


def fetch(
    parts: Iterable[Package], cache: Path, announce: Callable[[Package], None] = lambda part: None
) -> dict[Package, Path]:
    """Each part's archive. Its checksum is tested on every use, and a damaged copy is fetched again."""
    archives = {part: cache / part.sha256 for part in parts}
    try:
        for part, archive in archives.items():
            if _checksum(archive) != part.sha256:
                announce(part)
                _download(part, archive)
    except OSError as error:
        cause = f"the app's parts cannot be kept here ({str(error.strerror).lower()})"
        raise InputError(str(cache), cause, "Make room, or name another folder with --cache") from None
    return archives


def _checksum(path: Path) -> str | None:
    with suppress(FileNotFoundError):
        return hashlib.sha256(path.read_bytes()).hexdigest()
    return None


def _download(part: Package, archive: Path) -> None:
    archive.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=archive.parent) as folder:
        done = subprocess.run(_command(part, folder), capture_output=True, text=True, errors="replace")
        fetched = next(Path(folder).iterdir(), None)
        if done.returncode or fetched is None:
            complaints = [line for line in done.stderr.splitlines() if "error" in line.lower()]
            detail = " ".join(complaints or done.stderr.split())[:_MOST_DETAIL]
            remedy = "Check the network and the registry that npm or pip is set to use, and run the command again"
            raise InputError(str(part), f"it could not be fetched ({detail})", remedy)
        if _checksum(fetched) != part.sha256:
            cause = "the registry sent a file that does not match the pinned checksum, so it is not used"
            raise InputError(str(part), cause, "Try again, or set npm or pip to use another registry")
        os.replace(fetched, archive)


def _command(part: Package, folder: str) -> list[str]:
    if part.platform is None:
        npm = _program("npm", part, "Install Node.js, which includes it")
        return [npm, "pack", "--ignore-scripts", "--pack-destination", folder, f"{part.name}@{part.version}"]
    pip = [sys.executable, "-m", "pip"] if find_spec("pip") else [_program("pip", part, "Run `python -m ensurepip`")]
    wheel = ["--only-binary", ":all:", "--python-version", PYTHON, "--platform", part.platform]
    return [*pip, "download", "--no-deps", "--no-input", *wheel, "--dest", folder, f"{part.name}=={part.version}"]


def _program(name: str, part: Package, remedy: str) -> str:
    if path := shutil.which(name):
        return path
    raise InputError(str(part), f"it is fetched with {name}, which is not installed", remedy)
