"""Keeps the message catalogues in step with the source: `python -m calibration.catalogues`."""

import tomllib
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from calibration.paths import ROOT
from scorer._games import shipped

PACKAGE = ROOT / "scorer"
CATALOGUES = sorted(PACKAGE.glob("_model/locale/*/LC_MESSAGES/scorer.po"))


def extracted() -> Catalog:
    """Every marked message, with the files that use it. Line numbers would change with each edit."""
    template = Catalog()
    found = extract_from_dir(
        PACKAGE,
        method_map=[("**.py", "python"), ("**.js", "javascript"), ("**/templates/*.html", "jinja2")],
        options_map={"**/templates/*.html": {"silent": "false"}},  # or a template with a fault is passed over
        keywords={"tr": None, "tr_n": (1, 2), "tr_later": None},
        directory_filter=lambda folder: True,  # Babel would skip those that begin with an underscore
    )
    for file, _, message, _, _ in found:
        template.add(message, locations=[(file, 0)])
    for name in shipped.NAMES:
        for message in _words_in(tomllib.loads(shipped.text(name))):
            template.add(message, locations=[(f"_games/described/{name}.toml", 0)])
    return template


def _words_in(game: dict[str, Any]) -> list[str]:
    """What players read of a game file."""
    boxes = [*game["fields"].values(), *game["sums"].values()]
    labels = [own[key] for own in boxes for key in ("label", "hint") if key in own]
    return [game["title"], *(text for rule in game["rules"].items() for text in rule), *labels]


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    """Without the messages that are untranslated or fuzzy, which are then shown in English."""
    file = BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def update() -> None:
    template = extracted()
    for path in CATALOGUES:
        catalogue = read(path)
        catalogue.update(template, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
        path.with_suffix(".mo").write_bytes(compiled(read(path)))
        for message in catalogue:
            forms = message.string if message.pluralizable else [message.string]
            if message.fuzzy or not (forms and all(forms)):
                print(f"{path.relative_to(ROOT)}: translate {message.id!r}")


if __name__ == "__main__":
    update()
