import random

import pytest

from scorer._io.sources import Source
from scorer._recognise.views import Scan
from scorer._referee.book import Book
from tests.evenings import evening, files_of, numbered, photo, played


@pytest.fixture
def book(tmp_path):
    return Book(tmp_path / "book")


def fit(seed):
    return played("split-fit", seed)


def apart(prefix, views):
    return [photo(f"{prefix}{place}.jpg", [view]) for place, view in enumerate(views)]


@pytest.mark.parametrize("shuffle", range(3))
def test_numbers_beat_folders_photos_and_order(book, shuffle):
    one, two = numbered(fit(1), 1), numbered(fit(2), 2)
    photos = [
        photo("x/a.jpg", [one[0], two[1]]),
        photo("x/b.jpg", [two[0]]),
        photo("y/c.jpg", [one[1], *numbered(played("shapes", 1), 3)]),
    ]
    random.Random(shuffle).shuffle(photos)
    entries, unplaced = evening(book, *photos)
    assert files_of(entries) == {"1": ["x/a.jpg", "y/c.jpg"], "2": ["x/a.jpg", "x/b.jpg"], "3": ["y/c.jpg"]}
    assert not unplaced
    alone, _ = evening(Book(f"{book.path}2"), photo("1.jpg", fit(1)), photo("2.jpg", fit(2)))
    assert [entries[name].match.fields for name in "12"] == [alone[name].match.fields for name in "12"]


def test_another_run_or_game_is_a_second_match_of_that_name(book):
    entries, _ = evening(
        book,
        *apart("a", numbered(fit(1), 3)),
        *apart("b", numbered(fit(2), 3, run=2)),
        *apart("c", numbered(played("shapes", 1), 3)),
    )
    assert files_of(entries) == {"3": ["a0.jpg", "a1.jpg"], "3-2": ["b0.jpg", "b1.jpg"], "3-3": ["c0.jpg"]}


def test_a_kit_printed_twice_is_sorted_by_folder_and_never_by_guess(book):
    entries, unplaced = evening(book, *apart("a", numbered(fit(1), 3)), *apart("b", numbered(fit(2), 3)))
    assert not entries
    assert len(unplaced) == 4 and "Several matches have the number 3" in unplaced["a0.jpg"]
    entries, unplaced = evening(
        Book(f"{book.path}2"), *apart("may/", numbered(fit(1), 3)), *apart("june/", numbered(fit(2), 3))
    )
    assert files_of(entries) == {"3": ["may/0.jpg", "may/1.jpg"], "3-2": ["june/0.jpg", "june/1.jpg"]}


def test_sheets_without_numbers_go_by_folder_or_photo(book):
    entries, unplaced = evening(
        book,
        *apart("table 10/", played("kingdom", 1)),
        photo("table 2/only.jpg", fit(3)[:1]),
        photo("both.jpg", fit(1)),
        *apart("loose", fit(2)),
    )
    assert list(entries) == ["both", "table 2", "table 10"]
    assert [entry.match.sheets for entry in entries.values()] == [["A", "B"], ["A"], ["map", "A", "B"]]
    assert list(unplaced) == ["loose0.jpg", "loose1.jpg"]


def test_a_folder_of_several_matches_falls_back_on_its_photos(book):
    shapes = [played("shapes", seed) for seed in (1, 2)]
    photos = [photo("may/a.jpg", fit(1)), photo("may/b.jpg", fit(2)), photo("may/c.jpg", fit(3)[:1])]
    entries, unplaced = evening(book, *photos, photo("may/stack.pdf", *shapes))
    assert list(entries) == ["a", "b", "stack", "stack-2"]
    assert entries["stack"].match.fields != entries["stack-2"].match.fields
    assert list(unplaced) == ["may/c.jpg"]


def test_a_folder_of_several_matches_pairs_no_sheets_of_another_game(book):
    shapes = [photo(f"may/{seed}.jpg", played("shapes", seed)) for seed in (1, 2)]
    strays = apart("may/stray", [fit(1)[0], fit(2)[1]])
    entries, unplaced = evening(book, *shapes, *strays, *apart("table/", [*fit(3), *played("shapes", 3)]))
    assert (list(entries), len(unplaced)) == (["1", "2", "table", "table-2"], 2)


def test_the_pages_of_one_scan_can_be_one_match(book):
    entries, _ = evening(book, photo("scan.pdf", fit(1)[:1], fit(1)[1:]))
    assert entries["scan"].match.sheets == ["A", "B"]


def test_a_photo_of_two_tables_without_numbers_is_not_paired(book):
    entries, unplaced = evening(book, photo("all.jpg", [*fit(1), *fit(2)]))
    assert not entries
    assert "4 different player sheets" in unplaced["all.jpg"]


def test_retakes_and_copies_join_their_match(book):
    entries, unplaced = evening(
        book,
        photo("close.jpg", fit(2)[1:]),
        photo("one.jpg", fit(1)),
        photo("two.jpg", fit(2)),
        photo("again.jpg", fit(1)),
        photo("backup/one.jpg", fit(1), content="one.jpg"),
    )
    assert sorted(map(len, files_of(entries).values())) == [2, 2]
    assert files_of(entries)["two"] == ["close.jpg", "two.jpg"]
    assert not unplaced


def test_an_unreadable_number_is_settled_only_by_a_photo_or_a_folder(book):
    one, two = numbered(fit(1), 1), numbered(fit(2), 2)
    entries, unplaced = evening(
        book,
        photo("one.jpg", [one[0], *numbered(one[1:], None)]),
        photo("two.jpg", two[:1]),
        photo("lost.jpg", numbered(two[1:], None)),
    )
    assert [entry.match.sheets for entry in entries.values()] == [["A", "B"], ["A"]]
    assert "number cannot be read" in unplaced["lost.jpg"]


def test_a_match_file_does_not_count_beside_its_own_photos(book):
    kingdom = photo("table/a.jpg", played("kingdom", 1))
    (entry,) = evening(Book(f"{book.path}2"), kingdom)[0].values()
    source = Source("table/match.json", entry.match.to_json().encode())
    match_file = source, Scan(source.name, match_file=source)
    entries, unplaced = evening(book, match_file, kingdom)
    assert (list(entries), list(unplaced)) == (["table"], ["table/match.json"])
    assert list(evening(Book(f"{book.path}3"), match_file)[0]) == ["match"]
