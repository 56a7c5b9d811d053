"""Pages to learn in tests: simple ones drawn to order, and those of the calibration's designers."""

import json

import cv2
import numpy as np

from calibration.designs import pages, use
from calibration.play.deal import deal
from calibration.simulate.filling import Players
from calibration.simulate.paper import Paper
from scorer._games import registry
from scorer._model.page import Place

PPM = 7  # of `use.pictures`


def design(game, seed=0, setup=None):
    return pages.design(registry.find(game)(setup), seed)


def first_design(game, wanted):
    return next(drawn for seed in range(100) if wanted(drawn := design(game, seed)))


def save_blanks(drawn, folder, form="pdf"):
    """Returns the arguments of `scorer learn` that follow the game."""
    files, areas = use.blanks(drawn, form, np.random.default_rng(0))
    for name, data, _ in (*files, areas):
        (folder / name).write_bytes(data)
    return [*(folder / file.name for file in files), "--areas", folder / areas.name, "-o", folder / "x.kit"]


def edit_areas(folder, change):
    content = json.loads((folder / "areas.json").read_text())
    change(content["pages"])
    (folder / "areas.json").write_text(json.dumps(content))


def written(drawn, seed=0):
    """A legal match's fields, and each of its sheets written in ballpoint and scanned flat."""
    game, rng = drawn.game, np.random.default_rng(seed)
    truth = deal(game.name, rng, setup=game.setup).fields
    players, scans, fields = Players("drawn", rng, "ballpoint", game.name == "kingdom"), {}, {}
    for page, picture in zip(drawn.pages, use.pictures(drawn)):
        for sheet in "AB" if page.sheet == "player" else [page.sheet]:
            rects = {(sheet + id[1:] if page.sheet == "player" else id): rect for id, rect in page.fields.items()}
            paper = Paper(picture / np.float32(255), PPM, rng)
            players.fill(paper, [Place(id, game.fields[id].kind, rect) for id, rect in rects.items()], truth)
            scans[sheet] = cv2.convertScaleAbs(paper.picture[:, :, 0], alpha=235)
            fields |= {id: truth[id] for id in rects if id in truth}
    return fields, scans


def on_table(*scans, turn=0.0):
    """Side by side on a grey table, at five sevenths of their size, and turned by so many degrees."""
    picture = np.hstack([np.pad(scan, 60, constant_values=90) for scan in scans])
    side = int(np.hypot(*picture.shape) * 5 / 7) if turn else None
    size = np.array([side, side] if side else np.array(picture.shape[::-1]) * 5 // 7)
    middle = np.array(picture.shape[::-1]) / 2
    matrix = cv2.getRotationMatrix2D(middle, turn, 5 / 7)
    matrix[:, 2] += size / 2 - middle
    return cv2.warpAffine(cv2.GaussianBlur(picture, (0, 0), 0.7), matrix, size, borderValue=90)


def agreement(read, truth):
    """The share of the written fields that are read rightly, less the blank ones that are not."""
    return 1 - sum(read.get(id) != truth.get(id) for id in {*read, *truth}) / len(truth)
