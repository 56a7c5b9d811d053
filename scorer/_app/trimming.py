"""Takes out of the parts' files what the referee never reads."""

import ast
import hashlib
import io
import struct
import zlib
from collections.abc import Iterator, Mapping

_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)

_CHARDET = "chardet/models/"
_BY_STATISTICS = "cp1252"  # the one encoding of `_io/text.py` that chardet needs models to tell
_MODEL_BYTES = 256 * 256
_ABOUT_MODELS = {"rowmax.bin": 256, "langnorm.bin": 8}  # bytes for each model, after a mark and the models' checksum
_MARK_BYTES, _CHECKSUM_BYTES = 4, 32


def without_docstrings(source: bytes) -> bytes:
    """It runs as under `python -OO`, but for its assertions. Every line keeps its number."""
    try:
        tree = ast.parse(source)
    except SyntaxError:  # it is for a later Python than this one
        return source
    lines = source.splitlines(keepends=True)
    for docstring, is_alone in _docstrings(tree):
        first, last = docstring.lineno - 1, (docstring.end_lineno or 0) - 1
        before, after = lines[first][: docstring.col_offset], lines[last][docstring.end_col_offset :]
        if not after.strip():
            lines[first : last + 1] = [before + b"pass\n" if is_alone else b"\n", *[b"\n"] * (last - first)]
    return b"".join(lines)


def _docstrings(node: ast.AST) -> Iterator[tuple[ast.stmt, bool]]:
    """Each with whether it is all of its body."""
    if isinstance(node, _DOCUMENTED) and ast.get_docstring(node, clean=False) is not None:
        yield node.body[0], len(node.body) == 1
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt):
            yield from _docstrings(child)


def fewer_encodings(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """chardet's models, without those of the encodings that are never asked for. See its `_format.py`."""
    file = io.BytesIO(files[f"{_CHARDET}models.bin"])
    mark, count = struct.unpack(">4sI", file.read(8))
    heads = {}
    for index in range(count):
        model = file.read(int.from_bytes(length := file.read(4)))
        head = length + model + file.read(8)
        if model.decode().endswith(f"/{_BY_STATISTICS}"):
            heads[index] = head

    def kept(table: bytes, size: int) -> bytes:
        return b"".join(table[index * size : (index + 1) * size] for index in heads)

    tables = zlib.compress(kept(zlib.decompress(file.read()), _MODEL_BYTES))
    models = b"".join([struct.pack(">4sI", mark, len(heads)), *heads.values(), tables])
    result = {f"{_CHARDET}models.bin": models}
    for name, size in _ABOUT_MODELS.items():
        old = files[_CHARDET + name]
        rows = kept(old[_MARK_BYTES + _CHECKSUM_BYTES :], size)
        result[_CHARDET + name] = old[:_MARK_BYTES] + hashlib.sha256(models).digest() + rows
    return result
