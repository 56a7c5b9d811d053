"""The one decoder: any supported file to upright 8-bit pictures of a bounded size."""

from __future__ import annotations

import math
import threading
import warnings
from collections.abc import Iterator
from importlib import import_module
from typing import Any, BinaryIO

from PIL import Image

from scorer._errors import InputError
from scorer._inputs import Source

MOST_PIXELS = 260_000_000
MOST_PAGES = 50
_WORKING_PIXELS = 20_000_000  # larger pictures are shrunk by a whole factor
_PDF_PIXELS = 12_000_000
_ORIENTATION, _SUBFILE_TYPE = 0x0112, 0x00FE
_PLUGINS = {"JPEG": "Jpeg", "PNG": "Png", "WEBP": "WebP", "TIFF": "Tiff", "AVIF": "Avif", "BMP": "Bmp", "GIF": "Gif"}
_T = Image.Transpose
_TURNS = {
    2: _T.FLIP_LEFT_RIGHT,
    3: _T.ROTATE_180,
    4: _T.FLIP_TOP_BOTTOM,
    5: _T.TRANSPOSE,
    6: _T.ROTATE_270,
    7: _T.TRANSVERSE,
    8: _T.ROTATE_90,
}
_PDFIUM = threading.Lock()  # PDFium is not thread-safe


def pictures(source: Source, blue: bool = False) -> Iterator[tuple[str, Image.Image]]:
    """Each page's name and its grey picture. With `blue` it is the blue channel, where blue ruling fades."""
    kind = source.kind()
    if kind == "JSON":
        raise InputError(source.name, "this is a match file, and one is judged on its own", "Give it as the only input")
    with source.open() as file:
        try:
            pages = (
                _pdf_pages(source.name, file, blue) if kind == "PDF" else _image_pages(source.name, kind, file, blue)
            )
            yield from pages
        except InputError:
            raise
        except Exception as error:  # the decoders raise many types, and each means the same to the user
            if "password" in str(error).lower():
                raise InputError(source.name, "the PDF needs a password", "Save a copy without one") from None
            detail = " ".join(str(error).split())[:120].rstrip(".") or type(error).__name__
            cause = f"the {kind} file is damaged or cut off ({detail})"
            raise InputError(source.name, cause, "Copy it again, or take the photo again") from None


def _page_name(name: str, index: int, count: int) -> str:
    if count > MOST_PAGES:
        raise InputError(name, f"it has more than {MOST_PAGES} pages", "Save the pages of one match on their own")
    return name if count == 1 else f"{name}, page {index + 1}"


def _check_size(name: str, width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        cause = f"the picture has {width}×{height} pixels, over the limit of {MOST_PIXELS // 10**6} megapixels"
        raise InputError(name, cause, "Save a smaller copy")


def _image_pages(name: str, kind: str, file: BinaryIO, blue: bool) -> Iterator[tuple[str, Image.Image]]:
    if Image.MAX_IMAGE_PIXELS:  # Pillow's own limit is under what phones make
        Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, MOST_PIXELS)
    warnings.filterwarnings("ignore", module=r"PIL\.")  # about odd metadata, which does not matter here
    if kind == "HEIF":
        image = import_module("pi_heif").HeifImageFile(file)
    else:  # Image.open would import every common plugin
        image = getattr(import_module(f"PIL.{_PLUGINS[kind]}ImagePlugin"), f"{_PLUGINS[kind]}ImageFile")(file)
    frames = _tiff_pages(image) if kind == "TIFF" else [image.tell()]
    for index, frame in enumerate(frames):
        page = _page_name(name, index, len(frames))
        image.seek(frame)
        _check_size(page, *image.size)
        yield page, _upright_grey(image, blue)


def _tiff_pages(image: Any) -> list[int]:
    frames = []
    for frame in range(2 * MOST_PAGES + 2):
        try:
            image.seek(frame)
        except EOFError:
            break
        if not frame or not image.tag_v2.get(_SUBFILE_TYPE, 0) & 1:  # the others are thumbnails
            frames.append(frame)
    return frames


def _shrinkage(image: Image.Image) -> int:
    return math.ceil(math.sqrt(image.width * image.height / _WORKING_PIXELS))


def _upright_grey(image: Image.Image, blue: bool) -> Image.Image:
    factor = 2 ** math.ceil(math.log2(_shrinkage(image)))
    if image.format == "JPEG":  # it can leave out colour and fine detail while it decodes
        image.draft(None if blue else "L", (max(1, image.width // factor), max(1, image.height // factor)))
    image.decodermaxblock = 2**23  # type: ignore[attr-defined]  # few calls, so that other threads run meanwhile
    image.load()
    try:
        turn = _TURNS.get(image.getexif().get(_ORIENTATION, 1))
    except Exception:  # broken metadata costs nothing: sheets are found any way up
        turn = None
    grey = _grey(image, blue)
    grey = grey.reduce(_shrinkage(grey)) if _shrinkage(grey) > 1 else grey
    return grey if turn is None else grey.transpose(turn)


def _grey(image: Image.Image, blue: bool) -> Image.Image:
    if image.mode[0] in "IF":  # more than 8 bits, which Pillow would clip
        wide = image.convert("F")
        brightest: Any = wide.getextrema()[1]
        scale = 255 / (brightest or 1)
        return wide.point(lambda value: value * scale).convert("L")
    if image.has_transparency_data:
        layered = image.convert("RGBA")
        image = Image.new("RGB", image.size, "white")
        image.paste(layered, mask=layered)
    if image.mode == "LAB":
        return image.getchannel(0)
    if blue and image.mode == "RGB":
        return image.getchannel("B")
    return image if image.mode == "L" else image.convert("L")


def _pdf_pages(name: str, file: BinaryIO, blue: bool) -> Iterator[tuple[str, Image.Image]]:
    import pypdfium2

    with _PDFIUM:
        document = pypdfium2.PdfDocument(file)
        count = len(document)
    try:
        for index in range(count):
            page_name = _page_name(name, index, count)
            with _PDFIUM:
                page = document[index]
                for item in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
                    _check_size(page_name, *item.get_px_size())
                width, height = page.get_size()
                scale = min(math.sqrt(_PDF_PIXELS / (width * height)), 8000 / max(width, height))
                bitmap = page.render(scale=scale, grayscale=not blue, rev_byteorder=True)
                picture = _grey(bitmap.to_pil(), blue).copy()
                bitmap.close()
                page.close()
            yield page_name, picture
    finally:
        with _PDFIUM:
            document.close()
