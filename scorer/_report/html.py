"""The ruling as HTML that needs no other file."""

import base64
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

import jinja2

from scorer._judge.verdict import Ruling
from scorer._model.words import language, listed, printable, tr
from scorer._recognise.views import View
from scorer._report import drawing, photos
from scorer._report.model import Candidate
from scorer._report.presentation import present

TEMPLATES = Path(__file__).with_name("templates")


def environment(*folders: Path) -> jinja2.Environment:
    """Everything that it prints is escaped."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader([*folders, TEMPLATES]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters.update(path=_path, numbers=_numbers, one_of=_one_of, printable=printable)
    templates.globals.update(tr=tr)
    return templates


_plain_environment = cache(environment)


def _numbers(numbers: Iterable[float]) -> str:
    return " ".join(f"{number:.1f}" for number in numbers)


def _one_of(choices: Iterable[Candidate]) -> str:
    return listed([choice["words"] for choice in choices], "or")


def _path(segments: Iterable[drawing.Segment]) -> str:
    return "".join(f"M{_numbers(start)}L{_numbers(end)}" for start, end in segments)


def section(ruling: Ruling, views: Mapping[str, View], prefix: str = "") -> str:
    """The ruling without its frame. `prefix` begins each HTML id."""
    shown = present(ruling, views)
    marks, addresses = {}, {}
    for sheet in shown["sheets"]:
        name = sheet["name"]
        marks[name] = drawing.draw(sheet, shown["overlays"], views[name])
        addresses[name] = "data:image/jpeg;base64," + base64.b64encode(photos.jpeg(views[name].shown)).decode()
    return (
        _plain_environment()
        .get_template("ruling.html")
        .render(
            shown,
            match=ruling.match,
            marks=marks,
            addresses=addresses,
            prefix=prefix,
            places={sheet["name"]: place for place, sheet in enumerate(shown["sheets"], 1)},
        )
    )


def report(ruling: Ruling, views: Mapping[str, View]) -> str:
    frame = _plain_environment().get_template("report.html")
    return frame.render(title=ruling.game.title, language=language.get(), body=section(ruling, views))
