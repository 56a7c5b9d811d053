"""Writes output files: whole or not at all, and never over an input."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress

from scorer._errors import InputError, UsageError


def _same(one: str, other: str) -> bool:
    try:
        return os.path.samefile(one, other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def check(outputs: Iterable[str | None], inputs: Iterable[str | None]) -> None:
    """Refuses before any work is done."""
    taken = dict.fromkeys(filter(None, inputs), "an input")
    for path in (path for path in outputs if path is not None):
        for other, role in taken.items():
            if _same(path, other):
                raise UsageError(f"{path} is also {role}, and would be overwritten. Choose another name.")
        if os.path.isdir(path) or not os.path.basename(path):
            raise UsageError(f"{path!r} is a folder. Give a file name.")
        if not os.path.isdir(os.path.dirname(os.path.realpath(path))):
            raise UsageError(f"{path} cannot be written: its folder does not exist. Make the folder first.")
        taken[path] = "another output"


def write(files: Mapping[str, bytes]) -> None:
    """Each is written beside its place, and moved there once all are written."""
    staged: dict[str, str] = {}
    try:
        for number, (path, data) in enumerate(files.items()):
            if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device must not be replaced
                with open(path, "wb") as file:
                    file.write(data)
                continue
            staged[path] = os.path.join(os.path.dirname(os.path.realpath(path)), f".scorer-{os.getpid()}-{number}.part")
            with open(staged[path], "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        for path, part in staged.items():
            os.replace(part, os.path.realpath(path))
    except OSError as error:
        raise InputError(
            path, f"it cannot be written ({str(error.strerror).lower()})", "Choose another place"
        ) from None
    finally:
        for part in staged.values():
            with suppress(OSError):
                os.remove(part)
