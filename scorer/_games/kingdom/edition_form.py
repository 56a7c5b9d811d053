"""An edition as a form, for people who check it against their own sheets and never see its file."""

import re
from collections.abc import Iterable, Iterator, Mapping

from scorer._games.form import Form, Group, Setting
from scorer._games.kingdom import edition_file as limits
from scorer._games.kingdom import naming
from scorer._games.kingdom.edition import KINDS, ROW_NAMES, City, Cost, Edition, Rows
from scorer._model.field import PLAYER_PAGE
from scorer._model.words import tr

_SIDES = range(limits.LEAST_SIDE, len(ROW_NAMES) + 1)
_VALUES = range(limits.MOST_VALUE + 1)
_NEW_CITY = City(Cost(), (), ())


def show(edition: Edition) -> list[Group]:
    """It has the largest map and the most cities, and `needs` hides what is beyond the edition's."""
    return [*_map(edition), *_resource_sheet(edition)]


def _group(page: str, title: str, entries: Iterable[Setting], is_row: bool = False) -> Group:
    return {"page": page, "title": title, "is_row": is_row, "entries": list(entries)}


def _number(key: str, label: str, value: int, allowed: range, **needs: int) -> Setting:
    return {
        "key": key,
        "label": label,
        "value": str(value),
        "choices": [(str(n), str(n)) for n in allowed],
        "needs": needs,
    }


def _boxes(key: str, label: str, values: Iterable[int], **needs: int) -> Setting:
    return {"key": key, "label": label, "value": " ".join(map(str, values)), "choices": [], "needs": needs}


def _map(edition: Edition) -> Iterator[Group]:
    grid = [row.split() for row in edition.map]
    size = [_number("height", tr("Rows"), len(grid), _SIDES), _number("width", tr("Columns"), len(grid[0]), _SIDES)]
    yield _group("map", tr("The map"), size)
    letters = {(r, c): letter for r, row in enumerate(grid) for c, letter in enumerate(row)}
    kinds = [(letter, naming.kind(kind)) for letter, kind in KINDS.items()]
    for r, name in enumerate(ROW_NAMES):
        spaces: list[Setting] = [
            {
                "key": f"space.{r}.{c}",
                "label": f"{name}{c + 1}",
                "value": letters.get((r, c), kinds[0][0]),
                "choices": kinds,
                "needs": {"height": r + 1, "width": c + 1},
            }
            for c in range(_SIDES[-1])
        ]
        yield _group("map", tr("Row {row}", row=name), spaces, is_row=True)


def _resource_sheet(edition: Edition) -> Iterator[Group]:
    """What decides the totals comes first."""
    forts, shields = edition.fortresses, tr("Shields in each horse box")
    yield _group(
        PLAYER_PAGE,
        tr("Cities and horses"),
        [
            _number("cities", tr("Cities"), len(edition.cities), range(limits.MOST_CITIES + 1)),
            _number("bonus", tr("Points for the most horses"), edition.horse_bonus, _VALUES),
        ],
    )
    for n, city in enumerate((*edition.cities, *[_NEW_CITY] * limits.MOST_CITIES)[: limits.MOST_CITIES], 1):
        costs = [
            _number(f"city{n}.{kind}", tr("Cost in {kind}", kind=naming.kind(kind)), price, _VALUES, cities=n)
            for kind, price in city.cost._asdict().items()
        ]
        horses = _boxes(f"city{n}.shields", shields, city.shields, cities=n)
        gems = _boxes(f"city{n}.stars", tr("Stars in each gem box"), city.stars, cities=n)
        yield _group(PLAYER_PAGE, tr("City {number}", number=n), [*costs, horses, gems])
    yield _group(
        PLAYER_PAGE,
        tr("Fortresses"),
        [
            _number("forts", tr("Fortresses"), forts.number, _VALUES),
            _number("built", tr("Shields when built"), forts.built_shields, _VALUES, forts=1),
            _boxes("fort.shields", shields, forts.shields, forts=1),
        ],
    )
    lengths = range(1, limits.MOST_BOXES + 1)
    rows = [_number(f"row.{row}", naming.kind(row), n, lengths) for row, n in edition.rows._asdict().items()]
    yield _group(PLAYER_PAGE, tr("Boxes in each row"), rows)


def read(edition: Edition, entered: Mapping[str, str]) -> Edition:
    entries = {entry["key"]: (group, entry) for group in show(edition) for entry in group["entries"]}

    def value(key: str) -> str:
        _, entry = entries[key]
        return entered[key] if entered.get(key) in dict(entry["choices"]) else entry["value"]

    def boxes(key: str, most: int) -> list[int]:
        group, entry = entries[key]
        text = entered.get(key, entry["value"])
        digits = re.findall("[0-9]", text)
        if re.search(r"[^0-9\s,;.]", text) or len(digits) > most:
            place = f"{group['title']}, {entry['label']}"
            raise ValueError(
                tr("{place}: type one digit for each box, for up to {most} boxes.", place=place, most=most)
            )
        return list(map(int, digits))

    content = edition.content() | {
        "map": [
            "".join(value(f"space.{r}.{c}") for c in range(int(value("width")))) for r in range(int(value("height")))
        ],
        "rows": {row: int(value(f"row.{row}")) for row in Rows._fields},
        "fortresses": {
            "count": int(value("forts")),
            "built_shields": int(value("built")),
            "shields": boxes("fort.shields", limits.MOST_FORTRESS_HORSES),
        },
        "cities": [
            {
                "cost": {kind: int(value(f"city{n}.{kind}")) for kind in Cost._fields},
                "shields": boxes(f"city{n}.shields", limits.MOST_CITY_HORSES),
                "stars": boxes(f"city{n}.stars", limits.MOST_CITY_GEMS),
            }
            for n in range(1, int(value("cities")) + 1)
        ],
        "horse_bonus": int(value("bonus")),
    }
    try:
        return limits.parse(content)
    except ValueError:  # each value is within its limits, so it is their sum
        raise ValueError(
            tr("That is more rows, fortresses and cities than Scorer can take. Check their numbers.")
        ) from None


FORM = Form(show, read)
