"""Tells by its first bytes what kind a file is, and whether scorer wrote it."""

import re
import zlib

HEAD_BYTES = 1024
_KINDS = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "WEBP": rb"RIFF....WEBP",
    "TIFF": rb"II[*+]\x00|MM\x00[*+]",
    "AVIF": rb"....ftyp(avi[fs]|m(if|sf)1.{4,28}?avi[fs])",
    "HEIF": rb"....ftyp(hei[cxms]|hev[cxms]|m(if|sf)1)",
    "BMP": rb"BM....\x00\x00\x00\x00",
    "GIF": rb"GIF8[79]a",
    "JSON": rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\x00]*[{\[]",
    "VIDEO": rb"....(ftyp(qt|mp4|iso|3gp|M4V)|moov|wide|mdat)",
    "ZIP": rb"PK(\x03\x04|\x05\x06)",
    "PDF": rb".*%PDF-",  # last, because another kind of file may hold one
}
_PNG_HEADER_BYTES = 33  # the signature and the first chunk
_PNG_NOTE = b"tEXtSoftware\0scorer"
# Earlier releases' files are known by these too, so an output must keep its beginning.
_OWN = {
    "PNG": rb"\x89PNG.{33}" + _PNG_NOTE,
    "HTML": rb"<!doctype html>\s<html [^>]*>\s<head>\s(<meta [^>]*>\s){2}<meta http-equiv=.Content-Security-Policy. "
    rb"content=.default-src 'none'; img-src data:; style-src 'unsafe-inline'.>\s<title>[^<]*</title>\s<style>\s:root",
    "CSV": rb"(\xef\xbb\xbf)?(name,game,A,B,[^\n]*winner,status|game,name,played,won,tied,lost,points)\r?\n",
    "layout": rb'\{"game": "[\w-]+", "pages": \[\{"sheet": [^,]+, "size_mm": \[[^]]*\], "marks_mm"',
    "kit": rb"PK\x03\x04.{26}kit\.json",
    "book": rb"SQLite format 3\x00.{52}scor",
}


def kind_of(head: bytes) -> str | None:
    return _first(_KINDS, head)


def own_kind_of(head: bytes) -> str | None:
    """For a file that scorer wrote. A PDF cannot be told by its head."""
    return _first(_OWN, head)


def _first(signatures: dict[str, bytes], head: bytes) -> str | None:
    return next((kind for kind, signature in signatures.items() if re.match(signature, head, re.DOTALL)), None)


def signed_png(png: bytes) -> bytes:
    """With the note that tells our pictures from photos. OpenCV and browsers cannot write one."""
    chunk = (len(_PNG_NOTE) - 4).to_bytes(4) + _PNG_NOTE + zlib.crc32(_PNG_NOTE).to_bytes(4)
    return png[:_PNG_HEADER_BYTES] + chunk + png[_PNG_HEADER_BYTES:]
