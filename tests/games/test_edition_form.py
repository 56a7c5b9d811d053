import pytest

from scorer._games.kingdom.edition_form import FORM
from scorer._games.kingdom.house import HOUSE


def test_confirming_changes_nothing():
    shown = {entry["key"]: entry["value"] for group in FORM.show(HOUSE) for entry in group["entries"]}
    assert FORM.read(HOUSE, shown) == FORM.read(HOUSE, {}) == HOUSE


def test_every_value_can_be_changed():
    entered = {
        "height": "2",
        "width": "8",
        "space.1.7": "C",
        "cities": "6",
        "city6.wood": "2",
        "city6.stars": "3, 0 12",
    }
    entered |= {"city1.shields": "", "forts": "3", "built": "2", "fort.shields": "1", "bonus": "5", "row.gem": "12"}
    edition = FORM.read(HOUSE, entered)
    assert edition.map == ("g w m s g h w g", "s V g F w C g C")
    assert (edition.cities[5], edition.cities[0].shields) == (((0, 2, 0), (), (3, 0, 1, 2)), ())
    assert (edition.fortresses, edition.horse_bonus, edition.rows.gem) == ((3, 2, (1,)), 5, 12)


@pytest.mark.parametrize(
    ("entered", "words"),
    [
        ({"city2.stars": "two"}, "City 2, Stars in each gem box: type one digit"),
        ({"fort.shields": "1 1 1 1"}, "up to 3 boxes"),
        ({"row.grain": "80", "row.wood": "80"}, "more rows"),
    ],
)
def test_a_wrong_value_is_named_in_plain_words(entered, words):
    with pytest.raises(ValueError, match=words):
        FORM.read(HOUSE, entered)
