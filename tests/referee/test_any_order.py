"""Uploads, retakes, answers, deletions, restarts and two writers in any order, against a plain model.

The model knows which paper each photo shows, and when. SCORER_EXAMPLES runs more evenings than the usual few.
"""

import os
import shutil
import tempfile
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from scorer._games import registry
from scorer._model.field import with_changes
from scorer._referee.book import Book
from scorer._referee.evening import Evening
from scorer._referee.orders import Orders, carry_out
from scorer._referee.placing import Terms
from tests.evenings import TOOLS, Reader, fields_of, numbered, photo, played
from tests.helpers import verdict

EARLY, FINAL = 0, 1


class Table(NamedTuple):
    game: str
    seed: int
    hand: int
    number: int | None
    run: int = 1

    def fields(self, moment):
        """Early on, the second game or round has not begun, and nobody has added up."""
        later = (".g2.", "r2.", ".sum", ".total")
        return {f: v for f, v in fields_of(self.game, self.seed).items() if moment or not any(p in f for p in later)}


TABLES = [
    Table("split-fit", 1, 1, 1),
    Table("split-fit", 2, 2, 1, run=2),
    Table("split-fit", 3, 3, None),
    Table("shapes", 1, 1, 2),
    Table("shapes", 1, 7, 2),  # a kit that was printed twice, with like play by other people
    Table("shapes", 1, 8, None),
]


class Photo(NamedTuple):
    table: int
    sheets: tuple[str, ...]
    moment: int
    take: int

    @cache  # noqa: B019
    def file(self):
        game, seed, hand, number, run = table = TABLES[self.table]
        gone = dict.fromkeys(table.fields(FINAL).keys() - table.fields(self.moment).keys(), "")
        views = [view for view in played(game, seed, gone, hand) if view.label.sheet in self.sheets]
        name = f"table{self.table} {''.join(self.sheets)} {self.moment} {self.take}.jpg"
        return photo(name, numbered(views, number, run) if number else views)


def photos_of(index, table):
    sheets = tuple(registry.find(table.game).sheets)
    frames = [sheets, *((sheet,) for sheet in sheets if len(sheets) > 1)]
    return [
        Photo(index, frame, moment, take) for frame in frames for moment, take in ((EARLY, 0), (FINAL, 0), (FINAL, 1))
    ]


PHOTOS = [one for index, table in enumerate(TABLES) for one in photos_of(index, table)]
writers, tables = st.sampled_from([0, 1]), st.sampled_from(range(len(TABLES)))
handfuls = st.lists(st.sampled_from(PHOTOS), min_size=1, max_size=5, unique=True)


class ClubNight(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.nights = [self.opened(), self.opened()]
        self.in_hand = {}  # by writer, the photos that are read and not yet sorted
        self.placed, self.strays, self.answers = set(), set(), {}

    def teardown(self):
        shutil.rmtree(self.folder)

    def opened(self):
        return Evening(Reader(Book(self.folder / "book"), [one.file() for one in PHOTOS]), "club night")

    def entry_of(self, table):
        book = self.nights[0].book
        entries = [book.get(result.id) for result in book.results()]
        (entry,) = (entry for entry in entries if entry.inputs.files[0].name.startswith(f"table{table}"))
        return entry

    def fields(self, table):
        """Of each sheet, the latest moment that any photo shows."""
        game, found = registry.find(TABLES[table].game)(), {}
        shown = sorted((one.moment, sheet) for one in self.placed if one.table == table for sheet in one.sheets)
        for sheet, moment in {sheet: moment for moment, sheet in shown}.items():
            found |= {f: v for f, v in TABLES[table].fields(moment).items() if game.fields[f].sheet == sheet}
        return with_changes(found, self.answers.get(table, {}).items()), sorted({sheet for _, sheet in shown})

    def begun(self):
        return sorted({one.table for one in self.placed})

    @rule(writer=writers, photos=handfuls)
    def read(self, writer, photos):
        if writer not in self.in_hand:
            night = self.nights[writer]
            pages = [page for one in photos for page in night.pages(one.file()[0], one.file()[0].name, TOOLS)]
            self.in_hand[writer] = photos, [night.add(page, Terms(), TOOLS) for page in pages]

    @precondition(lambda self: self.in_hand)
    @rule(data=st.data())
    def sort(self, data):
        self.finish(data.draw(st.sampled_from(sorted(self.in_hand))))

    def finish(self, writer):
        photos, files = self.in_hand.pop(writer)
        self.nights[writer].sort(files, Terms(), TOOLS)
        self.strays |= set(photos)
        whole = {one.table for one in photos if TABLES[one.table].number or one.sheets in (("A", "B"), ("record",))}
        found = {one for one in self.strays if one.table in (*whole, *self.begun())}
        self.placed, self.strays = self.placed | found, self.strays - found

    @rule(writer=writers, photos=handfuls)
    def give(self, writer, photos):
        self.read(writer, photos)
        self.finish(writer)

    @precondition(lambda self: self.placed and len(self.in_hand) < 2)
    @rule(data=st.data())
    def give_again(self, data):
        """Any part of what the book has, in any order, changes no match at all."""
        before = [self.entry_of(table) for table in self.begun()]
        again = data.draw(st.lists(st.sampled_from(sorted(self.placed)), min_size=1, max_size=6, unique=True))
        self.give(0 if 0 not in self.in_hand else 1, again)
        assert [self.entry_of(table) for table in self.begun()] == before

    @precondition(lambda self: self.placed)
    @rule(writer=writers, data=st.data())
    def answer(self, writer, data):
        """A mark of the first game or round is said to be no mark, which mostly makes a foul."""
        table = data.draw(st.sampled_from(self.begun()))
        fields = self.fields(table)[0]
        field = data.draw(
            st.sampled_from(sorted(f for f in TABLES[table].fields(EARLY) if fields.get(f, "").isdigit()))
        )
        carry_out(self.nights[writer], Orders(fixes=[(self.entry_of(table).name, (field, ""))]))
        self.answers.setdefault(table, {})[field] = ""

    @precondition(lambda self: self.placed and not self.in_hand)
    @rule(writer=writers, data=st.data())
    def delete(self, writer, data):
        table = data.draw(st.sampled_from(self.begun()))
        carry_out(self.nights[writer], Orders(deletions=[self.entry_of(table).name]))
        self.placed = {one for one in self.placed if one.table != table}
        self.strays = self.strays if self.placed else set()
        self.answers.pop(table, None)

    @rule(writer=writers)
    def restart(self, writer):
        """What it had read is still in the book, and is sorted from there."""
        self.nights[writer] = self.opened()
        if list(self.in_hand) == [writer]:
            names = {loose.file.name for loose in self.nights[writer].unsorted()}
            photos = [one for one in self.in_hand[writer][0] if one.file()[0].name in names]
            assert all(one in (*photos, *self.placed, *self.strays) for one in self.in_hand[writer][0])
            self.in_hand[writer] = photos, self.nights[writer].unsorted()

    @invariant()
    def each_table_is_one_match_with_the_ruling_on_its_latest_sheets(self):
        results = self.nights[1].book.results()
        assert len(results) == len(self.begun()) and max(Counter(one.name for one in results).values(), default=1) == 1
        for table in self.begun():
            (fields, sheets), entry = self.fields(table), self.entry_of(table)
            expected = verdict(TABLES[table].game, fields, sheets=sheets, offers=entry.match.offers)
            assert (entry.match.fields.items() ^ fields.items(), entry.twins) == (set(), [])
            if (
                entry.match.verdict.status == "check"
            ):  # rightly so with one sheet a game behind, or after a false answer
                assert len({f[0] for f in fields if ".g2." in f}) == 1 or table in self.answers
            else:
                assert entry.match.verdict.model_dump(include=KEYS) == expected.model_dump(include=KEYS)
            assert {file.name for file in entry.inputs.files} == {
                one.file()[0].name for one in self.placed if one.table == table
            }


KEYS = {"status", "winner", "deciding", "partial"}
TestClubNight = ClubNight.TestCase
TestClubNight.settings = settings(
    max_examples=int(os.environ.get("SCORER_EXAMPLES", 15)),
    stateful_step_count=14,
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],  # shrinking an evening takes minutes
    suppress_health_check=list(HealthCheck),
)
