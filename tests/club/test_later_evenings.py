from pathlib import Path

import pytest
from scorer._referee.inputs import File, Inputs
from scorer._referee.judging import Answers

from scorer._referee.book import Book
from scorer._referee.entry import Entry
from tests.evenings import evening, files_of, numbered, photo, played

NAMES = {"A": "Ada", "B": "Bo"}


@pytest.fixture
def book(tmp_path):
    return Book(tmp_path / "book")


def fit(seed, number=None):
    return numbered(played("split-fit", seed), number) if number else played("split-fit", seed)


def test_the_same_photos_add_nothing_under_any_name(book):
    first, _ = evening(book, photo("a.jpg", [*fit(1, 1), *fit(2, 2)]), photo("b.jpg", fit(3)))
    stored = Path(book.path).read_bytes()
    again, _ = evening(book, photo("x/c.jpg", fit(3), content="b.jpg"), photo("a.jpg", [*fit(1, 1), *fit(2, 2)]))
    assert again == first
    assert Path(book.path).read_bytes() == stored


def test_an_evening_that_stopped_half_way_is_finished_by_the_next(book):
    both = photo("a.jpg", [*fit(1, 1), *fit(2, 2)])
    first, _ = evening(book, both)
    book.delete(first["2"].id)
    again, _ = evening(book, both)
    assert again["1"] == first["1"] and again["2"].match == first["2"].match


@pytest.mark.parametrize("number", [None, 3])
def test_a_later_retake_joins_its_match_and_keeps_its_answers(book, number):
    name = str(number or "a")
    evening(book, photo("a.jpg", fit(1, number)), answers={name: Answers(NAMES, [("a.g1.a1", "9")])})
    entries, _ = evening(book, photo("retake.jpg", fit(1, number)[1:]))
    assert files_of(entries) == {name: ["a.jpg", "retake.jpg"]}
    assert (entries[name].match.names, entries[name].match.fields["A.g1.A1"]) == (NAMES, "9")
    assert len(book.results()) == 1


def test_a_missing_sheet_may_come_later(book):
    evening(book, photo("a.jpg", fit(1, 3)[:1]), photo("table/a.jpg", fit(2)[:1]))
    later = photo("b.jpg", fit(1, 3)[1:]), photo("table/a.jpg", fit(2)[:1]), photo("table/b.jpg", fit(2)[1:])
    entries, _ = evening(book, *later)
    assert [entry.match.sheets for entry in entries.values()] == [["A", "B"]] * 2
    assert len(book.results()) == 2


@pytest.mark.parametrize("game", ["split-fit", "kingdom", "shapes"])
def test_a_number_that_comes_back_is_a_new_match(book, game):
    may, june = (photo(f"{seed}.jpg", numbered(played(game, seed), 3)) for seed in (1, 2))
    first, _ = evening(book, may)
    second, _ = evening(book, june)
    assert files_of(second) == {"3": ["2.jpg"]}
    assert book.get(first["3"].id) == first["3"]
    assert files_of(evening(book, june, may)[0]) == {"3": ["1.jpg"], "3-2": ["2.jpg"]}


def test_a_whole_new_match_does_not_complete_an_old_one(book):
    evening(book, photo("a.jpg", fit(1, 3)[:1]))
    entries, _ = evening(book, photo("b.jpg", fit(2, 3)[1:]), photo("c.jpg", fit(2, 3)[:1]))
    assert files_of(entries) == {"3": ["b.jpg", "c.jpg"]}


def test_a_folder_that_is_used_again_keeps_its_evenings_apart(book):
    def table(seed):
        return [photo(f"table/{seed}{view.label.sheet}.jpg", [view]) for view in fit(seed)]

    evening(book, *table(1))
    entries, _ = evening(book, *table(1), *table(2))
    assert files_of(entries)["table-2"] == ["table/2A.jpg", "table/2B.jpg"]


def test_a_match_is_known_after_its_photos_are_deleted(book):
    (entry,) = evening(book, photo("a.jpg", fit(1)))[0].values()
    book.save(*entry.without_photos())
    answers = {"a": Answers(fixes=[("A.g1.A1", "9")])}
    entries, _ = evening(book, photo("a.jpg", fit(1)), photo("b.jpg", fit(1)), answers=answers)
    assert files_of(entries) == {"a": ["match.json"]}
    assert entries["a"].match.fields["A.g1.A1"] == "9"


def test_a_match_from_the_page_is_known(book):
    source, scan = photo("phone.jpg", fit(1))
    inputs = Inputs(files=[file := File.of(source)])
    saved = book.save(Entry(inputs=inputs, match=inputs.rule(lambda _: scan).ruling.match), scans={file.id: scan})
    entries, _ = evening(book, photo("a.jpg", fit(1)))
    assert entries["a"].id == saved.id
