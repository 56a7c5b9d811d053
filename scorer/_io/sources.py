"""Finds the inputs and tells what each is, by its content. The limits here are listed in docs/reference.md."""

from __future__ import annotations

import io
import os
import re
import stat
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import BinaryIO, NamedTuple

from scorer._io.signatures import HEAD_BYTES, kind_of, own_kind_of
from scorer._model.errors import InputError
from scorer._model.words import tr

MOST_BYTES = 700 * 2**20  # an uncompressed 200 MP TIFF has 600 MB
MOST_FILES = 200
MOST_FOLDER_DEPTH = 4
_LONGEST_NUMBER = 20  # digits, in a file name
_CLUTTER = {"thumbs.db", "desktop.ini", "__macosx"}
_VIDEOS, _EDITS = (".mov", ".mp4"), (".aae", ".xmp")  # what phones and photo programs keep beside a photo


class Source(NamedTuple):
    """A file on disk, or with `data`, an upload."""

    name: str
    data: bytes | None = None
    page: int | None = None  # from 1, when only that one is meant

    def open(self) -> BinaryIO:
        if self.data is not None:
            return io.BytesIO(self.data)
        try:
            status = os.stat(self.name)
            if stat.S_ISDIR(status.st_mode):
                raise InputError(self.name, "this is a folder with no files to read", "Name the files")
            if not stat.S_ISREG(status.st_mode):
                raise InputError(self.name, "this is not an ordinary file", "Save it to a file first")
            if status.st_size > MOST_BYTES:
                raise InputError(
                    self.name, f"the file is over the limit of {MOST_BYTES >> 20} MiB", "Save it smaller, or in parts"
                )
            return open(self.name, "rb")
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise InputError(self.name, cause.lower(), "Check the name, and that you may read it") from None

    def head(self) -> bytes:
        with self.open() as file:
            return file.read(HEAD_BYTES)

    def kind(self) -> str:
        if not (head := self.head()):
            raise InputError(self.name, tr("the file is empty"), tr("Copy or send it again"))
        if own_kind_of(head) == "kit":
            raise InputError(self.name, tr("this is a learned kit"), tr("Add it as a kit, and not as a photo"))
        if (kind := kind_of(head)) == "ZIP":
            raise InputError(self.name, tr("this is a ZIP archive"), tr("Unpack it, and give the files that it holds"))
        if kind == "VIDEO":
            raise InputError(self.name, tr("this is a video"), tr("Take a photo of the sheets"))
        if kind:
            return kind
        remedy = tr("Give a JPEG, PNG, HEIC, WebP, AVIF, TIFF or PDF file, or a match file")
        raise InputError(self.name, tr("the file is not an image, and does not start like a match file"), remedy)

    def is_match_file(self) -> bool:
        try:
            return self.kind() == "JSON"
        except InputError:
            return False


def page_name(file: str, page: int | None) -> str:
    return file if page is None else tr("{file}, page {n}", file=file, n=page)


def _stop(problem: InputError) -> None:
    raise problem


def gather(paths: Iterable[str], most: int = MOST_FILES, skip: Callable[[InputError], None] = _stop) -> list[Source]:
    """The files named, and those in the folders named, each once. `skip` gets the folders that cannot be listed."""
    found: dict[str, Source] = {}
    for path in paths:
        names = _listing(path, 1, skip) if os.path.isdir(path) else iter(())
        for name in chain([next(names, path)], names):  # an empty folder is reported when it is opened
            found.setdefault(os.path.abspath(name), Source(name))
            if len(found) > most:
                raise InputError(
                    path, f"there are more than {most} files", "Name fewer, such as the photos of one match"
                )
    passed_over = companions(found)
    return [source for path, source in found.items() if path not in passed_over]


def companions(paths: Collection[str]) -> set[str]:
    """The files that only come along with a photo: a Live Photo's film, and records of edits."""
    parts = {path: os.path.splitext(path.lower()) for path in paths}
    photos = {stem for stem, suffix in parts.values() if suffix not in (*_VIDEOS, *_EDITS)}
    return {
        path
        for path, (stem, suffix) in parts.items()
        if (suffix in _VIDEOS and stem in photos) or (suffix in _EDITS and photos)
    }


def _listing(folder: str, depth: int, skip: Callable[[InputError], None]) -> Iterator[str]:
    if depth > MOST_FOLDER_DEPTH:
        skip(
            InputError(folder, f"folders are nested more than {MOST_FOLDER_DEPTH} deep", "Name the photos' own folder")
        )
        return
    try:
        entries = [e for e in os.scandir(folder) if e.name[0] != "." and e.name.lower() not in _CLUTTER]
    except OSError as error:
        skip(InputError(folder, str(error.strerror).lower(), "Check that you may read it"))
        return
    for entry in sorted(entries, key=lambda entry: natural_order(entry.name)):
        if entry.is_dir(follow_symlinks=False):
            yield from _listing(entry.path, depth + 1, skip)
        elif not _is_output(entry.path):
            yield entry.path


def _is_output(path: str) -> bool:
    """A report or a picture from the last run may lie among the photos."""
    with suppress(InputError):  # it is reported when it is read
        return own_kind_of(Source(path).head()) is not None
    return False


def natural_order(name: str) -> str:
    """Puts IMG_9 before IMG_10."""
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(_LONGEST_NUMBER), name.lower())
