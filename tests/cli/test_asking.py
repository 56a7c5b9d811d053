"""Questions on a terminal, which here is a real one."""

import os
import re
import subprocess
import sys

import numpy as np
import pytest

from calibration.paths import ROOT
from scorer._report import close_up
from tests.helpers import board, sample_verdict, stored
from tests.web.helpers import COVERED, FIELDS, sheet

pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals", exc_type=ImportError)

PROMPT = re.compile(r"\? $")
UNSURE = {"A.circle": ["2", "3"], "r1.took.pile2": ["x", "spent"]}


def on_a_terminal(*arguments, answer, **environment):
    """`answer` gets what was shown since the last answer, and gives the keys to press."""
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "scorer", "score", *map(str, arguments)]
    env = os.environ | {"NO_COLOR": "", "PYTHONUTF8": "1"} | environment
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, cwd=ROOT, env=env) as process:
        os.close(theirs)
        screens = [b""]
        with open(ours, "r+b", buffering=0) as terminal:
            while chunk := read(terminal):
                screens[-1] += chunk
                if PROMPT.search(shown := screens[-1].decode(errors="replace")):
                    terminal.write(answer(shown).encode())
                    screens.append(b"")
    return process.returncode, [screen.decode() for screen in screens]


def read(terminal):
    try:
        return terminal.read(2**16)
    except OSError:  # the program has ended
        return b""


def typing(*lines):
    keys = iter(lines)
    return lambda shown: next(keys)


def test_covered_fields_are_shown_and_asked_and_the_outputs_have_the_answers(tmp_path):
    for name in "AB":
        (tmp_path / f"{name}.png").write_bytes(sheet(name, covered=name == "A"))
    asked = []

    def truly(shown):
        player, game, row, column = re.findall(r"([AB]), game (.), row (.) column (.)", shown)[-1]
        asked.append(f"{player}.g{game}.{row}{column}")
        return FIELDS.get(asked[-1], "-") + "\n"

    code, screens = on_a_terminal(tmp_path, "--report", tmp_path / "r.html", answer=truly)
    assert code == 0 and set(COVERED) <= set(asked)
    assert screens[0].index("question") < screens[0].index("▀") and all(
        "▀" * 20 in re.sub(r"\x1b.*?m", "", s) for s in screens[:-1]
    )
    assert sample_verdict("split-fit").headline in re.sub(r"\x1b.*?m", "", screens[-1])
    assert f"--fix {COVERED[0]}={FIELDS[COVERED[0]]}" in screens[-1]
    assert "What does the sheet say" not in (tmp_path / "r.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("keys", "code", "left"),
    [
        (["2\n", "a cross\n"], 0, 0),
        (["two\n", " 2 \n", "X\n"], 0, 0),
        (["2\n", "2\n"], 0, 0),
        (["\n", "x\n"], 4, 1),
        (["q\n"], 4, 2),
        (["2\n", "\x04"], 4, 1),
    ],
)
def test_answers_are_checked_and_a_skipped_question_stays_open(match_file, keys, code, left):
    path = match_file("shapes", stored("shapes")["fields"], unsure=UNSURE)
    result, screens = on_a_terminal(path, answer=typing(*keys), NO_COLOR="1")
    assert (result, len(screens), screens[-1].count(" or --fix")) == (code, len(keys) + 1, left)


@pytest.mark.parametrize("flag", ["--no-input", "--json"])
def test_it_can_be_told_not_to_ask(match_file, flag):
    code, screens = on_a_terminal(match_file("shapes", stored("shapes")["fields"], unsure=UNSURE), flag, answer=None)
    assert (code, len(screens)) == (4, 1)


def test_what_the_record_leaves_out_is_asked_too(match_file):
    fields = {field: value for field, value in stored("shapes")["fields"].items() if "r1.took" not in field}
    code, screens = on_a_terminal(match_file("shapes", fields), answer=typing("2\n"))
    assert code == 0 and "A wins, 33 to 13." in screens[-1]


def test_a_waiver_by_number_does_not_pass_to_another_foul(match_file):
    path = match_file("split-fit", board("A.g1", "111") | board("B.g1", "11"), unsure={"A.g1.A4": ["", "1"]})
    code, screens = on_a_terminal(path, "--waive", "1", "--final", answer=typing("1\n"))
    assert code == 3 and "B has 1 foul" in screens[-1]


@pytest.mark.parametrize("field", [(20, 20, 16, 16), (0, 0, 7, 7), (50, 20, 0, 22), (30, 59, 22, 0)])
def test_a_close_up_fits_and_has_the_mark_in_its_middle(field):
    page, (x, y, width, height) = np.full((240, 240), 200, np.uint8), field
    row, column = round(4 * y + 2 * height), round(4 * x + 2 * width)
    page[row - 3 : row + 3, column - 3 : column + 3] = 120
    lines = close_up.draw(page, field, 16, 50, colour=False)
    assert len(lines) <= 16 and len(lines[0]) <= 50
    middle = lines[len(lines) // 2]
    assert middle[len(middle) // 2] != " " and lines[0].isspace()
