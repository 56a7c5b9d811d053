"""Draws a page's shapes on a ReportLab canvas whose unit is the millimetre, with y downwards."""

from collections.abc import Iterable
from itertools import accumulate

from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_CENTER, TA_LEFT
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from scorer._model.page import Dots, Path, Point, Prose, QrCode, Shape, Text
from scorer._print import fonts

_ROUND = 1  # PDF's number for round joins and caps
_NON_ZERO = 1  # ReportLab's number for that winding rule
_LEADING, _PARAGRAPH_GAP = 1.25, 0.4  # in font sizes
_SHRINKING, _SMALLEST = 0.97, 2.0  # of prose that does not fit: a share for each try, and points
_SHARE_BEFORE = {"left": 0.0, "centre": 0.5, "right": 1.0}  # of a line's width, before its x


def draw_shapes(canvas: Canvas, shapes: Iterable[Shape]) -> None:
    canvas.setLineJoin(_ROUND)
    canvas.setLineCap(_ROUND)
    for shape in shapes:
        if isinstance(shape, Path):
            _draw_path(canvas, shape)
        elif isinstance(shape, Dots):
            canvas.setFillColor(HexColor(shape.fill))
            for x, y in shape.centres:
                canvas.circle(x, y, shape.radius, stroke=0, fill=1)
        elif isinstance(shape, Text):
            _draw_text(canvas, shape)
        elif isinstance(shape, QrCode):
            _draw_qr_code(canvas, shape)
        else:
            _draw_prose(canvas, shape)


def draw_bits(canvas: Canvas, rows: list[list[int]], corner: Point, module: float) -> None:
    path = canvas.beginPath()  # one path, or renderers leave pale seams between the modules
    for r, row in enumerate(rows):
        for c, white in enumerate(row):
            if not white:
                path.rect(corner[0] + c * module, corner[1] + r * module, module, module)
    canvas.setFillGray(0)  # black ink alone, on a colour printer too
    canvas.drawPath(path, stroke=0, fill=1, fillMode=_NON_ZERO)


def _draw_qr_code(canvas: Canvas, shape: QrCode) -> None:
    from reportlab.graphics.barcode import qrencoder  # slow to load; but segno would add to the app's download

    code = qrencoder.QRCode(None, qrencoder.QRErrorCorrectLevel.L)  # the level with the fewest, largest squares
    code.addData(qrencoder.QR8bitByte(shape.text))
    code.make()
    rows = [[int(not dark) for dark in row] for row in code.modules]
    draw_bits(canvas, rows, shape.corner, shape.side / len(rows))


def _draw_path(canvas: Canvas, shape: Path) -> None:
    path = canvas.beginPath()
    path.moveTo(*shape.points[0])
    for point in shape.points[1:]:
        path.lineTo(*point)
    if shape.closed:
        path.close()
    if shape.stroke is not None:
        canvas.setLineWidth(shape.width)
        canvas.setStrokeColor(HexColor(shape.stroke))
    if shape.fill is not None:
        canvas.setFillColor(HexColor(shape.fill))
    canvas.drawPath(path, stroke=shape.stroke is not None, fill=shape.fill is not None)


def _draw_text(canvas: Canvas, text: Text) -> None:
    runs = fonts.runs(text.text, text.bold)
    width = sum(stringWidth(words, font, text.size) for font, words in runs)
    scale = min(1.0, text.room * mm / width) if text.room and width else 1.0
    canvas.saveState()
    canvas.transform(scale / mm, 0, 0, -scale / mm, text.x, text.y)
    line = canvas.beginText(-width * _SHARE_BEFORE[text.align], 0)
    line.setFillColor(HexColor(text.colour))
    for font, words in runs:
        line.setFont(font, text.size)
        line.textOut(words)
    canvas.drawText(line)
    canvas.restoreState()


def _draw_prose(canvas: Canvas, prose: Prose) -> None:
    x, y, width, height = prose.rect
    size = prose.size
    while True:  # ReportLab's KeepInFrame would shrink it too, but by far more than is needed
        paragraphs = [Paragraph(fonts.marked_up(words), _style(prose, size)) for words in prose.paragraphs]
        steps = [paragraph.wrap(width * mm, height * mm)[1] + size * _PARAGRAPH_GAP for paragraph in paragraphs]
        spare = height * mm - sum(steps) + size * _PARAGRAPH_GAP
        if spare >= 0 or size < _SMALLEST:
            break
        size *= _SHRINKING
    canvas.saveState()
    canvas.transform(1 / mm, 0, 0, -1 / mm, x, y)
    for paragraph, below in zip(paragraphs, accumulate(steps)):
        paragraph.drawOn(canvas, 0, size * _PARAGRAPH_GAP - below - (spare / 2 if prose.middle else 0))
    canvas.restoreState()


def _style(prose: Prose, size: float) -> ParagraphStyle:
    return ParagraphStyle(
        "prose",
        fontName=fonts.family(),
        fontSize=size,
        leading=size * _LEADING,
        textColor=HexColor(prose.colour),
        alignment=TA_CENTER if prose.align == "centre" else TA_LEFT,
    )
