"""The files of an evening, each named by its path within the folder that holds them all."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from scorer._io.sources import Source, gather
from scorer._model.errors import InputError
from scorer._model.words import printable
from scorer._referee.entry import File
from scorer._referee.loose import LooseFile, Reason

MOST_FILES = 10_000  # a thousand matches with their retakes


class Folder(NamedTuple):
    files: list[tuple[Source, str]]  # each with its name
    unlisted: list[LooseFile]  # sub-folders that cannot be listed


def list_evening(inputs: Sequence[str], own: Iterable[str]) -> Folder:
    """`own` are the command's other files, such as the report, which may lie among the photos."""
    skipped: list[InputError] = []
    sources = gather(inputs, MOST_FILES, skipped.append)
    hidden = {os.path.realpath(path) for path in own} - {os.path.realpath(path) for path in inputs}
    root = _common_folder([Path(os.path.abspath(path)) for path in inputs])

    def name_of(path: str) -> str:
        whole = Path(os.path.abspath(path))
        return printable((whole.relative_to(root) if root and root in whole.parents else Path(path)).as_posix())

    return Folder(
        [(source, name_of(source.name)) for source in sources if os.path.realpath(source.name) not in hidden],
        [
            LooseFile(file=File(id="", name=name_of(error.source)), problems=[Reason.of(error, error.source)])
            for error in skipped
        ],
    )


def _common_folder(paths: Sequence[Path]) -> Path | None:
    """A mistyped name must not move it, which would turn the evening's folder into one table's."""
    folders = [path if os.path.isdir(path) else path.parent for path in paths if os.path.exists(path)]
    try:
        return Path(os.path.commonpath(folders))
    except ValueError:  # there are none, or they are on different drives
        return None
