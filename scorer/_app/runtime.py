"""Takes from each part's archive what the browser needs."""

import gzip
import io
import json
import re
import tarfile
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from scorer._app import parts
from scorer._app.parts import Package
from scorer._app.trimming import fewer_encodings, without_docstrings

Files = dict[str, bytes]  # by relative path

_PACKAGE = Path(__file__).parents[1]
_LIBRARY = "lib/python/"  # on the path that python.js sets
_SITE_PACKAGES = f"lib/python{parts.PYTHON}/site-packages/"
_PIECE_BYTES = 2**18  # the most that a broken connection loses of each file under way
_UNUSED_LIBRARY = re.compile(
    r"""
    (_pyrepl|multiprocessing|unittest|xmlrpc|wsgiref|dbm)/ | http/(server|cookiejar|cookies)\.py
    | (pdb|bdb|cmd|doctest|trace|profile|pstats|pickletools|optparse|modulefinder|plistlib|wave|_pydatetime|_pyio)\.py
    | (mailbox|imaplib|smtplib|poplib|ftplib|socketserver|logging/(handlers|config))\.py
    """,
    re.VERBOSE,
)
_UNUSED_IN_WHEELS = re.compile(
    r"""
    .*(/tests/|\.(pyi|h|c|a|pxd|pyx|yaml)$|-linux-gnu\.so$|\.dist-info/(?!METADATA))
    | numpy/(random|fft|f2py|testing|_pyinstaller)/ | numpy/.*(_tests|_simd|lapack_lite)\.cpython
    | pydantic/(v1/|mypy) | reportlab/(fonts/|graphics/(?!barcode/qrencoder))
    | fontpkg_fira_sans/files/(?!FiraSans-(Regular|ExtraBold)\.ttf)
    """,
    re.VERBOSE,
)
_UNUSED_OF_OURS = re.compile(r"_cli/|_web/static/|_app/(?!phone/|__init__)|.*(__pycache__|\.pot?$|\.onnx$)")
_STAND_INS = {
    "scorer/_report/painter.py": b"from scorer._app.phone.painter import png\n",
    "sitecustomize.py": b"import sys\nsys.dont_write_bytecode = False\n",  # before Pyodide imports its own modules
    "cv2.py": b"from scorer._app.phone.opencv import __getattr__\n",
    "reportlab/graphics/__init__.py": b"",  # of all its graphics, only the QR encoder is used
    "reportlab/graphics/barcode/__init__.py": b"",
    "PIL/__init__.py": b"Image = None\n",  # ReportLab imports it, but uses it only for bitmaps
}
# Pyodide reads its own docstrings, and numpy.ma those of `numeric`.
_SOURCE_TO_SHORTEN = re.compile(r"(?!lib/python/_?pyodide/|.*/numpy/_core/numeric\.py).*\.py")
_EMBEDDED_WASM = re.compile(r"(?<=return )binaryDecode\('(.*)'\)(?=\}function getBinarySync)", re.DOTALL)
_CHANGED = "// Changed by `scorer app`: {}.\n"


def runtime(archives: Mapping[Package, Path]) -> Files:
    """The files of the site's folder `parts`."""
    names = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"]
    # Some hosts know no .mjs, and a browser runs no module that is sent as another type.
    files = {name.replace(".mjs", ".js"): content for name, content in from_npm(archives[parts.PYODIDE], names).items()}
    library = from_zip(io.BytesIO(files.pop("python_stdlib.zip")), _UNUSED_LIBRARY)
    wheels = _wheels(archive for part, archive in archives.items() if part.platform)
    files["pyodide-lock.json"] = json.dumps(json.loads(files["pyodide-lock.json"]) | {"packages": {}}).encode()
    files["python.pack"] = _pack(_shortened(under(_LIBRARY, library) | wheels))
    files["scorer.pack"] = _pack(under(_SITE_PACKAGES, under("scorer/", read(_PACKAGE, _UNUSED_OF_OURS)) | _STAND_INS))
    return _in_pieces(files | _opencv(archives[parts.OPENCV]) | _tensorflow(archives[parts.TENSORFLOW]))


def read(folder: Path, unused: re.Pattern[str] | None = None) -> Files:
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}
    return {name: path.read_bytes() for name, path in paths.items() if not (unused and unused.match(name))}


def under(folder: str, files: Files) -> Files:
    return {folder + name: content for name, content in files.items()}


def from_npm(archive: Path, names: Iterable[str]) -> Files:
    wanted, files = {f"package/{name}": name for name in names}, Files()
    with tarfile.open(archive) as tar:
        for member in tar:
            if member.name in wanted and (file := tar.extractfile(member)):
                files[wanted[member.name]] = file.read()
    return files


def from_zip(archive: Path | io.BytesIO, unused: re.Pattern[str]) -> Files:
    with zipfile.ZipFile(archive) as opened:
        names = [name for name in opened.namelist() if not name.endswith("/") and not unused.match(name)]
        return {name: opened.read(name) for name in names}


def _wheels(archives: Iterable[Path]) -> Files:
    files = Files()
    for archive in archives:
        files |= from_zip(archive, _UNUSED_IN_WHEELS)
    return under(_SITE_PACKAGES, files | fewer_encodings(files))


def _shortened(files: Files) -> Files:
    return files | {name: without_docstrings(files[name]) for name in filter(_SOURCE_TO_SHORTEN.fullmatch, files)}


def _pack(files: Files) -> bytes:
    """A line of JSON with each file's size, then the contents: a browser unpacks that without a library."""
    index = json.dumps({name: len(content) for name, content in files.items()}).encode()
    return b"".join([index, b"\n", *files.values()])


def _in_pieces(files: Files) -> Files:
    """Each large file gzipped and cut up, as `opencv.wasm.0` and so on. `pieces.js` says into how many.

    Any host then sends few bytes, and a download that breaks off goes on where it was.
    """
    result, counts = Files(), dict[str, int]()
    for name, content in files.items():
        if not name.endswith((".wasm", ".pack")):
            result[name] = content
            continue
        zipped = gzip.compress(content, compresslevel=7, mtime=0)
        pieces = [zipped[start : start + _PIECE_BYTES] for start in range(0, len(zipped), _PIECE_BYTES)]
        result |= {f"{name}.{index}": piece for index, piece in enumerate(pieces)}
        counts[name] = len(pieces)
    return result | {"pieces.js": f"export const PIECES = {json.dumps(counts)};\n".encode()}


def _opencv(archive: Path) -> Files:
    """The build has its WebAssembly in a string. As a file, it compiles while it loads and needs far less memory."""
    (script,) = (content.decode() for content in from_npm(archive, ["lib/opencv_js.js"]).values())
    before, literal, after = _EMBEDDED_WASM.split(script)
    wasm = literal.encode("latin-1").decode("unicode_escape").encode("latin-1")
    notice = _CHANGED.format("the embedded WebAssembly was moved to opencv.wasm")
    return {"opencv.js": f"{notice}{before}null{after}".encode(), "opencv.wasm": wasm}


def _tensorflow(archive: Path) -> Files:
    script, wasm = (f"wasm-out/tfjs-backend-wasm-simd.{kind}" for kind in ("js", "wasm"))
    files = from_npm(archive, [script, wasm])
    # The script's last step looks for its factory under the name that the makers' bundle gives it.
    export = _CHANGED.format("it is a module") + "const WasmBackendModule = Module;\nexport default Module;\n"
    return {"tfjs.js": files[script] + export.encode(), "tfjs.wasm": files[wasm]}
