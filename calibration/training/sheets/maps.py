"""Training maps: initials and crosses in the spaces, and cuts between them."""

from __future__ import annotations

from string import ascii_uppercase

import numpy as np

from calibration.simulate import alphabet, gestures, hands, marking
from calibration.simulate.hands import Rng
from calibration.simulate.paper import Paper, printed
from calibration.simulate.writer import Writer, centre_of
from calibration.training.sheets import blanks, common
from calibration.training.sheets.common import PAPER_PPM, Sheet, Written
from scorer._model.field import Kind
from scorer._model.page import Rect
from scorer._recognise.classes import OTHER_INITIALS, VOID

_ALIKE_LETTERS = ("ARHK", "BRPD", "DOQCG", "UVYJ", "MNHW", "EFTP", "SGZJ", "ITLJ", "KXYR")
_SPACES = 7  # a side


def _designed(rng: Rng) -> blanks.Blank:
    """Spaces with tints and artwork, between dotted, dashed or thin grey lines."""
    side = rng.uniform(16, 24)
    design, places = blanks.Design(int(_SPACES * side + 10), rng), []
    tinted, art_size = rng.random() < 0.45, rng.uniform(0.25, 0.85)
    art_darkness = rng.uniform(0.12, 1 if art_size < 0.6 else 0.55) * (rng.random() < 0.8)
    inset = rng.uniform(0.6, 1.8) * (rng.random() < 0.2)  # tiles, with the lines between them
    art_shift = rng.integers(-1, 2, 2) * (0.88 - art_size) / 2 * side
    design.box((5, 5, _SPACES * side, _SPACES * side), 0, None, rng.uniform(0.3, 1.4), 1)
    terrains = [(design.pick_art(), rng.uniform(0, 0.3) if tinted else None) for _ in range(6)]
    for row, column in np.ndindex(_SPACES, _SPACES):
        x, y = 5 + column * side, 5 + row * side
        art, tint = terrains[rng.integers(len(terrains))]
        design.box((x + inset, y + inset, side - 2 * inset, side - 2 * inset), 0, tint, 0, 0)
        design.art(art, centre_of((x, y, side, side)) + art_shift, art_size * side, art_darkness)
        places.append((Kind.OWNER, (x, y, side, side)))
        places += [(Kind.EDGE, (x, y, 0, side))] * (column > 0) + [(Kind.EDGE, (x, y, side, 0))] * (row > 0)
    lines = [
        (rng.uniform(0.35, 0.8), rng.uniform(0.45, 1), rng.uniform(1.2, 3.2), 0),
        (rng.uniform(0.15, 0.45), rng.uniform(0.35, 1), rng.uniform(1.8, 5), rng.uniform(0.3, 0.6)),
        (rng.uniform(0.15, 0.3), rng.uniform(0.2, 0.45), side, 1),
    ][rng.choice(3, p=[0.4, 0.5, 0.1])]
    for rect in (rect for kind, rect in places if kind == Kind.EDGE):
        design.dashes(rect, *lines)
    return design.finish(places)


def _blank(rng: Rng) -> blanks.Blank:
    way = rng.random()
    if way < 0.45:
        return _designed(rng)
    if way < 0.49:  # the boxes in which players show their initials
        return blanks.mosaic(blanks.kit_sheet("kingdom", "A", rng), Kind.INITIALS, 28, 5, rng)
    return blanks.band(blanks.kit_sheet("kingdom", "map", rng), Kind.OWNER, 190, rng)


def _signatures(split: str, rng: Rng) -> list[tuple[Writer, str, float]]:
    """Eight sets of initials by two writers, alike enough that neither pen nor hand tells them apart."""
    signatures: list[tuple[Writer, str, float]] = []
    alike = str(rng.choice(_ALIKE_LETTERS))
    for _ in range(2):
        chars = "0123456789" if split == "train" and rng.random() < 0.25 else ascii_uppercase
        writer = common.pick_writer(split, rng, chars)
        if split == "train" and chars.isalpha() and rng.random() < 0.15:
            chars = "".join(char for char in alphabet.FORMS if char.isalpha())
            writer.hand = hands.pick("drawn", rng, chars)
        if signatures and rng.random() < 0.5:
            writer.pen = signatures[0][0].pen
        letters = list(rng.choice(list(alike if chars.isalpha() and rng.random() < 0.5 else chars), 5))
        texts = {"".join(rng.choice(letters, rng.choice([1, 2, 3], p=[0.35, 0.45, 0.2]))) for _ in range(3)}
        texts.add(str(rng.choice(["A", "B"] if chars.isalpha() else letters)))
        signatures += [(writer, t, rng.integers(4) * np.pi / 2) for t in sorted(texts - {"X"})]
    return signatures


def _space(paper: Paper, rect: Rect, signatures: list[tuple[Writer, str, float]], rng: Rng) -> Written:
    who, way = int(rng.integers(len(signatures))), rng.random()
    writer, text, angle = signatures[who]
    if rng.random() < 0.07:
        writer.erased(paper, rect, text[0] if rng.random() < 0.7 else "")
    if way < 0.1:
        return Written(Kind.OWNER, rect, "")
    if way < 0.2:
        writer.mark(paper, rect, share=rng.uniform(0.4, 0.98))
        return Written(Kind.OWNER, rect, "x")
    writer.initials(paper, rect, text, angle if rng.random() < 0.4 else rng.integers(4) * np.pi / 2)
    if way > 0.98:
        x, y, w, h = rect
        marking.ring_round(writer, paper, (x + 0.19 * w, y + 0.19 * h, 0.62 * w, 0.62 * h))
    return Written(Kind.OWNER, rect, text if text in ("A", "B") else OTHER_INITIALS, who + 1, text)


def sheet(split: str, rng: Rng) -> Sheet:
    blank = _blank(rng)
    paper, signatures = Paper(printed(blank.picture, rng), PAPER_PPM, rng), _signatures(split, rng)
    spaces = [rect for kind, rect in blank.places if kind in (Kind.OWNER, Kind.INITIALS)]
    common.show_through(paper, signatures[0][0], spaces)
    written = [_space(paper, rect, signatures, rng) for rect in spaces]
    writers, share = (signatures[0][0], signatures[-1][0]), rng.uniform(0.25, 0.6)
    cuts: list[list[Rect]] = [[], []]
    for rect in (rect for kind, rect in blank.places if kind == Kind.EDGE):
        who, way = int(rng.integers(2)), rng.random()
        if way < share:
            cuts[who].append(rect)
        elif way > 0.96:  # an erased cut
            pen = writers[who].pen
            ghost = pen._replace(darkness=min(0.7, pen.darkness) * rng.uniform(0.05, 0.22))
            paper.stroke([gestures.freehand(np.array([rect[:2], np.add(rect[:2], rect[2:])]), 0.6, rng)], ghost, 0.2)
        written.append(Written(Kind.EDGE, rect, "line" if way < share else VOID if way > 0.96 else ""))
    for writer, drawn in zip(writers, cuts):
        writer.lines(paper, drawn)
    common.scatter_tokens(paper, spaces)
    return Sheet(paper, written, blank.expected, blank.learned)
