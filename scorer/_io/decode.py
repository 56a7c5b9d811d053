"""The decoder that ships: any supported file to upright 8-bit photos of a bounded size."""

import ctypes
import logging
import math
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from copy import copy
from functools import partial
from itertools import islice
from typing import Any, BinaryIO

import numpy as np
from PIL import ExifTags, Image, ImageOps

from scorer._io.sources import Source, page_name
from scorer._model.errors import InputError
from scorer._model.photo import WORKING_PIXELS, Array, Photo, Word
from scorer._model.taken import EXIF_TAGS, time_taken
from scorer._model.words import tr

MOST_PIXELS = 260_000_000
MOST_PAGES = 50  # of one match, which are all held in memory
MOST_SINGLE_PAGES = 2000  # of a file that is read one page at a time
_PDF_PIXELS, _PDF_SIDE = 12_000_000, 8000  # of a rendered page
_MOST_LETTERS = 20_000  # of a page's own text
_MOST_DETAIL = 120  # characters of a decoder's own message
_BLOCK_BYTES = 2**23  # decoded at a time: with few calls, other threads can run meanwhile
_SUBFILE_TYPE = 0x00FE
PDFIUM = threading.Lock()  # PDFium is not thread-safe


_Pages = Iterator[Callable[[bool], Image.Image]]  # each decodes one page to grey, or to its blue channel


def photos(source: Source) -> Iterator[Photo | InputError]:
    """Each page, or why it cannot be used. A broken page does not stop those after it."""
    try:
        kind = source.kind()
        with source.open() as file, _blaming(source.name, kind), _open(kind, file) as found:
            pages = list(islice(enumerate(found, 1), *_wanted(source)))
            if len(pages) > MOST_PAGES:
                cause = tr("it has more than {most} pages", most=MOST_PAGES)
                raise InputError(source.name, cause, tr("Save one match on its own, or score it as a club night"))
            for number, page in pages:
                name = page_name(source.name, number if source.page or len(pages) > 1 else None)
                try:
                    words = partial(_words, source, number - 1) if kind == "PDF" else list
                    yield _photo(name, kind, page)._replace(words=words)
                except InputError as error:
                    yield copy(error)  # a traceback would keep the picture in memory
    except InputError as error:
        yield copy(error)


def _wanted(source: Source) -> tuple[int, int]:
    """The one page that is meant, or enough to tell that there are too many."""
    return (source.page - 1, source.page) if source.page else (0, MOST_PAGES + 1)


def count_pages(source: Source) -> int:
    """For a caller that takes them one at a time. Nothing is decoded."""
    if (kind := source.kind()) not in ("PDF", "TIFF"):
        return 1
    with source.open() as file, _blaming(source.name, kind), _open(kind, file) as found:
        count = sum(1 for _ in islice(found, MOST_SINGLE_PAGES + 1))
    if count > MOST_SINGLE_PAGES:
        cause = tr("it has more than {most} pages", most=MOST_SINGLE_PAGES)
        raise InputError(source.name, cause, tr("Save it in several parts"))
    return count


def first_page_text(pdf: Source) -> str:
    with pdf.open() as file, _blaming(pdf.name, "PDF"), _document(file) as document, PDFIUM:
        return str(document[0].get_textpage().get_text_range())


def _words(pdf: Source, index: int) -> list[Word]:
    from pypdfium2.raw import FPDF_PageToDevice, FPDFText_GetUnicode

    words: list[tuple[str, list[float]]] = []  # with left, bottom, right and top
    with pdf.open() as file, _blaming(pdf.name, "PDF"), _document(file) as document, PDFIUM:
        page = document[index]
        text, last = page.get_textpage(), None
        for number in range(min(text.count_chars(), _MOST_LETTERS)):
            letter = chr(min(FPDFText_GetUnicode(text, number), 0xFFFF))
            box = None if letter.isspace() else np.reshape(text.get_charbox(number, loose=True), (2, 2))
            if box is not None and last is not None and _adjoin(box, last):
                words[-1] = words[-1][0] + letter, [*words[-1][1], *box.ravel()]
            elif box is not None:
                words.append((letter, [*box.ravel()]))
            last = box

        def fractions(x: float, y: float) -> tuple[float, float]:
            """A page may be turned, and may begin anywhere."""
            across, down = ctypes.c_int(), ctypes.c_int()
            FPDF_PageToDevice(page, 0, 0, _PDF_SIDE, _PDF_SIDE, 0, x, y, across, down)
            return across.value / _PDF_SIDE, down.value / _PDF_SIDE

        found = []
        for word, corners in words:
            points = np.reshape(corners, (-1, 2))
            (x, y), (right, bottom) = np.sort([fractions(*points.min(axis=0)), fractions(*points.max(axis=0))], axis=0)
            found.append((word, (x, y, right - x, bottom - y)))
    return found


def _adjoin(box: Array, other: Array) -> bool:
    """Letters that follow each other in a PDF may stand anywhere."""
    return bool(np.maximum(box[0] - other[1], other[0] - box[1]).max() < (box[1] - box[0]).max() / 3)


def _photo(name: str, kind: str, page: Callable[[bool], Image.Image]) -> Photo:
    def blue() -> Array:
        with _blaming(name, kind):
            return np.asarray(page(True))

    with _blaming(name, kind):
        grey = page(False)
        return Photo(name, np.asarray(grey), blue, grey.info.get("taken", ""))


@contextmanager
def _blaming(name: str, kind: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Image.DecompressionBombError:
        cause = tr("the picture is over the limit of {most} megapixels", most=MOST_PIXELS // 10**6)
        raise InputError(name, cause, tr("Save a smaller copy")) from None
    except Exception as error:  # the decoders raise many types, and each means the same to the user
        if "password" in str(error).lower():
            raise InputError(name, tr("the PDF needs a password"), tr("Save a copy without one")) from None
        detail = "" if isinstance(error, Image.UnidentifiedImageError) else " ".join(str(error).split())
        cause = tr("the {kind} file is damaged or cut off", kind=kind) + f" ({detail[:_MOST_DETAIL]})" * bool(detail)
        raise InputError(name, cause, tr("Copy it again, or take the photo again")) from None


def _open(kind: str, file: BinaryIO) -> AbstractContextManager[_Pages]:
    return _pdf_pages(file) if kind == "PDF" else _image_pages(kind, file)


def _check_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise Image.DecompressionBombError


@contextmanager
def _image_pages(kind: str, file: BinaryIO) -> Iterator[_Pages]:
    if Image.MAX_IMAGE_PIXELS:  # Pillow's own limit is under what phones make
        Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, MOST_PIXELS)
    warnings.filterwarnings("ignore", module=r"PIL\.")  # about odd metadata, which does not matter here

    def opened() -> Any:
        file.seek(0)
        if kind == "HEIF":
            from pillow_heif import HeifImageFile

            return HeifImageFile(file)
        return Image.open(file, formats=[kind])

    def decoded(frame: int, blue: bool) -> Image.Image:
        image = opened()
        if frame:
            image.seek(frame)
        _check_size(*image.size)
        return _upright_grey(image, blue)

    yield (partial(decoded, frame) for frame in (_tiff_frames(opened()) if kind == "TIFF" else [0]))


def _tiff_frames(image: Any) -> Iterator[int]:
    """Without the thumbnails. A frame that cannot be opened is listed, so that it is reported."""
    yield 0
    for frame in range(1, 2 * MOST_SINGLE_PAGES + 2):
        try:
            image.seek(frame)
            if not image.tag_v2.get(_SUBFILE_TYPE, 0) & 1:
                yield frame
        except EOFError:
            break
        except Exception:
            yield frame
            if image.tell() != frame or not image.tag_v2.next:  # the link to the next frame is lost too
                break


def _upright_grey(image: Image.Image, blue: bool) -> Image.Image:
    scale = min(1, math.sqrt(WORKING_PIXELS / (image.width * image.height)))
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    image.draft(None if blue else "L", size)  # a JPEG can leave out colour and fine detail while it decodes
    image.decodermaxblock = _BLOCK_BYTES  # type: ignore[attr-defined]
    taken = _time_taken(image)  # a TIFF's file is closed once it is loaded
    image.load()
    grey = _grey(image, blue)
    if (scale := math.sqrt(WORKING_PIXELS / (grey.width * grey.height))) < 1:
        grey = grey.resize([max(1, round(side * scale)) for side in grey.size], Image.Resampling.HAMMING)
    grey.info = image.info  # turning the small grey picture is quicker than turning the photo
    with suppress(Exception):  # broken metadata costs nothing: sheets are found any way up
        ImageOps.exif_transpose(grey, in_place=True)
    grey.info["taken"] = taken
    return grey


def _time_taken(image: Image.Image) -> str:
    with suppress(Exception):  # broken metadata means no time
        return time_taken(*map(image.getexif().get_ifd(ExifTags.IFD.Exif).get, EXIF_TAGS.values()))
    return ""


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


@contextmanager
def _pdf_pages(file: BinaryIO) -> Iterator[_Pages]:
    import pypdfium2

    def rendered(index: int, blue: bool) -> Image.Image:
        with PDFIUM, closing(document[index]) as page:
            for item in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
                _check_size(*item.get_px_size())
            width, height = page.get_size()
            scale = min(math.sqrt(_PDF_PIXELS / (width * height)), _PDF_SIDE / max(width, height))
            with closing(page.render(scale=scale, grayscale=not blue, rev_byteorder=True)) as bitmap:
                return _grey(bitmap.to_pil(), blue).copy()

    with _document(file) as document:
        with PDFIUM:
            pages = len(document)
        yield (partial(rendered, index) for index in range(pages))


@contextmanager
def _document(file: BinaryIO) -> Iterator[Any]:
    import pypdfium2

    logging.getLogger("pypdfium2").setLevel(logging.ERROR)  # it would advise players to build PDFium for XFA forms
    with PDFIUM:
        document = pypdfium2.PdfDocument(file)
    try:
        with PDFIUM:
            if document.init_forms():  # or else what was typed into a form is not drawn
                pypdfium2.raw.FPDF_RemoveFormFieldHighlight(document.formenv)
        yield document
    finally:
        with PDFIUM:
            document.close()
