"""Draws a kit as a vector PDF, and describes where its fields are."""

import io
import secrets
import threading
from collections.abc import Sequence
from typing import Any

from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from scorer._art.furniture import match_stamp
from scorer._games.contract import Game
from scorer._model import codes
from scorer._model.errors import UsageError
from scorer._model.page import FIDUCIAL_MM, NUMBERED, PAPERS, Page, Point, Rect
from scorer._model.words import tr
from scorer._print import links
from scorer._print.shapes import draw_bits, draw_shapes

MOST_MATCHES = 1000  # in one print run, which is then a PDF of up to 3,002 pages
_SAVING = threading.Lock()  # all documents read their glyphs through ReportLab's one cursor in the font file
rl_config.useA85 = False  # it makes a PDF a quarter larger, for channels that take only ASCII


def pages(game: Game) -> list[Page]:
    kit = game.kit
    return kit.other_pages(game.setup) + [kit.sheet(name, game.setup, kit.version) for name in game.sheets]


def draw_kit(game: Game, paper: str, matches: int | None = None, link: str | None = None) -> bytes:
    """One plain kit, which is the same every time, or a new print run of kits numbered from 1 to `matches`.

    It is in the language being spoken. With the `link` of an app, its pages point there and name no command.
    """
    link = None if link is None else links.checked(link)
    run = None if matches is None else secrets.randbits(codes.RUN_BITS)
    width, height = PAPERS[paper]
    out = io.BytesIO()
    canvas = Canvas(out, (width * mm, height * mm), invariant=True)
    canvas.setTitle(game.kit.title)
    canvas.setAuthor("scorer")
    if run is not None:
        canvas.setSubject(NUMBERED)
    setup, kit = game.kit.tag(game.setup), pages(game)
    identities = [_identity(game, page, matches is not None, setup is not None) for page in kit]
    for index, (page, identity) in enumerate(zip(kit, identities)):  # stored once, however many kits show it
        canvas.beginForm(f"page{index}")
        _enter_frame(canvas, page, paper)
        draw_shapes(canvas, page.shapes + page.advice(link))
        if identity:
            _draw_fiducials(canvas, page.fiducials, identity)
        canvas.endForm()
    for index, match in _in_order(game, kit, matches):
        canvas.doForm(f"page{index}")
        _enter_frame(canvas, kit[index], paper)
        _draw_tag(canvas, kit[index], identities[index], codes.Tag(setup, match, run))
        canvas.showPage()
    with _SAVING:
        canvas.save()
    return out.getvalue()


def describe_kit(game: Game, paper: str, matches: int | None = None) -> dict[str, Any]:
    """The content of `--layout`."""
    kit = pages(game)
    each = [describe_page(page, paper) for page in kit]
    described = [
        each[index] | ({} if matches is None else {"match": match}) for index, match in _in_order(game, kit, matches)
    ]
    return {"game": game.name, "pages": described}


def describe_page(page: Page, paper: str) -> dict[str, Any]:
    left, top = page.frame.origin(paper)

    def on_paper(rect: Rect) -> list[float]:
        return [round(value, 3) for value in (rect[0] + left, rect[1] + top, rect[2], rect[3])]

    return {
        "sheet": page.sheet,
        "size_mm": list(PAPERS[paper]),
        "marks_mm": [on_paper((x, y, FIDUCIAL_MM, FIDUCIAL_MM)) for x, y in page.fiducials],
        "fields": [{"id": p.id, "kind": p.kind, "rect_mm": on_paper(p.rect)} for p in page.places],
    }


def _in_order(game: Game, kit: Sequence[Page], matches: int | None) -> list[tuple[int, int | None]]:
    """Each page's place in the kit, and its match number. The rules come once, with the first match."""
    if matches is None:
        return [(index, None) for index in range(len(kit))]
    if not 1 <= matches <= MOST_MATCHES:
        raise UsageError(tr("One print run has 1 to {most} matches, not {given}.", most=MOST_MATCHES, given=matches))
    rules = game.kit.rules_pages
    return [(index, match) for match in range(1, matches + 1) for index in range(0 if match == 1 else rules, len(kit))]


def _identity(game: Game, page: Page, numbered: bool, tagged: bool) -> codes.Identity | None:
    if page.sheet is None:
        return None
    return codes.Identity(game.number, game.sheets.index(page.sheet), numbered, tagged, game.kit.version)


def _enter_frame(canvas: Canvas, page: Page, paper: str) -> None:
    """From here on, lengths are millimetres from the frame's top left."""
    left, top = page.frame.origin(paper)
    canvas.transform(mm, 0, 0, -mm, left * mm, (PAPERS[paper][1] - top) * mm)


def _draw_fiducials(canvas: Canvas, corners: Sequence[Point], identity: codes.Identity) -> None:
    side, border = codes.MODULES - 2, [[0] * codes.MODULES]
    for position, corner in enumerate(corners):
        inner = codes.bits(codes.fiducial_word(identity, position), side, side)
        draw_bits(canvas, border + [[0, *row, 0] for row in inner] + border, corner, FIDUCIAL_MM / codes.MODULES)


def _draw_tag(canvas: Canvas, page: Page, identity: codes.Identity | None, tag: codes.Tag) -> None:
    """What differs between the kits of a game: the number for people, and the tag for the reader."""
    if tag.match is not None and tag.run is not None:
        draw_shapes(canvas, match_stamp(page, tag.match, codes.run_name(tag.run)))
    if identity is None or tag == codes.Tag():
        draw_shapes(canvas, page.tag_fillers)
        return
    rows = codes.bits(int.from_bytes(codes.tag_word(identity, tag)), *codes.tag_shape(identity))
    for corner in codes.TAG_FORMATS[identity.version].corners:
        draw_bits(canvas, rows, corner, codes.TAG_MODULE)
