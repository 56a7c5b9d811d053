"""Two people write a match onto its sheets."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from string import ascii_uppercase

import numpy as np

from calibration.simulate import hands
from calibration.simulate.habits import KNOWN, Turn
from calibration.simulate.hands import Rng
from calibration.simulate.held_out import HELD_OUT
from calibration.simulate.paper import Paper, pick_pen
from calibration.simulate.strange_habits import STRANGE
from calibration.simulate.writer import Writer
from scorer._model.page import Place, Rect

_PENS = ("faint", "ballpoint", "felt")
WAYS = KNOWN | STRANGE | HELD_OUT


class Players:
    def __init__(self, split: str, rng: Rng, trouble: str, with_initials: bool) -> None:
        self.rng, self.trouble = rng, trouble
        kind = trouble if trouble in _PENS else "felt" if trouble == "show-through" else "pencil"
        self.writers = {p: Writer(hands.pick(split, rng), pick_pen(rng, kind), split, rng) for p in "AB"}
        if rng.random() < 0.4:
            self.writers["B"].pen = self.writers["A"].pen
        self.outlines = {player: rng.random() < 0.35 for player in "AB"}
        self.tick = str(rng.choice(["x_mark", "tick", "circle", "slash"], p=[0.4, 0.35, 0.15, 0.1]))
        self.with_habit = str(rng.choice(["A", "B", "AB"], p=[0.25, 0.25, 0.5])) if trouble in WAYS else ""
        if trouble in ("numbered-once", "outlines-alone", "joined-cells"):
            self.outlines |= dict.fromkeys(self.with_habit, False)
        if with_initials:
            self.letters = {player: hands.pick(split, rng, ascii_uppercase) for player in "AB"}
            self.angles = {"A": 0.0, "B": float(rng.choice([0, 1, 2, 3], p=[0.3, 0.1, 0.5, 0.1]) * np.pi / 2)}
            self.initials = {"A": "X", "B": "X"}
            while "X" in self.initials.values() or self.initials["A"] == self.initials["B"]:
                texts = [
                    "".join(rng.choice(list(ascii_uppercase), rng.choice([1, 2, 3], p=[0.3, 0.5, 0.2]))) for _ in "AB"
                ]
                self.initials = {p: p if rng.random() < 0.15 else text for p, text in zip("AB", texts)}

    def fill(self, paper: Paper, places: Sequence[Place], fields: Mapping[str, str]) -> None:
        scribe = str(self.rng.choice(list(self.with_habit or "AB")))
        by = {p.id: next(name for name in (p.id[0], fields.get(p.id), scribe) if name in self.writers) for p in places}
        done: set[str] = set()
        for player in self.with_habit:
            own = {field: rect for field, _, rect in places if by[field] == player}
            done.update(WAYS[self.trouble].write(Turn(self.writers[player], paper, own, fields)))
        for field, kind, rect in (place for place in places if place.id not in done):
            value, player = fields.get(field, ""), by[field]
            writer = self.writers[player]
            if kind in ("digit", "box") and self.rng.random() < (0.2 if self.trouble == "erasures" else 0.03):
                writer.erased(paper, rect, str(self.rng.integers(1, 9)) if kind == "digit" else "")
            if kind == "digit":
                self._digit(paper, writer, rect, value)
            elif kind == "box" and value:
                writer.mark(paper, rect, self.tick if rect[2] > 9 else "x_mark")
                if value == "spent":
                    writer.scribble(paper, rect, self.rng.uniform(0.8, 1.05))
            elif kind == "owner" and value == "x":
                writer.mark(paper, rect, share=self.rng.uniform(0.6, 0.95))
            elif (kind == "owner" and value) or (kind == "initials" and self.initials[player] != player):
                angle = self.angles[player] * (kind == "owner")
                writer.initials(paper, rect, self.initials[player], angle, self.letters[player])
        cuts = [rect for field, kind, rect in places if kind == "edge" and field in fields]
        self.writers["A"].lines(paper, cuts[: len(cuts) // 2])
        self.writers["B"].lines(paper, cuts[len(cuts) // 2 :])
        self._outline(paper, places, fields)

    def _digit(self, paper: Paper, writer: Writer, rect: Rect, value: str) -> None:
        struck = self.trouble == "struck-out" and self.rng.random() < 0.06
        wrong = str(self.rng.integers(1, 9))
        if value == "#":
            writer.fill(paper, rect)
        elif "+" in value:
            writer.two_digits(paper, rect, value.split("+"))
        elif struck and value:
            writer.two_digits(paper, rect, [wrong, value], strike_first=True)
        elif struck:
            writer.struck_digit(paper, rect, wrong)
        elif value:
            writer.digit(paper, rect, value)

    def _outline(self, paper: Paper, places: Sequence[Place], fields: Mapping[str, str]) -> None:
        """Some players draw round each piece on a board."""
        for player in (player for player, outlines in self.outlines.items() if outlines):
            sides: dict[Rect, list[str]] = {}
            for field, _, (x, y, w, h) in (p for p in places if p.id.startswith(f"{player}.g") and p.kind == "digit"):
                for side in ((x, y, w, 0), (x, y + h, w, 0), (x, y, 0, h), (x + w, y, 0, h)) if field in fields else ():
                    sides.setdefault(tuple(np.round(side, 2)), []).append(fields[field])
            drawn = [side for side, values in sides.items() if len(values) == 1 or values[0] != values[1]]
            self.writers[player].lines(paper, drawn, self.rng.uniform(0.2, 0.7))
