"""The other people's work that the app is made of, each pinned by its checksum."""

from typing import NamedTuple

PYTHON = "3.14"  # Pyodide's
WASM = "pyemscripten_2026_0_wasm32"


class Package(NamedTuple):
    name: str
    version: str
    licence: str
    source: str
    sha256: str
    platform: str | None = WASM  # of the wheel to ask pip for; None for a package from npm

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


PYODIDE = Package(
    "pyodide",
    "314.0.8",
    "MPL-2.0",
    "https://github.com/pyodide/pyodide",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    platform=None,
)
# A third party's build: OpenCV's makers publish none in a registry.
OPENCV = Package(
    "@opencvjs/web",
    "5.0.0-release.2",
    "Apache-2.0",
    "https://github.com/ocavue/opencvjs",
    "ae2c8a5ee67a0bf814135948c1ef0f18059970b99ae50e8c3d6711f606a8bbf8",
    platform=None,
)
# Not ONNX Runtime: that is 25 times the size, and Chromium needs 300 MB to compile one of its functions.
TENSORFLOW = Package(
    "@tensorflow/tfjs-backend-wasm",
    "4.22.0",
    "Apache-2.0 and others",
    "https://github.com/tensorflow/tfjs",
    "5cd6f5e18657c12fb94f4ec3dcef485c8c1a9ca39f3ef1d261c1cb13c1a231c3",
    platform=None,
)
# No final release has a wheel for Pyodide yet.
NUMPY = Package(
    "numpy",
    "2.6.0rc1",
    "BSD-3-Clause and others",
    "https://github.com/numpy/numpy",
    "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8",
)
PYDANTIC = Package(
    "pydantic",
    "2.14.4",
    "MIT",
    "https://github.com/pydantic/pydantic",
    "653a2ad9f6d8858529c77c72717d0ea991d6c6837fe683246b2f4b2bbfc3fadc",
)
PYDANTIC_CORE = Package(
    "pydantic-core",
    "2.50.5",
    "MIT",
    "https://github.com/pydantic/pydantic",
    "b2910ec0fa5aeb9bef70156f2b79f4783978fdcfaa7b2f1b5d1814458d2e79a1",
)
ANNOTATED_TYPES = Package(
    "annotated-types",
    "0.8.0",
    "MIT",
    "https://github.com/annotated-types/annotated-types",
    "f072f4d804ea359e4eaf198b1af7a8b0943881a87f31bb764f8bf219bb9419e0",
)
TYPING_EXTENSIONS = Package(
    "typing-extensions",
    "4.16.0",
    "PSF-2.0",
    "https://github.com/python/typing_extensions",
    "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8",
)
TYPING_INSPECTION = Package(
    "typing-inspection",
    "0.4.5",
    "MIT",
    "https://github.com/pydantic/typing-inspection",
    "bc210535442b39e1bf2805e0c7a17dfd6a4ace760c84c7f7d16245d23a6b1c39",
)
JINJA = Package(
    "jinja2",
    "3.1.6",
    "BSD-3-Clause",
    "https://github.com/pallets/jinja",
    "85ece4451f492d0c13c5dd7c13a64681a86afae63a5f347908daf103ce6d2f67",
)
# It has no wheel for Pyodide. Any other will do, because its compiled module is optional.
MARKUPSAFE = Package(
    "markupsafe",
    "3.0.4",
    "BSD-3-Clause",
    "https://github.com/pallets/markupsafe",
    "a8e9f292fcda89b324f2f5c91d13f1424a153e40fc2756f38ee23b15835ff300",
    platform="manylinux_2_28_x86_64",
)
CHARDET = Package(
    "chardet",
    "7.8.0",
    "0BSD",
    "https://github.com/chardet/chardet",
    "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11",
)
EXIFREAD = Package(
    "exifread",
    "3.5.1",
    "BSD-3-Clause",
    "https://github.com/ianare/exif-py",
    "e5426ce2857423ad401e575ea9d159dc97449dc041fb6e61b35109caea72c311",
)
SIMPLEEVAL = Package(
    "simpleeval",
    "1.0.8",
    "MIT",
    "https://github.com/danthedeckie/simpleeval",
    "c9c4ff42879ebf0c05f6562cb81031869948916be343bcc950b81fcc081fe9ce",
)
REPORTLAB = Package(
    "reportlab",
    "5.2.0",
    "BSD-3-Clause",
    "https://www.reportlab.com",
    "f4a845887546f3df3fe67b5efc48742daa3bf5540a756921e1e3253f0cd70629",
)
FIRA_SANS = Package(
    "fontpkg-fira-sans",
    "4.203",
    "OFL-1.1",
    "https://github.com/mozilla/Fira",
    "2e2657d1d4774a552dd4c551ac8640aaf665ac0fa2db7a96999d02476e154618",
)

PARTS = [value for value in list(globals().values()) if isinstance(value, Package)]
