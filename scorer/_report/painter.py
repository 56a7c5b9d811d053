"""Paints the picture with Pillow. In a browser, a canvas paints the same list."""

import io
from collections.abc import Mapping
from functools import cache

import fontpkg_fira_sans
from PIL import Image, ImageColor, ImageDraw, ImageFont

from scorer._io.signatures import signed_png
from scorer._judge.verdict import Ruling, judge
from scorer._model.match import updated
from scorer._recognise.views import View
from scorer._report import photos, picture
from scorer._report.drawing import Item

_NO_CHARACTER = "\U0010fffd"  # no font has it, so it shows what a font draws for one that it lacks
_PROBE_SIZE = 24  # pixels
_ANCHORS = {"left": "ls", "center": "ms"}
_COMPRESSION = 3  # of 9; more takes much longer and saves little on photos


def png(ruling: Ruling, views: Mapping[str, View]) -> bytes:
    names = {player: name for player, name in ruling.match.names.items() if _can_draw(name)}
    if names != ruling.match.names:  # a player's letter is better than a row of empty boxes
        ruling = judge(updated(ruling.match, names=names))
    plan = picture.plan(ruling, views)
    image = Image.new("RGB", plan["size"], "white")
    pen = ImageDraw.Draw(image, "RGBA")
    for item in plan["items"]:
        if item["kind"] == "photo":
            x, y, width, height = map(round, item["rect"])
            photo = Image.fromarray(photos.brightened(views[item["sheet"]].shown))
            image.paste(photo.resize((width, height)), (x, y))
        elif item["kind"] == "box":
            _box(pen, item)
        elif item["kind"] == "lines":
            _lines(pen, item)
        else:
            _text(pen, item)
    image.save(out := io.BytesIO(), "PNG", compress_level=_COMPRESSION)
    return signed_png(out.getvalue())


def _box(pen: ImageDraw.ImageDraw, item: Item) -> None:
    x, y, width, height = item["rect"]
    fill = (*ImageColor.getrgb(item["colour"]), round(255 * item["opacity"]))
    pen.rounded_rectangle([round(x), round(y), round(x + width) - 1, round(y + height) - 1], item["radius"], fill)


def _lines(pen: ImageDraw.ImageDraw, item: Item) -> None:
    for start, end in item["segments"]:
        a, b = complex(*start), complex(*end)
        parts = int(abs(b - a) / item["dash"]) | 1 if item["dash"] else 1  # odd, so that both ends are drawn
        for i in range(0, parts, 2):
            ends = [a + (b - a) * step / parts for step in (i, i + 1)]
            pen.line([(z.real, z.imag) for z in ends], item["colour"], max(1, round(item["width"])))


def _text(pen: ImageDraw.ImageDraw, item: Item) -> None:
    size = round(item["size"])
    if (length := _font(size, item["bold"]).getlength(item["text"])) > item["width"]:
        size = max(1, int(size * item["width"] / length))
    pen.text((item["x"], item["y"]), item["text"], item["colour"], _font(size, item["bold"]), _ANCHORS[item["align"]])


@cache
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    """The kits' own, so that the picture is the same on every machine."""
    return ImageFont.truetype(
        fontpkg_fira_sans.ROOT / "files" / f"FiraSans-{'ExtraBold' if bold else 'Regular'}.ttf", size
    )


def _can_draw(text: str) -> bool:
    font = _font(_PROBE_SIZE, False)
    missing = bytes(font.getmask(_NO_CHARACTER))
    return all(bytes(font.getmask(character)) != missing for character in text.replace(" ", ""))
