"""A sheet's print as SVG, to show a reading on. The paragraphs of instructions are left out."""

from xml.etree.ElementTree import Element, SubElement, tostring

from scorer._model.page import Colour, Dots, Page, Path, Text

_MM_PER_POINT = 25.4 / 72
_ANCHORS = {"left": "start", "centre": "middle", "right": "end"}
_FONTS = "Fira Sans, Arial, Liberation Sans, sans-serif"


def svg(page: Page) -> bytes:
    frame = f"0 0 {page.frame.width} {page.frame.height}"
    root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "viewBox": frame, "font-family": _FONTS})
    for shape in page.shapes:
        if isinstance(shape, Path):
            outline = "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in shape.points) + "Z" * shape.closed
            pen = {"stroke": _paint(shape.stroke), "stroke-width": str(shape.width), "stroke-linejoin": "round"}
            SubElement(root, "path", pen, d=outline, fill=_paint(shape.fill))
        elif isinstance(shape, Dots):
            pen = {"stroke": _paint(shape.fill), "stroke-width": str(2 * shape.radius), "stroke-linecap": "round"}
            SubElement(root, "path", pen, d="".join(f"M{x:.2f} {y:.2f}h0" for x, y in shape.centres))
        elif isinstance(shape, Text):
            font = {
                "font-size": f"{shape.size * _MM_PER_POINT:.2f}",
                "font-weight": "bold" if shape.bold else "normal",
                "text-anchor": _ANCHORS[shape.align],
            }
            text = SubElement(root, "text", font, x=f"{shape.x:.2f}", y=f"{shape.y:.2f}", fill=_paint(shape.colour))
            text.text = shape.text
    return bytes(tostring(root))


def _paint(colour: Colour | None) -> str:
    return "none" if colour is None else f"#{colour:06x}"
