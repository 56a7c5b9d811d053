import json
import re

import numpy as np
import pytest

from calibration.play.deal import deal, player_of
from scorer._games import places
from scorer._judge.verdict import judge
from scorer._model.match import updated
from scorer._report import terminal
from scorer._report.presentation import present
from tests.helpers import GAMES, HOUSE_OFFERS, SAMPLES, board, ruling

FIELDS = board("A.g1", "1111") | board("B.g2", "...11 ...11 ...3 ...3 ...3 ...3")
FOR_PROGRAMS = {"game", "status", "key", "handle", "field", "fields", "fixes", "code"}


def sentences(shown):
    if isinstance(shown, dict):
        return [text for key, value in shown.items() if key not in FOR_PROGRAMS for text in sentences(value)]
    if isinstance(shown, list):
        return [text for item in shown for text in sentences(item)]
    return [shown] if isinstance(shown, str) else []


@pytest.mark.parametrize(("game", "foul"), [(game, foul) for game in GAMES for foul in player_of(game).FOULS])
def test_players_read_no_ids_codes_or_flags(game, foul):
    record = deal(game, np.random.default_rng(0), foul)
    first, second = list(record.fields)[:2]
    said = {"unsure": {first: [record.fields[first], ""]}, "corrections": {second: ""}, "claims": {"A": 7}}
    result = judge(updated(record, names={"A": "Ada", "B": "Bo"}, **said))
    shown = json.loads(json.dumps(present(result)))
    jargon = "|".join(
        map(re.escape, [*result.game.fields, "--", "<A>", "<B>", "{", *(c for c in result.game.rules if "-" in c)])
    )
    assert foul in [one["key"].partition(":")[0] for one in shown["fouls"]]
    assert [text for text in sentences(shown) if re.search(jargon, text)] == []


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ("C4", "row C column 4"),
        ("A1 A2 A3 B2", "row A columns 1 to 3, row B column 2"),
        ("A1 A3 A4", "row A columns 1, 3 and 4"),
        ("C3 C6 D6 E6", "row C column 3, rows C to E of column 6"),
    ],
)
def test_places_in_words(cells, words):
    assert places.in_words(map(places.square_of, cells.split())) == words


def test_the_terminal_gives_the_result_the_questions_the_fouls_and_the_totals_in_that_order():
    fields = FIELDS | {"A.g1.A5": "1"}
    result = ruling("split-fit", fields, unsure={"B.g2.C4": ["3", "#"]}, offers=HOUSE_OFFERS, names={"B": "Mo"})
    text = terminal.render(result, colour=False)
    parts = [
        "Mo leads, 10 to 0. No winner yet.",
        'Mo, game 2, row C column 4: --fix B.g2.C4=3 or --fix "B.g2.C4=#"',
        "Foul 1: A, game 1, row A columns 1 to 5",
        "A: 0",
        "(5 as written)",
        "8 cells + 0 rows × 2 + 1 column × 2 = 10",
        "What still fits: Mo, game 2",
        "add --final",
    ]
    assert [text.index(part) for part in parts] == sorted(text.index(part) for part in parts)


@pytest.mark.parametrize("game", GAMES)
def test_a_clean_ruling_takes_a_few_lines(game):
    for seed in range(15):
        lines = terminal.render(judge(deal(game, np.random.default_rng(seed))), colour=False).splitlines()
        assert len(lines) <= 17, lines  # with two players who both miscounted


@pytest.mark.parametrize(
    ("game", "parts"),
    [
        ("kingdom", ["Regions", "Owed", "The values of the house edition"]),
        ("shapes", ["The other pile", "which is allowed"]),
        ("split-fit", ["A  3  3  3  3  5  ."]),
    ],
)
def test_boards_tables_and_asides_come_with_details(cli, game, parts):
    short, full = (cli("score", SAMPLES / f"{game}.json", *flags).out for flags in ([], ["--details"]))
    assert [(part in short, part in full) for part in parts] == [(False, True)] * len(parts)
    assert set(short.splitlines()) <= set(full.splitlines())
