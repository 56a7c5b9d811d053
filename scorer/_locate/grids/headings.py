"""Reads a printed heading such as "Game 2" above a grid, with Tesseract when it is installed."""

import re
import shutil

import cv2
import numpy as np

from scorer._locate.grids.crossings import SIZE, SQUARE, outline
from scorer._locate.images import PAPER, ink_of, lattice, project, resample
from scorer._model.photo import Array

_STEP = 100  # pixels a cell
_CELLS_ABOVE, _CELLS_BESIDE = 4.6, 1.3  # how far from the grid a heading is sought
_INK, _LEAST_INKED = 0.3 * PAPER, 0.001  # with a smaller share of such pixels, nothing is written there
_GRAIN, _GAIN = 25, 2.2  # ink that is taken off, and the contrast that Tesseract then gets
_SECONDS = 10
_GAME = re.compile(r"\b(?:game|spiel|juego)\s*([12I|l])(?![0-9a-z])", re.IGNORECASE)
_PLAYER = re.compile(r"\b(?:player|spieler|jugador)\s*([AB12])\b", re.IGNORECASE)
_NOT_A_HEADING = re.compile(r"score|total|points|cells|first|pick|punkte|summe|erst|puntos|elige|[+=]", re.IGNORECASE)


def available() -> bool:
    return shutil.which("tesseract") is not None


def read(photo: Array, nodes: Array) -> tuple[str | None, str | None]:
    """The player and the game that the nearest headings name."""
    import pytesseract

    mesh = lattice(np.arange(-_CELLS_BESIDE, SIZE + _CELLS_BESIDE), np.arange(-_CELLS_ABOVE, 1))
    strip = resample(photo, project(cv2.getPerspectiveTransform(SQUARE, outline(nodes)), mesh), _STEP)
    ink = ink_of(strip, _STEP // 3)
    if (ink > _INK).mean() < _LEAST_INKED:
        return None, None
    clean = cv2.bitwise_not(cv2.convertScaleAbs(cv2.subtract(ink, np.full_like(ink, _GRAIN)), alpha=_GAIN))
    try:
        words = pytesseract.image_to_data(clean, config="--psm 11", output_type="dict", timeout=_SECONDS)
    except (RuntimeError, OSError):  # it is broken or stuck: the order of the grids decides
        return None, None
    lines: dict[int, tuple[int, str]] = {}
    for block, top, text in zip(words["block_num"], words["top"], words["text"]):
        lines[block] = top, f"{lines.get(block, (0, ''))[1]} {text}"
    texts = [text for _, text in sorted(lines.values(), reverse=True) if not _NOT_A_HEADING.search(text)]
    player, game = (next((found[0] for t in texts if len(found := p.findall(t)) == 1), None) for p in (_PLAYER, _GAME))
    return player and "AB"[player.upper() in "B2"], game and "12"[game == "2"]
