"""What a later call does to the matches that a book has."""

import pytest

from scorer._papers.roles import in_role
from scorer._referee import changes, uploads
from scorer._referee.book import Book
from scorer._referee.standings import standings
from tests.evenings import TOOLS, Reader, evening, fields_of, files_of, give, numbered, photo, played
from tests.helpers import GAMES

ADA_BO = ("Ada", "Bo")


@pytest.fixture
def book(tmp_path):
    return Book(tmp_path / "book")


def fit(seed, number=None, changes=None):
    return numbered(played("split-fit", seed, changes), number) if number else played("split-fit", seed, changes)


def counted(book):
    return {(result.evening, result.name): list(result.names.values()) for result in book.results() if result.counts}


def test_the_same_photos_change_nothing_under_any_name_in_any_evening(book):
    first, _ = evening(book, photo("a.jpg", [*fit(1, 1), *fit(2, 2)]), photo("b.jpg", fit(3)), evening="may")
    again = photo("x/c.jpg", fit(3), content="b.jpg"), photo("a.jpg", [*fit(1, 1), *fit(2, 2)])
    assert (evening(book, *again, evening="june")[0], list(book.evenings())) == (first, ["may"])


def test_an_evening_that_stopped_half_way_is_finished_by_the_next(book):
    both = photo("a.jpg", [*fit(1, 1), *fit(2, 2)])
    first, _ = evening(book, both)
    book.delete(first["2"].id)
    again, _ = evening(book, both)
    assert again["1"] == first["1"] and again["2"].match == first["2"].match


@pytest.mark.parametrize("number", [None, 3])
def test_a_later_retake_joins_its_match_and_keeps_its_answers(book, number):
    name = str(number or "a")
    evening(book, photo("a.jpg", fit(1, number)), players={name: ADA_BO}, fixes=[(name, ("a.g1.a1", "9"))])
    entries, _ = evening(book, photo("retake.jpg", fit(1, number)[:1]), evening="next day")
    assert files_of(entries) == {name: ["a.jpg", "retake.jpg"]}
    assert (entries[name].match.names["A"], entries[name].match.fields["A.g1.A1"]) == ("Ada", "9")
    assert len(book.results()) == 1


def test_an_old_answer_hides_no_later_mark(book):
    later = [field for field, value in fields_of("split-fit", 1).items() if ".g2." in field and value > "3"]
    evening(book, photo("early.jpg", fit(1, 1, dict.fromkeys(later, ""))), fixes=[("1", (later[0], ""))])
    (entry,) = evening(book, photo("late.jpg", fit(1, 1)))[0].values()
    assert (entry.match.fields, entry.match.verdict.status) == (fields_of("split-fit", 1), "clean")


@pytest.mark.parametrize("order", [1, -1])
def test_a_sheet_with_a_slip_mended_is_the_same_match_and_counts_as_mended(book, order):
    truth = fields_of("shapes", 1)
    slip = {field: str(int(truth.get(field, 0)) + 1) for field in ("r1.pile1.circle", "r1.pile1.square")}
    for given in [photo("slip.jpg", played("shapes", 1, slip)), photo("mended.jpg", played("shapes", 1))][::order]:
        (entry,) = evening(book, given)[0].values()
    assert (entry.match.fields, entry.match.verdict.status, len(book.results())) == (truth, "clean", 1)


def test_a_missing_sheet_may_come_later(book):
    evening(book, photo("a.jpg", fit(1, 3)[:1]), photo("table/a.jpg", fit(2)[:1]))
    later = photo("b.jpg", fit(1, 3)[1:]), photo("table/a.jpg", fit(2)[:1]), photo("table/b.jpg", fit(2)[1:])
    entries, _ = evening(book, *later)
    assert [entry.match.verdict.status for entry in entries.values() if entry.match.verdict.winner] == ["clean"] * 2
    assert len(book.results()) == 2


@pytest.mark.parametrize("other", [{"evening": "june"}, {"evening": "may", "players": {"3": ("Cy", "Di")}}])
def test_a_number_alone_proposes_a_pairing_across_evenings_or_players_and_a_person_settles_it(book, other):
    evening(book, photo("a.jpg", fit(1, 3)[:1]), evening="may", players={"3": ADA_BO})
    (entry,) = evening(book, photo("b.jpg", fit(1, 3)[1:]), **other)[0].values()
    assert "Only the match number" in entry.match.doubt and not counted(book)
    evening(book, evening="may", waivers=[("3", "doubtful-sheets")])
    assert counted(book) == {("may", "3"): list(ADA_BO)}


def test_two_halves_become_one_match_when_they_come_together(book):
    a, b = (photo(f"t1/{view.label.sheet}.jpg", [view]) for view in fit(1))
    for half in (b, a):
        evening(book, half, players={"t1": ADA_BO})
    assert len(book.results()) == 2 and not counted(book)
    assert files_of(evening(book, a, b)[0]) == {"t1": ["t1/A.jpg", "t1/B.jpg"]}
    assert list(counted(book).values()) == [list(ADA_BO)] and len(book.results()) == 1


@pytest.mark.parametrize("game", GAMES)
def test_a_number_that_comes_back_is_a_new_match_and_renames_nobody(book, game):
    may, june = (photo(f"{seed}.jpg", numbered(played(game, seed), 3)) for seed in (1, 2))
    first, _ = evening(book, may, players={"3": ADA_BO})
    listing, warnings = give(book, may, june, players={"3": ADA_BO[::-1]})
    assert [(one.name, list(one.names.values())) for one in listing.results] == [("3", list(ADA_BO)), ("3-2", [])]
    assert len(warnings) == 2 and book.get(first["3"].id) == first["3"]
    assert evening(book, june, players={"3": ("Cy", "Di")})[0]["3-2"].match.names == {"A": "Cy", "B": "Di"}


def test_last_weeks_photos_may_come_along(book):
    may, june = (photo(f"{seed}.jpg", fit(seed, 3)) for seed in (1, 2))
    evening(book, may, evening="may", players={"3": ADA_BO})
    entries, _ = evening(book, may, june, evening="june", players={"3": ("Cy", "Di")})
    assert files_of(entries) == {"3": ["2.jpg"], "3 (may)": ["1.jpg"]}
    assert counted(book) == {("may", "3"): list(ADA_BO), ("june", "3"): ["Cy", "Di"]}


@pytest.mark.parametrize("number", [None, 3])
def test_like_play_by_other_players_is_no_retake(book, number):
    for hand, folder in ((1, "t1"), (7, "t4")):
        views = played("shapes", 1, hand=hand)
        evening(
            book,
            photo(f"{folder}/a.jpg", numbered(views, number) if number else views),
            players=dict.fromkeys((folder, "3"), ADA_BO),
        )
    assert len(counted(book)) == 2


def test_one_paper_in_two_tables_folders_waits_for_a_person(book):
    tables = [photo(f"{folder}/a.jpg", played("shapes", 1)) for folder in ("t1", "t2")]
    listing, _ = give(book, *tables, players={"t1": ADA_BO, "t2": ("Cy", "Di")})
    assert [(result.counts, result.counted_as) for result in listing.results] == [(True, ""), (False, "t1")]
    evening(book, deletions=["t1"])
    assert list(counted(book).values()) == [["Cy", "Di"]]


def test_a_sheet_that_comes_with_another_partner_does_not_count_twice(book):
    a, b = (photo(f"t1/{view.label.sheet}.jpg", [view]) for view in fit(1))
    evening(book, a, b, players={"t1": ADA_BO})
    listing, _ = give(
        book,
        a,
        photo("t1/fair.jpg", played("split-fit", 1, {f: "" for f in fields_of("split-fit", 1) if ".g2." in f}, 9)[1:]),
    )
    assert [row.played for row in standings(book.results())] == [1, 1] and len(listing.results) == 1


def test_a_whole_new_match_does_not_complete_an_old_one(book):
    evening(book, photo("a.jpg", fit(1, 3)[:1]))
    entries, _ = evening(book, photo("b.jpg", fit(2, 3)[1:]), photo("c.jpg", fit(2, 3)[:1]))
    assert files_of(entries) == {"3-2": ["b.jpg", "c.jpg"]}


def test_a_folder_that_is_used_again_keeps_its_evenings_apart(book):
    def table(seed):
        return [photo(f"table/{seed}{view.label.sheet}.jpg", [view]) for view in fit(seed)]

    evening(book, *table(1))
    entries, _ = evening(book, *table(1), *table(2))
    assert files_of(entries)["table-2"] == ["table/2A.jpg", "table/2B.jpg"]


def test_a_stray_photo_waits_in_its_evening_for_its_match(book):
    assert list(evening(book, photo("close.jpg", fit(1)[1:]))[1]) == list(evening(book)[1]) == ["close.jpg"]
    entries, _ = evening(book, photo("a.jpg", fit(1)))
    assert (files_of(entries), evening(book)[1]) == ({"a": ["a.jpg", "close.jpg"]}, {})


def test_a_sheet_that_was_taken_out_does_not_come_back(book):
    photos = photo("t/a.jpg", fit(1)[:1]), photo("t/b.jpg", fit(2)[1:])
    entry = evening(book, *photos)[0]["t"]
    changes.take_out(Reader(book), entry.id, list(entry.inputs.papers.values())[1])
    assert files_of(evening(book, *photos)[0]) == {"t": ["t/a.jpg"], "t-2": ["t/b.jpg"]}


def test_a_match_is_known_after_its_photos_are_deleted(book):
    (entry,) = evening(book, photo("a.jpg", fit(1)), players={"a": ADA_BO})[0].values()
    Reader(book).forget_photos(entry.id)
    entries, _ = evening(book, photo("a.jpg", fit(1)), fixes=[("a", ("A.total.1", "9"))])
    assert (files_of(entries), entries["a"].match.fields["A.total.1"]) == ({"a": ["match.json"]}, "9")
    listing, _ = give(book, photo("retake.jpg", fit(1)), players={"retake": ADA_BO})
    assert [result.counted_as for result in listing.results] == ["a"] and len(counted(book)) == 1


def test_a_match_from_the_page_is_known(book):
    referee = Reader(book, [given := photo("phone.jpg", fit(1))])
    uploads.upload(referee, "page", given[0], is_earlier=False, is_first=True)
    uploads.read_next(referee, "page", TOOLS, str)
    assert evening(book, photo("a.jpg", fit(1)))[0]["phone"].id == "page"


def test_copies_of_one_page_wait_until_somebody_says_whose_the_first_is(book):
    a, b = fit(1)
    copy = in_role(b, "A")._replace(label=a.label)
    photos = photo("t/1.jpg", [copy]), photo("t/2.jpg", [a])
    assert evening(book, *photos, players={"t": ADA_BO})[0]["t"].unseated and not counted(book)
    said = evening(book, firsts=[("t", "b")])[0]["t"]
    assert said.match.fields == fields_of("split-fit", 1) and counted(book)
    retakes = photo("t/0.jpg", [a]), photo("t/3.jpg", [copy])
    assert evening(book, *retakes, *photos[::-1])[0]["t"].match.fields == said.match.fields
