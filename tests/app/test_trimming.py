import ast
import json
import subprocess
import sys
from pathlib import Path

import chardet

from scorer._app.runtime import read, under
from scorer._app.trimming import fewer_encodings, without_docstrings

SOURCE = '''"""Módulo."""
from __future__ import annotations
TEXT = """kept"""
class Only:
    """Nothing
    else."""
if True:
    def twice(é): """On its line."""
    def thrice(n):
        """Größer."""
        return 3 * n
def shared():
    """With company."""; return 1
'''
READ = """import json, sys, chardet
from scorer._io.sources import Source
from scorer._io.text import read_text
texts = [read_text(Source("", bytes.fromhex(data)), 10**6, "") for data in sys.argv[1:]]
print(json.dumps([chardet.__file__, texts]))"""


def test_source_loses_its_docstrings_and_nothing_else():
    shortened, names = without_docstrings(SOURCE.encode()), {}
    exec(shortened, names)
    assert [names[name].__doc__ for name in ("Only", "twice", "thrice")] == [None] * 3
    assert (names["TEXT"], names["thrice"](2), names["shared"]()) == ("kept", 6, 1)
    assert [node.lineno for node in ast.parse(shortened).body] == [node.lineno for node in ast.parse(SOURCE).body[1:]]


def test_source_that_this_python_cannot_parse_is_left_alone():
    assert without_docstrings(b'"""Text."""\nlater $ syntax\n') == b'"""Text."""\nlater $ syntax\n'


def test_text_files_are_read_with_the_models_that_are_left(tmp_path):
    files = under("chardet/", read(Path(chardet.__file__).parent))
    fewer = fewer_encodings(files)
    assert len(fewer["chardet/models/models.bin"]) < len(files["chardet/models/models.bin"]) / 10
    for name, content in (files | fewer).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    cases = [
        (f"match;A;B\n1;{names}\n", encoding)
        for names in ("Zoë;Bo", "Jürgen Weiß;Iñaki", "Œdipe;Åsa €")
        for encoding in ("cp1252", "utf-8", "utf-16", "utf-16-le")
    ]
    command = [sys.executable, "-W", "error", "-c", READ, *(text.encode(encoding).hex() for text, encoding in cases)]
    used, texts = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout)
    assert Path(used).is_relative_to(tmp_path)
    assert texts == [text for text, _ in cases]
