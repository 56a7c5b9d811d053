import pytest

from scorer._io.sources import Source
from scorer._model.errors import InputError
from scorer._referee.players import load_players, match_key, undated

PAIRINGS = {"1": {"A": "Zoë", "B": "Bo, Jr."}, "table 2": {"A": "=1+1", "B": "Ada"}}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        'match,A,B\n1,Zoë,"Bo, Jr."\ntable 2,=1+1,Ada',
        "Club night, 3 May;;\r\n;;\r\nMATCH;a;b\r\n01;Zoë;Bo, Jr.\r\n;;\r\n\r\nTable 2; =1+1 ;Ada\r\n3;;\r\n",
        '"match";"A";"B"\n"1";"Zoë";"Bo, Jr."\nRound 2\n"match";"B";"A"\n"table 2";"Ada";"=1+1"',
        "sep=\t\r\tB\tRoom\tPlayer A\t Match \r\tBo, Jr.\t4\tZoë\t1.0\r\tAda\t4\t=1+1\ttable  2\r",
    ],
)
def test_pairings_as_spreadsheets_save_them(text, encoding):
    assert load_players(Source("p.csv", text.encode(encoding))) == PAIRINGS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"1,Ada,Bo", "no row has the column names"),
        (b"", "no row has the column names"),
        (b"match,A,B\n1,Ada,Bo\n1,Cy,Di", "line 3 gives other players"),
        (b"match,A,B\n1,Ada,ADA", "line 2: the players have the same name"),
        (b"match,A,B\n,Ada,Bo", "line 2 has players, and no match"),
        (b'match,A,B\n1,"Ada,Bo\n2,Cy,Di\n', "is no CSV"),
        (b"PK\x03\x04\x81\x8d", "not a text file"),
        (b"x" * 2**21, "over the limit"),
        (b"match,A,B\n1,Cy, Jr.,Di", "line 2 has more cells than the header"),
        (b"match,A,B,note\n1,Cy, Jr.,Di,", "line 2 has more cells than the header"),
    ],
    ids=range(10),
)
def test_a_wrong_file_is_explained(content, cause):
    with pytest.raises(InputError, match=f"p.csv: .*{cause}"):
        load_players(Source("p.csv", content))


def test_delimiters_at_the_end_of_a_line_are_harmless():
    assert load_players(Source("p.csv", b"match,A,B\n1,Ada,Bo,,")) == {"1": {"A": "Ada", "B": "Bo"}}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("names", [("ÉÉ", "Ü"), ("Þór", "O’Neil"), ("Åsa", "é")])
def test_a_few_odd_names_do_not_change_the_encoding(names, encoding):
    text = "match,A,B\n1,{},{}\n".format(*names)
    assert load_players(Source("p.csv", text.encode(encoding))) == {"1": dict(zip("AB", names))}


DATES = ["2-Mar", "03-Feb", "Mar-02", "02. Mrz", "3-févr.", "2-Mar-26", "3/2/2026", "03.02.26", "2026-03-02 00:00:00"]


@pytest.mark.parametrize("date", DATES)
def test_a_match_that_a_spreadsheet_made_a_date_is_known(date):
    assert undated({"3": "first", match_key(date): "second"}, ["3", "3-2"]) == ({"3": "first", "3-2": "second"}, [])


def test_a_date_is_not_guessed():
    assert undated({"2-mar": "one"}, ["2-mar", "3-2"]) == ({"2-mar": "one"}, [])
    assert undated({"2-3": "one"}, ["3-2"]) == ({"2-3": "one"}, [])
    assert undated({"2-mar": "one", "2-3": "other"}, ["2-3", "3-2"])[0] == {"3-2": "one", "2-3": "other"}
    pairings, (warning,) = undated({"2-mar": "one"}, ["2-3", "3-2"])
    assert pairings == {} and "2-3 or 3-2" in warning
