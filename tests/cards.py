"""A game file for the tests, and cards of it."""

import numpy as np

from calibration.simulate import cards
from calibration.simulate.kits import sheets_of
from calibration.simulate.paper import Paper
from scorer._io import options
from scorer._io.sources import Source
from scorer._print import pdf

CROQUET = """\
format = 1
name = "croquet"
title = "Garden croquet"
players = [1, 5]
wins = "lowest"

[fields.hoop]
label = "Hoop"
kind = "number"
count = 4
allowed = { from = 1, to = 7 }

[fields.hedge]
label = "In the hedge"
kind = "tick"
count = 2

[fields.gift]
label = "Gift"
kind = "number"
optional = true

[sums.strokes]
label = "Strokes"
value = "sum(hoop)"

[sums.total]
label = "Total"
value = "strokes + 2 * sum(hedge) - gift"

[fouls.dry-ace]
rule = "Four aces leave no stroke for the hedge."
when = "strokes == 4 and any(hedge)"
"""
PPM = 6


def game(text=CROQUET):
    return options.game(Source("game.toml", text.encode()))


def column(player, hoops, **others):
    """From a text such as "1 2 . 4", where a dot is a blank."""
    fields = {f"{player}.hoop.{n}": value for n, value in enumerate(hoops.split(), 1) if value != "."}
    return fields | {f"{player}.{key.replace('_', '.')}": str(value) for key, value in others.items()}


def card(rules, fields, seed=1, matches=None, paper="a4", more=lambda page, rects: None):
    """Written in ballpoint and scanned flat, as a grey picture. `more` may draw on it too."""
    rng = np.random.default_rng(seed)
    blank = sheets_of(pdf.draw_kit(rules, paper, matches), rules, paper, PPM)["card"]
    page = Paper(blank.picture / np.float32(255), PPM, rng)
    cards.fill(page, blank.places, fields, "drawn", rng, "ballpoint")
    more(page, {place.id: place.rect for place in blank.places})
    return np.uint8(page.picture[:, :, 0].clip(0, 1) * 235)
