"""The browser's decoder, in the shape that the pipeline gives its own."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import cv2
import exifread
import numpy as np

from scorer._app.phone.errands import errand
from scorer._io.sources import Source
from scorer._model.errors import InputError
from scorer._model.photo import WORKING_PIXELS, Array, Photo
from scorer._model.taken import EXIF_TAGS, time_taken
from scorer._model.words import tr

_IN_EVERY_BROWSER = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
_BLUE_GAIN, _NEUTRAL = 1.772, 128  # of JPEG's blue difference


def photos(source: Source) -> Iterator[Photo | InputError]:
    try:
        yield _photo(source)
    except InputError as error:
        yield error


def allocate(size: int) -> Array:
    """Room for the planes of one picture."""
    return np.empty(size, np.uint8)


def photo_of(name: str, decoded: Any) -> Photo:
    """`decoded` is from static/app/decoder.js. Its pixels are the grey plane, and then the blue one."""
    pixels, (height, width, *blue_shape) = decoded.pixels, decoded.shapes

    def upright(shape: Sequence[int], start: int) -> Array:
        turned = np.rot90(np.ndarray(shape, np.uint8, pixels, start), -decoded.rotation // 90)
        return np.ascontiguousarray(turned[:, ::-1] if decoded.flip else turned)

    def blue() -> Array:
        plane = upright(blue_shape, height * width)
        if not decoded.isDifference:
            return plane
        return cv2.addWeighted(grey, 1, cv2.resize(plane, grey.shape[::-1]), _BLUE_GAIN, -_BLUE_GAIN * _NEUTRAL)

    grey = upright((height, width), 0)
    return Photo(name, grey, blue)


def _time_taken(source: Source) -> str:
    """A browser does not pass on a picture's metadata."""
    with suppress(Exception), source.open() as file:  # broken metadata raises many types, and means no time
        tags = exifread.process_file(file, details=False, extract_thumbnail=False)
        return time_taken(*(tags.get(f"EXIF {name}") for name in EXIF_TAGS))
    return ""


def _photo(source: Source) -> Photo:
    kind = source.kind()
    with source.open() as file:
        decoded = errand("decodeFile", file.read(), isJpeg=kind == "JPEG", mostPixels=WORKING_PIXELS)
    if decoded:
        return photo_of(source.name, decoded)._replace(taken=_time_taken(source))
    if kind in _IN_EVERY_BROWSER:
        cause = tr("the {kind} file is damaged, or too large for this browser", kind=kind)
        raise InputError(source.name, cause, tr("Copy it again, or take the photo again"))
    cause = tr("this browser cannot open {kind} files", kind="HEIC" if kind == "HEIF" else kind)
    raise InputError(source.name, cause, tr("Save it as a JPEG, or take a photo of the sheets with the app"))
