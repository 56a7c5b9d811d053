"""Players' habits that only measure the reader. The reader's authors must not read this file.

Nor may they look at the sheets that it writes, or train on them: a habit that has shaped the reader measures nothing.
Each player keeps to their habit, and a referee who may ask a few questions can recover the true reading.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import groupby, pairwise
from string import ascii_uppercase

import numpy as np

from calibration.simulate import alphabet, gestures, hands
from calibration.simulate.habits import CELL, CHOICE, COUNT, RESOURCE, REWARD, Habit, Turn
from calibration.simulate.paper import Pen, pick_pen
from calibration.simulate.writer import Writer, centre_of
from scorer._model.page import Rect
from scorer._model.photo import Array

_ROUNDS = 8
_WORDS = ("NONE", "ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE")
_NAMES = {"A": ("MARIA", "JONAS", "GRANDMA", "LUCY", "OMAR"), "B": ("PETER", "SOFIA", "DADDY", "HANNAH", "YUKI")}
_HIGHLIGHTERS = ((0.2, 0.93, 0.98), (0.72, 0.45, 0.98), (0.4, 0.92, 0.5), (0.25, 0.65, 0.98), (0.95, 0.8, 0.4))
_EASTERN_DIGITS = (  # from 0 to 9, in the notation of `alphabet`
    "45 54 65 56 45 55", "40 55 59", "39 35 20, 42 62 80", "39 25 10, 32 42 50, 62 82 90", "70 31 33 64, 26 28 59 88",
    "50 24 17 49 88 85 50", "10 41 70, 75 89", "10 35 59, 65 90", "19 34 50, 64 99", "74 34 22 40 71 74 89",
)  # fmt: skip


def _own_seed(writer: Writer) -> int:
    """A seed that is the same on every sheet that this person writes on."""
    return int(writer.density * 2**30)


def _text(turn: Turn, rect: Rect, text: str, share: float, angle: float = 0, width: float = 0.88) -> None:
    """Writes capitals or digits `share` of the field high, or as much smaller as fits `width` of it."""
    writer, rng = turn.writer, turn.writer.rng
    own = np.random.default_rng(_own_seed(writer))
    hand = hands.pick(writer.split, own, ascii_uppercase) if text.isalpha() else writer.hand
    glyphs = [hands.Glyph([], 0.2) if char == " " else hand.glyph(char, rng) for char in text]
    widths = np.array([max(glyph.width * writer.stretch, 0.25) + 0.12 for glyph in glyphs])
    height = min(share * rect[3], width * rect[2] / widths.sum()) * rng.normal(1, 0.06)
    centre = centre_of(rect) + rng.normal(0, 0.04, 2) * rect[2:]
    for char, glyph, x in zip(text, glyphs, np.cumsum(widths) - (widths + widths.sum()) / 2):
        if char != " ":
            place = centre + rng.normal([x, 0], 0.03) * height @ gestures.turn(angle)
            writer.character(turn.paper, glyph, place, height, writer.pen, angle)


def _runs(turn: Turn, pattern: str, value: str) -> Iterator[dict[str, Rect]]:
    """Each run of boxes that hold the value, side by side in one line of a row."""
    wanted = turn.find(pattern, value)
    for (inside, *_), run in groupby(
        turn.find(pattern), lambda f: (f in wanted, f.rpartition(".")[0], turn.rects[f][1])
    ):
        if inside:
            yield {field: wanted[field] for field in run}


def _eastern_digits(turn: Turn) -> Mapping[str, Rect]:
    """Digits as in Egypt and the Gulf. The hand itself changes, so totals and erased digits take these forms too."""
    seed = _own_seed(turn.writer)

    def glyph(char: str, rng: hands.Rng) -> hands.Glyph:
        strokes = alphabet.draw(_EASTERN_DIGITS[int(char)], seed + int(char), 0.25, rng)
        return hands.Glyph([(stroke / 9 - 0.5) * [0.75, 1] for stroke in strokes], 0.7)

    turn.writer.hand = hands.Hand("eastern", glyph)
    return {}


def _sheet_turned(turn: Turn) -> Mapping[str, Rect]:
    """The sheet lies askew or on its side, as many left-handers and children have it, and the digits turn with it."""
    rng, cells = turn.writer.rng, turn.find(f"{CELL}|total", r"\d.*")
    angle = rng.choice([-1, 1]) * rng.choice([rng.uniform(0.6, 1), np.pi / 2])
    for field, rect in cells.items():
        _text(turn, rect, turn.fields[field].replace("+", " "), turn.writer.size, angle + rng.normal(0, 0.1))
    return cells


def _rounds_counted_on(turn: Turn) -> Mapping[str, Rect]:
    """The second game's rounds are numbered from 9 to 16."""
    cells = turn.find(r"\.g2\.", r"[1-9].*")
    for field, rect in cells.items():
        text = " ".join(str(int(number) + _ROUNDS) for number in turn.fields[field].split("+"))
        _text(turn, rect, text, turn.writer.size)
    return cells


def _ordinals(turn: Turn) -> Mapping[str, Rect]:
    """The third round is `3.` as in Germany, or `3º` as in Spain."""
    writer, rng, cells = turn.writer, turn.writer.rng, turn.find(CELL, r"\d")
    raised, size = rng.random() < 0.5, rng.uniform(0.8, 1.25)
    for field, (x, y, w, h) in cells.items():
        centre, height = writer.digit(turn.paper, (x - 0.08 * w, y, w, h), turn.fields[field])
        place = centre + rng.normal([0.55, -0.35 if raised else 0.45], 0.04) * height
        strokes = [s * 0.28 * height for s in gestures.ring(rng)] if raised else gestures.scribble(rng, 4)
        turn.paper.stroke([s * size * (1 if raised else 0.6) + place for s in strokes], writer.fine_pen(0.5 * height))
    return cells


def _inked_over(turn: Turn) -> Mapping[str, Rect]:
    """Each piece is tried in light pencil, and written again in ink once it is settled. Nothing is erased."""
    writer, rng, cells = turn.writer, turn.writer.rng, turn.find(CELL, r"\d")
    pencil, ink = pick_pen(rng, "faint"), pick_pen(rng, str(rng.choice(["ballpoint", "felt"], p=[0.75, 0.25])))
    for field, rect in cells.items():
        writer.digit(turn.paper, rect, turn.fields[field], pencil)
        writer.digit(turn.paper, rect, turn.fields[field], ink)
    return cells


def _first_names(turn: Turn) -> Mapping[str, Rect]:
    """A whole name in place of initials, level or uphill, on the map and in the sample box."""
    spaces, own = turn.find(r"^map\.", "[AB]") | turn.find(r"\.initials$"), _own_seed(turn.writer)
    uphill = (0, 0.25, 0.7)[own % 3]
    for field, rect in spaces.items():
        names = _NAMES[turn.fields[field] if field.startswith("map.") else field[0]]
        _text(turn, rect, names[own % len(names)], 0.35, turn.writer.rng.normal(-uphill, 0.08), 0.9 + 0.25 * uphill)
    return spaces


def _fenced_cuts(turn: Turn) -> Mapping[str, Rect]:
    """Each cut gets posts across it or a wave along it, to stand out from the dotted lines."""
    writer, rng = turn.writer, turn.writer.rng
    posts, reach, count = rng.random() < 0.5, rng.uniform(1.2, 2.6), int(rng.integers(3, 7))
    for x, y, w, h in turn.find(r"^cut\.", "line").values():
        across = np.array([h, w]) / (w + h) * reach
        spots = np.linspace((x, y), (x + w, y + h), 2 * count + 1) + rng.normal(0, 0.35, (2 * count + 1, 2))
        if posts:
            strokes = [gestures.bowed(spot - across, spot + across, rng, 0.08) for spot in spots[1::2]]
        else:
            strokes = [alphabet.smooth(spots + np.resize([1, -1], len(spots))[:, None] * across * 0.7)]
        turn.paper.stroke(strokes, writer.pen)
    return {}


def _chained_crosses(turn: Turn) -> Mapping[str, Rect]:
    """The crosses of one gain are made in one go: a zigzag along the boxes, and another one back."""
    writer, rng = turn.writer, turn.writer.rng
    reach, rounded = rng.uniform(0.3, 0.55), rng.random() < 0.4
    for run in _runs(turn, RESOURCE, ".+"):
        rects = list(run.values())
        while rects:
            count = int(rng.integers(2, 5))
            gain, rects = rects[:count], rects[count:]
            (_, y, w, h), lefts = gain[0], [rect[0] for rect in gain]
            xs, swing = np.array([*lefts, lefts[-1] + w]), np.resize([-reach * h, reach * h], len(gain) + 1)
            for side in (1, -1):
                corners = np.c_[xs, y + h / 2 + side * swing] + rng.normal(0, 0.4, (len(xs), 2))
                turn.paper.stroke([alphabet.smooth(corners) if rounded else corners], writer.pen)
    for rect in turn.find(RESOURCE, "spent").values():
        writer.scribble(turn.paper, rect, rng.uniform(0.8, 1.05))
    return turn.find(RESOURCE, ".+")


def _payments_highlighted(turn: Turn) -> Mapping[str, Rect]:
    """A highlighter goes over what is paid, and the cross shows through."""
    writer, rng, boxes = turn.writer, turn.writer.rng, turn.find(RESOURCE, "spent")
    marker = Pen(rng.uniform(3, 4.5), rng.uniform(0.6, 1), 0.06, _HIGHLIGHTERS[rng.integers(len(_HIGHLIGHTERS))])
    swipe = gestures.dash if rng.random() < 0.5 else gestures.scratch
    for rect in boxes.values():
        writer.mark(turn.paper, rect)
        turn.paper.stroke(writer.placed(swipe(rng), rect, 0.55), marker, 0.1)
    return boxes


def _blanks_closed(turn: Turn) -> Mapping[str, Rect]:
    """At the count, a line or a flat Z closes the unused end of each row, as on a cheque."""
    writer, rng = turn.writer, turn.writer.rng
    form = np.array([(0, -0.3), (1, -0.3), (0, 0.3), (1, 0.3)] if rng.random() < 0.35 else [(0, 0.15), (1, -0.15)])
    for run in _runs(turn, REWARD if rng.random() < 0.5 else f"{REWARD}|{RESOURCE}", ""):
        (x, y, w, h), *others = run.values()
        if others:  # a line through one box would pass for a mark
            corners = form * [others[-1][0] + 0.4 * w - x, h] + [x + 0.3 * w, y + h / 2]
            turn.paper.stroke([gestures.freehand(corners, 0.4 * writer.wander, rng)], writer.pen)
    return {}


def _spelled_out(turn: Turn) -> Mapping[str, Rect]:
    """The counts are words."""
    rng, counts = turn.writer.rng, turn.find(COUNT, r"\d")
    uphill, width = rng.choice([0, rng.uniform(0.2, 0.7)]), rng.uniform(0.9, 1.1)
    for field, rect in counts.items():
        _text(turn, rect, _WORDS[int(turn.fields[field])], 0.45, -uphill, width)
    return counts


def _worked_products(turn: Turn) -> Mapping[str, Rect]:
    """Each count has its owner's value for the shape jotted small in a corner, as in `×3`, for adding up."""
    writer, rng, fields = turn.writer, turn.writer.rng, turn.fields
    top, share = rng.choice([0.02, 0.62]), rng.uniform(0.24, 0.34)
    for field, (x, y, w, h) in turn.find(COUNT, "[1-9]").items():
        round_, pile, shape = field.split(".")
        a_owns = (fields.get(f"{round_}.divider.A") == "x") != (fields.get(f"{round_}.took.{pile}") == "x")
        if value := fields.get(f"{'A' if a_owns else 'B'}.{shape}"):
            sign = writer.placed(gestures.cross(rng), (x + 0.6 * w, y + (top + 0.1) * h, 0.18 * w, 0.18 * h), 0.8)
            turn.paper.stroke(sign, writer.fine_pen(share * h))
            _text(turn, (x + 0.72 * w, y + top * h, 0.36 * w, 0.36 * h), value, share / 0.36, width=1.2)
    return {}


def _strokes_through(corners: Array, rng: hands.Rng) -> Array:
    return np.vstack([gestures.bowed(a, b, rng) for a, b in pairwise(corners)])


def _arrows(turn: Turn) -> Mapping[str, Rect]:
    """An arrow points at the chosen box from the side away from its label. Its tip may or may not get inside."""
    rng, boxes = turn.writer.rng, turn.find(CHOICE, "x")
    length, short, barb = rng.uniform(6, 10), rng.uniform(0, 5.5), rng.uniform(2, 3.5)
    for field, rect in boxes.items():
        rotation = gestures.turn(np.pi * (".took." in field) + rng.normal(0, 0.25))
        lines = ([(length, 0), (0, 0)], [(barb, -0.7 * barb), (0, 0), (barb, 0.7 * barb)])
        strokes = [_strokes_through(rng.normal(line, 0.25), rng) + np.array([short, 0]) for line in lines]
        turn.paper.stroke([s @ rotation + centre_of(rect) for s in strokes], turn.writer.pen)
    return boxes


def _sweeping_ticks(turn: Turn) -> Mapping[str, Rect]:
    """A teacher's tick: it turns in the box, and its tail flies far out over whatever lies there."""
    rng, boxes = turn.writer.rng, turn.find(CHOICE, "x")
    length, rise, way = rng.uniform(1.5, 3), rng.uniform(0.6, 1.3), rng.choice([1, -1], p=[0.8, 0.2])
    for rect in boxes.values():
        tail = np.array([length * rng.normal(1, 0.12), 0]) @ gestures.turn(-rng.normal(rise, 0.1))
        corners = (np.array([(-0.45, -0.4), (0, 0), tail]) + rng.normal([-0.05, 0.25], 0.09, 2)) * [way, 1]
        turn.paper.stroke([_strokes_through(corners, rng) * rect[2:] + centre_of(rect)], turn.writer.pen)
    return boxes


HELD_OUT: dict[str, Habit] = {
    "eastern-digits": Habit(("split-fit",), _eastern_digits),
    "sheet-turned": Habit(("split-fit",), _sheet_turned),
    "rounds-counted-on": Habit(("split-fit",), _rounds_counted_on),
    "ordinals": Habit(("split-fit",), _ordinals),
    "inked-over": Habit(("split-fit",), _inked_over),
    "first-names": Habit(("kingdom",), _first_names),
    "fenced-cuts": Habit(("kingdom",), _fenced_cuts),
    "chained-crosses": Habit(("kingdom",), _chained_crosses),
    "payments-highlighted": Habit(("kingdom",), _payments_highlighted),
    "blanks-closed": Habit(("kingdom",), _blanks_closed),
    "spelled-out": Habit(("shapes",), _spelled_out),
    "worked-products": Habit(("shapes",), _worked_products),
    "arrows": Habit(("shapes",), _arrows),
    "sweeping-ticks": Habit(("shapes",), _sweeping_ticks),
}
