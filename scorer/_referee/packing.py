"""A scan as bytes, so that a file is read only once. It is a ZIP of JSON and arrays: loading one runs no code."""

import io
import json
import zipfile
import zlib
from functools import cache
from typing import Any

import numpy as np

from scorer._games import registry
from scorer._locate.located import GridLabel, SheetLabel
from scorer._model.errors import InputError, ScorerError
from scorer._model.fingerprint import Fingerprint
from scorer._model.page import Place
from scorer._model.photo import Array
from scorer._recognise.networks import MODELS, Candidates
from scorer._recognise.views import Scan, View

_QUICKEST = 1  # of zlib's levels
_SAMPLED_ROWS = 50  # one in so many
_RECORDS: dict[str, Any] = {kind.__name__: kind for kind in (Scan, View, SheetLabel, GridLabel, Place, Candidates)}
_COLLECTIONS: dict[str, Any] = {kind.__name__: kind for kind in (list, tuple, frozenset)}


@cache
def _index() -> str:
    """It is named after the networks, because what two different ones saw cannot be compared."""
    models = sorted(MODELS.glob("*.npz"))
    return "-".join(f"{zlib.crc32(model.read_bytes()):08x}" for model in models) + ".json"


def pack(scan: Scan) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=_QUICKEST) as archive:
        archive.writestr(_index(), json.dumps(_plain(scan, archive)))
    return packed.getvalue()


def unpack(packed: bytes, any_networks: bool = False) -> Scan | None:
    """None for one that another release packed in its own way. The file itself, or the match file, serves then."""
    try:
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            return _restored(json.loads(archive.read(archive.namelist()[-1] if any_networks else _index())), archive)
    except (KeyError, TypeError, ValueError, ScorerError, zipfile.BadZipFile):
        return None


def _plain(value: Any, archive: zipfile.ZipFile) -> Any:
    """Whatever JSON lacks becomes a pair of its type's name and its content."""
    kind = type(value).__name__
    if isinstance(value, np.ndarray):
        name, file = f"{len(archive.namelist())}.npy", io.BytesIO()
        np.save(file, value, allow_pickle=False)
        archive.writestr(name, file.getvalue(), zipfile.ZIP_DEFLATED if _shrinks(value) else zipfile.ZIP_STORED)
        return [kind, name]
    if isinstance(value, Fingerprint):
        return [kind, value.model_dump_json()]
    if isinstance(value, InputError):
        return ["InputError", value.args]
    if isinstance(value, SheetLabel) and value.setup is not None and (option := registry.kind_of(value.game).option):
        value = value._replace(setup=json.dumps(option.dump(value.setup)))
    if kind in _RECORDS or isinstance(value, dict):
        members = value if isinstance(value, dict) else value._asdict()
        return [kind, {key: _plain(member, archive) for key, member in members.items()}]
    if kind in _COLLECTIONS:
        return [kind, [_plain(member, archive) for member in value]]
    return value.item() if isinstance(value, np.generic) else value


def _shrinks(array: Array) -> bool:
    """The grain of a photo hardly does, and trying would take a tenth of a club night's time."""
    sample = array[::_SAMPLED_ROWS].tobytes()
    return len(zlib.compress(sample, _QUICKEST)) < len(sample) / 2


def _restored(plain: Any, archive: zipfile.ZipFile) -> Any:
    if not isinstance(plain, list):
        return plain
    kind, content = plain
    if kind == "ndarray":
        return np.load(io.BytesIO(archive.read(content)), allow_pickle=False)
    if kind == "Fingerprint":
        return Fingerprint.model_validate_json(content)
    if kind == "InputError":
        return InputError(*content)
    if kind in _COLLECTIONS:
        return _COLLECTIONS[kind](_restored(member, archive) for member in content)
    members = {key: _restored(member, archive) for key, member in content.items()}
    if kind == "dict":
        return members
    value = _RECORDS[kind](**{key: member for key, member in members.items() if key in _RECORDS[kind]._fields})
    if isinstance(value, SheetLabel) and value.setup is not None and (option := registry.kind_of(value.game).option):
        return value._replace(setup=option.parse(json.loads(value.setup)))
    return value
