"""Evenings to sort and to keep. Each sheet is read once, and then put in many make-believe photos."""

from functools import cache

import numpy as np
from scorer._referee.night import Night

from calibration.play.deal import deal
from scorer import _pipeline
from scorer._io import decode
from scorer._io.sources import Source
from scorer._model.said import Said
from scorer._recognise.views import Scan
from tests.helpers import png, scans

_PNG = png(np.zeros((1, 1), np.uint8))


def read(source):
    return _pipeline.scan(source, Said(), _pipeline.Tools(decode.photos))


@cache
def played(game, seed):
    """The views of one match's sheets, in the game's order."""
    fields = deal(game, np.random.default_rng(seed)).fields
    pages = scans(game, fields, seed=seed, ppm=4).values()
    return [read(Source("sheet.png", png(picture))).views[0] for picture, _ in pages]


def numbered(views, number, run=1):
    """With None, the sheets have a number that cannot be read."""
    label = {"numbered": True, "match": number, "run": number and run}
    return [view._replace(label=view.label._replace(**label)) for view in views]


def photo(name, *pages, content=None):
    """A file with these views on each page. Files differ unless they are given the same `content`."""
    content, views = content or name, []
    for number, page in enumerate(pages):
        for view in page:
            rectified, mark = view.rectified.copy(), f"{content} {number} {len(views)}".encode()
            rectified[0, : len(mark)] = list(mark)
            views.append(view._replace(source=name, photo=f"{content} {number}", rectified=rectified))
    return Source(name, _PNG + content.encode()), Scan(name, views)


def evening(book, *photos, answers=None, **options):
    """The entries by name, and the reasons of the unplaced files."""
    night = Night(book, Options(**options))
    for source, scan in photos:
        night.add(source, scan)
    entries = {entry.name: entry for entry in night.judge(answers)}
    return entries, dict(night.unplaced)


def files_of(entries):
    return {name: sorted(file.name for file in entry.inputs.files) for name, entry in entries.items()}
