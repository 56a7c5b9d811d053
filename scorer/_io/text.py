"""Reads a text file, however an editor, a shell or a spreadsheet saved it."""

from scorer._io.sources import Source
from scorer._model.errors import InputError
from scorer._model.words import tr

# Among all the encodings that exist, a few names are too little to choose by.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def read_text(source: Source, most_bytes: int, remedy: str) -> str:
    import chardet  # scoring photos needs no text, and should not wait for this

    with source.open() as file:
        data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        limit = f"{most_bytes >> 20} MiB" if most_bytes >> 20 else f"{most_bytes >> 10} KiB"
        raise InputError(source.name, tr("the file is over the limit of {limit}", limit=limit), remedy)
    encoding = chardet.detect(data, max_bytes=most_bytes, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError(source.name, tr("this is not a text file"), remedy)
    return data.decode(encoding, errors="replace")
