"""Evenings to sort and to keep. Each sheet is read once, and then put in many make-believe photos."""

from functools import cache

import numpy as np

from calibration.play.deal import deal
from scorer import _pipeline
from scorer._io import decode
from scorer._io.sources import Source
from scorer._model.said import Said
from scorer._papers.fingerprints import filed, fingerprinted
from scorer._recognise.views import Scan
from scorer._referee.evening import Evening
from scorer._referee.orders import Orders, carry_out
from scorer._referee.placing import Terms
from scorer._referee.referee import Referee
from tests.helpers import png, scans

TOOLS = _pipeline.Tools(decode.photos)
_PNG = png(np.zeros((1, 1), np.uint8))
_PPM = 4


def read(source):
    return _pipeline.scan(source, Said(), TOOLS)


@cache
def fields_of(game, seed):
    return deal(game, np.random.default_rng(seed)).fields


@cache
def _written(game, seed, hand, changes=()):
    return scans(game, {f: v for f, v in (fields_of(game, seed) | dict(changes)).items() if v}, seed=hand, ppm=_PPM)


def pictures(game, seed, changes=None, hand=None):
    """One match's sheets. With `changes`, the very same papers after those fields were erased or written anew."""
    changes, hand, pages = tuple(sorted((changes or {}).items())), seed if hand is None else hand, {}
    for sheet, (picture, rects) in _written(game, seed, hand).items():
        pages[sheet] = picture = picture.copy()
        for field in (field for field, _ in changes if field in rects):
            x, y, width, height = (round(length * _PPM) for length in rects[field])
            window = np.s_[y + 1 : y + height - 1, x + 1 : x + width - 1]
            picture[window] = _written(game, seed, hand, changes)[sheet][0][window]
    return pages


@cache
def _view(picture):
    return read(Source("sheet.png", picture)).views[0]


def played(game, seed, changes=None, hand=None):
    """The views of those sheets, in the game's order."""
    return [_view(png(picture)) for picture in pictures(game, seed, changes, hand).values()]


def numbered(views, number, run=1):
    """With None, the sheets have a number that cannot be read."""
    label = {"numbered": True, "match": number, "run": number and run}
    return [view._replace(label=view.label._replace(**label)) for view in views]


def photo(name, *pages, content=None, taken=""):
    """A file with these views on each page. Files differ unless they are given the same `content`."""
    content = content or name
    views = [
        view._replace(source=name, photo=f"{content} {number}", taken=taken and f"2026-03-14T{taken}")
        for number, page in enumerate(pages)
        for view in page
    ]
    return Source(name, _PNG + content.encode()), fingerprinted(Scan(name, views))


class Reader(Referee):
    """Takes the scans of make-believe photos in place of reading them."""

    def __init__(self, book, photos=()):
        super().__init__(book, TOOLS)
        self.scans_given = {source.data: scan for source, scan in photos}

    def read(self, file, source, setups, tools):
        if self.book.has_scan(file) or source.data not in self.scans_given:
            return super().read(file, source, setups, tools)
        return file, filed(self.scans_given[source.data], file.id), True


def give(book, *photos, evening=None, players=None, fouls=None, **orders):
    """As `scorer batch` does. Gives the listing and the warnings."""
    night = Evening(Reader(book, photos), evening)
    terms = Terms(Said(fouls=fouls), {key: dict(zip("AB", names)) for key, names in (players or {}).items()})
    files = [night.add(page, terms, TOOLS) for source, _ in photos for page in night.pages(source, source.name, TOOLS)]
    return carry_out(night, Orders(terms, **orders), night.sort(files, terms, TOOLS) if photos else None)


def evening(book, *photos, **options):
    """The entries by name, and the reasons of the unplaced files."""
    listing, _ = give(book, *photos, **options)
    entries = {result.name: entry for result, entry, _ in listing.matches()}
    return entries, {file: reason.text for file, reason, _ in listing.unplaced}


def files_of(entries):
    return {name: sorted(file.name for file in entry.inputs.files) for name, entry in entries.items()}
