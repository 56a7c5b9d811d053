"""Writes output files: whole or not at all, and over nothing but scorer's own earlier output."""

from __future__ import annotations

import os
import shutil
from collections.abc import Container, Iterable, Mapping
from contextlib import suppress

from scorer._io.decode import first_page_text
from scorer._io.signatures import own_kind_of
from scorer._io.sources import Source
from scorer._model.errors import InputError, UsageError
from scorer._model.page import NUMBERED
from scorer._model.words import printable

_NUMBERED_IN_PRINT = "print run"  # earlier releases gave no subject, and printed only English


def _same(one: str, other: str) -> bool:
    try:
        return os.path.samefile(one, other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def check(outputs: Iterable[tuple[str | None, str]], inputs: Iterable[str | None], ours: Container[str] = ()) -> None:
    """Refuses before any work is done. Each output comes with its kind, such as HTML.

    `ours` are those that the caller knows to be scorer's although they are not signed.
    """
    taken = dict.fromkeys(filter(None, inputs), "an input")
    for path, kind in ((path, kind) for path, kind in outputs if path is not None):
        shown = printable(path)
        for other, role in taken.items():
            if _same(path, other):
                raise UsageError(f"{shown} is also {role}, and would be overwritten. Choose another name.")
        if os.path.isdir(path) or not os.path.basename(path):
            raise UsageError(f"{path!r} is a folder. Give a file name.")
        if not os.path.isdir(os.path.dirname(os.path.realpath(path))):
            raise UsageError(f"{shown} cannot be written: its folder does not exist. Make the folder first.")
        if os.path.isfile(path) and path not in ours and (reason := _why_kept(Source(path), kind)):
            raise UsageError(f"{shown} is kept, because it {reason}. Choose another name, or move it away.")
        taken[path] = "another output"


def _why_kept(source: Source, kind: str) -> str | None:
    """Only an empty file or our own of that kind may go. After `--report *.jpg`, the output is the first photo."""
    head = source.head()
    if not head or own_kind_of(head) == kind:
        return None
    if kind != "PDF" or not (content := _our_pdf(source)):
        return f"is no {kind} file that scorer wrote"
    is_numbered = f"/Subject ({NUMBERED})".encode() in content or _NUMBERED_IN_PRINT in first_page_text(source)
    return "holds numbered sheets, which cannot be made again" if is_numbered else None


def _our_pdf(source: Source) -> bytes | None:
    """One that was filled in or signed keeps its author, but gets a second end, or loses ReportLab's comment."""
    if b"ReportLab Generated PDF" not in source.head():
        return None
    with source.open() as file:
        content = file.read()
    is_untouched = content.count(b"%%EOF") == 1 and b"% ReportLab generated PDF document -- digest" in content
    return content if is_untouched and b"/Author (scorer)" in content else None


def write(files: Mapping[str, bytes | Iterable[bytes]]) -> None:
    """Each is written beside its place, and moved there once all are written."""
    staged: dict[str, str] = {}
    try:
        for number, (path, data) in enumerate(files.items()):
            chunks = [data] if isinstance(data, bytes) else data
            if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device must not be replaced
                with open(path, "wb") as file:
                    file.writelines(chunks)
                continue
            staged[path] = os.path.join(os.path.dirname(os.path.realpath(path)), f".scorer-{os.getpid()}-{number}.part")
            with open(staged[path], "wb") as file:
                if os.path.exists(path):  # before the content, which may be private
                    shutil.copymode(path, staged[path])
                file.writelines(chunks)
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
