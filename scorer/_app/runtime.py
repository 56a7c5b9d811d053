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

Files = dict[str, bytes]  # by relative path

_PACKAGE = Path(__file__).parents[1]
_LIBRARY = "lib/python/"  # on the path that python.js sets
_SITE_PACKAGES = f"lib/python{parts.PYTHON}/site-packages/"
_UNUSED_LIBRARY = re.compile(r"(_pyrepl|multiprocessing|unittest|xmlrpc|wsgiref|dbm)/|(pdb|doctest|mailbox)\.py")
_UNUSED_IN_WHEELS = re.compile(
    r"""
    .*(/tests/|\.(pyi|h|c|a|pxd|pyx)$|-linux-gnu\.so$|\.dist-info/(?!METADATA))
    | numpy/(random|fft|f2py|testing|_pyinstaller)/ | numpy/.*(_tests|_simd|lapack_lite)\.cpython
    | pydantic/(v1/|mypy) | reportlab/fonts/ | fontpkg_fira_sans/files/(?!FiraSans-(Regular|ExtraBold)\.ttf)
    """,
    re.VERBOSE,
)
_UNUSED_OF_OURS = re.compile(r"_cli/|_web/static/|_app/(?!phone/|__init__)|.*(__pycache__|\.pot?$|\.onnx$)")
_STAND_INS = {
    "scorer/_report/painter.py": b"from scorer._app.phone.painter import png\n",
    "sitecustomize.py": b"import sys\nsys.dont_write_bytecode = False\n",  # before Pyodide imports its own modules
    "cv2.py": b"from scorer._app.phone.opencv import __getattr__\n",
    "PIL/__init__.py": b"Image = None\n",  # ReportLab imports it, but uses it only for bitmaps
}
_EMBEDDED_WASM = re.compile(r"(?<=return )binaryDecode\('(.*)'\)(?=\}function getBinarySync)", re.DOTALL)
_CHANGED = "// Changed by `scorer app`: {}.\n"


def runtime(archives: Mapping[Package, Path]) -> Files:
    """The files of the site's folder `parts`."""
    names = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"]
    files = from_npm(archives[parts.PYODIDE], names)
    library = from_zip(io.BytesIO(files.pop("python_stdlib.zip")), _UNUSED_LIBRARY)
    wheels = _wheels(archive for part, archive in archives.items() if part.platform)
    files["python.pack"] = _pack(under(_LIBRARY, library) | wheels)
    files["scorer.pack"] = _pack(under(_SITE_PACKAGES, under("scorer/", read(_PACKAGE, _UNUSED_OF_OURS)) | _STAND_INS))
    return files | _opencv(archives[parts.OPENCV]) | _tensorflow(archives[parts.TENSORFLOW])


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
    return under(_SITE_PACKAGES, files)


def _pack(files: Files) -> bytes:
    """A line of JSON with each file's size, then the contents, gzipped: a browser unpacks that without a library."""
    index = json.dumps({name: len(content) for name, content in files.items()}).encode()
    return gzip.compress(b"".join([index, b"\n", *files.values()]), compresslevel=7, mtime=0)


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
